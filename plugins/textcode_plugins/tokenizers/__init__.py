"""The built-in tokenizers."""

from textcode.plugin import Component, hookimpl
from textcode_plugins.tokenizers.languages import Auto, Chinese, English, Whitespace, Words


@hookimpl
def textcode_components() -> list[type[Component]]:
    return [Auto, English, Chinese, Words, Whitespace]
