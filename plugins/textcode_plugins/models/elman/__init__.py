"""The Elman autoencoder of Liou, Cheng, Liou and Liou, "Autoencoder for words" (2014)."""

from textcode.plugin import Component, hookimpl
from textcode_plugins.models.elman.model import Elman


@hookimpl
def textcode_components() -> list[type[Component]]:
    return [Elman]
