"""Describe each occurrence of a word by what an Elman model's networks expected in its place."""

from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

import numpy as np

from textcode.plugin import State, unit_rows
from textcode_plugins.models.elman.model import numbered

from .contexts import LEAST_EXAMPLES, Contexts, Describer
from .running_text import RunningText
from .word_vectors import Indices, Matrix, in_same_section

if TYPE_CHECKING:
    from textcode_plugins.models.elman.autoencoder import Autoencoder

# Tokens that a network reads before the word. Its context layer has forgotten earlier ones.
_REACH = 12
_SAMPLED_TOKENS = 200_000


@dataclass(frozen=True)
class PredictionSpace:
    """The networks' predictions side by side, whitened.

    On pseudo-words in ten novels, whitening both directions doubled the adjusted Rand index, and
    the forward prediction alone or a sum over nearby words did worse.
    """

    tokens: list[str]
    autoencoder: State
    # `[direction, dimension]`, and `[direction, dimension, axis]`.
    mean: Matrix
    whitening: Matrix
    # Each word's mean context, as in `ContextSpace`.
    typical: Matrix

    @classmethod
    def learn(cls, text: RunningText, vocabulary: list[str], model: State) -> "PredictionSpace":
        autoencoder, rows = _autoencoder(model).with_blank(), _rows(text, model["tokens"])[0]
        sample = autoencoder.predict(rows[:_SAMPLED_TOKENS])
        mean = sample.mean(axis=0, dtype=np.float64).astype(np.float32)
        centred = (sample - mean).reshape(len(sample), -1)
        variances, axes = np.linalg.eigh(centred.T @ centred / len(centred))
        whitening = axes / np.sqrt(variances.clip(0) + 0.01 * variances.mean() + 1e-12)
        sums = autoencoder.sum_predictions(rows, rows, len(autoencoder.codes))
        counts = np.append(np.bincount(rows, minlength=len(sums))[:-1], 0)
        departures = (sums - counts[:, None, None] * mean).reshape(len(sums), -1)
        departures[counts < LEAST_EXAMPLES] = 0
        places = {token: row for row, token in enumerate(model["tokens"])}
        typical = departures[[-1, *(places.get(word, -1) for word in vocabulary)]] @ whitening
        return cls(
            model["tokens"],
            _autoencoder(model).arrays(),
            mean,
            whitening.reshape(*mean.shape, -1),
            unit_rows(typical).astype(np.float32),
        )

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
        sides = np.einsum("psd,sda->spa", predicted - self.mean, self.whitening, optimize=True)
        nothing = np.zeros_like(sides[0])
        return Contexts(sides[0], sides[1] if len(sides) > 1 else nothing, nothing, nothing)


def _autoencoder(arrays: State) -> "Autoencoder":
    # It loads numba, which a cached answer from the words alone does without.
    from textcode_plugins.models.elman.autoencoder import Autoencoder

    return Autoencoder.from_arrays(arrays)


def _rows(text: RunningText, tokens: list[str]) -> tuple[Indices, Indices]:
    """The texts as rows of the codes, with the blank for a token that has none."""
    return numbered(text.corpus.tokens, tokens, missing=len(tokens))
