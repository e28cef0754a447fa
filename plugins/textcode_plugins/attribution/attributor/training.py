"""Learning the known authors, and testing the method on them."""

from __future__ import annotations

from dataclasses import asdict

import numpy as np

from textcode.plugin import Classifier, Corpus, Measure, State, parallel_map
from textcode_plugins.attribution.attributor import deltas, likeness, screening
from textcode_plugins.attribution.attributor.calibration import Calibration
from textcode_plugins.attribution.attributor.nearest import as_classifier
from textcode_plugins.attribution.attributor.trials import Shelf, labelled

LENGTHS = (100, 250, 500, 1000, 2000, 5000)
# For each length: at most this many passages, words in all, and passages of one text.
MOST_PASSAGES, MOST_WORDS, MOST_OF_TEXT = 600, 500_000, 12


def train(method: Classifier | Measure, corpus: Corpus) -> State:
    known = labelled(corpus)
    steps = (Shelf, screening.learn, deltas.learn)
    shelf, screen, profiles = parallel_map(lambda step: step(known), steps, "Reading the authors")
    assert isinstance(shelf, Shelf)
    lengths = shelf.lengths(LENGTHS) or [int(np.median(known.words.lengths))]
    state: State = {
        "authors": known.authors,
        "books": [len(books) for books in shelf.written],
        "words": np.bincount(shelf.authors, known.words.lengths).astype(np.int64),
        "screen": screen,
        "deltas": profiles,
        "likeness": likeness.learn(shelf, lengths),
        "classifier": None,
        "calibrations": [],
    }
    if len(known.authors) > 1:
        spans = {
            length: shelf.spans(length, min(MOST_PASSAGES, MOST_WORDS // length), MOST_OF_TEXT)
            for length in lengths
        }
        # The first fold goes without nothing, and is the attributor itself.
        folds = [[], *shelf.held_out(strangers=True)]
        trials, (state["classifier"], *_) = shelf.test(as_classifier(method), spans, folds)
        fitted = [Calibration.fit(trials.where(trials.lengths == n), n) for n in lengths]
        state["calibrations"] = [asdict(each) for each in [c for c in fitted if c.books] or fitted]
    return state
