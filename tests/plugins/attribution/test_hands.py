from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, strategies
from invented_authors import save, shelf, write
from lxml import html

import textcode
from textcode_plugins.attribution.hands.chain import forward_backward
from textcode_plugins.attribution.hands.windows import Windows

RELEASED = Path(__file__).parents[2] / "host/storage/released/1"
TURNS = [("Ash", 900), ("Birch", 500), ("Ash", 1400), ("Cedar", 700)]
MANNER = {"habit": 0.8}


def joint(turns, joint="\n\n", **manner):
    pieces = (write(who, 20 + n, words, **MANNER | manner) for n, (who, words) in enumerate(turns))
    return joint.join(pieces)


def assert_found(result, turns, within=60):
    stretches = result.tables["stretches"]
    assert stretches["author"] == [author for author, _ in turns]
    assert stretches["words"] == pytest.approx([words for _, words in turns], abs=within)
    assert sum(stretches["words"]) == sum(words for _, words in turns)


@pytest.fixture(scope="module")
def known(tmp_path_factory):
    return save(tmp_path_factory.mktemp("hands") / "known", shelf(5, 3, words=2500, **MANNER))


def test_the_stretches_their_lines_and_the_shares(known, cli, tmp_path):
    (tmp_path / "work.txt").write_text(text := joint(TURNS))
    tables = cli("hands", known, tmp_path / "work.txt", "--format", "json").json["tables"]
    lines = text.split("\n")
    assert [row["author"] for row in tables["stretches"]] == [author for author, _ in TURNS]
    for row, (_, words) in zip(tables["stretches"], TURNS, strict=True):
        own = " ".join(lines[row["first_line"] - 1 : row["last_line"]])
        assert len(own.split()) == row["words"] == pytest.approx(words, abs=60)
        assert own.split()[:5] == row["opening"].split()
        assert 0.7 < row["probability"] < 1
    shares = {row["author"]: row["share"] for row in tables["shares"]}
    assert shares == pytest.approx({"Ash": 23 / 35, "Cedar": 7 / 35, "Birch": 5 / 35}, abs=0.03)
    assert sum(row["words"] for row in tables["windows"]) == 3500
    for row in tables["windows"]:
        assert sum(value for key, value in row.items() if key.startswith("p(")) == pytest.approx(1)


def test_each_work_by_one_hand_stays_whole(known):
    works = {name: write(name, 9, 5000, **MANNER) for name in ("Ash", "Elm")}
    result = textcode.hands(known, works)
    assert result.tables["stretches"]["author"] == ["Ash", "Elm"]
    assert result.answer.startswith("No change of hand was found in any of the 2 texts.")


def test_a_stranger_is_given_to_no_candidate_unless_there_can_be_none(known):
    work = {"work": joint([("Ash", 3000), ("Yew", 2000), ("Ash", 2000)])}
    assert_found(
        textcode.hands(known, work), [("Ash", 3000), ("someone else", 2000), ("Ash", 2000)]
    )
    assert "someone else" not in textcode.hands(known, work, absent=0).tables["shares"]["author"]


@pytest.mark.parametrize("han", [False, True])
def test_one_known_text_for_each_author_is_enough(han):
    known = {f"{name}_Only": write(name, 0, 6000, han=han, **MANNER) for name in ("Ash", "Birch")}
    result = textcode.hands(known, {"work": joint(TURNS[:3], "\n", han=han)})
    assert_found(result, TURNS[:3], within=100)


def test_a_saved_attributor_answers_as_the_texts_do(known, tmp_path):
    work = {"work": joint(TURNS)}
    textcode.attribute(known, work, save=tmp_path / "authors.npz")
    saved, fresh = (textcode.hands(each, work) for each in (tmp_path / "authors.npz", known))
    assert saved.tables["stretches"]["words"] == fresh.tables["stretches"]["words"]
    assert saved.tables["shares"]["probability"] == pytest.approx(
        fresh.tables["shares"]["probability"]
    )


@pytest.mark.parametrize("known", ["@sample", RELEASED / "attributor.npz"])
def test_the_sample_changes_hands_at_its_paragraphs(known):
    stretches = textcode.hands(known, "@sample-joint").tables["stretches"]
    assert stretches["author"] == ["Detective", "Gossip"] * 2
    assert [opening.split()[0] for opening in stretches["opening"]] == ["The", "You'll", "I", "Oh,"]


def test_a_background_lets_one_author_be_told_from_someone_else():
    texts = {
        f"{name}_B{n}": text
        for name, books in shelf(6, 2, words=3000, **MANNER).items()
        for n, text in enumerate(books)
    }
    own = {name: texts.pop(name) for name in ("Ash_B0", "Ash_B1")}
    work = {"work": joint([("Ash", 4000), ("Yew", 2000)])}
    result = textcode.hands(own, work, background=texts)
    assert_found(result, [("Ash", 4000), ("someone else", 2000)])


def test_a_work_without_punctuation_or_capitals_is_compared_without(known):
    result = textcode.hands(known, {"work": joint(TURNS, " ").lower().replace(".", "")})
    assert_found(result, TURNS, within=100)
    assert any("punctuation" in each for each in result.cautions)


def test_pieces_of_the_known_texts_go_to_their_authors_but_prove_nothing(known):
    text = "\n\n".join(write(name, 0, 2500, **MANNER) for name in ("Elm", "Ash"))
    result = textcode.hands(known, {"work": text})
    assert_found(result, [("Elm", 2500), ("Ash", 2500)])
    assert max(result.tables["stretches"]["probability"]) < 0.8
    assert any("among the known texts" in each for each in result.cautions)


