"""The charts of `breaks`."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

import numpy as np

from textcode.plugin import Bars, Chart, Lines, Scatter, Series
from textcode_plugins.analyses.breaks.findings import Finding
from textcode_plugins.analyses.breaks.styles import styles
from textcode_plugins.analyses.breaks.units import Counted, cut

MOST_PANELS = 12


def charts(ranked: list[Finding], alpha: float) -> dict[str, Callable[[], Chart]]:
    """The charts by name, given findings with the clearest break first."""
    offered: dict[str, Callable[[], Chart]] = {
        "profile": partial(_profile, ranked, alpha),
        "map": partial(_map, ranked[0]),
    }
    if ranked[0].breaks:
        offered["markers"] = partial(_markers, ranked[0])
    if len(ranked) > MOST_PANELS:
        offered["peaks"] = partial(_peaks, ranked)
    return offered


def _profile(ranked: list[Finding], alpha: float) -> Lines:
    shown = ranked[:MOST_PANELS]
    kinds = sorted({finding.kind for finding in shown})
    series = [
        Series(
            finding.name if len(kinds) == 1 else f"{finding.name} ({finding.kind}s)",
            finding.afters,
            finding.strengths,
            marks=[each.after for each in finding.breaks],
            threshold=finding.threshold,
        )
        for finding in shown
    ]
    which = f": the {len(shown)} sharpest of {len(ranked):,} texts" if ranked[MOST_PANELS:] else ""
    return Lines(
        f"Where the style changes{which}",
        series,
        x_label=f"after {' or '.join(kinds)}",
        y_label="strength of the change",
        panels=True,
        caption="How far the commonest features differ between the two sides of each cut. A text "
        f"by one author crosses the dashed line with probability {alpha:g}. Upright lines mark "
        "the breaks.",
    )


def _map(finding: Finding) -> Scatter:
    units = cut(finding.work)
    counted = Counted.of(finding.kinds, units)
    numbers, points = units.numbers, styles(counted.counts, units.lengths, counted.is_count)
    left, singular, _ = np.linalg.svd(points - points.mean(axis=0), full_matrices=False)
    # The sign of an axis is arbitrary; here the text runs to the right, and up.
    axes = left[:, :2] * singular[:2] * np.where(numbers @ left[:, :2] < 0, -1, 1)
    shares = singular**2 / ((singular**2).sum() or 1)
    edges = [
        0,
        *np.flatnonzero(np.isin(numbers, [each.after for each in finding.breaks])) + 1,
        len(numbers),
    ]
    groups = [
        f"{units.kind}s {numbers[first]}–{numbers[end - 1]}"
        for first, end in pairwise(edges)
        for _ in range(first, end)
    ]
    return Scatter(
        f"The {units.kind}s of {finding.name}",
        axes[:, 0],
        axes[:, 1],
        [str(number) for number in numbers],
        groups,
        x_label=f"first component ({shares[0]:.0%} of the variance)",
        y_label=f"second component ({shares[1]:.0%})",
        caption="Principal components of the commonest features. Shapes follow the breaks, and "
        "play no part in placing the points.",
    )


def _markers(finding: Finding) -> Bars:
    strongest = finding.breaks[0]
    markers = [*strongest.rising, *reversed(strongest.falling)]
    where = f"{finding.kind} {strongest.after}"
    return Bars(
        f"Words that change after {where} of {finding.name}",
        [word for word, *_ in markers],
        [t for *_, t in markers],
        ["commoner after" if t > 0 else "commoner before" for *_, t in markers],
        value_label="Welch's t",
        caption="Names point to a change of subject; small words point to a change of habit.",
    )


def _peaks(ranked: list[Finding]) -> Bars:
    return Bars(
        "The sharpest change in each text",
        [finding.name for finding in ranked],
        [finding.strengths.max() / finding.threshold for finding in ranked],
        ["break" if finding.breaks else None for finding in ranked],
        value_label="strength, as a multiple of the text's threshold",
        caption="A text whose bar passes 1 has a break.",
    )
