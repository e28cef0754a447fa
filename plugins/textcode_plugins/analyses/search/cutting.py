"""Cut a corpus into passages, as one run of terms."""

from bisect import bisect_left
from functools import partial
from typing import NamedTuple

import numpy as np

from textcode.plugin import Corpus, Matrix, paragraph_starts, parallel_rounds

from .running_terms import RARE, RunningTerms

_TEXTS_AT_ONCE = 32
# Terms so common that listing their positions would take most of a query's time.
_TALLIED = 32


class Passages(NamedTuple):
    running: RunningTerms
    # Passage p is the running terms from `starts[p]` up to `starts[p + 1]`.
    starts: Matrix
    # For each passage: its text, and its characters in the text's document.
    texts: Matrix
    spans: Matrix
    # `[term, passage]`: the counts of the commonest terms.
    tallies: Matrix


def cut_passages(corpus: Corpus, terms: list[str], length: int, words: int) -> Passages:
    """The corpus has `length` occurrences of `terms`, and other tokens are left out."""
    cut = partial(_cut, corpus, corpus.tokens.renumbering(terms), words)
    common, at = np.empty(length, np.uint16), 0
    starts, spans, tallies, rare_positions, rare = [], [], [], [], []
    cuts = parallel_rounds(cut, range(len(corpus)), _TEXTS_AT_ONCE, "Indexing")
    for own, own_starts, own_spans, own_tallies in cuts:
        common[at : at + len(own)] = np.minimum(own, RARE)
        places = np.flatnonzero(own >= RARE)
        rare_positions.append(places + at)
        rare.append(own[places])
        starts.append(own_starts + at)
        spans.append(own_spans)
        tallies.append(own_tallies)
        at += len(own)
    return Passages(
        RunningTerms(common, np.concatenate(rare_positions), np.concatenate(rare)),
        np.concatenate([*starts, [length]]),
        np.repeat(np.arange(len(corpus), dtype=np.int32), list(map(len, starts))),
        np.concatenate(spans),
        np.hstack(tallies),
    )


def _cut(corpus: Corpus, numbering: Matrix, words: int, index: int) -> tuple[Matrix, ...]:
    """A text's terms, and each passage's first term, characters and tallies."""
    text, (tokens, pieces) = corpus[index], corpus.tokens.located(index)
    terms = numbering.take(tokens)
    kept = np.flatnonzero(terms >= 0)
    sentences = kept.searchsorted(np.flatnonzero(tokens == corpus.tokens.end))
    terms, pieces = terms.take(kept), pieces.take(kept)
    paragraphs = pieces.searchsorted(paragraph_starts(text).astype(pieces.dtype))
    starts = np.array(
        passage_starts(paragraphs.tolist(), sentences.tolist(), len(terms), words), int
    )
    edges = np.append(text.offsets()[pieces[starts]], text.span()[1])
    spans = np.column_stack([edges[:-1], edges[1:]]).astype(np.int32)
    return terms, starts, spans, _tallies(terms, starts)


def _tallies(terms: Matrix, starts: Matrix) -> Matrix:
    passages = np.repeat(np.arange(len(starts)), np.diff(starts, append=len(terms)))
    cells = passages * (_TALLIED + 1) + np.minimum(terms, _TALLIED)
    counts = np.bincount(cells, minlength=len(starts) * (_TALLIED + 1))
    counts = counts.reshape(-1, _TALLIED + 1)[:, :-1].T
    return counts.astype(np.min_scalar_type(counts.max(initial=0)))


def passage_starts(
    paragraphs: list[int], sentences: list[int], length: int, words: int
) -> list[int]:
    """End a passage with the first paragraph that gives it half of `words`.

    If that would make it over twice `words`, end it with a sentence, or failing that anywhere.
    """
    starts, at = [], 0
    while at < length:
        starts.append(at)
        end = _next(paragraphs, at + words // 2, length)
        if end > at + 2 * words:
            end = _next(sentences, at + words, length)
        at = end if end <= at + 2 * words else at + words
    return starts


def _next(edges: list[int], least: int, length: int) -> int:
    place = bisect_left(edges, least)
    return edges[place] if place < len(edges) else length
