"""Bytes to text, for every reader of a textual format."""

import codecs
import re
from contextlib import suppress
from typing import Annotated

import numpy as np

from textcode.plugin import Option, TextcodeError, caution, garbled

EncodingOption = Annotated[
    str | None, Option("Encoding of text files, such as cp1252 or gb18030. Detected if not given.")
]

_COLOUR = r"\x1b\[[\d;]*[mK]"


def decode(data: bytes, name: str, encoding: str | None = None) -> tuple[str, str]:
    """The text of a file, with LF line ends and no byte order mark, and its encoding."""
    if data.startswith(codecs.BOM_UTF8):  # --encoding is for the files that do not say.
        text, encoding = _with_lf(data).decode("utf-8-sig", "replace"), "utf-8"
    elif encoding:
        text = _as_told(data, name, encoding)
    else:
        text, encoding = _as_detected(data, name)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    spoilt, context = garbled(text)
    if spoilt > 2 or "\ufffd" in text:
        caution(f"{name} is garbled in {spoilt:,} place{'s' * (spoilt > 1)}, first in: {context}")
    return without_codes(text.removeprefix("\ufeff")), encoding


def without_codes(text: str) -> str:
    """Text without the colours of a terminal or the padding of a fixed-width export."""
    text = re.sub(_COLOUR, "", text) if "\x1b" in text else text
    return text.replace("\0", "") if "\0" in text else text


def _with_lf(data: bytes) -> bytes:
    """UTF-8 without the CR of each CRLF, which goes five times as fast as it does from text."""
    if b"\r" not in data:
        return data
    codes = np.frombuffer(data, np.uint8)
    alone = data.endswith(b"\r") or ((codes[:-1] == 13) & (codes[1:] != 10)).any()
    return data if alone else data.replace(b"\r", b"")


def _as_told(data: bytes, name: str, encoding: str) -> str:
    try:
        return data.decode(encoding)
    except LookupError:
        raise TextcodeError(
            f"There is no text encoding called {encoding}.",
            "Give one such as utf-8, cp1252 or gb18030, or leave --encoding out.",
        ) from None
    except UnicodeError:
        if codecs.lookup(encoding).name == "utf-8" and _nearly_utf8(data):
            return data.decode(errors="replace")
        raise TextcodeError(
            f"{name} is not written in {encoding}.", "Leave --encoding out to have it detected."
        ) from None


def _as_detected(data: bytes, name: str) -> tuple[str, str]:
    # UTF-16 and ISO 2022 can pass for UTF-8, but not without these bytes.
    if b"\0" not in data and b"\x1b" not in data:
        with suppress(UnicodeError):
            text = _with_lf(data).decode()
            return text, "ascii" if text.isascii() else "utf-8"
    import chardet

    data = re.sub(_COLOUR.encode(), b"", data)
    found = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        prefer_superset=True,
        compat_names=False,
        # These differ from CP850 in letters too rare for chardet to tell, and it is the commonest.
        exclude_encodings=["cp437", "cp863", "cp865"],
    )
    if (encoding := found["encoding"]) is None:
        raise TextcodeError(
            f"{name} is a binary file ({found['mime_type']}), not text.",
            "Save it as plain text, or give it the extension of its real format.",
        )
    if not encoding.startswith("utf") and _nearly_utf8(data):
        # Read in any other encoding, each of its sound characters would be garbled.
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise TextcodeError(
            f"{name} mixes UTF-8 with bytes of another encoding, first on line {line:,}.",
            "Retype them, or give --encoding utf-8 to read it without them.",
        )
    return data.decode(encoding, "replace"), encoding


def _nearly_utf8(data: bytes) -> bool:
    """Whether a file that is not sound UTF-8 is so for the most part, or for a long stretch."""
    text = data.decode(errors="replace")
    stray = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - stray
    stretch = r"[^\0-\x7f\ufffd](?:[\0-\x7f]*+[^\0-\x7f\ufffd]){99}"
    return sound >= max(5, 2 * stray) or (sound >= 100 and bool(re.search(stretch, text)))
