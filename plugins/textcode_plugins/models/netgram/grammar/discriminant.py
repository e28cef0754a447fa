"""Ridge regression from residual profiles to authors."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from textcode.plugin import (
    Corpus,
    Fold,
    Matrix,
    State,
    TextcodeError,
    parallel_map,
    spaced_spans,
    unit_rows,
)

from .evidence import PairCounts
from .features import Residuals

# Against rows whose mean square is 1. Chosen on the English novels and PAN 2014.
PENALTY = 0.4
# A long text becomes several rows, which shows how an author varies within a book.
ROW_WORDS, MOST_ROW_WORDS, ROWS_PER_TEXT = 4000, 10_000, 12
# Past this, texts of one author share a row, since the solution's cost is cubic.
MOST_ROWS = 800
MOST_AUTHORS = 1000
_TEXTS_AT_ONCE = 256


def fit_folds(
    kind: Residuals, known: Corpus, passages: Corpus, folds: Sequence[Fold]
) -> list[tuple[State, Matrix]]:
    """Train the network once, without the authors, and fit each fold on its own rows."""
    if len(known.authors) > MOST_AUTHORS:
        raise TextcodeError(
            f"The grammar method learns at most {MOST_AUTHORS:,} authors, "
            f"not {len(known.authors):,}",
            "Narrow the candidates, or use --method cosine-delta.",
        )
    counts = np.clip(
        known.sizes // ROW_WORDS, 1, np.clip(MOST_ROWS // len(known), 1, ROWS_PER_TEXT)
    )
    spans = spaced_spans(known.sizes, counts, MOST_ROW_WORDS * (ROWS_PER_TEXT // counts))
    parts, sources = known.parts(spans), spans[:, 0]
    authors = np.unique([text.author or "" for text in parts], return_inverse=True)[1]
    taught = np.array([np.isin(sources, fold.known) for fold in folds])
    owners, firsts = _rows_of_parts(authors, taught)

    network = kind.fit(known)
    rows = np.zeros((len(firsts), kind.width(network)), np.float32)
    for index, profile in enumerate(_profiles(kind, network, parts)):
        rows[owners[index]] += profile
    rows = unit_rows(rows)
    gram, pairs = rows @ rows.T, PairCounts(kind, network, parts)

    def fit(is_taught: Matrix) -> State:
        kept = np.flatnonzero(is_taught[firsts])
        duals = np.zeros((len(set(authors[firsts][kept])), len(rows)), np.float32)
        duals[:, kept] = _duals(gram[np.ix_(kept, kept)], authors[firsts][kept]).T
        rates = pairs.state(np.where(is_taught, authors, -1))
        return {"network": network, "weights": unit_rows(duals @ rows), **rates}

    states = parallel_map(fit, taught, "Learning the authors")
    tested = _scores(kind, states, passages)
    return [
        (state, scored[np.asarray(fold.passages, np.int64)])
        for state, scored, fold in zip(states, tested, folds, strict=True)
    ]


def scores(kind: Residuals, state: State, texts: Corpus) -> Matrix:
    return _scores(kind, [state], texts)[0]


def _scores(kind: Residuals, states: Sequence[State], texts: Corpus) -> list[Matrix]:
    """Under each of some states that share a network, each text's score for each author."""
    scored = [[np.empty((0, len(state["weights"])))] for state in states]
    for block in _blocks(kind, states[0]["network"], texts):
        rows = unit_rows(block)
        for own, state in zip(scored, states, strict=True):
            own.append(rows @ state["weights"].T)
    return [np.vstack(own) for own in scored]


def _profiles(kind: Residuals, network: State, texts: Corpus) -> Iterator[Matrix]:
    return (row for block in _blocks(kind, network, texts) for row in block)


def _blocks(kind: Residuals, network: State, texts: Corpus) -> Iterator[Matrix]:
    for first in range(0, len(texts), _TEXTS_AT_ONCE):
        yield kind.count(network, texts.with_texts(texts.texts[first:][:_TEXTS_AT_ONCE])).dense()


def _rows_of_parts(authors: Matrix, taught: Matrix) -> tuple[Matrix, Matrix]:
    """Each part's row, and each row's first part. A row has one author, and no fold divides it."""
    groups = np.unique(np.vstack([authors, taught]), axis=1, return_inverse=True)[1]
    order = np.argsort(groups, kind="stable")
    places = np.empty_like(order)
    places[order] = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    keys = groups * len(order) + places * min(MOST_ROWS, len(order)) // len(order)
    _, firsts, owners = np.unique(keys, return_index=True, return_inverse=True)
    return owners, firsts


def _duals(gram: Matrix, authors: Matrix) -> Matrix:
    """How much of each row makes up each author's direction. All authors weigh the same.

    The mean profile is projected out and not subtracted, since a short text's has less of it.
    """
    _, authors, sizes = np.unique(authors, return_inverse=True, return_counts=True)
    shares = 1 / (len(sizes) * sizes[authors])
    means = gram @ shares
    along = means / max(float(shares @ means), 1e-12)
    rest = gram - np.outer(along, means)
    penalty = PENALTY * max(float(shares @ rest.diagonal()), 1e-6) / (len(gram) * shares)
    targets = np.eye(len(sizes))[authors] - 1 / len(sizes)
    duals: Matrix = np.linalg.solve(rest + np.diag(penalty), targets)
    duals -= np.outer(shares, along @ duals)
    return duals
