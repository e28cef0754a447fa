"""Cross-validation as tables and charts."""

from __future__ import annotations

from collections import Counter
from itertools import groupby

import numpy as np

from textcode.plugin import HeatMap, Lines, Result, Series, Table, listed
from textcode_plugins.attribution.evaluate.validation import Outcome

_BANDS = (0, 0.3, 0.5, 0.7, 0.9, 0.99, 1)
_USUAL_LENGTH = 1000


def present(authors: list[str], outcomes: list[Outcome]) -> Result:
    methods = {name: list(each) for name, each in groupby(outcomes, lambda each: each.method)}
    mains = [
        min(each, key=lambda outcome: (not outcome.whole, abs(outcome.words - _USUAL_LENGTH)))
        for each in methods.values()
    ]
    best, *others = sorted(mains, key=lambda outcome: -outcome.right.mean())
    low, high = best.interval()
    unit = "held-out texts" if best.whole else f"{best.words:,}-word passages of held-out books"
    answer = (
        f"Among {len(authors):,} authors, {best.method} names the right one for "
        f"{best.right.mean():.0%} of {unit} (95% interval {low:.0%} to {high:.0%})"
    )
    rivals = listed([f"{each.method} for {each.right.mean():.0%}" for each in others])
    calibration = _calibration(methods)
    return Result(
        f"{answer}; {rivals}." if others else f"{answer}.",
        {
            "authors": len(authors),
            "books": best.books,
            "best_method": best.method,
            "words": best.words,
            "accuracy": best.right.mean(),
            "chance": 1 / len(authors),
        },
        {
            "accuracy": _accuracy(outcomes),
            "confusion": _confusion(authors, outcomes),
            "mistakes": _mistakes(authors, best),
            "calibration": calibration,
        },
        {
            "accuracy": _accuracy_chart(methods),
            "confusion": lambda: _confusion_chart(authors, best),
            "calibration": _calibration_chart(calibration),
        },
        method="Each book of an author with several was held out once, whole and with any copies "
        "of it, and evenly spaced passages of it were attributed from the remaining books. "
        "Intervals are Wilson's, allowing for the likeness of passages from one book. "
        "Probabilities were calibrated on the other folds; the true author was always known.",
        highlights={
            "Right first author": f"{best.right.mean():.1%}",
            "Best method": best.method,
            "Authors": f"{len(authors):,}",
            "Books tested": f"{best.books:,}",
        },
        show=["accuracy"] if best.right.all() else ["accuracy", "mistakes"],
    )


def _accuracy(outcomes: list[Outcome]) -> Table:
    return Table.of_rows(
        ("method", "words", "accuracy", "low", "high", "passages", "books", "whole_texts"),
        (
            (o.method, o.words, o.right.mean(), *o.interval(), len(o.trials), o.books, o.whole)
            for o in outcomes
        ),
        show=("method", "words", "accuracy", "low", "high", "passages", "books"),
        limit=50,
        formats=dict.fromkeys(("accuracy", "low", "high"), ".1%"),
    )


def _pairs(outcome: Outcome) -> list[tuple[int, int, int, float]]:
    """Each true author and guess, how often, and as what share of the author's passages."""
    truths = outcome.trials.authors.tolist()
    pairs, totals = (
        Counter(zip(truths, outcome.trials.guesses.tolist(), strict=True)),
        Counter(truths),
    )
    return [(*pair, count, count / totals[pair[0]]) for pair, count in sorted(pairs.items())]


def _confusion(authors: list[str], outcomes: list[Outcome]) -> Table:
    return Table.of_rows(
        ("method", "words", "author", "given_to", "passages", "share"),
        (
            (outcome.method, outcome.words, authors[truth], authors[guess], *counts)
            for outcome in outcomes
            for truth, guess, *counts in _pairs(outcome)
        ),
        title="To whom each author's passages were given",
        formats={"share": ".0%"},
    )


def _mistakes(authors: list[str], outcome: Outcome) -> Table:
    wrong = [
        (authors[a], authors[b], count, share) for a, b, count, share in _pairs(outcome) if a != b
    ]
    return Table.of_rows(
        ("author", "given_to", "passages", "share"),
        sorted(wrong, key=lambda row: -row[2]),
        title=f"The commonest mistakes of {outcome.method} at {outcome.words:,} words",
        limit=5,
        formats={"share": ".0%"},
    )


def _calibration(methods: dict[str, list[Outcome]]) -> Table:
    rows = []
    for method, outcomes in methods.items():
        stated = np.concatenate([outcome.confidence() for outcome in outcomes])
        right = np.concatenate([outcome.right for outcome in outcomes])
        bands = np.where(np.isnan(stated), -1, np.digitize(stated, _BANDS[1:-1]))
        for band in np.unique(bands[bands >= 0]):
            inside = bands == band
            means = stated[inside].mean(), right[inside].mean()
            rows.append((method, *map(float, _BANDS[band : band + 2]), int(inside.sum()), *means))
    shares = ("from", "to", "probability", "accuracy")
    return Table.of_rows(
        ("method", *shares[:2], "passages", *shares[2:]),
        rows,
        title="How often guesses of each probability were right",
        formats=dict.fromkeys(shares, ".0%"),
    )


def _accuracy_chart(methods: dict[str, list[Outcome]]) -> Lines:
    return Lines(
        "Accuracy on held-out books",
        [
            Series(
                name, [each.words for each in outcomes], [each.right.mean() for each in outcomes]
            )
            for name, outcomes in methods.items()
        ],
        x_label="words in a passage",
        y_label="share given to the right author",
        log_x=True,
        caption="Read off the length of your questioned text to see how far to trust a method.",
    )


def _confusion_chart(authors: list[str], outcome: Outcome) -> HeatMap:
    shares = np.zeros((len(authors), len(authors)))
    for truth, guess, _, share in _pairs(outcome):
        shares[truth, guess] = share
    shares[shares.sum(axis=1) == 0] = np.nan
    return HeatMap(
        f"Confusions of {outcome.method} at {outcome.words:,} words",
        authors,
        authors,
        shares,
        value_label="share of the author's passages",
        row_label="true author",
        column_label="given to",
        caption="The diagonal is right. A dark cell elsewhere is a pair that the method confuses.",
    )


def _calibration_chart(calibration: Table) -> Lines:
    series = []
    for method, group in groupby(calibration, lambda row: row["method"]):
        stated, right = zip(*((row["probability"], row["accuracy"]) for row in group), strict=True)
        series.append(Series(method, stated, right))
    return Lines(
        "Is the confidence earned?",
        [*series, Series("perfect calibration", [0, 1], [0, 1])],
        x_label="stated probability",
        y_label="share that was right",
        caption="A method is overconfident where it falls below the straight line.",
    )
