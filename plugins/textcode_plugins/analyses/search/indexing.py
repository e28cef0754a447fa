"""Cut a corpus into passages, and index their words."""

from bisect import bisect_left
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import sparse

from textcode.plugin import (
    SENTENCE_END,
    Corpus,
    Matrix,
    TextcodeError,
    paragraph_starts,
    parallel_map,
    progress,
    seed,
)
from textcode_plugins.models.elman.senses.clustering import spherical_k_means
from textcode_plugins.models.elman.senses.word_vectors import (
    UNKNOWN,
    VOCABULARY,
    Stream,
    positions_by_word,
    rarity,
    topic_vectors,
    unit,
)

from .index import Index, packed

_DIMENSIONS = 100


class _Cut(NamedTuple):
    """A text's terms, and the first term and the characters of each passage."""

    terms: Matrix
    starts: Matrix
    spans: Matrix


def build_index(corpus: Corpus, words: int) -> Index:
    fold = corpus.tokenizer.fold
    # A suffix is written as no folded word can be: ING, NVs.
    terms = [t for t in corpus.tokens.most_frequent() if fold(t) == t and t != SENTENCE_END]
    if not terms:
        raise TextcodeError("These texts have no words to search", "Give other texts.")
    cut = partial(_cut, corpus, corpus.tokens.renumbering(terms), words)
    cuts = parallel_map(cut, range(len(corpus)), "Indexing")
    firsts = np.cumsum([0, *(len(each.terms) for each in cuts)])
    starts = np.concatenate(
        [*(c.starts + n for c, n in zip(cuts, firsts[:-1], strict=True)), firsts[-1:]]
    )
    texts = np.repeat(np.arange(len(cuts), dtype=np.int32), [len(each.starts) for each in cuts])
    spans = np.concatenate([each.spans for each in cuts])
    stream = np.concatenate([each.terms for each in cuts])
    del cuts
    starts = starts.astype(np.int32)
    counts = corpus.tokens.totals[corpus.tokens.lookup(terms)]
    with progress("Finding related words", 1):
        term_vectors, passage_vectors = _vectors(stream, starts, counts)
    count = int(np.clip(len(texts) // 50, 1, 256))
    subjects = spherical_k_means(passage_vectors, count, 1, np.random.default_rng(seed()))
    return Index(
        terms,
        term_starts=np.append(0, np.cumsum(counts)),
        positions=positions_by_word(stream),
        term_vectors=packed(term_vectors),
        rarity=rarity(counts),
        starts=starts,
        passage_vectors=packed(passage_vectors),
        subjects=subjects[:, 0].astype(np.int32),
        texts=texts,
        books=_books(corpus, texts, passage_vectors),
        spans=spans,
    )


def _books(corpus: Corpus, texts: Matrix, vectors: Matrix) -> Matrix:
    """A number for each passage, shared by those that run on from one another."""
    new = [index == 0 or text.book != corpus[index - 1].book for index, text in enumerate(corpus)]
    books = np.cumsum(new, dtype=np.int32)[texts]
    # Texts that take up each other's topics, such as chapters or a diary's entries, are one book.
    ends = np.flatnonzero(np.diff(books))
    if len(ends) >= 20 and (vectors[ends] * vectors[ends + 1]).sum(axis=1).mean() > 0.25:
        return np.zeros_like(books)
    return np.asarray(books)


def _cut(corpus: Corpus, numbering: Matrix, words: int, index: int) -> _Cut:
    text, (tokens, pieces) = corpus[index], corpus.tokens.located(index)
    terms = numbering[tokens]
    sentences = np.cumsum(terms >= 0)[tokens == corpus.tokens.end]
    terms, pieces = terms[terms >= 0], pieces[terms >= 0]
    paragraphs = pieces.searchsorted(paragraph_starts(text))
    starts = np.array(
        passage_starts(paragraphs.tolist(), sentences.tolist(), len(terms), words), int
    )
    edges = np.append(text.offsets()[pieces[starts]], text.span()[1])
    return _Cut(terms, starts, np.column_stack([edges[:-1], edges[1:]]).astype(np.int32))


def passage_starts(
    paragraphs: list[int], sentences: list[int], length: int, words: int
) -> list[int]:
    """End a passage with the first paragraph that gives it half of `words`.

    If that would make it over twice `words`, end it with a sentence, or failing that anywhere.
    """
    starts, at = [], 0
    while at < length:
        starts.append(at)
        endings = _next(paragraphs, at + words // 2, length), _next(sentences, at + words, length)
        at = next((end for end in endings if end <= at + 2 * words), at + words)
    return starts


def _next(edges: list[int], least: int, length: int) -> int:
    place = bisect_left(edges, least)
    return edges[place] if place < len(edges) else length


def _vectors(stream: Matrix, starts: Matrix, counts: Matrix) -> tuple[Matrix, Matrix]:
    """A vector for each of the commoner terms, and their weighted mean for each passage."""
    size = int(np.clip(np.count_nonzero(counts >= 2), 1, VOCABULARY))
    # The commonest words say nothing of a topic, and without them a sample goes twice as far.
    common = np.count_nonzero(counts > max(len(stream) // 1000, 200))
    kept = stream >= min(common, size // 2)
    starts = np.append(0, np.add.reduceat(kept, starts[:-1], dtype=np.int32).cumsum()).astype(
        np.int32
    )
    words = stream[kept] + 1
    words[words > size] = UNKNOWN
    sample = Stream(words, starts, starts).sample()
    sampled = np.bincount(sample.words, minlength=size + 1)
    vectors = topic_vectors(sample, sampled, _DIMENSIONS, np.random.default_rng(seed()))
    weights = np.append(np.float32(0), rarity(counts)[:size])
    bags = sparse.csr_array((weights[words], words, starts), (len(starts) - 1, size + 1))
    means = unit(bags @ vectors)
    # With few passages, their mean would take away what is particular to each.
    return vectors[1:], unit(means - means.sum(axis=0) / (len(means) + 10))
