"""`grammar`: what a writer says where NETgram expects otherwise, as features and as a method."""
