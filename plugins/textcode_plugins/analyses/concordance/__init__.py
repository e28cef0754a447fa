"""The `concordance` command."""

from dataclasses import dataclass
from typing import Annotated, Literal

from textcode.plugin import Analysis, Argument, Corpus, Option, Result, UsageError


@dataclass(frozen=True)
class Concordance(Analysis):
    """Where is this used?

    Lists every occurrence of a word, phrase or pattern in its context, in any letter case, with
    counts and rates by author. In a pattern, * stands for any letters and ? for one.
    """

    name = "concordance"
    topic = "Words and grammar"
    example = (
        "textcode concordance @sample --query ferry\n"
        'textcode concordance @sample --query "the light*" --sort right'
    )

    paths: Annotated[Corpus, Argument("Files, folders, globs or @corpora.", many=True)]
    query: Annotated[tuple[str, ...], Option("A word, phrase or pattern; repeatable.")]
    sort: Annotated[
        Literal["left", "right", "match"] | None,
        Option("Sort by the words on one side, or those matched; by default, by text and line."),
    ] = None
    width: Annotated[int, Option("Characters of context on each side.", 1, 1000)] = 50
    punctuation: Annotated[
        bool, Option("A phrase must have the punctuation typed, and no other.")
    ] = True

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.query:
            raise UsageError("--query is missing", "Give a word, a phrase or a pattern.")

    def run(self) -> Result:
        from textcode_plugins.analyses.concordance.occurrences import Occurrences
        from textcode_plugins.analyses.concordance.presentation import present

        return present(Occurrences(self.paths, self.query, self.punctuation), self.sort, self.width)
