import io
import itertools
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pypdfium2
import pytest
from matplotlib import font_manager
from matplotlib.figure import Figure
from PIL import Image

from textcode.plugin import Bars, Dispersion, HeatMap, Lines, Result, Scatter, Series, Tree
from textcode.results import figures
from textcode.results.figures.fonts import fonts_for
from textcode.results.figures.scatter import draw_scatter
from textcode.results.figures.style import group_looks


def svg_texts(svg):
    return [each.text or "" for each in ElementTree.fromstring(svg).findall(".//{*}text")]


def test_names_stay_text(chart_of, awkward):
    svg = figures.render(chart_of(awkward), "svg")
    assert {*awkward[:-1], "[2Jwipe"} <= set(svg_texts(svg))
    assert b"<script" not in svg


def test_one_text_can_be_drawn(chart_of):
    assert "alone" in svg_texts(figures.render(chart_of(["alone"]), "svg"))


@pytest.mark.parametrize(
    "chart",
    [
        Bars("Title", [], []),
        Bars("Title", ["a", "b"], [np.nan, 0]),
        Lines("Title", [], panels=True),
        Lines("Title", [Series("a", [1, 2, 3], [np.nan, 0.5, 900])], log_x=True, log_y=True),
        Scatter("Title", [], [], []),
        Scatter("Title", [0, 0, np.nan], [0, 0, 1], ["a", "b", "c"]),
        HeatMap("Title", ["a"], ["a"], [[np.nan]]),
    ],
)
def test_gaps_and_empty_charts_can_be_drawn(chart):
    texts = svg_texts(figures.render(chart, "svg"))
    assert "Title" in texts
    assert not any("nan" in text or "$" in text for text in texts)


def test_each_file_is_written_as_named_and_repeats_exactly(cli, tmp_path):
    def written(folder):
        folder.mkdir()
        outputs = [f"--output={folder / name}" for name in ("a.png", "a.pdf", "a.SVG")]
        assert cli("compare", "@sample", "--measure", "burrows", *outputs).status == 0
        return {path.name: path.read_bytes() for path in folder.iterdir()}

    files = written(tmp_path / "first")
    assert files == written(tmp_path / "second")
    assert set(files) == {"a.png", "a.pdf", "a.SVG"}
    assert Image.open(io.BytesIO(files["a.png"])).info["dpi"][0] == pytest.approx(300, abs=0.1)
    assert (
        "Gossip_Ferry" in pypdfium2.PdfDocument(files["a.pdf"])[0].get_textpage().get_text_range()
    )
    assert "Gossip_Ferry" in svg_texts(files["a.SVG"])


def test_chart_picks_the_picture(cli, tmp_path):
    command = ("compare", "@sample", "--measure", "burrows", "--output", tmp_path / "a.svg")
    wrong = cli(*command, "--chart", "pie")
    assert (wrong.status, list(tmp_path.iterdir())) == (2, [])
    assert "tree, map, distances" in wrong.err
    assert cli(*command, "--chart", "map").status == 0
    assert "Map of the texts" in svg_texts((tmp_path / "a.svg").read_bytes())


def test_labels_on_a_crowded_map_never_overlap():
    x, y = np.random.default_rng(0).normal(size=(2, 100))
    figure = Figure(layout="constrained")
    draw_scatter(figure, Scatter("Title", x, y, [f"Author_Title_{n}" for n in range(100)]))
    boxes = [text.get_window_extent() for text in figure.axes[0].texts]
    assert len(boxes) > 40
    assert not any(a.overlaps(b) for a, b in itertools.combinations(boxes, 2))


def test_in_grey_48_authors_and_the_questioned_texts_all_look_different():
    looks = group_looks([f"author {n}" for n in range(48)], "questioned").values()
    assert len({(look.shape, look.fill) for look in looks}) == 49


@pytest.mark.parametrize(
    "chart",
    [
        Bars("Title", ["a", "b"], [1, 2], ["A", None]),
        Scatter("Title", [0, 1], [0, 1], ["a", "b"], ["A", None]),
        Tree("Title", ["a", "b"], [[0, 1, 1, 2]], None, ["A", None]),
        Dispersion("Title", ["a", "b"], [[0.5], []], ["A", None]),
    ],
)
def test_questioned_texts_are_in_the_legend(chart):
    assert "doubted" in svg_texts(figures.render(replace(chart, questioned="doubted"), "svg"))
    nobody = replace(chart, questioned="doubted", groups=["A", "B"])
    assert "doubted" not in svg_texts(figures.render(nobody, "svg"))


def test_a_label_such_as_disputed_is_no_author():
    looks = group_looks(["Anonymous", "Anouilh", "Disputed"], "questioned")
    assert [name for name, look in looks.items() if not look.is_questioned] == ["Anouilh"]


def test_the_caption_lies_under_the_legend():
    chart = Bars("Title", ["a"], [1], ["group"], caption="caption")
    page = pypdfium2.PdfDocument(figures.render(chart, "pdf"))[0].get_textpage()
    legend, caption = (page.get_charbox(page.search(w).get_next()[0]) for w in ("group", "caption"))
    assert caption[3] + 3 < legend[1]


def test_a_caption_names_the_settings_and_can_be_left_off_with_the_title(cli, tmp_path):
    def words(*options):
        path = tmp_path / "a.svg"
        sides = ("@sample/gossip", "@sample/essayist")
        assert cli("contrast", *sides, "--length", 210, "--output", path, *options).status == 0
        return svg_texts(path.read_bytes())

    whole, bare = words(), words("--no-caption")
    assert "length: 210" in " ".join(whole).lower()
    assert "210" not in " ".join(bare)
    assert set(bare) < set(whole)
    assert "apart from" in " ".join(set(whole) - set(bare))


def test_chinese_labels_show():
    if not any("wqy" in path or "CJK" in path for path in font_manager.findSystemFonts()):
        pytest.skip("no Chinese font is installed")
    red, three = (Bars("Title", [name], [1]) for name in ("紅樓夢", "三国志"))
    assert fonts_for(red).missing == fonts_for(three).missing == ""
    # As boxes, the two would look the same.
    assert figures.render(red, "png") != figures.render(three, "png")
    page = pypdfium2.PdfDocument(figures.render(red, "pdf"))[0]
    assert "紅樓夢" in page.get_textpage().get_text_range()


def test_a_missing_font_is_named_in_a_caution(tmp_path, monkeypatch):
    monkeypatch.setattr(font_manager, "findSystemFonts", list)
    result = Result("Answer.", charts={"bars": Bars("Title", ["西遊"], [1])})
    result.save(tmp_path / "a.svg")
    assert result.cautions == []
    result.save(tmp_path / "a.png")
    assert "fonts-wqy-microhei" in result.cautions[0]
