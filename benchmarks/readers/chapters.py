"""For how many novels the chapters found are plausible, and how well editions agree.

Chapters are plausible if there are at least three, they hold 90% of the book, their median is
between 300 and 20,000 words, and none is over ten times that median.
"""

from collections import Counter, defaultdict
from statistics import median

import textcode
from benchmarks.protocols import data

EDITIONS = (
    ("formats/alice.tei.xml", "formats/alice.epub"),
    ("peter-pan.txt", "formats/peter-pan.htm"),
)


def doubt(lengths: list[int], total: int) -> str | None:
    if len(lengths) < 3:
        return "fewer than three"
    if sum(lengths) < 0.9 * total:
        return f"only {sum(lengths) / total:.0%} of the book"
    if not 300 <= median(lengths) <= 20_000:
        return f"a median of {median(lengths):,.0f} words"
    if max(lengths) > 10 * median(lengths):
        return f"{len(lengths)}, the longest {max(lengths) / median(lengths):.0f} times the median"
    return None


def main() -> None:
    for name in ("english-novels", "french-novels"):
        books = textcode.load_corpus(data(name))
        chapters, lengths = books.chapters(), defaultdict(list)
        for chapter, length in zip(chapters, chapters.words.lengths.tolist(), strict=True):
            lengths[chapter.book].append(length)
        totals = zip(books.names, books.words.lengths.tolist(), strict=True)
        doubts = {book: why for book, total in totals if (why := doubt(lengths[book], total))}
        print(f"{name}: plausible in {len(books) - len(doubts)} of {len(books)}")
        for book, why in doubts.items():
            print(f"  {book:32} {why}")
    for pair in EDITIONS:
        a, b = (Counter(ids.tolist()) for ids in textcode.load_corpus(map(data, pair)).words)
        print(f"{' and '.join(pair)}: {(a & b).total() / max(a.total(), b.total()):.1%} of words")


if __name__ == "__main__":
    main()
