"""Any measure as a classifier."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from textcode.plugin import Classifier, Corpus, Matrix, Measure, Option, ProfileMeasure, State
from textcode_plugins.attribution.works import author_numbers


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


def is_storable(method: Classifier | Measure) -> bool:
    """A measure without profiles needs the known texts themselves for every answer."""
    return isinstance(method, Classifier | ProfileMeasure)
