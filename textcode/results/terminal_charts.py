"""The compact form of each chart, drawn with characters."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from string import ascii_lowercase, ascii_uppercase, digits

import numpy as np
from numpy.typing import NDArray
from rich.cells import cell_len, set_cell_size
from rich.text import Text

from textcode.results.charts import (
    LEAST_SUPPORT,
    SOMEONE_ELSE,
    Bars,
    Biplot,
    Chart,
    Dispersion,
    HeatMap,
    Lines,
    Numbers,
    Scatter,
    Series,
    Timeline,
    Tree,
)
from textcode.results.labels import named_marks, number, numbers, shorten
from textcode.results.printable import printable

MOST_ROWS = 130
MOST_BARS = 30
MOST_SERIES = 12
MAP_ROWS = 18
UP, DOWN, LEFT, RIGHT = 1, 2, 4, 8


@dataclass(frozen=True)
class Glyphs:
    joints: str  # indexed by the sum of the directions in which a line leaves the cell
    sparks: str
    shades: str
    bar: str
    mark: str
    dot: str
    ellipsis: str


UNICODE = Glyphs(" │││─┘┐┤─└┌├─┴┬┼", "▁▂▃▄▅▆▇█", "·░▒▓█", "█", "▲", "•", "…")
ASCII = Glyphs(" |||-+++-+++-+++", "_.,-=+*#", ".:+*#", "#", "^", "*", "~")


def draw(chart: Chart, width: int, ascii_only: bool = False) -> Text:
    """The chart under its title, in lines of at most `width` cells."""
    glyphs, width = ASCII if ascii_only else UNICODE, max(width, 30)
    match chart:
        case Tree():
            lines = _tree(chart, width, glyphs)
        case Lines():
            lines = _sparklines(chart, width, glyphs)
        case HeatMap():
            lines = _shaded_cells(chart, width, glyphs)
        case Bars():
            lines = _bars(chart, width, glyphs)
        case Dispersion():
            lines = _strips(chart, width, glyphs)
        case Timeline():
            lines = _lanes(chart, width, glyphs)
        case Biplot():
            lines = chain(_map(chart, width, glyphs), _poles(chart, width, glyphs))
        case Scatter():
            lines = _map(chart, width, glyphs)
        case _:
            raise TypeError(f"{type(chart).__name__} is not a kind of chart that can be drawn.")
    title = Text.assemble((printable(chart.title), "bold"))
    return Text("\n").join([title, *(Text(line.rstrip()) for line in lines)])


def _margin(labels: Sequence[str], most: int, glyphs: Glyphs) -> list[str]:
    """The labels, padded to one width and followed by a space."""
    labels = [shorten(label, most, glyphs.ellipsis) for label in labels]
    width = max(map(cell_len, labels), default=0)
    return [set_cell_size(label, width + 1) for label in labels]


def _tree(tree: Tree, width: int, glyphs: Glyphs) -> Iterator[str]:
    count, leaves = len(tree.labels), tree.leaves()
    if count > MOST_ROWS:
        yield f"{count:,} leaves are too many to draw here; save the tree with --output tree.pdf."
        return
    labels = _margin(tree.labels, width * 11 // 20, glyphs)
    room = width - cell_len(labels[0])
    notes = [""] * (2 * count - 1)
    # The root holds every leaf, so its support says nothing.
    for node, share in enumerate(_shares(tree)[:-1], count):
        notes[node] = f"{100 * share:.0f}" if share >= LEAST_SUPPORT else ""
    columns = _tree_columns(tree, notes, room)

    # A branch runs along the row of its top leaf, so each leaf takes one row and no more.
    rows = {leaf: row for row, leaf in enumerate(leaves)}
    joints = np.zeros((count, room), int)
    branches = []
    for node, (upper, lower, _) in enumerate(tree.merges(), count):
        rows[node], column = rows[upper], columns[node]
        for child in upper, lower:
            joints[rows[child], columns[child] : column] |= RIGHT
            joints[rows[child], columns[child] + 1 : column + 1] |= LEFT
            branches.append((child, column))
        joints[rows[upper] : rows[lower], column] |= DOWN
        joints[rows[upper] + 1 : rows[lower] + 1, column] |= UP
    cells = [[glyphs.joints[joint] for joint in row] for row in joints]
    for node, end in branches:
        start, note = columns[node] + 1, notes[node]
        if start + len(note) <= end:
            cells[rows[node]][start : start + len(note)] = note
    for leaf, row in zip(leaves, cells, strict=True):
        yield labels[leaf] + "".join(row)
    if any(notes):
        yield "A number gives the support, in %, for the branch to its left; none, under 50."


def _tree_columns(tree: Tree, notes: list[str], room: int) -> list[int]:
    """A column for each node: by height, as far as the support figures leave room."""
    merges = tree.merges()
    heights = [height for _, _, height in merges] or [0.0]
    forked = {n for n, share in enumerate(_shares(tree), len(tree.labels)) if np.isnan(share)}
    low, span = min(heights), max(heights) - min(heights) or 1.0
    for scale in range(min(room, 8 * len(merges)), -1, -1):
        columns = [0] * len(tree.labels)
        for upper, lower, height in merges:
            # The merges of one fork share a column.
            clear = max(columns[c] + len(notes[c]) + (c not in forked) for c in (upper, lower))
            columns.append(max(clear, 1 + round(scale * (height - low) / span)))
        for node in reversed(range(len(tree.labels), len(columns))):
            for child in forked.intersection(merges[node - len(tree.labels)][:2]):
                columns[child] = columns[node]
        if columns[-1] < room:
            break
    return [min(column, room - 1) for column in columns]


def _shares(tree: Tree) -> Numbers:
    return [] if tree.support is None else tree.support


def _sparklines(chart: Lines, width: int, glyphs: Glyphs) -> Iterator[str]:
    drawn = [series for series in chart.series if np.isfinite(series.y).any()]
    shown = drawn[:MOST_SERIES]
    values = [np.asarray(series.y, float) for series in shown]
    ranges = [f" {number(np.nanmin(y))} to {number(np.nanmax(y))}" for y in values]
    names = _margin([series.name for series in shown], width // 4, glyphs)
    for series, name, extent, y in zip(shown, names, ranges, values, strict=True):
        room = max(width - cell_len(name) - max(map(len, ranges)), 1)
        scale = y if chart.panels and not chart.y_label else np.concatenate(values)
        scale = np.append(scale, np.nan if series.threshold is None else series.threshold)
        if chart.log_y:
            y, scale = (np.log(np.where(v > 0, v, np.nan)) for v in (y, scale))
        # A peak must survive when several points share a cell.
        peaks = np.fmax.reduceat(y, _starts(len(y), room))
        yield name + _graded(peaks, scale, glyphs.sparks) + extent
        if len(series.marks):
            yield (
                " " * cell_len(name) + _marks(series, len(peaks), glyphs)[: width - cell_len(name)]
            )
    if len(drawn) > len(shown):
        yield f"and {len(drawn) - len(shown)} more"


def _marks(series: Series, cells: int, glyphs: Glyphs) -> str:
    line = ""
    for mark, name in named_marks(series, glyphs.ellipsis):
        point = np.abs(np.asarray(series.x) - mark).argmin()
        cell = int(np.searchsorted(_starts(len(series.x), cells), point, "right")) - 1
        line = line[:cell].ljust(cell) if cell > len(line) else line.rpartition(" ")[0].ljust(cell)
        line += f"{glyphs.mark} {name}"
    return line


def _starts(count: int, cells: int) -> NDArray[np.intp]:
    """Where each cell's share of `count` points begins."""
    cells = min(count, cells)
    return np.arange(cells) * count // cells


