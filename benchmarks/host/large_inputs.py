"""Writes the large inputs of `scale.py` into a folder: `python large_inputs.py FOLDER NAME...`.

No default was tuned on them. The tenfold corpora add nine books for each real one, drawn from it
in random runs of three words, so that they keep its style and are not copies of it.
"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.protocols import data, novels

RUN = 3
SHORT_WORDS = 500


def recombined(items: list[str], separator: str, seed: int) -> str:
    starts = np.random.default_rng(seed).integers(0, len(items) - RUN, len(items) // RUN)
    drawn = np.array(items, object)[(starts[:, None] + np.arange(RUN)).ravel()].tolist()
    return "\n".join(separator.join(drawn[at : at + 12]) for at in range(0, len(drawn), 12))


def english_tenfold() -> Iterator[tuple[str, str]]:
    for book in novels("english-novels"):
        yield book.name, book.text
        words = book.text.split()
        for number in range(1, 10):
            yield f"{book.name}-{number}", recombined(words, " ", number)


def chinese(times: int) -> Iterator[tuple[str, str]]:
    """Each novel in eighths, with the novel's name standing for an author."""
    for name in ("journey-to-the-west", "red-chamber", "three-kingdoms"):
        text = (data("chinese-novels") / f"{name}.txt").read_text("utf-8-sig")
        characters = re.findall(r"[^\x00-\x7f]", text)
        size = len(characters) // 8
        for part in range(8):
            own = characters[part * size : (part + 1) * size]
            yield f"{name}_{part}", "".join(own)
            for number in range(1, times):
                yield f"{name}_{part}-{number}", recombined(own, "", number)


def short_texts(count: int) -> Iterator[tuple[str, str]]:
    """Passages that do not overlap, taken evenly from all the English novels."""
    books = [(book.name, book.text.split()) for book in novels("english-novels")]
    places = [
        (name, words, start)
        for name, words in books
        for start in range(0, len(words) - SHORT_WORDS, SHORT_WORDS)
    ]
    for index in np.linspace(0, len(places) - 1, count).astype(int):
        name, words, start = places[index]
        yield f"{name}-{start}", " ".join(words[start : start + SHORT_WORDS])


def one_text(books: int) -> Iterator[tuple[str, str]]:
    yield "long", "\n".join(book.text for book in novels("english-novels")[:books])


INPUTS = {
    "novels-x10": english_tenfold,
    "chinese": lambda: chinese(1),
    "chinese-x10": lambda: chinese(10),
    "short": lambda: short_texts(2000),
    "short-x10": lambda: short_texts(20_000),
    "long": lambda: one_text(10),
    "long-x10": lambda: one_text(100),
}

if __name__ == "__main__":
    for wanted in sys.argv[2:]:
        draft = Path(sys.argv[1]) / f"{wanted}.part"
        draft.mkdir(parents=True, exist_ok=True)
        for title, content in INPUTS[wanted]():
            (draft / f"{title}.txt").write_text(content, "utf-8")
        draft.rename(draft.with_name(wanted))
