"""How often `breaks` raises a false alarm, and how often it finds a seam between two novels.

Every trial is a plain file, headings and all, judged with default settings and again in
passages of 1,000 words. The null was fitted to the French novels alone.
"""

import random
import re
import sys
import tempfile
from functools import cache
from pathlib import Path

import numpy as np

import textcode
from benchmarks.protocols import MARGIN, data, novels

TRIALS = int(sys.argv[1]) if sys.argv[1:] else 200
CORPORA = ("english-novels", "french-novels")
# The least and most words before the seam; then the words of the guest, or None for as many as
# bring the text to its length; the length; and how near a break must be to count.
SPLICES = {
    "50,000 + 30,000": (49_500, 50_500, None, 80_000, 3000),
    "70,000 + 10,000": (69_500, 70_500, None, 80_000, 3000),
    "10,000 inserted in 70,000": (20_000, 50_000, 10_000, 80_000, 3000),
    "40,000, seam in the middle half": (10_000, 30_000, None, 40_000, 1000),
    "20,000, seam in the middle half": (5000, 15_000, None, 20_000, 1000),
    "10,000, seam in the middle half": (2500, 7500, None, 10_000, 1000),
    "4,000, seam in the middle half": (1000, 3000, None, 4000, 500),
}


@cache
def word_starts(book):
    return np.fromiter((word.start() for word in re.finditer(r"[^\W\d_]+", book.text)), np.int32)


def excerpt(book, lengths, chance):
    """Consecutive stretches of a book, from a random place."""
    starts = word_starts(book)
    first = chance.randrange(MARGIN, len(starts) - MARGIN - sum(lengths))
    edges = starts[first + np.cumsum([0, *lengths])]
    return [book.text[edges[at] : edges[at + 1]] for at in range(len(lengths))]


def write_splices(folder, books, earliest, latest, inserted, length, same_author):
    """Write the trials, and give the place of each seam in words."""
    chance, seams = random.Random(1), {}
    while len(seams) < TRIALS:
        host, guest = chance.sample(books, 2)
        seam = chance.randint(earliest, latest)
        guest_words = inserted or length - seam
        after = length - seam - guest_words
        spare = min(len(word_starts(host)) - seam - after, len(word_starts(guest)) - guest_words)
        if (host.author == guest.author) == same_author and spare > 2 * MARGIN:
            opening, close = excerpt(host, [seam, after], chance)
            name = f"trial{len(seams)}"
            text = opening + excerpt(guest, [guest_words], chance)[0] + close
            (folder / f"{name}.txt").write_text(text, "utf-8")
            seams[name] = [seam, seam + guest_words] if after else [seam]
    return seams


def score(label, books, sizes, same_author=False):
    *lengths, tolerance = sizes
    with tempfile.TemporaryDirectory() as folder:
        seams = write_splices(Path(folder), books, *lengths, same_author)
        corpus = textcode.load_corpus(folder, no_cache=True)
        for split in [None, 1000] if lengths[-1] > 40_000 else [None]:
            hits, strays = set(), set()
            for row in textcode.breaks(corpus, split=split, no_cache=True).tables["breaks"]:
                misses = np.abs(np.array(seams[row["text"]]) - row["words_before"])
                (hits if misses.min() <= tolerance else strays).add((row["text"], misses.argmin()))
            found, stray = (len({name for name, _ in each}) / TRIALS for each in (hits, strays))
            both = f"{len(hits) / TRIALS - found:.1%}" if lengths[2] else ""
            print(f"  {label:32}{split or 'default':>8}{found:8.1%}{both:>12}{stray:14.1%}")


def main():
    print(f"{'texts with a break':26}{'default':>12}{'--split 1000':>14}")
    for name in (*CORPORA, "shakespeare"):
        corpus = textcode.load_corpus(data(name))
        results = (textcode.breaks(corpus, split=split).summary for split in (None, 1000))
        default, passages = (
            f"{each['texts_with_a_break']} of {each['judged']}" for each in results
        )
        print(f"  {name:24}{default:>12}{passages:>14}")
    for name in CORPORA:
        print(f"\n{name:34}{'split':>8}{'found':>8}{'both ends':>12}{'other breaks':>14}")
        for label, sizes in SPLICES.items():
            score(label, novels(name), sizes)
        score("50,000 + 30,000, one author", novels(name), SPLICES["50,000 + 30,000"], True)


if __name__ == "__main__":
    main()