def _graded(values: NDArray[np.float64], scale: NDArray[np.float64], grades: str) -> str:
    """A character per value, by its place in the range of `scale`."""
    low, high = np.fmin.reduce(scale, axis=None), np.fmax.reduce(scale, axis=None)
    levels = np.minimum((values - low) / (high - low or 1.0) * len(grades), len(grades) - 1)
    return "".join(" " if np.isnan(level) else grades[int(level)] for level in levels)


def _shaded_cells(chart: HeatMap, width: int, glyphs: Glyphs) -> Iterator[str]:
    values = np.asarray(chart.values, float)
    if not np.isfinite(values).any():
        return
    labels = _margin(chart.rows, width // 3, glyphs)
    room = width - cell_len(labels[0])
    # A matrix too large to show cell by cell keeps the darkest of each block.
    rows = _starts(len(chart.rows), room if len(chart.columns) > room else MOST_ROWS)
    columns = _starts(len(chart.columns), room)
    labels = [labels[row] for row in rows]
    sign = -1 if chart.dark_low else 1
    darkest = np.fmax.reduceat(np.fmax.reduceat(sign * values, rows), columns, axis=1)
    cell = min(room // len(columns), 3)
    for label, row in zip(labels, darkest, strict=True):
        yield label + "".join(shade * cell for shade in _graded(row, sign * values, glyphs.shades))
    light, dark = (number(end) for end in (np.nanmin(values), np.nanmax(values))[::sign])
    yield f"{printable(chart.value_label)} {light} {glyphs.shades} {dark}".lstrip()
    if darkest.size < values.size:
        yield "Neighbouring cells are merged to fit; a figure saved with --output has them all."
    if list(chart.rows) == list(chart.columns):
        yield "The columns are in the order of the rows."
    else:
        yield shorten("Columns: " + ", ".join(chart.columns), 3 * width, glyphs.ellipsis)


def _bars(chart: Bars, width: int, glyphs: Glyphs) -> Iterator[str]:
    values = np.asarray(chart.values, float)
    if not np.isfinite(values).any():
        return
    shown = np.sort(np.argsort(-np.abs(values), kind="stable")[:MOST_BARS])
    shown = shown[np.isfinite(values[shown])]
    labels = _margin([chart.labels[bar] for bar in shown], width // 3, glyphs)
    figures = numbers(values[shown])
    figure_width = max(map(len, figures))
    room = width - cell_len(labels[0]) - figure_width - 2
    low, high = min(values[shown].min(), 0), max(values[shown].max(), 0)
    scale = room / (high - low or 1.0)
    for label, figure, value in zip(labels, figures, values[shown], strict=True):
        start, end = sorted(round((edge - low) * scale) for edge in (0, value))
        yield f"{label}{figure:>{figure_width}} {' ' * start}{glyphs.bar * (end - start)}"
    if len(values) > len(shown):
        yield f"and {len(values) - len(shown)} shorter bars"


def _strips(chart: Dispersion, width: int, glyphs: Glyphs) -> Iterator[str]:
    labels = _margin(chart.labels[:MOST_ROWS], width // 3, glyphs)
    totals = [f" {len(places):,}" for places in chart.places[:MOST_ROWS]]
    room = width - max(map(cell_len, labels), default=0) - max(map(len, totals), default=0)
    counts = np.array([np.histogram(p, room, (0, 1))[0] for p in chart.places[:MOST_ROWS]], float)
    for label, row, total in zip(labels, counts, totals, strict=True):
        strokes = _graded(np.where(row > 0, row, np.nan), counts, glyphs.shades[1:])
        yield label + strokes.replace(" ", glyphs.shades[0]) + total
    if len(chart.labels) > MOST_ROWS:
        yield f"and {len(chart.labels) - MOST_ROWS:,} more"


def _lanes(chart: Timeline, width: int, glyphs: Glyphs) -> Iterator[str]:
    for track in chart.tracks[:MOST_SERIES]:
        lanes = chart.lanes(track)
        names = _margin([chart.authors[lane] or SOMEONE_ELSE for lane in lanes], width // 4, glyphs)
        room, length = width - cell_len(names[0]), track.edges[-1]
        if len(chart.tracks) > 1:
            yield shorten(track.name, width, glyphs.ellipsis)
        for name, values in zip(names, track.averaged(room).T[lanes], strict=True):
            yield name + _graded(values, np.array([0.0, 1.0]), glyphs.shades)
        major = [mark for mark in track.landmarks if mark.major]
        ends = [(0, "0"), (room - len(total := f"{length:,.0f} words"), total)]
        marks = [
            (int(mark.place / length * room), glyphs.mark + shorten(mark.name, 8, glyphs.ellipsis))
            for mark in major or track.landmarks
        ]
        line = ""
        for cell, label in marks or ends:
            if (cell > cell_len(line) or not line) and cell + cell_len(label) <= room:
                line = set_cell_size(line, cell) + label
        yield " " * cell_len(names[0]) + line
    if len(chart.tracks) > MOST_SERIES:
        yield f"and {len(chart.tracks) - MOST_SERIES:,} more"


def _map(chart: Scatter, width: int, glyphs: Glyphs) -> Iterator[str]:
    points = np.column_stack([chart.x, np.negative(chart.y)]).astype(float)
    shown = np.flatnonzero(np.isfinite(points).all(axis=1))
    if not len(shown):
        return
    points = points[shown] - points[shown].min(axis=0)
    extent = np.where(points.max(axis=0) > 0, points.max(axis=0), 1)
    places = np.rint(points / extent * [width - 1, MAP_ROWS - 1]).astype(int)
    groups = [None] * len(chart.x) if chart.groups is None else chart.groups
    named = dict.fromkeys(group for group in groups if group is not None)
    letters = dict(zip(named, ascii_uppercase + ascii_lowercase + digits, strict=False))
    other = "?" if chart.questioned and named and None in groups else glyphs.dot
    letters |= {chart.questioned: other} if other == "?" else {}
    cells = [[" "] * width for _ in range(MAP_ROWS)]
    for point, (column, row) in zip(shown.tolist(), places, strict=True):
        cells[row][column] = letters.get(groups[point] or "", other)
    if chart.labels is not None:
        for point, (column, row) in zip(shown.tolist(), places, strict=True):
            _write_beside(cells[row], column, shorten(chart.labels[point], 16, glyphs.ellipsis))
    yield from ("".join(row) for row in cells)
    yield "  ".join(f"{key}={shorten(name, 30, glyphs.ellipsis)}" for name, key in letters.items())


def _poles(chart: Biplot, width: int, glyphs: Glyphs) -> Iterator[str]:
    """The features that pull hardest each way."""
    x, y = np.asarray(chart.loadings, float).reshape(-1, 2).T
    for side, pull in ("Left", -x), ("Right", x), ("Up", y), ("Down", -y):
        if names := [chart.features[each] for each in np.argsort(-pull)[:6] if pull[each] > 0]:
            yield shorten(f"{side}: {' | '.join(names)}", width, glyphs.ellipsis)


def _write_beside(row: list[str], column: int, label: str) -> None:
    """Put a label to the right or left of its point, if either side is free."""
    size = cell_len(label) + 2
    for start in column + 1, column - size:
        if start >= 0 and row[start : start + size] == [" "] * size:
            row[start : start + size] = [f" {label} ", *[""] * (size - 1)]
            return
