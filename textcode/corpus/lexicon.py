"""The distinct pieces of a corpus, and what a tokenizer makes of each."""

from __future__ import annotations

import threading
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count
from typing import Any, Literal

import numpy as np

from textcode.corpus.scanning import Array, Scan
from textcode.plugin.tokenizer import SENTENCE_END, Tokenizer

LayerName = Literal["words", "marks", "pieces", "tokens"]
NUMBER = "0"
_SAMPLED_TEXTS = 200
_SAMPLED_WORDS = 300


@dataclass(frozen=True)
class Layer:
    """One way to read pieces: piece `n` stands for `ids[starts[n]:starts[n + 1]]`."""

    items: list[str]
    starts: Array
    ids: Array

    @classmethod
    def of(cls, expansions: Sequence[Sequence[str]], first: Sequence[str] = ()) -> Layer:
        index: dict[str, int] = defaultdict(count().__next__)
        flat = chain(first, chain.from_iterable(expansions))
        ids = np.fromiter(map(index.__getitem__, flat), np.int32)[len(first) :]
        starts = np.zeros(len(expansions) + 1, np.int32)
        np.cumsum(np.fromiter(map(len, expansions), np.int32), out=starts[1:])
        return cls(list(index), starts, ids)

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.items, count()))

    @cached_property
    def widths(self) -> Array:
        return np.diff(self.starts)

    @cached_property
    def widest(self) -> int:
        return int(self.widths.max(initial=0))

    def gather(self, pieces: Array) -> tuple[Array, Array]:
        """The items of these pieces in order, and how many each piece gave."""
        widths = self.widths[pieces]
        ends = np.cumsum(widths)
        places = np.repeat(self.starts[pieces] - ends + widths, widths)
        return self.ids[places + np.arange(len(places))], widths

    def then(self, rule: Callable[[str], Sequence[str]], first: Sequence[str] = ()) -> Layer:
        """This layer with each item replaced by what `rule` makes of it."""
        step = Layer.of(list(map(rule, self.items)), first)
        ids, widths = step.gather(self.ids)
        ends = np.concatenate([[0], np.cumsum(widths)]).astype(np.int32)
        return Layer(step.items, ends[self.starts], ids)


class Lexicon:
    """Shared by a corpus and all its parts. Each layer is built when it is first asked for."""

    def __init__(self, scans: Iterable[Scan], tokenizer: Tokenizer) -> None:
        self._scans = list(dict.fromkeys(scans))
        self.requested = tokenizer
        self._built: dict[str, Any] = {}
        self._lock = threading.RLock()

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, _lock=threading.RLock())

    def _once(self, name: str, build: Callable[[], Any]) -> Any:
        if name not in self._built:
            with self._lock:
                if name not in self._built:
                    self._built[name] = build()
        return self._built[name]

    @cached_property
    def tokenizer(self) -> Tokenizer:
        """The tokenizer in use, which the requested one chose from the commonest words."""
        if type(self.requested).choose is Tokenizer.choose:
            return self.requested
        words: Counter[str] = Counter()
        for scan in self._scans[:: -(-len(self._scans) // _SAMPLED_TEXTS) or 1]:
            # Common words come early in a text, and so early among its distinct pieces.
            head = scan.spelled[:16384].tobytes().decode(errors="ignore").lower().split(" ")[:-1]
            for piece in np.argsort(-scan.counts[: len(head)], kind="stable")[:_SAMPLED_WORDS]:
                if head[piece].isalpha():
                    words[head[piece]] += int(scan.counts[piece])
        return self.requested.choose(dict(words.most_common(_SAMPLED_WORDS)))

    def to_corpus(self, scan: Scan) -> Array:
        """The corpus's id for each of a text's distinct pieces."""
        mapping: Array = self._once("merged", self._merge)[1][scan]
        return mapping

    def _merge(self) -> tuple[list[str], dict[Scan, Array]]:
        index: dict[str, int] = defaultdict(count().__next__)
        mappings = {
            scan: np.fromiter(map(index.__getitem__, scan.pieces()), np.int32, len(scan.counts))
            for scan in self._scans
        }
        return list(index), mappings

    def layer(self, name: LayerName) -> Layer:
        layer: Layer = self._once(name, getattr(self, f"_{name}"))
        return layer

    def _written(self) -> Layer:
        """Pieces with a period apart from its word, and ligatures and accents composed."""
        abbreviation, whole = self.tokenizer.is_abbreviation, self.tokenizer.pretokenized

        def parts(piece: str) -> Sequence[str]:
            if not piece.isascii() and (len(piece) > 1 or piece.isalpha()):
                piece = unicodedata.normalize("NFKC", piece).replace(" ", "")
            if whole or piece[-1:] != "." or len(piece) == 1:
                return (piece,) if piece else ()
            return (piece[:-1],) if abbreviation(piece[:-1]) else (piece[:-1], ".")

        return Layer.of(list(map(parts, self._once("merged", self._merge)[0])))

    def _folded(self) -> Layer:
        fold = self.tokenizer.fold
        written: Layer = self._once("written", self._written)
        return written.then(lambda piece: (fold(piece),))

    def _pieces(self) -> Layer:
        written: Layer = self._once("written", self._written)
        if self.tokenizer.pretokenized:
            return written.then(lambda piece: () if piece == "\n" else (piece,))
        return written.then(lambda piece: (piece[0] if piece in ("?,", "!,") else piece,))

    def _marks(self) -> Layer:
        def rule(piece: str) -> Sequence[str]:
            if piece[:1].isalpha():
                return piece.split("'")
            return (NUMBER,) if piece[:1].isdecimal() else piece[:1]

        return self._from_folded(rule)

    def _words(self) -> Layer:
        return self._from_folded(lambda piece: piece.split("'") if _is_word(piece) else ())

    def _from_folded(self, rule: Callable[[str], Sequence[str]]) -> Layer:
        folded: Layer = self._once("folded", self._folded)
        if self.tokenizer.pretokenized:
            return folded.then(lambda piece: () if piece == "\n" else (piece,))
        return folded.then(rule)

    def _tokens(self) -> Layer:
        tokens, whole = self.tokenizer.tokens, self.tokenizer.pretokenized
        ends = ("\n",) if whole else (".", "?", "!")

        def rule(piece: str) -> Sequence[str]:
            if piece in ends:
                return (SENTENCE_END,)
            return tokens(piece) if whole or piece[:1].isalnum() else ()

        folded: Layer = self._once("folded", self._folded)
        return folded.then(rule, first=(SENTENCE_END,))


def _is_word(piece: str) -> bool:
    return piece[:1].isalpha() or piece == "〇"
