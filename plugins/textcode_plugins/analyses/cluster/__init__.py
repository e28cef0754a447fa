"""The `cluster` command."""

from dataclasses import dataclass
from typing import Annotated

from textcode.plugin import (
    Abridges,
    Analysis,
    Argument,
    InducesClasses,
    Model,
    Option,
    Result,
    Source,
    UsageError,
    named,
    vectors_of,
)


@dataclass(frozen=True)
class Cluster(Analysis):
    """Which categories, or words, behave alike?

    Draws the tree of a model's categories or words, by the cosine of their vectors, and cuts it
    at a threshold. With --clusters, the words of the texts are sorted into that many classes;
    for a saved model or an Elman model, it is the model's vectors that are sorted.
    """

    name = "cluster"
    topic = "Words and grammar"
    example = (
        "textcode cluster @sample --clusters 20\n"
        "textcode cluster @sample --threshold 0.8\n"
        "textcode cluster @sample --model elman"
    )

    source: Annotated[Source, Argument("A saved model, or texts to train on.")]
    threshold: Annotated[
        float | None,
        Option("The least mean cosine at which groups join; by default, to suit the tree.", -1, 1),
    ] = None
    clusters: Annotated[int | None, Option("Make this many classes.", 2, 1000, "K")] = None
    layer: Annotated[
        str | None,
        Option("NETgram's mf1 (alike in what follows them) or mf2 (in what precedes them)."),
    ] = None
    items: Annotated[int, Option("Build a tree from this many of the commonest.", 2, 10_000)] = 2000
    model: Annotated[Model, Option("What to train, if given texts.")] = named("netgram")

    def run(self) -> Result:
        from .grouping import commonest_first
        from .presentation import of_partition, of_tree, of_word_classes

        if self.threshold is not None and self.clusters:
            raise UsageError("--threshold and --clusters both say where to cut", "Give one.")
        from_text = self.source.saved is None and self.layer is None
        if self.clusters and from_text and isinstance(self.model, InducesClasses):
            return of_word_classes(self.model.word_classes(self.source.corpus, self.clusters))
        model = self.model
        if self.source.saved is None and isinstance(model, Abridges):
            model = model.for_vectors()
        vectors = commonest_first(vectors_of(self.source.trained(model), self.layer))
        if self.clusters:
            return of_partition(vectors, self.clusters)
        return of_tree(vectors, self.threshold, self.items)
