"""Installed fonts for the characters that matplotlib's own font lacks, such as Chinese."""

import dataclasses
import re
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from matplotlib import font_manager, get_data_path
from matplotlib.ft2font import FT2Font

from textcode.results.charts import Chart

BUNDLED = Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")
# File names of sans-serif fonts that cover both Chinese scripts, on Linux, macOS and Windows.
PREFERRED = re.compile(r"wqy|sanscjk.*regular|arial unicode|hiragino sans gb|msyh\.", re.I)
PLACEHOLDERS = re.compile(r"last.?resort|blank", re.I)


class Fonts(NamedTuple):
    families: tuple[str, ...]
    missing: str
    truetype: bool  # only TrueType outlines can be embedded in a PDF as they are


def fonts_for(chart: Chart) -> Fonts:
    characters = {c for text in _strings(chart) for c in text if c.isprintable()}
    return _covering(_lacking(FT2Font(str(BUNDLED)), "".join(sorted(characters))))


def _strings(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif dataclasses.is_dataclass(value):
        yield from _strings(vars(value))
    elif isinstance(value, dict):
        yield from _strings(list(value.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _strings(item)


def _lacking(font: FT2Font, characters: str) -> str:
    return "".join(c for c in characters if not font.get_char_index(ord(c)))


@lru_cache(maxsize=8)
def _covering(missing: str) -> Fonts:
    families, truetype = ["DejaVu Sans"], True
    # matplotlib's own list is cached on disk, and lacks any font installed since.
    paths = font_manager.findSystemFonts() if missing else []
    for path in sorted(paths, key=lambda path: (not PREFERRED.search(path), path)):
        try:
            font = FT2Font(path)
            left = _lacking(font, missing)
            if left == missing or not font.scalable or PLACEHOLDERS.search(font.family_name):
                continue
            font_manager.fontManager.addfont(path)
        except (OSError, RuntimeError):  # a damaged font, or one that FreeType cannot read
            continue
        families.append(font.family_name)
        profile = font.get_sfnt_table("maxp")
        truetype &= profile is not None and profile["version"][0] == 1
        if not (missing := left):
            break
    return Fonts(tuple(families), missing, truetype)
