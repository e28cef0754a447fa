"""The distinct pieces of a corpus, and what a tokenizer makes of each."""

from __future__ import annotations

import hashlib
import re
import threading
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress, count, islice, pairwise, repeat
from typing import Any, Literal, cast

import numpy as np

from textcode.corpus.editions import Trait, respelled
from textcode.corpus.scanning import Array, Scan, interned, merge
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
# A listing is one string of many pieces, so that a rule runs on them all at once. The scan never
# leaves these characters in a piece.
_END, _AND = "\x1e", "\x1f"
_STRETCH = 8000
_FEW, _SEARCHES = 20, 3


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

    @classmethod
    def of_listing(cls, stretches: Iterable[str]) -> Layer:
        """`of` for a listing: each expansion is closed by `_END`, its items parted by `_AND`."""
        parts = (np.frombuffer(stretch.encode(), np.uint8) for stretch in stretches)
        spelled, ids, starts = interned(parts, _END, _AND)
        return cls(_items(spelled), starts, ids)

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.items, count()))

    @cached_property
    def _answers(self) -> list[dict[str, int]]:
        return []

    def lookup(self, items: Iterable[str]) -> Array:
        """The id of each item, or -1. Searching for a few is far quicker than indexing all."""
        wanted = list(items)
        ids = next((each for each in self._answers if all(map(each.__contains__, wanted))), None)
        few = _FEW * len(wanted) < len(self.items) and len(self._answers) < _SEARCHES
        if ids is None and few and "index" not in vars(self):
            ids = dict.fromkeys(wanted, -1)
            places = list(compress(count(), map(ids.__contains__, self.items)))
            ids.update((self.items[place], place) for place in places)
            self._answers.append(ids)
        return np.fromiter(
            map((self.index if ids is None else ids).get, wanted, repeat(-1)), np.int32
        )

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
        """`then` for a rule that changes only these items, in order. The others keep their ids."""
        made, kept = Layer.of(changes.values()), np.ones(len(self.items), bool)
        kept[list(changes)] = False
        known = self.lookup(made.items)
        added = list(compress(made.items, (known < 0).tolist()))
        known[known < 0] = len(self.items) + np.arange(len(added))
        own = np.arange(len(self.items), dtype=np.int32)
        return self._edited(kept, own, Layer(self.items + added, made.starts, known[made.ids]))

    def keeping(self, kept: Array, rule: Callable[[str], Sequence[str]]) -> Layer:
        """`then` for a rule that leaves the `kept` items alone, and makes none of them."""
        made = Layer.of(rule(self.items[place]) for place in np.flatnonzero(~kept).tolist())
        items = list(compress(self.items, kept.tolist()))
        own = np.cumsum(kept, dtype=np.int32) - 1
        return self._edited(
            kept, own, Layer(items + made.items, made.starts, made.ids + len(items))
        )

    def _edited(self, kept: Array, own: Array, others: Layer) -> Layer:
        """Each `kept` item becomes its `own` id, and the rest in turn what `others` has."""
        widths = np.ones(len(kept), np.int32)
        widths[~kept] = others.widths
        ids = np.repeat(own, widths)
        ids[np.repeat(~kept, widths)] = others.ids
        return self._through(Layer(others.items, np.append(0, np.cumsum(widths)), ids))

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
            self._built[name] = built
            spelled = np.frombuffer(_END.join([*built.items, ""]).encode(), np.uint8)
            return {"spelled": spelled, "starts": built.starts, "ids": built.ids}

        def load() -> Layer:
            stored = self._cached(("lexicon", name, self.tokenizer), build)
            fresh: Layer | None = self._built.get(name)
            return fresh or Layer(_items(stored["spelled"]), stored["starts"], stored["ids"])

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

    def _written(self) -> list[str]:
        """A listing of the pieces, with a period apart from its word and accents composed."""
        whole, is_abbreviation = self.tokenizer.pretokenized, self.tokenizer.is_abbreviation

        def written(stretch: str) -> str:
            stretch = _composed(stretch, marks_too=whole)
            *closed, rest = [stretch] if whole else stretch.split(f".{_END}")
            for index, part in enumerate(closed):
                word = part[part.rfind(_END) + 1 :]
                closed[index] += _END if word and is_abbreviation(word) else f"{_AND}.{_END}"
            return "".join([*closed, rest])

        return list(map(written, _stretches(self._once("merged", self._merge)[0])))

    def _folded(self) -> list[str]:
        fold = self.tokenizer.fold

        def word_by_word(stretch: str) -> str:
            parts = re.split(f"([{_END}{_AND}])", stretch)
            parts[::2] = [word and fold(word) for word in parts[::2]]
            return "".join(parts)

        rule = fold if self.tokenizer.folds_listings else word_by_word
        return list(map(rule, self._once("written", self._written)))

    def _pieces(self) -> Layer:
        changes = {"\n": ""} if self.tokenizer.pretokenized else {"?,": "?", "!,": "!"}
        listing = self._once("written", self._written)
        for piece, item in changes.items():
            listing = [stretch.replace(piece + _END, item + _END) for stretch in listing]
        return Layer.of_listing(listing)

    def _marks(self) -> Layer:
        return self._with_words(lambda piece: (NUMBER,) if piece[0].isdecimal() else piece[0])

    def _words(self) -> Layer:
        return self._with_words(lambda piece: ())

    def _with_words(self, rule: Callable[[str], Sequence[str]]) -> Layer:
        """The folded words, cut at apostrophes, and what `rule` makes of the other pieces."""
        folded: list[str] = self._once("folded", self._folded)
        if self.tokenizer.pretokenized:
            return Layer.of_listing(stretch.replace("\n", "") for stretch in folded)
        cut = (stretch.replace("'", _AND) for stretch in folded)
        parts: Layer = self._once("parts", lambda: Layer.of_listing(cut))
        words = np.fromiter(map(str.isalpha, parts.items), bool, len(parts.items))
        unsure = np.flatnonzero(~words)
        words[unsure] = [_is_word(parts.items[place]) for place in unsure.tolist()]
        return parts.keeping(words, rule)

    def _tokens(self) -> Layer:
        tokens, whole = self.tokenizer.tokens, self.tokenizer.pretokenized
        ends = ("\n",) if whole else (".", "?", "!")

        def rule(piece: str) -> Sequence[str]:
            if piece in ends:
                return (SENTENCE_END,)
            return tokens(piece) if whole or piece[:1].isalnum() or _is_word(piece) else ()

        folded = Layer.of_listing(self._once("folded", self._folded))
        return folded.then(rule, first=(SENTENCE_END,))


def _items(spelled: Array) -> list[str]:
    items = str(spelled.data, "utf-8").split(_END)
    items.pop()
    return items


def _stretches(spelled: Array) -> Iterator[str]:
    """The scan's pieces as a listing, in stretches so short that a rare letter slows only one."""
    listing, start = spelled.tobytes(), 0
    while start < len(listing):
        stop = listing.find(b" ", start + _STRETCH) + 1 or len(listing)
        yield listing[start:stop].replace(b" ", _END.encode()).decode()
        start = stop


def _composed(stretch: str, marks_too: bool) -> str:
    if unicodedata.is_normalized("NFKC", stretch):
        return stretch
    return _END.join(
        unicodedata.normalize("NFKC", piece).replace(" ", "")
        if marks_too or len(piece) > 1 or piece.isalpha()
        else piece
        for piece in stretch.split(_END)
    )


def _is_word(piece: str) -> bool:
    return piece[:1].isalpha() or piece == "〇" or is_private_letter(piece[:1])
