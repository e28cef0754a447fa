"""The n-grams that weigh most in the default classifier's choice between two authors."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np
from scipy.sparse import vstack

from textcode.plugin import Clue, Corpus, Matrix, State
from textcode_plugins.attribution.ridge.features import FAMILIES, Features, Reading
from textcode_plugins.attribution.ridge.training import damped

# How many of the weightiest features are looked at to find `most` that differ.
_SURPLUS = 10


def clues(
    state: State, texts: Corpus, pairs: Sequence[tuple[int, int]], most: int
) -> list[list[Clue]]:
    features, reading = Features.restore(state["features"]), Reading(texts)
    blocks, thousands = features.count(reading), np.concatenate(reading.thousands)
    counts = vstack([block.copy() for block in blocks], format="csr")
    rates = vstack(damped(blocks, state["usual"], reading), format="csr")
    weights = np.ascontiguousarray(state["weights"].T)
    finder = _Finder(features, reading, texts)
    found = []
    for row, (author, rival) in enumerate(pairs):
        entries = slice(*counts.indptr[row : row + 2])
        columns = counts.indices[entries]
        unusual, plain = -state["centre"], np.zeros_like(state["centre"])
        unusual[columns] += rates.data[entries]
        plain[columns] = counts.data[entries] / thousands[row]
        # But for a constant, these add up to the difference between the two authors' scores.
        parts = unusual * (weights[author] - weights[rival])
        finder.turn_to(row)
        found.append(
            [
                Clue(
                    *finder.describe(column),
                    float(parts[column]),
                    float(plain[column]),
                    state["author_rates"][:, column],
                    finder.first_piece(column) if plain[column] else None,
                )
                for side in (parts, -parts)
                for column in finder.weightiest(side, most)
            ]
        )
    return found


class _Finder:
    """Names features, and finds them in one text after another."""

    def __init__(self, features: Features, reading: Reading, texts: Corpus) -> None:
        self._features, self._reading, self._texts = features, reading, texts
        self._symbols = features.symbols(reading)
        self._starts = np.cumsum([0, *map(len, features.keys)])
        self._names: dict[int, tuple[str, str]] = {}
        self._located: dict[bool, tuple[Matrix, Matrix]] = {}

    def turn_to(self, row: int) -> None:
        streams = {False: self._texts.marks, True: self._texts.pieces}
        self._located = {cased: stream.located(row) for cased, stream in streams.items()}

    def _place(self, column: int) -> tuple[int, int]:
        number = int(self._starts.searchsorted(column, side="right")) - 1
        return number, column - int(self._starts[number])

    def describe(self, column: int) -> tuple[str, str]:
        """A feature as users read it, and its kind."""
        if column not in self._names:
            number, place = self._place(column)
            parts, kind = self._features.parts(number, place), FAMILIES[number].kind
            if kind == "letters":
                self._names[column] = "".join(parts).replace(" ", "_"), kind
            else:
                self._names[column] = " ".join(self._texts.marks.spellings(parts)), kind
        return self._names[column]

    def weightiest(self, parts: Matrix, most: int) -> list[int]:
        """The largest positive parts, without any that only repeats a larger one."""
        size = min(_SURPLUS * most, len(parts))
        top = np.argpartition(-parts, size - 1)[:size] if size else np.empty(0, np.int64)
        columns = top[np.lexsort((top, -parts[top]))].tolist()
        named = {column: self.describe(column) for column in columns if parts[column] > 0}
        words = " ".join(f"_{name}_" for name, kind in named.values() if kind == "word")
        distinct: dict[str, int] = {}
        for column, (name, kind) in named.items():
            if kind != "letters" or name not in words:
                # Shapes overlap each other so much that one speaks for all.
                distinct.setdefault("" if kind == "shape" else name, column)
        return list(distinct.values())[:most]

    def first_piece(self, column: int) -> int | None:
        number, place = self._place(column)
        family, key = FAMILIES[number], self._features.keys[number][place]
        ids, pieces = self._located[family.view == "shapes"]
        if family.view == "letters":
            grams, words = self._reading.letter_grams
            matches = np.isin(ids, words[grams == key])
        else:
            matches = family.pack(self._symbols[family.view][ids]) == key
        return int(pieces[matches.argmax()]) if matches.any() else None
