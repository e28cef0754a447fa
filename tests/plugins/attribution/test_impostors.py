import numpy as np
import pytest
from invented_authors import NAMES, shelf, write

import textcode
from textcode_plugins.attribution.impostors import Impostors


def test_scores_are_the_shares_of_rounds_won_in_a_plain_rerun():
    known = textcode.load_corpus(shelf(4, 2, words=300, habit=0.2))
    texts = textcode.load_corpus({name: write(name, 9, 300, habit=0.2) for name in NAMES[:5]})
    method = Impostors(rounds=20, words=200)
    state = method.fit(known)
    ours = method.fitted_features(state["features"]).frequencies(texts) * state["scale"]
    wins = np.zeros((len(texts), 4))
    for blocks, drawn in zip(state["drawn_blocks"], state["drawn_texts"], strict=True):
        kept = blocks[state["blocks"]]
        pairs = ours[:, None, kept], state["profiles"][:, kept]
        similarity = np.minimum(*pairs).sum(axis=2) / np.maximum(*pairs).sum(axis=2)
        for author in range(4):
            own = state["authors"] == author
            wins[:, author] += similarity[:, own].max(1) > similarity[:, drawn & ~own].max(1)
    assert ((wins > 0) & (wins < 20)).any()
    assert method.scores(state, texts) == pytest.approx(wins / 20, abs=0.002)


def test_impostors_attribute_known_authors_and_not_strangers():
    texts = {name: write(name, 9) for name in NAMES}
    rows = list(textcode.attribute(shelf(), texts, method="impostors").tables["verdicts"])
    assert [row["author"] for row in rows[:8]] == NAMES[:8]
    assert min(row["probability"] for row in rows[:8]) > max(row["probability"] for row in rows[8:])
