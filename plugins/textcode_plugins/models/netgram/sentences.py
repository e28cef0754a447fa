"""A corpus as NETgram reads it: sentences of words, with their tags if it has any."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

import numpy as np
from numpy.typing import NDArray

from textcode.plugin import SENTENCE_END, Corpus, Stream, TextcodeError, caution, listed

from . import brown
from .ngrams import BLANK, Integers

MOST_CATEGORIES = 1000
SENTENCE_MARKS = (".", "?", "!")
# Text with no punctuation still needs sentences, to be divided for training and testing.
LONGEST_SENTENCE = 200
_COMPANIONS = ("readme", "contents", "cats", "license", "licence")


@dataclass(frozen=True)
class Sentences:
    stream: Integers  # places in `words`, with BLANK before each sentence
    words: Sequence[str]  # commonest first, after the blank
    spellings: Mapping[str, str]
    tags: Integers | None = None  # places in `tag_names`, beside the stream
    tag_names: Sequence[str] = ()

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.stream == BLANK))

    @property
    def length(self) -> int:
        return len(self.stream) - self.count

    def only(self, kept: NDArray[np.bool_]) -> Sentences:
        """Some of the sentences, which keep no trace of words that only the others have."""
        stream = self.stream[kept]
        counts = np.bincount(stream, minlength=len(self.words))
        order = np.argsort(-counts[1:], kind="stable")[: np.count_nonzero(counts[1:])] + 1
        numbers = np.zeros(len(self.words), np.int32)
        numbers[order] = np.arange(1, len(order) + 1)
        words = ["", *map(self.words.__getitem__, order.tolist())]
        return replace(
            self,
            stream=numbers[stream],
            words=words,
            spellings={word: self.spellings[word] for word in words if word in self.spellings},
            tags=None if self.tags is None else self.tags[kept],
        )


def is_tagged(corpus: Corpus) -> bool:
    """Whether half the texts have tags, not counting the notes that come with a corpus."""
    texts = [
        text
        for text in corpus
        if text.tagged or PurePath(text.book).name.lower() not in _COMPANIONS
    ]
    tagged = sum(text.tagged for text in texts)
    if tagged and 2 * tagged < len(texts):
        caution(f"Only {tagged:,} of {len(texts):,} texts have tags, so the tags were not used.")
    return bool(tagged) and 2 * tagged >= len(texts)


def read_plain(corpus: Corpus) -> Sentences:
    """Whole words and punctuation, which both tell of grammar."""
    source = pieces_of(corpus)
    words = ["", *(word for word in source.most_frequent() if word != SENTENCE_END)]
    # Texts go in an order of their content, so that renaming a file changes no result.
    stream = np.concatenate(sorted(plain_streams(corpus, source.renumbering(words)), key=_checksum))
    written = zip(words, source.spellings(words), strict=True)
    return Sentences(stream, words, {word: shown for word, shown in written if word != shown})


def _checksum(stream: Integers) -> int:
    return zlib.crc32(stream.data)


def pieces_of(corpus: Corpus) -> Stream:
    return corpus.tokens if corpus.tokenizer.pretokenized else corpus.marks


def plain_streams(corpus: Corpus, numbers: Integers) -> Iterator[Integers]:
    """Each text with its words replaced by `numbers`, and a blank before each sentence."""
    source = pieces_of(corpus)
    if corpus.tokenizer.pretokenized:
        yield from _lines(source, numbers)
        return
    closes = source.renumbering(SENTENCE_MARKS) >= 0
    for ids in source:
        ends = closes[ids]
        starts = np.concatenate([[0], np.flatnonzero(ends[:-1] & ~ends[1:]) + 1])[: len(ids)]
        lengths = np.diff(starts, append=len(ids))
        cuts = [
            np.arange(starts[long], starts[long] + lengths[long], LONGEST_SENTENCE)[1:]
            for long in np.flatnonzero(lengths > LONGEST_SENTENCE)
        ]
        yield np.insert(numbers[ids], np.concatenate([starts, *cuts]), BLANK)


def _lines(source: Stream, numbers: Integers) -> Iterator[Integers]:
    numbers = numbers.copy()
    numbers[source.end] = BLANK
    # The end of the last sentence becomes the blank before the first.
    return (np.roll(numbers[ids], 1) for ids in source)


def read_tagged(corpus: Corpus) -> Sentences:
    """The texts that have tags, with their words folded and in lower case."""
    pair = corpus.tagged()
    if pair is None:
        raise TextcodeError(
            f"The model reads tags, and {listed(corpus.paths)} has none",
            "Give word/tag or CoNLL-U files, or train with --classes to do without tags.",
        )
    if untagged := [text.name for text in corpus if not text.tagged]:
        caution(f"Left out, as having no tags: {listed(untagged)}.")
    words, tags = (side.tokens for side in pair)
    if len(uneven := np.flatnonzero(words.lengths != tags.lengths)):
        raise TextcodeError(
            f"The words and tags of {pair[0][uneven[0]].name} do not pair up",
            "Remove tokens that consist only of invisible characters.",
        )
    written = [word for word in words.most_frequent() if word != SENTENCE_END]
    folded = {word: corpus.tokenizer.fold(word).lower() for word in written}
    spellings = {folded[word]: word for word in reversed(written)}
    lowered = ["", *sorted(spellings)]
    index = dict(zip(lowered, range(len(lowered)), strict=True))
    numbers = np.array([index[folded.get(word, "")] for word in words.vocabulary], np.int32)
    names = _tag_names([tag for tag in tags.most_frequent() if tag != SENTENCE_END])
    stream = np.concatenate(list(_lines(words, numbers)))
    return Sentences(
        stream,
        lowered,
        {word: shown for word, shown in spellings.items() if word != shown},
        np.concatenate(list(_lines(tags, tags.renumbering(names)))),
        names,
    ).only(np.ones(len(stream), np.bool_))


def _tag_names(tags: list[str]) -> list[str]:
    if brown.are_categories(tags):
        return list(brown.CATEGORIES)
    if len(tags) > MOST_CATEGORIES:
        raise TextcodeError(
            f"The texts have {len(tags):,} different tags, over the limit of {MOST_CATEGORIES:,}",
            "Use a coarser tag set, or give --classes to do without tags.",
        )
    return with_blank(tags)


def with_blank(names: Sequence[str]) -> list[str]:
    return [SENTENCE_END if brown.BLANK_NAME in names else brown.BLANK_NAME, *names]
