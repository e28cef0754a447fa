"""What the codes measure learns from the reference texts. It never sees their authors."""

import heapq
import zlib
from itertools import chain
from pathlib import Path

import numpy as np

from textcode.plugin import (
    Corpus,
    Matrix,
    State,
    TextcodeError,
    caution,
    parallel_map,
    principal_axes,
    progress,
    seed,
)
from textcode_plugins.models.elman.autoencoder import Autoencoder
from textcode_plugins.models.elman.schedule import Schedule

from .features import Features, commonest_pairs, mean_neighbors
from .profiles import batched, profiles, score
from .reading import Reader, Reading, SavedCodes, commonest

# The most that is learnt from, and the most that is held in memory.
SAMPLED_TOKENS, SAMPLED_TEXTS = 18_000_000, 2000
TEXTS_TIMES_WORDS = 16_000_000
SECTIONS_TIMES_FEATURES = 20_000_000

TRAINING_TOKENS = 100_000
TRAINING = Schedule(epochs=6, rate=0.4, final_rate=0.1)
DIMENSIONS, HIDDEN = 15, 16  # with the counter, a code is one vector of the kernels
USAGE_WORDS = 50
SECTIONS, SHORTEST_SECTION = 2000, 400
DIRECTIONS = 128

PAIR_WEIGHT, USAGE_WEIGHT = 0.8, 0.35
# A feature that a usual reference text should have fewer times than this weighs less.
RELIABLE_COUNT = 3
# A feature is dropped if it is in under this share of the texts that chance would put it in.
LEAST_SPREAD = 0.4
# A feature's variance starts from that of pure chance, worth this many sections.
PRIOR_SECTIONS = 100
# Centred on very few texts, profiles must point away from each other. A coordinate that they
# share lets the size of their difference show, and fades as texts are added.
SHARED = 0.003


