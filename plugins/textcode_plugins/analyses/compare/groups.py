"""The tree of groups, and how often each branch survives resampling."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import chain

import numpy as np
from numpy.random import Generator

from textcode.plugin import (
    Corpus,
    Matrix,
    Measure,
    ProfileMeasure,
    State,
    parallel_map,
    seed,
    spaced_spans,
)
from textcode_plugins.analyses.compare.trees import branches, ward

RESAMPLINGS = 100
# A measure without profiles is run afresh each time.
SLOW_RESAMPLINGS = 20
PASSAGES = 8
LONGEST_PASSAGE = 1000  # words and marks
# Resamplings made in one product, so that the passages' profiles are read once for them all.
_TOGETHER, _MOST_CELLS = 5, 8_000_000
_SHARES = 4


def supported_tree(
    distances: Matrix, texts: Corpus, measure: Measure, fitted: tuple[State, Matrix] | None
) -> State:
    linkage = ward(distances)
    if isinstance(measure, ProfileMeasure) and fitted:
        count, together = RESAMPLINGS, int(np.clip(_MOST_CELLS // fitted[1].size, 1, _TOGETHER))
        resample = partial(_by_profiles, measure, fitted[0], _terms(measure, *fitted, texts))
    else:
        count, together, resample = SLOW_RESAMPLINGS, 1, partial(_by_halves, measure, texts)

    def groups(first: int) -> list[int]:
        numbers = range(first, min(first + together, count))
        matrices = resample([np.random.default_rng([seed(), number]) for number in numbers])
        return [branch for matrix in matrices for branch in branches(ward(matrix))]

    found = Counter(chain(*parallel_map(groups, range(0, count, together), "Testing groups")))
    support = np.array([found[branch] / count for branch in branches(linkage)])
    return {"linkage": linkage, "support": support, "distance": linkage[:, 2], "runs": count}


def _terms(measure: ProfileMeasure, state: State, profiles: Matrix, texts: Corpus) -> Matrix:
    """For each text, the rows that add up to a resampling: its profile, then its `_deviations`."""
    passages = 0 if texts.is_table else PASSAGES
    terms = np.empty((len(texts), 1 + passages, profiles.shape[1]), np.float32)
    terms[:, 0] = profiles

    def fill(some: Matrix) -> None:
        terms[some[0] : some[-1] + 1, 1:] = _deviations(measure, state, texts.select(some.tolist()))

    if passages:
        parallel_map(fill, np.array_split(np.arange(len(texts)), min(_SHARES, len(texts))))
    return terms


def _deviations(measure: ProfileMeasure, state: State, texts: Corpus) -> Matrix:
    """How a few passages of each text differ from their mean, scaled to the whole text.

    The variance of a mean falls with the number of words, so a sample of a long text shows how
    far resampling all of its passages would move its profile.
    """
    lengths = texts.sizes
    sizes = np.clip(lengths // PASSAGES, 1, LONGEST_PASSAGE)
    profiles = measure.profiles(state, texts.parts(spaced_spans(lengths, PASSAGES, sizes)))
    profiles = profiles.astype(np.float32, copy=False).reshape(len(texts), PASSAGES, -1)
    profiles -= profiles.mean(axis=1, keepdims=True)
    scale = np.sqrt(np.minimum(PASSAGES * sizes / lengths, 1)) / PASSAGES
    profiles *= scale.astype(np.float32)[:, None, None]
    return profiles


def _by_profiles(
    measure: ProfileMeasure, state: State, terms: Matrix, randoms: Sequence[Generator]
) -> Iterable[Matrix]:
    count, rows, width = terms.shape
    weights = np.ones((count, len(randoms), rows), np.float32)
    for number, random in enumerate(randoms if rows > 1 else ()):
        weights[:, number, 1:] = random.multinomial(PASSAGES, [1 / PASSAGES] * PASSAGES, count)
    resampled = np.empty((len(randoms), count, width), np.float32)
    np.matmul(weights, terms, out=resampled.transpose(1, 0, 2))
    for profiles, random in zip(resampled, randoms, strict=True):
        # A random half of the features varies as much as a draw with replacement.
        profiles *= np.asarray(random.random(width) < 0.5, np.float32)
        yield measure.between(state, profiles, profiles)


def _by_halves(measure: Measure, texts: Corpus, randoms: Sequence[Generator]) -> Iterable[Matrix]:
    sizes = (texts.words.lengths + 1) // 2
    for random in randoms:
        starts = random.integers(0, texts.words.lengths - sizes + 1)
        halves = texts.excerpts(np.column_stack([np.arange(len(texts)), starts, starts + sizes]))
        yield np.asarray(measure.distances(halves, halves))
