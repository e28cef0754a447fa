"""The `codes` measure."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from textcode.plugin import Corpus, Matrix, Option, ProfileMeasure, State
from textcode_plugins.measures.classic import Culling, Words, cosine_distances, culled_share


@dataclass(frozen=True)
class Codes(ProfileMeasure):
    """Cosine distance on words, word pairs and the Elman codes beside common words, less the
    ways in which a text varies within itself."""

    name = "codes"

    words: Words = 4000
    culling: Culling = 0
    punctuation: Annotated[bool, Option("Count commas, stops and the like as words.")] = True
    model: Annotated[
        Path | None, Option("Take the codes from this saved model instead of training them.")
    ] = None

    def fit(self, reference: Corpus) -> tuple[State, Matrix]:
        from .fitting import fit

        return fit(reference, self.words, culled_share(self.culling), self.punctuation, self.model)

    def profiles(self, state: State, texts: Corpus) -> Matrix:
        from .profiles import profiles

        return profiles(state, texts, self.model)

    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        return cosine_distances(ours, theirs)
