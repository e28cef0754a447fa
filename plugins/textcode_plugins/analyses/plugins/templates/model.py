"""A model for textcode. To start with, it describes each word by the words that follow it."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from textcode.plugin import Corpus, Model, Option, State, Trained, Vectors

CONTEXTS = 100


class Followers(Trained):
    def vectors(self, layer: str | None = None) -> Vectors:
        return Vectors(self.state["tokens"], self.state["vectors"], self.state["counts"])


@dataclass(frozen=True)
class Example(Model):
    """Word vectors from how often each common word comes next."""

    name = "NAME"
    words: Annotated[int, Option("How many of the most frequent words to use.", min=1)] = 5000

    def train(self, corpus: Corpus) -> State:
        stream = corpus.tokens
        tokens = stream.most_frequent(self.words)
        ranks = stream.renumbering(tokens, missing=len(tokens))
        pairs = np.zeros((len(tokens) + 1, CONTEXTS + 1))
        for ids in stream:
            np.add.at(pairs, (ranks[ids[:-1]], ranks[ids[1:]].clip(max=CONTEXTS)), 1)
        counts = stream.totals[stream.lookup(tokens)]
        vectors = np.sqrt(pairs[:-1] / counts[:, None])
        return {"tokens": tokens, "vectors": vectors, "counts": counts}

    def restore(self, state: State) -> Trained:
        return Followers()
