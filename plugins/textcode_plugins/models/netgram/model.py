"""The `netgram` model and its options. The work is in `learning`, imported on first use."""

from __future__ import annotations

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from textcode.plugin import Corpus, Model, Option, Result, State, Trained, UsageError, cached

Order = Annotated[int, Option("Length of an n-gram: 3 reads two words back.", min=2, max=32)]
Classes = Annotated[
    int | None,
    Option("Induce this many word classes, ignoring tags; by default, to suit the text.", 2, 1000),
]


@dataclass(frozen=True)
class Netgram(Model):
    """Grammar, learnt by networks that predict the next word's category.

    Categories are the tags of word/tag or CoNLL-U files. For plain text in any language they are
    word classes induced from the text itself. The network is scored beside plain counts and
    Kneser-Ney smoothing, on the --test texts or else on a tenth of the sentences, held out.
    """

    name = "netgram"
    example = (
        "textcode train netgram @sample --save grammar.npz\n"
        "textcode train netgram @sample --preset paper --order 2"
    )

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
    classes: Classes = None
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

    def train(self, corpus: Corpus) -> State:
        from .learning import learn, read

        return learn(self, read(self, corpus))

    def restore(self, state: State) -> Trained:
        from .trained import Grammar

        return Grammar(state)

    def report(self, corpus: Corpus, test: Corpus | None) -> tuple[Trained, Result]:
        from .learning import learn_and_score

        state = cached(("scores", self, corpus, test), lambda: learn_and_score(self, corpus, test))
        trained = self.adopt(state, corpus)
        return trained, trained.describe()

    def for_vectors(self) -> Model:
        """Micro features are the bigram network's, so the later stages can be spared."""
        return replace(self, order=2)

    def word_classes(self, corpus: Corpus, count: int) -> State:
        """What `cluster --clusters` shows: `words`, their `counts` and `classes`, `agreement`."""
        from .learning import classify_words

        return cached(
            ("classes", type(self)(), corpus, count),
            lambda: classify_words(corpus, count),
            seeded=False,
        )
