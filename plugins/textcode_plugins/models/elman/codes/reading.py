"""Texts as the codes measure reads them, with all that only reflects the edition left out."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from textcode.plugin import Corpus, Encodes, Matrix, TextcodeError, load_model, vectors_of

# Quotes, hyphens, dashes, square brackets and numbers are the printer's as much as the author's.
AUTHORS_MARKS = frozenset(",.;:!?()…、")


class Reading(NamedTuple):
    words: Matrix  # places in the word list; all other words share the place after its last
    items: Matrix  # rows of the codes, which are the same unless a saved model supplies them


@dataclass(frozen=True)
class SavedCodes:
    """A saved model's codes, and its own way to read a text."""

    model: Encodes
    codes: Matrix

    @classmethod
    def load(cls, path: Path) -> "SavedCodes":
        trained = load_model(path)
        if not isinstance(trained, Encodes):
            raise TextcodeError(
                f"{path} is a {trained.model.name} model, which has no codes for running text",
                "Give a model from `textcode train elman`.",
            )
        # The added row is for the tokens that the model never met.
        return cls(trained, np.pad(vectors_of(trained).matrix, ((0, 1), (0, 0))))


def commonest(corpus: Corpus, count: int, culling: float, punctuation: bool) -> list[str]:
    """The word list. Its marks come on top of `count`."""
    frequent = corpus.marks.most_frequent(count + 200, culling)
    if corpus.tokenizer.pretokenized:
        return frequent[:count]
    words = set([item for item in frequent if item[0].isalpha()][:count])
    marks = set(_marks_read_as(corpus, punctuation).values())
    return [item for item in frequent if item in words or item in marks]


class Reader:
    def __init__(
        self, corpus: Corpus, words: Sequence[str], punctuation: bool, saved: SavedCodes | None
    ) -> None:
        self._corpus, self._saved = corpus, saved
        self._width = np.uint16 if len(words) < 1 << 16 else np.int32
        stream = corpus.marks
        self._places = stream.renumbering(words, missing=len(words))
        if not corpus.tokenizer.pretokenized:
            read_as = _marks_read_as(corpus, punctuation)
            place = {word: number for number, word in enumerate(words)}
            for number, item in enumerate(stream.vocabulary):
                if not item[0].isalpha():
                    kept = item in read_as
                    self._places[number] = place.get(read_as[item], len(words)) if kept else -1

    def read(self, indices: Sequence[int]) -> Iterator[Reading]:
        texts, saved = self._corpus.select(indices), self._saved
        encoded = saved.model.encode(texts) if saved else iter(())
        for ids in texts.marks:
            words = self._places.take(ids)
            items = words = words.compress(words >= 0).astype(self._width)
            if saved:
                items = (next(encoded) % len(saved.codes)).astype(np.int32)
            yield Reading(words, items)


def _marks_read_as(corpus: Corpus, punctuation: bool) -> dict[str, str]:
    if not punctuation:
        return {}
    if corpus.tokenizer.name == "chinese":
        # The classics had no punctuation. Editors agree on where the pauses fall, not on the mark.
        return dict.fromkeys(AUTHORS_MARKS - set("()"), ",")
    return {mark: mark for mark in AUTHORS_MARKS}
