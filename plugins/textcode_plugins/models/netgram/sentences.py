"""A corpus as NETgram reads it: sentences of words, with their tags if it has any."""

from __future__ import annotations

import zlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import PurePath

import numpy as np
from numpy.typing import NDArray

from textcode.plugin import SENTENCE_END, Corpus, Stream, TextcodeError, brown_tags, caution, listed

from .boundaries import Boundaries
from .ngrams import BLANK, Integers, sentence_numbers

MOST_CATEGORIES = 1000
_GOLDEN_RATIO = (5**0.5 - 1) / 2
_COMPANIONS = ("readme", "contents", "cats", "license", "licence")


@dataclass(frozen=True)
class Sentences:
    stream: Integers  # places in `words`, with BLANK before each sentence
    words: Sequence[str]  # commonest first, after the blank
    spellings: Mapping[str, str]
    tags: Integers | None = None  # places in `tag_names`, beside the stream
    tag_names: Sequence[str] = ()
    sampled_from: int | None = None  # the words of the whole corpus, if these are only some

    @property
    def count(self) -> int:
        return int(np.count_nonzero(self.stream == BLANK))

    @property
    def length(self) -> int:
        return len(self.stream) - self.count

    def sample(self, most: int) -> Sentences:
        """About this many words, in sentences from all over."""
        if self.length <= most:
            return self
        return replace(
            self.only(_spread(self.stream, most / self.length)), sampled_from=self.length
        )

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


def read_plain(corpus: Corpus, most: int | None = None) -> Sentences:
    """Whole words and punctuation, which both tell of grammar: all, or about `most` of them."""
    source = pieces_of(corpus)
    words, total = plain_words(source), int(source.totals.sum())
    streams = plain_streams(corpus, source.renumbering(words))
    share = 1 if most is None else most / max(total, 1)
    if share < 1:
        streams = (stream[_spread(stream, share)] for stream in streams)
    # Texts go in an order of their content, so that renaming a file changes no result.
    stream = np.concatenate(sorted(streams, key=_checksum))
    written = zip(words, source.spellings(words), strict=True)
    read = Sentences(stream, words, {word: shown for word, shown in written if word != shown})
    if share < 1:
        return replace(read.only(np.ones(len(stream), np.bool_)), sampled_from=total)
    return read


def plain_words(source: Stream) -> list[str]:
    return ["", *(word for word in source.most_frequent() if word != SENTENCE_END)]


def _spread(stream: Integers, share: float) -> NDArray[np.bool_]:
    """Mark a share of the sentences, evenly spread but with no period for verse to fall in with."""
    numbers = sentence_numbers(stream)
    # Each text starts from its own place, or short ones would all keep the same sentence.
    turns = np.arange(numbers.max(initial=0) + 1) + _checksum(stream)
    kept: NDArray[np.bool_] = turns * _GOLDEN_RATIO % 1 < share
    return kept[numbers]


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
    boundaries = Boundaries(source)
    for ids in source:
        yield np.insert(numbers[ids], boundaries.starts(ids), BLANK)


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
    if brown_tags.are_categories(tags):
        return list(brown_tags.CATEGORIES)
    if len(tags) > MOST_CATEGORIES:
        raise TextcodeError(
            f"The texts have {len(tags):,} different tags, over the limit of {MOST_CATEGORIES:,}",
            "Use a coarser tag set, or give --classes to do without tags.",
        )
    return with_blank(tags)


def with_blank(names: Sequence[str]) -> list[str]:
    return [SENTENCE_END if brown_tags.BLANK_NAME in names else brown_tags.BLANK_NAME, *names]
