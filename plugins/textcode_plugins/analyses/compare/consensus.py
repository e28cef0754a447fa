"""A measure repeated over word-list lengths: the consensus tree, and Eder's network."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from textcode.plugin import (
    Corpus,
    Matrix,
    Measure,
    ProfileMeasure,
    State,
    caution,
    progress,
)
from textcode_plugins.analyses.compare.nearest import overlapping
from textcode_plugins.analyses.compare.trees import majority_tree, ward

# What a text gives to its nearest, second and third in each run.
VOTES = (3, 2, 1)

Fitted = tuple[State, Matrix]


def consensus(
    texts: Corpus, measure: Measure, lengths: range, fitted: Callable[[], Fitted]
) -> State:
    """`majority_tree`, with the `lengths` used and the network's `edges` and their weights."""
    votes = np.zeros((len(texts), len(texts)), np.int32)
    barred = np.eye(len(texts), dtype=bool)
    if texts.has_overlap:
        barred |= overlapping(texts)(slice(None), slice(None))
    linkages, used, previous = [], [], None
    with progress("Varying the word list", len(lengths)) as advance:
        for length, distances in zip(lengths, _runs(texts, measure, lengths, fitted), strict=True):
            # The same run again would pass for agreement.
            if previous is not None and np.array_equal(distances, previous):
                caution(
                    f"Past {used[-1]:,} words the list gains nothing, so the consensus stops "
                    f"there, with {len(used)} of {len(lengths)} runs."
                )
                break
            previous, distances = distances, (distances + distances.T) / 2
            linkages.append(ward(distances))
            used.append(length)
            distances[barred] = np.inf
            for vote in VOTES[: len(texts) - 1]:
                nearest = np.arange(len(texts)), distances.argmin(axis=1)
                votes[nearest] += vote * np.isfinite(distances[nearest])
                distances[nearest] = np.inf
            advance()
    weights = np.triu(votes + votes.T)
    edges = np.column_stack([*weights.nonzero(), weights[weights > 0]])
    return majority_tree(linkages) | {"lengths": used, "edges": edges}


def _runs(
    texts: Corpus, measure: Measure, lengths: range, fitted: Callable[[], Fitted]
) -> Iterator[Matrix]:
    """Each length's distances. If the measure can shorten a fit, one serves for all."""

    def on(length: int) -> Any:
        return replace(measure, words=length)  # type: ignore[type-var]

    if not isinstance(measure, ProfileMeasure):
        yield from (np.asarray(on(length).distances(texts, texts), float) for length in lengths)
        return
    longest = fitted()
    if measure.shortened(*longest, lengths[-1]) is None:
        longest = on(lengths[-1]).fitted(texts)
    for length in lengths:
        state, profiles = measure.shortened(*longest, length) or on(length).fitted(texts)
        yield np.asarray(on(length).between(state, profiles, profiles), float)
