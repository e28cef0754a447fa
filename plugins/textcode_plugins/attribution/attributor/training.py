"""Learning the known authors, and testing the method on them."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from textcode.plugin import (
    Classifier,
    Corpus,
    Measure,
    State,
    equal_spans,
    parallel_map,
    trait_counts,
)
from textcode_plugins.attribution.attributor import screening, stability
from textcode_plugins.attribution.held_out import HeldOutScores, score_folds
from textcode_plugins.attribution.nearest import as_classifier
from textcode_plugins.attribution.witnesses import Witnesses, panel
from textcode_plugins.attribution.works import BACKGROUND, Works

LENGTHS = (100, 250, 500, 1000, 2000, 5000)
# For each length: at most this many passages, this many of one text, and this share of the words.
MOST_PASSAGES, LEAST_PASSAGES, MOST_OF_TEXT, SHARE_TESTED = 300, 12, 12, 1 / 8
MOST_TESTED_WORDS, LARGE = 200_000, 4_000_000
# A fold goes without up to this share of an author's works, and one that tests this many is enough.
WITHHELD, ENOUGH_WORKS = 1 / 4, 60


def lead_of(method: Classifier | Measure) -> Classifier:
    """The classifier that testifies beside the views."""
    return method.ridge if isinstance(method, Witnesses) else as_classifier(method)


def is_joint(method: Classifier | Measure) -> bool:
    """Whether the views have a vote in the ranking, beside their say in the probability."""
    return isinstance(method, Witnesses) and method.is_joint


def survey(known: Corpus) -> State:
    """What holds for every edition of the known texts."""
    works, screen = parallel_map(lambda step: step(known), (Works.of, screening.learn))
    assert isinstance(works, Works)
    return {
        "authors": [name for name in known.authors if not name.startswith(BACKGROUND)],
        "background": [name[1:] for name in known.authors if name.startswith(BACKGROUND)],
        "books": [len(books) for books in works.written],
        "words": np.bincount(works.authors, known.words.lengths).astype(np.int64),
        "works": {"books": works.books, "copies": works.copies},
        "traits": None if known.is_table else trait_counts(known),
        "screen": screen,
    }


def learn_edition(method: Classifier | Measure, works: Works) -> State:
    """The method, its record on held-out works, and the views, on the texts as they are read."""
    steps: tuple[Callable[[], State], ...] = (
        lambda: _learn_lead(lead_of(method), works),
        lambda: {
            "views": panel.fit(method, works, is_joint(method)),
            "deltas": stability.learn(works.known),
        },
    )
    # On a large corpus each step keeps the cores busy, and together they would need more memory.
    is_large = works.known.sizes.sum() > LARGE
    lead, others = [step() for step in steps] if is_large else parallel_map(lambda s: s(), steps)
    return lead | others


def _learn_lead(classifier: Classifier, works: Works) -> State:
    known = works.known
    if len(known.authors) < 2:
        return {"classifier": None, "held_out": None, "by_halves": False}
    if max(map(len, works.written)) > 1:
        # The first fold goes without nothing, and is the attributor itself.
        record, (state, *_) = _test(classifier, works, [[], *_withheld(works)])
        return {"classifier": state, "held_out": vars(record), "by_halves": False}
    learnt = {"classifier": classifier.fit(known), "held_out": None, "by_halves": True}
    if not known.is_table:
        halves = _halved(works)
        learnt["held_out"] = vars(_test(classifier, halves, _withheld(halves))[0])
    return learnt


def _withheld(works: Works) -> list[list[int]]:
    """Two folds: without each author's last works, and without their first."""
    several = [books for books in works.written if len(books) > 1]
    counts = [max(1, int(WITHHELD * len(books))) for books in several]
    last = [b for books, count in zip(several, counts, strict=True) for b in books[-count:]]
    first = [b for books, count in zip(several, counts, strict=True) for b in books[:count]]
    return [last] if len(last) >= ENOUGH_WORKS else [last, first]


def _halved(works: Works) -> Works:
    """Each author's only work as two, which shows how the scores scale but flatters them."""
    spans = equal_spans(works.known.sizes, 2)
    parts, authors = works.known.parts(spans), works.authors[spans[:, 0]]
    order = np.argsort(authors, kind="stable")
    ranks = np.argsort(order) - np.searchsorted(authors[order], authors)
    books = 2 * authors + (2 * ranks >= np.bincount(authors)[authors])
    return replace(works, known=parts, authors=authors, books=books, copies=books < 0)


def _test(
    classifier: Classifier, works: Works, folds: list[list[int]]
) -> tuple[HeldOutScores, list[State]]:
    tested, sizes = [book for fold in folds for book in fold], works.known.words.lengths
    if works.known.is_table:
        spans = {int(sizes.max()): works.spans(0, MOST_PASSAGES, 1, tested)}
        return score_folds(classifier, works, spans, folds)
    words = min(MOST_TESTED_WORDS, SHARE_TESTED * sizes.sum())
    least = max(LEAST_PASSAGES, min(len(tested), 2 * len(works.known.authors)))
    spans = {}
    for length in works.lengths(LENGTHS) or [max(1, int(np.median(sizes)))]:
        most = min(MOST_PASSAGES, max(least, int(words // length)))
        spans[length] = works.spans(length, most, MOST_OF_TEXT, tested)
    return score_folds(classifier, works, spans, folds)
