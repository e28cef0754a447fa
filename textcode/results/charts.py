"""Descriptions of charts. An analysis says what to show; each renderer decides how it looks."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence, Sized
from dataclasses import KW_ONLY, dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np

if TYPE_CHECKING:
    from numpy.typing import NDArray

Numbers: TypeAlias = "Sequence[float] | NDArray[Any]"
Grid: TypeAlias = "Sequence[Sequence[float]] | NDArray[Any]"
Groups: TypeAlias = Sequence[str | None]

LEAST_SUPPORT = 0.5  # a branch found in fewer resamples than this is drawn as doubtful
SOMEONE_ELSE = "someone else"
MOST_LANES, _NOTABLE = 8, 0.3


@dataclass(frozen=True, eq=False)
class Chart:
    """A picture of a result. The caption tells the reader how to read it.

    `questioned` is the legend's name for whatever has no group, which then stands out.
    """

    title: str
    _: KW_ONLY
    caption: str = ""
    questioned: str = ""


@dataclass(frozen=True, eq=False)
class Tree(Chart):
    """A dendrogram in SciPy's linkage form, with a support per merge and a group per leaf.

    A merge as high as the next, with NaN for its support, is part of a fork of several branches.
    Without a `height_label`, heights only order the merges and get no axis.
    """

    labels: Sequence[str]
    linkage: Grid
    support: Numbers | None = None
    groups: Groups | None = None
    _: KW_ONLY
    height_label: str = "distance"

    def __post_init__(self) -> None:
        _expect(len(self.labels), groups=self.groups)
        _expect(len(self.labels) - 1, linkage=self.linkage, support=self.support)

    def merges(self) -> list[tuple[int, int, float]]:
        """The two nodes and the height of each merge. Merge i makes node `len(labels) + i`."""
        return [(int(row[0]), int(row[1]), float(row[2])) for row in self.linkage]

    def leaves(self) -> list[int]:
        """The leaves from top to bottom."""
        count, merges = len(self.labels), self.merges()
        leaves, waiting = [], [2 * count - 2]
        while waiting:
            node = waiting.pop()
            if node < count:
                leaves.append(node)
            else:
                upper, lower, _ = merges[node - count]
                waiting += [lower, upper]
        return leaves


@dataclass(frozen=True, eq=False)
class Scatter(Chart):
    """Points coloured by group. Labels are placed in the order given, as long as they fit.

    On a map both axes have one unit, so they are drawn to the same scale; `to_scale=False`
    lets them differ.
    """

    x: Numbers
    y: Numbers
    labels: Sequence[str] | None = None
    groups: Groups | None = None
    _: KW_ONLY
    x_label: str = ""
    y_label: str = ""
    to_scale: bool = True

    def __post_init__(self) -> None:
        _expect(len(self.x), y=self.y, labels=self.labels, groups=self.groups)


@dataclass(frozen=True, eq=False, kw_only=True)
class Biplot(Scatter):
    """Points on two components, and an arrow for each feature's pair of loadings."""

    features: Sequence[str]
    loadings: Grid

    def __post_init__(self) -> None:
        super().__post_init__()
        _expect(len(self.features), loadings=self.loadings)


@dataclass(frozen=True, eq=False, kw_only=True)
class Network(Scatter):
    """Points joined by edges. An edge is the numbers of two points, and a weight."""

    edges: Grid


@dataclass(frozen=True, eq=False)
class Dispersion(Chart):
    """A strip for each text, with a stroke at each of its places, from 0 to 1."""

    labels: Sequence[str]
    places: Sequence[Numbers]
    groups: Groups | None = None

    def __post_init__(self) -> None:
        _expect(len(self.labels), places=self.places, groups=self.groups)


@dataclass(frozen=True, eq=False)
class Series:
    """One curve, with gaps where y is NaN. `marks` are values of x to point out, or name."""

    name: str
    x: Numbers
    y: Numbers
    _: KW_ONLY
    marks: Sequence[float] | Mapping[float, str] = ()
    threshold: float | None = None

    def __post_init__(self) -> None:
        _expect(len(self.x), y=self.y)


