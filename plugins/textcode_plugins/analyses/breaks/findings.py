"""Examines each work: its profile, its breaks, and the words that change at them."""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from textcode.plugin import Corpus, Matrix, TextcodeError, caution, listed, parallel_map
from textcode_plugins.analyses.breaks.null import Null
from textcode_plugins.analyses.breaks.strength import WIDE, Profile, between
from textcode_plugins.analyses.breaks.styles import styles, z_scores
from textcode_plugins.analyses.breaks.units import SHORTEST_UNIT, Units, cut, joined, works

LEAST_WORDS = 3000
LEAST_UNITS = 12
LEAST_COMMON_WORDS = 20
MARKERS = 10


class Marker(NamedTuple):
    word: str
    before: float  # per 1,000 words
    after: float
    t: float


@dataclass(frozen=True)
class Break:
    cut: int
    strength: float
    p_value: float
    rising: list[Marker]
    falling: list[Marker]


@dataclass(frozen=True)
class Finding:
    name: str
    units: Units
    cuts: Matrix
    strengths: Matrix
    p_values: Matrix
    threshold: float
    breaks: list[Break]  # the strongest first

    @property
    def numbers(self) -> Matrix:
        """Each unit's number. A chapter with no words is no unit, but keeps its number."""
        parts = self.units.parts
        if parts[0].book == parts[-1].book:
            return np.array([part.number for part in parts])
        return np.arange(1, len(parts) + 1)


class Unjudged(NamedTuple):
    name: str
    words: int
    reason: str
    remedy: str


def examine_all(corpus: Corpus, join: bool, alpha: float) -> list[Finding | Unjudged]:
    if join and len(works(corpus)) > 1:
        outcomes = [examine(" + ".join(corpus.paths), joined(corpus), alpha)]
    else:
        examine_work = partial(_examine_work, alpha=alpha)
        outcomes = parallel_map(examine_work, works(corpus), "Looking for breaks")
    unjudged = [each for each in outcomes if isinstance(each, Unjudged)]
    problems = []
    for reason, remedy in dict.fromkeys((each.reason, each.remedy) for each in unjudged):
        names = listed([each.name for each in unjudged if each.reason == reason], 3)
        problems.append(TextcodeError(f"{reason}: {names}", remedy))
    if len(unjudged) == len(outcomes):
        raise problems[0]
    caution(*map(str, problems))
    return outcomes


def _examine_work(work: Corpus, alpha: float) -> Finding | Unjudged:
    return examine(work[0].book, cut(work), alpha)


def examine(name: str, units: Units, alpha: float) -> Finding | Unjudged:
    if objection := _objection(units):
        return Unjudged(name, int(units.lengths.sum()), *objection)
    profile, null = Profile(styles(units.counts, units.lengths)), Null(len(units.lengths))
    p_values, threshold = null.p_values(profile.strengths), null.threshold(alpha)
    found, breaks = profile.breaks(threshold), []
    for at in found:
        first, end = between(at, found, profile.units)
        markers = _markers(units, max(first, at - WIDE), at, min(end, at + WIDE))
        place = at - profile.cuts[0]
        breaks.append(Break(at, profile.strengths[place], p_values[place], *markers))
    return Finding(name, units, profile.cuts, profile.strengths, p_values, threshold, breaks)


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
    if len(units.words) < LEAST_COMMON_WORDS:
        return "Too few recurring words to judge", "Give running text."
    return None


def _markers(units: Units, first: int, at: int, end: int) -> tuple[list[Marker], list[Marker]]:
    """The words that rise and that fall most steadily, by Welch's t between the two sides."""
    counts, lengths = units.counts[first:end], units.lengths[first:end]
    before, after = slice(at - first), slice(at - first, None)
    scores = z_scores(counts, lengths)
    sides = scores[before], scores[after]
    error = np.sqrt(sum(side.var(axis=0, ddof=1) / len(side) for side in sides))
    t = ((sides[1].mean(axis=0) - sides[0].mean(axis=0)) / error.clip(0.01)).round(6)
    rates = [1000 * counts[s].sum(axis=0) / lengths[s].sum() for s in (before, after)]
    stream = units.parts.words
    words = stream.spellings(stream.vocabulary[word] for word in units.words)
    markers = sorted(map(Marker, words, *rates, t), key=lambda each: (-abs(each.t), each.word))
    rising = [each for each in markers if each.t > 0 and each.after > each.before]
    falling = [each for each in markers if each.t < 0 and each.after < each.before]
    return rising[:MARKERS], falling[:MARKERS]
