import itertools
import random
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import textcode
from textcode_plugins.analyses.search.cutting import passage_starts
from textcode_plugins.analyses.search.running_terms import RARE as RARE_TERM
from textcode_plugins.analyses.search.running_terms import RunningTerms

TOPICS = {
    "sea": ["wave", "ship", "sail", "mast", "harbour", "anchor", "gale", "deck", "tide", "gull"],
    "court": [
        "judge",
        "jury",
        "witness",
        "verdict",
        "oath",
        "prison",
        "lawyer",
        "trial",
        "clerk",
        "gavel",
    ],
    "farm": ["plough", "barn", "cow", "hay", "field", "wheat", "sheep", "orchard", "goose", "mill"],
}
COMMON = ["the", "a", "of", "and", "by", "with", "in", "on"]
RARE = "Then the old albatross was circling the lonely lighthouse."


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """A text for each topic, with a passage on every other line."""
    path, chance = tmp_path_factory.mktemp("books"), random.Random(0)
    for topic, words in TOPICS.items():
        paragraphs = []
        for _ in range(20):
            own = chance.sample(words, 4)
            paragraphs.append(" ".join(chance.choice(own if n % 2 else COMMON) for n in range(110)))
        if topic == "farm":
            paragraphs[7] += f". {RARE}"
            paragraphs[12] += ". Lonely was the lighthouse, circling the albatross old then"
        (path / f"{topic}.txt").write_text(".\n\n".join(paragraphs) + ".")
    return path


def passages(*arguments, **options):
    return list(textcode.search(*arguments, **options).tables["passages"])


def test_a_query_is_echoed_and_its_inflections_are_marked(cli, folder):
    query = " Circles  [/b]"
    rows = cli("search", folder, "--query", query, "--format", "json").json["tables"]["passages"]
    assert [(row["query"], row["rank"]) for row in rows] == [(query, n) for n in range(1, 11)]
    assert {(row["text"], row["line"]) for row in rows[:2]} == {("farm", 15), ("farm", 25)}
    assert "[circling]" in rows[0]["excerpt"]
    assert [row["score"] for row in rows] == sorted((row["score"] for row in rows), reverse=True)


def test_a_quotation_beats_the_same_words_in_another_order(folder):
    first, second = passages(folder, query=["the old albatross", "the albatross old"], top=1)
    assert (first["line"], second["line"]) == (15, 25)
    assert "[the old albatross]" in first["excerpt"]


def test_related_passages_need_share_no_word(folder):
    # Each passage is a text of its own, in mixed order, so that neighbours cannot help.
    found = [(p, t) for t in TOPICS for p in (folder / f"{t}.txt").read_text().split("\n\n")]
    random.Random(0).shuffle(found)
    rows = passages({f"{n} {topic}": p for n, (p, topic) in enumerate(found)}, query="gale", top=20)
    without = [row for row in rows if "gale" not in row["passage"]]
    assert len(without) >= 5
    assert all(row["text"].endswith("sea") for row in rows)
    assert all(any(f"{{{word}" in row["excerpt"] for word in TOPICS["sea"]) for row in without)


def test_a_text_can_be_the_query(cli, folder, tmp_path):
    (tmp_path / "letter.txt").write_text("The judges heard a witness,\nand the jury slept.")
    outcome = cli("search", folder, "--like", tmp_path / "letter.txt", "--format", "json")
    rows = outcome.json["tables"]["passages"]
    assert {(row["query"], row["text"]) for row in rows} == {("letter", "court")}


def test_lines_count_in_the_file_when_texts_are_split():
    text = "word " * 30 + "\n" + "more words here.\n" * 30 + "the heron flew.\nand on.\n"
    (row,) = passages({"a": text}, query="heron", split=50, top=1)
    assert (row["text"], row["line"], row["last_line"]) == ("a#3", 32, 33)


def test_chinese_is_found_in_either_script_across_a_line_break():
    text = "\n\n".join(["花開了，葬禮過了。", "他們說話。", "黛玉葬\n花的時候說話。"])
    (row,) = passages({"a": text}, query="葬花的时候", words=6, top=1)
    assert row["line"] == 5
    assert "[葬花的時候]" in row["excerpt"]


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ((), 2, "Give --query"),
        (("--query", "?!"), 1, "has no words"),
        (("--query", "albatros"), 1, "Did you mean albatross"),
        (("--query", "albatros gale"), 0, "passed over: albatros"),
        (("--query", "zebra", "--query", "gale"), 0, "No word of 'zebra'"),
    ],
)
def test_a_query_that_cannot_match_says_so(cli, folder, options, status, message):
    outcome = cli("search", folder, *options)
    assert outcome.status == status
    assert message in " ".join(outcome.err.split())


def test_one_word_is_enough_text():
    assert [row["excerpt"] for row in passages({"a": "Heron"}, query="heron")] == ["[Heron]"]


def test_the_index_follows_the_files(tmp_path):
    for bird in ("heron", "crane"):
        (tmp_path / "a.txt").write_text(f"The {bird} flew.")
        assert bird in passages(tmp_path, query="flew")[0]["excerpt"]


