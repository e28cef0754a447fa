"""The statistics of texts as a Result."""

from functools import partial
from typing import Any

import numpy as np

from textcode.plugin import (
    Corpus,
    Lines,
    Matrix,
    Result,
    Scatter,
    Series,
    State,
    Table,
    caution,
    listed,
)
from textcode_plugins.analyses.describe.statistics import LONGEST_WORD, RICHNESS

# Seldom does a writer's mean pass 60 words, so a longer one means that the stops are missing.
LONGEST_MEAN_SENTENCE = 150
MOST_CURVES_TOGETHER, MOST_CURVES = 6, 36
_FORMATS = dict.fromkeys(["sentence_length", "sentence_sd", "yules_k", "mtld"], ".1f") | {
    "word_length": ".2f"
}
_SHOWN = ("words", "sentence_length", "word_length", "mattr", "yules_k")


def present(corpus: Corpus, measures: State, window: int) -> Result:
    authors = [text.author for text in corpus]
    columns = {"text": corpus.names, "author": authors, **_columns(measures)}
    columns["types"] = measures["types"]
    texts = Table(columns, "By text", ("text", *_SHOWN), formats=_FORMATS)
    names: list[str | None] = [*corpus.authors, *([None] if None in authors else [])]
    places = {name: place for place, name in enumerate(names)}
    members = np.array([places[author] for author in authors])
    pooled = _pooled(measures, members)
    by_author = Table(
        {"author": names, "texts": np.bincount(members), **_columns(pooled)},
        "By author",
        ("author", *_SHOWN),
        formats=_FORMATS,
    )
    whole = Table(_columns(_pooled(measures, np.zeros(len(corpus), int))))[0]
    _raise_doubts(corpus, columns, window)
    curves = (names, pooled) if corpus.authors else (corpus.names, measures)
    return Result(
        _answer(corpus, by_author if len(corpus.authors) > 1 else texts, whole),
        {"texts": len(corpus), "authors": len(corpus.authors), **whole},
        {"texts": texts, "authors": by_author, "word_lengths": partial(_word_lengths, *curves)},
        {"map": partial(_map, columns, window), "word_lengths": partial(_curves, *curves)},
        method="Sentence length is the mean number of words, and word length that of letters. "
        f"MATTR is the mean share of distinct words in a moving window of {window:,}. MTLD is the "
        "mean length of a run of words in which that share stays above 0.72. Both rise with "
        "richness. Yule's K is 10,000 times the chance that two words drawn at random are the "
        "same, averaged over stretches of about 5,000 words, and falls with richness. An author's "
        "richness is the mean over that author's texts, weighted by their words.",
        show=["authors", "texts"] if 1 < len(corpus.authors) < len(corpus) else ["texts"],
        highlights={
            "Words": f"{whole['words']:,}",
            "Sentences": f"{whole['sentences']:,}",
            "Words in a sentence": texts.cell("sentence_length", whole["sentence_length"]),
            "Letters in a word": texts.cell("word_length", whole["word_length"]),
        },
    )


def _columns(measures: State) -> dict[str, Matrix]:
    words, sentences = measures["words"], measures["sentences"]
    with np.errstate(all="ignore"):
        mean = words / sentences
        variance = (measures["sentence_squares"] - words * mean) / (sentences - 1)
        return {
            "words": words,
            "sentences": sentences,
            "sentence_length": mean,
            "sentence_sd": np.sqrt(variance.clip(0)),
            "word_length": measures["letters"] / words,
            **{name: measures[name] for name in RICHNESS},
        }


def _pooled(measures: State, groups: Matrix) -> State:
    """Sums are added up. Richness is averaged, since joined texts would mix their vocabularies."""

    def total(values: Matrix) -> Matrix:
        sums = np.zeros((groups.max() + 1, *values.shape[1:]), values.dtype)
        np.add.at(sums, groups, values)
        return sums

    pooled = {name: total(values) for name, values in measures.items() if name not in RICHNESS}
    for name in RICHNESS:
        weights = np.where(np.isnan(measures[name]), 0, measures["words"])
        with np.errstate(all="ignore"):
            pooled[name] = total(np.nan_to_num(measures[name]) * weights) / total(weights)
    return pooled


def _raise_doubts(corpus: Corpus, columns: dict[str, Any], window: int) -> None:
    if short := [corpus.names[i] for i in np.flatnonzero(columns["words"] < window)]:
        caution(f"No MATTR, as it is shorter than the --window of {window:,}: {listed(short)}.")
    endless = np.flatnonzero(columns["sentence_length"] > LONGEST_MEAN_SENTENCE)
    if len(endless):
        names = listed([corpus.names[index] for index in endless])
        caution(f"Hardly any sentence ends, so sentence length says nothing of style: {names}.")


def _answer(corpus: Corpus, compared: Table, whole: dict[str, Any]) -> str:
    where = corpus[0].name if len(corpus) == 1 else f"these {len(corpus):,} texts"
    answer = (
        f"In {where}, a sentence has on average {whole['sentence_length'] or 0:.1f} words, "
        f"and a word {whole['word_length'] or 0:.2f} letters."
    )
    name = next(iter(compared.columns))
    rows = [row for row in compared if row[name] and row["mattr"]]
    if len(rows) < 2:
        return answer
    longest, richest = (max(rows, key=lambda row: row[k]) for k in ("sentence_length", "mattr"))
    return (
        f"{answer} {longest[name]} has the longest sentences ({longest['sentence_length']:.1f}), "
        f"and {richest[name]} the richest vocabulary (MATTR {richest['mattr']:.3f})."
    )


def _shares(measures: State) -> Matrix:
    shares: Matrix = measures["word_lengths"] / np.maximum(measures["words"], 1)[:, None]
    return shares


def _word_lengths(names: list[Any], measures: State) -> Table:
    columns = {
        "name": np.repeat(np.array(names, object), LONGEST_WORD),
        "letters": np.tile(np.arange(1, LONGEST_WORD + 1), len(names)),
        "share": _shares(measures).ravel(),
    }
    title = f"Words of each length, with longer ones counted at {LONGEST_WORD}"
    return Table(columns, title, formats={"share": ".1%"})


def _map(columns: dict[str, Any], window: int) -> Scatter:
    return Scatter(
        "Sentence length and richness of vocabulary",
        columns["sentence_length"],
        columns["mattr"],
        columns["text"],
        columns["author"],
        x_label="words in a sentence",
        y_label="MATTR",
        to_scale=False,
        questioned="questioned",
        caption=f"Each point is a text. MATTR is the mean share of distinct words among {window:,} "
        "in a row, so a higher point has a richer vocabulary.",
    )


def _curves(names: list[Any], measures: State) -> Lines:
    letters, shares = range(1, LONGEST_WORD + 1), 100 * _shares(measures)
    curves = zip(names[:MOST_CURVES], shares, strict=False)
    cut = f" Only the first {MOST_CURVES} are drawn." if len(names) > MOST_CURVES else ""
    return Lines(
        "Word lengths",
        [Series(name or "questioned", letters, share) for name, share in curves],
        x_label="letters",
        y_label="% of words",
        panels=len(names) > MOST_CURVES_TOGETHER,
        caption=f"Mendenhall's curves. Longer words are counted at {LONGEST_WORD} letters.{cut}",
    )
