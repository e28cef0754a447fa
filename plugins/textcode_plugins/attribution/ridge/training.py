"""From texts to rows of n-gram rates, and from those to the default classifier's scores."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from textcode.plugin import Corpus, Fold, Matrix, State, TextcodeError, parallel_map
from textcode_plugins.attribution.ridge.discriminant import Rows, fit_weights, summing
from textcode_plugins.attribution.ridge.features import FAMILIES, Features, Reading
from textcode_plugins.attribution.ridge.kernels import damp_bursts
from textcode_plugins.attribution.ridge.sequences import by_block

# A long text becomes several rows, which shows how an author varies within a book.
ROW_WORDS = 1000
ROWS_PER_TEXT = 8
ROWS_OF_ONLY_TEXT = 2
WANTED_ROWS = 600
# Past this, neighbouring texts of an author share a row, since the solution's cost is cubic.
MOST_ROWS = 3000
LEAST_ROWS_PER_AUTHOR = 5
MOST_AUTHORS = 1000


def fit_folds(known: Corpus, passages: Corpus, folds: Sequence[Fold]) -> list[tuple[State, Matrix]]:
    """Count once, and fit each fold on its own rows."""
    if len(known.authors) > MOST_AUTHORS:
        raise TextcodeError(
            f"The ridge method learns at most {MOST_AUTHORS:,} authors, not {len(known.authors):,}",
            "Narrow the candidates, or use --method cosine-delta.",
        )
    parts, sources, firsts = _cut_into_rows(known)
    state, rows = _rows(parts, firsts)
    tested = rates(state, passages) if len(passages) else []
    families = np.repeat(range(len(FAMILIES)), [len(k) for k in state["features"]["keys"]])
    tasks = [
        (np.logical_and.reduceat(np.isin(sources, fold.known), firsts), fold.passages)
        for fold in folds
    ]
    work = partial(_fit_fold, rows, families, tested)
    fitted = parallel_map(work, tasks, "Learning the authors", portable=True)
    return [({**state, **learnt}, scored) for learnt, scored in fitted]


def _rows(parts: Corpus, firsts: Matrix) -> tuple[State, Rows]:
    reading = Reading(parts, firsts)
    features = Features.choose(reading)
    counts = features.count(reading)
    authors = np.unique([parts[first].author or "" for first in firsts], return_inverse=True)[1]
    books = np.unique([parts[first].book for first in firsts], return_inverse=True)[1]
    totals = np.zeros((authors.max() + 1, counts[0].shape[1]), np.float32)
    ends = np.cumsum([block.shape[0] for block in counts])
    for block, own in zip(counts, np.split(authors, ends[:-1]), strict=True):
        # Rows are in the order of their authors.
        totals[own[0] : own[-1] + 1] += (summing(own - own[0]) @ block).toarray()
    lengths = np.concatenate(reading.thousands)
    thousands = summing(authors) @ lengths
    usual = totals.sum(axis=0) / thousands.sum()
    totals /= thousands[:, None]
    state = {"features": features.state(), "usual": usual, "author_rates": totals}
    return state, Rows.of(damped(counts, usual, reading), authors, books, lengths)


def _fit_fold(
    rows: Rows, families: Matrix, tested: list[csr_array], task: tuple[Matrix, Sequence[int]]
) -> tuple[State, Matrix]:
    kept, passages = task
    shares = np.array([family.weight for family in FAMILIES])
    learnt = fit_weights(rows, np.flatnonzero(kept), families, shares)
    if not tested:
        return learnt, np.empty((0, len(learnt["offsets"])))
    wanted, order = np.unique(np.asarray(passages, np.int64), return_inverse=True)
    parts = zip(tested, by_block(wanted, [block.shape[0] for block in tested]), strict=True)
    return learnt, scores(learnt, (block[own] for block, own in parts))[order]


def scores(state: State, rates: Iterable[csr_array]) -> Matrix:
    weights = state["weights"]
    products = np.vstack([block @ weights for block in rates])
    scored: Matrix = products - state["centre"] @ weights - state["offsets"]
    scored *= state["trust"][scored.argmax(axis=1), None]
    return scored


def rates(state: State, texts: Corpus) -> list[csr_array]:
    reading = Reading(texts)
    return damped(Features.restore(state["features"]).count(reading), state["usual"], reading)


def damped(counts: list[csr_array], usual: Matrix, reading: Reading) -> list[csr_array]:
    """Counts turned in place into occurrences per 1,000 words, with bursts damped."""

    def damp(number: int) -> csr_array:
        block = counts[number]
        damp_bursts(block.indptr, block.indices, block.data, usual, reading.thousands[number])
        return block

    return parallel_map(damp, range(len(counts)))


def _cut_into_rows(known: Corpus) -> tuple[Corpus, Matrix, Matrix]:
    """Parts of the texts by author, the text that each is from, and each row's first part."""
    most = np.clip(WANTED_ROWS // len(known), 1, ROWS_PER_TEXT)
    order = sorted(range(len(known)), key=lambda index: known[index].author or "")
    written = Counter(text.author for text in known)
    parts, sources = [], []
    for index in order:
        text = known[index]
        count = int(np.clip(round(known.words.lengths[index] / ROW_WORDS), 1, most))
        if written[text.author] == 1:
            count = max(count, min(ROWS_OF_ONLY_TEXT, len(text.ids)))
        cuts = np.linspace(0, len(text.ids), count + 1).astype(int).tolist()
        parts += [text.part(*span, 1) for span in pairwise(cuts)] if count > 1 else [text]
        sources += [index] * count
    _, starts, sizes = np.unique([part.author or "" for part in parts], True, False, True)
    firsts = []
    for start, size in zip(starts, sizes, strict=True):
        count = min(size, max(LEAST_ROWS_PER_AUTHOR, size * MOST_ROWS // len(parts)))
        firsts.append(start + np.arange(count) * size // count)
    return known.with_texts(parts), np.array(sources), np.concatenate(firsts)
