"""Reads the words or tags that a user types for `predict`."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator

import numpy as np

from textcode.plugin import (
    Corpus,
    TextcodeError,
    Tokenizer,
    brown_tags,
    caution,
    listed,
    nearest_names,
)

from .boundaries import SENTENCE_MARKS, Boundaries
from .lexicon import Lexicon
from .ngrams import Floats
from .sentences import pieces_of

_ENDS = (*SENTENCE_MARKS, "。")
_QUOTES = "\"“”„«»`'‘’"
_HAN = "\u3400-\u9fff"
_WORD = re.compile(rf"[{_HAN}]|[^\W{_HAN}]+|\S")
# The apostrophe of a final l' or qu' waits for its word, unlike that of boys', and is no quote.
_ELISION = re.compile(r"(?<=\w)(?<!\ws)['’]\s*$")
_LONGEST_WORD = 8  # in parts of an unspaced run


def read_typed(text: str, lexicon: Lexicon, tokenizer: Tokenizer, tagged: bool) -> list[Floats]:
    """For each word of the last, unfinished sentence, its likelihood under each category."""
    if tagged:
        tokens = text.split()
        if unknown := _unknown_tag(tokens, lexicon):
            raise TextcodeError(
                f"{unknown!r} is not one of the model's tags",
                f"{nearest_names(unknown, lexicon.names)} If it is a word, type it in lower case.",
            )
        pairs = [pair for token in tokens for pair in _tagged_words(token, lexicon, tokenizer)]
    else:
        text = text if tokenizer.pretokenized else _ELISION.sub("", text)
        source = pieces_of(Corpus.of([text], tokenizer))
        ids = source[0]
        ended = np.flatnonzero(Boundaries(source).endings(ids)).max(initial=-1)
        pairs = [(source.vocabulary[each], None) for each in ids[ended + 1 :] if each != source.end]
    likelihoods: list[Floats] = []
    guessed: list[str] = []
    for word, tag in pairs:
        if word in _ENDS:
            likelihoods, guessed = [], []
        elif tag is not None:
            likelihoods.append((np.array(lexicon.names) == tag).astype(np.float64))
        else:
            guessed += [word] * (word not in lexicon.index)
            likelihoods.append(lexicon.counts(word) / np.maximum(lexicon.totals, 1))
    if guessed:
        caution(f"The model has not met {listed(guessed)}, and guessed from the spelling.")
    return likelihoods


def _tag(typed: str, lexicon: Lexicon) -> str | None:
    folded = brown_tags.fold(typed) if list(lexicon.names) == list(brown_tags.CATEGORIES) else None
    return next((tag for tag in (typed, folded) if tag in lexicon.names[1:]), None)


def _unknown_tag(tokens: list[str], lexicon: Lexicon) -> str | None:
    """A token that is surely meant for a tag: after a slash, or in capitals among tags."""
    among_tags = sum(token not in lexicon.names for token in tokens) == 1
    all_slashed = all("/" in token[1:-1] for token in tokens)
    for token in tokens:
        if token.lower() in lexicon.index or token in lexicon.names:
            continue
        tag = token.rpartition("/")[2]
        meant = all_slashed or (among_tags and token.isupper() and token.isascii())
        if meant and not _tag(tag, lexicon) and brown_tags.fold(tag):
            return tag
    return None


def _tagged_words(
    token: str, lexicon: Lexicon, tokenizer: Tokenizer
) -> Iterator[tuple[str, str | None]]:
    word, _, tag = token.rpartition("/")
    if word and (known := _tag(tag, lexicon)):
        yield word, known
    elif word and not brown_tags.fold(tag):
        return
    elif token == lexicon.names[0]:
        yield _ENDS[0], None
    elif token in lexicon.names and (token.isupper() or token.lower() not in lexicon.index):
        yield token, token
    else:
        # The longest known words, since punctuation is typed against words and Chinese unspaced.
        folded = tokenizer.fold(unicodedata.normalize("NFKC", token)).lower()
        parts = [folded] if folded in lexicon.index else _parts(folded.replace("’", "'"), lexicon)
        while parts:
            sizes = range(min(_LONGEST_WORD, len(parts)), 1, -1)
            size = next((n for n in sizes if "".join(parts[:n]) in lexicon.index), 1)
            word, parts = "".join(parts[:size]), parts[size:]
            if word in lexicon.index or word not in _QUOTES:
                yield word, None


def _parts(token: str, lexicon: Lexicon) -> list[str]:
    """Treebanks cut don't into do and n't, and Brown keeps it whole."""
    return _WORD.findall(token.replace("n't", " n't") if "n't" in lexicon.index else token)
