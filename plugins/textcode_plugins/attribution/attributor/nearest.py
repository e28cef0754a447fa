"""Any measure as a classifier."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from textcode.plugin import Classifier, Corpus, Matrix, Measure, Option, ProfileMeasure, State


@dataclass(frozen=True)
class NearestAuthor(Classifier):
    """Scores each author by the distance to their nearest known text."""

    measure: Annotated[Measure, Option("How to measure style.")]

    def fit(self, known: Corpus) -> State:
        authors = author_numbers(known)
        if not isinstance(self.measure, ProfileMeasure):
            return {"authors": authors, "known": known}
        state, profiles = self.measure.fitted(known)
        return {"authors": authors, "measure": state, "profiles": profiles}

    def scores(self, state: State, texts: Corpus) -> Matrix:
        if isinstance(self.measure, ProfileMeasure):
            ours = self.measure.profiles(state["measure"], texts)
            distances = self.measure.between(state["measure"], ours, state["profiles"])
        else:
            distances = np.asarray(self.measure.distances(texts, state["known"]))
        order = np.argsort(state["authors"], kind="stable")
        starts = np.unique(state["authors"][order], return_index=True)[1]
        return -np.minimum.reduceat(distances[:, order].astype(float), starts, axis=1)

    def migrated(self, state: State, version: int) -> State:
        return state | {"measure": self.measure.migrated(state["measure"], version)}


def as_classifier(method: Classifier | Measure) -> Classifier:
    return method if isinstance(method, Classifier) else NearestAuthor(method)


def sums_by_author(rows: Matrix, authors: Matrix) -> Matrix:
    """A row for each author, numbered from 0, that adds up theirs."""
    order = np.argsort(authors, kind="stable")
    own = np.split(order, np.flatnonzero(np.diff(authors[order])) + 1)
    return np.array([rows[each].sum(axis=0) for each in own], float)


def author_numbers(known: Corpus) -> Matrix:
    """Each text's place in `known.authors`."""
    numbers = {author: number for number, author in enumerate(known.authors)}
    return np.array([numbers[text.author or ""] for text in known], np.int64)
