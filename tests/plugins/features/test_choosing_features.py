"""The options that choose features, in every command that has them."""

import csv
import textwrap

import pytest

import textcode
from textcode.plugin import TextcodeError

TEXTS = {
    "a": "He saw the cat, and the cat saw him. The text is on the mat.",
    "b": "She and I saw the dog and the rat, and we ran.",
}
COMMANDS = {
    "compare": ["compare", "@sample"],
    "delta": ["compare", "@sample", "--measure", "burrows"],
    "attribute": ["attribute", "@sample/known", "@sample/questioned"],
    "ridge": ["attribute", "@sample/known", "@sample/questioned", "--method", "ridge"],
    "evaluate": ["evaluate", "@sample", "--length", "250"],
    "contrast": ["contrast", "@sample/gossip", "@sample/essayist"],
    "breaks": ["breaks", "@sample", "--join", "--split", "250"],
    "frequencies": ["frequencies", "@sample"],
}
PLUGIN = '''
    from dataclasses import dataclass
    from textcode.plugin import NgramFeatures, hookimpl

    @dataclass(frozen=True)
    class Initials(NgramFeatures):
        """The first two letters of each word."""
        name = "initials"

        def symbols(self, word):
            return [word[:2]]

    @hookimpl
    def textcode_components():
        return [Initials]
'''


def counted(texts=TEXTS, **options):
    return list(textcode.frequencies(texts, **options).tables["frequencies"].columns)[1:]


@pytest.fixture
def listing(tmp_path):
    def write(text, encoding="utf-8"):
        (tmp_path / "list.txt").write_bytes(text.encode(encoding))
        return tmp_path / "list.txt"

    return write


def test_percentages_are_of_all_the_words():
    (row, _) = textcode.frequencies(TEXTS, words=2).tables["frequencies"]
    assert row == pytest.approx({"text": "a", "the": 100 * 4 / 15, "and": 100 / 15})


def test_a_word_does_not_collide_with_the_heading():
    table = textcode.frequencies(TEXTS).tables["frequencies"]
    assert table[next(iter(table.columns))] == ["a", "b"]
    assert table["text"] == pytest.approx([100 / 15, 0])


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({"words": 3}, ["the", "and", "saw"]),
        ({"words": 2, "start_at": 3}, ["saw", "cat"]),
        ({"culling": 100}, ["the", "and", "saw"]),
        ({"words": 4, "punctuation": True}, ["the", "and", ".", "saw"]),
        ({"words": 3, "ngram": 2}, ["and the", "saw the", "the cat"]),
        ({"words": 3, "ngram": 3, "features": "characters"}, ["he_", "_th", "the"]),
        ({"words": 1, "ngram": 1, "features": ["words", "characters"]}, ["the", "_"]),
    ],
)
def test_the_options_choose_the_columns(options, expected):
    assert counted(**options) == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_word_list_is_read_as_people_save_it(listing, encoding):
    words = listing("# mine\r\nCAT\r\n\r\n The \r\nzebra\r\n", encoding)
    result = textcode.frequencies(TEXTS, word_list=words)
    assert list(result.tables["frequencies"].columns) == ["text", "the", "cat"]
    assert "zebra" in result.cautions[0]
    assert counted(skip_words=words, words=2) == ["and", "saw"]


def test_a_skipped_word_is_in_no_sequence(listing):
    assert not any("the" in pair.split() for pair in counted(ngram=2, skip_words=listing("the")))
    assert "cat" not in counted(features="characters", ngram=3, skip_words=listing("cat"))


@pytest.mark.parametrize(
    ("text", "kept", "skipped"),
    [
        (
            "She said that he was on the road to my house. ",
            {"on", "to", "was"},
            {"she", "he", "my"},
        ),
        ("Il est dans la rue et elle ne le voit pas avec nous. ", {"le"}, {"il", "elle", "nous"}),
        ("Ja nie wiem, że on jest tak daleko i my na to. ", {"i", "to"}, {"ja", "on", "my"}),
    ],
)
def test_pronouns_are_those_of_the_texts_language(text, kept, skipped):
    words = set(counted({"a": text * 40}, skip_words="pronouns"))
    assert kept <= words
    assert not skipped & words


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_a_list_that_matches_nothing_is_refused_in_one_line(cli, listing, command):
    run = cli(*command, "--word-list", listing("zyzzyva"))
    assert run.status == 1
    assert "No word of the list" in run.err


@pytest.mark.parametrize("command", COMMANDS.values(), ids=COMMANDS)
def test_each_choice_changes_the_answer(cli, tmp_path, command):
    (tmp_path / "initials.py").write_text(textwrap.dedent(PLUGIN))
    choices = [
        [],
        ["--features", "characters", "--ngram", "3"],
        ["--skip-words", "pronouns"],
        ["--features", "initials", "--plugin", tmp_path / "initials.py"],
    ]
    answers = [str(cli(*command, *each, "--format", "json").json["tables"]) for each in choices]
    assert len(set(answers)) == len(choices)


@pytest.mark.parametrize("kind", ["usage", "classes", "grammar", "masked"])
@pytest.mark.parametrize("command", ["compare", "delta", "ridge", "breaks", "frequencies"])
def test_every_built_in_kind_serves(cli, command, kind):
    assert cli(*COMMANDS[command], "--features", kind, "--format", "json").json["tables"]


def test_signed_features_are_refused_where_counts_are_needed():
    with pytest.raises(TextcodeError, match="needs counts"):
        textcode.compare("@sample", measure="minmax", features="usage")
    with pytest.raises(TextcodeError, match="needs counts"):
        textcode.contrast("@sample/gossip", "@sample/essayist", features="usage")


def test_a_saved_attributor_keeps_its_choice_without_the_list(listing, tmp_path):
    words, model = listing("the\nand\nof\nhe\nshe\nwas\nit"), tmp_path / "authors.npz"
    options = {"method": "ridge", "word_list": words, "save": model}
    first = textcode.attribute("@sample/known", "@sample/questioned", **options)
    scores = first.tables["candidates"]["score"]
    words.unlink()
    again = textcode.attribute(model, "@sample/questioned")
    assert again.tables["candidates"]["score"] == pytest.approx(scores)


@pytest.mark.parametrize(
    ("table", "options"),
    [
        ("300", {}),
        ("words-2", {"ngram": 2}),
        ("characters-3", {"features": "characters", "ngram": 3}),
    ],
)
def test_frequencies_match_stylo(data, table, options):
    with (data.parent / f"reference/stylo-federalist/frequencies-{table}.csv").open() as file:
        header, *rows = csv.reader(file)
    ours = textcode.frequencies(data / "federalist", **options).tables["frequencies"]
    names = [name[::2].replace(" ", "_") if "features" in options else name for name in header[1:]]
    assert list(ours.columns)[1:51] == names[:50]
    for column, name in enumerate(names, 1):
        assert ours[name] == pytest.approx([float(row[column]) for row in rows], abs=1e-6)
