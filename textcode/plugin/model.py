"""Models are trained on a corpus, stored as arrays, and asked for what they can do."""

from __future__ import annotations

import os
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from numpy.typing import NDArray

from textcode.corpus.corpus import Corpus
from textcode.errors import TextcodeError, UsageError
from textcode.plugin.component import Component
from textcode.plugin.tokenizer import Tokenizer
from textcode.registry import components
from textcode.results.result import Result
from textcode.session import caution, seed
from textcode.storage.cache import cached
from textcode.storage.model_files import FORMAT_VERSION, read_model, write_model
from textcode.storage.state import State


class Trained:
    """A trained model. Subclasses add capabilities; the host sets these four attributes."""

    model: Model
    tokenizer: Tokenizer
    state: State
    training: Mapping[str, Any]  # the seed, and the name and hash of each input

    def describe(self) -> Result:
        """What `info` shows, and by default what `train` shows."""
        return Result(f"A trained {self.model.name} model.")

    def doubts(self) -> list[str]:
        """Cautions for whoever uses the model's vectors."""
        return []

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to exactly this file, whole or not at all."""
        write_model(Path(path).expanduser(), self.model, self.tokenizer, self.training, self.state)

    def cache_key(self) -> Any:
        return self.model, self.tokenizer, self.state


class Model(Component):
    """Something to train. Each model gets a `textcode train NAME` command."""

    kind = "model"

    @classmethod
    def standing_for(cls, value: object) -> Model | None:
        """An option that names a kind of model also takes a saved one."""
        if isinstance(value, str):
            is_path = bool(set(value) & set("./\\")) or os.path.isfile(value)  # noqa: PTH113
            if not is_path or any(each.name == value for each in components(Model)):
                return None
        if isinstance(value, str | os.PathLike):
            return SavedModel(Path(value).expanduser())
        return SavedModel(value) if isinstance(value, Trained) else None

    @abstractmethod
    def train(self, corpus: Corpus) -> State:
        """All that the trained model needs, as arrays and plain data. No running text."""

    @abstractmethod
    def restore(self, state: State) -> Trained:
        """The trained model that a state describes."""

    def report(self, corpus: Corpus, test: Corpus | None) -> tuple[Trained, Result]:
        """Train for the `train` command, and say how it went. `test` is `--test`."""
        if test is not None:
            raise UsageError(f"The {self.name} model is not scored on test texts", "Drop --test.")
        trained = self.fitted(corpus)
        return trained, trained.describe()

    def fitted(self, corpus: Corpus) -> Trained:
        """The model trained on a corpus, through the cache."""
        return self.adopt(cached(("train", self, corpus), lambda: self.train(corpus)), corpus)

    def adopt(self, state: State, corpus: Corpus) -> Trained:
        """A state trained on `corpus`, as a model that can be used and saved."""
        inputs = [{**each, "path": Path(each["path"]).name} for each in corpus.inputs()]
        return self.assemble(state, corpus.tokenizer, {"seed": seed(), "inputs": inputs})

    def assemble(self, state: State, tokenizer: Tokenizer, training: Mapping[str, Any]) -> Trained:
        trained = self.restore(state)
        trained.model, trained.tokenizer = self, tokenizer
        trained.state, trained.training = state, training
        return trained


class SavedModel(Model):
    """A file, or a model in memory, given in place of a kind. It is trained already."""

    name = "saved"

    def __init__(self, source: Path | Trained) -> None:
        self.source = source

    @cached_property
    def trained(self) -> Trained:
        return load_model(self.source) if isinstance(self.source, Path) else self.source

    def fitted(self, corpus: Corpus) -> Trained:
        return self.trained

    def train(self, corpus: Corpus) -> State:
        raise UsageError(f"{self} is trained already", "Name a kind of model to train.")

    def restore(self, state: State) -> Trained:
        return self.trained.model.restore(state)

    def description(self) -> Any:
        return str(self)

    def cache_key(self) -> Any:
        return self.source

    def __str__(self) -> str:
        is_file = isinstance(self.source, Path)
        return str(self.source) if is_file else f"the {self.trained.model.name} model"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SavedModel) and self.source == other.source

    def __hash__(self) -> int:
        return hash(self.source)


def load_model(path: Path) -> Trained:
    with read_model(path) as header:
        model, tokenizer = header["model"], header["tokenizer"]
        if not isinstance(model, Model) or not isinstance(tokenizer, Tokenizer):
            raise TypeError("the header names no model")
        state, version = header["state"], header["format"]
        state = state if version == FORMAT_VERSION else model.migrated(state, version)
        return model.assemble(state, tokenizer, header["training"])


@dataclass(frozen=True)
class Vectors:
    """A vector for each of a model's items (words, senses or categories), commonest first."""

    items: Sequence[str]  # as shown to users, each different
    matrix: NDArray[Any]
    counts: NDArray[Any]
    # The token that each item is a form of, where that differs: `line` for `line#2`, 说 for 說.
    roots: Sequence[str] | None = None
    # Plain descriptions or example words, for items that need them.
    notes: Mapping[str, str] = field(default_factory=dict)


@runtime_checkable
class HasVectors(Protocol):
    def vectors(self, layer: str | None = None) -> Vectors:
        """The model's main vectors, or those of a named layer."""


def vectors_of(trained: Trained, layer: str | None = None) -> Vectors:
    """A model's vectors, with its doubts as cautions, or an error if it has none."""
    if not isinstance(trained, HasVectors):
        raise TextcodeError(
            f"The {trained.model.name} model has no vectors",
            "Use a model from `textcode train elman`.",
        )
    caution(*trained.doubts())
    return trained.vectors(layer)


@runtime_checkable
class Encodes(HasVectors, Protocol):
    def encode(self, corpus: Corpus) -> Iterator[NDArray[Any]]:
        """Each text as rows of `vectors()`, with -1 for a token that has none."""


@runtime_checkable
class Predicts(Protocol):
    def predict(self, context: str) -> Sequence[tuple[str, float]]:
        """What may follow the text that a user typed, with probabilities, likeliest first."""


@runtime_checkable
class Categorizes(Protocol):
    def item_of(self, word: str) -> str | None:
        """The item of `vectors()` that is this word's category, if it has one."""


@runtime_checkable
class InducesClasses(Protocol):
    """Of a `Model`, as it needs no training."""

    def word_classes(self, corpus: Corpus, count: int) -> State:
        """The corpus's words sorted into `count` classes.

        The state has `words`, commonest first, arrays of their `counts` and `classes` (from 1),
        and `agreement`: the share of running words with their class's commonest tag, or None.
        """


@runtime_checkable
class ReadsContexts(Protocol):
    """Of a `Model` that can learn from any stream of item numbers, such as masked words."""

    def learn_contexts(self, stream: NDArray[Any], items: int, trained: bool = True) -> State:
        """What `contexts_in` needs, learnt quickly; or, as a control, left as it starts."""

    def contexts_in(self, state: State, stream: NDArray[Any]) -> NDArray[Any]:
        """A row for each place, which rests on the items around it and not on its own."""


@runtime_checkable
class Abridges(Protocol):
    """Of a `Model`, as it comes before training."""

    def for_vectors(self) -> Model:
        """A model that is quicker to train, and whose vectors are as good."""
