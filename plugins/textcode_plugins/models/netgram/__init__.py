"""NETgram, the word category networks of Nakamura and Shikano (ATR report TR-I-0052, 1988)."""

from textcode.plugin import Component, hookimpl
from textcode_plugins.models.netgram.classes import Classes
from textcode_plugins.models.netgram.grammar.features import Residuals
from textcode_plugins.models.netgram.grammar.method import Preferences
from textcode_plugins.models.netgram.measure import Departures
from textcode_plugins.models.netgram.model import Netgram


@hookimpl
def textcode_components() -> list[type[Component]]:
    return [Netgram, Classes, Departures, Residuals, Preferences]
