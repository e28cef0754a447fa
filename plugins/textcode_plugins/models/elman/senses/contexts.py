"""Describe each occurrence of a word by a vector of its context.

No sense is ever labelled, but different words are. So the context features are weighted by
how well they tell one word from another of its grammatical kind (linear discriminant
analysis), and the same weights then tell one sense from another.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np
from scipy import linalg

from textcode.plugin import (
    cluster_sums,
    parallel_rounds,
    smooth_inverse_frequency,
    spherical_k_means,
    unit_rows,
)

from .running_text import RunningText
from .word_vectors import (
    TOPIC_WINDOW,
    UNKNOWN,
    Indices,
    Matrix,
    WordStream,
    grammar_vectors,
    in_same_section,
    topic_vectors,
    weighted_rows,
)

NEAR = 4
FAR = 50
_GRAMMAR_RANK, _TOPIC_RANK = 50, 100
_DIMENSIONS = 128
_EXAMPLES_PER_WORD = 60
LEAST_EXAMPLES = 15
_MOST_EXAMPLES = 200_000
# One sense of a word comes in many constructions, so its left and right count for less here than
# they do in telling words apart.
_PART_WEIGHTS = (0.8, 0.6, 1, 1)
_BATCH = 4096
_BATCHES_AT_ONCE = 8
_PAIRS = 50_000


@dataclass(frozen=True)
class Contexts:
    """Occurrences as vectors, kept in four parts that are computed from different words."""

    left: Matrix
    right: Matrix
    near_topic: Matrix
    far_topic: Matrix

    @cached_property
    def vectors(self) -> Matrix:
        return unit_rows(self.left + self.right + self.near_topic + self.far_topic)


# Gives the contexts of the occurrences at some positions of a running text.
Describer = Callable[[Indices], Contexts]


@dataclass(frozen=True)
class WordVectors:
    """What a word says about its neighbours: their grammar, their topic, and how loudly."""

    grammar: Matrix
    topic: Matrix
    rarity: Matrix
    # How much of a paragraph's topic lasts into the next: most in a novel, none in a list.
    carry_over: float

    @classmethod
    def learn(cls, stream: WordStream, size: int, rng: np.random.Generator) -> "WordVectors":
        counts = np.bincount(stream.words, minlength=size)
        topic = topic_vectors(stream, counts, _TOPIC_RANK, rng)
        weights = smooth_inverse_frequency(counts)
        grammar = grammar_vectors(stream, counts, _GRAMMAR_RANK, rng)
        return cls(grammar, topic, weights, _carry_over(stream, topic * weights[:, None], rng))

    def features(self, stream: WordStream, positions: Indices) -> list[Matrix]:
        """Left, right, near-topic and far-topic features of the occurrences at these positions."""
        offsets = np.arange(-FAR, FAR + 1)
        here = positions[:, None]
        there = here + offsets
        inside = in_same_section(stream.texts, here, there)
        words = stream.at(there)
        same_paragraph = in_same_section(stream.paragraphs, here, there)
        # A repetition of the word says nothing about which sense is meant.
        weights = self.rarity[words] * (inside & (words != words[:, [FAR]]))
        weights *= np.where(same_paragraph, np.float32(1), np.float32(self.carry_over))
        weights /= np.sqrt(np.abs(offsets).clip(1))

        def bag(vectors: Matrix, chosen: Indices) -> Matrix:
            rows = weighted_rows(words[:, chosen], weights[:, chosen], len(vectors))
            return np.asarray(rows @ vectors)

        def side(step: int) -> Matrix:
            first, second = FAR + step, FAR + 2 * step
            return np.hstack(
                [
                    self.grammar[words[:, first]] * inside[:, [first]],
                    self.grammar[words[:, second], :30] * inside[:, [second]],
                    bag(self.grammar, FAR + step * np.arange(2, NEAR + 1)),
                ]
            )

        near = np.abs(offsets) <= NEAR
        topics = [unit_rows(bag(self.topic, np.flatnonzero(part))) for part in (near, ~near)]
        return [side(-1), side(1), *topics]


@dataclass(frozen=True)
class ContextSpace:
    """The projection of context features under which one word differs most from another."""

    word_vectors: WordVectors
    mean: Matrix
    projection: Matrix
    # Each word's mean context; zeros for words too rare to have one.
    typical: Matrix

    @classmethod
    def learn(cls, stream: WordStream, size: int, seed: int = 0) -> "ContextSpace":
        rng = np.random.default_rng(seed)
        word_vectors = WordVectors.learn(stream, size, rng)
        positions = _examples(stream.words, size, rng)
        sampled, counts = np.unique(stream.words[positions], return_counts=True)
        teaches = _content_words(stream.words, sampled, size)[sampled]

        def moments(batch: Indices) -> tuple[Matrix, Matrix]:
            features = np.hstack(word_vectors.features(stream, batch))
            rows = sampled.searchsorted(stream.words[batch])
            taught = features[teaches[rows]]
            return cluster_sums(features, rows[:, None], len(sampled))[0], taught.T @ taught

        sums, products = np.zeros(()), np.zeros(())
        for more in parallel_rounds(moments, _batches(positions), _BATCHES_AT_ONCE):
            sums, products = sums + more[0], products + more[1]
        mean = sums[teaches].sum(axis=0) / counts[teaches].sum()
        means = sums / counts[:, None] - mean
        total = products / counts[teaches].sum() - np.outer(mean, mean)
        widths = [part.shape[1] for part in word_vectors.features(stream, positions[:1])]
        projection = _discriminants(means[teaches], counts[teaches], total, sum(widths[:2]), rng)
        projection *= np.repeat(_PART_WEIGHTS, widths)[:, None]
        typical = np.zeros((size, projection.shape[1]), np.float32)
        typical[sampled] = unit_rows(means @ projection)
        return cls(word_vectors, mean.astype(np.float32), projection, typical)

    def describer(self, text: RunningText, vocabulary: list[str]) -> Describer:
        return partial(self._describe, text.stream(vocabulary))

    def _describe(self, stream: WordStream, positions: Indices) -> Contexts:
        batches = []
        for batch in _batches(positions):
            parts = self.word_vectors.features(stream, batch)
            cuts = np.cumsum([part.shape[1] for part in parts])[:-1]
            blocks = zip(
                parts, np.split(self.mean, cuts), np.split(self.projection, cuts), strict=True
            )
            batches.append([(part - mean) @ axes for part, mean, axes in blocks])
        return Contexts(*map(np.vstack, zip(*batches, strict=True)))


def _carry_over(stream: WordStream, topic: Matrix, rng: np.random.Generator) -> float:
    """How alike two nearby words are across a paragraph break, against within a paragraph."""
    first = rng.integers(len(stream.words), size=_PAIRS)
    second = (first + rng.integers(TOPIC_WINDOW + 1, FAR, size=_PAIRS)) % len(stream.words)
    ours, theirs = topic[stream.words[first]], topic[stream.words[second]]
    likeness = np.einsum("ij,ij->i", ours, theirs) - ours.mean(axis=0) @ theirs.mean(axis=0)
    across = ~in_same_section(stream.paragraphs, first, second)
    if across.all() or not across.any():
        return float(likeness.mean() > 0)
    return float(np.clip(likeness[across].mean() / max(likeness[~across].mean(), 1e-9), 0, 1))


def _batches(positions: Indices) -> list[Indices]:
    return np.array_split(positions, 1 + len(positions) // _BATCH)


def _examples(words: Indices, size: int, rng: np.random.Generator) -> Indices:
    """Positions of about equally many occurrences of each word that has enough of them."""
    counts = np.bincount(words, minlength=size)
    counts[UNKNOWN] = 0
    # A short text has few words with enough occurrences, so its 400 commonest always serve.
    commonest = np.sort(counts)[::-1][: _MOST_EXAMPLES // _EXAMPLES_PER_WORD]
    least = max(2, commonest[-1], min(LEAST_EXAMPLES, commonest[:400][-1]))
    chance = (counts >= least) * _EXAMPLES_PER_WORD / counts.clip(1)
    return np.flatnonzero(rng.random(len(words), dtype=np.float32) < chance[words])


def _content_words(words: Indices, sampled: Indices, size: int) -> np.ndarray:
    """Mark the sampled words that are neither function words nor confined to a few stretches.

    Names are confined, and would teach the space to tell books apart instead of meanings.
    """
    stretches = np.stack([np.bincount(part, minlength=size) for part in np.array_split(words, 16)])
    counts = stretches.sum(axis=0)
    same_stretch = (stretches * (stretches - 1)).sum(axis=0) / (counts * (counts - 1)).clip(1)
    eligible = np.isin(np.arange(size), sampled)
    content = (
        eligible
        & (counts < max(len(words) / 500, 60))
        & ((same_stretch < 0.2) | (counts < LEAST_EXAMPLES))
    )
    return content if 2 * content.sum() >= len(sampled) else eligible


def _discriminants(
    means: np.ndarray, counts: Indices, total: np.ndarray, sides: int, rng: np.random.Generator
) -> Matrix:
    """Axes along which words of one grammatical kind differ most, against their own scatter."""
    shares = counts / counts.sum()

    def scatter(rows: np.ndarray) -> np.ndarray:
        return np.asarray((rows.T * shares) @ rows)

    within = total - scatter(means)
    size = int(np.clip(len(means) // 20, 1, 24))
    kinds = spherical_k_means(unit_rows(means[:, :sides]), size, 1, rng)
    weights = np.bincount(kinds[:, 0], shares, size).clip(1e-12)[:, None]
    kind_means = (cluster_sums(means * shares[:, None], kinds, size)[0] / weights)[kinds[:, 0]]
    sampling_noise = within * len(counts) / counts.sum()
    between = scatter(means - kind_means) + 0.1 * scatter(kind_means) - sampling_noise
    ridge = (0.05 * np.trace(total) / len(total) + 1e-6) * np.eye(len(total))
    ratios, axes = linalg.eigh(between, within + ridge)
    ratios, axes = ratios[::-1][:_DIMENSIONS].clip(1e-6), axes[:, ::-1][:, :_DIMENSIONS]
    # An axis along which words hardly differ is mostly noise.
    return np.asarray(axes * np.sqrt(ratios / (ratios + 0.15)), np.float32)
