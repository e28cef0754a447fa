"""The n-grams that the default classifier counts: how they are chosen, counted and named."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Literal, NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from textcode.plugin import Corpus, Matrix, State, Stream, parallel_map
from textcode_plugins.classifiers.ridge.kernels import count_ngrams, fill_table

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
_IDS_AT_ONCE = 2_000_000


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

    def count(self, texts: Reading) -> csr_array:
        """How often each text (row) has each n-gram (column), family after family."""
        count = partial(self._count, texts, self.symbols(texts))
        return hstack(parallel_map(count, range(len(FAMILIES))), format="csr")

    def _count(self, texts: Reading, symbols: dict[str, Matrix], number: int) -> csr_array:
        family, keys = FAMILIES[number], self.keys[number]
        if family.view != "letters":
            return texts.sequence(family.view).count(symbols[family.view], family.order, keys)
        # Letters are counted once for each distinct word, and multiplied by the word's count.
        grams, words = texts.letter_grams
        columns = np.searchsorted(keys, grams)
        kept = np.append(keys, np.uint64(0))[columns] == grams
        ones, size = np.ones(kept.sum(), np.float32), len(texts.marks.totals)
        places = (words[kept].astype(np.int32), columns[kept].astype(np.int32))
        return texts.marks.tallies @ csr_array((ones, places), shape=(size, len(keys)))

    def parts(self, number: int, column: int) -> list[str]:
        """One n-gram of a family, item by item."""
        family, key = FAMILIES[number], int(self.keys[number][column])
        symbols = [key >> 16 * place & 0xFFFF for place in reversed(range(family.order))]
        if family.view == "letters":
            return [chr(symbol) for symbol in symbols]
        return [self.alphabets[family.view][symbol - 1] for symbol in symbols]


class Sequences:
    """The texts of a stream, end to end."""

    def __init__(self, stream: Stream, firsts: Matrix | None) -> None:
        # A buffer that grows in place never holds the corpus twice.
        buffer, lengths = bytearray(), [0]
        for text in stream:
            buffer += text.data
            lengths.append(len(text))
        self.stream = stream
        self.ids = np.frombuffer(buffer, np.int32)
        self.bounds = np.cumsum(lengths)
        if firsts is not None:
            self.bounds = self.bounds[np.append(firsts, len(stream))]
        self.totals = np.zeros(len(stream.vocabulary), np.int64)
        for start in range(0, len(self.ids), _IDS_AT_ONCE):
            self.totals += np.bincount(self.ids[start:][:_IDS_AT_ONCE], minlength=len(self.totals))
        self.present = np.flatnonzero(self.totals)
        self.items: list[str] = list(map(stream.vocabulary.__getitem__, self.present.tolist()))

    def sample(self, most: int, run: int = 200) -> Matrix:
        """About `most` ids, in evenly spaced runs."""
        step = len(self.ids) // most
        if step < 2:
            return self.ids
        return self.ids[: len(self.ids) // run * run].reshape(-1, run)[::step].ravel()

    def count(self, symbols: Matrix, order: int, keys: Matrix) -> csr_array:
        slots = np.zeros(4 << len(keys).bit_length(), np.uint64)
        columns = np.full(len(slots), len(keys), np.int32)
        fill_table(keys, slots, columns)
        room = int(np.minimum(np.diff(self.bounds), len(keys)).sum()) + 1
        starts = np.zeros(len(self.bounds), np.int32)
        found, counts = np.empty(room, np.int32), np.empty(room, np.float32)
        mask, tally = np.uint64((1 << 16 * order) - 1), np.zeros(len(keys) + 1, np.int32)
        count_ngrams(
            self.ids, self.bounds, symbols, mask, slots, columns, tally, starts, found, counts
        )
        size = starts[-1]
        return csr_array((counts[:size], found[:size], starts), shape=(len(starts) - 1, len(keys)))

    @cached_property
    def tallies(self) -> csr_array:
        """How often each text has each item of the vocabulary."""
        items = np.arange(1, len(self.totals) + 1, dtype=np.uint32)
        return self.count(items, 1, items.astype(np.uint64))


class Reading:
    """Texts as the features see them: folded words and marks, and pieces with their case."""

    def __init__(self, texts: Corpus, firsts: Matrix | None = None) -> None:
        """With `firsts`, a row runs from each of those texts up to the next."""
        read = partial(Sequences, firsts=firsts)
        self.marks, self.pieces = parallel_map(read, (texts.marks, texts.pieces))

    @cached_property
    def thousands(self) -> Matrix:
        """Each row's length, in thousands of words."""
        is_word = np.zeros(len(self.marks.totals), np.float32)
        is_word[self.marks.present] = [item[0].isalnum() for item in self.marks.items]
        lengths: Matrix = np.maximum(self.marks.tallies @ is_word, 1) / 1000
        return lengths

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
    spread = np.bincount(marks.tallies.indices, minlength=len(marks.totals))[marks.present]
    totals = marks.totals[marks.present]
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
