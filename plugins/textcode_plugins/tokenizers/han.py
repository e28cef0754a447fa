"""One script for Han characters, so that traditional and simplified editions agree."""

import re
from collections.abc import Callable
from functools import cache

HAN = re.compile("[\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af]")

# OpenCC tells 著 from 着 only inside a phrase, and lacks a few variants of old editions.
_VARIANTS = str.maketrans("著囘囬姉", "着回回姊")


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert


def simplify(word: str) -> str:
    """Give the word with its Han characters, if it has any, in their simplified form."""
    runs = f"{HAN.pattern}{HAN.pattern}*"
    return re.sub(runs, lambda run: _simplifier()(run[0]).translate(_VARIANTS), word)
