"""What every kind of component shares, and the hook through which a plugin offers them."""

from __future__ import annotations

import inspect
from abc import ABC
from pathlib import Path
from typing import Any, ClassVar

import pluggy

from textcode.plugin.options import Options, parameters

API_VERSION = 1
hookimpl = pluggy.HookimplMarker("textcode")


class Component(Options, ABC):
    """A frozen dataclass with a `name`. Its fields are its options, its docstring its help."""

    kind: ClassVar[str]
    name: ClassVar[str]

    @classmethod
    def summary(cls) -> str:
        """The docstring's first paragraph."""
        return " ".join(inspect.cleandoc(cls.__doc__ or "").partition("\n\n")[0].split())

    def description(self) -> dict[str, Any]:
        """Kind, name and options as plain data, for provenance and model files."""
        options = {each.name: plain(getattr(self, each.name)) for each in parameters(type(self))}
        return {"kind": self.kind, "name": self.name, "options": options}


def plain(value: Any) -> Any:
    """An option's value as JSON holds it."""
    if isinstance(value, tuple | list):
        return [plain(each) for each in value]
    if isinstance(value, Path):
        return str(value)
    return value.description() if hasattr(value, "description") else value
