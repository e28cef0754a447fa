"""The words of a query or a passage, as terms of the index."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from textcode.plugin import Tokenizer, fold_word, word_spans


class Word(NamedTuple):
    root: str
    start: int
    stop: int


def words_in(string: str, tokenizer: Tokenizer) -> list[Word]:
    roots = _stemmer(tokenizer)
    return [
        Word(root, start, stop)
        for start, stop in word_spans(string, tokenizer.pretokenized)
        for root in roots(string[start:stop])
    ]


@lru_cache(maxsize=4)
def _stemmer(tokenizer: Tokenizer) -> Callable[[str], list[str]]:
    @lru_cache(maxsize=1 << 16)
    def roots(word: str) -> list[str]:
        tokens = tokenizer.tokens(tokenizer.fold(fold_word(word)))
        return [token for token in tokens if tokenizer.fold(token) == token]

    return roots
