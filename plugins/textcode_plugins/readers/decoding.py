"""Bytes to text, for every reader of a textual format."""

import codecs
import io
import re
from typing import Annotated

from textcode.plugin import Option, TextcodeError, caution
from textcode_plugins.readers.garbling import garbled

EncodingOption = Annotated[
    str | None, Option("Encoding of text files, such as cp1252 or gb18030. Detected if not given.")
]

# With every encoding allowed, short Windows files can be taken for MacRoman.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("gb18030", "big5hkscs", "cp932", "cp949", "euc_jis_2004", "koi8-r", "cp866"),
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
    if not (encoding or chosen.startswith("utf")) and _nearly_utf8(data):
        # Read in any other encoding, each of its sound characters would be garbled.
        line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
        raise TextcodeError(
            f"{name} mixes UTF-8 with bytes of another encoding, first on line {line:,}.",
            "Retype them, or give --encoding utf-8 to read it without them.",
        )
    try:
        text = _text(data, chosen, "strict" if encoding else "replace")
    except LookupError:
        raise TextcodeError(
            f"There is no text encoding called {chosen}.",
            "Give one such as utf-8, cp1252 or gb18030, or leave --encoding out.",
        ) from None
    except UnicodeError:
        if codecs.lookup(chosen).name != "utf-8" or not _nearly_utf8(data):
            raise TextcodeError(
                f"{name} is not written in {chosen}.", "Leave --encoding out to have it detected."
            ) from None
        text = _text(data, chosen, "replace")
    spoilt, context = garbled(text)
    if spoilt > 2 or "\ufffd" in text:
        caution(f"{name} is garbled in {spoilt:,} place{'s' * (spoilt > 1)}, first in: {context}")
    chosen = chosen.removesuffix("-sig")
    if not encoding and chosen == "cp1252" and text.isascii():
        chosen = "ascii"
    return without_codes(text.removeprefix("\ufeff")), chosen


def without_codes(text: str) -> str:
    """Text without the colours of a terminal or the padding of a fixed-width export."""
    text = re.sub(r"\x1b\[[\d;]*m", "", text) if "\x1b" in text else text
    return text.replace("\0", "") if "\0" in text else text


def _text(data: bytes, encoding: str, errors: str) -> str:
    return io.TextIOWrapper(io.BytesIO(data), encoding, errors).read()


def _nearly_utf8(data: bytes) -> bool:
    """Whether a file that is not sound UTF-8 is so for the most part, or for a long stretch."""
    if data.isascii():
        return False
    text = data.decode(errors="replace")
    stray = text.count("\ufffd")
    sound = len(text) - len(text.encode("ascii", "ignore")) - stray
    stretch = r"[^\0-\x7f\ufffd](?:[\0-\x7f]*+[^\0-\x7f\ufffd]){99}"
    return sound >= max(5, 2 * stray) or (sound >= 100 and bool(re.search(stretch, text)))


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
