"""The `breaks` command."""

from dataclasses import dataclass
from typing import Annotated

from textcode.plugin import Analysis, Argument, Corpus, Option, Result


@dataclass(frozen=True)
class Breaks(Analysis):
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

        return present(examine_all(self.paths, self.join, self.alpha), self.alpha)
