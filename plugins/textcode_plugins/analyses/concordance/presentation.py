"""Occurrences as a Result."""

import unicodedata
from collections import Counter
from collections.abc import Callable
from functools import cache, partial
from itertools import chain
from typing import Any

import numpy as np

from textcode.plugin import Bars, Dispersion, Matrix, Result, Table, listed, parallel_map
from textcode_plugins.analyses.concordance.occurrences import Occurrences

PER = 1000
_RATE = {"rate": ".3f"}
# Past this many, the chart leaves out the strips that are empty.
MOST_STRIPS = 120


def present(found: Occurrences, sort: str | None, width: int) -> Result:
    corpus, total = found.corpus, int(found.counts.sum())
    lines = cache(partial(_lines, found, sort, width))
    tables: dict[str, Callable[[], Table]] = {
        "lines": lines,
        "authors": partial(_by_author, found),
        "texts": partial(_by_text, found),
        "forms": lambda: _forms(lines()),
    }
    charts: dict[str, Any] = {"dispersion": partial(_dispersion, found)}
    if len(corpus.authors) > 1:
        charts["rates"] = partial(_rates, found)
    words = int(corpus.words.lengths.sum())
    rate = PER * total / max(words, 1)
    return Result(
        _answer(found),
        {"occurrences": total, "texts": len(corpus), "texts_with_it": len(found.hits)}
        | {"words": words, "rate": rate},
        tables,
        charts,
        method="Whole words were matched in any letter case, "
        f"{'with' if found.punctuation else 'without'} regard to punctuation. Occurrences of one "
        "query do not overlap. Rates are per 1,000 words.",
        show=["lines", "authors"] if total and len(corpus.authors) > 1 else ["lines"],
        highlights={
            "Occurrences": f"{total:,}",
            "Texts with any": f"{len(found.hits):,} of {len(corpus):,}",
            "Per 1,000 words": f"{rate:.3f}" if rate >= 0.01 else f"{rate:.5f}",
        },
        settings="Whole words, in any letter case"
        + ("." if found.punctuation else " and across punctuation."),
    )


def _named(found: Occurrences) -> str:
    return listed([f'"{query.typed}"' for query in found.queries])


def _answer(found: Occurrences) -> str:
    corpus, totals = found.corpus, found.counts.sum(axis=0).tolist()
    where = corpus[0].name if len(corpus) == 1 else f"these {len(corpus):,} texts"
    if found.hits:
        some = f"{len(found.hits):,} of " if len(found.hits) < len(corpus) else ""
        counted = zip(found.queries, totals, strict=True)
        each = [f'"{query.typed}" occurs {_times(total)}' for query, total in counted]
        return f"In {some}{where}, {listed(each)}."
    answer = f"{_named(found)} {'does' if len(totals) == 1 else 'do'} not occur in {where}."
    phrases = [q.typed for q in found.queries if len(q.fits) > 1 and any(map(str.isalnum, q.typed))]
    if found.punctuation and phrases and (loose := Occurrences(corpus, phrases, False)).hits:
        answer += f" With --no-punctuation, it is found {_times(int(loose.counts.sum()))}."
    return answer


def _times(count: int) -> str:
    return {0: "nowhere", 1: "once", 2: "twice"}.get(count, f"{count:,} times")


def _lines(found: Occurrences, sort: str | None, width: int) -> Table:
    by_text = parallel_map(partial(found.lines, margin=width), found.hits, "Quoting")
    lines = list(chain.from_iterable(by_text))
    columns: dict[str, Matrix] = {
        "text": np.repeat(np.array(found.corpus.names, object), found.counts.sum(axis=1)),
        "line": np.array([each.line for each in lines], int),
        "left": np.array([each.left.strip() for each in lines], object),
        "match": np.array([each.match for each in lines], object),
        "right": np.array([each.right.strip() for each in lines], object),
    }
    shown = tuple(columns)
    if len(found.queries) > 1:
        numbers = [hits.queries for hits in found.hits.values()] or [np.empty(0, int)]
        columns["query"] = np.array([q.typed for q in found.queries], object)[np.hstack(numbers)]
    if sort and lines:
        order = _order(found, sort)
        columns = {name: column[order] for name, column in columns.items()}
    show = shown[1:] if len(found.corpus) == 1 else shown
    return Table(columns, "In context", show, formats={"line": "d"}, keyword="match")


