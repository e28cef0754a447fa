"""Second opinions from the classic Deltas, between a text and each author's mean profile."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from textcode.plugin import (
    Clue,
    Corpus,
    Matrix,
    State,
    cosine_distances,
    fit_z_scores,
    manhattan_distances,
    parallel_map,
    z_scores,
)
from textcode_plugins.attribution.works import author_numbers, evenly, group_sums

WORDS = (100, 300, 1000, 2000)
DISTANCES = {"cosine-delta": cosine_distances, "burrows": manhattan_distances}
_TEXTS_AT_ONCE, _SCALING_TEXTS = 256, 1000


def learn(known: Corpus) -> State:
    words = known.words.most_frequent(WORDS[-1])
    authors, lengths = author_numbers(known), known.words.lengths
    counts = known.words.counts(words)
    rates = 1000 * group_sums(counts, authors) / np.bincount(authors, lengths)[:, None]
    some = evenly(np.arange(len(known)), _SCALING_TEXTS)
    scale = fit_z_scores(1000 * counts[some] / lengths[some, None], ddof=0)["scale"]
    return {"words": words, "rates": rates, "scale": scale}


def restricted(state: State, words: Sequence[str]) -> State:
    kept = np.flatnonzero(np.isin(state["words"], words))
    chosen = [state["words"][column] for column in kept]
    return {"words": chosen, "rates": state["rates"][:, kept], "scale": state["scale"][kept]}


def _tabulated(state: State, texts: Corpus) -> State:
    """A frequency table has figures for its own words only."""
    if not texts.is_table:
        return state
    columns = np.flatnonzero(texts.words.totals).tolist()
    return restricted(state, [texts.words.vocabulary[column] for column in columns])


def _z_scores(state: State, rates: Matrix) -> Matrix:
    return z_scores({"mean": state["rates"].mean(axis=0), "scale": state["scale"]}, rates)


def opinions(state: State, texts: Corpus, candidates: int) -> dict[tuple[str, int], Matrix]:
    """For each measure and number of words, the candidate whom it finds nearest to each text."""
    if candidates < 2:
        return {}
    state = _tabulated(state, texts)
    counts, lengths = texts.words.counts(state["words"]), texts.words.lengths
    theirs = _z_scores(state, state["rates"][:candidates]).astype(np.float32)
    asked = [(name, size) for name in DISTANCES for size in WORDS]
    asked = list(dict.fromkeys((name, min(size, len(state["words"]))) for name, size in asked))

    def nearest(start: int) -> list[Matrix]:
        rows = slice(start, start + _TEXTS_AT_ONCE)
        ours = _z_scores(state, 1000 * (counts[rows] / lengths[rows, None])).astype(np.float32)
        return [DISTANCES[name](ours[:, :n], theirs[:, :n]).argmin(1) for name, n in asked]

    found = np.hstack(parallel_map(nearest, range(0, len(texts), _TEXTS_AT_ONCE)))
    return dict(zip(asked, found, strict=True))


def clues(
    state: State, texts: Corpus, pairs: Sequence[tuple[int, int]], most: int
) -> list[list[Clue]]:
    """The words whose rates put each text nearest to one of its two authors."""
    state = _tabulated(state, texts)
    rates = 1000 * texts.words.frequencies(state["words"])
    ours, theirs = _z_scores(state, rates), _z_scores(state, state["rates"])
    names, ids = texts.words.spellings(state["words"]), texts.words.lookup(state["words"])
    found = []
    for row, (author, rival) in enumerate(pairs):
        parts = np.abs(ours[row] - theirs[rival]) - np.abs(ours[row] - theirs[author])
        order = np.argsort(-parts, kind="stable")
        chosen = [*order[parts[order] > 0][:most], *order[parts[order] < 0][::-1][:most]]
        nothing = np.empty(0, np.int32)
        words, pieces = (nothing, nothing) if texts.is_table else texts.words.located(row)
        found.append(
            [
                Clue(
                    names[word],
                    "word",
                    float(parts[word]),
                    float(rates[row, word]),
                    state["rates"][:, word],
                    int(pieces[np.argmax(words == ids[word])]) if ids[word] in words else None,
                    pieces[words == ids[word]],
                )
                for word in chosen
            ]
        )
    return found
