"""Notices that two authors' texts are in different spellings, as `feare` and `fear` are."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from itertools import permutations

import numpy as np

from textcode.plugin import Matrix, State

# Among novelists, journalists and Latin authors, chance gave up to 9 such words. Early printed
# plays and modern editions differ in dozens.
LEAST_VARIANTS = 12
_COMMON_WORDS, _SHORTEST, _LEAST_EXPECTED = 500, 3, 8


def learn(words: Sequence[str], counts: Matrix, totals: Matrix) -> State:
    """From each author's `counts` of these words, out of `totals`."""
    by_gap = defaultdict(set)
    for column, word in enumerate(words):
        for place in range(1, len(word) + 1) if len(word) >= _SHORTEST else ():
            by_gap[word[:place] + word[place + 1 :], place].add(column)
            by_gap[word, place].add(column)
    near = {p for columns in by_gap.values() if len(columns) > 1 for p in permutations(columns, 2)}
    rates = (counts / totals[:, None]).astype(np.float32)
    pairs, common = (
        np.array(sorted(near), int).reshape(-1, 2),
        np.sort(rates)[:, -_COMMON_WORDS:][:, 0],
    )
    pairs = pairs[(rates[:, pairs[:, 0]] >= common[:, None]).any(axis=0)]
    return {"pairs": pairs, "rates": rates, "common": common, "totals": totals}


def variants(state: State, one: int, other: int) -> Matrix:
    """Pairs of a common word that only one author has, and the other's, a letter apart."""
    found, least = [], _LEAST_EXPECTED / min(state["totals"][one], state["totals"][other])
    for ours, theirs in ((one, other), (other, one)):
        we, they = state["rates"][ours], state["rates"][theirs]
        is_lacked = (we >= max(least, state["common"][ours])) & (they < we / 20)
        form, variant = (pairs := state["pairs"][is_lacked[state["pairs"][:, 0]]]).T
        gained = they[variant] - we[variant]
        found.append(
            pairs[(gained > np.maximum(we[variant], we[form] / 2)) & (gained < 2 * we[form])]
        )
    most: Matrix = max(found, key=_forms)
    return most


def differ(state: State, one: int, other: int) -> bool:
    return _forms(variants(state, one, other)) >= LEAST_VARIANTS


def unshared(state: State) -> Matrix:
    """The words that tell an edition from that of the author with most text."""
    rates, largest = state["rates"], int(state["totals"].argmax())
    found = np.zeros(rates.shape[1], bool)
    for author in range(len(rates)):
        if differ(state, author, largest):
            fewer, more = np.sort(rates[[author, largest]], axis=0)
            found |= fewer < more / 20
            found[variants(state, author, largest)] = True
    return np.flatnonzero(found)


def _forms(pairs: Matrix) -> int:
    return len(set(pairs[:, 0].tolist()))
