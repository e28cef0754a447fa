"""Notices that some texts lack what others have, so that like can be compared with like."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache

import numpy as np

from textcode.corpus.corpus import Corpus
from textcode.corpus.editions import Trait, is_word, without_accents
from textcode.errors import listed
from textcode.methods.linear_algebra import Matrix
from textcode.methods.sampling import spaced_spans
from textcode.session import caution
from textcode.storage.cache import cached

TRAITS: tuple[Trait, ...] = ("accents", "capitals", "punctuation")


@cache
def _is_accented(letter: str) -> bool:
    return without_accents(f"a{letter}") != f"a{letter}"


_HAS: dict[Trait, Callable[[str], bool]] = {
    "accents": lambda item: not item.isascii() and any(map(_is_accented, item)),
    "capitals": lambda item: item != item.lower(),
    "punctuation": lambda item: not (is_word(item) or item[0].isdecimal()),
}
# Each text is sampled at this many places, of this many pieces each.
_PLACES, _PIECES = 4, 500
# An edition has a trait if this share of its items do: English borrowings stay well under it.
_LEAST_SHARE = 0.02
# A text lacks the trait if it has under this times the share, and chance can hardly explain it.
_LACKING, _LEAST_EXPECTED = 0.1, 6


def trait_counts(texts: Corpus, traits: Sequence[Trait] = TRAITS) -> Matrix:
    """For a sample of each text, how many items have each trait and, last, how many it has."""
    key = "traits", texts, traits
    counts: Matrix = cached(key, lambda: {"counts": _count(texts, traits)}, seeded=False)["counts"]
    return counts


def _count(texts: Corpus, traits: Sequence[Trait]) -> Matrix:
    sizes = texts.sizes
    places = np.where(sizes > _PLACES * _PIECES, _PLACES, 1)
    spans = spaced_spans(sizes, places, _PLACES * _PIECES // places)
    parts = texts.parts(spans)
    stream = parts.marks if "punctuation" in traits else parts.words
    stream = parts.pieces if "capitals" in traits else stream
    present = np.flatnonzero(stream.totals)
    items = [stream.vocabulary[each] for each in present.tolist()]
    counts = []
    for trait in traits:
        has = np.zeros(len(stream.vocabulary), bool)
        has[present] = list(map(_HAS[trait], items))
        counts.append(stream.weighed(has))
    rows = [np.bincount(spans[:, 0], each, len(texts)) for each in (*counts, stream.lengths)]
    return np.column_stack(rows)


def lacked_traits(
    reference: Matrix, texts: Matrix, traits: Sequence[Trait] = TRAITS
) -> list[frozenset[Trait]]:
    """For each text, what must be left out to compare it with the reference texts.

    Both are `trait_counts`. No text's answer depends on another of `texts`.
    """
    shares = texts[:, :-1] / np.maximum(texts[:, -1:], 1)
    usual = np.quantile(reference[:, :-1] / np.maximum(reference[:, -1:], 1), 0.9, axis=0)
    # When the reference texts all lack a trait, only the text itself can show it.
    rich = np.where(usual >= _LEAST_SHARE, usual, shares)
    pooled = reference.sum(axis=0, keepdims=True)
    # One odd file among many is no edition; the texts that lack the trait must be some of them.
    short = _lacks(reference, usual)
    mixed = reference[:, -1] @ short >= 0.05 * pooled[0, -1]
    lacked = (short.any(axis=0) & mixed) | _lacks(texts, rich) | _lacks(pooled, rich)
    return [frozenset(np.array(traits)[row].tolist()) for row in lacked]


def absent_traits(reference: Matrix) -> frozenset[Trait]:
    """What some or all of the reference texts lack, and so no text can be compared by."""
    return lacked_traits(reference, np.ones((1, len(TRAITS) + 1)))[0]


def _lacks(counts: Matrix, shares: Matrix) -> Matrix:
    expected = counts[:, -1:] * np.where(shares >= _LEAST_SHARE, shares, 0)
    lacking: Matrix = (expected >= _LEAST_EXPECTED) & (counts[:, :-1] < _LACKING * expected)
    return lacking


def like_with_like(texts: Corpus, traits: Sequence[Trait] = TRAITS) -> Corpus:
    """The texts without whichever of these traits some of them lack, with a caution if so."""
    if texts.is_table or not traits:
        return texts
    counts = trait_counts(texts, traits)
    lacked = frozenset().union(*lacked_traits(counts, counts, traits))
    say_left_out(lacked)
    return texts.without(lacked)


def say_left_out(traits: Iterable[Trait], names: Sequence[str] = ()) -> None:
    """Caution that all the texts, or these, were compared without some traits."""
    if what := listed(sorted(traits)):
        who = f"{listed(names, 3)} {'was' if len(names) == 1 else 'were'}" if names else "all were"
        caution(f"Some texts lack the {what} that others have, so {who} compared without.")
