"""The corpora as works with authors, from which cases are drawn, and ways to re-edit a text."""

import json
import re
import unicodedata
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from functools import cache

import textcode
from benchmarks.protocols import Text, data, novels

STRANGER = "<UNK>"
FANFICTION_LANGUAGES = ("en", "fr", "it", "sp", "pl")
_WORD = re.compile(r"[^\W\d_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_TAGS = {"nn": "N", "np": "P", "vb": "V", "jj": "J", "rb": "B"}


@dataclass(frozen=True)
class Case:
    """A dispute whose answers are known. A questioned text by nobody known is a stranger's."""

    # The corpora that it draws on. It is scored by a calibration fitted on none of them.
    corpora: tuple[str, ...]
    known: list[Text]
    questioned: list[Text]
    background: list[Text] = field(default_factory=list)
    # Authors of another genre than the rest, who are no fair alternative to them.
    outsiders: frozenset[str] = frozenset()
    # If only one author is claimed for each questioned text, and the others are not ruled out.
    claims: list[str] | None = None
    method: str = "witnesses"


def by_author(texts):
    works = defaultdict(list)
    for text in texts:
        works[text.author].append(text)
    return dict(works)


def _read(path, author):
    return Text(path.stem, author, path.read_text("utf-8-sig", errors="replace"))


@cache
def folder(name):
    """Any folder that textcode can read, with the authors that it finds."""
    return [Text(t.name, t.author, t.string()) for t in textcode.load_corpus(data(name))]


@cache
def books(corpus):
    """Novels clear of their title pages. *Clara Vaughan* is Blackmore's, so it is no stranger's."""
    named = (book for book in novels(corpus) if book.author != "Anon")
    return [replace(book, text=book.text[2000:-2000]) for book in named]


@cache
def articles(part):
    return [_read(p, p.parent.name) for p in sorted(data("reuters").glob(f"{part}/*/*.txt"))]


@cache
def fanfiction(year, language=None):
    """The known and questioned texts of each PAN attribution problem."""
    problems = []
    for path in sorted(data(year).glob("problem*")):
        number = int(path.name[-2:]) - 1
        if language in (None, FANFICTION_LANGUAGES[_language_number(year, number)]):
            truth = json.loads((path / "ground-truth.json").read_text("utf-8"))["ground_truth"]
            known = [_read(p, p.parent.name) for p in sorted(path.glob("candidate*/*.txt"))]
            asked = [_read(path / "unknown" / t["unknown-text"], t["true-author"]) for t in truth]
            problems.append((known, asked))
    return problems


def _language_number(year, problem):
    return problem // 5 if year == "pan19" else (0, 1, 2, 4, 3)[problem // 2]


@cache
def verification_problems(name):
    """The known texts and the questioned one of each PAN 2014 problem in a set."""
    problems, path = [], data("pan14") / name
    for line in (path / "truth.txt").read_text("utf-8-sig").splitlines():
        problem, answer = line.split()
        known = [_read(p, problem) for p in sorted((path / problem).glob("known*.txt"))]
        asked = _read(path / problem / "unknown.txt", problem if answer == "Y" else STRANGER)
        problems.append((known, asked))
    return problems


def cut(text, words, place=0.0):
    """About so many words of a text, from the share `place` of the way through it."""
    sample = text.text[:5000]
    size = int(words * len(sample) / max(1, len(_WORD.findall(sample))))
    if size >= len(text.text):
        return text
    start = int(place * (len(text.text) - size))
    start = text.text.find(" ", start) + 1 if start else 0
    return replace(text, text=text.text[start : start + size].rpartition(" ")[0])


@cache
def common_words(count):
    words = Counter(_WORD.findall(data("peter-pan.txt").read_text("utf-8").lower()))
    return [word for word, _ in words.most_common(count)]


def without_accents(text):
    return replace(text, text=_ACCENT.sub("", unicodedata.normalize("NFD", text.text)))


def bare(text):
    return replace(text, text=" ".join(_WORD.findall(text.text.lower())))


def masked(text):
    """English with each content word replaced by a tag, as forensic corpora are released."""
    tags = _content_tags()

    def mask(word):
        return tags.get(word[0].lower(), "P" if word[0][0].isupper() else "N")

    return replace(text, text=_WORD.sub(mask, text.text))


@cache
def _content_tags():
    """Each word of the Brown Corpus as its commonest tag, or as itself if it is a function word."""
    counts = Counter()
    for path in sorted(data("brown").glob("c[a-r]0[0-9]")):
        counts.update(token.lower().rpartition("/")[::2] for token in path.read_text().split())
    tags = {word: _TAGS.get(tag[:2], word) for (word, tag), _ in reversed(counts.most_common())}
    return tags | {ending: ending for ending in ("s", "t", "ll", "d", "re", "ve", "m")}
