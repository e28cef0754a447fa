"""The `neighbors` command."""

from dataclasses import dataclass
from functools import partial
from typing import Annotated

import numpy as np

from textcode.plugin import (
    Analysis,
    Argument,
    Categorizes,
    Matrix,
    Model,
    Option,
    Result,
    Scatter,
    Source,
    Table,
    TextcodeError,
    Trained,
    UsageError,
    Vectors,
    caution,
    fold_word,
    listed,
    named,
    nearest_names,
    unit_rows,
    vectors_of,
)

RARE = 5
MAPPED = 200
# A neighbour needs this share of the word's own count, up to this multiple of the usual least.
LEAST_SHARE, MOST_RAISED = 0.1, 6


@dataclass(frozen=True)
class Neighbors(Analysis):
    """Which words are used alike?

    Lists the words whose codes have the highest cosine with each word given. A word stands for
    its root, for each of its senses in a model that has several, and for its category in a NETgram.
    """

    name = "neighbors"
    topic = "Words and grammar"
    example = "textcode neighbors @sample he said"

    source: Annotated[Source, Argument("A saved model, or texts to train on.")]
    words: Annotated[tuple[str, ...], Argument("The words to look up.", metavar="WORD")]
    model: Annotated[Model, Option("What to train, if given texts.")] = named("elman")
    top: Annotated[int, Option("How many neighbours to give for each word.", min=1)] = 10
    min_count: Annotated[
        int | None,
        Option("Leave out neighbours rarer than this: by default, to suit the word.", min=1),
    ] = None

    def run(self) -> Result:
        if not self.words:
            raise UsageError("No word was given", "Name at least one.")
        trained = self.source.trained(self.model)
        vectors = vectors_of(trained)
        codes = unit_rows(vectors.matrix)
        asked = self._look_up(vectors, trained)
        floors = {word: self.min_count or self._least(vectors, row) for word, row in asked.items()}

        rows, near = [], {}
        for word, row in asked.items():
            least = floors[word]
            others = np.setdiff1d(np.flatnonzero(vectors.counts >= least), row)
            if not len(others):
                raise TextcodeError(f"No other word occurs {least:,} times", "Lower --min-count.")
            cosines = np.clip((codes @ codes[row])[others], -1, 1)
            best = np.argsort(-cosines, kind="stable")[: self.top]
            near[word] = others[best]
            rows += [
                (word, rank, vectors.items[other], cosine, vectors.counts[other])
                for rank, (other, cosine) in enumerate(
                    zip(near[word], cosines[best], strict=True), 1
                )
            ]
        first = next(iter(near))
        nearest = [vectors.items[row] for row in near[first][:5]]
        nearest = [f"“{item}”" if " " in item else item for item in nearest]
        low, high = min(floors.values()), max(floors.values())
        bounds = f"{low:,}" if low == high else f"from {low:,} to {high:,}, by the word's own"
        columns = ("word", "rank", "neighbor", "similarity", "count")
        return Result(
            f"Used most like {first}: {listed(nearest)}.",
            {"words": list(asked), "items": len(codes), "min_count": low},
            {"neighbors": Table.of_rows(columns, rows, limit=len(rows))},
            {"map": partial(_map, vectors, codes, asked, near)},
            method=f"Neighbours are the items of the {trained.model.name} model whose vectors have "
            f"the highest cosine with the word's. The least count for a neighbour is {bounds}.",
        )

    def _least(self, vectors: Vectors, row: int) -> int:
        """How often a neighbour of this word must occur.

        A rare word's code is noisy, and of thousands some will land near any word by chance. A
        common word has many uses, and a much rarer one resembles it by sharing just the main one.
        """
        usual = round(np.sqrt(vectors.counts.sum()) / 50)
        wanted = np.clip(LEAST_SHARE * vectors.counts[row], usual, MOST_RAISED * usual)
        enough = np.sort(vectors.counts)[::-1][: 5 * self.top][-1]
        return int(max(1, min(np.ceil(wanted), enough)))

    def _look_up(self, vectors: Vectors, trained: Trained) -> dict[str, int]:
        """The row of each word that the model has; a word with several is named by each."""
        asked: dict[str, int] = {}
        absent = []
        for word in dict.fromkeys(self.words):
            rows = _rows(word, vectors, trained)
            if not rows:
                absent.append(TextcodeError(*self._absence(word, vectors, trained)))
            asked |= {word if len(rows) == 1 else vectors.items[row]: row for row in rows}
        if not asked:
            raise absent[0]
        caution(*map(str, absent))
        if rare := [word for word, row in asked.items() if vectors.counts[row] < RARE]:
            caution(
                f"Seen under {RARE} times, so the neighbours are mostly chance: {listed(rare)}."
            )
        return asked

    def _absence(self, word: str, vectors: Vectors, trained: Trained) -> tuple[str, str]:
        problem = f"{word!r} is not among the {len(vectors.items):,} items of {self.source.label}"
        if not word.isascii() and all(_rows(character, vectors, trained) for character in word):
            return problem, "Each character has its own code: put spaces between them."
        if len(word.replace("-", " ").split()) > 1:
            return problem, "Give each word on its own."
        return problem, nearest_names(word, vectors.items)


def _rows(word: str, vectors: Vectors, trained: Trained) -> list[int]:
    """An item as the model shows it (`ING`, `line#2`), or else every form of the word's root."""
    roots = vectors.roots or vectors.items
    for wanted, among in (
        (word, roots),
        (fold_word(word), vectors.items),
        (trained.item_of(word) if isinstance(trained, Categorizes) else None, vectors.items),
        (trained.tokenizer.root(word), roots),
        (trained.tokenizer.root(word.strip('.,;:!?"“”')), roots),
    ):
        if wanted in among:
            return [row for row, item in enumerate(among) if item == wanted]
    return []


def _map(
    vectors: Vectors, codes: Matrix, asked: dict[str, int], near: dict[str, Matrix]
) -> Scatter:
    groups = {row: word for word, row in asked.items()}
    for word, rows in near.items():
        nearest = rows[: MAPPED // len(near) + 1].tolist()
        groups |= {row: word for row in nearest if row not in groups}
    x, y = _lay_out(codes[list(groups)].astype(np.float64)).T
    return Scatter(
        "Map of the words",
        x,
        y,
        [vectors.items[row] for row in groups],
        list(groups.values()),
        caption="Each word with its neighbours. Nearer words are used more alike; the axes have "
        "no meaning.",
    )


def _lay_out(codes: Matrix) -> Matrix:
    """Metric scaling by SMACOF. The main axes alone would pile each word's neighbours on it."""
    wanted = np.sqrt(np.clip(2 - 2 * codes @ codes.T, 0, None))
    left, singular, _ = np.linalg.svd(codes - codes.mean(axis=0), full_matrices=False)
    points: Matrix = (left * singular)[:, :2]
    for _ in range(100):
        apart = np.linalg.norm(points[:, None] - points, axis=2)
        pull = wanted / np.where(apart > 0, apart, np.inf)
        points = (pull.sum(axis=1)[:, None] * points - pull @ points) / len(points)
    return points
