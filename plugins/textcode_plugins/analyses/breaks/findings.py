"""Examines each work: its profile, its breaks, and the words that change at them."""

from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from textcode.plugin import (
    Corpus,
    Features,
    Matrix,
    State,
    Text,
    TextcodeError,
    cached,
    caution,
    listed,
    parallel_map,
)
from textcode_plugins.analyses.breaks.null import Null
from textcode_plugins.analyses.breaks.strength import WIDE, Profile, between
from textcode_plugins.analyses.breaks.styles import excesses, styles
from textcode_plugins.analyses.breaks.units import SHORTEST_UNIT, Counted, Units, cut, works

LEAST_WORDS = 3000
LEAST_UNITS = 12
LEAST_FEATURES = 20
MARKERS = 10
_TOO_FEW_FEATURES = (
    f"Too few recurring words to judge, at under {LEAST_FEATURES}",
    "Give running text, or more features.",
)


class Break(NamedTuple):
    after: int
    strength: float
    p_value: float
    words_before: int
    line: int
    next: str | None
    # Each marker is a word, its rates per 1,000 before and after, and Welch's t.
    rising: list[Any]
    falling: list[Any]


class Finding(NamedTuple):
    name: str
    work: Corpus
    kinds: Sequence[Features]
    words: int
    kind: str
    units: int
    afters: Matrix
    strengths: Matrix
    p_values: Matrix
    threshold: float
    breaks: list[Break]  # the strongest first


class Unjudged(NamedTuple):
    name: str
    words: int
    reason: str
    remedy: str


def examine_all(
    corpus: Corpus, kinds: Sequence[Features], join: bool, alpha: float
) -> list[Finding | Unjudged]:
    names, parts = zip(*works(corpus, join), strict=True)

    def examine() -> State:
        return {"works": parallel_map(partial(_examine, kinds, alpha), parts, "Looking for breaks")}

    states = cached(("breaks", corpus, kinds, join, alpha), examine)["works"]
    outcomes = [
        Unjudged(name, **state)
        if "reason" in state
        else Finding(
            name, work, kinds, **state | {"breaks": [Break(*each) for each in state["breaks"]]}
        )
        for name, work, state in zip(names, parts, states, strict=True)
    ]
    unjudged = [each for each in outcomes if isinstance(each, Unjudged)]
    problems = []
    for reason, remedy in dict.fromkeys((each.reason, each.remedy) for each in unjudged):
        refused = listed([each.name for each in unjudged if each.reason == reason], 3)
        problems.append(TextcodeError(f"{reason}: {refused}", remedy))
    if len(unjudged) == len(outcomes):
        raise problems[0]
    caution(*map(str, problems))
    return outcomes


def _examine(kinds: Sequence[Features], alpha: float, work: Corpus) -> State:
    units = cut(work)
    words, objection = int(units.lengths.sum()), _objection(units)
    counted = None if objection else Counted.of(kinds, units)
    if counted is None or counted.features.width < LEAST_FEATURES:
        reason, remedy = objection or _TOO_FEW_FEATURES
        return {"words": words, "reason": reason, "remedy": remedy}
    profile = Profile(styles(counted.counts, units.lengths, counted.is_count))
    null, parts = Null(len(units.lengths)), units.parts
    strengths, threshold = profile.strengths.round(3), null.threshold(alpha)
    p_values, found, breaks = null.p_values(profile.strengths), profile.breaks(threshold), []
    joined = parts[0].whole_name != parts[-1].whole_name
    for at, line in zip(found, _lines([parts[at] for at in found], joined), strict=True):
        first, end = between(at, found, profile.units)
        following, place = parts[at], at - profile.cuts[0]
        described = Break(
            int(units.numbers[at - 1]),
            float(strengths[place]),
            float(p_values[place]),
            int(units.lengths[:at].sum()),
            line,
            following.name if joined else following.labels.get("chapter"),
            *_markers(counted, units, max(first, at - WIDE), at, min(end, at + WIDE)),
        )
        breaks.append(list(described))
    return {
        "words": words,
        "kind": units.kind,
        "units": int(units.numbers[-1]),
        "afters": units.numbers[profile.cuts - 1],
        "strengths": strengths,
        "p_values": p_values,
        "threshold": threshold,
        "breaks": breaks,
    }


def _lines(parts: list[Text], joined: bool) -> list[int]:
    """The line on which each part begins. Lines are counted once for a whole document."""
    documents = [[part] for part in parts] if joined or not parts else [parts]
    return [
        int(line)
        for same in documents
        for line in same[0].lines(np.array([part.offsets()[0] for part in same]))
    ]


def _objection(units: Units) -> tuple[str, str] | None:
    """Why a work cannot be judged, and what to do about it."""
    if units.lengths.sum() < LEAST_WORDS:
        return (
            f"Too short to judge, at under {LEAST_WORDS:,} words",
            "Give a longer text, or --join the parts of one work.",
        )
    if len(units.lengths) < LEAST_UNITS:
        return (
            f"Too short to judge, at under {LEAST_UNITS} {units.kind}s",
            "Cut it finer, as with --split 250.",
        )
    if np.median(units.lengths) < SHORTEST_UNIT:
        return (
            f"Its {units.kind}s are too short to judge, at under {SHORTEST_UNIT} words",
            "Cut it into longer ones, as with --split 500.",
        )
    return None


def _markers(counted: Counted, units: Units, first: int, at: int, end: int) -> tuple[Any, Any]:
    """The words that rise and that fall most steadily, by Welch's t between the two sides."""
    counts, words = counted.counts, counted.features.names
    scores = excesses(counts[first:end], units.lengths[first:end], counted.is_count)
    before, after = np.split(scores, [at - first])
    error = np.sqrt(sum(side.var(axis=0, ddof=1) / len(side) for side in (before, after)))
    t = ((after.mean(axis=0) - before.mean(axis=0)) / error.clip(0.01)).astype(float).round(3)
    rates = [
        1000 * counts[side].sum(axis=0, dtype=float) / units.lengths[side].sum()
        for side in (slice(first, at), slice(at, end))
    ]
    agreeing = np.flatnonzero(t * (rates[1] - rates[0]) > 0)
    markers: list[list[Any]] = [
        [words[column], *(float(figures[column]) for figures in (*rates, t))]
        for column in sorted(agreeing, key=lambda column: (-abs(t[column]), words[column]))
    ]
    rising, falling = ([each for each in markers if each[-1] * sign > 0] for sign in (1, -1))
    return rising[:MARKERS], falling[:MARKERS]
