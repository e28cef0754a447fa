"""The n-grams that the default classifier counts: how they are chosen, counted and named."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from textcode.plugin import Corpus, Matrix, State, parallel_map
from textcode_plugins.attribution.ridge.sequences import Ngrams, Sequences, in_blocks, occurrences

View = Literal["words", "masked", "skeleton", "shapes", "letters"]


class Family(NamedTuple):
    """N-grams of one length over one view of the text."""

    kind: str
    view: View
    order: int
    most: int
    weight: float

    def pack(self, symbols: Matrix) -> Matrix:
        """The key of the n-gram that starts at each place; zero where it holds a zero."""
        size = max(0, len(symbols) - self.order + 1)
        keys, whole = np.zeros(size, np.uint64), np.ones(size, bool)
        for place in range(self.order):
            keys <<= np.uint64(16)
            keys |= symbols[place : place + size]
            whole &= symbols[place : place + size] > 0
        keys *= whole
        return keys


LETTERS = Family("letters", "letters", 4, 10_000, 1.25)
FAMILIES = (
    Family("word", "words", 1, 20_000, 1.7),
    Family("word pair", "words", 2, 24_000, 1.4),
    Family("pattern", "masked", 2, 5_000, 0.8),
    Family("pattern", "skeleton", 3, 5_000, 0.5),
    Family("shape", "shapes", 4, 1_500, 0.55),
    LETTERS,
)
# How many of the most widespread words and marks the masked and skeleton views leave readable.
MASKED_WORDS = 150
SKELETON_WORDS = 60
ENDINGS = 12
MOST_MARKS = 100
SAMPLED_IDS = 2_000_000
ANY_WORD = "*"


@dataclass(frozen=True)
class Features:
    """An alphabet for each view, and the keys of each family's n-grams.

    A symbol is its place in the alphabet plus one, so that zero can stand for anything else.
    """

    alphabets: dict[str, list[str]]
    keys: list[Matrix]

    @classmethod
    def choose(cls, texts: Reading) -> Features:
        """The commonest n-grams of each family, among those that occur at least twice."""
        alphabets = _alphabets(texts)
        symbols = cls(alphabets, []).symbols(texts)

        def commonest(family: Family) -> Matrix:
            if family.view == "letters":
                grams, words = texts.letter_grams
                keys, inverse = np.unique(grams, return_inverse=True)
                counts = np.bincount(inverse, texts.marks.totals[words], len(keys))
            elif family.order == 1:
                counts = np.bincount(symbols[family.view], texts.sequence(family.view).totals)[1:]
                keys = np.arange(1, len(counts) + 1, dtype=np.uint64)
            else:
                sample = texts.sequence(family.view).sample(SAMPLED_IDS)
                grams = family.pack(symbols[family.view][sample])
                keys, counts = np.unique(grams[grams > 0], return_counts=True)
            best = np.argsort(-counts, kind="stable")[: family.most]
            chosen: Matrix = np.sort(keys[best[counts[best] > 1]])
            return chosen

        return cls(alphabets, parallel_map(commonest, FAMILIES))

    def state(self) -> State:
        return {"alphabets": self.alphabets, "keys": self.keys}

    @classmethod
    def restore(cls, state: State) -> Features:
        return cls(state["alphabets"], state["keys"])

    def symbols(self, texts: Reading) -> dict[str, Matrix]:
        """For each view, a table from the ids of its stream to symbols."""
        index = {
            view: {item: symbol for symbol, item in enumerate(alphabet, 1)}
            for view, alphabet in self.alphabets.items()
        }
        marks = texts.marks.stream
        tables = {view: marks.renumbering(self.alphabets[view]) + 1 for view in index}
        masked = index["masked"]
        hidden = [masked.get(ANY_WORD + word[-2:], 1) for word in texts.marks.items]
        endings = np.ones_like(tables["masked"])
        endings[texts.marks.present] = hidden
        tables["masked"] = np.where(tables["masked"], tables["masked"], endings)
        tables["skeleton"] = np.maximum(tables["skeleton"], 1)
        tables["shapes"] = np.zeros(len(texts.pieces.totals), np.int32)
        shapes = index["shapes"]
        tables["shapes"][texts.pieces.present] = [
            shapes.get(_shape(piece), 0) for piece in texts.pieces.items
        ]
        return {view: table.astype(np.uint32) for view, table in tables.items()}

    def count(self, texts: Reading) -> list[csr_array]:
        """For each block, how often each row has each n-gram (column), family after family."""
        symbols = self.symbols(texts)
        *of_words, of_letters = self.keys
        counted = [
            (Ngrams.of(symbols[family.view], family.order, keys), texts.sequence(family.view))
            for family, keys in zip(FAMILIES, of_words, strict=False)
        ]
        # Letters are counted once for each distinct word, and multiplied by the word's count.
        grams, words = texts.letter_grams
        columns = np.searchsorted(of_letters, grams)
        kept = np.append(of_letters, np.uint64(0))[columns] == grams
        places = (words[kept].astype(np.int32), columns[kept].astype(np.int32))
        shape = len(texts.marks.totals), len(of_letters)
        letters = csr_array((np.ones(kept.sum(), np.float32), places), shape=shape)

        def count(number: int) -> csr_array:
            families = [ngrams.count(sequence.blocks[number]) for ngrams, sequence in counted]
            return hstack([*families, texts.tallies[number] @ letters], format="csr")

        return parallel_map(count, range(len(texts.tallies)))

    def parts(self, number: int, column: int) -> list[str]:
        """One n-gram of a family, item by item."""
        family, key = FAMILIES[number], int(self.keys[number][column])
        symbols = [key >> 16 * place & 0xFFFF for place in reversed(range(family.order))]
        if family.view == "letters":
            return [chr(symbol) for symbol in symbols]
        return [self.alphabets[family.view][symbol - 1] for symbol in symbols]


class Reading:
    """Texts as the features see them: folded words and marks, and pieces with their case."""

    def __init__(self, texts: Corpus, firsts: Matrix | None = None) -> None:
        """With `firsts`, a row runs from each of those texts up to the next."""
        blocks = in_blocks(texts, firsts)
        self.marks, self.pieces = Sequences(texts.marks, blocks), Sequences(texts.pieces, blocks)
        self.tallies = self.marks.tallies()
        is_word = np.zeros(len(self.marks.totals), np.float32)
        is_word[self.marks.present] = [item[0].isalnum() for item in self.marks.items]
        # For each block, its rows' lengths in thousands of words.
        self.thousands = [np.maximum(block @ is_word, 1) / 1000 for block in self.tallies]

    def sequence(self, view: View) -> Sequences:
        return self.pieces if view == "shapes" else self.marks

    @cached_property
    def letter_grams(self) -> tuple[Matrix, Matrix]:
        """The n-grams of each distinct word with a space at either end, and the word's id."""
        joined = " " + " \0 ".join(self.marks.items) + " "
        codes = np.frombuffer(joined.encode("utf-32-le", "replace"), np.uint32)
        grams = LETTERS.pack(codes.astype(np.uint16))
        starts = np.flatnonzero(grams)
        return grams[starts], self.marks.present[np.cumsum(codes == 0)[starts]]


