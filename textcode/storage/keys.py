"""Cache keys: a hash of content, of options, and of the code that does the work."""

from __future__ import annotations

import hashlib
import os
import sys
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from textcode.imported_code import OWN_PACKAGES, fingerprint, imported_code, is_installed
from textcode.plugin.component import Component
from textcode.plugin.options import parameters
from textcode.registry import plugin_version


def digest(*parts: Any) -> str:
    """A hash of plain values, arrays, files, components, corpora and trained models."""
    return hashlib.sha256(repr([_code_version("textcode"), _key(parts)]).encode()).hexdigest()


def _key(part: Any) -> Any:
    if isinstance(part, str | int | float | bytes | np.generic | None):
        return part
    if isinstance(part, tuple | list):
        return [_key(each) for each in part]
    if isinstance(part, dict):
        return {name: _key(each) for name, each in part.items()}
    if isinstance(part, np.ndarray):
        return part.dtype.str, part.shape, hashlib.sha256(part.tobytes()).hexdigest()
    if isinstance(part, Path):
        # The name too, since a cached caution may give it.
        return str(part), part.is_file() and hashlib.sha256(part.read_bytes()).hexdigest()
    if isinstance(part, Component) and not hasattr(part, "cache_key"):
        options = [getattr(part, each.name) for each in parameters(type(part))]
        return _class_version(type(part)), _key(options)
    return _key(part.cache_key())


@cache
def _class_version(component: type[Component]) -> Any:
    ours = [each for each in component.__mro__ if issubclass(each, Component)]
    packages = dict.fromkeys(each.__module__.partition(".")[0] for each in ours)
    # Classes made in a script or inside a function can differ while their source does not.
    local = "<locals>" in component.__qualname__ or component.__module__ == "__main__"
    identity = os.urandom(16).hex() if local else (component.__module__, component.__qualname__)
    return identity, plugin_version(component), [_code_version(each) for each in packages]


@cache
def _code_version(package: str) -> str:
    """A hash of a package's source and imports, since edited code seldom gets a new version."""
    module = sys.modules.get(package)
    files = [
        file for folder in getattr(module, "__path__", ()) for file in Path(folder).rglob("*.py")
    ] or [Path(getattr(module, "__file__", None) or "")]
    if not all(file.is_file() for file in files):
        return os.urandom(16).hex()
    if package not in OWN_PACKAGES:
        files += chain.from_iterable(imported_code(files).values())
        return fingerprint(files) + repr([f.stat().st_mtime_ns for f in files if is_installed(f)])
    return fingerprint(files)
