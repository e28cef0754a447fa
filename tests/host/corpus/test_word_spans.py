from hypothesis import given
from hypothesis import strategies as st

from textcode.corpus.scanning import scan_text
from textcode.plugin import fold_word, word_spans

PARTS = [
    "word",
    "É",
    "e\u0301",
    "it’s",
    "道",
    "かな",
    "हिन्दी",
    "1,812",
    "ﬁ",
    "a\xadb",
    " ",
    "\n",
    "; ",
    "—",
]


@given(st.lists(st.sampled_from(PARTS)).map("".join))
def test_words_are_those_of_the_compiled_scan(string):
    scan = scan_text(string)
    pieces = [scan.pieces()[number] for number in scan.ids]
    found = [fold_word(string[start:stop]) for start, stop in word_spans(string)]
    assert found == [fold_word(piece) for piece in pieces if piece[0].isalnum()]
