"""Whether an edition's hyphens, encoding or entities decide who is taken for the author.

Twelve novelists have two known books of 12,000 words each. Every second author's known books, and
all the questioned passages of 2,000 words, are changed in one way. The table gives the number of
right first authors, to compare with that on the clean files.
"""

import html
import random
import tempfile
from collections import defaultdict
from collections.abc import Callable
from html.entities import codepoint2name
from pathlib import Path

import textcode
from benchmarks.protocols import MARGIN, novels
from benchmarks.readers.hyphens import hyphenated

AUTHORS, KNOWN_WORDS, PASSAGE_WORDS, PASSAGES = 12, 12_000, 2000, 6
# How the signs that a DOS code page lacks were typed.
TYPED = str.maketrans({"œ": "oe", "’": "'", "‘": "'", "“": '"', "”": '"', "…": "..."})
TYPED |= dict.fromkeys(map(ord, "–—"), "--")


def broken(sign: str) -> Callable[[str, str], bytes]:
    return lambda text, language: (
        hyphenated(text, language, 1, random.Random(0)).replace("\xad", sign).encode()
    )


def scraped(text: str, language: str) -> bytes:
    named = {code: f"&{name};" for code, name in codepoint2name.items() if code > 127}
    return html.escape(text).translate(named).replace(". ", ".<br />\n").encode()


CHANGES: dict[str, Callable[[str, str], bytes]] = {
    "clean": lambda text, language: text.encode(),
    "hyphens": broken("-"),
    "hyphens as ¬": broken("¬"),
    "MacRoman": lambda text, language: text.encode("mac-roman", "ignore"),
    "CP850": lambda text, language: text.translate(TYPED).encode("cp850", "ignore"),
    "entities": scraped,
}


def excerpts(corpus: str) -> dict[str, str]:
    """Each text by its path."""
    books = defaultdict(list)
    for book in novels(corpus):
        books[book.author].append(book.text.split()[MARGIN:-MARGIN])
    found = {}
    able = [author for author, own in books.items() if len(own) > 2]
    for author in sorted(random.Random(0).sample(able, AUTHORS)):
        first, second, *_, last = books[author]
        found[f"known/{author}_First"] = first[:KNOWN_WORDS]
        found[f"known/{author}_Second"] = second[:KNOWN_WORDS]
        for number in range(PASSAGES):
            start = number * (len(last) - PASSAGE_WORDS) // PASSAGES
            found[f"questioned/{author}-{number}"] = last[start : start + PASSAGE_WORDS]
    return {path: " ".join(words) for path, words in found.items()}


def right_first_authors(folder: Path) -> tuple[int, int]:
    known, questioned = folder / "known", folder / "questioned"
    verdicts = textcode.attribute(known, questioned, no_cache=True).tables["verdicts"]
    nearest = textcode.compare(questioned, against=known, no_cache=True).tables["nearest"]
    return (
        sum(row["text"].startswith(f"{row['author']}-") for row in verdicts),
        sum(row["text"].startswith(f"{row['nearest_author']}-") for row in nearest),
    )


def main() -> None:
    print(f"{f'right of {AUTHORS * PASSAGES}':24}attribute  compare --against")
    for language, corpus in (("en", "english-novels"), ("fr", "french-novels")):
        texts = excerpts(corpus)
        untouched = [path.split("_")[0] + "_" for path in texts if path.endswith("First")][::2]
        for name, change in CHANGES.items():
            with tempfile.TemporaryDirectory() as folder:
                for path, text in texts.items():
                    save = CHANGES["clean"] if path.startswith(tuple(untouched)) else change
                    file = Path(folder, f"{path}.txt")
                    file.parent.mkdir(exist_ok=True)
                    file.write_bytes(save(text, language))
                attributed, nearest = right_first_authors(Path(folder))
            print(f"{language} {name:21}{attributed:9}{nearest:19}", flush=True)


if __name__ == "__main__":
    main()
