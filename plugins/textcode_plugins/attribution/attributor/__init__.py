"""The attributor: a method that has learnt the known authors, and what its scores are worth."""

from __future__ import annotations

from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, Annotated, cast

from textcode.plugin import (
    Classifier,
    Corpus,
    Measure,
    Model,
    Option,
    Source,
    State,
    TextcodeError,
    UsageError,
    cached,
    method_for_tables,
    named,
)
from textcode_plugins.attribution.nearest import is_storable

if TYPE_CHECKING:
    from textcode_plugins.attribution.attributor.trained import TrainedAttributor

Method = Annotated[Classifier | Measure, Option("A classifier, or a measure of distance.")]
Absent = Annotated[
    float,
    Option(
        "The chance, before reading a text, that its author is none of the known. "
        "Give 0 if it must be one of them.",
        0,
        0.99,
        metavar="SHARE",
    ),
]
Background = Annotated[
    Corpus | None,
    Option("Texts by other writers of the same kind, who are no candidates.", metavar="PATH"),
]
ABSENT = 0.33
DEFAULT_METHOD = "witnesses"
# Stands for the author of known texts that name none.
UNNAMED = "the known author"


@dataclass(frozen=True)
class Attributor(Model):
    """Known authors, learnt and calibrated, to stand in for KNOWN in `attribute` and `verify`."""

    name = "attributor"
    example = "textcode train attributor @sample --save authors.npz"

    method: Method = named(DEFAULT_METHOD)

    def check_storable(self) -> None:
        if not is_storable(self.method):
            raise UsageError(
                f"The {self.method.name} measure needs the known texts, so it cannot be saved",
                "Choose another --method, or give the texts each time.",
            )

    def train(self, corpus: Corpus) -> State:
        self.check_storable()
        return self._trained_on(corpus, None).complete()

    def migrated(self, state: State, version: int) -> State:
        from textcode_plugins.attribution.attributor.format_1 import migrated

        return migrated(self.method, state) if version == 1 else state

    def restore(self, state: State) -> TrainedAttributor:
        from textcode_plugins.attribution.attributor.format_1 import Format1Attributor
        from textcode_plugins.attribution.attributor.trained import TrainedAttributor

        return (Format1Attributor if "format_1" in state else TrainedAttributor)(self.method, state)

    def of(
        self, known: Source, background: Corpus | None = None, one_author: bool = False
    ) -> TrainedAttributor:
        """The attributor that KNOWN is, or one trained on its texts.

        With `one_author` or a background, known texts that name no author are all by one.
        """
        from textcode_plugins.attribution.attributor.trained import TrainedAttributor

        if known.saved is None:
            texts = known.corpus
            if (one_author or background is not None) and not texts.authors:
                texts = texts.with_texts(replace(text, author=UNNAMED) for text in texts)
            return self._trained_on(texts, background)
        if background is not None:
            raise UsageError(
                f"{known.label} is already trained, so it cannot take a background",
                "Give --background with the known texts, and --save the result.",
            )
        trained = known.trained(self)
        if not isinstance(trained, TrainedAttributor):
            raise TextcodeError(
                f"{known.label} is a model that knows no authors",
                "Give the known texts, or a model from `textcode attribute --save`.",
            )
        return trained

    def _trained_on(self, known: Corpus, background: Corpus | None) -> TrainedAttributor:
        from textcode_plugins.attribution.attributor.training import survey
        from textcode_plugins.attribution.works import labelled, with_background

        known = labelled(known)
        known = known if background is None else with_background(known, background)
        state = cached(("attributor survey", known), partial(survey, known))
        trained = cast("TrainedAttributor", self.adopt(state | {"editions": {}}, known))
        trained.known = known
        return trained


def attributor_for(method: Classifier | Measure, known: Source, questioned: Corpus) -> Attributor:
    """A command's attributor. The default method needs running text, which a table lacks."""
    if known.saved is None:
        method = method_for_tables(method, "method", known.corpus, questioned)
    return Attributor(method)
