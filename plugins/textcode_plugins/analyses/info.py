"""The `info` command."""

from dataclasses import dataclass
from typing import Annotated, Any

from textcode.plugin import Analysis, Argument, Result, Source, Table, TextcodeError, listed


@dataclass(frozen=True)
class Info(Analysis):
    """What is in this model?"""

    name = "info"
    topic = "Texts and models"
    example = "textcode train elman @sample --save sample.npz\ntextcode info sample.npz"

    model: Annotated[Source, Argument("A saved model.", metavar="MODEL")]

    def run(self) -> Result:
        trained = self.model.saved
        if trained is None:
            raise TextcodeError(
                f"{self.model.label} is not a textcode model",
                "Make one with `textcode train elman PATH --save FILE`.",
            )
        own, inputs = trained.describe(), trained.training["inputs"]
        summary = {
            "model": trained.model.name,
            "tokenizer": trained.tokenizer.name,
            "seed": trained.training["seed"],
            "trained_on": listed([each["path"] for each in inputs], 3),
            **trained.model.description()["options"],
            **own.summary,
        }
        rows = [(name, _shown(value)) for name, value in summary.items() if value is not None]
        tables: dict[str, Any] = {
            "facts": Table.of_rows(("name", "value"), rows, limit=len(rows)),
            **own.tables,
            "inputs": Table.of_rows(("path", "sha256"), (tuple(each.values()) for each in inputs)),
        }
        return Result(own.answer, summary, tables, own.charts, own.cautions, method=own.method)


def _shown(value: Any) -> Any:
    return value.get("name", str(value)) if isinstance(value, dict) else value
