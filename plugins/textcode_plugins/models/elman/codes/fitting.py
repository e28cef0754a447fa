"""What the codes measure learns from the reference texts. It never sees their authors.

Texts vary within themselves: dialogue or narration, tense, who is on stage. That is no mark of an
author, yet it decides most of the distance between two passages.
"""

import zlib
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from textcode.plugin import (
    Corpus,
    Features,
    FeatureSet,
    Matrix,
    State,
    batches,
    caution,
    equal_spans,
    parallel_map,
    principal_axes,
    progress,
    seed,
)
from textcode_plugins.models.elman.codes.profiles import profiles, score, tokens_in

# The most that is learnt from, and the most that is held in memory.
SAMPLED_TOKENS, SAMPLED_TEXTS = 18_000_000, 2000
TEXTS_TIMES_WORDS = 16_000_000
SECTIONS_TIMES_FEATURES = 24_000_000
# The commonest sequences show in a sample of this many words and marks.
SAMPLED_PIECES = 2_000_000

SECTIONS, SHORTEST_SECTION, LONG_SECTION = 2000, 400, 2000
DIRECTIONS = 128
# The texts are counted in this many tasks, of at least this many tokens.
_SHARES, _LEAST_SHARE = 8, 400_000

# A feature that a usual reference text should have fewer times than this weighs less.
RELIABLE_COUNT = 3
# A feature is dropped if it is in under this share of the texts that chance would put it in.
LEAST_DISPERSION = 0.4
# A feature's variance starts from that of pure chance, worth this many sections.
PRIOR_SECTIONS = 100
# Centred on very few texts, profiles must point away from each other. A coordinate that they
# share lets the size of their difference show, and fades as texts are added.
SHARED = 0.003


def fit(
    reference: Corpus, kinds: Sequence[Features], weights: Sequence[float]
) -> tuple[State, Matrix]:
    with progress("Learning styles", 3) as advance:
        sampled = _sample(reference)
        texts = reference.select(sampled)
        kinds = _within_memory(kinds, reference)
        features = FeatureSet.fit(kinds, texts, texts.thinned(SAMPLED_PIECES))
        advance()
        lengths = tokens_in(features, texts)
        totals, deviations = _count_sections(features, texts)
        advance()
        state = _standards(features, np.array(weights), totals, lengths, deviations)
        del deviations
    shared = SHARED * len(state["kept"]) ** 0.5 / len(reference)
    state |= {"features": features.state(), "shared": shared}
    if len(sampled) < len(reference):
        return state, profiles(features, state, reference)
    return state, score(state, totals, lengths)[np.argsort(sampled)]


def _within_memory(kinds: Sequence[Features], reference: Corpus) -> Sequence[Features]:
    most = max(TEXTS_TIMES_WORDS // len(reference), 300)
    if most >= min(kinds[0].words or 0, len(reference.marks.vocabulary)):
        return kinds
    caution(f"To fit {len(reference):,} texts in memory, codes used only {most:,} words.")
    return [replace(kind, words=min(kind.words or most, most)) for kind in kinds]


def _sample(reference: Corpus) -> list[int]:
    """As many texts as fit, chosen and ordered by a hash so that their names change nothing."""
    marks = reference.marks
    counts = np.column_stack([marks.lengths, marks.counts(marks.most_frequent(50))])
    order = np.argsort([zlib.crc32(row.tobytes()) for row in counts], kind="stable")
    fitting = int(np.searchsorted(np.cumsum(marks.lengths[order]), SAMPLED_TOKENS, side="right"))
    sampled: list[int] = order[: min(max(fitting, 8), SAMPLED_TEXTS)].tolist()
    return sampled


def _count_sections(features: FeatureSet, texts: Corpus) -> tuple[Matrix, Matrix]:
    """Each text's counts, and how its sections differ from it, scaled to one token."""
    tokens = tokens_in(features, texts).astype(np.int64)
    wanted = min(SECTIONS, SECTIONS_TIMES_FEATURES // features.width + 1)
    size = max(SHORTEST_SECTION, tokens.sum() // wanted)
    parts = np.maximum((tokens + size // 2) // size, np.clip(tokens // SHORTEST_SECTION, 1, 2))
    parts[parts == 1] = 0
    words, starts = texts.words.lengths, np.append(0, np.cumsum(parts))
    # Long sections add up to their text, but for the few sequences that the cuts went through.
    is_sum = (parts > 0) & (size >= LONG_SECTION)
    totals = np.empty((len(texts), features.width), np.float32)
    deviations = np.zeros((starts[-1], features.width), np.float32)

    def count(batch: range) -> None:
        some, first = slice(batch.start, batch.stop), starts[batch.start]
        sections = texts.select(batch).excerpts(equal_spans(words[some], parts[some]))
        features.counts(sections, deviations[first : starts[batch.stop]])
        lengths = np.maximum(tokens_in(features, sections), 1)
        if whole := [index for index in batch if not is_sum[index]]:
            totals[whole] = features.counts(texts.select(whole))
        for index in (index for index in batch if parts[index]):
            rows = deviations[starts[index] : starts[index + 1]]
            own = lengths[starts[index] - first :][: len(rows), None]
            if is_sum[index]:
                rows.sum(axis=0, out=totals[index])
            rows -= own / np.float32(tokens[index]) * totals[index]
            rows /= np.sqrt(own * np.float32(1 - 1 / len(rows)))

    parallel_map(count, batches(tokens, max(tokens.sum() // _SHARES + 1, _LEAST_SHARE)))
    return totals, deviations


def _standards(
    features: FeatureSet, weights: Matrix, totals: Matrix, lengths: Matrix, deviations: Matrix
) -> State:
    """Which features to keep, their mean and scale, and the directions to take out."""
    # Long texts weigh alike, so that none is itself the norm; short ones weigh by length.
    shares = 1 / (lengths + 5000)
    mean = shares @ totals / max(shares @ lengths, 1e-30)
    counted = np.array([kind.counted for kind in features.kinds])[features.families]
    rates = mean * counted
    expected = -np.expm1(-np.outer(lengths, rates)).sum(axis=0)
    least = np.maximum(LEAST_DISPERSION * expected, 1 if len(totals) < 3 else 2)
    usual = rates * np.median(lengths)
    reliability = np.where(counted, (usual / (usual + RELIABLE_COUNT)) ** 0.25, 1)
    reliability *= np.count_nonzero(totals, axis=0) >= least

    # A count's chance variance is its rate. Any other's is at most that between whole texts.
    apart = totals[:, ~counted] - np.outer(lengths, mean[~counted])
    chance = rates.copy()
    chance[~counted] = (apart**2 / np.maximum(lengths, 1)[:, None]).mean(axis=0)
    squares = np.einsum("ij,ij->j", deviations, deviations)
    if len(deviations):
        chance[~counted] = np.minimum(chance, squares / len(deviations))[~counted]
    variance = (squares + PRIOR_SECTIONS * chance) / (len(deviations) + PRIOR_SECTIONS)
    weight = weights[features.families] * reliability * (variance > 1e-12)
    scale = (weight / np.sqrt(variance + 1e-30)).astype(np.float32)
    kept = np.flatnonzero(scale)
    deviations *= scale
    rank = min(DIRECTIONS, len(deviations) // 8, len(kept) // 20)
    directions = principal_axes(deviations, rank, seed())[:, kept]
    return {"kept": kept, "mean": mean[kept], "scale": scale[kept], "directions": directions}
