"""The attributor: a method that has learnt the known authors, and what its scores are worth."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated

from textcode.plugin import (
    Classifier,
    Corpus,
    Measure,
    Model,
    Option,
    ProfileMeasure,
    Source,
    State,
    TextcodeError,
    UsageError,
    named,
)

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
ABSENT = 0.33


@dataclass(frozen=True)
class Attributor(Model):
    """Known authors, learnt and calibrated, to stand in for KNOWN in `attribute` and `verify`."""

    name = "attributor"
    example = "textcode train attributor @sample --save authors.npz"

    method: Method = named("ridge")

    @property
    def storable(self) -> bool:
        """A measure without profiles needs the known texts themselves for every answer."""
        return isinstance(self.method, Classifier | ProfileMeasure)

    def check_storable(self) -> None:
        if not self.storable:
            raise UsageError(
                f"The {self.method.name} measure needs the known texts, so it cannot be saved",
                "Choose another --method, or give the texts each time.",
            )

    def train(self, corpus: Corpus) -> State:
        from textcode_plugins.attribution.attributor.training import train

        self.check_storable()
        return train(self.method, corpus)

    def migrated(self, state: State, version: int) -> State:
        from textcode_plugins.attribution.attributor.nearest import as_classifier

        if state["classifier"] is not None:
            state["classifier"] = as_classifier(self.method).migrated(state["classifier"], version)
        return state

    def restore(self, state: State) -> TrainedAttributor:
        from textcode_plugins.attribution.attributor.trained import TrainedAttributor

        return TrainedAttributor(self.method, state)

    def of(self, known: Source) -> TrainedAttributor:
        """The attributor that KNOWN is, or one trained on its texts."""
        from textcode_plugins.attribution.attributor.trained import TrainedAttributor
        from textcode_plugins.attribution.attributor.training import train

        if known.saved is None and not self.storable:
            trained = self.adopt(train(self.method, known.corpus), known.corpus)
        else:
            trained = known.trained(self)
        if not isinstance(trained, TrainedAttributor):
            raise TextcodeError(
                f"{known.label} is a model that knows no authors",
                "Give the known texts, or a model from `textcode attribute --save`.",
            )
        return trained
