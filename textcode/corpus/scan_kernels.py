"""The compiled scan, which cuts code points into pieces and interns them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from textcode.corpus import typography as kinds
from textcode.plugin.kernels import kernel

Array = NDArray[Any]

# A period stays with a word this short, since the word may be an abbreviation.
LONGEST_ABBREVIATION = 6
_SPACE, _NEWLINE, _PERIOD, _COMMA, _QUOTE, _APOSTROPHE = map(ord, " \n.,\"'")
_QUESTION, _EXCLAMATION, _HYPHEN, _DASH, _ELLIPSIS = map(ord, "?!-—…")
# An ASCII piece this short is its own key in base 131, so a matching key needs no comparison.
_LONGEST_EXACT = 8
_BASE = np.uint64(131)
_INEXACT = np.uint64(1 << 63)
_SPREAD = np.uint64(0x9E3779B97F4A7C15)

# Nothing here allocates, and counting references to arrays would take a third of the time.
_kernel = kernel(_nrt=False)


@kernel(inline="always")
def _kind(entries: Array, at: int) -> int:
    return np.int64(entries[np.uint64(at)] >> kinds.CLASS_SHIFT)  # type: ignore[return-value]


@kernel(inline="always")
def _character(entries: Array, at: int) -> int:
    return np.int64(entries[np.uint64(at)] & kinds.CHARACTER)  # type: ignore[return-value]


@_kernel
def look_up(codes: Array, table: Array, entries: Array) -> bool:
    """Fill `entries` from the table; false if the table lacks one of the characters."""
    joining = False
    for at in range(len(codes)):
        entry = entries[at] = table[codes[at]]
        kind = entry >> kinds.CLASS_SHIFT
        if kind == kinds.UNCLASSIFIED:
            return False
        if joining or kind == kinds.SOFT_HYPHEN:
            # A line that ends in a soft hyphen ends inside a word.
            joining = kind == kinds.SOFT_HYPHEN or kind == kinds.NEWLINE
            if joining:
                entries[at] = kinds.INVISIBLE << kinds.CLASS_SHIFT
    return True


@_kernel
def _next_visible(entries: Array, at: int, also: int) -> int:
    """The first place from `at` that is not invisible, emphasis, or of the class `also`."""
    while True:
        kind = _kind(entries, at)
        blank = kind == also or (also == kinds.SPACE and kind == kinds.NEWLINE)
        if not (blank or kind == kinds.INVISIBLE or kind == kinds.EMPHASIS):
            return at
        at += 1


@_kernel
def _word_goes_on(entries: Array, at: int, written: Array, end: int) -> tuple[int, int]:
    """Read the rest of a word that a plain run of letters began: `o'clock`, `_I_'m`."""
    while True:
        kind = _kind(entries, at)
        if kind == kinds.LETTER or kind == kinds.COMBINING:
            written[end] = _character(entries, at)
            at, end = at + 1, end + 1
        elif kind == kinds.INVISIBLE:
            at += 1
        else:
            after = _next_visible(entries, at, -1)
            if _kind(entries, after) != kinds.APOSTROPHE:
                return at, end
            after = _next_visible(entries, after + 1, -1)
            if _kind(entries, after) != kinds.LETTER:
                return at, end
            written[end] = _APOSTROPHE
            at, end = after, end + 1


@_kernel
def _dots(entries: Array, at: int) -> tuple[int, int]:
    """Where a run of dots ends, and how many it has; `. . .` and `…` both have three."""
    count, end = 0, at
    while _kind(entries, at) == kinds.PERIOD or _kind(entries, at) == kinds.ELLIPSIS:
        count += 1 if _kind(entries, at) == kinds.PERIOD else 3
        end = at + 1
        at = _next_visible(entries, end, kinds.SPACE)
    return end, count


@kernel(inline="always")
def _closes_syllable(entries: Array, at: int) -> bool:
    if _kind(entries, at) != kinds.SINGLE or _character(entries, at) > kinds.COENG:
        return False
    sign = _character(entries, at + 1 + (_character(entries, at + 1) == kinds.DOT_BELOW))
    stacked = _character(entries, at - 1) in (kinds.VIRAMA, kinds.COENG)
    return stacked or sign in (kinds.ASAT, kinds.VIRAMA)


@_kernel
def _other_piece(entries: Array, at: int, written: Array, end: int) -> tuple[int, int]:
    """Write the number, single character or mark at `at`; return where both then stand."""
    kind, character = _kind(entries, at), _character(entries, at)
    written[end] = character
    after = at + 1
    if kind == kinds.DIGIT:
        while True:
            inner = _character(entries, after) in (_PERIOD, _COMMA)
            digit = _next_visible(entries, after + 1, -1) if inner else after
            if _kind(entries, digit) == kinds.DIGIT:
                end += 1
                written[end] = _character(entries, after)
            elif _kind(entries, after) != kinds.INVISIBLE:
                break
            after += 1
    elif kind == kinds.SINGLE:
        while _kind(entries, after) == kinds.COMBINING or _closes_syllable(entries, after):
            written[end + 1] = _character(entries, after)
            after, end = after + 1, end + 1
    elif kind == kinds.APOSTROPHE:
        written[end] = _QUOTE
    elif kind == kinds.PERIOD or kind == kinds.ELLIPSIS:
        after, count = _dots(entries, at)
        written[end] = _PERIOD if count == 1 else _ELLIPSIS
    elif kind == kinds.HYPHEN or kind == kinds.DASH:
        before = at - 1
        while before >= 0 and kinds.INVISIBLE <= _kind(entries, before) <= kinds.EMPHASIS:
            before -= 1
        joins = kind == kinds.HYPHEN and before >= 0 and _kind(entries, before) <= kinds.DIGIT
        while True:
            following = _next_visible(entries, after, kinds.SPACE)
            if (
                _kind(entries, following) != kinds.HYPHEN
                and _kind(entries, following) != kinds.DASH
            ):
                break
            after, joins = following + 1, False
        written[end] = _HYPHEN if joins else _DASH
    elif character in (_QUESTION, _EXCLAMATION):
        # In `"Who?" said he` the sentence goes on, which a comma after the mark records.
        quote = _next_visible(entries, after, kinds.SPACE)
        quoted = _character(entries, quote) in (_QUOTE, _APOSTROPHE)
        if quoted and entries[_next_visible(entries, quote + 1, kinds.SPACE)] & kinds.LOWER_CASE:
            end += 1
            written[end] = _COMMA
    return after, end + 1


@_kernel
def _spaced_piece(
    codes: Array, entries: Array, at: int, size: int, written: Array, end: int
) -> tuple[int, int]:
    """Write the run of anything but white space at `at`, or the line end there."""
    if _kind(entries, at) == kinds.NEWLINE:
        written[end] = _NEWLINE
        return at + 1, end + 1
    while at < size and _kind(entries, at) != kinds.NEWLINE and _kind(entries, at) != kinds.SPACE:
        if _kind(entries, at) != kinds.INVISIBLE:
            written[end] = _APOSTROPHE if _kind(entries, at) == kinds.APOSTROPHE else codes[at]
            end += 1
        at += 1
    return at, end


@_kernel
def scan(
    codes: Array,
    entries: Array,
    pretokenized: bool,
    slots: Array,
    keys: Array,
    written: Array,
    starts: Array,
    counts: Array,
    ids: Array,
    offsets: Array,
) -> tuple[int, int]:
    """Cut a text into pieces; return how many there are, and how many distinct ones.

    Distinct piece `n` is left at `written[starts[n]:starts[n + 1] - 1]`, with a space after it.
    `slots` is an empty hash table; if it proves too small the result is (-1, -1). `entries` ends
    in two marks, so that looking ahead needs no check. `offsets` is filled unless it is empty.
    """
    size, mask = len(codes), np.uint64(len(slots) - 1)
    at = total = distinct = start = 0
    while at < size:
        kind, first, end = _kind(entries, at), at, start
        if kind == kinds.SPACE or kind == kinds.INVISIBLE:
            at += 1
            continue
        # The key covers `written[start:keyed]`; `bits` shows whether that is all ASCII.
        key, keyed, bits = np.uint64(0), start, 0
        if pretokenized:
            at, end = _spaced_piece(codes, entries, at, size, written, end)
        elif kind == kinds.LETTER:
            while kind == kinds.LETTER:
                character = written[np.uint64(end)] = _character(entries, at)
                key, bits = key * _BASE + np.uint64(character), bits | character
                at, end = at + 1, end + 1
                kind = _kind(entries, at)
            keyed = end
            if kind == kinds.COMBINING or kinds.INVISIBLE <= kind <= kinds.APOSTROPHE:
                at, end = _word_goes_on(entries, at, written, end)
                at = _next_visible(entries, at, -1)
                kind = _kind(entries, at)
            if kind == kinds.PERIOD and _letters(entries, first, at) <= LONGEST_ABBREVIATION:
                after, dots = _dots(entries, at)
                if dots == 1:
                    written[end] = _PERIOD
                    at, end = after, end + 1
        elif kind == kinds.NEWLINE or kind == kinds.EMPHASIS or kind == kinds.COMBINING:
            at += 1
            continue
        else:
            at, end = _other_piece(entries, at, written, end)

        for place in range(keyed, end):
            character = written[np.uint64(place)]
            key, bits = key * _BASE + np.uint64(character), bits | character
        exact = bits < 128 and end - start <= _LONGEST_EXACT
        if not exact:
            key |= _INEXACT
        slot = (key * _SPREAD >> np.uint64(32)) & mask
        while True:
            piece = int(slots[slot]) - 1
            if piece < 0:
                if 2 * distinct >= len(slots):
                    return -1, -1
                piece, distinct = distinct, distinct + 1
                slots[slot], keys[piece], written[end] = distinct, key, _SPACE
                start = starts[distinct] = end + 1
                break
            if keys[np.uint64(piece)] == key and (
                exact or _same(written, starts[piece], starts[piece + 1] - 1, start, end)
            ):
                break
            slot = (slot + np.uint64(1)) & mask
        counts[np.uint64(piece)] += 1
        ids[np.uint64(total)] = piece
        if len(offsets):
            offsets[total] = first
        total += 1
        at += _kind(entries, at) == kinds.SPACE
    return total, distinct


@_kernel
def _same(written: Array, start: int, stop: int, other_start: int, other_stop: int) -> bool:
    differences = stop - start != other_stop - other_start
    for place in range(min(stop - start, other_stop - other_start)):
        differences |= written[np.uint64(start + place)] != written[np.uint64(other_start + place)]
    return not differences


@_kernel
def _letters(entries: Array, start: int, stop: int) -> int:
    count = 0
    for at in range(start, stop):
        count += _kind(entries, at) == kinds.LETTER
    return count


@_kernel
def expand(
    ids: Array, to_corpus: Array, starts: Array, items: Array, end: int, out: Array, origins: Array
) -> int:
    """Write the items of each piece to `out`, and return how many there are.

    If `end` is an item, it closes the last sentence and never follows itself. `origins`, unless
    it is empty, gets the place of the piece that each item came from.
    """
    size, previous = 0, end
    for place in range(len(ids)):
        piece = np.uint64(to_corpus[ids[place]])
        for at in range(starts[piece], starts[piece + np.uint64(1)]):
            item = items[np.uint64(at)]
            if item != end or previous != end:
                out[np.uint64(size)] = previous = item
                if len(origins):
                    origins[size] = place
                size += 1
    if end >= 0 and previous != end:
        out[size] = end
        if len(origins):
            origins[size] = len(ids) - 1
        size += 1
    return size
