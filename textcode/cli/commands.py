"""Builds a typer command from an analysis's declared options."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from textcode.binding import Offered, component_names, offered_options, takes_texts
from textcode.cli.output import Output
from textcode.cli.parsing import unvalidated
from textcode.plugin import Analysis, Component, Model, Source, components
from textcode.plugin.options import REQUIRED, Parameter, parameters


class _Subcommands(TyperGroup):
    def get_params(self, ctx: Any) -> list[Any]:
        return unvalidated(super().get_params(ctx))


class _Sectioned(TyperCommand):
    def get_params(self, ctx: Any) -> list[Any]:
        return unvalidated(super().get_params(ctx))

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        arguments = [each for each in self.params if isinstance(each, TyperArgument)]
        names = [str(each.metavar) if each.required else f"[{each.metavar}]" for each in arguments]
        return [*names, "[OPTIONS]"]

    def format_options(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[tuple[str, str]]] = {}
        for parameter in self.get_params(ctx):
            if isinstance(parameter, TyperArgument):
                sections.setdefault("Arguments", []).append(
                    (str(parameter.metavar), parameter.help or "")
                )
            elif record := parameter.get_help_record(ctx):
                section = getattr(parameter, "rich_help_panel", None) or "Output"
                sections.setdefault(section, []).append(record)
        for section, records in sections.items():
            with formatter.section(section):
                formatter.write_dl(records, col_max=24)

    def format_epilog(self, ctx: Any, formatter: Any) -> None:
        if self.epilog:
            formatter.write("\nExample:\n")
            formatter.write("".join(f"  {line.strip()}\n" for line in self.epilog.splitlines()))


def command_for(analysis: type[Analysis], plugins: Sequence[str] = ()) -> Any:
    """A command; or, if the first argument names a component, a subcommand for each."""
    app = typer.Typer(
        cls=_Subcommands, rich_markup_mode=None, add_completion=False, no_args_is_help=True
    )
    first = next(iter(parameters(analysis)), None)
    if first and first.positional and first.kinds:
        app.info.name, app.info.help = analysis.name, inspect.getdoc(analysis)
        app.info.epilog = f"\b\nExample:\n{textwrap.indent(analysis.example, '  ')}"
        app.info.subcommand_metavar = f"{_metavar(first)} ..."
        for component in (each for kind in first.kinds for each in components(kind)):
            example = f"textcode {analysis.name} {component.name} @sample"
            app.command(
                component.name,
                cls=_Sectioned,
                help=inspect.getdoc(component),
                short_help=component.summary(),
                epilog=getattr(component, "example", example),
            )(_callback(analysis, {first.name: component}, plugins))
        return typer.main.get_group(app)
    app.command(
        analysis.name, cls=_Sectioned, help=inspect.getdoc(analysis), epilog=analysis.example
    )(_callback(analysis, {}, plugins))
    return typer.main.get_command(app)


def _callback(
    analysis: type[Analysis], fixed: Mapping[str, type[Component]], plugins: Sequence[str]
) -> Callable[..., None]:
    offered = offered_options(analysis, fixed)
    output = {each.name: Offered(each, "Output") for each in parameters(Output)}

    def callback(**given: Any) -> None:
        from textcode.cli.running import run_command

        given["plugin"] = list(plugins)  # including any named before the command
        chosen = {name: value for name, value in given.items() if value not in (None, [], ())}
        shown = {name: chosen.pop(name) for name in output if name in chosen}
        run_command(analysis, {**chosen, **fixed}, shown)

    declared = [_typer_parameter(each) for n, each in (offered | output).items() if n not in fixed]
    callback.__signature__ = inspect.Signature(declared)  # type: ignore[attr-defined]
    callback.__annotations__ = {each.name: each.annotation for each in declared}
    return callback


def _typer_parameter(offered: Offered) -> inspect.Parameter:
    """Typer only parses. Defaults and checks are the declaration's, as they are in Python."""
    parameter = offered.parameter
    one: Any = bool if parameter.types == (bool,) else str
    many = parameter.repeated or getattr(parameter.option, "many", False)
    many = many or (takes_texts(parameter) and not parameter.positional)
    settings: dict[str, Any] = {"help": offered.help(), "show_default": False}
    settings["autocompletion"] = _completions(parameter)
    if parameter.positional:
        metavar = _metavar(parameter) + ("..." if many else "")
        info = typer.Argument(metavar=metavar, **settings)
    else:
        flag = parameter.flag
        if one is bool and any(
            each is not False for each in offered.defaults.values() or [parameter.default]
        ):
            flag += f"/--no-{flag[2:]}"
        value = None if one is bool else _metavar(parameter)
        info = typer.Option(flag, metavar=value, rich_help_panel=offered.section, **settings)
    annotation: Any = list[one] if many else one
    required = parameter.default is REQUIRED
    return inspect.Parameter(
        parameter.name,
        inspect.Parameter.KEYWORD_ONLY,
        default=inspect.Parameter.empty if required else None,
        annotation=Annotated[annotation if required else annotation | None, info],
    )


def _metavar(parameter: Parameter) -> str:
    if parameter.option.metavar:
        return parameter.option.metavar
    if parameter.positional:
        return parameter.flag
    if takes_texts(parameter):
        return "SOURCE" if Source in parameter.types else "PATH"
    if Model in parameter.kinds:
        return "NAME|FILE"
    if parameter.choices:
        return "|".join(map(str, parameter.choices))
    names = {"int": "N", "float": "X", "Path": "FILE", "str": "TEXT"}
    return names.get(parameter.types[0].__name__, "NAME")


def _completions(parameter: Parameter) -> Callable[[str], list[str]] | None:
    names = [str(each) for each in (*parameter.choices, *component_names(parameter))]

    def complete(incomplete: str) -> list[str]:
        return [name for name in names if name.startswith(incomplete)]

    # With none, the shell completes file names.
    return complete if names else None
