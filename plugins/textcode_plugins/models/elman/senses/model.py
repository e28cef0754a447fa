"""The `senses` model: its options, and training on a corpus."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import dataclass, fields
from typing import Annotated

import numpy as np

from textcode.plugin import Corpus, Option, State, Trained
from textcode_plugins.models.elman.model import Elman, numbered
from textcode_plugins.models.elman.trained import WordCodes

from .trained import SenseCodes

CANDIDATES = 400
WordsOption = Annotated[
    tuple[str, ...], Option("A word to divide into senses, in place of the commonest.")
]
SensesOption = Annotated[
    int | None,
    Option("How many senses a word has: by default, chosen from the data.", 1, 20, metavar="K"),
]
CandidatesOption = Annotated[
    int, Option("How many of the commonest words to examine, if no --word is given.", min=1)
]


@dataclass(frozen=True)
class MultiCode(Elman):
    """Word codes, with a code for each sense of a polysemous word.

    Trains an Elman model, gives each occurrence of a polysemous word to one of its senses, and
    trains on with each occurrence reading and renewing its own code. The senses of `light` are
    named light#1, light#2 and so on, commonest first.
    """

    name = "senses"
    example = "textcode train senses @sample --word light --senses 2 --save senses.npz"

    word: WordsOption = ()
    senses: SensesOption = None
    candidates: CandidatesOption = CANDIDATES

    def train(self, corpus: Corpus) -> State:
        from textcode_plugins.models.elman.autoencoder import Autoencoder

        from .asking import words_to_divide
        from .running_text import RunningText
        from .tagging import SenseTagger

        text = RunningText(corpus)
        words = words_to_divide(text, self.word, self.senses, self.candidates)
        tagger = SenseTagger.learn(text, words, self.senses, asked=bool(self.word))
        single = Elman(**{each.name: getattr(self, each.name) for each in fields(Elman)})
        start = WordCodes(single.fitted(corpus).state)
        tokens, divisions = start.state["tokens"], tagger.inventory.divisions
        widths = [len(divisions[token].mixture) if token in divisions else 1 for token in tokens]
        parents = np.repeat(np.arange(len(tokens)), widths)
        first = (np.cumsum(widths) - widths).astype(np.int32)
        stream, bounds = numbered(corpus.tokens, tokens)
        stream = first[stream] + np.concatenate(list(tagger.token_senses()))

        order = np.argsort(-np.bincount(stream, minlength=len(parents)), kind="stable")
        parents, senses = parents[order], order - first[parents[order]]
        stream = np.argsort(order).astype(np.int32)[stream]
        trained = start.autoencoder()
        autoencoder = Autoencoder(trained.codes[parents], deepcopy(trained.networks))
        shown = start.vectors().items
        return {
            **self.learn(autoencoder, stream, None if self.preset == "paper" else bounds),
            "tokens": [tokens[parent] for parent in parents],
            "items": [
                f"{shown[parent]}#{sense + 1}" if widths[parent] > 1 else shown[parent]
                for parent, sense in zip(parents.tolist(), senses.tolist(), strict=True)
            ],
            "senses": senses,
            "collocates": [[word, tagger.collocates(word)] for word in tagger.polysemous],
            "inventory": tagger.inventory.state(),
            "single_code_error": start.state["errors"][-1],
        }

    def restore(self, state: State) -> Trained:
        return SenseCodes(state)
