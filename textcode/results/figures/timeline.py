"""Who wrote which part: a lane for each author's probability, over a band of the stretches."""

from collections.abc import Mapping, Sequence, Set

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator
from rich.cells import cell_len

from textcode.results.charts import SOMEONE_ELSE, Groups, Landmark, Timeline, Track
from textcode.results.figures.style import (
    GREY,
    INK,
    NO_GROUP,
    SMALL_TYPE,
    WIDTH,
    Look,
    add_legend,
    look,
)
from textcode.results.labels import shorten

MOST_TRACKS = 12
# Finer than a printer can show.
MOST_STEPS = 1200
MOST_RULES = 150
# The band's height and the gaps between lanes, where a lane is 1; and a lane's height in inches.
BAND, GAP, LANE_INCHES = 0.62, 0.42, 0.36
# About this many characters of small type fit along the axis.
CHARACTERS_ACROSS = 100


def draw_timeline(figure: Figure, chart: Timeline) -> None:
    tracks = chart.tracks[:MOST_TRACKS]
    banded = {stretch.author for track in chart.tracks for stretch in track.stretches}
    looks = author_looks(banded, chart.authors)
    heights = [BAND + len(chart.lanes(track)) * (1 + GAP) for track in tracks]
    figure.set_size_inches(WIDTH, LANE_INCHES * sum(heights) + 0.62 * len(tracks) + 0.15)
    if not tracks:
        return
    grid = figure.subplots(len(tracks), squeeze=False, height_ratios=heights).ravel()
    for axes, track in zip(grid, tracks, strict=True):
        top = _draw_lanes(axes, chart, track, looks)
        _draw_band(axes, track, looks)
        _draw_landmarks(axes, track, top)
        if len(tracks) > 1:
            axes.set_title(shorten(track.name, 90), weight="bold")
    more = len(chart.tracks) - len(tracks)
    grid[-1].set_xlabel("words" + (f" ({more:,} more texts are not drawn)" if more else ""))
    named = [author for author in chart.authors if author in banded]
    handles = [Patch(**looks[author].patch()) for author in named]
    add_legend(figure, handles, [author or SOMEONE_ELSE for author in named])


def author_looks(banded: Set[str | None], others: Groups = ()) -> dict[str | None, Look]:
    """Authors with a stretch come first, so that their looks differ most. Someone else is grey."""
    names = dict.fromkeys([*sorted(filter(None, banded)), *filter(None, others)])
    return {None: NO_GROUP, **{name: look(number) for number, name in enumerate(names)}}


def _draw_lanes(
    axes: Axes, chart: Timeline, track: Track, looks: Mapping[str | None, Look]
) -> float:
    lanes = chart.lanes(track)
    edges, values = np.asarray(track.edges, float), np.asarray(track.probabilities, float)
    if len(values) > MOST_STEPS:
        edges, values = np.linspace(edges[0], edges[-1], MOST_STEPS + 1), track.averaged(MOST_STEPS)
    floors = BAND + GAP + np.arange(len(lanes))[::-1] * (1 + GAP)
    for lane, floor in zip(lanes, floors, strict=True):
        colour, heights = looks[chart.authors[lane]].colour, floor + values[:, lane]
        axes.fill_between(edges[[0, -1]], floor, floor + 1, color="#f4f4f4", linewidth=0)
        axes.stairs(heights, edges, baseline=floor, fill=True, color=colour, alpha=0.4, linewidth=0)
        axes.stairs(heights, edges, baseline=None, color=colour, linewidth=0.7)
    names = [shorten(chart.authors[lane] or SOMEONE_ELSE, 24) for lane in lanes]
    axes.set_yticks([*(floors + 0.5), BAND / 2], [*names, "given to"])
    axes.get_yticklabels()[-1].set_fontstyle("italic")
    scale = axes.secondary_yaxis("right")
    ends = [*floors, *(floors + 1)]
    scale.set_yticks(ends, ["0"] * len(lanes) + ["100%"] * len(lanes), size=SMALL_TYPE)
    for each, side, length in (axes, "left", 0), (scale, "right", 2):
        each.tick_params(axis="y", length=length, width=0.5)
        each.spines[side].set_visible(False)
    top = float(floors[0]) + 1.08
    axes.set(xlim=(edges[0], edges[-1]), ylim=(-0.1, top))
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda words, _: f"{words:,.0f}"))
    return top


def _draw_band(axes: Axes, track: Track, looks: Mapping[str | None, Look]) -> None:
    for author, doubtful in dict.fromkeys((s.author, s.doubtful) for s in track.stretches):
        alike = (s for s in track.stretches if (s.author, s.doubtful) == (author, doubtful))
        spans = [(stretch.start, stretch.stop - stretch.start) for stretch in alike]
        extent = (BAND / 4, BAND / 2) if doubtful else (0, BAND)
        axes.broken_barh(spans, extent, clip_on=False, zorder=3, **looks[author].patch())


def _draw_landmarks(axes: Axes, track: Track, top: float) -> None:
    if not track.landmarks:
        return
    named = _those_that_fit(track.landmarks, float(track.edges[-1] - track.edges[0]))
    ruled = track.landmarks if len(track.landmarks) <= MOST_RULES else named
    for major, colour, width in (False, GREY, 0.25), (True, INK, 0.55):
        places = [mark.place for mark in ruled if mark.major == major]
        axes.vlines(places, BAND, top, colour, linewidth=width, clip_on=False)
    for mark in named:
        axes.annotate(
            _name(mark),
            (mark.place, top),
            (0, 2),
            textcoords="offset points",
            size=SMALL_TYPE,
            weight="bold" if mark.major else "normal",
            annotation_clip=False,
        )


def _name(mark: Landmark) -> str:
    return shorten(mark.name, 12)


def _those_that_fit(landmarks: Sequence[Landmark], length: float) -> list[Landmark]:
    """Major ones first, and of those the ones that open the longest parts."""
    taken = np.zeros(10 * CHARACTERS_ACROSS + 200, bool)
    marks = sorted(landmarks)
    major = [mark for mark in marks if mark.major]
    parts = np.diff([*(mark.place for mark in major), length])
    ranked = [major[place] for place in np.argsort(-parts, kind="stable")]
    named = []
    for mark in ranked + [mark for mark in marks if not mark.major]:
        start = int(10 * CHARACTERS_ACROSS * mark.place / length)
        cells = slice(start, start + 10 * cell_len(_name(mark)) + 5)
        if not taken[cells].any() and cells.stop < 10 * (CHARACTERS_ACROSS + 6):
            taken[cells] = True
            named.append(mark)
    return named
