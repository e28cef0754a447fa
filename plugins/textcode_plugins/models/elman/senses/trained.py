"""A trained multi-code model."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from textcode.plugin import Corpus, Matrix, Result, State, Table, Vectors
from textcode_plugins.models.elman.trained import WordCodes

if TYPE_CHECKING:
    from .tagging import SenseTagger


class SenseCodes(WordCodes):
    """A code for each sense, and the means to tell the senses apart in any text."""

    def __init__(self, state: State) -> None:
        super().__init__(state)
        if len(state["senses"]) != len(state["tokens"]):
            raise ValueError("the model's arrays do not fit together")
        pairs = zip(state["tokens"], state["senses"].tolist(), strict=True)
        self._rows = {pair: row for row, pair in enumerate(pairs)}
        self._collocates = {
            self._rows[word, sense]: ", ".join(words)
            for word, senses in state["collocates"]
            for sense, words in enumerate(senses)
        }

    def vectors(self, layer: str | None = None) -> Vectors:
        vectors = super().vectors(layer)
        notes = {
            vectors.items[row]: f"near {words}" for row, words in self._collocates.items() if words
        }
        return replace(vectors, notes={**vectors.notes, **notes})

    def read(self, corpus: Corpus) -> SenseTagger:
        """The texts, with this model's senses."""
        from .inventory import Inventory
        from .running_text import RunningText
        from .tagging import SenseTagger

        text = RunningText(corpus.read_with(self.tokenizer))
        return SenseTagger(Inventory.from_state(self.state["inventory"]), text)

    def encode(self, corpus: Corpus) -> Iterator[Matrix]:
        tagger = self.read(corpus)
        stream, senses = tagger.text.corpus.tokens, self.state["senses"]
        rows = np.full((len(stream.vocabulary) + 1, senses.max() + 1), -1, np.int32)
        rows[stream.lookup(self.state["tokens"]), senses] = np.arange(len(senses))
        return (rows[pair] for pair in zip(stream, tagger.token_senses(), strict=True))

    def describe(self) -> Result:
        single, state = super().describe(), self.state
        rows, words = list(self._collocates), len(state["collocates"])
        senses = {
            "item": [state["items"][row] for row in rows],
            "occurrences": state["counts"][rows],
            "collocates": list(self._collocates.values()),
        }
        divided = f"{len(rows):,} of the codes are senses of {words:,} word{'s' * (words > 1)}."
        basis = (
            "the networks' predictions"
            if "autoencoder" in state["inventory"]["space"]
            else "the words around them"
        )
        return Result(
            f"{single.answer} {divided if words else 'No word showed several senses.'}",
            {
                **single.summary,
                "codes": len(state["codes"]),
                "polysemous_words": words,
                "single_code_error": state["single_code_error"],
            },
            {**single.tables, "senses": Table(senses)},
            single.charts,
            single.cautions,
            method=f"{single.method} Occurrences were clustered into senses by {basis}.",
            highlights=single.highlights,
            show=["senses" if words else "passes"],
        )
