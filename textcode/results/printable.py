"""Keeps users' text from acting as control codes."""

import re

_BLANK = re.compile("[\t\n\r\x0b\x0c\x85\u2028\u2029]")
# Control characters, direction overrides, lone surrogates and what XML forbids.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    """The text on one line, without control characters."""
    return text if text.isprintable() else _UNSAFE.sub("", _BLANK.sub(" ", text))
