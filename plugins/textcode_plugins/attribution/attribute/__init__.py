"""The `attribute` command."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal

from textcode.plugin import (
    MODEL_FILE,
    Analysis,
    Argument,
    Corpus,
    Option,
    Result,
    Source,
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
    Literal["chapters"] | int | None,
    Option(
        "Judge each chapter of the questioned texts, or each passage of N words.",
        min=1,
        metavar="chapters|N",
    ),
]


@dataclass(frozen=True)
class Attribute(Analysis):
    """Who wrote this?

    Names the likeliest known author of each questioned text, with a calibrated probability and
    a verdict: attributed, uncertain, or none of these. Several witnesses must agree, and the text
    must resemble the author's. With --split it goes through a long text passage by passage.
    """

    name = "attribute"
    topic = "Style and authorship"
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

    def run(self) -> Result:
        from textcode_plugins.attribution.attribute.verdicts import present

        model = attributor_for(self.method, self.known, self.questioned)
        if self.save:
            model.check_storable()
            check_output(self.save, MODEL_FILE)
        attributor = model.of(self.known, self.background)
        texts = self.questioned.read_with(attributor.tokenizer)
        judgement = attributor.judge(texts.split(self.split) if self.split else texts, self.absent)
        result = present(attributor, judgement, rolling=self.split is not None)
        if self.save:
            attributor.save(self.save)
            result.summary["saved"] = str(self.save)
            result.answer += f"\nSaved as {self.save}."
        return result
