import pytest
from hypothesis import given
from hypothesis import strategies as st

import textcode
from textcode.plugin import brown_tags
from textcode_plugins.readers.tagged import Conllu, Tagged

BROWN = "\n\tThe/at-tl ``/`` dog's/nn+bez ''/'' 1/2/cd isn't/bez* not/* de/fw-in ./.\n"


def conllu(*rows):
    return "\n".join(
        "\t".join([*row.split("|"), *"_" * 10][:10]) if row[:1].isdigit() else row for row in rows
    )


TREEBANK = conllu(
    "# text = au New York",
    "1-2|au",
    "1|à|à|ADP|P",
    "2|le|le|DET|D",
    "2.1|unsaid",
    "3|New York|_|PROPN|N",
    "",
    "1|Oui|oui|INTJ|I",
    "",
)


def document(tmp_path, name, text, encoding="utf-8", **options):
    (tmp_path / name).write_bytes(text.encode(encoding))
    return textcode.load_corpus(tmp_path / name, **options)[0].document()


@pytest.mark.parametrize("name", ["ca01", "sample.TXT", "sample.pos"])
@pytest.mark.parametrize(
    ("encoding", "end"), [("utf-8", "\n"), ("utf-16", "\r\n"), ("utf-8-sig", "\r")]
)
def test_browns_tags_are_recognized_and_folded(tmp_path, name, encoding, end):
    read = document(tmp_path, name, BROWN.replace("\n", end), encoding)
    assert read.text.split("\n")[1].split() == ["The", "dog's", "1/2", "isn't", "not", "de", "."]
    assert read.tags.split("\n")[1].split() == ["AT", "NN", "CD", "BEZ", "*", "FW", "."]


@pytest.mark.parametrize(
    "text", ["``/`` Ann/NNP runs/VBZ its/PRP$ shop/NN", "他/r 读/v 书/n 。/w", "le/det chat/noun"]
)
def test_other_tag_sets_are_used_as_they_are(tmp_path, text):
    assert document(tmp_path, "a", text).tags.split() == [t.split("/")[1] for t in text.split()]


@pytest.mark.parametrize(
    "text",
    ["He and/or she came on 1/2/1900.", "On 1/2 3/4 5/6", "See http://a.test/b http://a.test/c"],
)
def test_slashes_in_prose_are_no_tags(tmp_path, text):
    assert document(tmp_path, "a.txt", text).tags is None


WORD = st.text("ab/1é.", min_size=1, max_size=4)
TAG = st.sampled_from(["noun", "V-x", "#"])


@given(st.lists(st.lists(st.tuples(WORD, TAG), max_size=5), min_size=1, max_size=5))
def test_a_token_splits_at_its_last_slash(lines):
    data = "\n".join(" \t".join(map("/".join, line)) for line in lines).encode()
    (read,) = Tagged(encoding="utf-8").read(data, "a")
    sides = zip(read.text.split("\n"), read.tags.split("\n"), strict=True)
    assert [list(zip(a.split(), b.split(), strict=True)) for a, b in sides] == lines


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("No tags here", "line 3: the line has no tags"),
        ("The/at dog ran/vbd", "line 3: 'dog' is not a word with a tag"),
        ("The/at dog/ ran/vbd", "line 3: 'dog/' is not a word with a tag"),
        ("The/at /nn ran/vbd", "line 3: '/nn' is not a word with a tag"),
        ("The/at dog/nnn ran/vbd", "line 3: 'nnn' is not one of the Brown"),
    ],
)
def test_a_faulty_line_is_named(tmp_path, line, message):
    with pytest.raises(textcode.TextcodeError, match=message):
        document(tmp_path, "a", BROWN + line)


@pytest.mark.parametrize("name", ["a.conllu", "a.txt"])
def test_conllu_gives_its_words_on_the_files_lines(tmp_path, name):
    read = document(tmp_path, name, TREEBANK)
    lines = dict(enumerate(read.text.split("\n"), 1))
    assert (lines[3], lines[8]) == ("au New_York", "Oui")
    assert read.tagged_words.split() == ["à", "le", "New_York", "Oui"]
    assert read.tags.split() == ["ADP", "DET", "PROPN", "INTJ"]
    assert document(tmp_path, name, TREEBANK, tag_column="xpos").tags.split() == list("PDNI")


def test_conllu_with_empty_tag_columns():
    assert next(Conllu().read(conllu("1|Yes|_|_|UH").encode(), "a")).tags == "UH"
    assert next(Conllu().read(conllu("1|Yes").encode(), "a")).tags is None
    with pytest.raises(textcode.TextcodeError, match="line 2: the word has no upos tag"):
        next(Conllu().read(conllu("1|Oh|_|INTJ", "2|yes").encode(), "a"))
    with pytest.raises(textcode.TextcodeError, match=r"line 1: .* this line has 1"):
        next(Conllu().read(b"1 Yes yes INTJ", "a"))
    with pytest.raises(textcode.TextcodeError, match="line 1: '1x' is not the number"):
        next(Conllu().read(conllu("1x|Oh|_|INTJ").encode(), "a"))


def test_the_brown_corpus_has_exactly_the_89_categories(data):
    files = data.glob("brown/c[a-r][0-9][0-9]")
    tokens = set().union(*(file.read_text().split() for file in files))
    found = {brown_tags.fold(token.rpartition("/")[2]) for token in tokens} - {""}
    assert found | {"DUM"} == set(brown_tags.CATEGORIES)
    assert len(brown_tags.CATEGORIES) == 89
