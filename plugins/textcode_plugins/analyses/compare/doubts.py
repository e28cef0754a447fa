"""Faults in a corpus that would mislead the reader of a comparison."""

import numpy as np

from textcode.plugin import Corpus, Matrix, caution, listed

SHORT = 500
_COMMON_WORDS = 100
# Against the usual distance to a nearest text, and the usual share of common words.
_DUPLICATE_DISTANCE = 0.15
_FOREIGN_SHARE = 0.35
# The hundred commonest words make up a third to a half of a text in any one language.
_LEAST_USUAL_SHARE = 0.12


def raise_doubts(texts: Corpus, reference: Corpus, nearest: Matrix, distance: Matrix) -> None:
    sides = [texts] if texts is reference else [texts, reference]
    short = [side.names[i] for side in sides for i in np.flatnonzero(side.words.lengths < SHORT)]
    if short:
        caution(f"Under {SHORT} words, distances are mostly chance: {listed(short)}.")

    usual = np.median(distance) if len(texts) > 3 else 0
    pairs = {
        " = ".join(sorted((texts.names[index], reference.names[nearest[index]])))
        for index in np.flatnonzero(distance <= max(_DUPLICATE_DISTANCE * usual, 1e-5))
    }
    if pairs:
        caution(
            f"Nearly the same text, which says nothing about style: {listed(sorted(pairs), 3)}. "
            "Run `textcode check`."
        )

    common = reference.words.most_frequent(_COMMON_WORDS, culling=0.51)
    shares = [side.words.frequencies(common).sum(axis=1) for side in sides]
    if np.median(shares[-1]) < _LEAST_USUAL_SHARE and not short:
        caution("The texts share few words. If they differ in language, distances show only that.")
        return
    foreign = [
        side.names[index]
        for side, share in zip(sides, shares, strict=True)
        for index in np.flatnonzero(share < _FOREIGN_SHARE * np.median(shares[-1]))
        if side.words.lengths[index] >= _COMMON_WORDS
    ]
    if foreign:
        caution(
            "Another language, or garbled, since the corpus's common words are rare in it: "
            f"{listed(foreign)}. Its distances do not measure style."
        )
