"""A classifier for textcode. To start with, it is naive Bayes."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from textcode.plugin import Classifier, Corpus, Matrix, Option, State


@dataclass(frozen=True)
class Example(Classifier):
    """Naive Bayes on the counts of common words."""

    name = "NAME"
    words: Annotated[int, Option("How many of the most frequent words to use.", min=1)] = 300

    def fit(self, known: Corpus) -> State:
        words = known.words.most_frequent(self.words)
        wrote = np.array([[text.author == author for text in known] for author in known.authors])
        counts = wrote @ known.words.counts(words) + 0.5
        return {"words": words, "log_shares": np.log(counts / counts.sum(axis=1, keepdims=True))}

    def scores(self, state: State, texts: Corpus) -> Matrix:
        scores: Matrix = texts.words.frequencies(state["words"]) @ state["log_shares"].T
        return scores
