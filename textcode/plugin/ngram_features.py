"""Features that are n-grams of whatever each word stands for."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Annotated, ClassVar

import numpy as np

from textcode.corpus.corpus import Corpus
from textcode.corpus.editions import is_word
from textcode.corpus.lexicon import Layer
from textcode.corpus.stream import Stream
from textcode.errors import TextcodeError, listed
from textcode.methods.feature_table import FeatureTable
from textcode.methods.linear_algebra import Matrix
from textcode.methods.ngrams import Found, Ngrams
from textcode.plugin.features import Features
from textcode.plugin.options import Option
from textcode.plugin.word_lists import words_of
from textcode.session import caution
from textcode.storage.state import State

USUAL_COUNT = 1000


@dataclass(frozen=True, kw_only=True)
class NgramFeatures(Features):
    """Define `symbols`, and the counting and every option for choosing features come with it.

    The state has an `alphabet`, and `grams` as rows of places in it.
    """

    usual_ngram: ClassVar[int] = 1
    # What stands between the symbols in a feature's name.
    joint: ClassVar[str] = " "
    # A symbol that stands between words, and so opens no text.
    separator: ClassVar[str | None] = None

    capitals: Annotated[bool, Option("Tell capitals from small letters.")] = False
    min_count: Annotated[int, Option("Use only features that occur this often.", min=1)] = 1

    def symbols(self, word: str) -> Sequence[str]:
        """What a word or mark stands for. It is called once for each distinct one."""
        return (word,)

    def learn(self, reference: Corpus) -> State:
        """What `spell` needs to know of the reference texts."""
        return {}

    def spell(self, learnt: State, words: Sequence[str]) -> Layer:
        """`symbols` for many words. Override it to use what was learnt, or to be quicker."""
        return Layer.of(map(self.symbols, words))

    def stream(self, texts: Corpus) -> Stream:
        """The words and marks that are spelt."""
        if self.capitals:
            return (texts if self.punctuation else texts.without(["punctuation"])).pieces
        return texts.marks if self.punctuation else texts.words

    def listed_words(self, reference: Corpus) -> list[str] | None:
        """The words of `--word-list`, if it was given."""
        return self._read_list(self.word_list, reference) if self.word_list else None

    def only_words(self, reference: Corpus) -> list[str] | None:
        """The only words that count, if not all do."""
        return self.listed_words(reference)

    @property
    def order(self) -> int:
        return self.ngram or self.usual_ngram

    @property
    def stays_in_words(self) -> bool:
        """Whether no n-gram reaches from one word into the next."""
        return False

    def fit(self, reference: Corpus) -> State:
        never = self._read_list(self.skip_words, reference) if self.skip_words else []
        state: State = {"only": self.only_words(reference), "never": never}
        state["learnt"] = self.learn(reference)
        ngrams, alphabet = self._spelt(state, reference)
        if self._is_plain and self.order == 1:
            stream, items = ngrams.stream, np.flatnonzero(ngrams.symbols)
            found = Found(items[:, None] + 1, stream.totals[items], stream.spread[items])
            precedence = stream.precedence[items]
        else:
            found = ngrams.find()
            precedence = found.totals
        grams = self._commonest(found, precedence, alphabet, len(reference))
        used, places = np.unique(grams, return_inverse=True)
        symbols = [alphabet[each - 1] for each in used.tolist()]
        state |= {"alphabet": symbols, "grams": places.reshape(grams.shape).astype(np.int32)}
        shown = ngrams.stream.spellings(symbols)
        return state | ({"shown": shown} if shown != symbols else {})

    def count(self, state: State, texts: Corpus) -> FeatureTable:
        return self.ngrams(state, texts).count(state["grams"] + 1)

    def names(self, state: State) -> list[str]:
        alphabet = np.array(state.get("shown", state["alphabet"]), object)
        return list(map(self.joint.join, alphabet[state["grams"]].tolist()))

    def width(self, state: State) -> int:
        return len(state["grams"])

    def locate(
        self, state: State, texts: Corpus, wanted: Sequence[tuple[int, int]]
    ) -> list[Matrix]:
        ngrams = self.ngrams(state, texts)
        return [
            pieces
            for index, own in groupby(wanted, itemgetter(0))
            for pieces in ngrams.locate(index, [state["grams"][column] + 1 for _, column in own])
        ]

    def ngrams(self, state: State, texts: Corpus) -> Ngrams:
        """The texts as places in the state's alphabet, counted from 1."""
        return self._spelt(state, texts)[0]

    @staticmethod
    def state_of(alphabet: Sequence[str], grams: Matrix, learnt: State | None = None) -> State:
        """A state for n-grams that were chosen elsewhere, as rows of places in `alphabet`."""
        chosen = {"alphabet": list(alphabet), "grams": np.asarray(grams, np.int32)}
        return {"only": None, "never": [], "learnt": learnt or {}, **chosen}

    @property
    def _is_plain(self) -> bool:
        """Whether each word stands for itself, which costs no Python for each."""
        own = type(self)
        return own.symbols is NgramFeatures.symbols and own.spell is NgramFeatures.spell

    def _spelt(self, state: State, texts: Corpus) -> tuple[Ngrams, Sequence[str]]:
        """The texts in the state's alphabet or, before it has one, in all of their symbols."""
        stream, alphabet = self.stream(texts), state.get("alphabet")
        size = len(stream.vocabulary)
        if self._is_plain:
            starts = np.arange(size + 1, dtype=np.int32)
            symbols = starts[1:] if alphabet is None else stream.renumbering(alphabet) + 1
            alphabet = stream.vocabulary if alphabet is None else alphabet
        else:
            present, widths = np.flatnonzero(stream.totals), np.zeros(size + 1, np.int32)
            words = list(map(stream.vocabulary.__getitem__, present.tolist()))
            layer = self.spell(state["learnt"], words)
            alphabet = layer.items if alphabet is None else alphabet
            if self.separator is not None and self.separator not in alphabet:
                alphabet = [*alphabet, self.separator]
            numbers = {symbol: number for number, symbol in enumerate(alphabet, 1)}
            symbols = np.array([numbers.get(item, 0) for item in layer.items], np.int32)[layer.ids]
            widths[present + 1] = layer.widths
            starts = np.cumsum(widths, dtype=np.int32)
        symbols = symbols.astype(np.int32)
        if state["only"] is not None or state["never"]:
            allowed = ~self._among(state["never"], texts)
            if state["only"] is not None:
                allowed &= self._among(state["only"], texts)
            symbols *= np.repeat(allowed, np.diff(starts))
        is_open = self.separator is None or self.stays_in_words
        separator = -1 if is_open else alphabet.index(self.separator) + 1
        return Ngrams(stream, starts, symbols, self.order, self.stays_in_words, separator), alphabet

    def _among(self, words: Sequence[str], texts: Corpus) -> Matrix:
        """Whether each item of the vocabulary is one of these folded words."""
        stream = self.stream(texts)
        if not (self.capitals or texts.is_table):
            return stream.renumbering(words) >= 0
        wanted, fold = set(words), texts.tokenizer.fold
        heads = (fold(item).partition("'")[0] or item for item in stream.vocabulary)
        return np.fromiter(map(wanted.__contains__, heads), bool, len(stream.vocabulary))

    def _read_list(self, source: Path | str, reference: Corpus) -> list[str]:
        words, stream = words_of(source, reference), self.stream(reference)
        ids = np.flatnonzero(self._among(words, reference) & (stream.totals > 0))
        if not len(ids) and source != "pronouns":
            raise TextcodeError(
                f"No word of the list {source} occurs in the texts",
                "Give a file with one word to a line, in the texts' language.",
            )
        if source is self.word_list and self.order == 1 and self._is_plain:
            found = {reference.tokenizer.fold(stream.vocabulary[each]) for each in ids.tolist()}
            if absent := [word for word in words if word not in found and is_word(word)]:
                caution(f"In {source} but in no text, so not counted: {listed(absent)}.")
        return words

    def _commonest(
        self, found: Found, precedence: Matrix, alphabet: Sequence[str], texts: int
    ) -> Matrix:
        """The n-grams to keep. Ties go alphabetically, so the texts' order changes nothing."""
        widespread = found.document_frequencies >= (self.culling or 0) / 100 * texts - 1e-9
        enough = found.totals >= self.min_count if self.min_count > 1 else found.totals > 0
        kept, first = np.flatnonzero(widespread & enough), (self.start_at or 1) - 1
        is_listed = self.word_list and self._is_plain and self.order == 1
        count = first + (self.words or (len(kept) if is_listed else USUAL_COUNT))
        if 0 < count < len(kept):
            kept = kept[precedence[kept] >= np.partition(precedence[kept], -count)[-count]]
        used, places = np.unique(found.grams[kept], return_inverse=True)
        symbols = [alphabet[each - 1] for each in used.tolist()]
        ranks = np.argsort(sorted(range(len(symbols)), key=symbols.__getitem__))
        spelled = ranks[places].reshape(len(kept), self.order)
        order = np.lexsort((*spelled.T[::-1], -precedence[kept]))
        grams: Matrix = found.grams[kept[order[first:count]]]
        return grams
