import re
import shutil
from dataclasses import dataclass

import numpy as np
import pytest
from invented_authors import NAMES, WORDS, save, shelf, write
from rich.cells import cell_len

import textcode
from textcode.plugin import Classifier, Measure, TextcodeError, UsageError

FRENCH = "Il ne savait pas que la maison du vieux pêcheur était vide depuis trois ans. " * 15


@pytest.fixture(scope="module")
def known():
    return textcode.load_corpus(shelf())


def verdicts(result):
    return {row["text"]: row for row in result.tables["verdicts"]}


def unseen(authors=NAMES[:8], books=1, **manner):
    return {f"{name}{n}": write(name, 50 + n, **manner) for name in authors for n in range(books)}


def test_known_authors_are_attributed_and_strangers_are_not(known):
    rows = verdicts(textcode.attribute(known, unseen(NAMES, 5)))
    ours = [row for name, row in rows.items() if name[:-1] in NAMES[:8]]
    strangers = [row["verdict"] for name, row in rows.items() if name[:-1] in NAMES[8:]]
    assert all(row["author"] == row["text"][:-1] != row["runner_up"] for row in ours)
    assert np.mean([row["verdict"] == "attributed" for row in ours]) >= 0.8
    assert "attributed" not in strangers
    assert strangers.count("none of these") >= 5


def test_authors_without_habits_are_never_attributed():
    result = textcode.attribute(shelf(habit=0), unseen(books=3, habit=0))
    assert {row["verdict"] for row in result.tables["verdicts"]} == {"uncertain"}
    assert max(result.tables["verdicts"]["probability"]) < 0.5


def test_probabilities_add_up_with_someone_else(known):
    result = textcode.attribute(known, unseen(["Ash", "Yew"]))
    for name, row in verdicts(result).items():
        own = [each["probability"] for each in result.tables["candidates"] if each["text"] == name]
        assert own[:2] == [row["probability"], row["runner_up_probability"]]
        assert sum(own) + row["someone_else"] == pytest.approx(1)


def test_a_verdict_depends_on_neither_other_texts_nor_jobs(known):
    alone = verdicts(textcode.attribute(known, unseen(["Elm"]), jobs=1, no_cache=True))["Elm0"]
    others = unseen() | {"long": write("Oak", 9, 9000), "foreign": FRENCH}
    among = verdicts(textcode.attribute(known, others, jobs=3, no_cache=True))["Elm0"]
    assert among == pytest.approx(alone, abs=1e-5)


def test_each_doubtful_text_is_a_caution_and_the_rest_are_answered(known):
    texts = {
        "brief": write("Ash", 7, 30),
        "french": FRENCH,
        "copy": write("Ash", 0)[900:4000],
    }
    result = textcode.attribute(known, texts | unseen(["Fir"]), absent=0)
    rows = verdicts(result)
    assert rows.pop("Fir0")["verdict"] == "attributed"
    notes = {name: row["note"] for name, row in rows.items()}
    assert notes == {"brief": "short", "french": "foreign", "copy": "known"}
    for name, row in rows.items():
        assert row["verdict"] == "uncertain" and row["probability"] < 0.7
        assert sum(name in caution for caution in result.cautions) == 1


@pytest.mark.parametrize(("authors", "books"), [(2, 2), (3, 1), (6, 1)])
def test_few_authors_and_few_books_are_enough_for_a_verdict(authors, books):
    manner = {"words": 6000, "habit": 0.6}
    result = textcode.attribute(shelf(authors, books, **manner), unseen(["Ash", "Yew"], **manner))
    ours, strangers = result.tables["verdicts"]
    assert (ours["author"], ours["verdict"]) == ("Ash", "attributed")
    assert strangers["verdict"] != "attributed"


