"""Which word an author prefers beside which other: the pairs that weigh most in a score."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from textcode.plugin import Clue, Corpus, Matrix, State

from .features import Residuals
from .residuals import Profiler

PAIRS = 4000


class PairCounts:
    """How often the known texts have the commonest pairs of categories."""

    def __init__(self, kind: Residuals, network: State, known: Corpus) -> None:
        symbols = network["symbols"]
        pairs = replace(kind.masked(network["capitals"]), ngram=2)
        found = pairs.ngrams(symbols, known.thinned(500_000)).find()
        grams = found.grams[np.lexsort((*found.grams.T, -found.totals))[:PAIRS]]
        self._counts = pairs.ngrams(symbols, known).count(grams).dense()
        self._thousands = known.words.lengths / 1000
        self._pairs = (np.argsort(symbols["grams"][:, 0]) + 1)[grams.astype(np.int32) - 1]

    def state(self, authors: Matrix) -> State:
        """The pairs, and their rates in each author. Texts whose author is -1 are left out."""
        owns = (np.unique(authors[authors >= 0])[:, None] == authors).astype(np.float32)
        rates = owns @ self._counts / np.maximum(owns @ self._thousands, 1e-3)[:, None]
        return {"pairs": self._pairs, "author_rates": rates.astype(np.float32)}


def clues(
    kind: Residuals, state: State, texts: Corpus, choices: Sequence[tuple[int, int]], most: int
) -> list[list[Clue]]:
    network = state["network"]
    categories, profiler = kind.categories(network, texts), Profiler(network)
    found = []
    for index, (author, rival) in enumerate(choices):
        stream = categories[index]
        direction = state["weights"][author] - state["weights"][rival]
        columns = _columns(state["pairs"], stream, profiler.words + 1)
        # A pair's part in the score comes from its first word, and from its second.
        shares = _shares(profiler, stream, direction)
        sides = np.array([_sums(state, columns, each) for each in (shares[:-1], shares[1:])])
        thousands = max(texts.words.lengths[index], 1) / 1000
        rates = _sums(state, columns, None) / thousands
        ours, theirs = state["author_rates"][[author, rival]]
        # Only uses beyond what lies midway between the two authors speak for either.
        surplus = (1 - (ours + theirs) / 2 / np.maximum(rates, 1e-9)).clip(0)
        sides *= np.sign(ours - theirs) * surplus * _is_readable(network)[state["pairs"].T]
        strengths, pieces = sides.max(axis=0), categories.pieces(index)
        found.append(
            [
                Clue(
                    _name(network, state["pairs"][column], int(sides[:, column].argmax())),
                    kind.noun,
                    float(sign * strengths[column]),
                    float(rates[column]),
                    state["author_rates"][:, column],
                    int(pieces[np.argmax(columns == column)]),
                )
                for sign in (1, -1)
                for column in _strongest(strengths * (np.sign(ours - theirs) == sign), most)
            ]
        )
    return found


def _shares(profiler: Profiler, stream: Matrix, direction: Matrix) -> Matrix:
    """What each word, in its context, adds to the text's score along a direction."""
    direction = direction.reshape(profiler.words, -1)
    shares, profile = [], np.zeros_like(direction)
    for passage in profiler.passages(stream):
        gains = passage.profile / np.where(passage.residuals, passage.residuals, 1) * direction
        shares.append(np.einsum("wa,wa->w", gains[passage.words - 1], passage.contexts))
        profile += passage.profile
    scaled: Matrix = np.concatenate(shares) / max(float(np.linalg.norm(profile)), 1e-12)
    return scaled


def _columns(pairs: Matrix, stream: Matrix, categories: int) -> Matrix:
    """Which pair starts at each place, or one past the last."""
    keys = np.append(pairs @ np.array([categories, 1]), categories**2)
    order, met = np.argsort(keys), stream[:-1].astype(np.int64) * categories + stream[1:]
    nearest = order[np.searchsorted(keys[order], met)]
    return np.where(keys[nearest] == met, nearest, len(pairs))


def _sums(state: State, columns: Matrix, values: Matrix | None) -> Matrix:
    return np.bincount(columns, values, len(state["pairs"]) + 1)[:-1].astype(float)


def _is_readable(network: State) -> Matrix:
    """For each category, whether it is a word or mark of its own, and not a mask."""
    symbols = network["symbols"]
    readable = set(symbols["learnt"]["readable"]) - {"word", "Word"}
    own = np.array([symbol in readable for symbol in symbols["alphabet"]])
    return np.append(False, own[symbols["grams"][:, 0]])


def _strongest(strengths: Matrix, most: int) -> list[int]:
    return [each for each in np.argsort(-strengths)[:most].tolist() if strengths[each] > 0]


def _name(network: State, pair: Matrix, preferred: int) -> str:
    words = [network["names"][category - 1] for category in pair.tolist()]
    words[preferred] = f"[{words[preferred]}]"
    return " ".join(words)
