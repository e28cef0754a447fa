"""Bytes to text, for every reader of a textual format."""

import codecs
import io
import re
from typing import Annotated

from textcode.plugin import Option, TextcodeError, caution

EncodingOption = Annotated[
    str | None, Option("Encoding of text files, such as cp1252 or gb18030. Detected if not given.")
]

# With every encoding allowed, short Windows files can be taken for MacRoman.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp932", "cp949"),
    *(f"cp125{digit}" for digit in range(9)),
)


def decode(
    data: bytes, name: str, encoding: str | None = None, *, declared: bool = False
) -> tuple[str, str]:
    """The text of a file, with LF line ends and no byte order mark, and its encoding.

    A file that has `declared` its encoding, as markup can, may be in any at all.
    """
    chosen = encoding or _detect(data, name, declared)
    if data.startswith(codecs.BOM_UTF8):  # --encoding is for the files that do not say.
        chosen, encoding = "utf-8-sig", None
    try:
        errors = "strict" if encoding else "replace"
        text = io.TextIOWrapper(io.BytesIO(data), chosen, errors).read()
    except LookupError:
        raise TextcodeError(
            f"There is no text encoding called {chosen}.",
            "Give one such as utf-8, cp1252 or gb18030, or leave --encoding out.",
        ) from None
    except UnicodeError:
        raise TextcodeError(
            f"{name} is not written in {chosen}.", "Leave --encoding out to have it detected."
        ) from None
    if lost := text.count("\ufffd"):
        caution(f"{name} has {lost:,} damaged character{'s' * (lost > 1)}.")
    chosen = chosen.removesuffix("-sig")
    if not encoding and chosen == "cp1252" and text.isascii():
        chosen = "ascii"
    return without_codes(text.removeprefix("\ufeff")), chosen


def without_codes(text: str) -> str:
    """Text without the colours of a terminal or the padding of a fixed-width export."""
    text = re.sub(r"\x1b\[[\d;]*m", "", text) if "\x1b" in text else text
    return text.replace("\0", "") if "\0" in text else text


def _detect(data: bytes, name: str, declared: bool) -> str:
    import chardet

    found = chardet.detect(
        data,
        max_bytes=max(1, len(data)),
        prefer_superset=True,
        compat_names=False,
        include_encodings=None if declared else _ENCODINGS,
    )
    if found["encoding"] is None:
        raise TextcodeError(
            f"{name} is a binary file ({found['mime_type']}), not text.",
            "Save it as plain text, or give it the extension of its real format.",
        )
    return found["encoding"]
