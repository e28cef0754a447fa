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
)
from textcode_plugins.analyses.compare.consensus import consensus
from textcode_plugins.analyses.compare.doubts import raise_doubts
from textcode_plugins.analyses.compare.editions import by_edition
from textcode_plugins.analyses.compare.groups import supported_tree
from textcode_plugins.analyses.compare.nearest import Distances, find_nearest, without_overlap
from textcode_plugins.analyses.compare.projections import (
    Projection,
    classical_scaling,
    principal_components,
)

MOST_PAIRS = 5_000_000
# A measure with no profiles gives its whole matrix at once; this is 2 GiB of it.
MOST_CELLS = 1 << 28


@dataclass(frozen=True)
class Comparison:
    texts: Corpus
    against: Corpus | None
    measure: Measure
    # Of the word list, for a consensus.
    lengths: range = range(0)

    def __post_init__(self) -> None:
        if self.against is None and len(self.texts) < 2:
            raise TextcodeError(
                f"{self.texts[0].name} is a single text, and comparing needs at least 2",
                "Add texts, give --against, or cut it with --split.",
            )
        if self.is_large and (self.lengths or asked_table() not in (None, "nearest")):
            raise TextcodeError(
                f"{self.pairs:,} pairs of texts are over the limit of {MOST_PAIRS:,}",
                "Compare fewer texts, or ask only for --table nearest.",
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
        """The `linkage`, and each merge's `support` and `distance`: by resampling or consensus."""

        def build() -> State:
            measure = self.measure
            if self.lengths:
                return consensus(self.texts, measure, self.lengths, lambda: self._fitted)
            fitted = self._fitted if isinstance(measure, ProfileMeasure) else None
            return supported_tree(self.found["distances"], self.texts, measure, fitted)

        return cached(("groups", self.measure, self.texts, list(self.lengths)), build)

    @property
    def placed(self) -> list[str]:
        """The texts on a map: ours, and then any others against which they are ranked."""
        return self.texts.names + (self.against.names if self.against else [])

    @property
    def can_place(self) -> bool:
        return 0 < len(self.reference) * (len(self.reference) - 1) // 2 <= MOST_PAIRS

    @cached_property
    def scaling(self) -> Projection:
        if self.against is None:
            return classical_scaling(self.found["distances"])
        texts, reference = self._alike
        among = np.asarray(self.measure.distances(reference, reference))
        others = np.asarray(self.measure.distances(texts, reference))
        return classical_scaling((among + among.T) / 2, others)

    @cached_property
    def components(self) -> tuple[Projection, list[str], Matrix]:
        """The texts on two principal components, the features that vary, and their loadings."""
        assert isinstance(self.measure, ProfileMeasure)
        if self.against is None:
            (state, theirs), ours = self._fitted, None
        else:
            state, theirs = self.measure.fitted(self._alike[1])
            ours = self.measure.profiles(state, self._alike[0])
        projection, loadings = principal_components(theirs, ours)
        names, varied = self.measure.feature_names(state), np.flatnonzero(np.ptp(theirs, axis=0))
        named = [
            f"feature {each + 1}" if names is None else names[each] for each in varied.tolist()
        ]
        return projection, named, loadings[varied]

    @cached_property
    def _alike(self) -> tuple[Corpus, Corpus]:
        """Both sides without whatever any text's edition lacks, so that they can share a map."""
        traits = frozenset().union(*by_edition(self.texts, self.reference, self.measure))
        return self.texts.without(traits), self.reference.without(traits)

    @cached_property
    def _fitted(self) -> tuple[State, Matrix]:
        assert isinstance(self.measure, ProfileMeasure)
        return self.measure.fitted(self.reference)

    def _find(self) -> State:
        count, others = len(self.texts), len(self.reference)
        distances, found = self._measured(), {"words": self.texts.words.lengths}
        if isinstance(self.measure, ProfileMeasure):
            found["features"] = np.array(self._fitted[1].shape[1])
        if not self.is_large:
            matrix = distances(slice(0, count), slice(0, others))
            if self.against is None:
                matrix = (matrix + matrix.T) / 2
                np.fill_diagonal(matrix, 0)
            found["distances"], distances = matrix, partial(_part_of, matrix)
        if self.against is None and self.texts.has_overlap:
            distances = without_overlap(distances, self.texts)
        books = np.unique([text.book for text in self.texts], return_inverse=True)[1]
        found |= find_nearest(distances, (count, others), books if self.against is None else None)
        raise_doubts(self.texts, self.reference, found["nearest"], found["distance"])
        return found

    def _measured(self) -> Distances:
        measure = self.measure
        editions = by_edition(self.texts, self.against, measure) if self.against else {}
        if any(editions):
            matrix = np.empty((len(self.texts), len(self.reference)))
            for traits, members in editions.items():
                sides = self.texts.select(members), self.reference
                matrix[members] = measure.distances(*(side.without(traits) for side in sides))
            return partial(_part_of, self._checked(matrix, *matrix.shape))
        if not isinstance(measure, ProfileMeasure):
            matrix = measure.distances(self.texts, self.reference)
            return partial(_part_of, self._checked(matrix, len(self.texts), len(self.reference)))
        state, theirs = self._fitted
        ours = theirs if self.against is None else measure.profiles(state, self.texts)
        if self.is_large:  # Twice as fast, and still good to six figures.
            ours, theirs = (rows.astype(np.float32, copy=False) for rows in (ours, theirs))

        def between(rows: slice, columns: slice) -> Matrix:
            block = measure.between(state, ours[rows], theirs[columns])
            return self._checked(block, rows.stop - rows.start, columns.stop - columns.start)

        return between

    def _checked(self, block: Matrix, *shape: int) -> Matrix:
        block = np.asarray(block)
        if block.shape != shape or not np.isfinite(block).all():
            raise TextcodeError(
                f"The {self.measure.name} measure did not give a finite distance for each pair",
                "Try another --measure, and tell the author of its plugin.",
            )
        return block if block.dtype.kind == "f" else block.astype(np.float64)


def _part_of(matrix: Matrix, rows: slice, columns: slice) -> Matrix:
    return matrix[rows, columns].copy()
