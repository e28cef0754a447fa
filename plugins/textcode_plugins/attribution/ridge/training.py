"""From texts to rows of n-gram rates, and from those to the default classifier's scores."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

import numpy as np
from scipy.sparse import csr_array, vstack

from textcode.plugin import (
    Corpus,
    Features,
    FeatureSet,
    Fold,
    Matrix,
    State,
    TextcodeError,
    batches,
    equal_spans,
    parallel_map,
    parallel_rounds,
)
from textcode_plugins.attribution.ridge.discriminant import Rows, fit_weights, summing
from textcode_plugins.attribution.ridge.kernels import damp_bursts

# A long text becomes several rows, which shows how an author varies within a book.
ROW_WORDS = 1000
ROWS_PER_TEXT = 8
ROWS_OF_ONLY_TEXT = 2
WANTED_ROWS = 600
# Past this, neighbouring texts of an author share a row, since the solution's cost is cubic.
MOST_ROWS = 3000
LEAST_ROWS_PER_AUTHOR = 5
MOST_AUTHORS = 1000
# The commonest sequences show in a sample of this many words and marks.
SAMPLED_PIECES = 2_000_000
BATCH_PIECES, MOST_COPIED_BYTES = 4_000_000, 200 << 20


def fit_folds(
    families: Mapping[Features, float], known: Corpus, passages: Corpus, folds: Sequence[Fold]
) -> list[tuple[State, Matrix]]:
    """Count once, and fit each fold on its own rows."""
    if len(known.authors) > MOST_AUTHORS:
        raise TextcodeError(
            f"The ridge method learns at most {MOST_AUTHORS:,} authors, not {len(known.authors):,}",
            "Narrow the candidates, or use --method cosine-delta.",
        )
    parts, sources, firsts = _cut_into_rows(known)
    features = FeatureSet.fit(list(families), known, known.thinned(SAMPLED_PIECES))
    state, rows = _rows(features, parts, firsts)
    tested = rates(features, state, passages) if len(passages) else []
    shares = np.array(list(families.values()))
    tasks = [
        (np.logical_and.reduceat(np.isin(sources, fold.known), firsts), fold.passages)
        for fold in folds
    ]
    work = partial(_fit_fold, rows, features.families, shares, tested)
    # Each fold copies the rows, so large ones take turns.
    at_once = 1 if rows.dense.nbytes > MOST_COPIED_BYTES else len(tasks)
    fitted = list(parallel_rounds(work, tasks, at_once, "Learning the authors", portable=True))
    return [({**state, **learnt}, scored) for learnt, scored in fitted]


def _rows(features: FeatureSet, parts: Corpus, firsts: Matrix) -> tuple[State, Rows]:
    counts, lengths = counted(features, parts)
    if len(firsts) < len(parts):
        joining = summing(np.searchsorted(firsts, np.arange(len(parts)), side="right") - 1)
        counts, lengths = [joining @ block for block in counts], joining @ lengths
    authors = np.unique([parts[first].author or "" for first in firsts], return_inverse=True)[1]
    books = np.unique([parts[first].book for first in firsts], return_inverse=True)[1]
    by_author = summing(authors)
    totals = np.hstack(parallel_map(lambda block: (by_author @ block).toarray(), counts))
    thousands = by_author @ lengths
    usual = totals.sum(axis=0) / thousands.sum()
    totals /= thousands[:, None]
    state = {"features": features.state(), "usual": usual, "author_rates": totals}
    return state, Rows.of(damped(features, usual, counts, lengths), authors, books, lengths)


def _fit_fold(
    rows: Rows,
    families: Matrix,
    shares: Matrix,
    tested: list[csr_array],
    task: tuple[Matrix, Sequence[int]],
) -> tuple[State, Matrix]:
    kept, passages = task
    learnt = fit_weights(rows, np.flatnonzero(kept), families, shares)
    if not tested:
        return learnt, np.empty((0, len(learnt["offsets"])))
    return learnt, scores(learnt, [block[np.asarray(passages, np.int64)] for block in tested])


def scores(state: State, rates: Sequence[csr_array]) -> Matrix:
    weights = state["weights"]
    by_kind = np.split(weights, np.cumsum([block.shape[1] for block in rates[:-1]], dtype=int))
    products = sum(block @ own for block, own in zip(rates, by_kind, strict=True))
    scored: Matrix = products - state["centre"] @ weights - state["offsets"]
    scored *= state["trust"][scored.argmax(axis=1), None]
    return scored


def counted(features: FeatureSet, texts: Corpus) -> tuple[list[csr_array], Matrix]:
    """The counts of each kind of feature, and each text's length in thousands of words."""
    blocks, lengths = [], []
    # A corpus keeps the streams that were counted, so each batch is one of its own.
    for batch in batches(texts.sizes, BATCH_PIECES):
        some = texts if len(batch) == len(texts) else texts.select(batch)
        blocks.append([table.sparse() for table in features.tables(some)])
        lengths.append(some.words.lengths)
    counts = []
    while blocks[0]:
        own = [each.pop(0) for each in blocks]
        counts.append(vstack(own, format="csr") if len(own) > 1 else own[0])
    return counts, (np.maximum(np.concatenate(lengths), 1) / 1000).astype(np.float32)


def rates(features: FeatureSet, state: State, texts: Corpus) -> list[csr_array]:
    return damped(features, state["usual"], *counted(features, texts))


def damped(
    features: FeatureSet, usual: Matrix, counts: list[csr_array], thousands: Matrix
) -> list[csr_array]:
    """Counts turned in place into occurrences per 1,000 words, with bursts damped."""

    def damp(number: int) -> csr_array:
        block, expected = counts[number], usual[features.families == number]
        if not features.kinds[number].counted:
            expected = np.full_like(expected, 1e30)
        damp_bursts(block.indptr, block.indices, block.data, expected, thousands)
        return block

    return parallel_map(damp, range(len(counts)))


def _cut_into_rows(known: Corpus) -> tuple[Corpus, Matrix, Matrix]:
    """Parts of the texts by author, the text that each is from, and each row's first part."""
    most = np.clip(WANTED_ROWS // len(known), 1, ROWS_PER_TEXT)
    counts = np.clip((known.words.lengths / ROW_WORDS).round(), 1, most)
    written = Counter(text.author for text in known)
    is_only = np.array([written[text.author] == 1 for text in known])
    counts = np.maximum(counts, is_only * np.minimum(ROWS_OF_ONLY_TEXT, known.sizes))
    spans = equal_spans(known.sizes, counts)
    authors = np.array([text.author or "" for text in known])
    spans = spans[np.argsort(authors[spans[:, 0]], kind="stable")]
    parts = known.parts(spans)
    _, starts, sizes = np.unique(authors[spans[:, 0]], True, False, True)
    firsts = []
    for start, size in zip(starts, sizes, strict=True):
        count = min(size, max(LEAST_ROWS_PER_AUTHOR, size * MOST_ROWS // len(parts)))
        firsts.append(start + np.arange(count) * size // count)
    return parts, spans[:, 0], np.concatenate(firsts)
