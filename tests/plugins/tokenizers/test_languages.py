import pytest

import textcode
from textcode_plugins.tokenizers.languages import English, Words


def tokens(text, **options):
    result = textcode.tokenize({"text": text}, **options)
    return " ".join(result.tables["words"]["tokens"]), result.summary["tokenizer"]


def test_english_follows_the_paper():
    assert tokens("Playing, the children’s lights turned.") == (
        "play ING the children 's light NVs turn Ved </s>",
        "english",
    )


def test_titles_and_initials_end_no_sentence():
    text = "It was Mr. J. M. Barrie, e.g. the author. So was I. He left."
    assert tokens(text)[0].count("</s>") == 3


def test_words_keeps_accents_and_cuts_at_apostrophes():
    assert tokens("L’été de M. Prévost est passé.") == (
        "l été de m prévost est passé </s>",
        "words",
    )


def test_whitespace_keeps_tokens_as_they_are():
    assert tokens("The U.S. , yes\nNo", tokenizer="whitespace")[0] == "The U.S. , yes </s> No </s>"


@pytest.mark.parametrize("tokenizer", ["chinese", "english", "words"])
def test_scripts_agree(tokenizer):
    texts = {"traditional": "他說著話，囘到屋裏去了。", "simplified": "他说着话，回到屋里去了。"}
    first, second = textcode.load_corpus(texts, tokenizer=tokenizer).tokens
    assert first.tolist() == second.tolist()
    assert len(first) == 11


@pytest.mark.parametrize(
    ("texts", "chosen"),
    [
        ("@sample", "english"),
        ("@sample-chinese", "chinese"),
        ({"nl": "Het was laat en hij had de trein gemist, dus liep hij maar naar huis."}, "words"),
        ({"ru": "Он опоздал на поезд и пошёл домой пешком."}, "words"),
    ],
)
def test_auto_chooses_by_language(texts, chosen):
    assert textcode.load_corpus(texts).tokenizer.name == chosen


def test_peter_pan_has_about_as_many_tokens_as_in_the_paper(data):
    summary = textcode.tokenize(data / "peter-pan.txt").summary
    assert summary["tokens"] == pytest.approx(54_999, rel=0.05)
    assert summary["roots"] == pytest.approx(3_805, rel=0.05)


def test_a_typed_word_stands_for_its_main_part():
    assert [Words().root(word) for word in ("L’homme", "don't", "")] == ["homme", "don", ""]
    assert English().root("doing") == "do"