@dataclass(frozen=True, eq=False)
class Lines(Chart):
    """Curves on one pair of axes, or in a panel each.

    Panels have a `y_label` and a scale in common, or no label and a scale each.
    """

    series: Sequence[Series]
    _: KW_ONLY
    x_label: str = ""
    y_label: str = ""
    panels: bool = False
    log_x: bool = False
    log_y: bool = False


class Stretch(NamedTuple):
    """Part of a track, in words from its start. A doubtful one is drawn narrower."""

    start: float
    stop: float
    author: str | None
    doubtful: bool = False


class Landmark(NamedTuple):
    """Where a chapter or scene starts. A major one, as an act is, is named before the others."""

    place: float
    name: str
    major: bool = False


@dataclass(frozen=True, eq=False)
class Track:
    """One text. Between each two `edges` is a window, with a probability for each author."""

    name: str
    edges: Numbers
    probabilities: Grid
    stretches: Sequence[Stretch]
    landmarks: Sequence[Landmark] = ()

    def __post_init__(self) -> None:
        _expect(len(self.edges) - 1, probabilities=self.probabilities)

    @classmethod
    def of(
        cls,
        name: str,
        edges: Numbers,
        probabilities: Grid,
        authors: Groups,
        doubtful: Iterable[bool],
        landmarks: Sequence[Landmark] = (),
    ) -> Track:
        """From each window's author and doubt. Neighbours that agree in both make a stretch."""
        stretches, first = [], 0
        for (author, doubt), run in groupby(zip(authors, doubtful, strict=True)):
            stop = first + len(list(run))
            stretches.append(Stretch(float(edges[first]), float(edges[stop]), author, bool(doubt)))
            first = stop
        return cls(name, edges, probabilities, stretches, landmarks)

    def averaged(self, cells: int) -> NDArray[Any]:
        """The mean probabilities in each of so many equal parts of the text."""
        edges, values = np.asarray(self.edges, float), np.asarray(self.probabilities, float)
        areas = np.cumsum(np.vstack([0 * values[0], values * np.diff(edges)[:, None]]), axis=0)
        cuts = np.linspace(edges[0], edges[-1], cells + 1)
        at_cuts = np.column_stack([np.interp(cuts, edges, area) for area in areas.T])
        return np.asarray(np.diff(at_cuts, axis=0) / (cuts[1] - cuts[0]))


@dataclass(frozen=True, eq=False)
class Timeline(Chart):
    """Along each text, a band of authors under their probabilities. None is someone else."""

    authors: Groups
    tracks: Sequence[Track]

    def __post_init__(self) -> None:
        for track in self.tracks:
            _expect(len(self.authors), probabilities=track.probabilities[0])

    def lanes(self, track: Track) -> list[int]:
        """The authors worth a curve: those in the band, any that came near, and at least two."""
        values = np.asarray(track.probabilities, float)
        banded = {stretch.author for stretch in track.stretches}
        ranked = sorted(
            np.argsort(-(np.diff(track.edges) @ values), kind="stable").tolist(),
            key=lambda column: self.authors[column] not in banded,
        )
        notable = [
            column
            for rank, column in enumerate(ranked)
            if rank < 2 or self.authors[column] in banded or values[:, column].max() > _NOTABLE
        ]
        return sorted(notable[:MOST_LANES])


@dataclass(frozen=True, eq=False)
class HeatMap(Chart):
    """A matrix in the order given, blank where NaN. High values are dark, unless `dark_low`."""

    rows: Sequence[str]
    columns: Sequence[str]
    values: Grid
    _: KW_ONLY
    value_label: str = ""
    row_label: str = ""
    column_label: str = ""
    dark_low: bool = False

    def __post_init__(self) -> None:
        _expect(len(self.rows), values=self.values)
        for row in self.values:
            _expect(len(self.columns), row=row)


@dataclass(frozen=True, eq=False)
class Bars(Chart):
    """Horizontal bars from the top down, coloured by group. Values may be negative."""

    labels: Sequence[str]
    values: Numbers
    groups: Groups | None = None
    _: KW_ONLY
    value_label: str = ""

    def __post_init__(self) -> None:
        _expect(len(self.labels), values=self.values, groups=self.groups)


def _expect(length: int, **fields: Sized | None) -> None:
    for name, field in fields.items():
        if field is not None and len(field) != length:
            raise ValueError(f"The chart's {name} has {len(field)} entries and needs {length}.")
