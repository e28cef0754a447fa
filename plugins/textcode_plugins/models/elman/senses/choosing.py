"""Decide how many senses a word has.

Any set of contexts can be cut in two, so each pair of senses has to pass two tests. Their
contexts must have little in common. And the split must hold on words that it was not read
from: what the nearest words say about an occurrence must predict what the farther ones say.
"""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from .clustering import Mixture, mixtures
from .contexts import FAR, Contexts
from .word_vectors import Indices, Matrix

MOST_SENSES = 6
LEAST_PER_SENSE = 5
LEAST_AGREEMENT = 0.2
_CLEAR_AGREEMENT = 0.5
# In standard errors, for words with so few occurrences that chance could reach that agreement.
LEAST_SIGNIFICANCE = 3.0


@dataclass(frozen=True)
class Division:
    """A word's senses, with the evidence for the weakest pair of them."""

    mixture: Mixture
    likeness: float = np.nan
    agreement: float = np.nan
    supported: bool = True

    @property
    def polysemy(self) -> float:
        """The entropy of the senses' shares in bits, discounted as far as they are in doubt."""
        if len(self.mixture) == 1:
            return 0.0
        entropy = -float(self.mixture.shares @ np.log2(self.mixture.shares))
        return entropy * max(self.agreement, 0) * (1 - max(self.likeness, 0))


def divide(
    contexts: Contexts,
    corpus_length: int,
    senses: int | None,
    rng: np.random.Generator,
    bar: float = 0,
) -> Division:
    """Divide a word's occurrences into so many senses, or into as many as pass the tests.

    `bar` is a further agreement that the first division must reach.
    """
    vectors = contexts.vectors
    division = Division(Mixture.fit(vectors, np.ones((len(vectors), 1), np.float32)))
    counts = range(2, MOST_SENSES + 1) if senses is None else range(senses, senses + 1)
    if senses == 1:
        return division
    for mixture in mixtures(vectors, counts, rng):
        candidate = _tested(mixture, contexts, corpus_length)
        barred = len(mixture) == 2 and candidate.agreement < bar
        if senses is None and (barred or not candidate.supported):
            break
        division = candidate
    return division


def _tested(mixture: Mixture, contexts: Contexts, corpus_length: int) -> Division:
    if len(mixture) == 1:
        return Division(mixture, supported=False)
    labels = mixture.assign(contexts.vectors)
    members = [np.flatnonzero(labels == sense) for sense in range(len(mixture))]
    likeness, agreement = -1.0, 1.0
    supported = min(map(len, members)) >= LEAST_PER_SENSE
    for ours, theirs in combinations(members, 2):
        agrees = _agreement(contexts, ours, theirs)
        likeness = max(likeness, _likeness(contexts, ours, theirs, agrees))
        supported &= agrees * np.sqrt(len(ours) + len(theirs)) >= LEAST_SIGNIFICANCE
        agreement = min(agreement, agrees)
    supported &= likeness <= _most_likeness(
        len(mixture), len(labels) * FAR / corpus_length, agreement
    )
    return Division(mixture, likeness, agreement, bool(supported and agreement >= LEAST_AGREEMENT))


def _most_likeness(senses: int, coverage: float, agreement: float) -> float:
    """Each further sense must be more distinct, and one beyond doubt may be less so."""
    # Contexts are measured from the corpus's mean. Where a word's contexts cover much of the
    # corpus, what they all share is part of that mean, and any two halves seem less alike.
    usual = 0.3 - 0.37 * min(coverage, 1) if senses == 2 else 0.15
    return usual + 3 * max(agreement - 0.8, 0)


def _likeness(contexts: Contexts, ours: Indices, theirs: Indices, agreement: float) -> float:
    """How much two senses' contexts have in common, as a whole and in topic."""
    whole, topic, grammar = (
        _cosine_of_means(view[ours], view[theirs])
        for view in (
            contexts.vectors,
            contexts.near_topic + contexts.far_topic,
            contexts.left + contexts.right,
        )
    )
    # Two senses may share their topics, as "say" and "know" do, if their grammar is clearly apart.
    return min((whole + topic) / 2, grammar if agreement >= _CLEAR_AGREEMENT else 1)


def _cosine_of_means(ours: Matrix, theirs: Matrix) -> float:
    """Each vector's product with itself is left out, or small samples would all seem unlike."""
    sums = [group.sum(axis=0) for group in (ours, theirs)]
    squares = [
        max(total @ total - (group**2).sum(), 1e-6)
        for total, group in zip(sums, (ours, theirs), strict=True)
    ]
    return float(np.clip(sums[0] @ sums[1] / np.sqrt(squares[0] * squares[1]), -1, 1))


def _agreement(contexts: Contexts, ours: Indices, theirs: Indices) -> float:
    """How well separate parts of a context agree on which of two senses it has."""
    both = np.concatenate([ours, theirs])
    weights = np.repeat([1 / len(ours), -1 / len(theirs)], [len(ours), len(theirs)])
    terms = contexts.vectors[both] * weights[:, None].astype(np.float32)
    # Each occurrence is judged along a direction that was found without it.
    directions = terms.sum(axis=0) - terms
    left, right, near, far = (
        np.einsum("ij,ij->i", part[both] - part[both].mean(axis=0), directions)
        for part in (contexts.left, contexts.right, contexts.near_topic, contexts.far_topic)
    )
    # Left and right share a sentence's grammar whatever the sense, so they count for less.
    return max(_correlation(left + right + near, far), _correlation(left, right) - 0.1)


def _correlation(first: Matrix, second: Matrix) -> float:
    first, second = first - first.mean(), second - second.mean()
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second) + 1e-9))
