"""Finds plugins through pluggy, and looks components up by kind and name."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib.metadata import entry_points
from typing import Any, TypeVar

import pluggy

from textcode.errors import UsageError, nearest_names
from textcode.plugin.analysis import Analysis
from textcode.plugin.classifier import Classifier
from textcode.plugin.component import Component
from textcode.plugin.measure import Measure
from textcode.plugin.model import Model
from textcode.plugin.reader import Reader
from textcode.plugin.tokenizer import Tokenizer

Kind = TypeVar("Kind", bound=Component)
KINDS: dict[str, Any] = {
    each.kind: each for each in (Reader, Tokenizer, Model, Measure, Classifier, Analysis)
}


class _Hooks:
    @pluggy.HookspecMarker("textcode")
    def textcode_components(self) -> Iterable[type[Component]]:  # type: ignore[empty-body]
        """The component classes that a plugin offers."""


@dataclass(frozen=True)
class Plugin:
    name: str
    version: str


@dataclass
class Registry:
    plugins: dict[type[Component], Plugin] = field(default_factory=dict)
    # One sentence for each plugin or component that could not be loaded.
    problems: list[str] = field(default_factory=list)

    def add(self, module: object, plugin: Plugin) -> None:
        manager = pluggy.PluginManager("textcode")
        manager.add_hookspecs(_Hooks)
        manager.register(module)
        manager.check_pending()
        for offered in manager.hook.textcode_components():
            self.plugins.update(dict.fromkeys(offered, plugin))


@cache
def registry() -> Registry:
    found = Registry()
    # One at a time, since pluggy's own loader stops at the first plugin that fails.
    for point in entry_points(group="textcode"):
        plugin = (
            Plugin(point.dist.name, point.dist.version) if point.dist else Plugin(point.name, "")
        )
        try:
            found.add(point.load(), plugin)
        except Exception as error:
            found.problems.append(f"The plugin {point.value} was not loaded: {error!r}")
    return found


def components(kind: type[Kind]) -> list[type[Kind]]:
    """Every component of a kind."""
    return [each for each in registry().plugins if issubclass(each, kind)]


def find(kinds: Sequence[type[Kind]], name: str) -> type[Kind]:
    """The component with this name, among those of these kinds."""
    known = {each.name: each for kind in reversed(kinds) for each in components(kind)}
    if name not in known:
        wanted = " or ".join(kind.kind for kind in kinds)
        raise UsageError(f"There is no {wanted} {name!r}", nearest_names(name, known))
    return known[name]


def plugin_name(component: type[Component]) -> str:
    plugin = registry().plugins.get(component)
    return plugin.name if plugin else component.__module__


def plugin_version(component: type[Component]) -> str:
    plugin = registry().plugins.get(component)
    return plugin.version if plugin else ""
