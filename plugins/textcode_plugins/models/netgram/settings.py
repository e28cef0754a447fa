"""The options of the `netgram` model."""

from dataclasses import dataclass
from typing import Annotated, Literal

from textcode.plugin import Model, Option, UsageError

Order = Annotated[int, Option("Length of an n-gram: 3 reads two words back.", min=2, max=32)]
Updates = Annotated[
    int | None,
    Option("Updates of NETgram's weights: to suit the text. 0 trains no network.", 0, 10**6),
]
ClassCount = Annotated[
    int | None,
    Option("Induce this many word classes, ignoring tags; by default, to suit the text.", 2, 1000),
]


@dataclass(frozen=True)
class Settings(Model):
    preset: Annotated[
        Literal["default", "paper"], Option("Sized by the data, or exactly as published.")
    ] = "default"
    order: Order = 3
    architecture: Annotated[
        Literal["model1", "model2"],
        Option("model1 chains bigram networks; model2 widens the input of one."),
    ] = "model2"
    optimizer: Annotated[
        Literal["adam", "dcp", "backprop"] | None,
        Option("adam with softmax outputs; or, with sigmoids, the paper's dcp or fixed backprop."),
    ] = None
    hidden: Annotated[
        int | None, Option("Hidden units: to suit the data, or the paper's 16.", min=1, max=1024)
    ] = None
    epochs: Annotated[
        int | None, Option("The most readings of the texts for each order.", min=1, max=100_000)
    ] = None
    step: Annotated[
        float | None, Option("Step size of backprop, or dcp's first: 0.1.", min=1e-6, max=100)
    ] = None
    momentum: Annotated[float | None, Option("Momentum of backprop: 0.9.", min=0, max=0.999)] = None
    classes: ClassCount = None
    max_words: Annotated[
        int, Option("Of a larger corpus, read a sample of this many words.", min=1000)
    ] = 1_500_000

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.momentum is not None and self.method != "backprop":
            raise UsageError(f"{self.method} takes no --momentum", "Add --optimizer backprop.")
        if self.step is not None and self.method == "adam":
            raise UsageError("adam takes no --step", "Add --optimizer backprop or dcp.")

    @property
    def method(self) -> str:
        """The optimizer in use."""
        return self.optimizer or ("dcp" if self.preset == "paper" else "adam")
