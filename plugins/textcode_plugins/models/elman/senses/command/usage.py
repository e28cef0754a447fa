"""How authors or texts differ in the senses that they use."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from textcode.plugin import HeatMap, Matrix, Table
from textcode_plugins.models.elman.senses.tagging import SenseTagger

_LEAST_SHOWN = 5


@dataclass(frozen=True)
class Usage:
    """Compares authors if every text has one and there are several, and otherwise texts."""

    tagger: SenseTagger
    # Each polysemous word, and the way in which it is shown.
    words: dict[str, str]

    @cached_property
    def unit(self) -> str:
        corpus = self.tagger.text.corpus
        several = len(corpus.authors) > 1 and all(text.author for text in corpus)
        return "author" if several else "text"

    @cached_property
    def groups(self) -> list[str]:
        corpus = self.tagger.text.corpus
        return corpus.authors if self.unit == "author" else corpus.names

    @cached_property
    def counts(self) -> dict[str, Matrix]:
        """`[group, sense]` for each word."""
        running = self.tagger.text
        group_of = np.arange(len(running.corpus))
        if self.unit == "author":
            group_of = np.searchsorted(self.groups, [text.author or "" for text in running.corpus])
        counts = {}
        for word in self.words:
            assigned = self.tagger.assignment(word)
            senses = len(self.tagger.inventory.divisions[word].mixture)
            counts[word] = np.zeros((len(self.groups), senses), np.int64)
            np.add.at(
                counts[word], (group_of[running.text_of(assigned.positions)], assigned.senses), 1
            )
        return counts

    def table(self) -> Table:
        rows = [
            (self.words[word], group, sense, count, count / sum(row))
            for word, counts in self.counts.items()
            for group, row in zip(self.groups, counts.tolist(), strict=True)
            if any(row)
            for sense, count in enumerate(row, 1)
        ]
        return Table.of_rows(
            ("word", "group", "sense", "occurrences", "share"),
            rows,
            title=f"Senses by {self.unit}",
            formats={"share": ".0%"},
        )

    def differences(self) -> Table:
        """For each sense, who uses it most and least, of those who use the word often enough."""
        rows = []
        strengths = {word: cramers_v(counts) for word, counts in self.counts.items()}
        for word in sorted(strengths, key=lambda word: -strengths[word]):
            users, shares = self._shares(word)
            for sense, column in enumerate(shares.T if len(users) > 1 else (), 1):
                most = users[column.argmax()], column.max()
                least = users[column.argmin()], column.min()
                rows.append((self.words[word], sense, *most, *least, strengths[word]))
        columns = ("word", "sense", "most", "most_share", "least", "least_share", "cramers_v")
        return Table.of_rows(
            columns,
            rows,
            title=f"The {self.unit}s that use each sense most and least",
            show=columns[:-1],
            formats={"most_share": ".0%", "least_share": ".0%", "cramers_v": ".2f"},
        )

    def chart(self) -> HeatMap:
        """Shares for the first few words; blank where a group hardly uses the word."""
        columns, blocks = [], []
        for word, counts in list(self.counts.items())[:8]:
            totals = counts.sum(axis=1, keepdims=True)
            columns += [f"{self.words[word]}#{sense + 1}" for sense in range(counts.shape[1])]
            blocks.append(np.where(totals >= _LEAST_SHOWN, counts / totals.clip(1), np.nan))
        return HeatMap(
            f"Senses by {self.unit}",
            self.groups,
            columns,
            np.hstack(blocks),
            value_label="share of the word's occurrences",
            row_label=self.unit,
            column_label="sense",
            caption=f"A cell is blank where the word occurs fewer than {_LEAST_SHOWN} times.",
        )

    def _shares(self, word: str) -> tuple[list[str], Matrix]:
        totals = self.counts[word].sum(axis=1)
        users = np.flatnonzero(totals >= _LEAST_SHOWN)
        return [self.groups[user] for user in users], self.counts[word][users] / totals[users, None]


def cramers_v(counts: Matrix) -> float:
    """From 0, if every group uses the senses in the same shares, to 1. Less what chance gives."""
    counts = counts[counts.any(axis=1)][:, counts.any(axis=0)]
    if min(counts.shape) < 2:
        return 0.0
    (groups, senses), total = counts.shape, counts.sum()
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / total
    excess = ((counts - expected) ** 2 / expected).sum() - (groups - 1) * (senses - 1)
    return float(np.sqrt(max(excess, 0) / total / (min(groups, senses) - 1)))
