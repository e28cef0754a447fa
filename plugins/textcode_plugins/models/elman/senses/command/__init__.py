"""The `senses` command."""

from dataclasses import dataclass
from typing import Annotated

from textcode.plugin import Analysis, Argument, Corpus, Model, Option, Result
from textcode_plugins.models.elman.senses.model import (
    CANDIDATES,
    CandidatesOption,
    SensesOption,
    WordsOption,
)


@dataclass(frozen=True)
class Senses(Analysis):
    """Which meanings does a word have here?

    Divides a word's occurrences into senses by their contexts, and shows each sense's share,
    neighbours and most typical lines. With no --word, finds the most polysemous words. With
    several authors or texts, shows how they differ in the senses that they use.
    """

    name = "senses"
    topic = "Words and grammar"
    example = "textcode senses @sample --word light --senses 2\ntextcode senses @sample"

    paths: Annotated[Corpus, Argument("Files, folders, globs or @corpora.", many=True)]
    word: WordsOption = ()
    senses: SensesOption = None
    model: Annotated[
        Model | None,
        Option(
            "Use a saved model's senses, or tell senses apart by elman's predictions.",
            defaults_only=True,
        ),
    ] = None
    candidates: CandidatesOption = CANDIDATES
    top: Annotated[int, Option("How many of the most polysemous words to show.", min=1)] = 20
    examples: Annotated[int, Option("Concordance lines for each sense.", min=1)] = 3

    def run(self) -> Result:
        from textcode_plugins.models.elman.senses.command.finding import find_senses
        from textcode_plugins.models.elman.senses.command.presentation import present

        tagger, words = find_senses(self.paths, self.word, self.senses, self.model, self.candidates)
        if self.word:
            return present(tagger, words, self.examples)
        polysemous = [word for word in tagger.polysemous if word in words]
        return present(tagger, polysemous[: self.top], self.examples, surveyed=words)
