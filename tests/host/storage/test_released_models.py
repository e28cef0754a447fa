"""Models that each format version saved still open, and answer as they did then.

They were trained on the sample. Beside them, `answers.json` has the first table of each answer.
"""

import json
from pathlib import Path

import pytest

import textcode
from textcode.storage.model_files import FORMAT_VERSION

RELEASED = Path(__file__).parent / "released"
QUESTIONS = {
    "elman": lambda model: textcode.neighbors(model, "he"),
    "netgram": lambda model: textcode.predict(model, "she said that"),
    "senses": lambda model: textcode.senses("@sample/Gossip_Clock", model=model, word="he"),
    "attributor": lambda model: textcode.attribute(model, "@sample/questioned"),
}


@pytest.mark.parametrize("kind", QUESTIONS)
@pytest.mark.parametrize("version", range(1, FORMAT_VERSION + 1))
def test_a_released_model_answers_as_it_did(version, kind):
    folder = RELEASED / str(version)
    expected = json.loads((folder / "answers.json").read_text("utf-8"))[kind]
    table = next(iter(QUESTIONS[kind](folder / f"{kind}.npz").tables.values()))
    for column, values in expected.items():
        assert table[column] == pytest.approx(values, abs=1e-3)
    assert textcode.info(folder / f"{kind}.npz").summary["model"] == kind


@pytest.mark.parametrize(
    ("name", "ranking"), json.loads((RELEASED / "1/rankings.json").read_text("utf-8")).items()
)
def test_a_migrated_attributor_scores_as_it_did(name, ranking):
    table = textcode.attribute(RELEASED / f"1/{name}.npz", "@sample/questioned").tables[
        "candidates"
    ]
    assert [[row["text"], row["author"]] for row in table] == [row[:2] for row in ranking]
    assert table["score"] == pytest.approx([row[2] for row in ranking], abs=1e-3)
