"""Each fault is planted in a sound corpus, and must be the one thing that `check` finds."""

import random

import pytest

import textcode
from textcode.plugin import Shingles
from textcode_plugins.analyses.check.findings import REMEDIES

FRENCH = (
    "Le bac attendait près de la rive, et personne ne descendait dans la vallée. Elle ne savait "
    "pas que les eaux du fleuve étaient hautes, mais il était déjà trop tard pour le lui dire. "
)


@pytest.fixture(scope="module")
def sound():
    return {text.name: text.string() for text in textcode.load_corpus("@sample")}


def shuffled(text, times=1):
    words = text.split() * times
    random.Random(times).shuffle(words)
    return " ".join(words)


def edited(text, every):
    return " ".join("oar" if n % every == 0 else word for n, word in enumerate(text.split()))


def misread(text, *confusions):
    chance = random.Random(0)
    words = [
        word.replace(*chance.choice(confusions), 1) if chance.random() < 0.3 else word
        for word in shuffled(text).split()
    ]
    return " ".join(words)


FAULTS = [
    ("empty", lambda text: " \n"),
    ("unreadable", lambda text: "\0\1\2\3" * 99),
    ("very short", lambda text: "The ferry waited, and nobody came."),
    ("duplicate", lambda text: text.upper().replace("\n", "\r\n")),
    ("near duplicate", lambda text: edited(text, 50)),
    ("near duplicate", lambda text: edited(text, 10)),
    ("shared passage", lambda text: text[:1200] + shuffled(text)),
    ("repeated passage", lambda text: shuffled(text, 2) * 2),
    ("mixed languages", lambda text: shuffled(FRENCH, 20)),
    ("mixed languages", lambda text: shuffled(text, 2) + shuffled(FRENCH, 12)),
    ("garbled", lambda text: shuffled(text) + " café".encode().decode("cp1252")),
    ("garbled", lambda text: shuffled(text).replace("'", "’".encode().decode("cp1252"))),
    ("garbled", lambda text: shuffled(text).replace("'", "\ufffd")),
    ("garbled", lambda text: shuffled(text).replace("'", "?")),
    ("OCR noise", lambda text: misread(text, ("h", "b"), ("e", "c"), ("m", "rn"))),
    ("OCR noise", lambda text: misread(text, ("l", "1"), ("o", "0"))),
]


def findings(folder, texts):
    for name, text in texts.items():
        (folder / f"{name}.txt").write_bytes(text.encode())
    return list(textcode.check(folder).tables["findings"])


def test_a_sound_corpus_has_no_findings(cli):
    tables = cli("check", "@sample", "--format", "json").json["tables"]
    assert tables["findings"] == []
    assert {(row["language"], row["chapters"]) for row in tables["texts"]} == {("English", 0)}
    assert tables["texts"][0]["author"] == "Detective"
    assert cli("check", "@sample").out.startswith("Nothing is amiss in 12 texts")


@pytest.mark.parametrize(("problem", "plant"), FAULTS)
def test_a_planted_fault_is_found(tmp_path, sound, problem, plant):
    found = findings(tmp_path, sound | {"Gossip_Planted": plant(sound["Gossip_Clock"])})
    assert [row["problem"] for row in found] == [problem]
    assert "Gossip_Planted" in found[0]["text"] + found[0]["detail"]
    assert found[0]["remedy"] == REMEDIES[problem]


def test_a_short_text_is_found_inside_a_long_one(tmp_path, sound):
    filler = shuffled(sound["Essayist_Clock"], 200)
    found = findings(tmp_path, sound | {"Gossip_Works": filler + " " + sound["Gossip_Ferry"]})
    assert [(row["problem"], row["text"]) for row in found[:1]] == [("contained", "Gossip_Ferry")]
    assert "Gossip_Works" in found[0]["detail"]
    assert [row["problem"] for row in found[1:]] == ["imbalance"]


@pytest.mark.parametrize(
    ("name", "problems"),
    [
        ("Poet_A", ["single text"]),
        ("Anonymous", ["no author"]),
        ("GOSSIP_A", ["similar author names"]),
        ("Gosip_A", ["similar author names", "single text"]),
        ("Gössip_A", ["similar author names", "single text"]),
        ("Mary Gossip_A", ["similar author names", "single text"]),
    ],
)
def test_faults_in_authors(tmp_path, sound, name, problems):
    found = findings(tmp_path, sound | {name: shuffled(sound["Gossip_Clock"])})
    assert [row["problem"] for row in found] == problems


def test_distinct_authors_with_like_names_pass(sound):
    names = ["ABronte", "CBronte", "Author A", "Author B", "candidate01", "candidate02"]
    texts = list(sound.values())
    corpus = {name: texts[2 * n : 2 * n + 2] for n, name in enumerate(names)}
    assert not len(textcode.check(corpus).tables["findings"])


def test_shingles_are_equal_just_where_their_words_are():
    chance = random.Random(0)
    words = chance.choices("abc", k=2000)
    hashes = Shingles(textcode.load_corpus({"a": " ".join(words)}), run=5)[0].tolist()
    runs = [tuple(words[at : at + 5]) for at in range(len(words) - 4)]
    assert len(set(zip(hashes, runs, strict=True))) == len(set(runs)) == len(set(hashes))


def test_many_copies_each_get_one_finding(sound):
    copies = {f"copy{n:02}": f"{'oar ' * n}{sound['Gossip_Clock']}" for n in range(40)}
    assert textcode.check(copies).tables["findings"]["text"] == list(copies)[1:]


def test_real_novels_have_no_false_duplicates(data):
    result = textcode.check(data / "english-novels")
    assert set(result.tables["findings"]["problem"]) == {"garbled", "single text"}
    assert set(result.tables["texts"]["language"]) == {"English"}


def test_the_two_red_chambers_are_one_book(data):
    found = textcode.check(f"{data}/chinese-novels/red*").tables["findings"]
    assert found["problem"] == ["near duplicate", "repeated passage"]
