"""Build the index of a corpus."""

import numpy as np

from textcode.plugin import (
    SENTENCE_END,
    Corpus,
    Matrix,
    TextcodeError,
    Trained,
    cluster_sums,
    nearest_centres,
    parallel_map,
    progress,
    seed,
    smooth_inverse_frequency,
    spherical_k_means,
    unit_rows,
)

from .cutting import cut_passages
from .index import Index, packed, unpacked
from .vectors import Bags, latent_semantic_vectors, model_vectors

_PASSAGES_AT_ONCE = 4096
_PASSAGES_PER_SUBJECT, _MOST_SUBJECTS = 50, 256


def build_index(corpus: Corpus, words: int, trained: Trained | None) -> Index:
    fold = corpus.tokenizer.fold
    # A suffix is written as no folded word can be: ING, NVs.
    terms = [t for t in corpus.tokens.most_frequent() if fold(t) == t and t != SENTENCE_END]
    if not terms:
        raise TextcodeError("These texts have no words to search", "Give other texts.")
    counts = corpus.tokens.totals[corpus.tokens.lookup(terms)]
    passages = cut_passages(corpus, terms, int(counts.sum()), words)
    with progress("Finding related words", 1):
        bags = Bags(passages, counts)
        if trained:
            term_vectors = model_vectors(trained, terms[: bags.size])
        else:
            term_vectors = latent_semantic_vectors(bags.sample, counts)
        weights = smooth_inverse_frequency(counts)[: bags.size, None]
        vectors, subjects = _passage_vectors(bags, term_vectors * weights, len(passages.texts))
    return Index(
        terms,
        counts,
        packed(term_vectors),
        *passages,
        passage_vectors=vectors,
        subjects=subjects,
        books=_books(corpus, passages.texts, vectors),
        model=trained.model.name if trained else None,
    )


def _passage_vectors(bags: Bags, term_vectors: Matrix, count: int) -> tuple[Matrix, Matrix]:
    """The centred mean of each passage's term vectors, packed, and its cluster among them."""
    sample = unit_rows(bags.sample @ term_vectors)
    # With few passages, their mean would take away what is particular to each.
    mean = sample.sum(axis=0) / (len(sample) + 10)
    sample = unit_rows(sample - mean)
    k = int(np.clip(len(sample) // _PASSAGES_PER_SUBJECT, 1, _MOST_SUBJECTS))
    centres = cluster_sums(
        sample, spherical_k_means(sample, k, 1, np.random.default_rng(seed())), k
    )

    def describe(first: int) -> tuple[Matrix, Matrix]:
        means = unit_rows(bags.between(first, first + _PASSAGES_AT_ONCE) @ term_vectors)
        vectors = unit_rows(means - mean)
        return packed(vectors), nearest_centres(vectors, centres)[:, 0].astype(np.uint8)

    vectors, subjects = zip(
        *parallel_map(describe, range(0, count, _PASSAGES_AT_ONCE)), strict=True
    )
    return np.concatenate(vectors), np.concatenate(subjects)


def _books(corpus: Corpus, texts: Matrix, vectors: Matrix) -> Matrix:
    """A number for each passage, shared by those that run on from one another."""
    new = [index == 0 or text.book != corpus[index - 1].book for index, text in enumerate(corpus)]
    books = np.cumsum(new, dtype=np.int32)[texts]
    # Texts that take up each other's topics, such as chapters or a diary's entries, are one book.
    ends = np.flatnonzero(np.diff(books))
    cosines = np.einsum("ij,ij->i", unpacked(vectors[ends]), unpacked(vectors[ends + 1]))
    if len(ends) >= 20 and cosines.mean() > 0.25:
        return np.zeros_like(books)
    return np.asarray(books)
