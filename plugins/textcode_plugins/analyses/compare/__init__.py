"""The `compare` command."""

import re
from dataclasses import dataclass
from typing import Annotated

from textcode.plugin import (
    Analysis,
    Argument,
    Corpus,
    Measure,
    Option,
    Result,
    UsageError,
    like_with_like,
    method_for_tables,
    named,
)

MOST_RUNS = 1000


@dataclass(frozen=True)
class Compare(Analysis):
    """Which texts are alike in style?

    Finds each text's nearest neighbour, and a tree of groups with the share of resamplings that
    supports each. Also gives a map, and principal components with their loadings. With --against,
    each text is ranked against those, which alone supply the statistics.
    """

    name = "compare"
    topic = "Style and authorship"
    takes_overlap = True
    example = "textcode compare @sample\ntextcode compare @sample --measure burrows --words 100"

    paths: Annotated[Corpus, Argument("Files, folders, globs or @corpora.", many=True)]
    against: Annotated[Corpus | None, Option("Rank each text against these instead.")] = None
    measure: Annotated[Measure, Option("How to measure style.")] = named("codes")
    consensus: Annotated[
        str | None,
        Option(
            "Repeat over these lengths of the word list, for a consensus tree and network.",
            metavar="FROM:TO:STEP",
        ),
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        if self._lengths and self.against is not None:
            raise UsageError(
                "--consensus groups one set of texts, and cannot take --against",
                "Give all the texts as PATH.",
            )
        if self._lengths and not hasattr(self.measure, "words"):
            raise UsageError(
                f"The {self.measure.name} measure has no word list for --consensus to vary",
                "Use --measure burrows.",
            )

    @property
    def _lengths(self) -> range:
        if self.consensus is None:
            return range(0)
        parts = re.fullmatch(
            r"([1-9]\d{0,8}):([1-9]\d{0,8}):([1-9]\d{0,8})", self.consensus.strip()
        )
        lengths = range(int(parts[1]), int(parts[2]) + 1, int(parts[3])) if parts else range(0)
        if not 1 <= len(lengths) <= MOST_RUNS:
            raise UsageError(
                f"--consensus cannot be {self.consensus!r}",
                f"Give FROM:TO:STEP for up to {MOST_RUNS:,} runs, such as 100:1000:100.",
            )
        return lengths

    def run(self) -> Result:
        from textcode_plugins.analyses.compare.comparison import Comparison
        from textcode_plugins.analyses.compare.presentation import present

        measure = method_for_tables(
            self.measure, "measure", self.paths, self.against, held_out=self.against is not None
        )
        texts = self.paths if self.against else like_with_like(self.paths, measure.edition_traits)
        return present(Comparison(texts, self.against, measure, self._lengths))
