"""A measure on the letter trigrams of words."""

from collections import Counter
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from textcode.plugin import Corpus, Matrix, Option, ProfileMeasure, State


def trigrams_of(word: str) -> list[str]:
    padded = f" {word} "
    return [padded[start : start + 3] for start in range(len(word))]


def frequencies(texts: Corpus, trigrams: list[str]) -> Matrix:
    """Each distinct word is cut once; a sparse product then does the counting."""
    from scipy.sparse import csr_array  # here, since every command imports this module

    words = texts.words
    column = {trigram: number for number, trigram in enumerate(trigrams)}
    cells = [
        (column[trigram], word)
        for word in np.flatnonzero(words.totals).tolist()
        for trigram in trigrams_of(words.vocabulary[word])
        if trigram in column
    ]
    size = len(words.vocabulary)
    places = tuple(np.array(cells, int).reshape(-1, 2).T)
    in_word = csr_array((np.ones(len(cells)), places), shape=(len(trigrams), size))
    counts = np.array([in_word @ np.bincount(ids, minlength=size) for ids in words])
    return counts / np.maximum(words.lengths, 1)[:, None]


@dataclass(frozen=True)
class Trigrams(ProfileMeasure):
    """Cosine Delta on letter trigrams, which survive odd spelling and OCR errors."""

    name = "trigrams"
    trigrams: Annotated[int, Option("How many of the commonest trigrams to use.", min=1)] = 2000

    def fit(self, reference: Corpus) -> tuple[State, Matrix]:
        words = reference.words
        totals: Counter[str] = Counter()
        for word in np.flatnonzero(words.totals).tolist():
            for trigram in trigrams_of(words.vocabulary[word]):
                totals[trigram] += words.totals[word]
        # Ties go alphabetically, so that the order of the texts changes nothing.
        trigrams = sorted(totals, key=lambda each: (-totals[each], each))[: self.trigrams]
        shares = frequencies(reference, trigrams)
        mean, spread = shares.mean(axis=0), shares.std(axis=0)
        scale = 1 / np.where(spread > 1e-12, spread, np.inf)
        return {"trigrams": trigrams, "mean": mean, "scale": scale}, (shares - mean) * scale

    def profiles(self, state: State, texts: Corpus) -> Matrix:
        return (frequencies(texts, state["trigrams"]) - state["mean"]) * state["scale"]

    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        norms = np.outer(np.linalg.norm(ours, axis=1), np.linalg.norm(theirs, axis=1))
        return (1 - ours @ theirs.T / np.maximum(norms, 1e-12)).clip(0)
