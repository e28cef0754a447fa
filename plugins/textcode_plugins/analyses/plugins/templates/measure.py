"""A measure for textcode. To start with, it is the Hellinger distance."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from textcode.plugin import Corpus, Matrix, Option, ProfileMeasure, State


@dataclass(frozen=True)
class Example(ProfileMeasure):
    """The Hellinger distance between the frequencies of common words."""

    name = "NAME"
    words: Annotated[int, Option("How many of the most frequent words to use.", min=1)] = 300

    def fit(self, reference: Corpus) -> tuple[State, Matrix]:
        state = {"words": reference.words.most_frequent(self.words)}
        return state, self.profiles(state, reference)

    def profiles(self, state: State, texts: Corpus) -> Matrix:
        roots: Matrix = np.sqrt(texts.words.frequencies(state["words"]) / 2)
        return roots

    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        # Imported here, since every command imports this module.
        from scipy.spatial.distance import cdist

        return np.asarray(cdist(ours, theirs))
