"""The features of the codes measure in a model file of format 1."""

import numpy as np

from textcode.plugin import FeatureSet, NgramFeatures, State, features_named
from textcode_plugins.models.elman.codes.usage import Usage


def from_format_1(words: list[str], punctuation: bool, features: State) -> FeatureSet:
    kinds = [features_named("words", ngram=order, punctuation=punctuation) for order in (1, 2)]
    grams = np.arange(len(words))[:, None], features["pairs"]
    usage = {"words": words, "codes": features["codes"], "neighbors": features["neighbors"]}
    states = [NgramFeatures.state_of(words, each) for each in grams]
    return FeatureSet([*kinds, Usage(punctuation=punctuation)], [*states, usage])
