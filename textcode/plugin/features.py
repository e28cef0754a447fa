"""Features say what is counted. Every method reads the table that they give."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, ClassVar, Literal

import numpy as np

from textcode.corpus.corpus import Corpus
from textcode.errors import UsageError
from textcode.methods.feature_table import FeatureTable
from textcode.methods.linear_algebra import Matrix
from textcode.methods.ngrams import LONGEST
from textcode.plugin.component import Component
from textcode.plugin.options import Option, Options
from textcode.storage.state import State


@dataclass(frozen=True, kw_only=True)
class Selection(Options):
    """Which features to keep. An option left as None is the method's own to choose."""

    ngram: Annotated[
        int | None, Option("Count sequences of this many words or symbols.", 1, LONGEST)
    ] = None
    words: Annotated[
        int | None, Option("How many of the commonest features to use; 1,000 in a Delta.", min=1)
    ] = None
    start_at: Annotated[
        int | None, Option("Pass over the N − 1 most frequent features.", min=1)
    ] = None
    culling: Annotated[
        float | None,
        Option("Use only features found in this percentage of the texts.", 0, 100, "PERCENT"),
    ] = None
    punctuation: Annotated[bool | None, Option("Count commas, stops and the like.")] = None
    word_list: Annotated[Path | None, Option("Count only these words, one to a line.")] = None
    skip_words: Annotated[
        Literal["pronouns"] | Path | None,
        Option("Never count pronouns, or the words in a file.", metavar="pronouns|FILE"),
    ] = None

    def __post_init__(self) -> None:
        super().__post_init__()
        # It is a percentage, as in stylo, so 0.4 is surely a slip.
        if self.culling and self.culling < 1:
            raise UsageError(
                f"--culling is a percentage, and {self.culling:g} would cull nothing",
                f"Give {100 * self.culling:g} for {self.culling:.0%} of the texts.",
            )


@dataclass(frozen=True, kw_only=True)
class Features(Selection, Component):
    """Something to count in texts."""

    kind = "features"
    # False where a value may be negative, as a residual is, and so is no count of occurrences.
    counted: ClassVar[bool] = True

    @abstractmethod
    def fit(self, reference: Corpus) -> State:
        """Which columns the table has, commonest first. The state holds no running text."""

    @abstractmethod
    def count(self, state: State, texts: Corpus) -> FeatureTable:
        """A row for each text, which does not depend on the other texts."""

    @abstractmethod
    def names(self, state: State) -> Sequence[str]:
        """Each column as a reader would know it."""

    def width(self, state: State) -> int:
        return len(self.names(state))

    def locate(
        self, state: State, texts: Corpus, wanted: Sequence[tuple[int, int]]
    ) -> list[Matrix]:
        """For each text and column, the pieces at which it occurs, as `Text.offsets` counts."""
        return [np.empty(0, np.int32) for _ in wanted]

    @property
    def noun(self) -> str:
        """What evidence calls one of these features."""
        return self.name