def test_one_author_alone_asks_for_a_background_and_uses_it():
    known, texts = shelf(1, 3), unseen(["Ash", "Elm", "Yew"])
    alone = textcode.attribute(known, texts)
    assert "--background" in " ".join(alone.cautions)
    assert all(list(table) is not None for table in alone.tables.values())
    background = {name: [write(name, 0), write(name, 1)] for name in NAMES[1:8]}
    result = textcode.attribute(known, texts, background=background)
    assert result.summary["authors"] == 1 and not result.cautions
    assert result.tables["verdicts"]["author"] == ["Ash"] * 3
    assert [v == "attributed" for v in result.tables["verdicts"]["verdict"]] == [True, False, False]
    heard = {row["author"] for row in result.tables["witnesses"] if row["text"] == "Elm0"}
    assert heard == {"Elm (background)"}


def test_two_authors_suffice_when_it_must_be_one_of_them():
    rows = verdicts(textcode.attribute(shelf(2, 6), unseen(NAMES[:2]), absent=0))
    assert [(row["author"], row["verdict"]) for row in rows.values()] == [
        ("Ash", "attributed"),
        ("Birch", "attributed"),
    ]


@pytest.mark.parametrize("texts", [{"A": ["a b"], "B": ["c"]}, {"A": ["x"] * 3, "B": ["x"] * 3}])
def test_a_few_words_get_an_answer_that_claims_nothing(texts):
    result = textcode.attribute(texts, {"q": "a b"})
    assert result.tables["verdicts"]["verdict"] == ["uncertain"]
    assert result.tables["verdicts"]["probability"][0] < 0.5
    assert len(result.tables["evidence"]) < 11


def test_an_author_known_from_one_text_can_be_attributed():
    known = shelf(6) | {"Yew": [write("Yew", 0, 6000)]}
    result = textcode.attribute(known, unseen(["Ash", "Yew"]))
    outcomes = [(row["author"], row["verdict"]) for row in result.tables["verdicts"]]
    assert outcomes == [("Ash", "attributed"), ("Yew", "attributed")]


def test_a_quotation_from_a_known_text_carries_no_weight(known):
    own, quoted = write("Oak", 9).split("\n"), write("Ash", 1).split("\n")[20:42]
    texts = {"plain": "\n".join(own), "quoting": "\n".join([*own[:5], *quoted, *own[5:]])}
    result = textcode.attribute(known, texts)
    plain, quoting = result.tables["verdicts"]
    assert quoting["words"] == pytest.approx(plain["words"], abs=10)
    assert quoting["probability"] == pytest.approx(plain["probability"], abs=0.01)
    assert ["quoting" in caution for caution in result.cautions] == [True]
    lines = texts["quoting"].lower().split("\n")
    for row in result.tables["evidence"]:
        if row["text"] == "quoting" and row["kind"] == "word" and row["line"]:
            assert row["feature"] in lines[row["line"] - 1] and not 5 < row["line"] <= 27


def test_masked_text_is_not_taken_for_a_copy_but_a_masked_copy_is():
    def masked(text):
        return re.sub(
            r"\w+", lambda w: w[0] if w[0] in WORDS[:6] else "NNNVJ"[ord(w[0][0]) % 5], text
        )

    known = {name: list(map(masked, texts)) for name, texts in shelf().items()}
    texts = {name: masked(text) for name, text in unseen().items()} | {"copy": known["Elm"][2]}
    result = textcode.attribute(known, texts)
    assert {name for name, row in verdicts(result).items() if row["note"]} == {"copy"}
    assert len(result.cautions) == 1


def test_the_answer_is_one_sentence(known):
    assert re.fullmatch(r"[^.]{,70}\.", textcode.attribute(known, unseen(["Elm"])).answer)


def test_chinese():
    rows = verdicts(textcode.attribute(shelf(han=True), unseen(han=True)))
    assert [row["author"] for row in rows.values()] == NAMES[:8]


