"""What tables of texts and tables of metadata have in common."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping

from textcode.errors import TextcodeError

# The rows that are not empty, each with the line of the file on which it starts.
Sheet = list[tuple[int, list[str]]]

AUTHOR_COLUMNS = (
    *("author", "author_name", "authorname", "authors", "auteur", "autor", "autore", "verfasser"),
    *("автор", "作者", "writer", "creator", "author_id", "speaker", "username", "user"),
    *("author_s", "autor_in", "autorin", "autora", "user_screen_name", "user_name"),
)
_NO_VALUE = re.compile(r"|[?–—-]+|<?NA>?|nan|NaN|\\N|(?i:#?n/a|null|unknown)")
_NO_AUTHOR = re.compile(
    r"(?i)[\[(<]?(?:\W+|n\.\s?[an]\.?|none|nil|unk|(?:author )?unknown(?: author)?|not known"
    r"|unbekannt|inconnue?|desconocid[oa]|desconhecid[oa]|sconosciuto|ignoto|onbekend|okänd|ukendt"
    r"|ukjent|nieznany|neznámý|ismeretlen|bilinmiyor|неизвест(?:но|ен|ный)|невідомий|άγνωστος"
    r"|未知|不明|不[详詳]|미상)[\])>]?"
)


def with_values(labels: Mapping[str, str]) -> dict[str, str]:
    """The labels that have a value, as `?` and `unknown` do not."""
    return {
        key: value
        for key, value in labels.items()
        if not (_NO_VALUE.fullmatch(value) or (key == "author" and _NO_AUTHOR.fullmatch(value)))
    }


def label_of(heading: str) -> str:
    """A column's heading as a label: `Author Name` is `author_name`."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", heading).casefold()).strip("_")


def distinct_names(names: Iterable[str]) -> list[str]:
    """The names, each repeat with its number: `a`, `a (2)`."""
    uses: Counter[str] = Counter()
    distinct = []
    for name in names:
        uses[name] += 1
        distinct.append(name if uses[name] == 1 else f"{name} ({uses[name]})")
    return distinct


def check_width(table: Sheet, name: str) -> None:
    """Refuse a table, given from its header on, in which a cell has spilled into the next."""
    width = len(table[0][1])
    for line, cells in table:
        if any(cells[width:]):
            raise TextcodeError(
                f"The row at line {line} of {name} has {len(cells)} cells under {width} headings",
                "Put cells that hold the separator in quotation marks, or add the heading.",
            )
