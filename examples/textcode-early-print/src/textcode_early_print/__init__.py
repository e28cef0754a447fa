"""A textcode plugin for old printed books, whose spelling varies."""

from textcode.plugin import Component, hookimpl

from .richness import Richness
from .spelling import EarlyModern
from .trigrams import Trigrams

TEXTCODE_API = 1


@hookimpl
def textcode_components() -> list[type[Component]]:
    return [EarlyModern, Trigrams, Richness]
