"""The built-in measures."""

from textcode.plugin import Component, hookimpl
from textcode_plugins.measures.classic import Argamon, Burrows, CosineDelta, Eder, MinMax, Simple


@hookimpl
def textcode_components() -> list[type[Component]]:
    return [Burrows, CosineDelta, Eder, Argamon, MinMax, Simple]
