"""Run queries against the index, and describe the passages found."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from textcode.plugin import (
    Corpus,
    Mark,
    Matrix,
    Model,
    Result,
    SavedModel,
    State,
    Table,
    Text,
    TextcodeError,
    cached,
    caution,
    excerpt,
    listed,
    nearest_names,
    one_line,
    parallel_map,
)

from .index import Index
from .marking import Marker
from .ranking import Ranker, best
from .running_terms import RunningTerms
from .words import words_in

_COLUMNS = (
    "query",
    "rank",
    "text",
    "line",
    "score",
    "excerpt",
    "first_line",
    "last_line",
    "passage",
)
_MARGIN = 40
_METHOD = (
    "Passages were ranked by the likelihood of the query's roots in the passage, its surroundings "
    "and its book, by shared word pairs, and by the cosine of mean word vectors from {}. The "
    "method is textcode's own."
)


@dataclass(frozen=True)
class _Hit:
    order: int
    query: str
    rank: int
    passage: int
    score: float
    marker: Marker


def search(
    corpus: Corpus, queries: Sequence[tuple[str, str]], top: int, words: int, model: Model | None
) -> Result:
    """Each query is its label and its words."""
    if isinstance(model, SavedModel):
        corpus = corpus.read_with(model.trained.tokenizer)
    index = _index(corpus, words, model)
    ranker, asked = Ranker(index), _as_terms(corpus, index, queries)
    ranked = parallel_map(lambda query: _top(ranker.scores(query[1]), top), asked, "Searching")
    by_text, count = defaultdict(list), 0
    for (label, terms), found in zip(asked, ranked, strict=True):
        marker = Marker(index, terms)
        for rank, (passage, score) in enumerate(found, 1):
            by_text[index.texts[passage]].append(_Hit(count, label, rank, passage, score, marker))
            count += 1
    rows: list[Any] = [None] * count
    for text, hits in sorted(by_text.items()):
        for hit, row in zip(hits, _rows(corpus, corpus[text], index, hits), strict=True):
            rows[hit.order] = row
    passages = len(index.texts)
    answer = (
        f"Of {passages:,} passage{'s' * (passages > 1)}, the nearest is in {rows[0][2]} "
        f"at line {rows[0][3]}."
        if len(asked) == 1
        else f"{passages:,} passage{'s were' if passages > 1 else ' was'} ranked "
        f"for each of {len(asked):,} queries."
    )
    table = Table.of_rows(
        _COLUMNS,
        rows,
        show=("query", "rank", "text", "line", "excerpt")[len(asked) == 1 :],
        limit=max(top, 30),
        formats={"line": "d", "first_line": "d", "last_line": "d", "score": ".2f"},
    )
    summary = {"passages": passages, "queries": len(asked)}
    source = (
        f"the {index.model} model" if index.model else "latent semantic analysis of these texts"
    )
    return Result(
        answer,
        summary,
        {"passages": table},
        method=_METHOD.format(source),
        highlights={"Passages": f"{passages:,}", "Queries": f"{len(asked):,}"},
    )


def _index(corpus: Corpus, words: int, model: Model | None) -> Index:
    def build() -> State:
        from .indexing import build_index

        return vars(build_index(corpus, words, model.fitted(corpus) if model else None))

    state = cached(("search", corpus, words, model), build)
    return Index(**{**state, "running": RunningTerms(*state["running"])})


def _as_terms(
    corpus: Corpus, index: Index, queries: Sequence[tuple[str, str]]
) -> list[tuple[str, list[int]]]:
    asked, refusals = [], []
    unknown: dict[str, str] = {}
    for label, string in queries:
        words = words_in(string, corpus.tokenizer)
        terms = [index.numbers.get(word.root, -1) for word in words]
        if max(terms, default=-1) >= 0:
            asked.append((label, terms))
            unknown |= {
                string[w.start : w.stop]: w.root for w in words if w.root not in index.numbers
            }
        elif words:
            refusals.append(
                f"No word of {label!r} is in these texts. {_near(words[0].root, index)}"
            )
        else:
            refusals.append(f"The query {label!r} has no words. Give at least one.")
    if not asked:
        raise TextcodeError(refusals[0])
    caution(*refusals)
    if unknown:
        hint = _near(min(unknown.values()), index) if len(unknown) == 1 else ""
        caution(f"Not in these texts, and so passed over: {listed(list(unknown))}. {hint}".strip())
    return asked


def _near(root: str, index: Index) -> str:
    # Comparing with every term would take longer than the search.
    return nearest_names(root, (t for t in index.terms if t[0] == root[0] or t[1:] == root[1:]))


def _top(scores: Matrix, top: int) -> list[tuple[int, float]]:
    places = best(scores, top)
    return list(zip(places.tolist(), scores[places].tolist(), strict=True))


def _rows(corpus: Corpus, text: Text, index: Index, hits: list[_Hit]) -> list[tuple[Any, ...]]:
    string, offsets, shown = text.document().text, [], []
    for hit in hits:
        start, stop = index.spans[hit.passage].tolist()
        words = words_in(string[start:stop], corpus.tokenizer)
        marks = [Mark(start + a, start + b, kind) for a, b, kind in hit.marker.marks(words)]
        offsets.append((marks[0].start, start, start + words[-1].start))
        shown.append((excerpt(string, marks, _MARGIN), one_line(string[start:stop])))
    lines = text.lines(np.array(offsets)).tolist()
    return [
        (hit.query, hit.rank, text.name, line, round(hit.score, 3), marked, first, last, whole)
        for hit, (line, first, last), (marked, whole) in zip(hits, lines, shown, strict=True)
    ]
