"""Questioned texts about which a method's scores would mislead, and the quotations in them."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import pairwise

import numpy as np

from textcode.plugin import Corpus, Matrix, Shingles, State, is_foreign, learn_language

# One run of words in up to this many is remembered, as a hash.
_SAMPLING, _WANTED_HASHES = 16, 50_000
_COPIED_SHARE, _FEWEST_COPIED = 0.3, 3
# A quotation has about this many words more than one run. Stock phrases are shorter.
_QUOTED_WORDS, _FALSE_ALARMS = 12, 0.001


def learn(known: Corpus) -> State:
    known = known.without(["accents"])
    state = {"left_out": ["accents"], "language": learn_language(known), "names": known.names}
    if known.is_table:
        return state
    step = int(np.clip(known.words.lengths.sum() // _WANTED_HASHES, 1, _SAMPLING))
    shingles = Shingles(known)
    sampled = [np.unique(_sample(shingles[index], step)[1]) for index in range(len(known))]
    hashes = np.concatenate(sampled)
    order = np.argsort(hashes, kind="stable")
    holders = np.repeat(np.arange(len(known), dtype=np.int32), list(map(len, sampled)))
    remembered = {"hashes": hashes[order], "holders": holders[order]}
    return state | {"run": shingles.run, "step": step, **remembered}


def foreign(state: State, texts: Corpus) -> Matrix:
    return is_foreign(state["language"], texts.without(state["left_out"]))


def borrowings(state: State, texts: Corpus) -> tuple[list[str | None], dict[int, Matrix]]:
    """For each text, a known one that it largely copies; and others' quotations, as word spans."""
    originals: list[str | None] = [None] * len(texts)
    quotations = {}
    if texts.is_table or not len(state.get("hashes", ())):
        return originals, {}
    shingles = Shingles(texts.without(state["left_out"]), state["run"])
    for index in range(len(texts)):
        runs = shingles[index]
        starts, hashes = _sample(runs, state["step"])
        places = np.minimum(state["hashes"].searchsorted(hashes), len(state["hashes"]) - 1)
        is_known = state["hashes"][places] == hashes
        if is_known.sum() < _FEWEST_COPIED:
            continue
        shared = np.unique(places[is_known])
        if len(shared) >= max(_FEWEST_COPIED, _COPIED_SHARE * len(np.unique(hashes))):
            originals[index] = state["names"][np.bincount(state["holders"][shared]).argmax()]
        elif len(spans := _quoted(state, starts, is_known, len(runs))):
            quotations[index] = spans
    return originals, quotations


def _quoted(state: State, starts: Matrix, is_known: Matrix, runs: int) -> Matrix:
    """Where known runs follow each other, out to the nearest runs that are not known."""
    firsts, stops = np.flatnonzero(np.diff(is_known, prepend=False, append=False)).reshape(-1, 2).T
    # Some runs are known by chance, and more so in a large corpus.
    chance = np.clip(is_known.mean(), 0.01, 0.1)
    fewest = max(_FEWEST_COPIED, np.log(_FALSE_ALARMS / len(starts)) / np.log(chance))
    is_long = (stops - firsts >= fewest) & (starts[stops - 1] - starts[firsts] >= _QUOTED_WORDS)
    edges = np.concatenate([[-1], starts, [runs]])
    return np.column_stack([edges[firsts] + 1, edges[stops + 1] - 1 + state["run"]])[is_long]


def without_quotations(texts: Corpus, quotations: dict[int, Matrix]) -> Corpus:
    """The texts with those spans of words blanked out. Every line keeps its number."""
    if not quotations:
        return texts
    strings = []
    for index, spans in quotations.items():
        text, pieces = texts[index], texts.words.located(index)[1]
        offsets, whole = text.offsets(), text.document().text
        edges = offsets[np.append(pieces, len(offsets) - 1)[spans.clip(0, len(pieces))]].ravel()
        cuts = np.maximum.accumulate([offsets[0], *edges, offsets[-1]]).tolist()
        parts = [whole[start:stop] for start, stop in pairwise(cuts)]
        parts[1::2] = [re.sub(r"[^\n]+", " ", part) for part in parts[1::2]]
        strings.append("\n" * (int(text.lines(offsets[:1])[0]) - 1) + "".join(parts))
    both = texts.joined(Corpus.of(strings, texts.tokenizer))
    changed = list(both.texts[: len(texts)])
    for index, new in zip(quotations, both.texts[len(texts) :], strict=True):
        kept = {name: getattr(texts[index], name) for name in ("name", "book", "labels", "number")}
        changed[index] = replace(new, **kept)
    return both.with_texts(changed)


def _sample(hashes: Matrix, step: int) -> tuple[Matrix, Matrix]:
    """The places of the runs that are remembered, and their short hashes."""
    starts = np.flatnonzero(hashes <= np.uint64((2**64 - 1) // step))
    return starts, hashes[starts].astype(np.uint32)
