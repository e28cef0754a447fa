"""The names in a zip archive, which Windows writes in a code page that it does not name."""

from __future__ import annotations

import re
import struct
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from zipfile import ZipInfo

_UTF8_NAME, _UNICODE_PATH = 0x800, 0x7075
# All that Windows uses for this. The format's own comes first.
_CODE_PAGES = (
    *("cp437", "cp850", "cp852", "cp857", "cp775", "cp866", "cp737", "cp862", "cp720", "cp874"),
    *("gb18030", "big5hkscs", "cp932", "cp949"),
)


def member_names(members: Sequence[ZipInfo], sample: Callable[[], Iterable[bytes]]) -> list[str]:
    """Each member's path. `sample` gives some contents, in case the code page must be guessed."""
    names = list(map(_stated, members))
    unstated = [name for name in names if isinstance(name, bytes)]
    code_page = _code_page(unstated, sample) if unstated else ""
    decoded = (n if isinstance(n, str) else n.decode(code_page, "replace") for n in names)
    return [name.replace("\\", "/") for name in decoded]


def _stated(info: ZipInfo) -> str | bytes:
    """The name if its encoding is certain, and otherwise its bytes."""
    if info.flag_bits & _UTF8_NAME:
        return info.filename
    raw, extra = info.orig_filename.encode("cp437"), info.extra
    while len(extra) >= 4:
        kind, size = struct.unpack_from("<HH", extra)
        field, extra = extra[4 : 4 + size], extra[4 + size :]
        if kind == _UNICODE_PATH and field[:5] == struct.pack("<BI", 1, zlib.crc32(raw)):
            return field[5:].decode(errors="replace") or raw
    with suppress(UnicodeError):
        return raw.decode()  # macOS and Info-ZIP write UTF-8 without saying so.
    return raw


def _code_page(names: Sequence[bytes], sample: Callable[[], Iterable[bytes]]) -> str:
    import chardet

    words = b" ".join(re.sub(rb"\.\w+$", b"", name) for name in names[:1000])
    readings = {}
    for code_page in _CODE_PAGES:
        with suppress(UnicodeError):
            readings[code_page] = {c for c in words.decode(code_page).lower() if not c.isascii()}
    if all(re.fullmatch("[ß-ÿ]", letter) for letter in readings["cp437"]) and (
        sum(byte > 127 for byte in words) < len(words) / 3
    ):
        return "cp437"  # A few accents among plain letters.
    # Names are too short to be sure of alone, but are written in the letters of the texts.
    letters = {
        letter
        for data in sample()
        for letter in data.decode(chardet.detect(data)["encoding"] or "ascii", "ignore").lower()
        if letter.isalpha()
    }
    shares = {page: len(own & letters) / len(own) for page, own in readings.items()}
    best = max(shares.values())
    likeliest = [page for page, share in shares.items() if share == best or best < 1 / 3]
    guess = chardet.detect(words, include_encodings=likeliest, no_match_encoding=likeliest[0])
    return guess["encoding"] or likeliest[0]
