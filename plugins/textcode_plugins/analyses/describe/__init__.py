"""The `describe` command."""

from dataclasses import dataclass
from typing import Annotated

from textcode.plugin import Analysis, Argument, Corpus, Option, Result


@dataclass(frozen=True)
class Describe(Analysis):
    """How long are its sentences, how rich its vocabulary?

    Gives sentence length, word length and three measures of richness that do not depend on a
    text's length, by text and by author.
    """

    name = "describe"
    topic = "Style and authorship"
    takes_overlap = True
    example = "textcode describe @sample"

    paths: Annotated[Corpus, Argument("Files, folders, globs or @corpora.", many=True)]
    window: Annotated[int, Option("Words in the moving window of MATTR.", min=2)] = 100

    def run(self) -> Result:
        from textcode_plugins.analyses.describe.presentation import present
        from textcode_plugins.analyses.describe.statistics import measured

        return present(self.paths, measured(self.paths, self.window), self.window)
