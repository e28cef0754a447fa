"""The built-in tokenizers."""

# ruff: noqa: SIM905

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Annotated, ClassVar

from textcode.plugin import Option, Tokenizer, fold_word

from .han import HAN, simplify
from .marks import without_optional_marks

# Only forms that come before a name or a phrase, and so hardly ever end a sentence.
_TITLES = frozenset(
    """
    mr mrs ms messrs dr prof rev revd hon st capt col gen lt lieut sgt maj gov mt vs viz cf
    mme mmes mlle mlles mm mgr ste hr frl sr sra srta dra dott
    """.split()
)
_ENGLISH_WORDS = frozenset(
    """
    the and of to that with it you he she his her they was is for this not have had but which
    be my at by from are were we would what there said
    """.split()
)
# These words and endings make up 30% of English prose or more, and under 10% of its neighbours'.
_ENGLISH_SHARE = 0.15
# No word of composed Latin or Cyrillic letters has anything to fold but its case.
_MAY_VARY = re.compile("[\u0300-\u03ff\u0591-\u08f3\u1f00-\u1fff\u3007-\U000323af]")
# Only the alphabets with two I's have these, and a few Turkish names do not make the share.
_TURKISH, _TURKISH_SHARE = re.compile("[ığ]"), 0.04


@cache
def _suffix_splitter() -> Callable[[str], Sequence[str]]:
    """Imported on first use, since its patterns take a fiftieth of a quick command to compile."""
    from .suffixes import split_suffix

    return split_suffix


@dataclass(frozen=True)
class Words(Tokenizer):
    """Runs of letters in any script, lower-cased."""

    name = "words"
    folds_listings = True
    former_options: ClassVar[Mapping[str, object]] = {"keep_marks": True}

    keep_marks: Annotated[
        bool, Option("Tell words apart by Arabic and Hebrew vowels and Greek grave accents.")
    ] = False

    def fold(self, word: str) -> str:
        folded = word.lower()
        if folded.isascii() or not _MAY_VARY.search(folded):
            return folded
        folded = simplify(folded)
        return folded if self.keep_marks else without_optional_marks(folded)

    def tokens(self, word: str) -> Sequence[str]:
        return [part for part in word.split("'") if part]

    def root(self, typed: str) -> str:
        """The longest part, so that l'homme stands for homme."""
        folded = self.fold(fold_word(typed.strip()))
        return max(self.tokens(folded), key=len, default=folded)

    def is_abbreviation(self, word: str) -> bool:
        return (len(word) == 1 and word.isupper()) or word.lower() in _TITLES


class English(Words):
    """English roots with their suffixes set apart: play ING, light NVs, turn Ved."""

    name = "english"

    def tokens(self, word: str) -> Sequence[str]:
        return _suffix_splitter()(word)

    def root(self, typed: str) -> str:
        return Tokenizer.root(self, typed)

    def is_abbreviation(self, word: str) -> bool:
        if len(word) == 1:  # an initial, or part of "e.g.", but not the end of "said I."
            return word.isascii() and word.isalpha() and word != "I"
        return word.lower() in _TITLES


class Chinese(Words):
    """One token per character, with traditional and simplified forms folded together."""

    name = "chinese"


class Turkish(Words):
    """Runs of letters, with the dotted and the dotless I each lower-cased to its own."""

    name = "turkish"
    folds_listings = True

    def fold(self, word: str) -> str:
        return super().fold(word.replace("İ", "i").replace("I", "ı"))


@dataclass(frozen=True)
class Whitespace(Tokenizer):
    """Text that is already tokenized: spaces between tokens, one sentence per line."""

    name = "whitespace"
    folds_listings = True
    pretokenized = True

    def fold(self, word: str) -> str:
        return word


class Auto(Words):
    """Chooses english, chinese, turkish or words from the corpus's commonest words."""

    name = "auto"

    def choose(self, words: Mapping[str, int]) -> Tokenizer:
        total = sum(words.values())
        if 2 * sum(count for word, count in words.items() if HAN.match(word)) > total:
            return Chinese(self.keep_marks)
        if sum(n for word, n in words.items() if _TURKISH.search(word)) > _TURKISH_SHARE * total:
            return Turkish(self.keep_marks)
        english = sum(
            count
            for word, count in words.items()
            if word in _ENGLISH_WORDS or word.endswith(("ing", "ed", "'s", "n't"))
        )
        return (English if english > _ENGLISH_SHARE * total else Words)(self.keep_marks)
