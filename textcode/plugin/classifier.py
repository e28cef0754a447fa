"""Classifiers learn from known authors and score each of them for a text."""

from __future__ import annotations

from abc import abstractmethod

from textcode.corpus.corpus import Corpus
from textcode.plugin.component import Component
from textcode.plugin.measure import Matrix
from textcode.storage.state import State


class Classifier(Component):
    """Scores the candidates for a text's author. The host's analyses calibrate the scores."""

    kind = "classifier"

    @abstractmethod
    def fit(self, known: Corpus) -> State:
        """Learn the authors of `known`."""

    @abstractmethod
    def scores(self, state: State, texts: Corpus) -> Matrix:
        """A row for each text and a column for each of `known.authors`; higher is likelier."""
