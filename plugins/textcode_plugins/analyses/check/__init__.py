"""`textcode check`: what was read, and what in it would mislead an analysis."""

from dataclasses import dataclass
from typing import Annotated

from textcode.plugin import Analysis, Argument, Corpus, Result


@dataclass(frozen=True)
class Check(Analysis):
    """Is my corpus sound?

    Lists each text with its author, length, language, encoding and chapters, and looks for empty
    and short texts, duplicates, mixed languages, garbled characters, OCR noise and faults in the
    authors' names and shares.
    """

    name = "check"
    topic = "Texts and models"
    example = "textcode check @sample\ntextcode check @sample @sample-chinese --table findings"

    corpus: Annotated[Corpus, Argument("The texts to check.", metavar="PATH", many=True)]

    def run(self) -> Result:
        from textcode_plugins.analyses.check.report import report

        return report(self.corpus, self)
