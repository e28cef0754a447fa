import numpy as np
import pytest
from invented_authors import save, shelf, write

import textcode
from textcode.plugin import TextcodeError


def test_accuracy_grows_with_length_and_agrees_with_the_confusions(cli, tmp_path):
    folder = save(tmp_path / "texts", shelf(6, 4, habit=0.3))
    options = ["--method", "ridge", "--method", "burrows", "--length", 100, "--length", 600]
    tables = cli("evaluate", folder, *options, "--format", "json").json["tables"]
    rows = {(row["method"], row["words"]): row for row in tables["accuracy"]}
    assert list(rows) == [("ridge", 100), ("ridge", 600), ("burrows", 100), ("burrows", 600)]
    assert rows["ridge", 600]["accuracy"] > rows["ridge", 100]["accuracy"] > 1 / 6
    for key, row in rows.items():
        pairs = [each for each in tables["confusion"] if (each["method"], each["words"]) == key]
        right = sum(each["passages"] for each in pairs if each["author"] == each["given_to"])
        assert sum(each["passages"] for each in pairs) == row["passages"]
        assert right / row["passages"] == pytest.approx(row["accuracy"])
        assert 0 <= row["low"] <= row["accuracy"] <= row["high"] <= 1 and row["low"] < row["high"]
    bands = [row for row in tables["calibration"] if row["method"] == "ridge"]
    gaps = [abs(row["probability"] - row["accuracy"]) for row in bands]
    assert np.average(gaps, weights=[row["passages"] for row in bands]) < 0.1


def test_passages_of_one_book_never_vouch_for_each_other():
    result = textcode.evaluate(
        shelf(5, 2, habit=0, subject=12, words=3000), split=300, method="ridge", length=300
    )
    assert result.tables["accuracy"][0]["books"] == 10
    assert result.summary["accuracy"] < 0.45


def test_files_of_one_book_are_held_out_together_by_their_label(tmp_path):
    parts = {}
    for author, books in shelf(5, 2, habit=0, subject=12, words=3000).items():
        for book, text in enumerate(books):
            for part, lines in enumerate(np.array_split(text.split("\n"), 5)):
                parts[f"{author}_{book}-{part}"] = "\n".join(lines)
    folder, labels = save(tmp_path / "texts", parts), tmp_path / "labels.csv"
    labels.write_text("file,author,book\n" + "".join(f"{n},{n[:-4]},{n[-3]}\n" for n in parts))
    assert textcode.evaluate(folder, method="ridge").summary["accuracy"] > 0.7
    assert textcode.evaluate(folder, method="ridge", metadata=labels).summary["accuracy"] < 0.45

    # The attributor that the cache holds from before the books were labelled is not reused.
    loose = textcode.attribute(folder, {"asked": write("Ash", 9)})
    bound = textcode.attribute(folder, {"asked": write("Ash", 9)}, metadata=labels)
    assert [each.tables["reliability"]["books"][0] for each in (loose, bound)] == [20, 10]


def test_a_duplicate_is_never_a_right_answer():
    texts = {
        name: [*books, *(f"Reprinted. {text}" for text in books)]
        for name, books in shelf(6, 3, habit=0).items()
    }
    result = textcode.evaluate(texts, method=["ridge", "cosine-delta"], length=400)
    assert result.tables["accuracy"]["books"] == [18, 18]
    assert max(result.tables["accuracy"]["accuracy"]) < 0.45
    assert "count as one book" in " ".join(result.cautions)


def test_an_author_with_one_book_is_a_candidate_only():
    result = textcode.evaluate(
        shelf(3, 3) | {"Yew": [write("Yew", 0)]}, method="burrows", length=[300, 9000]
    )
    assert "Yew" not in result.tables["confusion"]["author"]
    assert result.tables["accuracy"]["words"] == [300]
    assert all(word in " ".join(result.cautions) for word in ("Yew", "9,000"))


@pytest.mark.parametrize(
    ("authors", "books", "length", "message"),
    [(1, 3, (), "nobody to tell apart"), (3, 1, (), "second book"), (3, 2, 5000, "long enough")],
)
def test_refusals(authors, books, length, message):
    with pytest.raises(TextcodeError, match=message):
        textcode.evaluate(shelf(authors, books), length=length)


def test_the_charts_are_drawn(tmp_path):
    result = textcode.evaluate("@sample")
    result.save(tmp_path / "report.html")
    assert (tmp_path / "report.html").read_text("utf-8").count("<svg") >= len(result.charts) == 3
