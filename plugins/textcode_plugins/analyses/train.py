"""The `train` command, which has a subcommand for each model."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from textcode.plugin import (
    MODEL_FILE,
    Analysis,
    Argument,
    Corpus,
    Model,
    Option,
    Result,
    check_output,
)


@dataclass(frozen=True)
class Train(Analysis):
    """Train a model, see how well it learns, and save it."""

    name = "train"
    topic = "Texts and models"
    example = "textcode train elman @sample --save sample.npz"

    model: Annotated[Model, Argument("The model to train.")]
    paths: Annotated[Corpus, Argument("Files, folders, globs or @corpora.", many=True)]
    test: Annotated[Corpus | None, Option("Score the model on these texts.")] = None
    save: Annotated[Path | None, Option("Save the model to this file.")] = None

    def run(self) -> Result:
        if self.save:
            check_output(self.save, MODEL_FILE)
        trained, result = self.model.report(self.paths, self.test)
        if self.save:
            trained.save(self.save)
            result.summary["saved"] = str(self.save)
            result.answer += f" Saved as {self.save}."
        return result
