"""The distances behind `compare`, each part worked out only when it is needed."""

from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from textcode.plugin import (
    Corpus,
    Matrix,
    Measure,
    ProfileMeasure,
    State,
    TextcodeError,
    asked_table,
    cached,
    parallel_map,
)
from textcode_plugins.analyses.compare.doubts import raise_doubts
from textcode_plugins.analyses.compare.groups import supported_tree

MOST_PAIRS = 5_000_000
# A measure with no profiles gives its whole matrix at once; this is 2 GiB of it.
MOST_CELLS = 1 << 28
_CELLS_AT_ONCE = 1 << 23


@dataclass(frozen=True)
class Comparison:
    texts: Corpus
    against: Corpus | None
    measure: Measure

    def __post_init__(self) -> None:
        if self.against is None and len(self.texts) < 2:
            raise TextcodeError(
                f"{self.texts[0].name} is a single text, and comparing needs at least 2",
                "Add texts, give --against, or cut it with --split.",
            )
        if self.is_large and asked_table() in ("distances", "groups"):
            raise TextcodeError(
                f"{self.pairs:,} pairs of texts are over the limit of {MOST_PAIRS:,}",
                "Ask for --table nearest, or compare fewer texts.",
            )
        cells = len(self.texts) * len(self.reference)
        if cells > MOST_CELLS and not isinstance(self.measure, ProfileMeasure):
            raise TextcodeError(
                f"The {self.measure.name} measure would hold {cells:,} distances at once",
                "Compare fewer texts, or use --measure codes, which works in blocks.",
            )

    @property
    def reference(self) -> Corpus:
        return self.texts if self.against is None else self.against

    @property
    def pairs(self) -> int:
        count = len(self.texts)
        return count * (count - 1) // 2 if self.against is None else count * len(self.against)

    @property
    def is_large(self) -> bool:
        return self.pairs > MOST_PAIRS

    @cached_property
    def found(self) -> State:
        """Each text's nearest, its nearest in another book, and the matrix unless it is large."""
        return cached(("nearest", self.measure, self.texts, self.against), self._find)

    @cached_property
    def tree(self) -> State:
        """The `linkage`, the `support` of each merge, and the number of `resamplings`."""

        def build() -> State:
            measure = self.measure
            fitted = self._fitted if isinstance(measure, ProfileMeasure) else None
            return supported_tree(self.found["distances"], self.texts, measure, fitted)

        return cached(("groups", self.measure, self.texts), build)

    @cached_property
    def _fitted(self) -> tuple[State, Matrix]:
        assert isinstance(self.measure, ProfileMeasure)
        return self.measure.fitted(self.reference)

    def _find(self) -> State:
        measure, count = self.measure, len(self.texts)
        height = max(1, _CELLS_AT_ONCE // len(self.reference)) if self.is_large else count
        if isinstance(measure, ProfileMeasure):
            state, theirs = self._fitted
            ours = theirs if self.against is None else measure.profiles(state, self.texts)
            if self.is_large:  # Twice as fast, and still good to six figures.
                ours, theirs = (rows.astype(np.float32, copy=False) for rows in (ours, theirs))
            compare = partial(measure.between, state, theirs=theirs)
        else:
            ours, compare = measure.distances(self.texts, self.reference), partial(np.array)
        books = np.unique([text.book for text in self.texts], return_inverse=True)[1]

        def search(start: int) -> State:
            block = compare(ours if height == count else ours[start : start + height])
            return self._nearest_in(self._checked(block, min(height, count - start)), start, books)

        blocks = parallel_map(search, range(0, count, height), "Comparing")
        found = {name: np.concatenate([block[name] for block in blocks]) for name in blocks[0]}
        found["words"] = self.texts.words.lengths
        raise_doubts(self.texts, self.reference, found["nearest"], found["distance"])
        return found

    def _checked(self, block: Matrix, rows: int) -> Matrix:
        if np.shape(block) != (rows, len(self.reference)) or not np.isfinite(block).all():
            raise TextcodeError(
                f"The {self.measure.name} measure did not give a finite distance for each pair",
                "Try another --measure, and tell the author of its plugin.",
            )
        return block if block.dtype.kind == "f" else block.astype(np.float64)

    def _nearest_in(self, block: Matrix, start: int, books: Matrix) -> State:
        rows, found = np.arange(len(block)), {}
        if not self.is_large:
            if self.against is None:
                block = (block + block.T) / 2
                np.fill_diagonal(block, 0)
            found["distances"] = block.copy()
        if self.against is None:
            block[rows, start + rows] = np.inf
        found["nearest"] = found["elsewhere"] = block.argmin(axis=1)
        found["distance"] = block[rows, found["nearest"]]
        if self.against is None and books.max() + 1 < len(books):
            block[books[start + rows, None] == books] = np.inf
            found["elsewhere"] = block.argmin(axis=1)
        return found
