"""The features that need no network."""

from textcode.plugin import Component, hookimpl
from textcode_plugins.features.characters import Characters
from textcode_plugins.features.masked import Masked
from textcode_plugins.features.words import Words


@hookimpl
def textcode_components() -> list[type[Component]]:
    return [Words, Characters, Masked]
