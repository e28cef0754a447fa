"""Where to cut texts. A span is a text's number, its first word and the word after its last."""

from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Spans = NDArray[np.int64]


def consecutive_spans(
    lengths: ArrayLike, size: int, *, whole: bool = False, overlap: int = 0
) -> Spans:
    """Each text in passages of `size` words. Under half a passage joins the one before.

    With `whole`, any remainder is dropped instead, and so is a text shorter than a passage.
    With `overlap`, each passage starts so many words before the last one ends.
    """
    sizes, step = np.asarray(lengths, np.int64), size - overlap
    counts = np.maximum(int(not whole), (sizes - overlap + (0 if whole else step // 2)) // step)
    texts, places = _numbered(counts)
    is_open = (places + 1 == counts[texts]) & (not whole)
    stops = np.where(is_open, sizes[texts], places * step + size)
    return np.column_stack([texts, places * step, stops])


def equal_spans(lengths: ArrayLike, counts: ArrayLike) -> Spans:
    """Each text in its own number of parts, all as long as each other."""
    sizes = np.asarray(lengths, np.int64)
    parts = np.broadcast_to(np.asarray(counts, np.int64), sizes.shape)
    texts, places = _numbered(parts)
    edges = [(places + step) * sizes[texts] // parts[texts] for step in (0, 1)]
    return np.column_stack([texts, *edges])


def spaced_spans(lengths: ArrayLike, counts: ArrayLike, size: ArrayLike) -> Spans:
    """From each text, its number of passages of `size` words: the middle of each equal part."""
    texts, starts, stops = equal_spans(lengths, counts).T
    sizes = np.minimum(np.broadcast_to(size, np.shape(lengths))[texts], stops - starts)
    starts = starts + (stops - starts - sizes) // 2
    return np.column_stack([texts, starts, starts + sizes])


def batches(sizes: ArrayLike, most: int) -> list[range]:
    """Runs of items whose sizes add up to about `most`, so that each is worth one task."""
    before = np.cumsum(sizes) - sizes
    firsts = np.flatnonzero(np.diff(before // most, prepend=-1)).tolist()
    return [range(*ends) for ends in pairwise([*firsts, len(before)])]


def _numbered(counts: NDArray[Any]) -> tuple[Spans, Spans]:
    """For each part of each text, the text and the part's place in it."""
    texts = np.repeat(np.arange(len(counts)), counts)
    return texts, np.arange(len(texts)) - (np.cumsum(counts) - counts)[texts]
