"""A SOURCE argument: a saved model, or texts on which to train one."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from textcode.corpus.corpus import Corpus
from textcode.errors import TextcodeError, UsageError
from textcode.plugin.model import Model, SavedModel, Trained
from textcode.session import caution


@dataclass(frozen=True)
class Source:
    label: str
    content: Trained | Corpus

    @property
    def saved(self) -> Trained | None:
        return self.content if isinstance(self.content, Trained) else None

    @property
    def corpus(self) -> Corpus:
        if isinstance(self.content, Trained):
            raise TextcodeError(
                f"{self.label} is a saved model, which holds no running text", "Give the texts."
            )
        return self.content

    def trained(self, model: Model) -> Trained:
        """The saved model, or else `model` trained on the texts through the cache."""
        if isinstance(model, SavedModel):
            if self.saved:
                raise UsageError(f"{self.label} and {model} are both models", "Drop --model.")
            caution(f"{model} is already trained, so {self.label} was not used.")
            return model.trained
        if isinstance(self.content, Corpus):
            return model.fitted(self.content)
        if model not in (type(model)(), self.content.model):
            caution(f"{self.label} is already trained, so the options for training were not used.")
        return self.content

    def description(self) -> Any:
        return self.label

    def cache_key(self) -> Any:
        return self.content
