"""Writes `__init__.pyi`, through which editors and type checkers see the generated functions.

Run `python -m textcode.stub` after changing the options or docstring of a built-in component.
"""

from __future__ import annotations

import inspect
import json
import re
import textwrap
from pathlib import Path

import textcode
from textcode.corpus.loading import ReadingOptions
from textcode.plugin.analysis import Analysis
from textcode.registry import BUILT_IN, components, registry
from textcode.signatures import docstring, signature

STUB = Path(textcode.__file__).with_suffix(".pyi")
_HEADER = '''\
# Written by `python -m textcode.stub` from the components' declarations; do not edit.
# ruff: noqa
# fmt: off
"""{doc}"""

from collections.abc import Sequence
from os import PathLike
from typing import Literal

from textcode.errors import TextcodeError as TextcodeError, UsageError as UsageError
from textcode.plugin import Classifier, Features, Measure, Model, Reader, Tokenizer, Trained
from textcode.signatures import Texts
{imports}

__version__: str
'''


def forget_other_plugins() -> None:
    """The stub ships with textcode, so it must not describe what else is installed here."""
    for plugin in [each for each in registry().faults if each.name != BUILT_IN]:
        registry().remove(plugin)


def stub() -> str:
    """The stub for the components that are installed."""
    homes = vars(textcode)["_HOMES"]
    imports = [
        f"from {module} import {name} as {name}"
        for name, module in homes.items()
        if name != "load_corpus"
    ]
    functions = [
        _function(
            "load_corpus(\n    texts: Texts,",
            ReadingOptions,
            "Corpus",
            inspect.getdoc(textcode.load_corpus),
        )
    ] + [
        _function(f"{each.name.replace('-', '_')}(", each, "Result", inspect.getdoc(each))
        for each in sorted(components(Analysis), key=lambda each: each.name)
    ]
    header = _HEADER.format(doc=textcode.__doc__, imports="\n".join(imports))
    return "\n".join([header, *functions])


def _function(opening: str, declaration: type, returns: str, summary: str | None) -> str:
    lines = [f"def {opening}"]
    for each in signature(declaration).parameters.values():
        if each.kind is each.KEYWORD_ONLY and "    *," not in lines:
            lines.append("    *,")
        default = "" if each.default is each.empty else f" = {_default(each.default)}"
        lines.append(f"    {each.name}: {each.annotation}{default},")
    text = re.sub(r'\\|"(?="")', r"\\\g<0>", docstring(declaration, summary))
    lines += [f") -> {returns}:", textwrap.indent(f'"""{text}\n"""', "    "), ""]
    return "\n".join(lines)


def _default(value: object) -> str:
    if isinstance(value, str):
        return json.dumps(value)
    return repr(value) if isinstance(value, int | float | None) or value == () else "..."


if __name__ == "__main__":
    forget_other_plugins()
    if registry().problems:
        raise SystemExit("\n".join(registry().problems))
    STUB.write_text(stub(), encoding="utf-8", newline="\n")
