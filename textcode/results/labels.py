"""Names and numbers as charts show them."""

import math
from collections.abc import Iterable, Mapping

from rich.cells import cell_len, set_cell_size

from textcode.results.charts import Series
from textcode.results.printable import printable


def shorten(label: str, width: int, ellipsis: str = "…") -> str:
    """One line of at most `width` cells, cut in the middle since names differ at both ends."""
    label = printable(" ".join(label.split()))
    if cell_len(label) <= width:
        return label
    room = max(width - len(ellipsis), 0)
    head = set_cell_size(label, room - room // 3).rstrip()
    tail = set_cell_size(label[::-1], room // 3).rstrip()[::-1]
    return head + ellipsis + tail


def named_marks(series: Series, ellipsis: str = "…") -> list[tuple[float, str]]:
    """A curve's marks from left to right, each with its name or else its place."""
    marks = series.marks
    return [
        (x, shorten(marks[x], 20, ellipsis) if isinstance(marks, Mapping) else number(x))
        for x in sorted(marks)
    ]


def numbers(values: Iterable[float]) -> list[str]:
    """Values with the same number of decimals, enough for three figures in the largest."""
    values = [float(value) for value in values]
    finite = [abs(value) for value in values if math.isfinite(value)]
    whole = all(value.is_integer() for value in finite)
    decimals = 0 if whole else max(0, 2 - math.floor(math.log10(max(finite))))
    return [f"{value:z,.{decimals}f}" if math.isfinite(value) else "" for value in values]


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
