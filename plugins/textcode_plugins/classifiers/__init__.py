"""The default classifier, and the attributor that calibrates any method."""

from textcode.plugin import Component, hookimpl
from textcode_plugins.classifiers.attributor import Attributor
from textcode_plugins.classifiers.ridge import Ridge


@hookimpl
def textcode_components() -> list[type[Component]]:
    return [Ridge, Attributor]
