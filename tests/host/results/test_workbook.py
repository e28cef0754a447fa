import pytest
from openpyxl import load_workbook

import textcode
from textcode.plugin import Result, Table


def sheets(path):
    return {sheet.title: list(sheet.values) for sheet in load_workbook(path)}


def test_a_workbook_has_the_tables_that_json_has(cli, tmp_path):
    command = ["compare", "@sample", "--measure", "burrows", "--output", tmp_path / "r.xlsx"]
    result = cli(*command, "--format", "json").json
    book = sheets(tmp_path / "r.xlsx")
    assert list(book) == [*result["tables"], "summary"]
    header, first = book["nearest"][:2]
    assert dict(zip(header, first, strict=True)) == pytest.approx(result["tables"]["nearest"][0])
    assert ("answer", result["summary"]["answer"]) in book["summary"]
    assert cli(*command, "--table", "distances").status == 0
    assert list(sheets(tmp_path / "r.xlsx")) == ["distances", "summary"]


def test_text_stays_text(tmp_path):
    cells = ["=1+1", "#N/A", "007", "Żeromski 說", "a\x07b"]
    Result("Done.", tables={"a/b": Table({"=text": cells})}).save(tmp_path / "r.xlsx")
    column = next(load_workbook(tmp_path / "r.xlsx").active.columns)
    assert [cell.value for cell in column] == ["=text", *cells[:-1], "ab"]
    assert {cell.data_type for cell in column} == {"s"}


def test_a_table_too_long_for_a_sheet_is_refused(tmp_path):
    with pytest.raises(textcode.TextcodeError, match=r"Save it as \.csv"):
        Result("Done.", tables={"n": Table({"n": range(2**20)})}).save(tmp_path / "r.xlsx")
    assert not list(tmp_path.iterdir())
