"""Measures turn texts into distances."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from numpy.typing import NDArray

from textcode.corpus.corpus import Corpus
from textcode.corpus.editions import Trait
from textcode.plugin.component import Component
from textcode.storage.cache import cached
from textcode.storage.state import State

Matrix = NDArray[Any]


class Measure(Component):
    """How far apart texts are in style."""

    kind = "measure"

    @property
    def edition_traits(self) -> tuple[Trait, ...]:
        """What `compare` leaves out of every text for this measure, if some texts lack it."""
        return ()

    @abstractmethod
    def distances(self, texts: Corpus, reference: Corpus) -> Matrix:
        """A row for each text and a column for each reference text.

        Word lists, means and models come from `reference` alone. The two may be one object.
        """


class ProfileMeasure(Measure):
    """A measure that gives each text a row of features, and compares the rows.

    In return its work is cached, nearest texts are found in blocks, an attributor that uses it
    can be saved, and groups are tested by resampling features as well as passages.
    """

    @abstractmethod
    def fit(self, reference: Corpus) -> tuple[State, Matrix]:
        """What the measure learns from the reference texts, and their profiles."""

    @abstractmethod
    def profiles(self, state: State, texts: Corpus) -> Matrix:
        """A row for each text, which does not depend on the other texts."""

    @abstractmethod
    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        """Distances between rows. A column that is zero on both sides must add nothing."""

    def feature_names(self, state: State) -> Sequence[str] | None:
        """What each column of a profile is, if the measure can say."""
        return None

    def shortened(self, state: State, profiles: Matrix, words: int) -> tuple[State, Matrix] | None:
        """A fit cut down to a shorter word list, for `between`; or None, to be fitted afresh."""
        return None

    def fitted(self, reference: Corpus) -> tuple[State, Matrix]:
        """`fit`, through the cache."""

        def build() -> State:
            state, profiles = self.fit(reference)
            return {"state": state, "profiles": profiles}

        stored = cached(("fit", self, reference), build)
        return stored["state"], stored["profiles"]

    def distances(self, texts: Corpus, reference: Corpus) -> Matrix:
        state, theirs = self.fitted(reference)
        ours = theirs if texts is reference else self.profiles(state, texts)
        return self.between(state, ours, theirs)
