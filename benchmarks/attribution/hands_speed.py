"""`hands` against `attribute` on the same files: 100,000 words in turns, and four known novels."""

import re
import tempfile
from functools import partial
from pathlib import Path

from benchmarks.processes import TEXTCODE, medians, once, timed
from benchmarks.protocols import novels

WORDS, TURN = 100_000, 2000


def write(known, text):
    books = [book for book in novels("english-novels") if book.author in ("Dickens", "Eliot")]
    known.mkdir()
    for book in books[:2] + books[3:5]:
        (known / f"{book.name}.txt").write_text(book.text, "utf-8")
    sides = [re.findall(r"\S+\s*", book.text[:700_000]) for book in (books[2], books[5])]
    turns = (sides[n % 2][n * TURN : (n + 1) * TURN] for n in range(WORDS // TURN))
    text.write_text("".join("".join(turn) for turn in turns), "utf-8")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        files = Path(scratch, "known"), Path(scratch, "joint.txt")
        write(*files)
        timed(*TEXTCODE, "hands", *files, "--no-cache")  # Compiles the kernels.
        print(f"{'':12}{'attribute, s':>13}{'CPU':>7}{'hands, s':>10}{'CPU':>7}{'ratio':>7}")
        for label, cold in ("first run", True), ("later runs", False):
            commands = ("attribute", "hands")
            runs = {name: partial(once, *TEXTCODE, name, *files, cold=cold) for name in commands}
            plain, ours = medians(runs).values()
            print(
                f"{label:12}{plain.seconds:13.2f}{plain.cpu_seconds:7.2f}{ours.seconds:10.2f}"
                f"{ours.cpu_seconds:7.2f}{ours.seconds / plain.seconds:7.2f}"
            )


if __name__ == "__main__":
    main()
