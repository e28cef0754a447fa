"""Names and numbers as charts show them."""

from rich.cells import cell_len, set_cell_size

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


def number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"
