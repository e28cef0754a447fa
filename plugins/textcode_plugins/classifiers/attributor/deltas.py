"""Second opinions from the classic Deltas, between a text and each author's mean profile."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from textcode.plugin import Clue, Corpus, Matrix, State
from textcode_plugins.classifiers.attributor.nearest import author_numbers
from textcode_plugins.measures.classic import Burrows, CosineDelta

WORDS = (100, 300, 1000, 2000)


def learn(known: Corpus) -> State:
    words = known.words.most_frequent(WORDS[-1])
    authors, lengths = author_numbers(known), known.words.lengths
    counts = known.words.counts(words)
    rates = np.zeros((len(known.authors), len(words)))
    np.add.at(rates, authors, counts)
    rates *= 1000 / np.bincount(authors, lengths)[:, None]
    deviations = (counts * (1000 / lengths[:, None]).astype(np.float32)).std(axis=0)
    scale = 1 / np.where(deviations > 1e-6, deviations, np.inf)
    return {"words": words, "rates": rates, "scale": scale}


def _z_scores(state: State, rates: Matrix) -> Matrix:
    scores: Matrix = (rates - state["rates"].mean(axis=0)) * state["scale"]
    return scores


def opinions(state: State, texts: Corpus) -> dict[tuple[str, int], Matrix]:
    """For each measure and number of words, the author whom it finds nearest to each text."""
    ours = _z_scores(state, 1000 * texts.words.frequencies(state["words"]))
    theirs = _z_scores(state, state["rates"])
    return {
        (measure.name, count): measure.between(state, ours[:, :count], theirs[:, :count]).argmin(1)
        for measure in (CosineDelta(), Burrows())
        for count in sorted({min(count, len(state["words"])) for count in WORDS})
    }


def clues(
    state: State, texts: Corpus, pairs: Sequence[tuple[int, int]], most: int
) -> list[list[Clue]]:
    """The words whose rates put each text nearest to one of its two authors."""
    rates = 1000 * texts.words.frequencies(state["words"])
    ours, theirs = _z_scores(state, rates), _z_scores(state, state["rates"])
    names, ids = texts.words.spellings(state["words"]), texts.words.lookup(state["words"])
    found = []
    for row, (author, rival) in enumerate(pairs):
        parts = np.abs(ours[row] - theirs[rival]) - np.abs(ours[row] - theirs[author])
        order = np.argsort(-parts, kind="stable")
        chosen = [*order[parts[order] > 0][:most], *order[parts[order] < 0][::-1][:most]]
        words, pieces = texts.words.located(row)
        found.append(
            [
                Clue(
                    names[word],
                    "word",
                    float(parts[word]),
                    float(rates[row, word]),
                    state["rates"][:, word],
                    int(pieces[np.argmax(words == ids[word])]) if rates[row, word] else None,
                )
                for word in chosen
            ]
        )
    return found
