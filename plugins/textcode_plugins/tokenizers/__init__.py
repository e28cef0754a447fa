"""The built-in tokenizers."""

from textcode.plugin import Component, hookimpl
from textcode_plugins.tokenizers.languages import Auto, Chinese, English, Turkish, Whitespace, Words


@hookimpl
def textcode_components() -> list[type[Component]]:
    return [Auto, English, Chinese, Turkish, Words, Whitespace]
