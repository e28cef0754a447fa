"""The code that a plugin imports, so that an edit to any of it is noticed."""

from __future__ import annotations

import ast
import hashlib
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib.machinery import PathFinder
from importlib.util import find_spec
from pathlib import Path

OWN_PACKAGES = ("textcode", "textcode_plugins")
_BY_NAME = ("import_module", "__import__")


def imported_code(files: Iterable[Path]) -> dict[str, list[Path]]:
    """The files of each top-level module that these import, at any remove and inside functions.

    An installed library is not followed. Its main file stands for it, as an upgrade replaces that.
    """
    found: dict[str, list[Path]] = {}
    waiting = list(files)
    while waiting:
        for name in _imports(waiting.pop()):
            if name not in found and name not in (*OWN_PACKAGES, *sys.stdlib_module_names):
                found[name] = _files(name)
                waiting += [file for file in found[name] if not is_installed(file)]
    return found


def is_installed(file: Path) -> bool:
    return any(map(_holds_libraries, file.parents[:2]))


@cache
def _holds_libraries(folder: Path) -> bool:
    return folder.name.endswith("-packages") or any(folder.glob("*.dist-info"))


def fingerprint(files: Iterable[Path]) -> str:
    hashed = hashlib.sha256()
    for file in sorted(files, key=str):
        with suppress(OSError):
            hashed.update(file.read_bytes())
    return hashed.hexdigest()


def _imports(file: Path) -> Iterator[str]:
    with suppress(OSError, SyntaxError, ValueError):
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (each.name.partition(".")[0] for each in node.names)
            elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
                yield node.module.partition(".")[0]
            elif isinstance(node, ast.Call) and ast.unparse(node.func).endswith(_BY_NAME):
                named = (each.value for each in node.args[:1] if isinstance(each, ast.Constant))
                yield from (str(name).partition(".")[0] for name in named)


def _files(name: str) -> list[Path]:
    try:
        # Where an import would find it now, which need not be where an earlier one did.
        spec = PathFinder.find_spec(name) or find_spec(name)
    except (ImportError, ValueError):
        return []
    main = [Path(spec.origin)] if spec and spec.has_location and spec.origin else []
    folders = [Path(each) for each in (spec and spec.submodule_search_locations) or ()]
    if any(_holds_libraries(folder.parent) for folder in folders):
        return main
    return [file for folder in folders for file in folder.rglob("*.py")] or main
