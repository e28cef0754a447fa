"""What every kind of component shares, and the hook through which a plugin offers them."""

from __future__ import annotations

from pathlib import Path
from typing import Any

import pluggy

from textcode.plugin.declarations import fault_in
from textcode.plugin.options import Options, parameters
from textcode.registry import Registered

hookimpl = pluggy.HookimplMarker("textcode")


class Component(Options, Registered):
    """A frozen dataclass with a `name`. Its fields are its options, its docstring its help."""

    @classmethod
    def _fault(cls) -> str | None:
        return fault_in(cls)

    @classmethod
    def standing_for(cls, value: object) -> Component | None:
        """A component for an option's value that is not a name, if this kind takes such values."""
        return None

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
