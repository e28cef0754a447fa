"""Stylometry and text analysis. Every command is a function here: `textcode.compare("novels/")`."""

from importlib import import_module
from typing import Any

from textcode.errors import TextcodeError, UsageError

__version__ = "0.1.0"
__all__ = ["TextcodeError", "UsageError"]

# Imported on first use, so that `import textcode` costs nothing.
_HOMES = {
    "Corpus": "textcode.corpus.corpus",
    "Result": "textcode.results.result",
    "Table": "textcode.results.table",
    "load_corpus": "textcode.api",
    "load_model": "textcode.api",
}


def __getattr__(name: str) -> Any:
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    from importlib.util import find_spec

    if not name.startswith("_") and name.isidentifier() and not find_spec(f"textcode.{name}"):
        try:
            return import_module("textcode.api").function_for(name.replace("_", "-"))
        except UsageError:
            pass
    raise AttributeError(f"module 'textcode' has no attribute {name!r}")
