"""Test protocols that several benchmarks share, as plain strings that any tool can be given.

Held-out book: of each author with several novels, the last in name order is questioned and the
others are known. Passages are drawn from each questioned novel, clear of its first and last 300
words, where a title page may name the author. One draw is good to about two points.

Absent authors: the same, after a third of the authors have been removed from the known side.
"""

import os
import random
import re
import sys
from collections import Counter
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

PASSAGES = 15
MARGIN = 300
DRAWS = 5


@dataclass(frozen=True)
class Text:
    name: str
    author: str
    text: str


def data(name: str) -> Path:
    """A corpus in the folder that TEXTCODE_DATA names."""
    path = Path(os.environ.get("TEXTCODE_DATA", "")) / name
    if not path.exists():
        sys.exit(f"Set TEXTCODE_DATA to a folder that holds {name}.")
    return path


@cache
def novels(corpus: str) -> list[Text]:
    """The `Author_Title.txt` files of a corpus, in name order."""
    return [
        Text(path.stem, path.stem.split("_")[0], path.read_text("utf-8-sig", errors="replace"))
        for path in sorted(data(corpus).glob("*_*.txt"))
    ]


def held_out_books(corpus: str) -> tuple[list[Text], list[Text]]:
    """The known novels and the questioned ones."""
    books = novels(corpus)
    written = Counter(book.author for book in books)
    last = {book.author: book for book in books if written[book.author] > 1}
    return [book for book in books if last.get(book.author) is not book], list(last.values())


def passages(books: list[Text], words: int, draw: int) -> list[Text]:
    """Random passages of each book as it was typed, each of `words` runs of letters."""
    chance = random.Random(draw)
    drawn = []
    for book in books:
        starts = word_starts(book.text)
        for number in range(PASSAGES):
            first = chance.randrange(MARGIN, len(starts) - MARGIN - words)
            text = book.text[starts[first] : starts[first + words]]
            drawn.append(Text(f"{book.name}-{draw}-{number}", book.author, text))
    return drawn


def held_out_book(corpus: str, words: int = 1000, draw: int = 0) -> tuple[list[Text], list[Text]]:
    """The known novels, which are the same in every draw, and the questioned passages."""
    known, questioned = held_out_books(corpus)
    return known, passages(questioned, words, draw)


def absent_authors(corpus: str, words: int = 1000, draw: int = 0) -> tuple[list[Text], list[Text]]:
    """As `held_out_book`, with a random third of the questioned authors no longer known."""
    known, questioned = held_out_book(corpus, words, draw)
    authors = sorted({passage.author for passage in questioned})
    absent = random.Random(draw).sample(authors, len(authors) // 3)
    return [book for book in known if book.author not in absent], questioned


@cache
def word_starts(text: str) -> np.ndarray:
    return np.fromiter((word.start() for word in re.finditer(r"[^\W\d_]+", text)), np.int32)
