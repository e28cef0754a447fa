"""The `usage` features."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

import numpy as np

from textcode.plugin import (
    Corpus,
    Encodes,
    Features,
    FeatureTable,
    Matrix,
    Model,
    Option,
    SavedModel,
    State,
    TextcodeError,
    Trained,
    UsageError,
    features_named,
    parallel_map,
    spaced_spans,
    vectors_of,
)

CodesFrom = Annotated[
    Model | None, Option("Take the codes from this model, a kind or a file.", defaults_only=True)
]
Untrained = Annotated[bool, Option("Leave the codes random, to see what training adds.")]

CODED_WORDS = 4000
# Chosen on the English novels. Fewer lose accuracy, and leave little for training to gain.
COMMON_WORDS = 134
# The usual neighbours show in a sample of this many words and marks.
SAMPLED_PIECES = 600_000
TRAINING_PIECES = 110_000


@dataclass(frozen=True)
class Usage(Features):
    """For each of the commonest words, the Elman codes of its neighbours, less the usual."""

    name = "usage"
    counted = False

    model: CodesFrom = None
    untrained: Untrained = False

    def fit(self, reference: Corpus) -> State:
        from textcode_plugins.models.elman.codes.neighbors import mean_neighbors, train_codes

        if (self.ngram or 1) > 1:
            raise UsageError("The usage features have no --ngram", "Use --features words.")
        state: State = {}
        if self.model:
            trained = self.model.fitted(reference)
            # The added row is for the tokens that the model never met.
            codes = np.pad(_with_codes(trained).vectors().matrix, ((0, 1), (0, 0)))
            state |= {"words": list(vectors_of(trained).items), "codes": codes}
            state |= {} if isinstance(self.model, SavedModel) else {"trained": trained.state}
        else:
            state["words"] = self._word_list(reference)
            stretches = list(self._items(state, _middles(reference, TRAINING_PIECES)))
            state["codes"] = train_codes(stretches, len(state["words"]), self.untrained)
        wanted = -(-self.words // (2 * state["codes"].shape[1])) if self.words else COMMON_WORDS
        common = min(COMMON_WORDS, wanted, len(state["words"]))
        sample = self._items(state, _middles(reference, SAMPLED_PIECES))
        return state | {"neighbors": mean_neighbors(sample, state["codes"], common)}

    def count(self, state: State, texts: Corpus) -> FeatureTable:
        from textcode_plugins.models.elman.codes.neighbors import UsageCounter

        counter = UsageCounter(state["codes"], state["neighbors"])
        stream = texts.marks if self.punctuation else texts.words
        counts = np.empty((len(texts), state["neighbors"].size), np.float32)
        if self.model:
            for row, items in zip(counts, self._items(state, texts), strict=True):
                row[:] = counter.count(items, np.array([0, len(items)]))
            return FeatureTable(counts, stream.lengths)
        places = stream.renumbering(state["words"], missing=len(state["words"]))

        def count(batch: range) -> None:
            ids, _, bounds = stream.in_order(batch)
            counts[batch.start : batch.stop] = counter.count(places.take(ids), bounds)

        parallel_map(count, stream.batches)
        return FeatureTable(counts, stream.lengths)

    def names(self, state: State) -> Sequence[str]:
        common, _, dimensions = state["neighbors"].shape
        return [
            f"code {dimension} {side} {word}"
            for word in state["words"][:common]
            for side in ("before", "after")
            for dimension in range(1, dimensions + 1)
        ]

    def _word_list(self, reference: Corpus) -> list[str]:
        shared = ("start_at", "culling", "punctuation", "word_list", "skip_words")
        options = {name: getattr(self, name) for name in shared}
        words = features_named("words", words=CODED_WORDS, **options)
        listed = words.fit(reference)
        return [listed["alphabet"][place] for place in listed["grams"][:, 0].tolist()]

    def _items(self, state: State, texts: Corpus) -> Iterator[Matrix]:
        """Each text as rows of the codes."""
        if not self.model:
            stream = texts.marks if self.punctuation else texts.words
            places = stream.renumbering(state["words"], missing=len(state["words"]))
            return (places.take(ids) for ids in stream)
        if "trained" in state:
            trained = self.model.assemble(state["trained"], texts.tokenizer, {})
        else:
            trained = self.model.fitted(texts)
        model = _with_codes(trained)
        if not np.array_equal(model.vectors().matrix, state["codes"][:-1]):
            raise TextcodeError(f"{self.model} has changed since it was used", "Train again.")
        return ((rows % len(state["codes"])).astype(np.int32) for rows in model.encode(texts))


def _middles(texts: Corpus, pieces: int) -> Corpus:
    """An equal stretch from the middle of each text."""
    return texts.parts(spaced_spans(texts.sizes, 1, max(pieces // len(texts), 1)))


def _with_codes(trained: Trained) -> Encodes:
    if not isinstance(trained, Encodes):
        raise TextcodeError(
            f"A {trained.model.name} model has no codes for running text",
            "Give a model from `textcode train elman`.",
        )
    return trained
