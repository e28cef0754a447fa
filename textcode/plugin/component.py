"""What every kind of component shares, and the hook through which a plugin offers them."""

from __future__ import annotations

from collections.abc import Mapping
from pathlib import Path
from typing import Any, ClassVar

import pluggy

from textcode.plugin.declarations import fault_in
from textcode.plugin.options import Options, parameters
from textcode.registry import Registered

hookimpl = pluggy.HookimplMarker("textcode")


class Component(Options, Registered):
    """A frozen dataclass with a `name`. Its fields are its options, its docstring its help."""

    # For an option that a model file is too old to name, the value that it was saved under.
    former_options: ClassVar[Mapping[str, object]] = {}

    @classmethod
    def _fault(cls) -> str | None:
        return fault_in(cls)

    @classmethod
    def standing_for(cls, value: object) -> Component | None:
        """A component for an option's value that is not a name, if this kind takes such values."""
        return None

    def migrated(self, state: dict[str, Any], version: int) -> dict[str, Any]:
        """A state from a model file of an earlier format, as this release keeps it."""
        return state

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


def listed_settings(options: Mapping[str, Any]) -> str:
    """Options as a caption gives them: `Measure: burrows (words: 100); split: 5,000.`"""
    listed = _listed(options, "; ")
    return f"{listed[0].upper()}{listed[1:]}." if listed else ""


def _listed(options: Mapping[str, Any], separator: str) -> str:
    written = {name.replace("_", " "): _setting(value) for name, value in options.items()}
    return separator.join(f"{name}: {value}" for name, value in written.items() if value)


def _setting(value: Any) -> str:
    """Nothing for what is unset, and for texts."""
    if isinstance(value, Component):
        if isinstance(saved := value.description(), str):
            return Path(saved).name
        own = {each.name: getattr(value, each.name) for each in parameters(type(value))}
        # A switch that is off is worth naming only if it is usually on.
        own |= {e.name: "no" for e in parameters(type(value)) if e.default and own[e.name] is False}
        return f"{value.name} ({_listed(own, ', ')})".removesuffix(" ()")
    if isinstance(value, tuple):
        return " + ".join(filter(None, map(_setting, value)))
    if isinstance(value, Path):
        return value.name
    if isinstance(value, str):
        return Path(value).name if Path(value).is_absolute() else value
    if not isinstance(value, int | float) or not value:
        return ""
    return "yes" if value is True else f"{value:,}".removesuffix(".0")
