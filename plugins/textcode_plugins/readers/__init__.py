"""The built-in readers."""

from textcode.plugin import Component, hookimpl
from textcode_plugins.readers.text import PlainText


@hookimpl
def textcode_components() -> list[type[Component]]:
    return [PlainText]
