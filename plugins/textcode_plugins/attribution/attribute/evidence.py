"""Why each text went to its author: the weightiest features, and where they stand in it."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

import numpy as np

from textcode.plugin import Bars, Clue, Corpus, Mark, Table, Text, excerpt
from textcode_plugins.attribution.attributor.trained import TrainedAttributor

CLUES = 5
_MARGIN = 30
_COLUMNS = ("text", "feature", "kind", "favours", "weight", "rate", "author_rate", "runner_up_rate")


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

    def table(self) -> Table:
        rows = []
        for _, group in groupby(range(len(self._clues)), lambda row: self._texts[row].book):
            found = [(row, clue) for row in group for clue in self._clues[row]]
            examples = _examples([(self._texts[row], clue) for row, clue in found])
            rows += [
                (
                    *(self._texts[row].name, clue.feature, clue.kind, self._favoured(row, clue)),
                    *(clue.weight, clue.rate, *clue.author_rates[list(self._pairs[row])].tolist()),
                    *example,
                )
                for (row, clue), example in zip(found, examples, strict=True)
            ]
        shown = ["feature", "favours", "rate", "author_rate", "runner_up_rate", "line"]
        return Table.of_rows(
            (*_COLUMNS, "line", "example"),
            rows,
            title="What weighs most for the author and the runner-up (rates per 1,000 words)",
            show=shown if len(self._texts) == 1 else ["text", *shown[:-1]],
            formats=dict.fromkeys(_COLUMNS[4:], ".2f") | {"line": "d"},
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

    def chart(self) -> Bars:
        clues = sorted(self._clues[0], key=lambda clue: -clue.weight)
        return Bars(
            f"What weighs most in {self._texts[0].name}",
            [f"{clue.feature} (absent)" if not clue.rate else clue.feature for clue in clues],
            [clue.weight for clue in clues],
            [self._favoured(0, clue) for clue in clues],
            value_label="weight",
            caption="Bars to the right speak for the likeliest author, those to the left for the "
            "runner-up. The verdict rests on thousands of such features.",
        )


def _examples(found: list[tuple[Text, Clue]]) -> list[tuple[int | None, str | None]]:
    """The line and the surrounding words of each clue, for texts of one document."""
    marks = {n: _mark(*each) for n, each in enumerate(found) if each[1].piece is not None}
    if not marks:
        return [(None, None)] * len(found)
    first = found[0][0]
    written, lines = first.document().text, first.lines(np.array([m.start for m in marks.values()]))
    examples = {
        number: (line, excerpt(written, [mark], _MARGIN))
        for (number, mark), line in zip(marks.items(), lines.tolist(), strict=True)
    }
    return [examples.get(number, (None, None)) for number in range(len(found))]


def _mark(text: Text, clue: Clue) -> Mark:
    offsets = text.offsets()[clue.piece :][: len(clue.feature.split()) + 1]
    return Mark(int(offsets[0]), int(offsets[-1]))
