"""A text as the scan leaves it: an id for each piece, and each distinct piece once."""

from __future__ import annotations

import re
import threading
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from textcode.corpus import typography
from textcode.execution import parallel_map

Array = NDArray[Any]
_NO_OFFSETS = np.empty(0, np.int32)
_CODE_POINTS = 0x110000
_STRETCH = 1 << 22
_MOST_SLOTS = (1 << 22) - 1  # To start with. A table that fills is grown.
_BETWEEN_WORDS = r"[^\W\d_ʼ]\s+[^\W\d_ʼ]"
_BETWEEN_HAN = "[\u4e00-\u9fff]{2}"


@dataclass(frozen=True, eq=False)
class Scan:
    ids: Array  # two bytes each, unless the text has more than 65,536 distinct pieces
    counts: Array  # of each distinct piece
    spelled: Array  # the distinct pieces in UTF-8, with a space after each
    worded: bool  # whether any piece is a word

    def pieces(self) -> list[str]:
        return pieces_of(self.spelled)


def scan_text(text: str, pretokenized: bool = False) -> Scan:
    def scan(span: tuple[int, int]) -> Scan:
        return _scan(text[slice(*span)], pretokenized, _NO_OFFSETS)

    spans = _stretches(text, pretokenized)
    if len(spans) == 1:
        return scan(spans[0])
    parts = parallel_map(scan, spans)
    spelled, new_ids = merge(parts)
    counts = np.bincount(new_ids, np.concatenate([part.counts for part in parts])).astype(np.int32)
    ends = np.cumsum([len(part.counts) for part in parts])[:-1]
    tables: list[Array] = np.split(new_ids.astype(_id_type(len(counts))), ends)
    ids = np.concatenate([table[part.ids] for table, part in zip(tables, parts, strict=True)])
    return Scan(ids, counts, spelled, any(part.worded for part in parts))


def piece_offsets(text: str, pretokenized: bool = False) -> Array:
    """Where in `text` each piece starts, and then its length."""
    parts = []
    for start, stop in _stretches(text, pretokenized):
        offsets = np.empty(stop - start + 1, np.int32)
        total = len(_scan(text[start:stop], pretokenized, offsets).ids)
        parts.append(offsets[:total] + start)
    return np.concatenate([*parts, np.array([len(text)], np.int32)])


def _stretches(text: str, pretokenized: bool) -> list[tuple[int, int]]:
    """Spans that scan alike apart and together. The scan takes twelve bytes a character."""
    cuts = [0]
    while len(text) > cuts[-1] + _STRETCH:
        pattern = re.compile(_BETWEEN_WORDS if pretokenized else f"{_BETWEEN_WORDS}|{_BETWEEN_HAN}")
        if not (found := pattern.search(text, cuts[-1] + _STRETCH)):
            break
        cuts.append(found.start() + 1)
    return list(pairwise([*cuts, len(text)]))


def _id_type(distinct: int) -> type:
    return np.uint16 if distinct <= 1 << 16 else np.uint32


def merge(scans: Sequence[Scan]) -> tuple[Array, Array]:
    """The distinct pieces of several scans, spelled out, and the new id of each scan's pieces."""
    spelled, ids, _ = interned((scan.spelled for scan in scans), " ", " ")
    return spelled, ids


def interned(parts: Iterable[Array], end: str, within: str) -> tuple[Array, Array, Array]:
    """Numbers the items of a UTF-8 listing, in which `end` closes each group and `within` parts it.

    Gives the distinct items with `end` after each, each item's id, and where each group starts.
    """
    from textcode.corpus.listing_kernels import intern

    # NumPy makes the arrays, since it asks for large pages, which halves the time.
    listing = np.concatenate([np.empty(0, np.uint8), *parts])
    groups = np.count_nonzero(listing == ord(end))
    items = groups + (np.count_nonzero(listing == ord(within)) if within != end else 0)
    ids, starts = np.empty(items, np.int32), np.zeros(groups + 1, np.int32)
    spelled, edges = np.empty_like(listing), np.zeros(items + 1, np.int64)
    slots = np.zeros(1 << min(int(items * 1.5), _MOST_SLOTS).bit_length(), np.uint64)
    total, size = intern(listing, ord(end), ord(within), slots, spelled, edges, ids, starts)
    return spelled[:size].copy(), ids[:total], starts


def pieces_of(spelled: Array) -> list[str]:
    return str(spelled.data, "utf-8").split(" ")[:-1]


@cache
def _table() -> Array:
    """What each character is. Filled as characters are met, since all of Unicode takes seconds."""
    table = np.zeros(_CODE_POINTS, np.uint32)
    table[:256] = [typography.table_entry(code) for code in range(256)]
    return table


class _Workspace(threading.local):
    """Each thread's room to scan in. Fresh memory for every text would cost a fifth of the time."""

    room = np.empty(0, np.uint32)

    def rows(self, length: int) -> list[Array]:
        """Arrays for a text's code points, its entries, its ids and its distinct pieces."""
        if len(self.room) < 5 * length + 6:
            self.room = np.empty(5 * max(2 * length, 1 << 20) + 6, np.uint32)
        step = (len(self.room) - 6) // 5
        starts, lengths = (0, step, 2 * step + 2, 3 * step + 2), (0, 2, 0, length + 4)
        return [
            self.room[at : at + length + more] for at, more in zip(starts, lengths, strict=True)
        ]


_workspace = _Workspace()


def _look_up(text: str, codes: Array, entries: Array) -> None:
    from textcode.corpus.scan_kernels import look_up

    # The narrower the encoding, the shorter the time for which it holds up the other threads.
    narrow = text.encode("ascii" if text.isascii() else "utf-16-le", "replace")
    if len(narrow) > 2 * len(text):
        codes[:] = np.frombuffer(text.encode("utf-32-le", "replace"), "<u4")
    else:
        codes[:] = np.frombuffer(narrow, np.uint8 if text.isascii() else "<u2")
    table = _table()
    if not look_up(codes, table, entries):
        used = np.bincount(codes) > 0
        new = np.flatnonzero(used & (table[: len(used)] == 0))
        table[new] = [typography.table_entry(code) for code in new.tolist()]
        look_up(codes, table, entries)
    entries[-2:] = typography.MARK << typography.CLASS_SHIFT


def _scan(text: str, pretokenized: bool, offsets: Array) -> Scan:
    from textcode.corpus.scan_kernels import scan

    # Only the pages that the scan touches take memory.
    codes, entries, ids, written = _workspace.rows(len(text))
    _look_up(text, codes, entries)
    # Room for a distinct piece in every sixteen characters, so that a long text seldom starts over.
    capacity = 1 << min(max(65535, len(codes) // 8), 2 * len(codes) + 1).bit_length()
    while True:
        slots = np.zeros(capacity, np.int32)
        starts, counts = np.zeros((2, capacity // 2 + 2), np.int32)
        keys = np.empty(capacity // 2, np.uint64)
        total, distinct = scan(
            codes, entries, pretokenized, slots, keys, written, starts, counts, ids, offsets
        )
        if total >= 0:
            break
        capacity *= 8
    initials = _table()[written[starts[:distinct]]] >> typography.CLASS_SHIFT
    if pretokenized:
        worded = (initials != typography.NEWLINE).any()
    else:
        worded = ((initials == typography.LETTER) | (initials == typography.SINGLE)).any()
    spelled = str(written[: starts[distinct]].data, "utf-32-le").encode()
    return Scan(
        ids[:total].astype(_id_type(distinct)),
        counts[:distinct].copy(),
        np.frombuffer(spelled, np.uint8),
        bool(worded),
    )
