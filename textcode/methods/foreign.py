"""Whether a text is in another language than some reference texts, whichever theirs is."""

import numpy as np

from textcode.corpus.corpus import Corpus
from textcode.methods.linear_algebra import Matrix
from textcode.storage.state import State

_COMMON_WORDS = 100
# A text is foreign when the common words make up less than this times their usual share.
# Kindred languages, such as Spanish and French, reach about 0.4.
_FOREIGN = 0.5


def learn_language(reference: Corpus) -> State:
    """The reference texts' `common` words, and their `usual_share` of a text."""
    common = reference.words.most_frequent(_COMMON_WORDS, culling=0.51)
    shares = reference.words.frequencies(common).sum(axis=1)
    return {"common": common, "usual_share": float(np.median(shares))}


def is_foreign(language: State, texts: Corpus) -> Matrix:
    """Whether each text is in another language, or garbled."""
    shares = texts.words.frequencies(language["common"]).sum(axis=1)
    least = _FOREIGN * language["usual_share"]
    # A short text must fall a standard error below the mark.
    foreign: Matrix = shares < least - np.sqrt(least / np.maximum(texts.words.lengths, 1))
    return foreign
