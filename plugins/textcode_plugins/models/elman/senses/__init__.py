"""The multi-code model: a code for each sense of a polysemous word."""
