"""The `tokenize` command."""

import unicodedata
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any

import numpy as np

from textcode.plugin import SENTENCE_END, Analysis, Argument, Bars, Corpus, Matrix, Result, Table

_PREVIEW = 20
_CHARTED = 25


@dataclass(frozen=True)
class Tokenize(Analysis):
    """What do the models see?

    Lists each word with the tokens that it becomes. A mark that ends a sentence becomes </s>.
    """

    name = "tokenize"
    topic = "Texts and models"
    example = "textcode tokenize @sample"

    paths: Annotated[Corpus, Argument("Files, folders, globs or @corpora.", many=True)]

    def run(self) -> Result:
        corpus, stream = self.paths, self.paths.tokens
        summary = {
            "texts": len(corpus),
            "tokenizer": corpus.tokenizer.name,
            "words": int(corpus.words.lengths.sum()),
            "tokens": int(stream.lengths.sum()),
            "sentences": int(stream.totals[stream.end]),
            "roots": int(np.count_nonzero(stream.totals)),
        }
        answer = (
            "The {tokenizer} tokenizer makes {tokens:,} tokens of {words:,} words, "
            "in {sentences:,} sentences, with {roots:,} distinct roots."
        ).format_map(summary)
        return Result(
            answer,
            summary,
            {"words": partial(_words, corpus), "opening": partial(_opening, corpus)},
            {"commonest": partial(_commonest, corpus)},
            method="Tokens and roots include the suffix tokens and the mark that ends a sentence.",
            show=["opening"],
        )


def _opening(corpus: Corpus) -> Table:
    first = corpus[0]
    head = corpus.with_texts([replace(first, stop=min(first.stop, first.start + 50 * _PREVIEW))])
    columns = {name: column[:_PREVIEW] for name, column in _columns(head, 0).items()}
    return Table(columns, title="The first words:", formats={"line": "d"})


def _words(corpus: Corpus) -> Table:
    parts = [_columns(corpus, index) for index in range(len(corpus))]
    columns = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    return Table(columns, formats={"line": "d"})


def _columns(corpus: Corpus, index: int) -> dict[str, Any]:
    text = corpus[index]
    ids, origins = corpus.tokens.located(index)
    ends = ids == corpus.tokens.end
    # A sentence end gets a row of its own, even when the scan kept its period with a word.
    firsts = np.flatnonzero((np.diff(origins, prepend=-1) > 0) | ends)
    pieces, stops = origins[firsts], np.append(firsts[1:], len(ids))
    kinds = 2 * text.ids[pieces].astype(np.int64) + ends[firsts]
    _, examples, kind_of_row = np.unique(kinds, return_index=True, return_inverse=True)

    written = text.scan.pieces()
    words, tokens = np.empty((2, len(examples)), object)
    for kind, row in enumerate(examples.tolist()):
        piece = unicodedata.normalize("NFKC", written[text.ids[pieces[row]]])
        words[kind] = _word(piece, ends[firsts[row]], text.pretokenized)
        tokens[kind] = _spelled(corpus, ids[firsts[row] : stops[row]], words[kind])
    return {
        "text": np.repeat(np.array([text.name], object), len(firsts)),
        "line": text.lines(text.offsets()[pieces]),
        "word": words[kind_of_row],
        "tokens": tokens[kind_of_row],
    }


def _word(piece: str, is_end: bool, pretokenized: bool) -> str:
    if is_end:
        return piece[-1] if piece[-1] in ".?!" and not pretokenized else ""
    return piece if pretokenized else piece.removesuffix(".")


def _spelled(corpus: Corpus, ids: Matrix, word: str) -> str:
    tokens = " ".join(corpus.tokens.vocabulary[each] for each in ids.tolist())
    # A character whose script was folded is shown as the text wrote it.
    return word if len(word) == len(tokens) == 1 and word.lower() == word.upper() else tokens


def _commonest(corpus: Corpus) -> Bars:
    stream = corpus.tokens
    tokens = [each for each in stream.most_frequent(_CHARTED) if each != SENTENCE_END]
    counts = stream.totals[stream.lookup(tokens)]
    caption = f"As the {corpus.tokenizer.name} tokenizer cuts the texts, without sentence ends."
    labels = stream.spellings(tokens)
    return Bars("The commonest tokens", labels, counts, value_label="count", caption=caption)
