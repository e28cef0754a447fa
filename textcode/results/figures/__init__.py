"""Charts as PNG, SVG and PDF files, sized for the full width of a journal's page."""

import io
import math
import textwrap
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure

from textcode.results.charts import Bars, Chart, HeatMap, Lines, Scatter, Tree
from textcode.results.figures.bars import draw_bars
from textcode.results.figures.fonts import fonts_for
from textcode.results.figures.heat_map import draw_heat_map
from textcode.results.figures.lines import draw_lines
from textcode.results.figures.scatter import draw_scatter
from textcode.results.figures.style import STYLE
from textcode.results.figures.tree import draw_tree
from textcode.results.labels import shorten

DOTS_PER_INCH = 300
MOST_PIXELS = 30e6

PAINTERS: dict[type[Chart], Callable[[Figure, Any], None]] = {
    Tree: draw_tree,
    Scatter: draw_scatter,
    Lines: draw_lines,
    HeatMap: draw_heat_map,
    Bars: draw_bars,
}

# Without dates, a result always gives the same bytes. The creator keeps a PDF out of a corpus.
METADATA: dict[str, dict[str, str | None]] = {
    "png": {},
    "pdf": {"CreationDate": None, "Creator": "textcode"},
    "svg": dict.fromkeys(["Date", "Creator", "Format", "Type"]),
}


def render(chart: Chart, extension: str) -> bytes:
    """The chart as the contents of a `png`, `svg` or `pdf` file."""
    extension = extension.lower().removeprefix(".")
    painter = next(paint for kind, paint in PAINTERS.items() if isinstance(chart, kind))
    fonts = fonts_for(chart)
    style = {
        **STYLE,
        "font.family": [*fonts.families, "sans-serif"],
        "pdf.fonttype": 42 if fonts.truetype else 3,
        "svg.hashsalt": ascii(chart.title),
    }
    contents = io.BytesIO()
    with matplotlib.style.context(style, after_reset=True), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure = Figure(layout="constrained")
        figure.suptitle(textwrap.fill(shorten(chart.title, 240), 85), x=0.01, ha="left")
        painter(figure, chart)
        dpi = min(DOTS_PER_INCH, int(math.sqrt(MOST_PIXELS / figure.get_size_inches().prod())))
        figure.savefig(contents, format=extension, dpi=dpi, metadata=METADATA[extension])
    return contents.getvalue()


def font_caution(chart: Chart, extension: str) -> str | None:
    """What to tell the user if a file will have boxes in place of some characters."""
    # An SVG file holds text, which its viewer draws in fonts of its own.
    missing = "" if extension.lower().endswith("svg") else fonts_for(chart).missing
    if not missing:
        return None
    return (
        f"No installed font has the characters {missing[:8]}, so the figure shows boxes. Install "
        "a font that does (for Chinese, fonts-wqy-microhei or Noto Sans CJK), or save as .svg."
    )
