"""The root command, which lists the analyses and builds only the one that is run."""

from __future__ import annotations

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import textcode
from textcode.cli.commands import command_for
from textcode.plugin import Analysis, components, nearest_names

TOPICS = ("Style and authorship", "Words and grammar", "Texts and models", "This installation")


def _analyses() -> dict[str, type[Analysis]]:
    return {each.name: each for each in components(Analysis)}


class _Root(TyperGroup):
    def list_commands(self, ctx: Any) -> list[str]:
        return list(_analyses())

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in _analyses() and not ctx.resilient_parsing:
            ctx.fail(f"There is no command {cmd_name!r}. {nearest_names(cmd_name, _analyses())}")
        return command_for(_analyses()[cmd_name]) if cmd_name in _analyses() else None

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        topics: dict[str, list[tuple[str, str]]] = {topic: [] for topic in TOPICS}
        for name, analysis in _analyses().items():
            topics.setdefault(analysis.topic, []).append((name.ljust(9), analysis.summary()))
        for topic, rows in topics.items():
            if rows:
                with formatter.section(topic):
                    formatter.write_dl(rows)


def _version(asked: bool) -> None:
    if asked:
        print(f"textcode {textcode.__version__}")
        raise typer.Exit


def root_command() -> Any:
    app = typer.Typer(cls=_Root, rich_markup_mode=None, no_args_is_help=True)

    @app.callback(epilog="Example: textcode compare @sample")
    def root(
        version: Annotated[
            bool,
            typer.Option("--version", help="Show the version.", callback=_version, is_eager=True),
        ] = False,
    ) -> None:
        """Stylometry and text analysis."""

    return typer.main.get_command(app)
