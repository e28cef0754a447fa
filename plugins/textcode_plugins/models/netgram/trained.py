"""A trained NETgram: its categories' vectors, and what it expects next."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from textcode.plugin import Result, State, Trained, UsageError, Vectors, brown_tags, fold_word

from .lexicon import Lexicon
from .network import Network, Shape
from .ngrams import BLANK
from .report import describe
from .typed import read_typed

FEW_WORDS = 5000
BEAM = 64


class Grammar(Trained):
    def __init__(self, state: State) -> None:
        self.state = state
        self.lexicon = Lexicon(**state["lexicon"])
        self.network = Network(Shape(**state["shape"]), state["weights"])
        sizes = {len(self.lexicon.names), *map(len, state["features"].values())}
        if sizes != {self.network.shape.categories}:
            raise ValueError("the model's arrays do not fit together")

    def vectors(self, layer: str | None = None) -> Vectors:
        """The bigram network's micro features, for each category that the texts had."""
        if (layer or "mf1").lower() not in self.state["features"]:
            raise UsageError(f"A NETgram has no layer {layer!r}", "Give mf1 or mf2.")
        totals = self.lexicon.totals
        rows = np.argsort(-totals, kind="stable")[: np.count_nonzero(totals)]
        matrix = self.state["features"][(layer or "mf1").lower()][rows]
        return Vectors(
            [self.lexicon.names[row] for row in rows], matrix, totals[rows], None, self.notes
        )

    @cached_property
    def notes(self) -> dict[str, str]:
        """Example words for each tag, after a description if it is one of Brown's."""
        names = self.lexicon.names
        notes = {names[BLANK]: brown_tags.CATEGORIES[brown_tags.BLANK_NAME]}
        if self.state["tagged"]:
            described = brown_tags.CATEGORIES if list(names) == list(brown_tags.CATEGORIES) else {}
            for category, name in enumerate(names[1:], 1):
                parts = (described.get(name), " ".join(self.lexicon.examples(category)))
                notes[name] = ": ".join(filter(None, parts))
        return notes

    def item_of(self, word: str) -> str | None:
        """The category that a word most often has, if the texts had the word."""
        folded = self.tokenizer.fold(fold_word(word)).lower()
        known = next((each for each in (word, folded) if each in self.lexicon.index), None)
        return known and self.lexicon.names[int(self.lexicon.counts(known).argmax())]

    def predict(self, context: str) -> Sequence[tuple[str, float]]:
        """A typed word may have several tags, so every likely reading of the text has a say."""
        readings = np.full((1, self.network.shape.order - 1), BLANK)
        weights = np.ones(1)
        typed = read_typed(context, self.lexicon, self.tokenizer, self.state["tagged"])
        for likelihoods in typed:
            joint = weights[:, None] * self.network.predict(readings) * likelihoods
            best = np.argsort(-joint, axis=None, kind="stable")[
                : min(BEAM, np.count_nonzero(joint))
            ]
            rows, categories = np.unravel_index(best, joint.shape)
            readings = np.column_stack([categories, readings[rows, :-1]])
            weights = joint[rows, categories] / joint[rows, categories].sum()
        shares = (weights @ self.network.predict(readings))[1:]
        shares /= shares.sum()
        names = self.lexicon.names[1:]
        return [(names[row], float(shares[row])) for row in np.argsort(-shares, kind="stable")]

    def doubts(self) -> list[str]:
        if self.lexicon.totals[1:].sum() < FEW_WORDS:
            return [f"From under {FEW_WORDS:,} words, NETgram learns little. Give more text."]
        return []

    def describe(self) -> Result:
        return describe(self)
