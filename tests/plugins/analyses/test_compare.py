import csv
import io
import shutil
from dataclasses import dataclass

import numpy as np
import pytest
from rich.cells import cell_len

import textcode
from textcode.corpus.catalogue import bundled_folder
from textcode.plugin import Measure
from textcode_plugins.analyses.compare import comparison, nearest


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(bundled_folder() / "sample", tmp_path / "texts")


def rows(result, table="nearest"):
    return list(result.tables[table])


def test_the_terminal_answers_first_and_fits_80_columns(cli):
    run = cli("compare", "@sample")
    assert run.status == 0
    assert run.out.startswith("For 12 of 12 texts")
    assert "Groups by style" in run.out
    assert max(map(cell_len, run.out.splitlines())) <= 80


def test_json_has_the_promised_tables_and_equals_the_function(cli):
    printed = cli("compare", "@sample", "--format", "json").json
    assert list(printed) == ["summary", "tables", "cautions", "provenance"]
    result = textcode.compare("@sample", jobs=1, no_cache=True)
    assert printed["tables"] == {name: rows(result, name) for name in result.tables}
    nearest, distances, groups, *_ = printed["tables"].values()
    assert list(nearest[0]) == ["text", "author", "nearest", "nearest_author", "distance"]
    assert len({frozenset((row["a"], row["b"])) for row in distances}) == len(distances) == 66
    assert len(groups) == 10
    assert len(printed["provenance"]["inputs"]) == 12


def test_csv_is_the_first_table(cli):
    printed = csv.DictReader(io.StringIO(cli("compare", "@sample", "--format", "csv").out))
    assert [row["nearest"] for row in printed] == textcode.compare("@sample").tables["nearest"][
        "nearest"
    ]


def random_texts(voices, words=2000):
    random = np.random.default_rng(1)
    vocabulary = [first + second for first in "bcdfg" for second in "aeiouy"]
    return {
        f"{name}_{number}": " ".join(random.choice(vocabulary, words, p=shares / shares.sum()))
        for name, shares in voices.items()
        for number in range(4)
    }


@dataclass(frozen=True)
class Plain(Measure):
    name = "plain"

    def distances(self, texts, reference):
        words = reference.words.most_frequent(30)
        ours, theirs = texts.words.frequencies(words), reference.words.frequencies(words)
        return np.abs(ours[:, None] - theirs).sum(axis=2)


@pytest.mark.parametrize("measure", ["burrows", "simple", Plain()])
def test_real_groups_are_supported_and_chance_ones_are_not(measure):
    texts = random_texts({"Up": np.linspace(1, 2, 30), "Down": np.linspace(2, 1, 30)})
    groups = rows(textcode.compare(texts, measure=measure), "groups")
    real = [row["support"] for row in groups if row["size"] == 4]
    assert len(real) == 2
    assert min(real) >= 0.95
    assert np.mean([row["support"] for row in groups if row["size"] < 4]) < 0.6


@pytest.mark.parametrize("measure", ["codes", "cosine-delta"])
def test_against_takes_its_statistics_from_the_reference_alone(folder, measure):
    reference = str(folder / "*_[CF]*.txt")
    alone = textcode.compare(folder / "Gossip_Lighthouse.txt", against=reference, measure=measure)
    among = textcode.compare(str(folder / "*_Lighthouse.txt"), against=reference, measure=measure)
    row = next(row for row in rows(among) if row["text"] == "Gossip_Lighthouse")
    assert rows(alone) == [pytest.approx(row, abs=1e-5)]
    assert row["nearest_author"] == "Gossip"
    assert alone.tables["distances"]["rank"] == list(range(1, 9))
    assert alone.tables["distances"]["distance"] == sorted(alone.tables["distances"]["distance"])


