import re
import textwrap
import unicodedata
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from textcode.corpus import scanning
from textcode.plugin import Corpus, Layer
from textcode_plugins.tokenizers.languages import Chinese, English, Whitespace, Words


def read(text, stream="marks", tokenizer=None):
    ids = getattr(Corpus.of([text], tokenizer or English()), stream)
    return [ids.vocabulary[each] for each in ids[0]]


@given(st.text("abcXYZéßжΩ019 \n\t.,;!?'-\"()_", max_size=200))
def test_words_are_the_runs_of_letters(text):
    runs = re.findall(r"[^\W\d_]+", text)
    assert read(text, "words") == [run.lower() for run in runs]


@given(st.text(max_size=100), st.booleans())
def test_any_text_scans_with_counts_and_offsets_that_agree(text, pretokenized):
    scan = scanning.scan_text(text, pretokenized)
    offsets = scanning.piece_offsets(text, pretokenized)
    assert np.bincount(scan.ids, minlength=len(scan.counts)).tolist() == scan.counts.tolist()
    assert len(set(scan.pieces())) == len(scan.counts)
    assert len(offsets) == len(scan.ids) + 1
    assert (np.diff(offsets) > 0).all()


@given(st.lists(st.text(max_size=60), min_size=1, max_size=6), st.booleans())
def test_merged_scans_keep_every_piece(texts, pretokenized):
    scans = [scanning.scan_text(text, pretokenized) for text in texts]
    spelled, ids = scanning.merge(scans)
    pieces = scanning.pieces_of(spelled)
    assert [pieces[each] for each in ids] == [each for scan in scans for each in scan.pieces()]
    assert len(set(pieces)) == len(pieces)


class OneByOne(Words):
    def fold(self, word):
        assert "\x1e" not in word
        return super().fold(word)


@given(st.text("aBﬁé\u0301İΣϲὰάя\u064eب說…1 .'?\"\n", max_size=60))
@pytest.mark.parametrize("stream", ["words", "marks", "tokens"])
def test_folding_a_whole_listing_equals_folding_each_word(stream, text):
    assert read(text, stream, Words()) == read(text, stream, OneByOne())


@given(st.lists(st.lists(st.text("abé", max_size=3), max_size=4)), st.sampled_from([0, 3000]))
def test_a_listing_is_numbered_as_a_dictionary_would(groups, more):
    groups = groups + [[str(number % 2000)] for number in range(more)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scanning, "_MOST_SLOTS", 3)
        layer = Layer.of_listing("\x1f".join(group) + "\x1e" for group in groups)
    for item in layer.items[-5:]:
        assert layer.lookup([item, "none"]).tolist() == [layer.items.index(item), -1]
    plain = Layer.of([item for item in group if item] for group in groups)
    assert layer.items == plain.items
    assert (layer.ids.tolist(), layer.starts.tolist()) == (
        plain.ids.tolist(),
        plain.starts.tolist(),
    )


@given(st.text('ab Cé1.?"-\n\xad他說', max_size=120), st.booleans())
def test_a_long_text_scanned_in_stretches_equals_the_whole(text, pretokenized):
    def scanned():
        scan = scanning.scan_text(text, pretokenized)
        offsets = scanning.piece_offsets(text, pretokenized)
        return scan.pieces(), scan.ids.tolist(), scan.counts.tolist(), offsets.tolist()

    whole = scanned()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scanning, "_STRETCH", 3)
        assert scanned() == whole


@given(st.text("ab.'*²-é \n\t", max_size=80))
def test_pretokenized_text_is_cut_at_white_space_and_lines(text):
    expected = [
        each for line in text.split("\n") if line.split() for each in (*line.split(), "</s>")
    ]
    assert read(text, "tokens", Whitespace()) == [each.replace("²", "2") for each in expected]


def test_more_distinct_words_than_the_first_table_and_two_bytes_hold():
    letters = np.random.default_rng(0).choice(list("abcdefghijklmnopqrsté"), (90_000, 11))
    words = ["".join(row) for row in letters] * 2
    assert Counter(read(" ".join(words), "words", Words())) == Counter(words)


CLEAN = (
    "\"Don't,\" said Mr. Finch -- and the well-kept officer's café was still... "
    '"Is it fine?" she asked. I\'m sure it cost 3.50, or 1,000!'
)
FORMS = {
    "curly": CLEAN.replace("'", "’").replace('"D', "“D").replace('" ', "” "),
    "single quotes": CLEAN.replace('"', "'"),
    "guillemets": CLEAN.replace('"D', "«\xa0D").replace('" ', "\u202f» "),
    "dash": CLEAN.replace(" -- ", "—"),
    "spaced hyphen": CLEAN.replace("--", "-"),
    "ellipsis": CLEAN.replace("...", "…"),
    "spaced dots": CLEAN.replace("...", " . . ."),
    "italics": CLEAN.replace("I'm", "_I_'m").replace("Mr.", "_Mr_.").replace("asked", "*asked*"),
    "decomposed": unicodedata.normalize("NFD", CLEAN),
    "ligatures": CLEAN.replace("ffi", "ﬃ").replace("fi", "ﬁ"),
    "soft hyphens": CLEAN.replace("officer", "of\xadfi\xad\ncer"),
    "zero width": "\u200b".join(CLEAN),
    "full width": "".join(chr(ord(c) + 0xFEE0) if "!" <= c <= "~" else c for c in CLEAN),
    "no period after Mr": CLEAN.replace("Mr.", "Mr"),
    "wrapped": "  \n".join(textwrap.wrap(CLEAN, 9, break_long_words=False)),
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("stream", ["marks", "pieces", "tokens"])
def test_typography_leaves_no_trace(form, stream):
    assert read(FORMS[form], stream) == read(CLEAN, stream)


def test_each_stream_of_a_sentence():
    text = '"Who\'s playing?" said Mr. Hook. It cost 12 -- no!'
    assert " ".join(read(text, "words")) == "who s playing said mr hook it cost no"
    assert " ".join(read(text, "marks")) == '" who s playing ? " said mr hook . it cost 0 — no !'
    assert " ".join(read(text, "pieces")) == '" Who\'s playing ? " said Mr Hook . It cost 12 — no !'
    tokens = read(text, "tokens")
    assert tokens[:4] == ["who", "'s", "play", "ING"]
    assert [tokens[at - 1] for at, token in enumerate(tokens) if token == "</s>"] == ["hook", "no"]


def test_chinese_is_read_by_character_in_either_script_and_shown_as_written():
    assert read("他說：「好\n了。」", "tokens", Chinese()) == read(
        "他说:“好了．”", "tokens", Chinese()
    )
    assert read("他說好了。", "tokens", Chinese()) == ["他", "说", "好", "了", "</s>"]
    assert Corpus.of(["他說說说"], Chinese()).words.spellings(["说", "他"]) == ["說", "他"]


def test_combining_marks_stay_in_their_word():
    assert read("हिन्दी भाषा।", "marks", Words()) == ["हिन्दी", "भाषा", "."]
