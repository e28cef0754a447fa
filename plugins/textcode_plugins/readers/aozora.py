"""Drops what Aozora Bunko adds to a Japanese text: readings, notes, legend and colophon."""

import re
from dataclasses import replace

from textcode.plugin import Document, Omission

_LEGEND = re.compile(r"(?s)\n-{20,}\s*\n[【［\[]?テキスト中.{0,3000}?\n-{20,}\s*?\n")
_COLOPHON = re.compile(r"\n底本：")
_NOTE = re.compile(r"［＃(?:[^［］\n]|［[^［］\n]*+］)*+］")
_READING = re.compile(r"《[^《》\n]{1,60}》|｜(?=[^｜《\n]{1,40}《)")
# Chinese puts titles in the same brackets, so outside Aozora's own files only kana are a reading.
_KANA_READING = re.compile(
    r"《(?<=[\u3400-\u9fff々〆ヶ※]《)[\u3041-\u30ff／″＼]{1,60}》|｜(?=[^｜《\n]{1,40}《[\u3041-\u30ff])"
)


def without_apparatus(document: Document) -> Document:
    text = document.text
    if "《" not in text and "＃" not in text and "底" not in text:
        return document
    legend, colophon = _LEGEND.search(text, 0, 5000), _COLOPHON.search(text, len(text) - 5000)
    start, stop = legend.end() if legend else 0, colophon.start() + 1 if colophon else len(text)
    body, notes = _NOTE.subn("", text[start:stop])
    bare = (_READING if legend or colophon or notes else _KANA_READING).sub("", body)
    heading = text[: legend.start()].split("\n\n")[0].strip().split("\n") if legend else []
    translated = bool(heading) and heading[-1].endswith("訳")
    heading = heading[: len(heading) - translated]
    return replace(
        document,
        text=bare,
        labels={"title": heading[0], "author": heading[-1]} if len(heading) > 1 else {},
        first_line=document.first_line + text.count("\n", 0, start),
        left_out=(
            *document.left_out,
            Omission("Aozora Bunko's notes", len(text) - len(body)),
            Omission("ruby readings", len(body) - len(bare)),
        ),
    )