def test_a_cached_index_needs_no_heavy_library(cli, folder):
    command = ["search", str(folder), "--query", "gale", "--format", "csv"]
    first = cli(*command).out
    again = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "textcode", *command],
        capture_output=True,
        encoding="utf-8",
        check=True,
    )
    loaded = {line.rpartition("|")[2].strip() for line in again.stderr.splitlines()}
    assert again.stdout.splitlines() == first.splitlines()
    assert "numpy" in loaded
    assert not loaded & {"numba", "scipy", "sklearn"}


@given(st.sets(st.integers(1, 199)), st.sets(st.integers(1, 199)), st.integers(2, 40))
def test_passages_have_from_half_to_twice_the_length(paragraphs, sentences, words):
    starts = passage_starts(sorted(paragraphs), sorted(sentences), 200, words)
    lengths = [stop - start for start, stop in zip(starts, [*starts[1:], 200], strict=True)]
    assert starts[0] == 0
    assert all(words // 2 <= length for length in lengths[:-1])
    assert all(0 < length <= 2 * words for length in lengths)


@pytest.mark.parametrize(("in_order", "neighbours"), [(True, True), (False, False)])
def test_short_texts_lend_each_other_words_only_if_they_run_on(folder, in_order, neighbours):
    found = [p for topic in TOPICS for p in (folder / f"{topic}.txt").read_text().split("\n\n")]
    if not in_order:
        random.Random(0).shuffle(found)
    found[30] += " Ahab met Ishmael and Queequeg, and Starbuck met Stubb and Flask."
    texts = {f"{number:02}": passage for number, passage in enumerate(found)}
    rows = passages(texts, query="Flask Stubb Starbuck Queequeg Ishmael Ahab " * 2, top=5)
    assert rows[0]["text"] == "30"
    assert ({row["text"] for row in rows} == {"28", "29", "30", "31", "32"}) is neighbours


@given(
    st.lists(st.sampled_from([0, 1, RARE_TERM - 1, RARE_TERM, RARE_TERM + 9]), min_size=1),
    st.data(),
)
def test_terms_and_phrases_are_found_as_a_plain_loop_finds_them(terms, data):
    ids = np.array(terms)
    rare = np.flatnonzero(ids >= RARE_TERM)
    running = RunningTerms(ids.clip(max=RARE_TERM).astype(np.uint16), rare, ids[rare])
    phrase = data.draw(st.lists(st.sampled_from(terms), min_size=1, max_size=3))
    found = running.phrase(phrase, running.occurrences(phrase[-1]) - len(phrase) + 1)
    assert found.tolist() == [n for n in range(len(terms)) if terms[n:][: len(phrase)] == phrase]
    if max(phrase) < RARE_TERM:
        assert running.occurrences(*phrase).tolist() == found.tolist()


def test_words_are_found_in_a_vocabulary_too_large_for_two_bytes():
    words = ["".join(each) + "x" for each in itertools.product("bcdfghjklmnpqrtvw", repeat=4)]
    texts = {"a": " ".join(words[:40_000]), "b": " ".join(words[40_000:])}
    query = " ".join(words[-500:-498])
    (row,) = passages(texts, query=query, top=1)
    assert f"[{query}]" in row["excerpt"]


@pytest.mark.parametrize("kind", ["elman", "senses", "netgram"])
def test_a_model_gives_the_vectors_and_the_querys_words_still_count(folder, tmp_path, kind):
    textcode.train(kind, folder, save=tmp_path / "model.npz")
    trained, saved, default = (
        textcode.search(folder, query=["the old albatross", "gale"], model=model)
        for model in (kind, tmp_path / "model.npz", None)
    )
    rows = list(trained.tables["passages"])
    assert rows != list(default.tables["passages"])
    # `train netgram` holds some of the text out, and so saves another model.
    assert rows == list(saved.tables["passages"]) or kind == "netgram"
    assert (rows[0]["text"], rows[0]["line"]) == ("farm", 15)
    assert f"the {kind} model" in saved.method


def test_codes_relate_words_that_never_share_a_passage(tmp_path):
    pick = random.Random(0).choice
    animals, verbs = ["dog", "cat", "bird", "horse"], ["see", "take", "keep", "find"]
    lines = [f"We will {pick(verbs)} the {pick(animals)} now." for _ in range(1000)]
    textcode.train("elman", {"lessons": " ".join(lines)}, save=tmp_path / "codes.npz")
    texts = {word: f"{word} {word}" for word in ("see", "take", "dog", "keep", "cat")}
    rows = passages(texts, query="dog", model=tmp_path / "codes.npz", top=2)
    assert [row["excerpt"] for row in rows] == ["[dog dog]", "{cat cat}"]


def test_a_model_of_other_words_is_refused(folder, tmp_path):
    textcode.train("elman", {"a": "un deux trois. " * 50}, save=tmp_path / "codes.npz")
    with pytest.raises(textcode.TextcodeError, match="knows none"):
        textcode.search(folder, query="gale", model=tmp_path / "codes.npz")
