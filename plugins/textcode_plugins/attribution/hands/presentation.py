"""Divided works as tables, a figure and a shaded text."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from textcode.plugin import (
    SOMEONE_ELSE,
    Matrix,
    Result,
    Table,
    Timeline,
    Track,
    listed,
)
from textcode_plugins.attribution.attribute.rounding import VerdictTable
from textcode_plugins.attribution.attribute.verdicts import ENOUGH, ENOUGH_FOR_NONE
from textcode_plugins.attribution.attributor.trained import TrainedAttributor
from textcode_plugins.attribution.hands.division import Division
from textcode_plugins.attribution.hands.marking import shaded_text
from textcode_plugins.attribution.hands.stretches import described
from textcode_plugins.attribution.hands.windows import USUAL

_PERCENT: dict[str, Any] = {
    "formats": dict.fromkeys(("probability", "share"), ".0%")
    | dict.fromkeys(("first_line", "last_line"), "d"),
    "thresholds": {"probability": (ENOUGH, 1), "share": (1,)},
}
_NAMED_WORKS = 3


def present(
    attributor: TrainedAttributor, works: Sequence[Division], absent: float, with_text: bool
) -> Result:
    names = np.array([*attributor.authors, SOMEONE_ELSE], object)
    stretches, shares = _stretches(works, names), _shares(works, names)
    tables: dict[str, Table | Callable[[], Table]] = {
        "stretches": stretches,
        "shares": shares,
        "windows": partial(_windows, works, names),
    }
    for noun in dict.fromkeys(w.windows.divisions.noun for w in works if w.windows.divisions.names):
        tables[f"{noun}s"] = partial(_divisions, works, names, noun)
    joint = sum(len(work.firsts) > 1 for work in works)
    summary = {
        "method": attributor.method.name,
        "authors": len(attributor.authors),
        "texts": len(works),
        "joint": joint,
        "stretches": len(stretches),
    }
    highlights = {"Texts": f"{len(works):,}", "In several hands": f"{joint:,}"}
    if len(works) == 1:
        highlights = {row["author"]: shares.cell("share", row["share"]) for row in shares[:4]}
    return Result(
        _answer(works, shares),
        summary,
        tables,
        {"hands": partial(_timeline, works, attributor.authors)},
        method=f"Windows of about {USUAL} words were scored for {len(attributor.authors)} known "
        f"authors by the {attributor.method.name} method. A hidden Markov model of them chose "
        "the number of hands and their turns, with a change likelier at a sentence, a paragraph or "
        "speech, and above all a scene or chapter; the hands' own vocabularies then placed the "
        "changes. All the stretches of a hand were judged together as one text, with a prior "
        f"chance of {absent:.0%} for a stranger, shared among the hands. A stretch's "
        "probability is the chance that a word in it is by the author named.",
        show=["stretches", *["chart:hands"] * (len(works) == 1 and bool(joint))],
        highlights=highlights | {"Stretches": f"{len(stretches):,}"},
        shaded=lambda: [shaded_text(attributor, work) for work in works if with_text],
    )


def _answer(works: Sequence[Division], shares: Table) -> str:
    doubtful = sum(int(np.sum(work.chances < ENOUGH)) for work in works)
    count = "1 stretch is" if doubtful == 1 else f"{doubtful:,} stretches are"
    doubt = f" {count} uncertain." * bool(doubtful)
    if len(works) > 1:
        if not (joint := [work.name for work in works if len(work.firsts) > 1]):
            return f"No change of hand was found in any of the {len(works):,} texts.{doubt}"
        changing = f"{len(joint):,} {'changes' if len(joint) == 1 else 'change'} hands"
        return f"Of {len(works):,} texts, {changing}: {listed(joint, _NAMED_WORKS)}.{doubt}"
    (work,) = works
    if len(work.firsts) == 1:
        author, chance = shares[0]["author"], shares.cell("probability", float(work.chances[0]))
        if author == SOMEONE_ELSE and work.chances[0] >= ENOUGH_FOR_NONE:
            whose = "probably by none of the known authors"
        elif work.chances[0] >= ENOUGH:
            whose = f"by {author}, with a probability of {chance}"
        else:
            whose = f"of uncertain authorship; {author} comes first, at {chance}"
        return f"No change of hand was found in {work.name}. It is {whose}."
    parts = [f"{shares.cell('share', row['share'])} to {row['author']}" for row in shares]
    stretches = f"{len(work.firsts):,} stretches"
    return f"{work.name} falls into {stretches}, which give {listed(parts, 5)}.{doubt}"


def _stretches(works: Sequence[Division], names: Matrix) -> Table:
    rows = [
        (
            *(work.name, names[each.author], each.first_line, each.last_line, each.words),
            *(each.probability, each.first_word, each.starts_in, each.ends_in, each.opening),
        )
        for work in works
        for each in described(work)
    ]
    main = ["author", "first_line", "last_line", "words", "probability"]
    more = "first_word", "starts_in", "ends_in", "opening"
    is_play = any(work.windows.divisions.noun == "scene" for work in works)
    shown = ["author", "starts_in", "ends_in", *main[3:]] if is_play else main
    return VerdictTable.of_rows(
        ("text", *main, *more),
        rows,
        title="Stretches by one hand",
        show=[*shown, "opening"] if len(works) == 1 else ["text", *shown],
        limit=40,
        **_PERCENT,
    )


def _shares(works: Sequence[Division], names: Matrix) -> Table:
    def rows(work: Division) -> Iterator[tuple[Any, ...]]:
        words = np.bincount(work.authors, work.windows.words).astype(int)
        sure = work.probabilities[range(len(work.authors)), work.authors] * work.windows.words
        for author in np.argsort(-words, kind="stable")[: np.count_nonzero(words)]:
            turns = np.sum(work.authors[work.firsts] == author)
            own, chance = words[author], sure[work.authors == author].sum() / words[author]
            yield work.name, names[author], own / words.sum(), own, turns, chance

    return VerdictTable.of_rows(
        ("text", "author", "share", "words", "stretches", "probability"),
        [row for work in works for row in rows(work)],
        title="Each author's share of the words",
        **_PERCENT,
    )


def _windows(works: Sequence[Division], names: Matrix) -> Table:
    def columns(work: Division) -> dict[str, Any]:
        windows, text = work.windows, work.windows.work[0]
        return {
            "text": np.full(len(windows), work.name, object),
            "line": text.lines(text.offsets()[windows.edges[:-1]]),
            "first_word": windows.places[:-1] + 1,
            "words": windows.words,
            "author": names[work.authors],
            "probability": work.probabilities[range(len(windows)), work.authors],
            **{f"p({name})": each for name, each in zip(names, work.probabilities.T, strict=True)},
        }

    found = [columns(work) for work in works]
    return VerdictTable(
        {name: np.concatenate([each[name] for each in found]) for name in found[0]},
        title="Each window, with every author's probability",
        show=list(found[0])[:6],
        report_limit=20,
        formats=dict.fromkeys(list(found[0])[5:], ".0%") | {"line": "d"},
        thresholds=dict.fromkeys(list(found[0])[5:], (ENOUGH, 1)),
    )


def _divisions(works: Sequence[Division], names: Matrix, noun: str) -> Table:
    def rows(work: Division) -> Iterator[tuple[Any, ...]]:
        windows, divisions = work.windows, work.windows.divisions
        places = np.append(windows.before[divisions.pieces], windows.places[-1])
        firsts = windows.places.searchsorted(places)
        for name, first, stop in zip(divisions.names, firsts, firsts[1:], strict=False):
            if divisions.noun == noun and stop > first:
                own = windows.words[first:stop]
                words = np.bincount(work.authors[first:stop], own)
                best = words.argmax()
                chance = own @ work.probabilities[first:stop, best] / own.sum()
                yield work.name, name, own.sum(), names[best], words[best] / own.sum(), chance

    return VerdictTable.of_rows(
        ("text", noun, "words", "author", "share", "probability"),
        [row for work in works for row in rows(work)],
        title=f"Who has most of each {noun}",
        **_PERCENT,
    )


def _timeline(works: Sequence[Division], candidates: Sequence[str]) -> Timeline:
    authors = [*candidates, None]

    def track(work: Division) -> Track:
        windows, named = work.windows, [authors[author] for author in work.authors.tolist()]
        doubtful = np.repeat(work.chances < ENOUGH, work.stops - work.firsts)
        landmarks = windows.divisions.landmarks(windows.before)
        return Track.of(work.name, windows.places, work.probabilities, named, doubtful, landmarks)

    nouns = {f"{w.windows.divisions.noun}s" for w in works if w.windows.divisions.names}
    return Timeline(
        f"Who wrote which part of {works[0].name if len(works) == 1 else 'each text'}",
        authors,
        # A figure holds only the first few.
        [track(work) for work in sorted(works, key=lambda work: len(work.firsts) == 1)],
        caption="Each lane is an author's probability along the text. The band gives each stretch "
        f"to one author, and is narrow where that probability is under {ENOUGH:.0%}."
        + f" Lines mark the {' and '.join(sorted(nouns))}."
        * bool(nouns),
    )
