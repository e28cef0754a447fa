"""What the codes measure learns from the reference texts. It never sees their authors."""

import heapq
import zlib
from pathlib import Path

import numpy as np

from textcode.plugin import (
    Corpus,
    Matrix,
    State,
    TextcodeError,
    caution,
    parallel_map,
    progress,
    seed,
)
from textcode_plugins.models.elman.autoencoder import Autoencoder
from textcode_plugins.models.elman.schedule import Schedule

from .features import Features, commonest_pairs, mean_neighbors
from .profiles import batched, profiles, score
from .reading import Reader, Reading, SavedCodes, commonest
from .variation import main_directions

SAMPLED_TOKENS = 20_000_000
SAMPLED_TEXTS = 2000
# Thousands of texts get a shorter word list, so that their profiles fit in memory.
TEXTS_TIMES_WORDS = 16_000_000
TRAINING_TOKENS = 100_000
TRAINING = Schedule(epochs=6, rate=0.4, final_rate=0.1)
DIMENSIONS, HIDDEN = 15, 16
USAGE_WORDS = 50
PAIR_WEIGHT, USAGE_WEIGHT = 0.8, 0.35
# A feature that a usual reference text should have fewer times than this weighs less.
RELIABLE_COUNT = 3
SECTIONS = 2000
SHORTEST_SECTION = 400
MOST_CELLS = 25_000_000
# A feature is dropped if it is in under this share of the texts that chance would put it in.
LEAST_SPREAD = 0.4
# A feature's variance starts from that of pure chance, worth this many sections.
PRIOR_SECTIONS = 100
DIRECTIONS = 128
SHARED = 0.003


def fit(
    reference: Corpus, count: int, culling: float, punctuation: bool, model: Path | None
) -> tuple[State, Matrix]:
    if count > (most := max(TEXTS_TIMES_WORDS // len(reference), 300)) and most < len(
        reference.marks.vocabulary
    ):
        caution(f"To fit {len(reference):,} texts in memory, codes used only {most:,} words.")
        count = most
    words = commonest(reference, count, culling, punctuation)
    if not words:
        raise TextcodeError(f"No word occurs in {culling:.0%} of the texts", "Lower --culling.")
    saved = SavedCodes.load(model) if model else None
    with progress("Learning styles", 4) as advance:
        sample = _sample(reference, Reader(reference, words, punctuation, saved))
        readings = list(sample.values())
        advance()
        codes = saved.codes if saved else _train_codes(readings, len(words) + 1)
        advance()
        # The codes have a last row for all other words, which is no word itself.
        common = min(USAGE_WORDS, count // 50 + 1, len(codes) - 1)
        neighbors, seen = mean_neighbors([_head(each) for each in readings], codes, common)
        pairs = commonest_pairs(readings, len(words), count)
        chosen: State = {
            "words": len(words),
            "pairs": pairs,
            "codes": codes,
            "neighbors": neighbors,
        }
        features = Features(**chosen)
        lengths = np.array([len(reading.words) for reading in readings], np.float32)
        totals, deviations = _count_sections(features, readings)
        advance()
        usage_rates = seen / max(1, sum(len(_head(each).items) for each in readings))
        usage_chance = np.broadcast_to(usage_rates * codes.var(axis=0), neighbors.shape).ravel()
        state: State = {"words": words, "punctuation": punctuation, "features": chosen}
        state |= _standards(features, totals, lengths, deviations, usage_chance)
        del deviations
    # Centred on so few texts, profiles must point away from each other. A coordinate that they
    # share lets the size of their difference show, and fades as texts are added.
    state["shared"] = SHARED * (len(state["kept"]) / len(reference) ** 2) ** 0.5
    if len(sample) < len(reference):
        return state, profiles(state, reference, model)
    return state, score(state, totals, lengths)[np.argsort(list(sample))]


def _sample(reference: Corpus, reader: Reader) -> dict[int, Reading]:
    """As many texts as fit, chosen and ordered by content so that their names change nothing."""

    def read(batch: range) -> list[tuple[int, int, Reading]]:
        numbered = zip(batch, reader.read(batch), strict=True)
        return [(zlib.crc32(reading.words.data), index, reading) for index, reading in numbered]

    kept: list[tuple[int, int, Reading]] = []
    batches, tokens = batched(reference), 0
    for first in range(0, len(batches), 4):
        for entries in parallel_map(read, batches[first : first + 4]):
            for entry in entries:
                heapq.heappush(kept, entry)
                tokens += len(entry[2].words)
        while len(kept) > SAMPLED_TEXTS or (tokens > SAMPLED_TOKENS and len(kept) > 8):
            tokens -= len(heapq.heappop(kept)[2].words)
    return {index: reading for _, index, reading in sorted(kept)}


def _head(reading: Reading) -> Reading:
    return Reading(reading.words[:20_000], reading.items[:20_000])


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
    """Each text's counts, and independent contrasts between its sections, scaled to one token."""
    lengths = np.array([len(reading.words) for reading in readings])
    size = max(SHORTEST_SECTION, lengths.sum() // min(SECTIONS, MOST_CELLS // features.width + 1))
    parts = np.maximum((lengths + size // 2) // size, 1)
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
    directions = main_directions(deviations, rank, seed())[:, kept]
    return {"kept": kept, "mean": mean[kept], "scale": scale[kept], "directions": directions}
