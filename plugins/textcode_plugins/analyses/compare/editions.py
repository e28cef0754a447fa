"""Compares like with like, when some texts lack the accents or punctuation that others have."""

from collections import defaultdict

from textcode.plugin import Corpus, Measure, Trait, lacked_traits, say_left_out, trait_counts


def by_edition(
    texts: Corpus, against: Corpus, measure: Measure
) -> dict[frozenset[Trait], list[int]]:
    """The texts, grouped by what must be left out to rank each against the reference texts."""
    traits = measure.edition_traits
    if not traits or texts.is_table or against.is_table:
        return {frozenset(): list(range(len(texts)))}
    lacked = lacked_traits(trait_counts(against, traits), trait_counts(texts, traits), traits)
    groups = defaultdict(list)
    for index, own in enumerate(lacked):
        groups[own].append(index)
    for own, members in groups.items():
        say_left_out(own, [texts.names[index] for index in members] if len(groups) > 1 else ())
    return dict(groups)
