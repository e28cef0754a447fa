"""The verdicts on a work's passages, along its length."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

import numpy as np

from textcode.plugin import Corpus, Landmark, Matrix, Timeline, Track
from textcode_plugins.attribution.attributor.judgement import Judgement
from textcode_plugins.attribution.landmarks import Divisions, words_before


def rolling_chart(
    works: Corpus,
    passages: Corpus,
    judgement: Judgement,
    candidates: Sequence[str],
    given: Matrix,
    doubtful: Matrix,
) -> Timeline:
    """`given` numbers each judged passage's author, with someone else after the candidates."""
    authors = [*candidates, None]
    chances = np.column_stack([judgement.probabilities, 1 - judgement.present])
    judged = {name: row for row, name in enumerate(judgement.texts.names)}
    numbers = {name: index for index, name in enumerate(works.names)}
    tracks = []
    for book, own in groupby((t for t in passages if t.name in judged), lambda text: text.book):
        rows, spans, landmarks, passed = [], [], [], 0
        # A book may come in several files.
        for index, parts in groupby(
            own, lambda t: numbers[t.name if t.name in numbers else t.whole_name]
        ):
            whole, before = works[index], passed + words_before(works, index)
            for part in parts:
                rows.append(judged[part.name])
                spans.append(before[[part.start - whole.start, part.stop - whole.start]])
            landmarks += Divisions.of(whole).landmarks(before)
            landmarks += [Landmark(passed, whole.name, major=True)] if passed else []
            passed = int(before[-1])
        starts, stops = np.array(spans).T
        # Where passages overlap, each has the words that are nearest to its middle.
        edges = np.array([starts[0], *(starts[1:] + stops[:-1]) // 2, stops[-1]])
        named = [authors[author] for author in given[rows]]
        tracks.append(Track.of(book, edges, chances[rows], named, doubtful[rows], landmarks))
    return Timeline(
        "Who wrote each passage",
        authors,
        tracks,
        caption="Each lane is an author's probability. Each passage is judged alone, so trust long "
        "stretches more than single peaks. The band is narrow where the verdict is uncertain.",
    )
