"""The root command, which lists the analyses and builds only the one that is run."""

from __future__ import annotations

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

import textcode
from textcode.cli.parsing import unvalidated
from textcode.errors import TextcodeError, UsageError

TOPICS = ("Style and authorship", "Words and grammar", "Texts and models", "This installation")
# First under their topics. The others follow in the order that their plugins give.
LEADING = ("compare", "attribute", "verify", "hands", "evaluate", "search", "concordance", "check")
_CLOSING = """
Start here:
  textcode compare @sample     Compare the bundled texts.
  textcode COMMAND --help      See a command's options, with an example.
"""


def _plugin_files(arguments: list[str]) -> list[str]:
    options = arguments[: arguments.index("--")] if "--" in arguments else arguments
    return [
        each if before == "--plugin" else each.partition("=")[2]
        for before, each in zip(["", *options], options, strict=False)
        if before == "--plugin" or each.startswith("--plugin=")
    ]


class _Root(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # A plugin adds commands and options, so it loads first, wherever on the line it is named.
        # Pressing Tab must run no code that the user has not yet asked for.
        ctx.meta["plugins"] = [] if ctx.resilient_parsing else _plugin_files(args)
        for path in ctx.meta["plugins"]:
            from textcode.cli.running import fail
            from textcode.registry import load_file

            try:
                load_file(path)
            except TextcodeError as error:
                fail(error)
        return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except Exception as error:
            if hasattr(error, "possibilities"):  # An unknown option, perhaps a broken plugin's.
                _warn_of_broken_plugins()
            raise

    def get_params(self, ctx: Any) -> list[Any]:
        return unvalidated(super().get_params(ctx))

    def list_commands(self, ctx: Any) -> list[str]:
        return [each.name for each in _analyses()]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        from textcode.cli.commands import command_for
        from textcode.cli.running import fail
        from textcode.plugin import Analysis, find

        try:
            return command_for(find((Analysis,), cmd_name), ctx.meta["plugins"])
        except UsageError as error:
            return None if ctx.resilient_parsing else fail(error)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        topics: dict[str, list[tuple[str, str]]] = {topic: [] for topic in TOPICS}
        commands = _analyses()
        width = max((len(each.name) for each in commands), default=0)
        for each in commands:
            topics.setdefault(each.topic, []).append((each.name.ljust(width), each.summary()))
        for topic, rows in topics.items():
            if rows:
                with formatter.section(topic):
                    formatter.write_dl(rows)

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        formatter.write(_CLOSING)
        _warn_of_broken_plugins()


def _analyses() -> list[Any]:
    from textcode.plugin.analysis import Analysis
    from textcode.registry import components

    places = {name: place for place, name in enumerate(LEADING)}
    return sorted(components(Analysis), key=lambda each: places.get(each.name, len(places)))


def _warn_of_broken_plugins() -> None:
    from textcode.registry import registry

    if problems := registry().problems:
        from textcode.cli.running import warn

        warn(problems)


def _version(asked: bool) -> None:
    if asked:
        print(f"textcode {textcode.__version__}")
        raise typer.Exit


def root_command() -> Any:
    app = typer.Typer(
        cls=_Root,
        rich_markup_mode=None,
        no_args_is_help=True,
        context_settings={"help_option_names": ["-h", "--help"]},
    )

    @app.callback()
    def root(
        version: Annotated[
            bool,
            typer.Option("--version", help="Show the version.", callback=_version, is_eager=True),
        ] = False,
        plugin: Annotated[
            list[str] | None, typer.Option(metavar="FILE.py", help="Load a one-file plugin.")
        ] = None,
    ) -> None:
        """Stylometry and text analysis: who wrote what, and how texts and words are alike."""

    return typer.main.get_command(app)
