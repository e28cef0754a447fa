import io

import numpy as np
import pytest
from rich.cells import cell_len
from rich.console import Console

from textcode.plugin import Bars, HeatMap, Lines, Series, Tree
from textcode.results.terminal_charts import draw


def shown(chart, width=80, ascii_only=False):
    console = Console(file=io.StringIO(), width=width)
    console.print(draw(chart, width, ascii_only))
    return console.file.getvalue()


def test_a_tree_has_a_row_per_leaf_and_numbers_on_its_firm_branches():
    linkage = [[0, 2, 1, 2], [1, 3, 2, 2], [4, 5, 3, 4]]
    assert shown(Tree("Title", list("abcd"), linkage, [0.98, 0.3, 1])).splitlines()[1:5] == [
        "a ─┬98─────────────────────┐",
        "c ─┘                       │",
        "b ─────────────┬───────────┘",
        "d ─────────────┘",
    ]


def test_a_fork_of_three_branches_is_one_line():
    linkage = [[2, 3, 1, 2], [0, 1, 2, 2], [5, 4, 2, 4]]
    rows = shown(Tree("Title", list("abcd"), linkage, [1, np.nan, 1])).splitlines()[1:4]
    assert [row[-1] for row in rows] == list("┐┤┘")
    assert len(set(map(len, rows))) == 1


def test_a_sparkline_keeps_a_lone_peak_and_points_at_it():
    y = np.zeros(1000)
    y[700] = 1
    _, spark, mark = shown(Lines("Title", [Series("s", range(1000), y, marks=[700])])).splitlines()
    assert spark.count("█") == 1
    assert mark.index("▲ 700") == spark.index("█")


def test_a_mark_may_have_a_name():
    series = Series("s", range(9), range(9), marks={4.5: "next text"})
    assert "▲ next text" in shown(Lines("Title", [series]))


def test_bars_run_both_ways_from_zero():
    _, up, down = shown(Bars("Title", ["up", "down"], [2, -1])).splitlines()
    assert up.index("█") == down.rindex("█") + 1
    assert up.count("█") == pytest.approx(2 * down.count("█"), abs=1)


def test_near_texts_are_dark_in_a_heat_map_of_distances():
    chart = HeatMap("Title", ["a"], ["x", "y", "z"], [[0.1, np.nan, 0.9]], dark_low=True)
    assert shown(chart).splitlines()[1] == "a ███   ···"


def test_names_stay_text(chart_of, awkward):
    output = shown(chart_of(awkward))
    assert all(name in output for name in awkward[:-1])
    assert "\x1b" not in output


@pytest.mark.parametrize("count", [1, 2, 100])
@pytest.mark.parametrize("width", [40, 80])
def test_no_row_of_a_picture_is_too_wide(chart_of, count, width):
    lines = draw(chart_of([f"紅樓夢 {'long ' * 9}{n}" for n in range(count)]), width).plain
    rows = [line for line in lines.splitlines() if set(line) & set("─┬┘█░▒▓▁▄▲") or "…" in line]
    assert max(cell_len(row) for row in rows if "=" not in row) <= width


def test_an_ascii_terminal_gets_only_ascii(chart_of):
    assert shown(chart_of(["long " * 20, "b", "c"]), ascii_only=True).isascii()


def test_a_chart_whose_parts_do_not_match_is_refused():
    with pytest.raises(ValueError, match="values has 1 entries and needs 2"):
        Bars("Title", ["a", "b"], [1])
