"""Where a text's paragraphs begin."""

import re

import numpy as np
from numpy.typing import NDArray

from textcode.corpus.text import Text

# A blank line, or the indent of a Chinese paragraph.
_BREAK = re.compile(r"\n(?:[^\S\n]*\n|\u3000\u3000)")
_LINE_END = re.compile(r"\n")
_FINISHED_LINE = re.compile(r"""[.?!。．？！…][ "'”’»」』)]{0,6}\n""")


def paragraph_starts(text: Text) -> NDArray[np.intp]:
    """The pieces of a text, as `Text.offsets` counts them, that begin a new paragraph."""
    string = text.string()
    breaks = [match.start() for match in _BREAK.finditer(string)]
    lines = string.count("\n")
    # Some files give each paragraph one line, and leave none blank.
    if 20 * len(breaks) < lines < 2 * len(_FINISHED_LINE.findall(string)):
        breaks = [match.start() for match in _LINE_END.finditer(string)]
    offsets = text.offsets()
    starts = np.unique(offsets.searchsorted(np.array(breaks, np.int64) + text.span()[0]))
    return starts[(starts > 0) & (starts < len(offsets) - 1)]
