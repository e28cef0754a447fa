"""Describe each occurrence of a word by what an Elman model's networks expected in its place."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from textcode.plugin import State, unit_rows
from textcode_plugins.models.elman.model import numbered

from .contexts import Contexts, Describer
from .running_text import RunningText
from .word_vectors import Indices, Matrix, in_same_section

if TYPE_CHECKING:
    from textcode_plugins.models.elman.autoencoder import Autoencoder

# Tokens that a network reads before the word. Its context layer has forgotten earlier ones.
_REACH = 12
_SAMPLED_TOKENS = 1_000_000


@dataclass(frozen=True)
class PredictionSpace:
    """The networks' predictions side by side, less their means over the corpus."""

    tokens: list[str]
    autoencoder: State
    mean: Matrix
    # Each word's mean context, as in `ContextSpace`.
    typical: Matrix

    @classmethod
    def learn(cls, text: RunningText, vocabulary: list[str], model: State) -> "PredictionSpace":
        blanked, rows = (
            _autoencoder(model).with_blank(),
            _rows(text, model["tokens"])[0][:_SAMPLED_TOKENS],
        )
        sums = blanked.sum_predictions(rows, rows, len(blanked.codes))
        mean, counts = sums.sum(axis=0) / len(rows), np.bincount(rows, minlength=len(sums))
        departures = (sums - counts[:, None, None] * mean).reshape(len(sums), -1)
        # A rare word's mean context is mostly chance.
        departures[counts < 15] = departures[-1] = 0
        places = {token: row for row, token in enumerate(model["tokens"])}
        typical = unit_rows(departures[[-1, *(places.get(word, -1) for word in vocabulary)]])
        return cls(model["tokens"], _autoencoder(model).arrays(), mean, typical.astype(np.float32))

    def describer(self, text: RunningText, vocabulary: list[str]) -> Describer:
        rows, bounds = _rows(text, self.tokens)
        places = [
            text.token_places(each) + start for each, start in enumerate(bounds[:-1].tolist())
        ]
        fold = text.corpus.tokenizer.fold
        suffixes = np.array([*(fold(token) != token for token in self.tokens), False])
        return partial(self._describe, rows, bounds, np.concatenate(places), suffixes)

    def _describe(
        self, rows: Indices, bounds: Indices, places: Indices, suffixes: Indices, positions: Indices
    ) -> Contexts:
        here, offsets = places[positions][:, None], np.arange(-_REACH, _REACH + 1)
        # The word's own suffix would tell the backward network only its inflection.
        there = here + offsets + (offsets > 0) * suffixes[rows.take(here + 1, mode="clip")]
        inside = in_same_section(bounds, here, there)
        windows = np.where(inside, rows.take(there, mode="clip"), len(self.tokens))
        wanted = np.where(offsets == 0, np.arange(len(here))[:, None], -1)
        predicted = (
            _autoencoder(self.autoencoder)
            .with_blank()
            .sum_predictions(
                windows.ravel(), wanted.ravel(), len(here), np.arange(len(here) + 1) * len(offsets)
            )
        )
        both = (predicted - self.mean).reshape(len(here), -1)
        forward = both * (np.arange(both.shape[1]) < predicted.shape[2])
        return Contexts(forward, both - forward, np.zeros_like(both), np.zeros_like(both))


def _autoencoder(arrays: State) -> "Autoencoder":
    # It loads numba, which a cached answer from the words alone does without.
    from textcode_plugins.models.elman.autoencoder import Autoencoder

    return Autoencoder.from_arrays(arrays)


def _rows(text: RunningText, tokens: list[str]) -> tuple[Indices, Indices]:
    """The texts as rows of the codes, with the blank for a token that has none."""
    return numbered(text.corpus.tokens, tokens, missing=len(tokens))
