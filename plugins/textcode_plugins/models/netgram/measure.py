"""The `netgram` measure."""

from dataclasses import dataclass

from textcode.plugin import Corpus, Matrix, ProfileMeasure, State, cosine_distances
from textcode_plugins.models.netgram.model import Classes


@dataclass(frozen=True)
class Departures(ProfileMeasure):
    """Cosine distance on how each text's sequences of word classes depart from NETgram's
    predictions."""

    name = "netgram"
    edition_traits = ("accents", "capitals", "punctuation")

    classes: Classes = None

    def fit(self, reference: Corpus) -> tuple[State, Matrix]:
        from textcode_plugins.models.netgram.departures import fit

        return fit(reference, self.classes)

    def profiles(self, state: State, texts: Corpus) -> Matrix:
        from textcode_plugins.models.netgram.departures import profiles

        return profiles(state, texts)

    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        return cosine_distances(ours, theirs)
