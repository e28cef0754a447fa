"""What tables of texts and tables of metadata have in common."""

from __future__ import annotations

import re
import unicodedata

from textcode.errors import TextcodeError

# The rows that are not empty, each with the line of the file on which it starts.
Sheet = list[tuple[int, list[str]]]

AUTHOR_COLUMNS = (
    *("author", "author_name", "authorname", "authors", "auteur", "autor", "autore", "verfasser"),
    *("автор", "作者", "writer", "creator", "author_id", "speaker", "username", "user"),
    *("author_s", "autor_in", "autorin", "autora", "user_screen_name", "user_name"),
)


def label_of(heading: str) -> str:
    """A column's heading as a label: `Author Name` is `author_name`."""
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFKC", heading).casefold()).strip("_")


def check_width(table: Sheet, name: str) -> None:
    """Refuse a table, given from its header on, in which a cell has spilled into the next."""
    width = len(table[0][1])
    for line, cells in table:
        if any(cells[width:]):
            raise TextcodeError(
                f"The row at line {line} of {name} has {len(cells)} cells under {width} headings",
                "Put cells that hold the separator in quotation marks, or add the heading.",
            )
