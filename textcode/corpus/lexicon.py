"""The distinct pieces of a corpus, and what a tokenizer makes of each."""

from __future__ import annotations

import hashlib
import threading
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count, islice, pairwise
from typing import Any, Literal, cast

import numpy as np

from textcode.corpus.editions import Trait, respelled
from textcode.corpus.scanning import Array, Scan, merge, pieces_of
from textcode.corpus.typography import is_private_letter
from textcode.plugin.tokenizer import SENTENCE_END, Tokenizer
from textcode.session import current
from textcode.storage.cache import cached
from textcode.storage.state import State

LayerName = Literal["words", "marks", "pieces", "tokens"]
NUMBER = "0"
# Distinct pieces below which, as in a typed query, a cache entry would be only litter.
_TINY = 200
_SAMPLED_TEXTS = 100
_SAMPLED_WORDS = 300


@dataclass(frozen=True)
class Layer:
    """One way to read pieces: piece `n` stands for `ids[starts[n]:starts[n + 1]]`."""

    items: list[str]
    starts: Array
    ids: Array

    @classmethod
    def of(cls, expansions: Iterable[Sequence[str]], first: Sequence[str] = ()) -> Layer:
        flat, starts = list(first), [len(first)]
        for expansion in expansions:
            flat += expansion
            starts.append(len(flat))
        index: dict[str, int] = defaultdict(count().__next__)
        ids = np.fromiter(map(index.__getitem__, flat), np.int32, len(flat))
        return cls(list(index), np.array(starts, np.int32) - len(first), ids[len(first) :])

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
        return self._through(Layer.of(map(rule, self.items), first))

    def changed(self, changes: Mapping[int, Sequence[str]]) -> Layer:
        """`then` for a rule that changes only these items. The others keep their ids."""
        index, places = dict(self.index), np.fromiter(changes, np.int64, len(changes))
        new = [index.setdefault(item, len(index)) for each in changes.values() for item in each]
        widths = np.ones(len(self.items), np.int32)
        widths[places] = list(map(len, changes.values()))
        ids = np.repeat(np.arange(len(self.items), dtype=np.int32), widths)
        ids[np.isin(ids, places, kind="table")] = new
        return self._through(Layer(list(index), np.append(0, np.cumsum(widths)), ids))

    def _through(self, step: Layer) -> Layer:
        ids, widths = step.gather(self.ids)
        ends = np.concatenate([[0], np.cumsum(widths)]).astype(np.int32)
        return Layer(step.items, ends[self.starts], ids)


class Lexicon:
    """Shared by a corpus and all its parts. Each layer is built when it is first asked for."""

    def __init__(self, scans: Iterable[Scan], tokenizer: Tokenizer) -> None:
        self._scans = list(dict.fromkeys(scans))
        self.requested = tokenizer
        # A lexicon may be completed after the run that read its texts, and keeps that run's choice.
        self._stored = current().use_cache and sum(len(s.counts) for s in self._scans) > _TINY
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
        return self.requested.choose(self._cached(("commonest",), self._commonest_words))

    def _commonest_words(self) -> State:
        words: Counter[str] = Counter()
        for scan in self._scans[:: -(-len(self._scans) // _SAMPLED_TEXTS) or 1]:
            # Common words come early in a text, and so early among its distinct pieces.
            head = scan.spelled[:4096].tobytes().decode(errors="ignore").lower().split(" ")[:-1]
            for piece, times in zip(head, scan.counts[: len(head)].tolist(), strict=True):
                words[piece] += times
        commonest = (each for each in words.most_common() if each[0].isalpha())
        return dict(islice(commonest, _SAMPLED_WORDS))

    def to_corpus(self, scan: Scan) -> Array:
        """The corpus's id for each of a text's distinct pieces."""
        mapping: Array = self._once("merged", self._merge)[1][scan]
        return mapping

    def _merge(self) -> tuple[Array, dict[Scan, Array]]:
        def build() -> State:
            return dict(zip(("spelled", "ids"), merge(self._scans), strict=True))

        merged = self._cached(("pieces",), build)
        ends = np.cumsum([len(scan.counts) for scan in self._scans], dtype=np.int64).tolist()
        parts = (merged["ids"][start:end] for start, end in pairwise([0, *ends]))
        return merged["spelled"], dict(zip(self._scans, parts, strict=True))

    def layer(self, name: LayerName) -> Layer:
        def build() -> State:
            built: Layer = getattr(self, f"_{name}")()
            return {"items": built.items, "starts": built.starts, "ids": built.ids}

        def load() -> Layer:
            return Layer(**self._cached(("lexicon", name, self.tokenizer), build))

        layer: Layer = self._once(name, load)
        return layer

    def layer_without(self, name: LayerName, traits: frozenset[Trait]) -> Layer:
        """A layer as it would be in an edition that lacks these traits."""
        if name in ("words", "tokens"):
            traits &= {"accents"}
        elif name == "marks":
            traits -= {"capitals"}
        layer = self.layer(name)
        if traits:
            label = " ".join([name, *sorted(traits)])
            return cast(
                Layer, self._once(label, lambda: layer.changed(respelled(layer.items, traits)))
            )
        return layer

    def _cached(self, key: tuple[Any, ...], build: Callable[[], State]) -> State:
        if not self._stored:
            return build()
        return cached((*key, self._once("digest", self._digest)), build, seeded=False)

    def _digest(self) -> str:
        hashed = hashlib.sha256()
        for scan in self._scans:
            hashed.update(scan.spelled.data)
            hashed.update(b" ")
            hashed.update(scan.counts[:4096].data)
        return hashed.hexdigest()

    def _written(self) -> Layer:
        """Pieces with a period apart from its word, and ligatures and accents composed."""
        abbreviation, whole = self.tokenizer.is_abbreviation, self.tokenizer.pretokenized

        def parts(piece: str) -> Sequence[str]:
            if not piece.isascii() and (whole or len(piece) > 1 or piece.isalpha()):
                piece = unicodedata.normalize("NFKC", piece).replace(" ", "")
            if whole or piece[-1:] != "." or len(piece) == 1:
                return (piece,) if piece else ()
            return (piece[:-1],) if abbreviation(piece[:-1]) else (piece[:-1], ".")

        return Layer.of(map(parts, pieces_of(self._once("merged", self._merge)[0])))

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
            if piece[:1].isalpha() or is_private_letter(piece[:1]):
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
            return tokens(piece) if whole or piece[:1].isalnum() or _is_word(piece) else ()

        folded: Layer = self._once("folded", self._folded)
        return folded.then(rule, first=(SENTENCE_END,))


def _is_word(piece: str) -> bool:
    return piece[:1].isalpha() or piece == "〇" or is_private_letter(piece[:1])
