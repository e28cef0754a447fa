import numpy as np
import pytest

from textcode.plugin import (
    Bars,
    Biplot,
    Dispersion,
    HeatMap,
    Landmark,
    Lines,
    Network,
    Scatter,
    Series,
    Stretch,
    Timeline,
    Track,
    Tree,
)

AWKWARD = ["<script>", "[bold]", "$x^$", "=SUM(1)", "_a&b", "\x1b[2Jwipe"]


def _charts(names):
    count = len(names)
    values = np.random.default_rng(0).normal(size=(count, count))
    # A chain, which is the deepest of trees.
    linkage = [[count + i - 1 if i else 0, i + 1, 1 + i, i + 2] for i in range(count - 1)]
    series = [Series(name, range(count), values[0], marks=[0]) for name in names[:6]]
    points = values[:, 0], values[:, -1], names, names
    stretches = [Stretch(100 * n, 100 * n + 100, name, n == 1) for n, name in enumerate(names)]
    marks = [Landmark(100 * n, name, n % 3 == 0) for n, name in enumerate(names)]
    track = Track(names[0], 100 * np.arange(count + 1), np.eye(count), stretches, marks)
    return {
        "timeline": Timeline("Title", names, [track, track]),
        "tree": Tree("Title", names, linkage, np.ones(count - 1), names),
        "scatter": Scatter("Title", *points),
        "biplot": Biplot("Title", *points, features=names, loadings=values[:, [-1, 0]]),
        "network": Network("Title", *points, edges=[(0, other, 1) for other in range(1, count)]),
        "dispersion": Dispersion("Title", names, np.abs(values) % 1, names),
        "lines": Lines("Title", series),
        "panels": Lines("Title", series, panels=True),
        "heat map": HeatMap("Title", names, names, values),
        "bars": Bars("Title", names, values[0], names),
    }


@pytest.fixture(params=_charts(["one"]))
def chart_of(request):
    """Makes each kind of chart in turn from a list of names."""
    return lambda names: _charts(names)[request.param]


@pytest.fixture
def awkward():
    """Names that some renderer could take for markup."""
    return AWKWARD
