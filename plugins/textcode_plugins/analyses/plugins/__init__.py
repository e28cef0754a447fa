"""The `plugins` command."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Literal, get_args

from textcode.plugin import (
    API_VERSION,
    Analysis,
    Argument,
    Option,
    Result,
    Table,
    UsageError,
    kind_of,
    listed,
    registry,
)

Kind = Literal["reader", "tokenizer", "features", "model", "measure", "classifier", "analysis"]
_KIND = Option(f"The kind to list or write: {', '.join(get_args(Kind))}.", metavar="KIND")


@dataclass(frozen=True)
class Plugins(Analysis):
    """Which readers, measures and other components are installed?

    `plugins new NAME --kind KIND` writes a plugin of your own in the folder NAME: a package with
    one working component and its test.
    """

    name = "plugins"
    topic = "This installation"
    example = "textcode plugins\ntextcode plugins new my-measure --kind measure"

    action: Annotated[Literal["new"] | None, Argument("Write a new plugin.", metavar="new")] = None
    folder: Annotated[Path | None, Argument("The new plugin's name.", metavar="NAME")] = None
    kind: Annotated[Kind | None, _KIND] = None  # type: ignore[misc, assignment]

    def run(self) -> Result:
        if self.action is None:
            return self._listing()
        if self.folder is None or self.kind is None:
            raise UsageError(
                "A new plugin needs a name and a kind",
                "For example: textcode plugins new my-measure --kind measure",
            )
        from textcode_plugins.analyses.plugins.scaffold import write_package

        files = write_package(self.folder, self.kind)
        return Result(
            f"The new plugin is in {self.folder}. In that folder, run `pytest` to test it "
            "and `pip install -e .` to use it.",
            {"folder": str(self.folder)},
            {"files": Table({"file": files})},
        )

    def _listing(self) -> Result:
        found = registry()
        kinds = (*get_args(Kind), *map(kind_of, registry().plugins))
        rows = [
            (kind_of(each), each.name, plugin.name, each.summary(), plugin.version)
            for each, plugin in found.plugins.items()
            if self.kind in (None, kind_of(each))
        ]
        rows.sort(key=lambda row: (kinds.index(row[0]), row[1]))
        columns = ("kind", "name", "plugin", "summary", "version")
        plugins = sorted({row[2] for row in rows})
        return Result(
            f"{len(rows)} components are installed, from {listed(plugins) or 'no plugin'}.",
            {"components": len(rows), "plugins": plugins, "api_version": API_VERSION},
            {
                "components": Table.of_rows(columns, rows, show=columns[:4], limit=len(rows)),
            },
        )
