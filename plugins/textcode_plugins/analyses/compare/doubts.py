"""Faults in a corpus that would mislead the reader of a comparison."""

import numpy as np

from textcode.plugin import Corpus, Matrix, caution, is_foreign, learn_language, listed

SHORT = 500
# Against the usual distance to a nearest text.
_DUPLICATE_DISTANCE = 0.15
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

    if texts.is_table or reference.is_table:
        return
    language = learn_language(reference)
    if language["usual_share"] < _LEAST_USUAL_SHARE and not short:
        caution("The texts share few words. If they differ in language, distances show only that.")
        return
    foreign = [side.names[i] for side in sides for i in np.flatnonzero(is_foreign(language, side))]
    if foreign:
        caution(
            "Another language, or garbled, since the corpus's common words are rare in it: "
            f"{listed(foreign)}. Its distances do not measure style."
        )
