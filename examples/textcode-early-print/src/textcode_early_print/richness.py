"""The `richness` command."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from textcode.plugin import (
    Analysis,
    Argument,
    Bars,
    Corpus,
    Matrix,
    Option,
    Result,
    Table,
    TextcodeError,
    caution,
    listed,
)


def moving_ratio(ids: Matrix, window: int) -> float:
    """The share of distinct words in a window, averaged over every place of the window."""
    order = np.argsort(ids, kind="stable")
    previous = np.full(len(ids), -1)
    repeats = ids[order[1:]] == ids[order[:-1]]
    previous[order[1:][repeats]] = order[:-1][repeats]
    # A word is new in each window that holds it and starts after its previous use.
    places, windows = np.arange(len(ids)), len(ids) - window + 1
    first = np.maximum(previous + 1, places - window + 1)
    last = np.minimum(places, windows - 1)
    return float((last - first + 1).clip(0).sum() / (windows * window))


def yules_k(ids: Matrix) -> float:
    """How often, in 10,000 draws of two words, the two are the same."""
    counts = np.bincount(ids)
    return float(1e4 * (counts @ counts - len(ids)) / len(ids) ** 2)


@dataclass(frozen=True)
class Richness(Analysis):
    """How varied is each text's vocabulary?

    Gives the moving-average type-token ratio, which rises with variety, and Yule's K, which falls.
    """

    name = "richness"
    topic = "Words and grammar"
    example = "textcode richness @sample --window 200"

    paths: Annotated[Corpus, Argument("Files, folders, globs or @corpora.", many=True)]
    window: Annotated[int, Option("How many words the moving window holds.", min=2)] = 500

    def run(self) -> Result:
        rows, short = [], []
        for text, ids in zip(self.paths, self.paths.words, strict=True):
            if len(ids) < self.window:
                short.append(text.name)
            else:
                rows.append((text.name, text.author, moving_ratio(ids, self.window), yules_k(ids)))
        if not rows:
            raise TextcodeError(f"No text has {self.window} words", "Lower --window.")
        if short:
            caution(f"Left out as shorter than the window: {listed(short)}.")
        rows.sort(key=lambda row: -row[2])
        table = Table.of_rows(
            ("text", "author", "mattr", "yules_k"), rows, formats={"yules_k": ".0f"}
        )
        chart = Bars(
            "Variety of vocabulary",
            table["text"],
            table["mattr"],
            table["author"],
            value_label=f"share of distinct words in {self.window}",
        )
        return Result(
            f"{rows[0][0]} has the most varied vocabulary.",
            {"texts": len(rows), "window": self.window},
            {"richness": table},
            {"richness": chart},
            method=f"Type-token ratios were averaged over every window of {self.window} words.",
        )
