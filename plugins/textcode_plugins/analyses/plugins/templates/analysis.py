"""An analysis for textcode. To start with, it measures the length of words."""

from dataclasses import dataclass
from typing import Annotated

import numpy as np

from textcode.plugin import Analysis, Argument, Bars, Corpus, Result, Table


@dataclass(frozen=True)
class Example(Analysis):
    """How long are each text's words?"""

    name = "NAME"
    topic = "Words and grammar"
    example = "textcode NAME @sample"

    paths: Annotated[Corpus, Argument("Files, folders, globs or @corpora.", many=True)]

    def run(self) -> Result:
        names, words = self.paths.names, self.paths.words
        letters = np.array([len(word) for word in words.vocabulary])
        means = np.array([letters[ids].sum() / max(len(ids), 1) for ids in words])
        return Result(
            f"{names[means.argmax()]} has the longest words.",
            tables={"lengths": Table({"text": names, "letters": means})},
            charts={"lengths": Bars("Mean word length", names, means, value_label="letters")},
        )
