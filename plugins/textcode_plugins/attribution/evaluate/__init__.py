"""The `evaluate` command."""

from dataclasses import dataclass
from typing import Annotated

from textcode.plugin import (
    Analysis,
    Argument,
    Classifier,
    Corpus,
    Measure,
    Option,
    Result,
    method_for_tables,
    named,
)
from textcode_plugins.attribution.attributor import DEFAULT_METHOD


@dataclass(frozen=True)
class Evaluate(Analysis):
    """How far can I trust a method on this corpus?

    Holds out whole books in turn, attributes passages of them from the other books, and counts
    how often each method is right, whom it confuses, and whether its confidence is earned.
    """

    name = "evaluate"
    topic = "Style and authorship"
    takes_overlap = True
    example = (
        "textcode evaluate @sample\n"
        "textcode evaluate @sample --method ridge --method burrows --length 200"
    )

    paths: Annotated[Corpus, Argument("Texts of known authors.", many=True)]
    method: Annotated[
        tuple[Classifier | Measure, ...], Option("A classifier or measure to test; repeatable.")
    ] = named(DEFAULT_METHOD, "ridge", "cosine-delta")
    length: Annotated[
        tuple[int, ...],
        Option(
            "Test passages of this many words; repeatable. By default 250, 500, 1,000 and 5,000, "
            "as far as the texts allow.",
            min=10,
        ),
    ] = ()

    def run(self) -> Result:
        from textcode_plugins.attribution.evaluate.presentation import present
        from textcode_plugins.attribution.evaluate.validation import cross_validate

        methods = tuple(method_for_tables(each, "method", self.paths) for each in self.method)
        return present(*cross_validate(self.paths, methods, self.length))
