"""The `codes` measure."""

from collections.abc import Sequence
from dataclasses import dataclass

from textcode.plugin import (
    ChoosesFeatures,
    Corpus,
    FeatureSet,
    Matrix,
    ProfileMeasure,
    State,
    cosine_distances,
    features_named,
)
from textcode_plugins.models.elman.codes import fitting, profiles
from textcode_plugins.models.elman.codes.migration import from_format_1
from textcode_plugins.models.elman.codes.usage import CodesFrom, Untrained, Usage

# Of words, pairs and usage, as chosen on English novels and PAN 2018.
WEIGHTS = (1, 0.8, 0.4)


@dataclass(frozen=True)
class Codes(ChoosesFeatures, ProfileMeasure):
    """Cosine distance on words, word pairs and the Elman codes beside common words, less the
    ways in which a text varies within itself."""

    name = "codes"
    edition_traits = ("accents", "punctuation")

    model: CodesFrom = None
    untrained: Untrained = False

    def fit(self, reference: Corpus) -> tuple[State, Matrix]:
        pairs = features_named("words", ngram=2, min_count=3)
        usual = features_named("words", ngram=1), pairs, Usage(self.model, self.untrained, ngram=1)
        kinds = self.chosen(*usual, words=4000, punctuation=True)
        weights = WEIGHTS if self.keeps_own_features else [1] * len(kinds)
        return fitting.fit(profiles.as_read(reference), kinds, weights)

    def profiles(self, state: State, texts: Corpus) -> Matrix:
        return profiles.profiles(self._features(state), state, profiles.as_read(texts))

    def between(self, state: State, ours: Matrix, theirs: Matrix) -> Matrix:
        return cosine_distances(ours, theirs)

    def feature_names(self, state: State) -> Sequence[str]:
        names = self._features(state).names
        return [*(names[column] for column in state["kept"].tolist()), "(constant)"]

    def shortened(self, state: State, profiles: Matrix, words: int) -> tuple[State, Matrix] | None:
        if (kept := self._features(state).commonest(words)) is None:
            return None
        return state, profiles.compress([*kept[state["kept"]], True], axis=1)

    def migrated(self, state: State, version: int) -> State:
        old = {name: state.pop(name) for name in ("words", "punctuation", "features")}
        return state | {"features": from_format_1(**old).state()}

    def _features(self, state: State) -> FeatureSet:
        return FeatureSet.restore(state["features"], [Usage(model=self.model), *self.features])
