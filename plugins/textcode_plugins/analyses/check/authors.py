"""Faults in how a corpus is divided among its authors."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

from textcode.plugin import Corpus
from textcode_plugins.analyses.check.findings import Finding

_IMBALANCE = 10
_SHORTEST_MISSPELT = 5


def author_findings(corpus: Corpus) -> Iterator[Finding]:
    if not corpus.authors:
        return
    books: dict[str, dict[str, None]] = defaultdict(dict)
    words: Counter[str] = Counter()
    spellings: dict[str, str] = {}
    for text, length in zip(corpus, corpus.words.lengths.tolist(), strict=True):
        if text.author is None:
            yield Finding(text.name, "no author", f"The others' come from {corpus.author_source}.")
            continue
        books[text.author][text.book] = None
        words[text.author] += length
        written = text.labels.get("author", "")
        same = _parts(written) == _parts(text.author)
        spellings.setdefault(written if same else text.author, text.name)
    for a, b in _similar(spellings):
        yield Finding(spellings[b], "similar author names", f"{b} and {a} may be one author.")
    for author, own in books.items():
        if len(own) == 1 and len(books) > 1:
            yield Finding(next(iter(own)), "single text", f"It is the only text by {author}.")
    (largest, most), (smallest, least) = words.most_common()[0], words.most_common()[-1]
    if most >= _IMBALANCE * least:
        detail = f"{largest} has {most:,} words, and {smallest} only {least:,}."
        yield Finding(next(iter(books[largest])), "imbalance", detail)


def _similar(names: Iterable[str]) -> list[tuple[str, str]]:
    """Names that meet under some key: their plain form, that less a letter, or a surname."""
    parts = {name: _parts(name) for name in names}
    same, close, surnames = defaultdict(list), defaultdict(list), defaultdict(list)
    for name, own in parts.items():
        same["".join(sorted(own)) or name].append(name)
        surnames[(_parts(name.partition(",")[0]) or [name])[-1]].append(name)
        joined = "".join(own)
        if len(joined) >= _SHORTEST_MISSPELT and joined.isalpha():
            # The first letter stays, since ABronte is not CBronte.
            for key in {joined[:at] + joined[at + 1 :] for at in range(1, len(joined) + 1)}:
                close[key].append(name)
    pairs = {(group[0], other) for group in same.values() for other in group[1:]}
    for group in close.values():
        # More than a few make a series, as do names that differ in a label: Author A, Author B.
        if len(group) <= 3:
            pairs |= {(a, b) for a, b in combinations(group, 2) if not _are_labelled(a, b)}
    for group in surnames.values():
        if len(group) <= 10:
            pairs |= {(a, b) for a, b in combinations(group, 2) if _shortens(parts[a], parts[b])}
    return sorted(pairs)


def _parts(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters))


def _are_labelled(a: str, b: str) -> bool:
    return a[:-1] == b[:-1] and (a[-1].isupper() or not a[-2].isalpha())


def _shortens(a: list[str], b: list[str]) -> bool:
    """Whether one name is the other with first names left out or cut to initials."""

    def within(short: list[str], full: list[str]) -> bool:
        return all(part in full or any(part == each[0] for each in full) for part in short)

    return bool(a and b) and not (a[-1] + b[-1]).isdecimal() and (within(a, b) or within(b, a))
