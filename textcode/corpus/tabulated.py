"""Texts known only from a frequency table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NoReturn

import numpy as np

from textcode.corpus.lexicon import Layer, Lexicon
from textcode.corpus.scanning import Array
from textcode.corpus.stream import Stream
from textcode.corpus.text import Text
from textcode.errors import TextcodeError, listed

# Frequencies do not say how long a text is. Each is taken to be long enough to judge.
NOMINAL_WORDS = 10_000


@dataclass(frozen=True, eq=False)
class FromTable:
    path: str
    sha256: str
    key: str
    # The commonest first.
    features: list[str]
    # A row for each text, out of its `lengths`.
    counts: Array
    lengths: Array

    def refusal(self) -> TextcodeError:
        return TextcodeError(
            f"{self.path} is a frequency table, and this needs running text",
            "Give the texts. Only a Delta or the like, on its own features, takes a table.",
        )

    def documents(self) -> NoReturn:
        raise self.refusal()

    def chapters(self, document: object) -> NoReturn:
        raise self.refusal()

    scenes = chapters


def table_among(texts: Sequence[Text]) -> FromTable | None:
    """The table that these texts are rows of. Rows are never mixed in among running texts."""
    ends = (text.origin for text in (*texts[:1], *texts[-1:]))
    return next((origin for origin in ends if isinstance(origin, FromTable)), None)


class TabulatedStream(Stream):
    """The `words` of a table's rows: its features as given, with counts but in no order."""

    def __init__(self, texts: Sequence[Text], lexicon: Lexicon, table: FromTable) -> None:
        super().__init__(texts, lexicon, "words")
        self._table = table

    @cached_property
    def _tables(self) -> list[FromTable]:
        tables: list[FromTable] = [
            text.origin for text in self._texts if isinstance(text.origin, FromTable)
        ]
        if len(tables) < len(self):
            raise self._table.refusal()
        return tables

    @cached_property
    def _layer(self) -> Layer:
        """The features that every table has."""
        shared = set.intersection(*(set(table.features) for table in set(self._tables)))
        return Layer.of((feature,) for feature in self._table.features if feature in shared)

    @cached_property
    def _counts(self) -> Array:
        columns = {}
        for table in set(self._tables):
            places = {feature: place for place, feature in enumerate(table.features)}
            columns[table] = np.array([places[each] for each in self.vocabulary], np.int64)
        rows = zip(self._tables, self._texts, strict=True)
        return np.array([table.counts[text.position, columns[table]] for table, text in rows])

    @cached_property
    def _statistics(self) -> tuple[Array, Array, Array]:
        rows = zip(self._tables, self._texts, strict=True)
        lengths = np.array([table.lengths[text.position] for table, text in rows])
        return self._counts.sum(axis=0), np.count_nonzero(self._counts, axis=0), lengths

    @property
    def precedence(self) -> Array:
        """The table's own order, which came from counts that it no longer shows."""
        return np.where(self.totals > 0, np.arange(len(self.vocabulary), 0, -1), 0)

    def counts(self, items: Sequence[str]) -> Array:
        ids = self.lookup(items)
        # A table lists only the commonest words, so one that it lacks is unknown, not unused.
        if missing := [item for item, each in zip(items, ids.tolist(), strict=True) if each < 0]:
            raise TextcodeError(
                f"The table {self._table.path} has no figures for {listed(missing, 3)}",
                "Put all the texts in one table, or give fewer --words or a --word-list.",
            )
        return self._counts[:, ids]

    def spellings(self, items: Sequence[str]) -> list[str]:  # type: ignore[override]
        return list(items)

    def _refuse(self, *arguments: object, **options: object) -> NoReturn:
        raise self._table.refusal()

    _expand = widths = tally = in_order = tallied = _refuse