def fit(
    reference: Corpus, count: int, culling: float, punctuation: bool, model: Path | None
) -> tuple[State, Matrix]:
    most = max(TEXTS_TIMES_WORDS // len(reference), 300)
    if most < min(count, len(reference.marks.vocabulary)):
        caution(f"To fit {len(reference):,} texts in memory, codes used only {most:,} words.")
        count = most
    words = commonest(reference, count, culling, punctuation)
    if not words:
        raise TextcodeError(f"No word occurs in {culling:.0%} of the texts", "Lower --culling.")
    saved = SavedCodes.load(model) if model else None
    with progress("Learning styles", 3) as advance:
        sampled, readings = _sample(reference, Reader(reference, words, punctuation, saved))
        lengths = np.array([len(reading.words) for reading in readings], np.float32)
        advance()
        codes = saved.codes if saved else _train_codes(readings, len(words) + 1)
        chosen, usage_chance = _choose_features(readings, len(words), count, codes)
        advance()
        features = Features(**chosen)
        totals, deviations = _count_sections(features, readings)
        del readings
        state = _standards(features, totals, lengths, deviations, usage_chance)
        del deviations
    shared = SHARED * len(state["kept"]) ** 0.5 / len(reference)
    state |= {"words": words, "punctuation": punctuation, "features": chosen, "shared": shared}
    if len(sampled) < len(reference):
        return state, profiles(state, reference, model)
    return state, score(state, totals, lengths)[np.argsort(sampled)]


def _sample(reference: Corpus, reader: Reader) -> tuple[list[int], list[Reading]]:
    """As many texts as fit, chosen and ordered by a hash so that their names change nothing."""

    def read(batch: range) -> list[tuple[int, int, Reading]]:
        numbered = zip(batch, reader.read(batch), strict=True)
        return [(zlib.crc32(reading.words.data), index, reading) for index, reading in numbered]

    kept: list[tuple[int, int, Reading]] = []
    batches, tokens, lowest = batched(reference), 0, 0
    for first in range(0, len(batches), 4):
        for entry in chain.from_iterable(parallel_map(read, batches[first : first + 4])):
            if entry[0] >= lowest:
                heapq.heappush(kept, entry)
                tokens += len(entry[2].words)
        while len(kept) > SAMPLED_TEXTS or (tokens > SAMPLED_TOKENS and len(kept) > 8):
            lowest, _, dropped = heapq.heappop(kept)
            tokens -= len(dropped.words)
    kept.sort()
    return [index for _, index, _ in kept], [reading for _, _, reading in kept]


def _choose_features(
    readings: list[Reading], words: int, count: int, codes: Matrix
) -> tuple[State, Matrix]:
    """The fields of `Features`, and the variance that chance gives each usage feature."""
    # The codes have a last row for all other words, which is no word itself.
    common = min(USAGE_WORDS, count // 50 + 1, len(codes) - 1)
    openings = [reading.items[:20_000] for reading in readings]
    neighbors, seen = mean_neighbors(openings, codes, common)
    chance = seen / max(1, sum(map(len, openings))) * codes.var(axis=0)
    pairs = commonest_pairs(readings, words, count)
    chosen = {"words": words, "pairs": pairs, "codes": codes, "neighbors": neighbors}
    return chosen, np.broadcast_to(chance, neighbors.shape).ravel()


def _train_codes(readings: list[Reading], items: int) -> Matrix:
    """Train on an equal stretch from the middle of each text."""
    most = max(TRAINING_TOKENS // len(readings), 1)
    stretches = [words[max(len(words) - most, 0) // 2 :][:most] for words, _ in readings]
    bounds = np.cumsum([0, *map(len, stretches)])
    stream = np.concatenate(stretches)
    autoencoder = Autoencoder.random(items, DIMENSIONS, HIDDEN, seed())
    if len(stream) > 2 * len(stretches):
        list(autoencoder.train(stream, TRAINING, bounds, seed(), parallel_map))
    # A word that training never met has only its random code, which says nothing.
    codes: Matrix = autoencoder.codes * (np.bincount(stream, minlength=items) > 0)[:, None]
    return codes


def _count_sections(features: Features, readings: list[Reading]) -> tuple[Matrix, Matrix]:
    """Each text's counts, and how its sections differ from their mean, scaled to one token."""
    lengths = np.array([len(reading.words) for reading in readings])
    wanted = min(SECTIONS, SECTIONS_TIMES_FEATURES // features.width + 1)
    size = max(SHORTEST_SECTION, lengths.sum() // wanted)
    parts = np.maximum((lengths + size // 2) // size, np.clip(lengths // SHORTEST_SECTION, 1, 2))
    starts = np.cumsum(np.append(0, np.where(parts > 1, parts, 0)))
    totals = np.empty((len(readings), features.width), np.float32)
    deviations = np.empty((starts[-1], features.width), np.float32)

    def count(index: int) -> None:
        rows = deviations[starts[index] : starts[index + 1]]
        if not len(rows):
            return features.count(readings[index], totals[index : index + 1])
        features.count(readings[index], rows)
        rows.sum(axis=0, out=totals[index])
        rows -= totals[index] / len(rows)
        rows *= np.float32(len(rows) / np.sqrt(lengths[index] * (len(rows) - 1.0)))

    parallel_map(count, range(len(readings)))
    return totals, deviations


def _standards(
    features: Features, totals: Matrix, lengths: Matrix, deviations: Matrix, usage_chance: Matrix
) -> State:
    """Which features to keep, their mean and scale, and the directions to take out."""
    # Long texts weigh alike, so that none is itself the norm; short ones weigh by length.
    weights = 1 / (lengths + 5000)
    mean = weights @ totals / max(weights @ lengths, 1e-30)
    rates, counts = mean[: features.counted], totals[:, : features.counted]
    spread = np.count_nonzero(counts, axis=0)
    expected = -np.expm1(-np.outer(lengths, rates)).sum(axis=0)
    widespread = spread >= np.maximum(LEAST_SPREAD * expected, 1 if len(totals) < 3 else 2)

    chance = np.concatenate([rates, usage_chance])
    squares = np.einsum("ij,ij->j", deviations, deviations)
    variance = (squares + PRIOR_SECTIONS * chance) / (len(deviations) + PRIOR_SECTIONS)
    usual = rates * np.median(lengths)
    reliability = (usual / (usual + RELIABLE_COUNT)) ** 0.25
    reliability[features.words :] *= PAIR_WEIGHT
    weight = np.concatenate([widespread * reliability, USAGE_WEIGHT * (usage_chance > 0)])
    scale = (weight / np.sqrt(variance + 1e-30)).astype(np.float32)
    kept = np.flatnonzero(scale)
    deviations *= scale
    rank = min(DIRECTIONS, len(deviations) // 8, len(kept) // 20)
    directions = principal_axes(deviations, rank, seed())[:, kept]
    return {"kept": kept, "mean": mean[kept], "scale": scale[kept], "directions": directions}
