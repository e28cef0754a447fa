"""A corpus: texts as token ids, with their names and authors."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain, count, groupby, pairwise
from operator import itemgetter
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from textcode.corpus.columns import distinct_names
from textcode.corpus.editions import Trait
from textcode.corpus.lexicon import LayerName, Lexicon
from textcode.corpus.metadata import Metadata
from textcode.corpus.origins import text_in_memory
from textcode.corpus.splitting import Unit, check_overlap
from textcode.corpus.stream import Stream
from textcode.corpus.tabulated import TabulatedStream, table_among
from textcode.corpus.text import MUCH, Text
from textcode.errors import listed
from textcode.execution import parallel_map
from textcode.methods.sampling import Spans, consecutive_spans, spaced_spans
from textcode.plugin.reader import Chapter, Document
from textcode.plugin.tokenizer import Tokenizer
from textcode.session import caution
from textcode.storage.keys import digest

# On texts of fewer pieces, threads would spend their time taking turns.
_LONG = 20_000
# `thinned` takes runs of at least this many pieces, and at most this many from one text.
_RUN, _RUNS = 1000, 24


class Skipped(NamedTuple):
    """A file or row that gave no text."""

    name: str
    problem: Literal["empty", "unreadable", "no reader"]
    detail: str


@dataclass(frozen=True, eq=False, repr=False)
class Corpus:
    """Texts in name order. Selections and passages are cheap, and share the corpus's ids."""

    texts: tuple[Text, ...]
    lexicon: Lexicon
    # Where the authors came from, in words that fit "Authors come from ...".
    author_source: str | None = None
    # The paths as they were given, for messages and provenance.
    paths: tuple[str, ...] = ()
    skipped: tuple[Skipped, ...] = ()
    cautions: tuple[str, ...] = ()
    files: frozenset[Path] = field(default_factory=frozenset)
    metadata: Metadata | None = None
    surroundings: frozenset[Path] = field(default_factory=frozenset)
    # What `without` has taken from the streams.
    left_out: frozenset[Trait] = frozenset()

    @classmethod
    def of(cls, strings: Iterable[str] | Mapping[str, str], tokenizer: Tokenizer) -> Corpus:
        """A corpus of strings, or of names and strings, with the empty ones kept."""
        pairs = strings.items() if isinstance(strings, Mapping) else enumerate(strings, 1)
        pretokenized = tokenizer.pretokenized
        texts = [text_in_memory(str(name), Document(text), pretokenized) for name, text in pairs]
        return cls(tuple(texts), Lexicon((text.scan for text in texts), tokenizer))

    def __len__(self) -> int:
        return len(self.texts)

    def __iter__(self) -> Iterator[Text]:
        return iter(self.texts)

    def __getitem__(self, index: int) -> Text:
        return self.texts[index]

    def __repr__(self) -> str:
        return f"<Corpus of {len(self)} texts by {len(self.authors)} known authors>"

    @property
    def tokenizer(self) -> Tokenizer:
        return self.lexicon.tokenizer

    @cached_property
    def names(self) -> list[str]:
        return [text.name for text in self.texts]

    @cached_property
    def authors(self) -> list[str]:
        """The distinct authors, sorted."""
        return sorted({text.author for text in self.texts if text.author})

    @cached_property
    def words(self) -> Stream:
        """Whole folded words: runs of letters, or characters in Chinese. `don't` is `don t`."""
        if table := table_among(self.texts):
            return TabulatedStream(self.texts, self.lexicon, table)
        return self._stream("words")

    @cached_property
    def marks(self) -> Stream:
        """The words with punctuation among them, and `0` for each number."""
        return self._stream("marks")

    @cached_property
    def pieces(self) -> Stream:
        """Words with their case and apostrophes, numbers, and punctuation."""
        return self._stream("pieces")

    @cached_property
    def tokens(self) -> Stream:
        """What models read: the tokenizer's tokens, and an end after each sentence."""
        return self._stream("tokens")

    def _stream(self, name: LayerName) -> Stream:
        if table := table_among(self.texts):
            raise table.refusal()
        return Stream(self.texts, self.lexicon, name, self.left_out)

    @property
    def is_table(self) -> bool:
        """Whether these are rows of a frequency table, which have only the counts of `words`."""
        return table_among(self.texts) is not None

    def without(self, traits: Iterable[Trait]) -> Corpus:
        """The same texts, read as if they had no "accents", "capitals" or "punctuation"."""
        left_out = self.left_out.union(traits)
        if left_out == self.left_out or self.is_table:
            return self
        return self._editions.setdefault(left_out, replace(self, left_out=left_out))

    @cached_property
    def _editions(self) -> dict[frozenset[Trait], Corpus]:
        return {}

    def with_texts(self, texts: Iterable[Text]) -> Corpus:
        """A corpus of some of these texts, or of parts of them."""
        return replace(self, texts=tuple(texts))

    def select(self, indices: Iterable[int]) -> Corpus:
        return self.with_texts(self.texts[index] for index in indices)

    def excerpts(self, spans: Iterable[Sequence[int]] | Spans) -> Corpus:
        """A part for each (text, first word, word after the last). Keep a text's spans together."""

        def cut(text: tuple[int, list[Sequence[int]]]) -> list[Text]:
            index, own = text
            ends = np.cumsum(self.words.widths(index), dtype=np.int64)
            # Punctuation stays with the word before it.
            edges = ends.searchsorted(np.array(own)[:, 1:], side="right").tolist()
            return [
                self.texts[index].part(start if span[1] else 0, stop, number)
                for number, span, (start, stop) in zip(count(1), own, edges)
            ]

        by_text = [(index, list(own)) for index, own in groupby(_rows(spans), itemgetter(0))]
        is_long = sum(len(self.texts[index].ids) for index, _ in by_text) > _LONG * len(by_text)
        parts = parallel_map(cut, by_text) if is_long else map(cut, by_text)
        return self.with_texts(chain.from_iterable(parts))

    def passages(self, words: int, overlap: int = 0) -> Corpus:
        """Each text in passages of this many words. Under half a passage joins the one before."""
        return self.excerpts(consecutive_spans(self.words.lengths, words, overlap=overlap))

    def parts(self, spans: Iterable[Sequence[int]] | Spans) -> Corpus:
        """`excerpts` by pieces in place of words, which is quicker. A whole text stays itself."""
        if table := table_among(self.texts):
            raise table.refusal()
        return self.with_texts(
            text if stop - start == text.stop - text.start else text.part(start, stop, 1)
            for index, start, stop in _rows(spans)
            for text in [self.texts[index]]
        )

    @property
    def sizes(self) -> Spans:
        """How many pieces each text has."""
        return np.array([text.stop - text.start for text in self.texts], np.int64)

    def thinned(self, pieces: int) -> Corpus:
        """A sample of about this many pieces, in evenly spaced runs from every text."""
        sizes = self.sizes
        if sizes.sum() < 2 * pieces:
            return self
        wanted = sizes * pieces // sizes.sum()
        runs = np.clip(wanted // _RUN, 1, _RUNS)
        return self.parts(spaced_spans(sizes, runs, wanted // runs + 1))

    def chapters(self) -> Corpus:
        """Each text's chapters, without what precedes the first. A text with none stays whole."""
        found = parallel_map(_chapters, self.texts, "Finding chapters")
        return self.with_texts(part for parts in found for part in parts)

    def scenes(self) -> Corpus:
        """Likewise each play's scenes, named as in `hamlet#3.2`."""
        found = parallel_map(_scenes, self.texts, "Finding scenes")
        return self.with_texts(part for parts in found for part in parts)

    def disjoint(self) -> Corpus:
        """Each overlapping passage cut short where the next begins, so that no word comes twice."""
        if not self.has_overlap:
            return self
        cut = (
            replace(text, stop=after.start) if text.runs_into(after) else text
            for text, after in pairwise(self.texts)
        )
        return self.with_texts([*cut, self.texts[-1]])

    @cached_property
    def has_overlap(self) -> bool:
        return any(text.runs_into(after) for text, after in pairwise(self.texts))

    def split(self, unit: Unit | None, overlap: int = 0) -> Corpus:
        """What `--split` and `--overlap` do."""
        check_overlap(unit, overlap)
        if unit is None:
            return self
        if not isinstance(unit, str):
            return self.passages(unit, overlap)
        parts = self.chapters() if unit == "chapters" else self.scenes()
        if whole := [text.name for text in parts if text.number is None]:
            caution(f"No {unit} were found in {listed(whole)}; use --split N for passages.")
        sizes = {text.book: len(text.ids) for text in self}
        lost = {t.book: t.start / sizes[t.book] for t in parts if t.number == 1 and sizes[t.book]}
        if cut := [f"{share:.0%} of {book}" for book, share in lost.items() if share >= MUCH]:
            caution(f"What precedes the first {unit[:-1]} is left out: {listed(cut)}.")
        return parts.select(np.flatnonzero(parts.words.lengths).tolist())

    def joined(self, *others: Corpus) -> Corpus:
        """These texts and those of other corpora, with one tokenizer and one set of ids."""
        texts = [*self.texts, *(t for each in others for t in each.read_with(self.tokenizer))]
        if all(other.lexicon is self.lexicon for other in others):
            return self.with_texts(texts)
        lexicon = Lexicon((text.scan for text in texts), self.tokenizer)
        files = self.files.union(*(other.files for other in others))
        around = self.surroundings.union(*(other.surroundings for other in others))
        return replace(self, texts=tuple(texts), lexicon=lexicon, files=files, surroundings=around)

    def read_with(self, tokenizer: Tokenizer) -> Corpus:
        """The same texts under another tokenizer, such as that of a saved model."""
        if tokenizer in (self.lexicon.requested, self.tokenizer):
            return self
        texts = self.texts
        if tokenizer.pretokenized != self.tokenizer.pretokenized:
            texts = tuple(_rescanned(text, text.string(), tokenizer) for text in texts)
        return replace(self, texts=texts, lexicon=Lexicon((t.scan for t in texts), tokenizer))

    def tagged(self) -> tuple[Corpus, Corpus] | None:
        """The tagged texts twice over, as words and as tags, whose `tokens` match one to one."""
        tokenizer = _Verbatim()
        words, tags = [], []
        for text in (text for text in self.texts if text.tagged):
            lines, tag_lines = _tagged_lines(text)
            words.append(_rescanned(text, lines, tokenizer))
            tags.append(_rescanned(text, tag_lines, tokenizer))
        if not words:
            return None
        ours, theirs = (
            replace(self, texts=tuple(texts), lexicon=Lexicon((t.scan for t in texts), tokenizer))
            for texts in (words, tags)
        )
        return ours, theirs

    def inputs(self) -> list[dict[str, str]]:
        """The path and SHA-256 of each file that these texts came from."""
        origins = dict.fromkeys((text.origin.path, text.origin.sha256) for text in self.texts)
        return [{"path": path, "sha256": sha256} for path, sha256 in origins]

    def description(self) -> list[str]:
        return list(self.paths)

    @cached_property
    def _digest(self) -> str:
        texts = [
            (t.origin.key, t.position, t.start, t.stop, t.name, t.book, t.author, t.labels)
            for t in self
        ]
        return digest(repr(texts), self.tokenizer, sorted(self.left_out))

    def cache_key(self) -> Any:
        return self._digest


def _rows(spans: Iterable[Sequence[int]] | Spans) -> Iterable[Sequence[int]]:
    return spans.tolist() if isinstance(spans, np.ndarray) else spans


class _Verbatim(Tokenizer):
    name = "whitespace"
    pretokenized = True

    def fold(self, word: str) -> str:
        return word


def _rescanned(text: Text, string: str, tokenizer: Tokenizer) -> Text:
    document = Document(string, first_line=text.document().first_line)
    new = text_in_memory(text.name, document, tokenizer.pretokenized, text.origin)
    return replace(new, book=text.book, author=text.author, labels=text.labels, number=text.number)


def _tagged_lines(text: Text) -> tuple[str, str]:
    """A text's words and tags; a passage has the sentences that start in it."""
    document = text.document()
    sides = document.tagged_words or document.text, document.tags or ""
    if text.is_whole:
        return sides
    first, last = (
        document.text.count("\n", 0, offset - 1) + 1 if offset else 0 for offset in text.span()
    )
    words, tags = ("\n".join(lines.split("\n")[first:last]) for lines in sides)
    return words, tags


def _chapters(text: Text) -> list[Text]:
    return _cut_at(text, text.chapters())


def _scenes(text: Text) -> list[Text]:
    if not (scenes := text.scenes()):
        return [text]
    names = distinct_names(f"{text.name}#{scene.title}" for scene in scenes)
    return [
        replace(part, name=name, labels={**text.labels, "scene": scene.title})
        for part, scene, name in zip(_cut_at(text, scenes), scenes, names, strict=True)
    ]


def _cut_at(text: Text, chapters: Sequence[Chapter]) -> list[Text]:
    if not chapters:
        return [text]
    starts = text.offsets().searchsorted([chapter.offset for chapter in chapters]).tolist()
    stops = [*starts[1:], text.stop - text.start]
    spans = zip(starts, stops, chapters, strict=True)
    return [
        text.part(start, stop, number, chapter.title)
        for number, (start, stop, chapter) in enumerate(spans, 1)
    ]