def test_a_passage_is_not_credited_for_being_near_its_own_book():
    random = np.random.default_rng(2)
    voices = {f"{author}_{book}": random.random(30) for author in "ABCDEF" for book in "xy"}
    books = {name[:-2]: text for name, text in random_texts(voices).items()}
    result = textcode.compare(books, measure="burrows", split=1000)
    assert all(row["author"] == row["nearest_author"] for row in rows(result))
    assert result.summary["nearest_has_same_author"] < 0.5


@pytest.mark.parametrize("side", [1, 3, 7, 99])
def test_the_search_by_squares_finds_the_first_of_the_nearest(monkeypatch, side):
    monkeypatch.setattr(nearest, "_SIDE", side)
    rng = np.random.default_rng(side)
    matrix, books = rng.integers(1, 5, (20, 20)).astype(float), rng.integers(4, size=20)
    matrix += matrix.T

    def search(*arguments):
        return nearest.find_nearest(lambda rows, columns: matrix[rows, columns].copy(), *arguments)

    found, others = search((20, 20), books), np.where(np.eye(20), np.inf, matrix)
    assert (found["nearest"] == others.argmin(axis=1)).all()
    assert (found["distance"] == others.min(axis=1)).all()
    assert (found["elsewhere"] == np.where(books[:, None] == books, np.inf, matrix).argmin(1)).all()
    assert (search((8, 20), None)["nearest"] == matrix[:8].argmin(axis=1)).all()


def test_nearest_found_in_blocks_equals_the_whole_matrix(monkeypatch, cli):
    whole = textcode.compare("@sample", measure="eder", no_cache=True)
    monkeypatch.setattr(comparison, "MOST_PAIRS", 10)
    monkeypatch.setattr(nearest, "_SIDE", 5)
    blocked = textcode.compare("@sample", measure="eder", no_cache=True)
    assert rows(blocked) == [pytest.approx(row) for row in rows(whole)]
    assert list(blocked.tables) == ["nearest"]
    refused = cli("compare", "@sample", "--table", "distances")
    assert refused.status == 1
    assert "--table nearest" in refused.err


@pytest.mark.parametrize(
    ("name", "content", "cause", "compared"),
    [
        ("Gossip_Empty.txt", b" \n", "empty", False),
        ("Gossip_Binary.txt", bytes(range(256)) * 9, "Left out", False),
        ("Gossip_Short.txt", b"He said a little.", "Under 500 words", True),
        ("Gossip_German.txt", b"Der Hund lief durch den Wald. " * 99, "Another language", True),
        ("Gossip_Copy.txt", None, "same text", True),
    ],
)
def test_a_faulty_text_is_named(folder, cli, name, content, cause, compared):
    (folder / name).write_bytes(content or (folder / "Gossip_Clock.txt").read_bytes())
    printed = cli("compare", folder, "--format", "json").json
    assert any(cause in each and name[:-4] in each for each in printed["cautions"])
    assert len(printed["tables"]["nearest"]) == 12 + compared


def test_a_sound_corpus_raises_no_caution():
    assert textcode.compare("@sample").cautions == []


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (["nowhere"], 1, "nowhere"),
        (["empty"], 1, "has no files"),
        (["texts/Gossip_Clock.txt"], 1, "single text"),
        (["texts", "--measure", "burows"], 2, "Did you mean burrows"),
        (["texts", "--words", "0"], 2, "at least 1"),
        (["texts", "--table", "near"], 2, "nearest"),
        (["texts", "--output", "result.doc"], 2, ".json"),
    ],
)
def test_refusals_take_one_line(folder, cli, monkeypatch, arguments, status, cause):
    monkeypatch.chdir(folder.parent)
    (folder.parent / "empty").mkdir()
    run = cli("compare", *arguments)
    assert (run.status, run.out) == (status, "")
    assert cause in run.err
    assert len(run.err.splitlines()) == 1


def test_the_two_editions_of_red_chamber_are_nearest(data):
    nearest = {
        row["text"]: row["nearest"] for row in rows(textcode.compare(data / "chinese-novels"))
    }
    assert nearest["red-chamber"] == "red-chamber-simplified"
