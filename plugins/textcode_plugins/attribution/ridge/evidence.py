"""The features that weigh most in the ridge classifier's choice between two authors."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.sparse import hstack

from textcode.plugin import Clue, Corpus, FeatureSet, Matrix, State
from textcode_plugins.attribution.ridge.training import counted, damped

# How many of the weightiest features are looked at to find `most` that differ.
_SURPLUS = 10


def clues(
    features: FeatureSet, state: State, texts: Corpus, pairs: Sequence[tuple[int, int]], most: int
) -> list[list[Clue]]:
    blocks, thousands = counted(features, texts)
    counts = hstack([block.copy() for block in blocks], format="csr")
    rates = hstack(damped(features, state["usual"], blocks, thousands), format="csr")
    weights = np.ascontiguousarray(state["weights"].T)
    nouns = np.array([kind.noun for kind in features.kinds], object)[features.families]
    chosen = []
    for row, (author, rival) in enumerate(pairs):
        entries = slice(*counts.indptr[row : row + 2])
        columns = counts.indices[entries]
        unusual, plain = -state["centre"], np.zeros_like(state["centre"])
        unusual[columns] += rates.data[entries]
        plain[columns] = counts.data[entries] / thousands[row]
        # But for a constant, these add up to the difference between the two authors' scores.
        parts = unusual * (weights[author] - weights[rival])
        chosen += [
            (row, column, float(parts[column]), float(plain[column]))
            for side in (parts, -parts)
            for column in _weightiest(side, features.labels, nouns, most)
        ]
    located = features.locate(texts, [(row, column) for row, column, *_ in chosen])
    found: list[list[Clue]] = [[] for _ in pairs]
    for (row, column, weight, rate), pieces in zip(chosen, located, strict=True):
        first = int(pieces[0]) if len(pieces) else None
        author_rates = state["author_rates"][:, column]
        found[row].append(
            Clue(features.labels[column], nouns[column], weight, rate, author_rates, first, pieces)
        )
    return found


def _weightiest(parts: Matrix, labels: Sequence[str], nouns: Matrix, most: int) -> list[int]:
    """The largest positive parts, without any that only repeats a larger one."""
    size = min(_SURPLUS * most, len(parts))
    top = np.argpartition(-parts, size - 1)[:size]
    columns = [each for each in top[np.lexsort((top, -parts[top]))].tolist() if parts[each] > 0]
    words = " ".join(f"_{labels[each]}_" for each in columns if nouns[each] == "word")
    distinct: dict[str, int] = {}
    for column in columns:
        if nouns[column] != "letters" or labels[column] not in words:
            # Shapes overlap each other so much that one speaks for all.
            distinct.setdefault("" if nouns[column] == "shape" else labels[column], column)
    return list(distinct.values())[:most]
