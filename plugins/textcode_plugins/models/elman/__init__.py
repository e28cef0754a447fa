"""The Elman autoencoder of Liou, Cheng, Liou and Liou, "Autoencoder for words" (2014)."""

from textcode.plugin import Component, hookimpl
from textcode_plugins.models.elman.codes import Codes
from textcode_plugins.models.elman.codes.usage import Usage
from textcode_plugins.models.elman.model import Elman
from textcode_plugins.models.elman.senses.command import Senses
from textcode_plugins.models.elman.senses.model import MultiCode


@hookimpl
def textcode_components() -> list[type[Component]]:
    return [Elman, MultiCode, Usage, Codes, Senses]
