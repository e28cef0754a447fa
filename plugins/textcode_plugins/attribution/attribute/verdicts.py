"""A judgement as verdicts, tables and charts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from itertools import groupby
from typing import Any

import numpy as np

from textcode.plugin import Chart, Corpus, HeatMap, Matrix, Result, Table, listed
from textcode_plugins.attribution.attribute import testimony
from textcode_plugins.attribution.attribute.evidence import Evidence
from textcode_plugins.attribution.attribute.rolling import rolling_chart
from textcode_plugins.attribution.attribute.rounding import VerdictTable
from textcode_plugins.attribution.attributor.judgement import Judgement
from textcode_plugins.attribution.attributor.trained import TrainedAttributor, reliability

VERDICTS = ATTRIBUTED, UNCERTAIN, NONE = "attributed", "uncertain", "none of these"
# The probability that an author needs, and that "someone else" needs.
ENOUGH, ENOUGH_FOR_NONE = 0.8, 0.7
_CHARTED_TEXTS = 60
# Beside longer names, a terminal has no room for the agreement.
_NARROW = 16


def present(
    attributor: TrainedAttributor, judgement: Judgement, cut: tuple[Corpus, Corpus] | None
) -> Result:
    """`cut` is the questioned works and their passages, if they were split."""
    texts, authors = judgement.texts, np.array(attributor.authors, object)
    ranking = np.argsort(-judgement.scores, axis=1, kind="stable")
    verdicts = _verdicts(judgement, authors, ranking)
    pairs = [(one, other) for one, other in ranking[:, :2].tolist()] if len(authors) > 1 else []
    evidence = Evidence(attributor, texts, pairs)
    tables: dict[str, Table | Callable[[], Table]] = {
        "verdicts": verdicts,
        "evidence": evidence.table,
        "rates": evidence.rates,
        "candidates": lambda: _candidates(judgement, authors, ranking),
        "witnesses": lambda: testimony.witnesses(attributor, judgement),
        "stability": lambda: testimony.stability(
            authors.tolist(), judgement, ranking[:, 0].tolist()
        ),
        "reliability": reliability(judgement.findings[0].records),
    }
    charts: dict[str, Chart | Callable[[], Chart]] = {}
    show = ["verdicts"]
    if cut:
        tables["stretches"] = _stretches(judgement, verdicts)
        said = np.array(verdicts["verdict"])
        given = np.where(said == NONE, len(authors), ranking[:, 0]), said == UNCERTAIN
        charts["rolling"] = lambda: rolling_chart(*cut, judgement, attributor.authors, *given)
        show = ["stretches", "chart:rolling"] if len(texts) > 1 else show
    elif len(texts) == 1 and pairs:
        charts["evidence"] = evidence.chart
        show += ["evidence"] if judgement.notes[0] is None else []
    charts["probabilities"] = lambda: _heat_map(judgement, authors)

    tested = sorted(filter(None, judgement.reliabilities()))
    trials = tested[len(tested) // 2] if tested else None
    tally = Counter(verdicts["verdict"])
    summary = {
        "method": attributor.method.name,
        "authors": len(authors),
        "texts": len(texts),
        **{verdict.replace(" ", "_"): tally[verdict] for verdict in VERDICTS},
        "accuracy": trials and trials.accuracy,
        "accuracy_words": trials and trials.words,
    }
    method = (
        f"{attributor.method.summary()} This method ({attributor.method.name}) scored "
        f"{len(authors)} known authors. The testimony of all the witnesses was turned into "
        "probabilities by a calibration fitted on simulated disputes, with a prior chance of "
        f"{judgement.absent:.0%} that the author is none of the known. A text is attributed at a "
        f"probability of {ENOUGH:.0%}, and given to none of these at {ENOUGH_FOR_NONE:.0%}."
    )
    answer = _answer(verdicts, "passages" if cut else "texts")
    highlights = {verdict.capitalize(): f"{tally[verdict]:,}" for verdict in VERDICTS}
    if len(texts) == 1:
        chance = verdicts.cell("probability", verdicts["probability"][0])
        highlights = {"First author": verdicts["author"][0], "Probability": chance}
    highlights["Candidates"] = f"{len(authors):,}"
    return Result(answer, summary, tables, charts, method=method, show=show, highlights=highlights)


def _verdicts(judgement: Judgement, authors: Matrix, ranking: Matrix) -> Table:
    rows, has_rivals = np.arange(len(ranking)), len(authors) > 1
    best, second, nothing = ranking[:, 0], ranking[:, :2][:, -1], [None] * len(ranking)
    probabilities, lengths = judgement.probabilities, judgement.texts.words.lengths
    enough = [probabilities[rows, best] >= ENOUGH, 1 - judgement.present >= ENOUGH_FOR_NONE]
    columns: dict[str, Any] = {
        "text": judgement.texts.names,
        "author": authors[best],
        "probability": probabilities[rows, best],
        "verdict": np.select(np.array(enough) & judgement.sound, [ATTRIBUTED, NONE], UNCERTAIN),
        "runner_up": authors[second] if has_rivals else nothing,
        "runner_up_probability": probabilities[rows, second] if has_rivals else nothing,
        "someone_else": 1 - judgement.present,
        "among_candidates": judgement.among[rows, best],
        "agreement": testimony.agreement(judgement, best.tolist()),
        "accuracy": [trials and trials.accuracy for trials in judgement.reliabilities()],
        "words": lengths,
        "note": judgement.notes,
    }
    shown = ("text", "author", "probability", "verdict", "runner_up")
    shares = ("someone_else", "among_candidates", "agreement", "accuracy", "runner_up_probability")
    return VerdictTable(
        columns,
        show=shown if max(map(len, judgement.texts.names)) > _NARROW else (*shown, "agreement"),
        formats=dict.fromkeys(("probability", *shares), ".0%"),
        thresholds={
            "probability": (ENOUGH, 1),
            "someone_else": (ENOUGH_FOR_NONE, 1),
            "among_candidates": (1,),
        },
    )


def _answer(verdicts: Table, unit: str) -> str:
    if len(verdicts) == 1:
        row = verdicts[0]
        name, author = row["text"], row["author"]
        chance = verdicts.cell("probability", row["probability"])
        if row["verdict"] == ATTRIBUTED:
            return f"{name} is attributed to {author}, with a probability of {chance}."
        if row["verdict"] == NONE:
            return f"{name} is probably by none of the known authors; {author} comes nearest."
        return f"Who wrote {name} is uncertain; {author} comes first, at {chance}."
    parts = []
    for verdict in VERDICTS:
        named = Counter(row["author"] for row in verdicts if row["verdict"] == verdict)
        count = named.total()
        if not count:
            continue
        counted = f"{count:,} {'is' if count == 1 else 'are'}"
        whom = listed([f"{author} ({n:,})" for author, n in named.most_common()], 2)
        if len(named) == 1 or len(named) > 3:
            whom = next(iter(named)) if len(named) == 1 else f"{len(named):,} different authors"
        if verdict == ATTRIBUTED:
            parts.append(f"{counted} attributed to {whom}")
        elif verdict == UNCERTAIN:
            parts.append(
                f"{counted} uncertain" + (f", with {whom} first" if len(named) < 3 else "")
            )
        else:
            parts.append(f"{counted} probably by none of the known authors")
    said = parts[:1] if ATTRIBUTED in verdicts["verdict"] else parts
    return f"Of {len(verdicts):,} {unit}, {'; '.join(said)}."


def _candidates(judgement: Judgement, authors: Matrix, ranking: Matrix) -> Table:
    return Table(
        {
            "text": np.repeat(np.array(judgement.texts.names, object), len(authors)),
            "rank": np.tile(np.arange(1, len(authors) + 1), len(ranking)),
            "author": authors[ranking].ravel(),
            "probability": np.take_along_axis(judgement.probabilities, ranking, 1).ravel(),
            "score": np.take_along_axis(judgement.scores, ranking, 1).ravel(),
        },
        title="Every candidate for each text",
        formats={"probability": ".1%"},
    )


def _stretches(judgement: Judgement, verdicts: Table) -> Table:
    """Runs of neighbouring passages with the same first author, or with none."""
    rows = []
    passages = zip(judgement.texts, verdicts, strict=True)
    for (book, author), group in groupby(
        passages, lambda each: (each[0].book, each[1]["verdict"] != NONE and each[1]["author"])
    ):
        texts, judged = zip(*group, strict=True)
        attributed = sum(row["verdict"] == ATTRIBUTED for row in judged)
        chance = np.mean([row["probability" if author else "someone_else"] for row in judged])
        span = (text.labels.get("scene") or text.number or 1 for text in (texts[0], texts[-1]))
        rows.append((book, *span, author or NONE, attributed, chance))
    return VerdictTable.of_rows(
        ("text", "first", "last", "author", "attributed", "probability"),
        rows,
        title="Stretches of passages with one likeliest author",
        formats={"probability": ".0%"},
        thresholds={"probability": (ENOUGH, 1)},
    )


def _leading(judgement: Judgement, most: int) -> Matrix:
    return np.argsort(-judgement.probabilities.sum(axis=0), kind="stable")[:most]


def _heat_map(judgement: Judgement, authors: Matrix) -> HeatMap:
    columns, rows = np.sort(_leading(judgement, _CHARTED_TEXTS)), slice(_CHARTED_TEXTS)
    cut = len(judgement.texts) > _CHARTED_TEXTS
    return HeatMap(
        "The probability of each author",
        judgement.texts.names[rows],
        [*authors[columns], "someone else"],
        np.column_stack([judgement.probabilities[rows, columns], 1 - judgement.present[rows]]),
        value_label="probability",
        caption="Each row is a questioned text, and darker is likelier."
        + (f" These are the first {_CHARTED_TEXTS} texts." if cut else ""),
    )
