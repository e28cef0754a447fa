"""The `attribute` command."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from textcode.plugin import (
    MODEL_FILE,
    UNITS,
    Analysis,
    Argument,
    Corpus,
    Option,
    Result,
    Source,
    Unit,
    check_output,
    named,
)
from textcode_plugins.attribution.attributor import (
    ABSENT,
    DEFAULT_METHOD,
    Absent,
    Background,
    Method,
    attributor_for,
)

Known = Annotated[Source, Argument("Texts of known authors, or a saved attributor.")]
Questioned = Annotated[Corpus, Argument("The texts in question.", many=True)]
Split = Annotated[
    Unit | None,
    Option(
        "Judge each chapter, scene or passage of N words of the questioned texts.", 1, metavar=UNITS
    ),
]
Overlap = Annotated[int, Option("Let neighbouring passages share N words.", 0)]


@dataclass(frozen=True)
class Attribute(Analysis):
    """Who wrote this?

    Names the likeliest known author of each questioned text, with a calibrated probability and
    a verdict: attributed, uncertain, or none of these. Several witnesses must agree, and the text
    must resemble the author's. With --split it goes through a long text passage by passage.
    """

    name = "attribute"
    topic = "Style and authorship"
    takes_overlap = True
    example = (
        "textcode attribute @sample/known @sample/questioned\n"
        "textcode attribute @sample/known @sample/questioned --table evidence"
    )

    known: Known
    questioned: Questioned
    method: Method = named(DEFAULT_METHOD)
    absent: Absent = ABSENT
    split: Split = None
    save: Annotated[Path | None, Option("Save the attributor, to give as KNOWN later.")] = None
    background: Background = None
    overlap: Overlap = 0

    def run(self) -> Result:
        from textcode_plugins.attribution.attribute.verdicts import present

        model = attributor_for(self.method, self.known, self.questioned)
        if self.save:
            model.check_storable()
            check_output(self.save, MODEL_FILE)
        attributor = model.of(self.known, self.background)
        works = self.questioned.read_with(attributor.tokenizer)
        texts = works.split(self.split, self.overlap)
        judgement = attributor.judge(texts, self.absent)
        result = present(attributor, judgement, (works, texts) if self.split else None)
        if self.save:
            attributor.save(self.save)
            result.summary["saved"] = str(self.save)
            result.answer += f"\nSaved as {self.save}."
        return result
