import csv
import json
import pickle

import numpy as np
import pytest

import textcode
from textcode.plugin import Result, Table

HOSTILE = ["=SUM(1)", "+1", "-x", "@me", " =1", "\t=1", "[bold]a\x1b[31m\x9b", "說"]


def test_json_has_null_for_nan_and_lists_for_empty_tables(tmp_path):
    tables = {"some": Table({"x": np.array([1.5, np.nan])}), "none": Table.of_rows(["x"], [])}
    Result("An answer.", {"ratio": np.float32("inf")}, tables).save(tmp_path / "r.json")
    saved = json.loads((tmp_path / "r.json").read_text(), parse_constant=pytest.fail)
    assert saved["summary"]["ratio"] is None
    assert saved["tables"] == {"some": [{"x": 1.5}, {"x": None}], "none": []}


def test_text_stays_text_in_csv_and_whole_in_json(tmp_path):
    result = Result("", tables={"t": Table({"text": HOSTILE, "number": [-1] * len(HOSTILE)})})
    result.save(tmp_path / "r.csv")
    result.save(tmp_path / "r.json")
    with (tmp_path / "r.csv").open(encoding="utf-8") as file:
        saved = list(csv.DictReader(file))
    assert [row["text"][0] for row in saved] == [*"''''''[說"]
    assert {row["number"] for row in saved} == {"-1"}
    raw = (tmp_path / "r.json").read_text(encoding="utf-8")
    assert [row["text"] for row in json.loads(raw)["tables"]["t"]] == HOSTILE
    assert not {"\x1b", "\x9b"} & set(raw + saved[6]["text"])


def test_a_table_is_built_only_when_asked_for(tmp_path):
    built = []
    tables = {name: lambda name=name: built.append(name) or Table({"x": [1]}) for name in "ab"}
    result = Result("", tables=tables)
    result.save(tmp_path / "r.json", table="b")
    result.save(tmp_path / "r.csv", table="b")
    assert built == ["b"]


def test_a_result_can_be_sent_to_another_process():
    result = textcode.compare("@sample")
    assert list(pickle.loads(pickle.dumps(result)).tables["groups"]) == list(
        result.tables["groups"]
    )


def test_an_input_is_never_overwritten(tmp_path, cli):
    text = tmp_path / "words.json"
    text.write_text(content := '[{"text": "Some words of mine."}]')
    (tmp_path / "link.json").hardlink_to(text)
    for output in (text, tmp_path / "link.json"):
        run = cli("tokenize", text, "--output", output)
        assert run.status == 1
        assert "is an input" in run.err
    with pytest.raises(textcode.TextcodeError, match="is an input"):
        textcode.tokenize(text).save(text)
    assert text.read_text() == content
