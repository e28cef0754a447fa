"""The result of `senses`."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

from textcode.plugin import Bars, Chart, Result, Table, listed
from textcode_plugins.models.elman.senses.tagging import SenseTagger

from .concordance import Citation, citations
from .sense_map import sense_map
from .usage import Usage

_FEW_WORDS = 30_000
_BY_WORDS = "the words around it, weighted by linear discriminant analysis to tell words apart"
_BY_PREDICTIONS = "the codes that an Elman model's networks predicted in its place"
_METHOD = (
    "Each occurrence was described by {}. Occurrences were clustered by merging k-means clusters. "
    "Senses were kept apart if their mean contexts were unlike and separate parts of the context "
    "agreed on them, unless their number was given. The method is textcode's own."
)


def present(
    tagger: SenseTagger, words: list[str], examples: int, surveyed: Sequence[str] = ()
) -> Result:
    """Describe these words: those asked for, or the most polysemous of those `surveyed`."""
    corpus, divisions = tagger.text.corpus, tagger.inventory.divisions
    shown = dict(zip(words, corpus.tokens.spellings(words), strict=True))
    tagger.assignments(words)
    concordance = _concordance(tagger, words, examples)
    tables: dict[str, Table | Callable[[], Table]] = {
        "senses": _senses(tagger, shown, concordance),
        "concordance": Table.of_rows(
            ("word", "sense", *Citation._fields),
            [(shown[w], s + 1, *line) for (w, s), lines in concordance.items() for line in lines],
            title="The most typical lines",
            show=("word", "sense", "context")[len(words) == 1 :],
            limit=60,
            formats={"line": "d"},
        ),
        "occurrences": partial(_occurrences, tagger, shown),
        "words": _words(tagger, surveyed or words, limit=len(words)),
    }
    polysemous = {word: shown[word] for word in words if len(divisions[word].mixture) > 1}
    charts: dict[str, Chart | Callable[[], Chart]] = {}
    if surveyed and words:
        scores = [divisions[word].polysemy for word in words]
        title = "The most polysemous words"
        charts["polysemy"] = Bars(
            title,
            list(shown.values()),
            scores,
            value_label="polysemy",
            caption="A word scores high if its senses are evenly used, distinct and stable.",
        )
    for number, word in enumerate(words[:3] if surveyed else words, 1):
        name = "map" if number == 1 else f"map-{shown[word]}"
        charts[name] = partial(sense_map, tagger, word, shown[word])
    show = ["words"] if surveyed else ["senses", "concordance"]
    if len(corpus) > 1 and polysemous:
        usage = Usage(tagger, polysemous)
        tables |= {"usage": usage.table, "differences": usage.differences}
        charts["usage"] = usage.chart
        show += [] if surveyed else ["differences"]
    found = sum(len(divisions[word].mixture) > 1 for word in surveyed or words)
    return Result(
        _survey_answer(shown, found, len(surveyed)) if surveyed else _answer(tagger, shown),
        {"words_examined": len(surveyed or words), "polysemous_words": found},
        tables,
        charts,
        list(_doubts(tagger, shown)),
        method=_METHOD.format(_BY_PREDICTIONS if tagger.uses_predictions else _BY_WORDS),
        show=show,
        highlights={
            "Words examined": f"{len(surveyed or words):,}",
            "With several senses": f"{found:,}",
        },
    )


def _answer(tagger: SenseTagger, shown: dict[str, str]) -> str:
    clauses = []
    for word, name in shown.items():
        senses, count = len(tagger.inventory.divisions[word].mixture), tagger.text.count(word)
        clauses.append(
            f"“{name}” {f'has {senses} senses' if senses > 1 else 'shows no second sense'} "
            f"in {count:,} occurrence{'s' * (count > 1)}"
        )
    return f"{listed(clauses)}."


def _survey_answer(shown: dict[str, str], found: int, examined: int) -> str:
    if not found:
        return f"No word shows several senses, of {examined:,} examined."
    return (
        f"Of {examined:,} common words examined, {found:,} {'have' if found > 1 else 'has'} "
        f"several senses; the most polysemous: {listed(list(shown.values())[:3])}."
    )


def _doubts(tagger: SenseTagger, shown: dict[str, str]) -> Iterator[str]:
    divisions = tagger.inventory.divisions
    if forced := [name for word, name in shown.items() if not divisions[word].supported]:
        yield (
            f"For {listed(forced)}, the texts do not bear out as many senses as were asked for: "
            "some may be one meaning in two settings."
        )
    if tagger.uses_predictions:
        yield (
            "An Elman model's predictions tell constructions apart, and seldom meanings. "
            "For meanings, drop --model."
        )
    if tagger.inventory.learnt_from < _FEW_WORDS:
        yield f"From under {_FEW_WORDS:,} words, senses are unsure. Check the lines, or add text."


def _concordance(
    tagger: SenseTagger, words: list[str], examples: int
) -> dict[tuple[str, int], list[Citation]]:
    chosen = {}
    for word in words:
        assigned = tagger.assignment(word)
        # Identical contexts score alike, so a refrain is shown once.
        order = np.unique(-assigned.typicality, return_index=True)[1]
        for sense in np.unique(assigned.senses).tolist():
            chosen[word, sense] = assigned.positions[
                order[assigned.senses[order] == sense][:examples]
            ]
    lines = iter(citations(tagger.text, np.concatenate([np.empty(0, int), *chosen.values()])))
    return {key: [next(lines) for _ in positions] for key, positions in chosen.items()}


def _senses(
    tagger: SenseTagger, shown: dict[str, str], concordance: dict[tuple[str, int], list[Citation]]
) -> Table:
    rows = []
    for word, name in shown.items():
        neighbors, collocates = tagger.neighbors(word), tagger.collocates(word)
        counts = np.bincount(tagger.assignment(word).senses, minlength=len(neighbors))
        for sense, count in enumerate(counts.tolist()):
            example = next((line.context for line in concordance.get((word, sense), ())), None)
            alike, near = ", ".join(neighbors[sense]), ", ".join(collocates[sense])
            rows.append((name, sense + 1, count / counts.sum(), alike, example, count, near))
    return Table.of_rows(
        ("word", "sense", "share", "neighbors", "example", "occurrences", "collocates"),
        rows,
        show=("word", "sense", "share", "neighbors", "collocates"),
        limit=40,
        formats={"share": ".0%"},
    )


def _occurrences(tagger: SenseTagger, shown: dict[str, str]) -> Table:
    assigned = [tagger.assignment(word) for word in shown]

    def joined(column: str) -> Any:
        return np.concatenate([np.empty(0, int), *(getattr(each, column) for each in assigned)])

    lines = citations(tagger.text, joined("positions"))
    columns = {
        "text": [line.text for line in lines],
        "line": [line.line for line in lines],
        "word": [name for word, name in shown.items() for _ in range(tagger.text.count(word))],
        "sense": joined("senses") + 1,
        "confidence": joined("probabilities").round(3),
        "context": [line.context for line in lines],
    }
    return Table(columns, show=("text", "line", "sense", "context"), formats={"line": "d"})


def _words(tagger: SenseTagger, words: Sequence[str], limit: int) -> Table:
    divisions = tagger.inventory.divisions
    ranked = sorted(words, key=lambda word: -divisions[word].polysemy)
    names, rows = tagger.text.corpus.tokens.spellings(ranked), []
    for place, (word, name) in enumerate(zip(ranked, names, strict=True)):
        each = divisions[word]
        clues = tagger.neighbors(word) if place < limit else []
        rows.append(
            (
                *(name, tagger.text.count(word), len(each.mixture), each.polysemy),
                *(each.likeness, each.agreement),
                " | ".join(", ".join(sense[:2]) for sense in clues) or None,
            )
        )
    return Table.of_rows(
        ("word", "occurrences", "senses", "polysemy", "likeness", "agreement", "neighbors"),
        rows,
        show=("word", "occurrences", "senses", "neighbors"),
        limit=limit or 20,
    )
