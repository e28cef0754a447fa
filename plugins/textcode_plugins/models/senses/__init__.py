"""The multi-code model: a code for each sense of a polysemous word."""

from textcode.plugin import Component, hookimpl
from textcode_plugins.models.senses.model import MultiCode


@hookimpl
def textcode_components() -> list[type[Component]]:
    return [MultiCode]
