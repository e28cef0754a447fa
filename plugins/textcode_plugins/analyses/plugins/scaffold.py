"""Writes a new plugin package around the template of its kind."""

import re
import shutil
from pathlib import Path

from textcode.plugin import API_VERSION, TextcodeError, UsageError, kind_of, registry

_PYPROJECT = """\
[build-system]
requires = ["hatchling"]
build-backend = "hatchling.build"

[project]
name = "textcode-{name}"
version = "0.1.0"
description = "The {name} {kind} for textcode"
readme = "README.md"
requires-python = ">=3.11"
dependencies = ["textcode"]

[project.optional-dependencies]
test = ["pytest"]

[project.entry-points.textcode]
{module} = "{module}"

[tool.hatch.build.targets.wheel]
packages = ["src/{module}"]

[tool.pytest.ini_options]
pythonpath = ["src"]
"""
_README = """\
# textcode-{name}

The `{name}` {kind} for textcode. In the environment that has textcode:

```sh
pip install -e ".[test]"
pytest
{usage}
```
"""
_HOOK = """

TEXTCODE_API = {api}


@hookimpl
def textcode_components() -> list[type[Component]]:
    return [{component}]
"""
_TEST = """\
from textcode.plugin import check_component

from {module} import {component}


def test_conforms():
    check_component({component}{sample})
"""
_USAGE = {
    "reader": "textcode tokenize film.srt",
    "tokenizer": "textcode tokenize @sample --tokenizer {}",
    "features": "textcode compare @sample --features {}",
    "model": "textcode neighbors @sample said --model {}",
    "measure": "textcode compare @sample --measure {}",
    "classifier": "textcode evaluate @sample --method {}",
    "analysis": "textcode {} @sample",
}
_SUBTITLE = b"1\n00:00:01,000 --> 00:00:03,000\nIt was raining.\n"


def write_package(folder: Path, kind: str) -> list[str]:
    """Write the package, and return its files."""
    name = _component_name(folder, kind)
    words = name.split("-")
    fields = {
        "name": name,
        "kind": kind,
        "module": "_".join(["textcode", *words]),
        "component": "".join(map(str.title, words)).removesuffix(kind.title()) + kind.title(),
        "api": API_VERSION,
        "usage": _USAGE[kind].format(name),
        "sample": f", sample={_SUBTITLE!r}" if kind == "reader" else "",
    }
    if fields["component"] == kind.title():  # It would hide its own base class.
        fields["component"] = f"My{kind.title()}"
    files = {
        "pyproject.toml": _PYPROJECT.format_map(fields),
        "README.md": _README.format_map(fields),
        f"src/{fields['module']}/__init__.py": _source(kind, name, str(fields["component"]))
        + _HOOK.format_map(fields),
        f"tests/test_{'_'.join(words)}.py": _TEST.format_map(fields),
    }
    _write(folder, files)
    return list(files)


def _component_name(folder: Path, kind: str) -> str:
    name = folder.name.lower().replace("_", "-").removeprefix("textcode-")
    if not re.fullmatch("[a-z][a-z0-9]*(-[a-z0-9]+)*", name):
        raise UsageError(
            f"A plugin cannot be called {folder.name!r}",
            "Use the letters a to z, digits and hyphens, and start with a letter.",
        )
    taken = {each.name for each in registry().plugins if kind_of(each) == kind}
    # The package would be textcode_plugins, which holds the built-ins.
    if name in {*taken, "plugins"}:
        raise UsageError(f"The name {name!r} is already in use", "Choose another.")
    return name


def _source(kind: str, name: str, component: str) -> str:
    template = (Path(__file__).parent / "templates" / f"{kind}.py").read_text(encoding="utf-8")

    def with_hook_names(match: re.Match[str]) -> str:
        names = sorted([*match[1].split(", "), "Component", "hookimpl"])
        return "from textcode.plugin import (\n" + "".join(f"    {n},\n" for n in names) + ")"

    source = re.sub("from textcode.plugin import (.*)", with_hook_names, template)
    return source.replace("Example", component).replace("NAME", name)


def _write(folder: Path, files: dict[str, str]) -> None:
    try:
        folder.mkdir(parents=True)
    except OSError as error:
        raise TextcodeError(
            f"Cannot make the folder {folder}: {error.strerror}", "Choose another name."
        ) from error
    try:
        for name, content in files.items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_text(content, encoding="utf-8")
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
