"""Spellings that differ by edition are one word, and other words stay apart."""

import json

import numpy as np
import pytest

import textcode
from textcode.plugin import word_spans
from textcode.storage.model_files import HEADER


def words(text, **options):
    stream = textcode.load_corpus({"a": text}, **options).words
    return [stream.vocabulary[each] for each in stream[0]]


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        ("İki Işık ILIK İLİK kır kir", "iki ışık ılık ilik kır kir"),
        ("I saw İzmir and the Isle of it", "i saw izmir and the isle of it"),
        ("καὶ Τὸν ἄνθρωπόν τινα ἢ ἡ ϲοφόϲ", "καί τόν ἄνθρωπον τινα ἤ ἡ σοφός"),
        ("كَتَبَ ٱلْوَلَدُ أَمْسِ", "كتب الولد أمس"),
        ("הַסְּפִינָ֖ה עַל־הַיָּם", "הספינה על הים"),
        ("паро́м мой", "паром мой"),
        ("où ou côté", "où ou côté"),
        ("\uf1a5k sk\uf1a5p \uf0b7", "\uf1a5k sk\uf1a5p"),
        ("နှင့်သူ ខ្មែរ", "နှင့် သူ ខ្មែ រ"),
    ],
)
def test_one_word_each(marked, plain):
    assert words(marked) == plain.split()
    assert len(word_spans(marked)) == len(plain.split())


def test_marks_can_be_kept():
    assert words("καὶ καί", keep_marks=True) == ["καὶ", "καί"]


def test_a_model_saved_before_marks_were_folded_still_tells_them_apart(tmp_path):
    path, text = tmp_path / "a.npz", {"a": "καὶ τὸ πλοῖον καί τό κῦμα. " * 30}
    textcode.train("elman", text, keep_marks=True, save=path)
    with np.load(path) as saved:
        arrays = dict(saved)
    header = json.loads(arrays[HEADER].tobytes())
    header["tokenizer"]["options"] = {}
    np.savez(path, **arrays | {HEADER: np.frombuffer(json.dumps(header).encode(), np.uint8)})
    assert textcode.load_model(path).tokenizer.root("Καὶ") == "καὶ"
