"""The tree of groups, and how often each branch survives resampling."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from textcode.plugin import Corpus, Matrix, Measure, ProfileMeasure, State, parallel_map, seed

RESAMPLINGS = 100
# A measure without profiles is run afresh each time.
SLOW_RESAMPLINGS = 20
PASSAGES = 8
LONGEST_PASSAGE = 1000


def supported_tree(
    distances: Matrix, texts: Corpus, measure: Measure, fitted: tuple[State, Matrix] | None
) -> State:
    linkage = _linkage(distances)
    if isinstance(measure, ProfileMeasure) and fitted:
        count = RESAMPLINGS
        state, profiles = fitted[0], fitted[1].astype(np.float32, copy=False)
        resample = partial(
            _by_profiles, measure, state, profiles, _deviations(measure, state, texts)
        )
    else:
        count, resample = SLOW_RESAMPLINGS, partial(_by_halves, measure, texts)

    def groups(number: int) -> set[int]:
        return set(_branches(_linkage(resample(np.random.default_rng([seed(), number])))))

    found = parallel_map(groups, range(count), "Testing groups")
    support = [sum(branch in each for each in found) / count for branch in _branches(linkage)]
    return {"linkage": linkage, "support": np.array(support), "resamplings": count}


def members(linkage: Matrix) -> Iterator[list[int]]:
    """The texts under each merge."""
    nodes = [[leaf] for leaf in range(len(linkage) + 1)]
    for left, right in linkage[:, :2].astype(int).tolist():
        nodes.append(sorted(nodes[left] + nodes[right]))
        yield nodes[-1]


def _linkage(distances: Matrix) -> Matrix:
    from scipy.cluster.hierarchy import linkage

    merges: Matrix = linkage(distances[np.triu_indices(len(distances), 1)], "ward")
    return merges


def _branches(linkage: Matrix) -> list[int]:
    """Each merge as an integer with a bit for each text under it."""
    nodes = [1 << leaf for leaf in range(len(linkage) + 1)]
    for left, right in linkage[:, :2].astype(int).tolist():
        nodes.append(nodes[left] | nodes[right])
    return nodes[len(linkage) + 1 :]


def _deviations(measure: ProfileMeasure, state: State, texts: Corpus) -> Matrix:
    """How a few passages of each text differ from their mean, scaled to the whole text.

    The variance of a mean falls with the number of words, so a sample of a long text shows how
    far resampling all of its passages would move its profile.
    """
    lengths = texts.words.lengths
    sizes = np.clip(lengths // PASSAGES, 1, LONGEST_PASSAGE)
    spans = [
        (index, start, start + size)
        for index, (length, size) in enumerate(zip(lengths.tolist(), sizes.tolist(), strict=True))
        for start in (np.arange(PASSAGES) * length // PASSAGES).tolist()
    ]
    profiles = measure.profiles(state, texts.excerpts(spans)).astype(np.float32, copy=False)
    profiles = profiles.reshape(len(texts), PASSAGES, -1)
    profiles -= profiles.mean(axis=1, keepdims=True)
    profiles *= np.sqrt(np.minimum(PASSAGES * sizes / lengths, 1))[:, None, None] / PASSAGES
    return profiles


def _by_profiles(
    measure: ProfileMeasure,
    state: State,
    profiles: Matrix,
    deviations: Matrix,
    random: np.random.Generator,
) -> Matrix:
    draws = random.multinomial(PASSAGES, [1 / PASSAGES] * PASSAGES, (len(profiles), 1))
    resampled = profiles + (draws.astype(np.float32) @ deviations)[:, 0]
    # A random half of the features varies as much as a draw with replacement.
    resampled *= random.random(profiles.shape[1]) < 0.5
    return measure.between(state, resampled, resampled)


def _by_halves(measure: Measure, texts: Corpus, random: np.random.Generator) -> Matrix:
    sizes = (texts.words.lengths + 1) // 2
    starts = random.integers(0, texts.words.lengths - sizes + 1)
    spans = zip(range(len(texts)), starts.tolist(), (starts + sizes).tolist(), strict=True)
    halves = texts.excerpts(spans)
    return np.asarray(measure.distances(halves, halves))
