"""Group unit vectors into clusters of very unequal size.

k-means cuts a dominant sense into pieces and lumps the rare ones together. So it only makes
many small clusters, which are then merged by direction. Several such runs vote.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textcode.plugin import cluster_sums, nearest_centres, spherical_k_means, unit_rows

from .word_vectors import Indices, Matrix

_CONCENTRATION = 25
_RUNS = 10


@dataclass(frozen=True)
class Mixture:
    """A mixture of von Mises-Fisher distributions with a common concentration."""

    centres: Matrix
    shares: Matrix

    @classmethod
    def fit(cls, vectors: Matrix, memberships: Matrix) -> "Mixture":
        """A step of expectation-maximization. The commonest component comes first."""
        count = memberships.shape[1]
        even = cls(unit_rows(memberships.T @ vectors), np.full(count, 1 / count, np.float32))
        mixture = replace(even, shares=memberships.mean(axis=0))
        memberships = mixture.probabilities(vectors)
        mixture = cls(unit_rows(memberships.T @ vectors), memberships.mean(axis=0))
        # Where components are much alike, the commonest would take every vector.
        if len(np.unique(mixture.assign(vectors))) < count:
            mixture = even
        counts = np.bincount(mixture.assign(vectors))
        order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
        return cls(mixture.centres[order], mixture.shares[order] / mixture.shares[order].sum())

    def __len__(self) -> int:
        return len(self.shares)

    def probabilities(self, vectors: Matrix) -> Matrix:
        scores = _CONCENTRATION * vectors @ self.centres.T + np.log(self.shares + 1e-9)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def assign(self, vectors: Matrix) -> Indices:
        return np.asarray(self.probabilities(vectors).argmax(axis=1))


def mixtures(vectors: Matrix, counts: range, rng: np.random.Generator) -> Iterator[Mixture]:
    """A mixture for each of these numbers of components, fitted when it is asked for."""
    most = counts[-1]
    pieces = max(most, min(3 * most + 8, len(vectors) // 6))
    labels = spherical_k_means(vectors, pieces, _RUNS, rng)
    sizes = np.stack([np.bincount(run, minlength=pieces) for run in labels.T]) / len(vectors)
    sums = cluster_sums(vectors, labels, pieces)
    runs = np.arange(_RUNS)
    for count in counts:
        groups = _merge(sums, sizes, small=0.6 / count**2)
        shares = np.einsum("lrgp,rp->lrg", groups, sizes)
        # A tiny, odd cluster such as an idiom does not count, and goes to its nearest sense.
        large = (shares >= 0.1 / count).sum(axis=2).clip(max=count)
        level = len(groups) - 1 - large[::-1].argmax(axis=0)
        largest = np.argsort(-shares[level, runs], axis=1, kind="stable")[:, :count]
        labels = nearest_centres(vectors, groups[level[:, None], runs[:, None], largest] @ sums)
        yield Mixture.fit(vectors, _votes(labels, count))


def _merge(sums: Matrix, sizes: NDArray[Any], small: float) -> Matrix:
    """`[level, run, group, piece]`: 1 where a piece is in a group, after `level` merges.

    Groups that point the same way merge first. So do those with less than the share `small`,
    whose direction is less sure. Above it size is ignored: Ward's method would even sizes out.
    """
    runs, pieces = np.arange(len(sizes)), sizes.shape[1]
    products = sums @ sums.transpose(0, 2, 1)
    levels = [np.tile(np.eye(pieces, dtype=np.float32), (len(runs), 1, 1))]
    for _ in range(pieces - 1):
        groups = levels[-1].copy()
        merged = groups @ products @ groups.transpose(0, 2, 1)
        lengths = np.sqrt(np.einsum("rgg->rg", merged).clip(1e-12))
        distances = 1 - merged / (lengths[:, :, None] * lengths[:, None])
        inverse = 1 / np.einsum("rgp,rp->rg", groups, sizes).clip(1e-12)
        costs = distances / (inverse[:, :, None] + inverse[:, None]).clip(1 / small) ** 0.3
        alive = groups.sum(axis=2) > 0
        costs[~(alive[:, :, None] & alive[:, None] & np.tri(pieces, k=-1, dtype=bool))] = np.inf
        gone, kept = np.divmod(costs.reshape(len(runs), -1).argmin(axis=1), pieces)
        groups[runs, kept] += groups[runs, gone]
        groups[runs, gone] = 0
        levels.append(groups)
    return np.stack(levels)


def _votes(labels: Indices, count: int) -> Matrix:
    """1 for the cluster that most runs give each vector, in terms of the most typical run."""
    runs, one_hot = labels.shape[1], np.eye(count, dtype=np.float32)
    members = one_hot[labels].reshape(len(labels), -1)
    overlaps = (members.T @ members).reshape(runs, count, runs, count)
    shared_pairs = (overlaps**2).sum(axis=(1, 3))
    own_pairs = np.sqrt(shared_pairs.diagonal())
    typical = (shared_pairs / np.outer(own_pairs, own_pairs)).sum(axis=1).argmax()
    translation = one_hot[overlaps[typical].argmax(axis=0).ravel()]
    winners = (members @ translation).argmax(axis=1)
    outvoted = len(np.unique(winners)) < count
    return np.asarray(one_hot[labels[:, typical] if outvoted else winners])