@pytest.mark.parametrize("options", [{}, {"method": "minmax"}])
def test_evidence_gives_true_rates_and_lines(options):
    def with_tic(text):
        return text.replace(".\n", " forsooth.\n")

    known = shelf(4, habit=0.1)
    known["Ash"] = [with_tic(text) for text in known["Ash"]]
    text = write("Ash", 8, 100, habit=0.1) + "\n" + with_tic(write("Ash", 9, habit=0.1))
    result = textcode.attribute(known, {"letter": text}, **options)
    evidence = list(result.tables["evidence"])
    assert {row["favours"] for row in evidence} == {
        "Ash",
        result.tables["verdicts"][0]["runner_up"],
    }
    assert any("forsooth" in row["feature"] for row in evidence if row["favours"] == "Ash")
    lines, words = text.lower().split("\n"), text.lower().replace(".", "").split()
    plain = [row for row in evidence if row["kind"] == "word" and row["feature"].isalpha()]
    assert plain
    for row in plain:
        assert row["rate"] == pytest.approx(1000 * words.count(row["feature"]) / len(words), 1e-4)
        holding = [n for n, line in enumerate(lines, 1) if row["feature"] in line[:-1].split()]
        assert row["line"] == (holding[0] if holding else None)
        assert not holding or f"[{row['feature']}]" in row["example"].lower()
        rates = {
            r["author"]: r["rate"]
            for r in result.tables["rates"]
            if r["feature"] == row["feature"] and r["kind"] == "word"
        }
        theirs = " ".join(known["Elm"]).lower().replace(".", "").split()
        assert rates["Elm"] == pytest.approx(
            1000 * theirs.count(row["feature"]) / len(theirs), 1e-4
        )
        assert rates["Ash"] == row["author_rate"]
        assert row["by"] == "absence" or row["rate"] > 0
    assert {row["by"] for row in evidence if "forsooth" in row["feature"]} == {"presence"}
    without = textcode.attribute(known, unseen(["Elm"], habit=0.1), **options).tables["evidence"]
    assert all(row["by"] == "absence" for row in without if "forsooth" in row["feature"])


def test_stability_is_the_share_of_other_methods_that_agree(known):
    result = textcode.attribute(known, unseen(["Oak"], words=120))
    stability = result.tables["stability"]
    assert set(stability["method"]) == {"burrows", "cosine-delta"}
    assert len(set(stability["words"])) > 1
    assert result.tables["verdicts"][0]["agreement"] == np.mean(stability["agrees"])


def test_split_finds_the_change_of_hand_and_leaves_the_known_whole(known):
    work = write("Ash", 20, 4000) + "\n" + write("Oak", 20, 3000)
    result = textcode.attribute(known, {"play": work}, split=1000)
    stretches = [(row["first"], row["last"], row["author"]) for row in result.tables["stretches"]]
    assert stretches == [(1, 4, "Ash"), (5, 7, "Oak")]
    (track,) = result.charts["rolling"].tracks
    assert {(each.author, each.stop <= 4000) for each in track.stretches} == {
        ("Ash", True),
        ("Oak", False),
    }
    rolled = textcode.attribute(known, {"play": work}, split=2000, overlap=1000)
    assert rolled.tables["verdicts"]["words"] == [2000] * 6
    assert list(rolled.charts["rolling"].tracks[0].edges) == [0, *range(1500, 6000, 1000), 7000]
    assert max(result.tables["reliability"]["books"]) == 16


@pytest.mark.parametrize("method", ["witnesses", "impostors", "eder"])
def test_a_saved_attributor_stands_in_for_the_texts(cli, tmp_path, method):
    texts = shelf(4, 3)
    folder = save(tmp_path / "known", texts)
    asked = save(tmp_path / "asked", unseen(NAMES[:2]) | {"copy": texts["Elm"][1]})
    model = tmp_path / "authors.npz"
    first = cli(
        "attribute", folder, asked, "--method", method, "--save", model, "--format", "json"
    ).json
    shutil.rmtree(folder)
    again = cli("attribute", model, asked, "--format", "json").json
    assert (again["tables"], again["cautions"]) == (first["tables"], first["cautions"])
    assert again["summary"]["method"] == method
    assert cli("verify", model, asked).status == cli("info", model).status == 0
    assert " ".join(texts["Ash"][0].split()[1:5]).encode() not in model.read_bytes()


