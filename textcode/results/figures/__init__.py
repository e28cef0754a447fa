"""Charts as PNG, SVG and PDF files, sized for the full width of a journal's page."""

import io
import math
import textwrap
import warnings
from collections.abc import Callable
from typing import Any

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.transforms import Bbox
from rich.cells import cell_len

from textcode.results.charts import Bars, Chart, Dispersion, HeatMap, Lines, Scatter, Timeline, Tree
from textcode.results.figures.bars import draw_bars
from textcode.results.figures.dispersion import draw_dispersion
from textcode.results.figures.fonts import fonts_for
from textcode.results.figures.heat_map import draw_heat_map
from textcode.results.figures.lines import draw_lines
from textcode.results.figures.scatter import draw_scatter
from textcode.results.figures.style import STYLE
from textcode.results.figures.timeline import draw_timeline
from textcode.results.figures.tree import draw_tree
from textcode.results.labels import shorten

DOTS_PER_INCH = 300
MOST_PIXELS = 30e6
TITLE_TYPE, CAPTION_TYPE = 10, 7  # points

PAINTERS: dict[type[Chart], Callable[[Figure, Any], None]] = {
    Tree: draw_tree,
    Scatter: draw_scatter,
    Lines: draw_lines,
    HeatMap: draw_heat_map,
    Bars: draw_bars,
    Dispersion: draw_dispersion,
    Timeline: draw_timeline,
}

# Without dates, a result always gives the same bytes. The creator keeps a PDF out of a corpus.
METADATA: dict[str, dict[str, str | None]] = {
    "png": {"Software": "textcode"},
    "pdf": {"CreationDate": None, "Creator": "textcode"},
    "svg": dict.fromkeys(["Date", "Creator", "Format", "Type"]),
}


def render(chart: Chart, extension: str, salt: str = "") -> bytes:
    """The chart as the contents of a `png`, `svg` or `pdf` file. `salt` varies an SVG's ids."""
    extension = extension.lower().removeprefix(".")
    painter = next(paint for kind, paint in PAINTERS.items() if isinstance(chart, kind))
    fonts = fonts_for(chart)
    style = {
        **STYLE,
        "font.family": [*fonts.families, "sans-serif"],
        "pdf.fonttype": 42 if fonts.truetype else 3,
        "svg.hashsalt": ascii(salt),
    }
    contents = io.BytesIO()
    with matplotlib.style.context(style, after_reset=True), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        figure = Figure(layout="constrained")
        painter(figure, chart)
        page = _add_words(figure, chart)
        dpi = min(DOTS_PER_INCH, int(math.sqrt(MOST_PIXELS / (page.width * page.height))))
        metadata = METADATA[extension]
        figure.savefig(contents, format=extension, dpi=dpi, metadata=metadata, bbox_inches=page)
    return contents.getvalue()


def _add_words(figure: Figure, chart: Chart) -> Bbox:
    """Write the title above the drawing and the caption below. The page grows to hold them."""
    width, height = figure.get_size_inches()
    if layout := figure.get_layout_engine():
        layout.execute(figure)
        figure.set_layout_engine("none")
    for legend in figure.legends:  # It would follow the page's edge.
        legend.set_bbox_to_anchor((0, 0, 1, 1), figure.transFigure)

    def write(words: str, size: float, y: float, edge: str) -> float:
        if not (words := shorten(words, 900)):
            return 0
        # A character of the default font is on average under 0.57 of its size wide.
        room = width * 72 / (0.57 * size) * len(words) / max(cell_len(words), 1)
        lines = textwrap.wrap(words, max(int(room), 20))
        figure.text(0.01, y, "\n".join(lines), size=size, va=edge, linespacing=1.3)
        return 1.35 * len(lines) * size / 72 + 0.1

    above = write(chart.title, TITLE_TYPE, 1 + 0.02 / height, "bottom")
    below = write(chart.caption, CAPTION_TYPE, -0.03 / height, "top")
    return Bbox.from_extents(0, -below, width, height + above)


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
