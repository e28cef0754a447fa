"""Finds the traces of poor OCR, of a wrong encoding and of a broken text layer."""

import re
import unicodedata
from collections import Counter
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from textcode.plugin import COMMON_WORDS, Corpus, Stream

_MISSHAPEN = re.compile(r"^[a-z]{1,3}[A-Z]|^[~^|\\¬■•¦{}]$")
_DIGIT_FOR_LETTER = re.compile(r"\b(?:[A-Za-z][a-z]*+[015][015a-z]*|[015]+[a-z]{3}\w*)\b")
_CONFUSIONS = (
    *(("m", "rn"), ("m", "in"), ("h", "li"), ("h", "b"), ("d", "cl"), ("e", "c"), ("n", "u")),
    *(("n", "ii"), ("n", "ri"), ("u", "ii"), ("w", "vv"), ("s", "f"), ("i", "l"), ("l", "i")),
)
_FREQUENT = 300
_FEWEST_VOWELS = 0.27  # Random letters have 23%, and languages a third or more.
_LONGEST_WORD = 30  # The misreadings of a run of letters take room as the square of its length.


class OcrNoise:
    """Counts words with digits or capitals inside, stray signs, and misreadings such as "tbe"."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        common = " ".join(COMMON_WORDS.values()).split()
        frequent = set(corpus.words.most_frequent(_FREQUENT))
        misread = {
            word[: place.start()] + wrong + word[place.end() :]
            for word in frequent.union(COMMON_WORDS["English"].split())
            if 2 < len(word) <= _LONGEST_WORD
            for right, wrong in _CONFUSIONS
            for place in re.finditer(right, word)
        }
        # A form such as "bad" for "had" is a word in its own right if most texts have it.
        spread = corpus.words.spread >= max(3, 0.6 * len(corpus))
        self._misread = corpus.words.renumbering(sorted(misread - set(common))) >= 0
        self._misread &= ~spread
        shapes = map(_MISSHAPEN.search, corpus.pieces.vocabulary)
        self._misshapen = np.fromiter(map(bool, shapes), bool)
        self._numbers = np.fromiter(map(str.isdecimal, corpus.pieces.vocabulary), bool)

    def measure(self, index: int) -> tuple[float, list[str]]:
        """The share of a text's words that look misread, and the commonest of them."""
        corpus, length = self._corpus, max(1, int(self._corpus.words.lengths[index]))
        suspects = _tallied(corpus.words, index, self._misread)
        suspects += _tallied(corpus.pieces, index, self._misshapen)
        # The scan cuts digits from letters, so only the text itself shows them side by side.
        if _tallied(corpus.pieces, index, self._numbers).total() > length / 200:
            suspects.update(_DIGIT_FOR_LETTER.findall(corpus[index].string()))
        commonest = sorted(suspects, key=lambda word: (-suspects[word], word))
        # OCR errs in many ways. One frequent form is a name, or a sign that the editor uses.
        noise = sum(suspects[word] for word in commonest[2:])
        return noise / length, commonest[:3]


def unlike_language(text: str) -> str | None:
    """What shows that a text is in no language at all, and not just in an unknown one."""
    middle = text[max(0, len(text) // 2 - 5000) :][:10_000]
    tokens = middle.split()
    signs = unicodedata.normalize("NFC", "".join(tokens))
    if len(signs) < 200:
        return None
    kinds = Counter(map(unicodedata.category, signs))
    if sum(kinds[kind] for kind in ("Cc", "Co", "Cn", "So", "Sk", "No")) > 0.25 * len(signs):
        return "it is full of stray signs"
    cased = kinds["Ll"] + kinds["Lu"]
    if cased < len(signs) / 2:
        return None
    if len(signs) > 25 * len(tokens):
        return "it has hardly any spaces"
    if sum(a.islower() and b.isupper() for a, b in pairwise(middle)) > 0.3 * len(tokens):
        return "capitals stand inside its words"
    latin = re.findall("[a-zß-ɏ]", signs.lower())
    if len(latin) < cased / 2:
        return None
    if sum(not letter.isascii() for letter in latin) > 0.6 * len(latin):
        return "most of its letters have accents"
    vowels = re.findall("[aeiouyæøœıə]", unicodedata.normalize("NFD", "".join(latin)))
    return "it has too few vowels" if len(vowels) < _FEWEST_VOWELS * len(latin) else None


def _tallied(stream: Stream, index: int, marked: NDArray[np.bool_]) -> Counter[str]:
    """How often a text has each of the marked items."""
    ids, counts = stream.tally(index)
    if not marked[ids].any():
        return Counter()
    distinct, places = np.unique(ids[marked[ids]], return_inverse=True)
    totals = np.bincount(places, counts[marked[ids]]).astype(int).tolist()
    return Counter(dict(zip(map(stream.vocabulary.__getitem__, distinct), totals, strict=True)))
