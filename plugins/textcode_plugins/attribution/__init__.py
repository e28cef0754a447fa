"""Who wrote it: the classifiers, the attributor that calibrates them, and their commands."""

from textcode.plugin import Component, hookimpl
from textcode_plugins.attribution.attribute import Attribute
from textcode_plugins.attribution.attributor import Attributor
from textcode_plugins.attribution.evaluate import Evaluate
from textcode_plugins.attribution.hands import Hands
from textcode_plugins.attribution.impostors import Impostors
from textcode_plugins.attribution.ridge import Ridge
from textcode_plugins.attribution.verify import Verify
from textcode_plugins.attribution.witnesses import Witnesses


@hookimpl
def textcode_components() -> list[type[Component]]:
    return [Witnesses, Ridge, Impostors, Attributor, Attribute, Verify, Hands, Evaluate]