def test_chosen_features_are_used(known):
    result = textcode.hands(known, {"work": joint(TURNS)}, features="words", words=300)
    assert_found(result, TURNS, within=100)
    assert "words: 300" in result.settings


def test_a_play_is_marked_and_can_be_held_to_its_scenes(known, tmp_path):
    scenes = [[("Ash", 900)], [("Birch", 1200), ("Ash", 500)], [("Ash", 800)]]
    headings = "ACT I\n\nSCENE I.", "SCENE II.", "ACT II\n\nSCENE I."
    play = {
        "play": "\n\n".join(f"{h}\n\n{joint(s)}" for h, s in zip(headings, scenes, strict=True))
    }
    free, held = (textcode.hands(known, play, split=unit) for unit in (None, "scenes"))
    assert free.tables["stretches"]["starts_in"] == ["1.1", "1.2", "1.2"]
    assert held.tables["stretches"]["starts_in"] == ["1.1", "1.2", "2.1"]
    assert free.tables["scenes"]["author"] == ["Ash", "Birch", "Ash"]
    assert free.tables["scenes"]["share"] == pytest.approx([1, 12 / 17, 1], abs=0.04)
    rolled = textcode.attribute(known, play, split="scenes")
    assert rolled.tables["verdicts"]["text"] == ["play#1.1", "play#1.2", "play#2.1"]
    assert rolled.charts["rolling"].tracks[0].landmarks == free.charts["hands"].tracks[0].landmarks
    marks = free.charts["hands"].tracks[0].landmarks
    assert [(mark.name, mark.major) for mark in marks] == [("1.1", 1), ("1.2", 0), ("2.1", 1)]


def test_the_report_holds_the_text_with_its_evidence_unless_told_not_to(cli, tmp_path):
    outcome = cli("hands", "@sample", "@sample-joint", "--output", tmp_path / "a.html")
    assert "holds the text itself" in outcome.err
    stretches = html.parse(tmp_path / "a.html").getroot().find_class("stretch")
    shown = "".join(block.text_content() for each in stretches for block in each.findall("div"))
    assert shown.split() == textcode.load_corpus("@sample-joint")[0].string().split()
    assert all(each.findall("div/mark") for each in stretches)
    cli("hands", "@sample", "@sample-joint", "--no-text", "--output", tmp_path / "b.html")
    assert "umbrella" not in (tmp_path / "b.html").read_text()


@pytest.mark.parametrize("text", ["Ba", "Bal bal " * 400, "... " + "Bal den. " * 30])
def test_a_tiny_or_monotonous_text_is_one_uncertain_stretch(known, text, tmp_path):
    result = textcode.hands(known, {"work": text})
    (row,) = result.tables["stretches"]
    assert row["author"] == "someone else" or row["probability"] < 0.8
    result.save(tmp_path / "report.html")


def test_what_cannot_work_is_refused_with_what_can(known):
    with pytest.raises(textcode.UsageError, match="textcode attribute"):
        textcode.hands(known, "@sample-joint", split=100, overlap=50)
    with pytest.raises(textcode.TextcodeError, match="--background"):
        textcode.hands("@sample/gossip", "@sample-joint")


PIECES = ["word ", "don't ", "end. ", "! ", "12 ", "\n\n", "話", "word " * 70, "\n\nSCENE II.\n\n"]


@given(strategies.lists(strategies.sampled_from(PIECES), max_size=60), strategies.data())
def test_windows_cover_any_text_and_each_has_words(pieces, data):
    work = textcode.load_corpus({"work": "".join([*pieces, "word ", *pieces])})
    windows = Windows.of(work, data.draw(strategies.sampled_from([None, "scenes", 1, 30])))
    assert (windows.edges[0], windows.edges[-1]) == (0, work.sizes[0])
    assert windows.words.sum() == work.words.lengths[0]
    assert 0 < windows.words.min() <= windows.words.max() < 90


def test_forward_backward_against_every_path():
    chance = np.random.default_rng(0)
    likelihoods, changes = chance.random((5, 3)), np.array([0.9, 0.2, 0, 0.5, 0.01])
    paths = np.array(list(product(range(3), repeat=5)))
    moves = np.diff(paths) != 0
    weights = np.where(moves, changes[1:] / 2, 1 - changes[1:]).prod(axis=1) / 3
    weights *= likelihoods[range(5), paths].prod(axis=1)
    posterior = np.empty((5, 3))
    total = forward_backward(likelihoods, changes, posterior)
    assert total == pytest.approx(np.log(weights.sum()))
    assert changes[1:] == pytest.approx(np.average(moves, axis=0, weights=weights))
    assert posterior == pytest.approx(np.average(np.eye(3)[paths], axis=0, weights=weights))


def test_psyche_divides_as_its_publisher_says(data):
    folder = data / "disputes/moliere"
    scenes = textcode.hands(folder / "known", folder / "questioned").tables["scenes"]
    named = dict(zip(scenes["scene"], scenes["author"], strict=True))
    assert {named[scene] for scene in ("1.1", "1.2", "1.3", "2.1", "3.1")} == {"Moliere"}
    assert {named[scene] for scene in ("2.2", "2.3", "3.3", "4.2", "4.3", "5.2")} == {"PCorneille"}


def test_henry_viii_divides_much_as_spedding_has_it_despite_two_editions(data):
    folder = data / "disputes/henry-viii"
    scenes = textcode.hands(folder / "known", folder / "henry-viii.xml").tables["scenes"]
    named = dict(zip(scenes["scene"], scenes["author"], strict=True))
    assert {named[scene] for scene in ("1.1", "1.2", "2.4", "5.1")} == {"Shakespeare"}
    assert {named[scene] for scene in ("1.3", "1.4", "2.1", "3.1", "5.4")} == {"Fletcher"}
