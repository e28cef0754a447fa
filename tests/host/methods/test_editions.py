"""Texts that lack accents or punctuation are compared like with like."""

import re

import pytest

import textcode
from textcode.plugin import is_foreign, learn_language

ACCENTED = str.maketrans({"e": "é", "l": "ł"})


@pytest.fixture(scope="module")
def sample():
    return {text.name: text.string() for text in textcode.load_corpus("@sample")}


def bare(text):
    return " ".join(re.findall(r"[^\W\d_]+", text.lower()))


def distances(texts, **options):
    result = textcode.compare(texts, **options)
    return result.tables["distances"]["distance"], " ".join(result.cautions)


@pytest.mark.parametrize("measure", ["codes", "burrows"])
def test_accents_that_some_lack_do_not_count(sample, measure):
    mixed = {n: t.translate(ACCENTED) if "Ferry" in n else t for n, t in sample.items()}
    (clean, quiet), (found, said) = (distances(each, measure=measure) for each in (sample, mixed))
    assert found == pytest.approx(clean, abs=0.02)
    assert "accents" in said
    assert "accents" not in quiet


def test_a_bare_text_changes_no_other_texts_result(sample):
    known = {name: text for name, text in sample.items() if "Clock" not in name}
    ours = {"a": sample["Gossip_Clock"], "b": bare(sample["Essayist_Clock"])}
    together, said = distances(ours, against=known)
    assert together[:8] == pytest.approx(distances({"a": ours["a"]}, against=known)[0], abs=1e-5)
    alike = distances({"b": ours["b"]}, against=known, punctuation=False)[0]
    assert together[8:] == pytest.approx(alike, abs=0.02)
    assert "punctuation that others have, so b was" in said


def test_contrast_finds_no_markers_in_an_edition(sample):
    accented = {name: text.translate(ACCENTED) for name, text in sample.items()}
    assert textcode.contrast(sample, accented).summary["markers"] == 0


def test_another_language_is_told_from_a_short_text(sample):
    language = learn_language(textcode.load_corpus(sample))
    texts = {"a": "Stop that at once!", "b": "Il pleut sur la ville depuis trois jours. " * 5}
    assert is_foreign(language, textcode.load_corpus(texts)).tolist() == [False, True]
