"""The `senses` model: its options, and training on a corpus."""

from __future__ import annotations

from copy import deepcopy
from dataclasses import dataclass, fields
from typing import Annotated, Literal

import numpy as np

from textcode.plugin import Corpus, Matrix, Option, State, Trained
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
    contexts: Annotated[
        Literal["words", "predictions"],
        Option("Tell senses apart by the words around them, or by the networks' predictions."),
    ] = "words"

    def train(self, corpus: Corpus) -> State:
        from textcode_plugins.models.elman.autoencoder import Autoencoder

        single = Elman(**{each.name: getattr(self, each.name) for each in fields(Elman)})
        predictor = single.fitted(corpus) if self.contexts == "predictions" else None
        sense_counts, tagged, found = self._tag(corpus, predictor)
        start = WordCodes((predictor or single.fitted(corpus)).state)
        tokens = start.state["tokens"]
        widths = [sense_counts.get(token, 1) for token in tokens]
        parents = np.repeat(np.arange(len(tokens)), widths)
        first = (np.cumsum(widths) - widths).astype(np.int32)
        stream, bounds = numbered(corpus.tokens, tokens)
        # Text by text and in place, so that the corpus is never held twice.
        texts, counts = np.split(stream, bounds[1:-1]), np.zeros(len(parents), np.int64)
        for rows, (places, own) in zip(texts, tagged, strict=True):
            rows[:] = first[rows]
            rows[places] += own
            np.add.at(counts, rows, 1)
        order = np.argsort(-counts, kind="stable")
        parents, senses, ranks = parents[order], order - first[parents[order]], np.argsort(order)
        for rows in texts:
            rows[:] = ranks[rows]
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
            **found,
            "single_code_error": start.state["errors"][-1],
        }

    def _tag(
        self, corpus: Corpus, predictor: Trained | None
    ) -> tuple[dict[str, int], list[tuple[Matrix, Matrix]], State]:
        """Each word's number of senses, each text's places and senses past the first, and state."""
        from .asking import words_to_divide
        from .running_text import RunningText
        from .tagging import SenseTagger

        text = RunningText(corpus)
        words = words_to_divide(text, self.word, self.senses, self.candidates)
        tagger = SenseTagger.learn(text, words, self.senses, bool(self.word), predictor)
        tagged = [(np.flatnonzero(s).astype(np.int32), s[s > 0]) for s in tagger.token_senses()]
        divided = {word: len(each.mixture) for word, each in tagger.inventory.divisions.items()}
        found = {
            "collocates": [[word, tagger.collocates(word)] for word in tagger.polysemous],
            "inventory": tagger.inventory.state(),
        }
        return divided, tagged, found

    def restore(self, state: State) -> Trained:
        return SenseCodes(state)
