"""The `hands` command."""

from dataclasses import dataclass
from typing import Annotated

from textcode.plugin import (
    UNITS,
    Analysis,
    Argument,
    Corpus,
    Option,
    Result,
    TextcodeError,
    Unit,
    UsageError,
    named,
)
from textcode_plugins.attribution.attribute import Known
from textcode_plugins.attribution.attributor import (
    ABSENT,
    DEFAULT_METHOD,
    Attributor,
    Background,
    Method,
)


@dataclass(frozen=True)
class Hands(Analysis):
    """Who wrote which part?

    Divides a play, a continuation or any joint work into stretches, and gives each to a known
    author or to someone else, with a probability. A work by one hand stays whole.
    """

    name = "hands"
    topic = "Style and authorship"
    example = (
        "textcode hands @sample @sample-joint\ntextcode hands @sample @sample-joint --table shares"
    )

    known: Known
    text: Annotated[Corpus, Argument("The works to divide.", many=True)]
    method: Method = named(DEFAULT_METHOD)
    absent: Annotated[
        float,
        Option(
            "The chance, before reading a work, that it is someone else's; in a joint work this "
            "falls mostly on the small hands. Give 0 if all must be by the known authors.",
            0,
            0.99,
            metavar="SHARE",
        ),
    ] = ABSENT
    split: Annotated[
        Unit | None,
        Option(
            "Change hands only between chapters, scenes or passages of N words.", 1, metavar=UNITS
        ),
    ] = None
    overlap: Annotated[int, Option("Refused here, as each word has one author.", 0)] = 0
    background: Background = None
    no_text: Annotated[bool, Option("Leave the text itself out of an HTML report.")] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.overlap:
            raise UsageError(
                "hands gives each word to one author, so its stretches cannot overlap",
                "Leave --overlap out, or use `textcode attribute` with --split and --overlap.",
            )

    def run(self) -> Result:
        from textcode_plugins.attribution.hands.division import divide
        from textcode_plugins.attribution.hands.presentation import present

        if self.text.is_table:
            raise TextcodeError("A frequency table has no parts to divide", "Give the text itself.")
        attributor = Attributor(self.method).of(self.known, self.background)
        works = divide(attributor, self.text, self.absent, self.split)
        return present(attributor, works, self.absent, with_text=not self.no_text)
