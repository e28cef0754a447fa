"""Questioned texts about which a method's scores would mislead."""

from __future__ import annotations

import numpy as np

from textcode.plugin import Corpus, Matrix, Shingles, State

_COMMON_WORDS = 100
# A text is foreign when the common words make up less than this times their share of nearly
# every known text. Kindred languages, such as Spanish and French, reach about 0.4.
_FOREIGN = 0.55
_FEWEST_WORDS = 20
# And unpunctuated when it has less than this times their share of punctuation.
_UNPUNCTUATED = 0.15
# One run of five words in up to this many is remembered, as a hash.
_SAMPLING, _WANTED_HASHES = 16, 50_000
_COPIED_SHARE, _FEWEST_COPIED = 0.3, 3


def learn(known: Corpus) -> State:
    common = known.words.most_frequent(_COMMON_WORDS)
    shares = known.words.frequencies(common).sum(axis=1)
    step = int(np.clip(known.words.lengths.sum() // _WANTED_HASHES, 1, _SAMPLING))
    shingles = Shingles(known)
    sampled = [_sample(shingles[index], step) for index in range(len(known))]
    hashes = np.concatenate(sampled)
    order = np.argsort(hashes, kind="stable")
    holders = np.repeat(np.arange(len(known), dtype=np.int32), list(map(len, sampled)))
    return {
        "common": common,
        "least_share": _FOREIGN * float(np.quantile(shares, 0.1)),
        "least_marks": _UNPUNCTUATED * float(np.quantile(_share_of_marks(known), 0.1)),
        "step": step,
        "hashes": hashes[order],
        "holders": holders[order],
        "names": known.names,
    }


def foreign(state: State, texts: Corpus) -> Matrix:
    """Whether each text is in another language than the known ones, or garbled."""
    shares = texts.words.frequencies(state["common"]).sum(axis=1)
    found: Matrix = (shares < state["least_share"]) & (texts.words.lengths >= _FEWEST_WORDS)
    return found


def unpunctuated(state: State, texts: Corpus) -> Matrix:
    found: Matrix = _share_of_marks(texts) < state["least_marks"]
    return found


def _share_of_marks(texts: Corpus) -> Matrix:
    shares: Matrix = 1 - texts.words.lengths / texts.marks.lengths
    return shares


def originals(state: State, texts: Corpus) -> list[str | None]:
    """For each text, a known one in which much of it stands word for word."""
    shingles = Shingles(texts)
    return [_original(state, _sample(shingles[n], state["step"])) for n in range(len(texts))]


def _original(state: State, hashes: Matrix) -> str | None:
    if not len(state["hashes"]):
        return None
    places = np.minimum(state["hashes"].searchsorted(hashes), len(state["hashes"]) - 1)
    holders = state["holders"][places[state["hashes"][places] == hashes]]
    if len(holders) < max(_FEWEST_COPIED, _COPIED_SHARE * len(hashes)):
        return None
    return str(state["names"][np.bincount(holders).argmax()])


def _sample(hashes: Matrix, step: int) -> Matrix:
    return np.unique(hashes[hashes <= np.uint64((2**64 - 1) // step)].astype(np.uint32))
