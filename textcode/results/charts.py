"""Descriptions of charts. An analysis says what to show; each renderer decides how it looks."""

from __future__ import annotations

from collections.abc import Mapping, Sequence, Sized
from dataclasses import KW_ONLY, dataclass
from typing import TYPE_CHECKING, Any, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

Numbers: TypeAlias = "Sequence[float] | NDArray[Any]"
Grid: TypeAlias = "Sequence[Sequence[float]] | NDArray[Any]"
Groups: TypeAlias = Sequence[str | None]

LEAST_SUPPORT = 0.5  # a branch found in fewer resamples than this is drawn as doubtful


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
