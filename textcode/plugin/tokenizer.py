"""Tokenizers hold a language's rules. They run once for each distinct word, not on every word."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from textcode.corpus.typography import fold_word
from textcode.plugin.component import Component

SENTENCE_END = "</s>"


class Tokenizer(Component):
    """Turns a word from the scan into the tokens that models read."""

    kind = "tokenizer"
    # True for text that is already tokenized: words end at white space, sentences at line ends.
    pretokenized: ClassVar[bool] = False

    # True if `fold` does to each word of a string, among control characters, what it does to
    # the word alone. It is then called once, on all the words of a corpus.
    folds_listings: ClassVar[bool] = False

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if "fold" in vars(cls):
            cls.folds_listings = vars(cls).get("folds_listings", False)

    def fold(self, word: str) -> str:
        """The form under which spellings of one word are counted together."""
        return word.lower()

    def tokens(self, word: str) -> Sequence[str]:
        """The tokens of a folded word or number, its root first."""
        return (word,)

    def is_abbreviation(self, word: str) -> bool:
        """Whether a period after this word, as written, belongs to it and ends no sentence."""
        return False

    def choose(self, words: Mapping[str, int]) -> Tokenizer:
        """The tokenizer to use for a corpus whose commonest words have these counts."""
        return self

    def root(self, typed: str) -> str:
        """The token that a word typed by a user stands for."""
        folded = self.fold(fold_word(typed.strip()))
        return next(iter(self.tokens(folded)), folded) if folded else folded
