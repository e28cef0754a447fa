"""The `compare` command."""

from dataclasses import dataclass
from typing import Annotated

from textcode.plugin import Analysis, Argument, Corpus, Measure, Option, Result, named


@dataclass(frozen=True)
class Compare(Analysis):
    """Which texts are alike in style?

    Finds each text's nearest neighbour, and a tree of groups with the share of resamplings that
    supports each. With --against, each text is ranked against those, which alone supply the
    statistics.
    """

    name = "compare"
    topic = "Style and authorship"
    example = "textcode compare @sample\ntextcode compare @sample --measure burrows --words 100"

    paths: Annotated[Corpus, Argument("Files, folders, globs or @corpora.", many=True)]
    against: Annotated[Corpus | None, Option("Rank each text against these instead.")] = None
    measure: Annotated[Measure, Option("How to measure style.")] = named("codes")

    def run(self) -> Result:
        from textcode_plugins.analyses.compare.comparison import Comparison
        from textcode_plugins.analyses.compare.presentation import present

        return present(Comparison(self.paths, self.against, self.measure))
