"""Every witness's testimony on some texts, which is all that the calibration reads."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from textcode.plugin import (
    Classifier,
    Corpus,
    Matrix,
    Measure,
    State,
    batches,
    equal_spans,
    parallel_map,
)
from textcode_plugins.attribution.attributor.training import is_joint, lead_of
from textcode_plugins.attribution.held_out import HeldOutScores, checked_scores
from textcode_plugins.attribution.witnesses import panel
from textcode_plugins.attribution.witnesses.view import Testimony

SHORTEST = 100
# Each batch pays for a pass over the vocabulary, so batches are large.
BATCH_WORDS = 2_000_000


@dataclass(frozen=True)
class Hearing:
    """Authors are the candidates first, and then the background."""

    # The ranking: a row for each text and a column for each author.
    scores: Matrix
    lead: Testimony
    views: Mapping[str, Testimony]
    # The words of each text, and the works and words of each author.
    lengths: Matrix
    works: Matrix
    words: Matrix
    # The texts for which the known authors' spellings leave only plain words to speak.
    respelt: Matrix

    def of_plain_words(self) -> Hearing:
        plain = self.views[panel.WORDS]
        assert plain.scores is not None
        return replace(self, scores=plain.scores, lead=plain, views={panel.WORDS: plain})


def hear(method: Classifier | Measure, known: State, edition: State, texts: Corpus) -> Hearing:
    """`known` is the attributor's state, and `edition` what it learnt of one edition."""
    views = {} if texts.is_table else panel.testify(edition["views"], texts)
    lengths = texts.words.lengths
    scores, respelt = np.zeros((len(texts), 1)), np.zeros(len(texts), bool)
    lead = Testimony()
    if edition["classifier"] is not None:
        record = edition["held_out"] and HeldOutScores(**edition["held_out"])
        longest = int(record.lengths.max()) if record else int(lengths.max())
        count = len(known["books"])
        scores = mean_scores(lead_of(method), edition["classifier"], texts, count, longest)
        lead = Testimony(scores, record or None)
        if is_joint(method):
            ridge = scores / edition["classifier"]["unit"]
            scores, respelt = panel.joint_scores(ridge, views, edition["views"])
    return Hearing(scores, lead, views, lengths, np.array(known["books"]), known["words"], respelt)


def mean_scores(
    classifier: Classifier, state: State, texts: Corpus, authors: int, longest: int
) -> Matrix:
    """A text far longer than any that was tested gets the mean over passages of that length."""
    lengths = texts.words.lengths
    counts = np.maximum(1, lengths // max(SHORTEST, longest) * (not texts.is_table))
    parts = texts.excerpts(equal_spans(lengths, counts)) if counts.max() > 1 else texts
    work = partial(_score_batch, classifier, state, parts, authors)
    sizes = np.repeat(lengths // counts, counts)
    scores = np.vstack(parallel_map(work, batches(sizes, BATCH_WORDS), "Scoring", portable=True))
    means: Matrix = np.add.reduceat(scores, np.cumsum(counts) - counts) / counts[:, None]
    return means


def _score_batch(
    classifier: Classifier, state: State, texts: Corpus, authors: int, batch: range
) -> Matrix:
    some = texts if len(batch) == len(texts) else texts.select(batch)
    return checked_scores(classifier.scores(state, some), len(batch), authors)
