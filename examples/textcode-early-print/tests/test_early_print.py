import numpy as np
import pytest
from textcode_early_print import EarlyModern, Richness, Trigrams
from textcode_early_print.richness import moving_ratio

import textcode
from textcode.plugin import check_component


@pytest.mark.parametrize("component", [EarlyModern, Trigrams, Richness])
def test_conforms(component):
    check_component(component)


def test_the_printer_leaves_no_trace():
    texts = {
        "old": "Loue vnto vvhich we giue our ioy",
        "new": "Love unto which we give our joy",
        "other": "A tale of quite another kind",
    }
    result = textcode.compare(
        texts, tokenizer=EarlyModern(), measure="cosine-delta", features=Trigrams(), no_cache=True
    )
    old = next(row for row in result.tables["nearest"] if row["text"] == "old")
    assert old["nearest"] == "new"
    assert old["distance"] == pytest.approx(0, abs=1e-6)


@pytest.mark.parametrize("window", [2, 20, 200])
def test_moving_ratio_is_the_mean_over_windows(window):
    ids = np.random.default_rng(0).integers(30, size=200)
    ratios = [len(set(ids[at : at + window])) / window for at in range(len(ids) - window + 1)]
    assert moving_ratio(ids, window) == pytest.approx(np.mean(ratios))


def test_a_short_text_is_left_out_and_named():
    texts = {"long": "a b a b", "short": "a b"}
    result = textcode.run(Richness, texts, window=4, no_cache=True)
    assert result.tables["richness"]["mattr"] == [0.5]
    assert "short" in result.cautions[-1]
