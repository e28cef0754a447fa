"""Stylometry and text analysis. Every command is a function here: `textcode.compare("novels/")`."""

from importlib import import_module
from typing import Any

from textcode.errors import TextcodeError, UsageError
from textcode.version import VERSION

__version__ = VERSION
__all__ = ["TextcodeError", "UsageError"]

# Imported on first use, so that `import textcode` costs nothing. Editors read __init__.pyi.
_HOMES = {
    "AuthorClassifier": "textcode.estimators",
    "Corpus": "textcode.corpus.corpus",
    "Result": "textcode.results.result",
    "StyleFeatures": "textcode.estimators",
    "Table": "textcode.results.table",
    "load_corpus": "textcode.api",
    "load_model": "textcode.api",
    "load_plugin": "textcode.api",
    "run": "textcode.api",
}


def _commands() -> dict[str, str]:
    """The name of each command, by that of its function."""
    from textcode.plugin import Analysis, components

    return {each.name.replace("-", "_"): each.name for each in components(Analysis)}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    if not name.startswith("_") and not _is_submodule(name) and name in _commands():
        # Kept, so that the function is always the same object and can be pickled by name.
        globals()[name] = import_module("textcode.api").function_for(_commands()[name])
        return globals()[name]
    raise AttributeError(f"module 'textcode' has no attribute {name!r}")


def _is_submodule(name: str) -> bool:
    """Importing a submodule asks for it here first, and must not load the plugins."""
    from importlib.util import find_spec

    spec = find_spec(f"textcode.{name}") if name.isidentifier() else None
    # A folder of data, as corpora/ is once installed, has no origin.
    return bool(spec and spec.origin)


def __dir__() -> list[str]:
    return sorted({*__all__, "__version__", *_HOMES, *_commands()})
