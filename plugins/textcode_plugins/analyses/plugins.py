"""The `plugins` command."""

from dataclasses import dataclass

from textcode.plugin import Analysis, Result, Table, registry


@dataclass(frozen=True)
class Plugins(Analysis):
    """Which readers, measures and other components are installed?"""

    name = "plugins"
    topic = "This installation"
    example = "textcode plugins"

    def run(self) -> Result:
        rows = sorted(
            (each.kind, each.name, plugin.name, each.summary())
            for each, plugin in registry().plugins.items()
        )
        table = Table.of_rows(("kind", "name", "plugin", "summary"), rows, limit=len(rows))
        return Result(f"{len(rows)} components are installed.", tables={"components": table})