@dataclass(frozen=True)
class Gap(Measure):
    """A third party's measure, with distances only."""

    name = "gap"

    def distances(self, texts, reference):
        words = reference.words.most_frequent(80)
        ours, theirs = (np.sqrt(side.words.frequencies(words)) for side in (texts, reference))
        return np.abs(ours[:, None] - theirs).sum(axis=2)


@dataclass(frozen=True)
class Broken(Classifier):
    """A third party's classifier, with a fault."""

    name = "broken"

    def fit(self, known):
        return {"authors": len(known.authors)}

    def scores(self, state, texts):
        return np.full((len(texts), state["authors"]), np.nan)


def test_any_measure_is_a_method_though_not_all_can_be_saved(known, tmp_path):
    assert (
        textcode.attribute(known, unseen(), method=Gap()).tables["verdicts"]["author"] == NAMES[:8]
    )
    with pytest.raises(UsageError, match="cannot be saved"):
        textcode.attribute(known, unseen(), method=Gap(), save=tmp_path / "model.npz")
    with pytest.raises(TextcodeError, match="finite score"):
        textcode.attribute(known, unseen(), method=Broken())


def test_refusals(cli, tmp_path):
    unnamed = save(tmp_path / "unnamed", {"one": write("Ash", 0), "two": write("Elm", 0)})
    run = cli("attribute", unnamed, "@sample/questioned")
    assert run.status == 1 and "has an author" in run.err
    assert cli("train", "elman", "@sample", "--save", tmp_path / "codes.npz").status == 0
    run = cli("attribute", tmp_path / "codes.npz", "@sample/questioned")
    assert run.status == 1 and "knows no authors" in run.err


@pytest.mark.parametrize(
    "asked",
    [["@sample/questioned"], ["@sample/Gossip_Lighthouse"], ["@sample/questioned", "--split", 200]],
)
def test_the_terminal_fits_80_columns(cli, asked):
    run = cli("attribute", "@sample/known", *asked)
    assert run.status == 0 and "Gossip" in run.out
    assert max(map(cell_len, run.out.splitlines())) <= 80


def test_the_disputed_papers_go_to_madison(data):
    papers = data / "federalist"
    known = [papers / f"{author}_*.txt" for author in ("Hamilton", "Madison")]
    result = textcode.attribute(known, papers / "Disputed_*.txt")
    assert result.tables["verdicts"]["author"] == ["Madison"] * 12
    assert result.summary["attributed"] >= 10


def test_rounding_reaches_neither_a_threshold_nor_certainty(known):
    table = textcode.attribute(known, unseen(["Elm"])).tables["verdicts"]
    shown = [table.cell("probability", chance) for chance in (0.686, 0.7999, 0.8, 0.806, 0.9999)]
    assert shown == ["69%", "79%", "80%", "81%", "99%"]
    assert table.cell("someone_else", 0.699) == "69%"


def test_a_lucky_record_on_few_books_gives_no_confidence():
    texts = unseen(books=2, habit=0)
    for first in range(0, 40, 2):
        known = {name: [write(name, first + n, 300, habit=0) for n in (0, 1)] for name in NAMES[:2]}
        result = textcode.attribute(known, texts, absent=0)
        assert max(result.tables["verdicts"]["probability"]) < 0.9


def test_frequency_tables_get_a_delta_and_a_ranking(cli, tmp_path):
    sides = {"known": shelf(4, 3), "asked": {name: [write(name, 9)] for name in NAMES[:4]}}
    for name, texts in sides.items():
        folder = save(tmp_path / name, texts)
        assert cli("frequencies", folder, "--output", tmp_path / f"{name}.csv").status == 0
    tables = tmp_path / "known.csv", tmp_path / "asked.csv"
    result = cli("attribute", *tables, "--words", 200, "--format", "json").json
    assert result["summary"]["method"] == "cosine-delta"
    assert [row["author"] for row in result["tables"]["verdicts"]] == NAMES[:4]
    assert cli("verify", *tables, "--method", "burrows", "--words", 200).status == 0
