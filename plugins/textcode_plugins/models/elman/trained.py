"""A trained Elman model. Its codes can be used without loading the networks' kernels."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import numpy as np

from textcode.plugin import (
    SENTENCE_END,
    Corpus,
    Lines,
    Matrix,
    Result,
    Series,
    State,
    Table,
    TextcodeError,
    Trained,
    UsageError,
    Vectors,
    caution,
    listed,
    parallel_map,
)

if TYPE_CHECKING:
    from .autoencoder import Autoencoder

FEW_TOKENS = 5000
COLLAPSED = 0.5  # of the dimensions


class WordCodes(Trained):
    """A code for each token. A model with several overrides `vectors` and `encode`."""

    def __init__(self, state: State) -> None:
        self.state = state
        (count, dimensions), hidden = state["codes"].shape, state["to_hidden"].shape[2]
        if (
            {len(state["tokens"]), len(state["counts"]), len(state["readout"])} != {count}
            or state["to_hidden"].shape[1] != dimensions + hidden + 1
            or state["to_output"].shape[1:] != (hidden + 1, dimensions)
        ):
            raise ValueError("the model's arrays do not fit together")

    def vectors(self, layer: str | None = None) -> Vectors:
        if layer not in (None, "codes"):
            raise UsageError(f"An Elman model has no layer {layer!r}", "Its only one is codes.")
        tokens = self.state["tokens"]
        items = self.state["items"] or tokens
        notes = {SENTENCE_END: "the end of a sentence"}
        return Vectors(items, self.state["codes"], self.state["counts"], tokens, notes)

    def encode(self, corpus: Corpus) -> Iterator[Matrix]:
        """Each text as rows of `vectors()`, with -1 for a token that has no code."""
        stream = corpus.read_with(self.tokenizer).tokens
        table = stream.renumbering(self.state["tokens"])
        return (table[ids] for ids in stream)

    def predict(self, context: str) -> Sequence[tuple[str, float]]:
        from .next_word import probabilities

        # Two more positions, a word and the sentence end, stand where the prediction is wanted.
        typed = Corpus.of([f"{context} x"], self.tokenizer)
        stream, tokens = next(self.encode(typed))[:-2], typed.tokens[0][:-2]
        if unknown := [typed.tokens.vocabulary[token] for token in tokens[stream < 0]]:
            caution(f"The model has no code for {listed(unknown)}, which it read as a blank.")
        end = self.state["tokens"].index(SENTENCE_END)
        predicted = self._predictions(np.concatenate([[end], stream, [end]]))[-1, 0]
        chances, items = probabilities(self.state["readout"], predicted), self.vectors().items
        return [(items[row], float(chances[row])) for row in np.argsort(-chances, kind="stable")]

    def error_on(self, corpus: Corpus) -> float:
        """The mean of ‖prediction − code‖² over the tokens that have a code."""
        total, count = 0.0, 0
        for stream in self.encode(corpus):
            known = stream >= 0
            residuals = self._predictions(stream)[known] - self.state["codes"][stream[known], None]
            total += float(np.square(residuals).sum(dtype=np.float64)) / residuals.shape[1]
            count += len(residuals)
        if not count:
            raise TextcodeError("The model knows no word of the test texts", "Give other texts.")
        return total / count

    def autoencoder(self) -> Autoencoder:
        from .autoencoder import Autoencoder

        return Autoencoder.from_arrays(self.state)

    def _predictions(self, stream: Matrix) -> Matrix:
        autoencoder, blank = self.autoencoder().with_blank(), len(self.state["codes"])
        return autoencoder.predict(np.where(stream < 0, blank, stream), mapper=parallel_map)

    def describe(self) -> Result:
        state = self.state
        (codes, dimensions), tokens = state["codes"].shape, int(state["counts"].sum())
        epochs, numbers = len(state["errors"]), np.arange(1, len(state["entropy"]) + 1)
        ends = np.minimum(numbers * (state["renew_every"] or epochs), epochs)
        passes = {
            "pass": numbers,
            "error": state["errors"][ends - 1],
            "entropy": state["entropy"],
            "effective_rank": state["effective_rank"],
        }
        last = {name: column[-1] for name, column in passes.items() if name != "pass"}
        summary = {
            "tokens": tokens,
            "sentences": state["counts"][state["tokens"].index(SENTENCE_END)],
            "roots": len(set(state["tokens"])),
            "dimensions": dimensions,
            "hidden": state["to_hidden"].shape[2],
            "directions": len(state["to_hidden"]),
            "epochs": epochs,
            "renew_every": state["renew_every"],
            **last,
        }
        by_epoch = {"epoch": np.arange(1, epochs + 1), "error": state["errors"]}
        return Result(
            f"{codes:,} codes were learnt from {tokens:,} tokens; they use "
            f"{last['effective_rank']:.1f} of their {dimensions} dimensions, and the error went "
            f"from {state['errors'][0]:.3f} to {last['error']:.3f}.",
            summary,
            {"passes": Table(passes, limit=40), "epochs": Table(by_epoch)},
            {"training": _curves(by_epoch, passes, ends, COLLAPSED * dimensions)},
            self.doubts(),
            method=self._method(),
            highlights={
                "Codes": f"{codes:,}",
                "Dimensions in use": f"{last['effective_rank']:.1f} of {dimensions}",
                "Error": f"{last['error']:.3f}",
            },
        )

    def doubts(self) -> list[str]:
        """Why these codes may mean little."""
        rank, dimensions = self.state["effective_rank"][-1], self.state["codes"].shape[1]
        if not self.state["renew_every"]:
            return ["The codes were never renewed, so they are still random."]
        if len(self.state["to_hidden"]) == 1 and rank < COLLAPSED * dimensions:
            return [
                f"The codes have collapsed to {rank:.1f} of {dimensions} dimensions, so a low "
                "error means little and most words look alike. Drop --preset paper to prevent it."
            ]
        if self.state["counts"].sum() < FEW_TOKENS:
            return [f"From under {FEW_TOKENS:,} tokens, codes are mostly chance. Give more text."]
        return []

    def _method(self) -> str:
        published = (
            "Word codes were trained with the Elman autoencoder of Liou, Cheng, Liou and Liou "
            "(Neurocomputing, 2014)"
        )
        if len(self.state["to_hidden"]) == 1:
            return f"{published}, as published."
        return f"{published}, with textcode's backward network and whitening at each renewal."


def _curves(
    by_epoch: dict[str, Matrix], passes: dict[str, Matrix], ends: Matrix, floor: float
) -> Lines:
    return Lines(
        "Training",
        [
            Series("error", by_epoch["epoch"], by_epoch["error"]),
            Series("entropy (bits)", ends, passes["entropy"]),
            Series("effective rank", ends, passes["effective_rank"], threshold=floor),
        ],
        x_label="epoch",
        panels=True,
        caption="A falling error is progress only while the effective rank stays above the line.",
    )
