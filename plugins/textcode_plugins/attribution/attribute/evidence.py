"""Why each text went to its author: the weightiest features, and where they stand in it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from textcode.plugin import Bars, Clue, Corpus, Table, Text, lines_at
from textcode_plugins.attribution.attributor.trained import TrainedAttributor

CLUES = 5
_FIGURES = ("weight", "rate", "author_rate", "runner_up_rate")


class Evidence:
    """For each text, the clues for its first author and those for the runner-up."""

    def __init__(
        self, attributor: TrainedAttributor, texts: Corpus, pairs: Sequence[tuple[int, int]]
    ) -> None:
        self._attributor, self._texts, self._pairs = attributor, texts, pairs

    @cached_property
    def _clues(self) -> list[list[Clue]]:
        return self._attributor.clues(self._texts, self._pairs, CLUES) if self._pairs else []

    def _favoured(self, row: int, clue: Clue) -> str:
        return self._attributor.authors[self._pairs[row][clue.weight < 0]]

    def _by(self, row: int, clue: Clue) -> str:
        """Whether the text has much of the feature, or little or none."""
        rates = clue.author_rates[list(self._pairs[row])]
        # Between the two authors' rates, it is much if it speaks for the one who has more.
        bar = rates.min() if rates.argmax() == (clue.weight < 0) else rates.max()
        return "presence" if clue.rate > bar else "absence"

    def table(self) -> Table:
        rows = []
        for row, clues in enumerate(self._clues):
            rows += [
                (
                    *(self._texts[row].name, clue.feature, clue.kind, self._favoured(row, clue)),
                    *(clue.weight, clue.rate, *clue.author_rates[list(self._pairs[row])].tolist()),
                    *(*example, self._by(row, clue)),
                )
                for clue, example in zip(clues, _examples(self._texts[row], clues), strict=True)
            ]
        shown = ["feature", "favours", "by", *_FIGURES[1:], "line"]
        return Table.of_rows(
            ("text", "feature", "kind", "favours", *_FIGURES, "line", "example", "by"),
            rows,
            title="What weighs most for the author and the runner-up (rates per 1,000 words)",
            show=shown if len(self._texts) == 1 else ["text", *shown[:-1]],
            formats=dict.fromkeys(_FIGURES, ".2f") | {"line": "d"},
        )

    def rates(self) -> Table:
        features = {(c.feature, c.kind): c.author_rates for clues in self._clues for c in clues}
        authors = self._attributor.authors
        return Table(
            {
                "feature": [feature for feature, _ in features for _ in authors],
                "kind": [kind for _, kind in features for _ in authors],
                "author": authors * len(features),
                "rate": np.array(list(features.values()), float).ravel(),
            },
            title="Each feature of the evidence in every candidate, per 1,000 words",
        )

    def _label(self, clue: Clue) -> str:
        if self._by(0, clue) == "presence":
            return clue.feature
        return f"{clue.feature} ({'rare' if clue.rate else 'absent'})"

    def chart(self) -> Bars:
        clues = sorted(self._clues[0], key=lambda clue: -clue.weight)
        return Bars(
            f"What weighs most in {self._texts[0].name}",
            [self._label(clue) for clue in clues],
            [clue.weight for clue in clues],
            [self._favoured(0, clue) for clue in clues],
            value_label="weight",
            caption="Bars to the right speak for the likeliest author, those to the left for the "
            "runner-up. The verdict rests on thousands of such features.",
        )


def _examples(text: Text, clues: list[Clue]) -> list[tuple[int | None, str | None]]:
    """The line and the surrounding words of each clue that the text has."""
    firsts = {n: clue.piece for n, clue in enumerate(clues) if clue.piece is not None}
    lasts = [piece + len(clues[n].feature.split()) - 1 for n, piece in firsts.items()]
    lines = lines_at(text, list(firsts.values()), lasts) if firsts else []
    found = {n: (line.line, line.marked) for n, line in zip(firsts, lines, strict=True)}
    return [found.get(number, (None, None)) for number in range(len(clues))]
