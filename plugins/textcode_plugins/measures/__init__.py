"""The built-in measures."""

from textcode.plugin import Component, hookimpl
from textcode_plugins.measures.classic import Argamon, Burrows, CosineDelta, Eder, MinMax, Simple
from textcode_plugins.measures.codes import Codes
from textcode_plugins.measures.netgram import Departures


@hookimpl
def textcode_components() -> list[type[Component]]:
    return [Codes, Departures, Burrows, CosineDelta, Eder, Argamon, MinMax, Simple]
