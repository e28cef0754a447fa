"""The `breaks` command."""

from dataclasses import dataclass
from typing import Annotated

from textcode.plugin import (
    Analysis,
    Argument,
    ChoosesFeatures,
    Corpus,
    Option,
    Result,
    caution,
    features_named,
    like_with_like,
)

WORDS, LEAST_OCCURRENCES = 1000, 3


@dataclass(frozen=True)
class Breaks(ChoosesFeatures, Analysis):
    """Where does the style change?

    Looks inside each text, by chapters where there are enough and by passages otherwise, and
    lists the changes that novels by one author seldom reach. It needs no candidate authors. A
    break may be a second hand, or only a new narrator or subject.
    """

    name = "breaks"
    topic = "Style and authorship"
    example = "textcode breaks @sample --join --split 250"

    paths: Annotated[Corpus, Argument("Files, folders, globs or @corpora.", many=True)]
    alpha: Annotated[float, Option("List breaks with a p-value up to this.", 0.001, 0.5)] = 0.05
    join: Annotated[bool, Option("Read the texts, in name order, as parts of one work.")] = False

    def run(self) -> Result:
        from textcode_plugins.analyses.breaks.findings import examine_all
        from textcode_plugins.analyses.breaks.presentation import present

        usual = features_named("words", min_count=LEAST_OCCURRENCES, words=WORDS)
        kinds = self.chosen(usual, words=WORDS)
        if kinds != [usual]:
            caution("The p-values were fitted on common words; with other features they are rough.")
        texts = like_with_like(self.paths, self.traits_read) if self.join else self.paths
        return present(
            examine_all(texts, kinds, self.join, self.alpha), self.alpha, kinds == [usual]
        )