def _shape(piece: str) -> str:
    if piece[0].isalpha():
        return "Word" if piece[0].isupper() else "word"
    return "0" if piece[0].isdecimal() else piece


def _alphabets(texts: Reading) -> dict[str, list[str]]:
    marks = texts.marks
    spread = occurrences((block.indices for block in texts.tallies), len(marks.totals))
    totals, spread = marks.totals[marks.present], spread[marks.present]
    # Ties go alphabetically, so that the order of the texts changes nothing.
    repeated = np.flatnonzero(totals > 1)
    alphabetical = np.array(sorted(repeated.tolist(), key=marks.items.__getitem__), np.int64)
    order = alphabetical[np.lexsort((-totals[alphabetical], -spread[alphabetical]))]
    words = [marks.items[place] for place in order[: FAMILIES[0].most].tolist()]
    endings: Counter[str] = Counter()
    for word, total in zip(words[MASKED_WORDS:], totals[order[MASKED_WORDS:]], strict=False):
        endings[ANY_WORD + word[-2:]] += int(total)
    shapes = sorted({_shape(piece) for piece in texts.pieces.items}, key=lambda s: (-len(s), s))
    return {
        "words": words,
        "masked": [ANY_WORD, *words[:MASKED_WORDS], *(e for e, _ in endings.most_common(ENDINGS))],
        "skeleton": [ANY_WORD, *words[:SKELETON_WORDS]],
        "shapes": shapes[:MOST_MARKS],
    }
