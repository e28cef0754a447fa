"""The signature and docstring of an analysis's Python function, from its declared options."""

from __future__ import annotations

import inspect
import textwrap
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, get_args

from textcode.binding import Offered, offered_options, takes_texts
from textcode.corpus.corpus import Corpus
from textcode.plugin.model import Model
from textcode.plugin.options import REQUIRED, Parameter
from textcode.plugin.source import Source

# Paths; a corpus already loaded; or strings in memory, by their names or under their authors.
Texts = (
    str
    | PathLike[str]
    | Sequence[str | PathLike[str]]
    | Corpus
    | Mapping[str, str | Sequence[str] | Mapping[str, str]]
)
_WIDTH = 88


class _Written(str):
    """An annotation that `help()` shows without quotation marks."""

    def __repr__(self) -> str:
        return str(self)


def _in_order(declaration: type) -> list[Offered]:
    offered = offered_options(declaration).values()
    return sorted(offered, key=lambda each: not each.parameter.positional)


def signature(declaration: type) -> inspect.Signature:
    kinds = inspect.Parameter
    declared = [
        inspect.Parameter(
            each.name,
            kinds.POSITIONAL_OR_KEYWORD if each.positional else kinds.KEYWORD_ONLY,
            default=kinds.empty if each.default is REQUIRED else each.default,
            annotation=_Written(_annotation(each)),
        )
        for each in (offered.parameter for offered in _in_order(declaration))
    ]
    return inspect.Signature(declared, return_annotation=_Written("Result"))


def _annotation(parameter: Parameter) -> str:
    if takes_texts(parameter):
        one = "Texts | Trained" if Source in parameter.types else "Texts"
    else:
        names = [name for each in parameter.types for name in _names(each)]
        one = " | ".join(dict.fromkeys(names))
    if one == "object":
        return one
    several = f" | Sequence[{one}]" if parameter.repeated else ""
    return one + several + (" | None" if parameter.optional else "")


def _names(annotation: Any) -> list[str]:
    if choices := get_args(annotation):
        return ["Literal[{}]".format(", ".join(map(repr, choices)).replace("'", '"'))]
    if annotation is Model:
        return ["str", "PathLike[str]", "Model", "Trained"]
    if hasattr(annotation, "kind"):
        return ["str", annotation.kind.title()]
    return ["str", "PathLike[str]"] if annotation is Path else [annotation.__name__]


def docstring(declaration: type, opening: str | None) -> str:
    """`opening`, and then a line on each parameter."""
    lines = [
        textwrap.fill(
            f"{each.parameter.name}: {each.help()}",
            _WIDTH,
            initial_indent=" " * 4,
            subsequent_indent=" " * 8,
        )
        for each in _in_order(declaration)
    ]
    raises = "Raises:\n    TextcodeError: The input or the options allow no answer."
    return "\n\n".join([opening or "", "\n".join(["Args:", *lines]), raises])
