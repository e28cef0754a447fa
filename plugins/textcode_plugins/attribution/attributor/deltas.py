"""Second opinions from the classic Deltas, between a text and each author's mean profile."""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from textcode.plugin import Clue, Corpus, Matrix, State, parallel_map
from textcode_plugins.attribution.attributor.nearest import author_numbers, sums_by_author
from textcode_plugins.measures.classic import Burrows, CosineDelta

WORDS = (100, 300, 1000, 2000)
_TEXTS_AT_ONCE, _WORDS_AT_ONCE = 256, 128


def learn(known: Corpus) -> State:
    words = known.words.most_frequent(WORDS[-1])
    authors, lengths = author_numbers(known), known.words.lengths
    counts = known.words.counts(words)
    rates = sums_by_author(counts, authors)
    rates *= 1000 / np.bincount(authors, lengths)[:, None]
    per_word = (1000 / lengths[:, None]).astype(np.float32)
    blocks = np.split(counts, range(_WORDS_AT_ONCE, len(words), _WORDS_AT_ONCE), axis=1)
    deviations = np.concatenate([(block * per_word).std(axis=0) for block in blocks])
    scale = 1 / np.where(deviations > 1e-6, deviations, np.inf)
    return {"words": words, "rates": rates, "scale": scale}


def _z_scores(state: State, rates: Matrix) -> Matrix:
    scores: Matrix = (rates - state["rates"].mean(axis=0)) * state["scale"]
    return scores


def opinions(state: State, texts: Corpus) -> dict[tuple[str, int], Matrix]:
    """For each measure and number of words, the author whom it finds nearest to each text."""
    counts, lengths = texts.words.counts(state["words"]), texts.words.lengths
    theirs = _z_scores(state, state["rates"])
    sizes = sorted({min(size, len(state["words"])) for size in WORDS})
    asked = [(measure, size) for measure in (CosineDelta(), Burrows()) for size in sizes]

    def nearest(start: int) -> list[Matrix]:
        rows = slice(start, start + _TEXTS_AT_ONCE)
        ours = _z_scores(state, 1000 * (counts[rows] / lengths[rows, None]))
        return [by.between({"width": n}, ours[:, :n], theirs[:, :n]).argmin(1) for by, n in asked]

    found = np.hstack(parallel_map(nearest, range(0, len(texts), _TEXTS_AT_ONCE)))
    return {(measure.name, size): row for (measure, size), row in zip(asked, found, strict=True)}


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