def _order(found: Occurrences, side: str) -> Matrix:
    ids = np.concatenate([getattr(hits, side) for hits in found.hits.values()])
    distinct, places = np.unique(ids, return_inverse=True)
    vocabulary = found.corpus.marks.vocabulary
    words = [_dictionary_key(vocabulary[each] if each >= 0 else "") for each in distinct.tolist()]
    ranks = np.argsort(sorted(range(len(words)), key=words.__getitem__))
    return np.lexsort(ranks[places.reshape(ids.shape)].T[::-1])


def _dictionary_key(word: str) -> tuple[str, str]:
    """Accents only break ties, so that `été` stands among the words in e."""
    letters = unicodedata.normalize("NFD", word)
    return "".join(each for each in letters if not unicodedata.combining(each)), word


def _rated(
    found: Occurrences, names: dict[str, list[Any]], counts: Matrix, words: Matrix, title: str
) -> Table:
    """A row for each query and each text or author."""
    queries = [query.typed for query in found.queries]
    columns: dict[str, Any] = {name: column * len(queries) for name, column in names.items()}
    if len(queries) > 1:
        columns["query"] = np.repeat(np.array(queries, object), len(words))
    columns |= {
        "count": counts.T.ravel(),
        "words": np.tile(words, len(queries)),
        "rate": (PER * counts.T / np.maximum(words, 1)).ravel(),
    }
    return Table(columns, f"{title} (rates per 1,000 words)", formats=_RATE)


def _by_text(found: Occurrences) -> Table:
    corpus = found.corpus
    names: dict[str, list[Any]] = {"text": corpus.names, "author": [t.author for t in corpus]}
    return _rated(found, names, found.counts, corpus.words.lengths, "By text")


def _pooled(found: Occurrences) -> tuple[list[str | None], Matrix, Matrix]:
    """The authors from the highest rate down, with their counts and their numbers of words."""
    corpus = found.corpus
    authors = list(dict.fromkeys(text.author for text in corpus))
    places = {author: place for place, author in enumerate(authors)}
    sums = np.zeros((len(authors), len(found.queries) + 1), np.int64)
    rows = np.column_stack([found.counts, corpus.words.lengths])
    np.add.at(sums, [places[text.author] for text in corpus], rows)
    order = np.argsort(-sums[:, :-1].sum(axis=1) / np.maximum(sums[:, -1], 1), kind="stable")
    return [authors[each] for each in order], sums[order, :-1], sums[order, -1]


def _by_author(found: Occurrences) -> Table:
    authors, counts, words = _pooled(found)
    return _rated(found, {"author": authors}, counts, words, "By author")


def _forms(lines: Table) -> Table:
    forms: Counter[str] = Counter()
    for match, count in Counter(lines.columns["match"]).items():
        forms[match.lower()] += count
    rows = sorted(forms.items(), key=lambda row: (-row[1], row[0]))
    return Table.of_rows(("form", "count"), rows, title="What was matched")


def _dispersion(found: Occurrences) -> Dispersion:
    corpus, everywhere = found.corpus, found.counts.size <= MOST_STRIPS
    labels, places, authors = [], [], []
    for index, number in np.argwhere(found.counts + everywhere).tolist():
        text, typed, hits = corpus[index], found.queries[number].typed, found.hits.get(index)
        named = typed if len(corpus) == 1 else f"{text.name}: {typed}"
        labels.append(named if len(found.queries) > 1 else text.name)
        places.append(hits.places[hits.queries == number] if hits else np.empty(0))
        authors.append(text.author if len(corpus) > 1 else None)
    return Dispersion(
        f"Occurrences of {_named(found)}" + (f" in {corpus[0].name}" if len(corpus) == 1 else ""),
        labels,
        places,
        authors,
        questioned="questioned",
        caption="Each strip is a text from start to end, and each stroke an occurrence. The count "
        f"is on the right.{'' if everywhere else ' Empty strips are left out.'}",
    )


def _rates(found: Occurrences) -> Bars:
    authors, counts, words = _pooled(found)
    rates = PER * counts / np.maximum(words, 1)[:, None]
    queries = [query.typed for query in found.queries]
    names = [author or "(questioned)" for author in authors]
    return Bars(
        f"Rates of {_named(found)} by author",
        [name if place == 0 else "" for name in names for place in range(len(queries))],
        rates.ravel(),
        queries * len(names) if len(queries) > 1 else None,
        value_label="per 1,000 words",
        caption="Each author's texts are pooled.",
    )
