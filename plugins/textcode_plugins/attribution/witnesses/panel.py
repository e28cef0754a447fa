"""The views that testify beside a method, and their joint ranking."""

from __future__ import annotations

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from textcode.plugin import (
    Corpus,
    FeatureSet,
    Matrix,
    State,
    TextcodeError,
    batches,
    equal_spans,
    features_named,
    parallel_map,
)
from textcode_plugins.attribution.witnesses import spelling, view
from textcode_plugins.attribution.witnesses.rows import Rows
from textcode_plugins.attribution.witnesses.view import Testimony
from textcode_plugins.attribution.works import Works, group_sums

GRAMMAR, MASKED, WORDS, CHARACTERS = "grammar", "masked", "words", "characters"


class View(NamedTuple):
    # The options of each kind of feature that has the view's name.
    kinds: list[dict[str, Any]]
    most: int
    # Its vote, where ridge's is 1; chosen on the simulated cases.
    weight: float


_MASKED = {"unmasked": 150, "endings": 0, "punctuation": True}
VIEWS = {
    GRAMMAR: View([{"updates": 100}], 0, 0.35),
    MASKED: View([_MASKED | {"ngram": n, "words": 1200} for n in (1, 2, 3)], 2600, 0.2),
    WORDS: View([{"words": 2000}], 500, 0.03),
    CHARACTERS: View(
        [{"ngram": 3, "words": 2500, "capitals": True, "punctuation": True}], 2500, 0.03
    ),
}
# What a user keeps from the method is kept from every witness.
_EXCLUSIONS = ("skip_words", "word_list")
_SPELT_WORDS = 3000
# A batch's table is dense, so each text counts as at least some pieces.
_BATCH_PIECES, _LEAST_PIECES = 1_000_000, 2500


def fit(method: object, works: Works, voting: bool) -> State:
    """A state for each view that can testify. Grammar has only a vote, and no distances."""
    if works.known.is_table:
        return {}
    rows = Rows.of(works)
    given = {name: value for name in _EXCLUSIONS if (value := getattr(method, name, None))}
    if getattr(method, "punctuation", None) is False:
        given["punctuation"] = False
    names = [name for name in VIEWS if name != GRAMMAR or (voting and rows.authors.max())]
    states = parallel_map(partial(_fit_view, rows, rows.sample(), given), names, "Learning styles")
    return {name: state for name, state in zip(names, states, strict=True) if state}


def _fit_view(rows: Rows, sample: Corpus, given: State, name: str) -> State | None:
    try:
        kinds = [features_named(name, **options | given) for options in VIEWS[name].kinds]
        features = FeatureSet.fit(kinds, rows.texts if name == GRAMMAR else sample)
    except TextcodeError:
        # Its plugin is broken, or it finds nothing to count. The others can do without it.
        return None
    if name != WORDS:
        return view.fit(features, rows, VIEWS[name].most)
    stream, authors = rows.texts.words, rows.authors[rows.works]
    words = stream.most_frequent(_SPELT_WORDS)
    counts = group_sums(stream.counts(words), authors)
    spelt = spelling.learn(words, counts, np.bincount(authors, rows.words))
    unshared = {words[column] for column in spelling.unshared(spelt)}
    barred = [column for column, word in enumerate(features.labels) if word in unshared]
    return view.fit(features, rows, VIEWS[name].most, barred) | {"spelling": spelt}


def testify(views: State, texts: Corpus) -> dict[str, Testimony]:
    features = {}
    for name, state in views.items():
        try:
            features[name] = FeatureSet.restore(state["features"])
        except TextcodeError:
            continue

    def measure(batch: range) -> list[State]:
        some = texts.select(batch)
        halves = some.parts(equal_spans(some.sizes, 2))
        return [view.measure(views[name], own, some, halves) for name, own in features.items()]

    work = batches(np.maximum(texts.sizes, _LEAST_PIECES), _BATCH_PIECES) if features else []
    by_view = zip(*parallel_map(measure, work, "Hearing the witnesses"), strict=True)
    return {
        name: view.testimony(
            views[name], {k: np.concatenate([p[k] for p in parts]) for k in parts[0]}
        )
        for name, parts in zip(features, by_view, strict=False)
    }


def respelt(views: State, ours: Matrix, theirs: Matrix) -> Matrix:
    """Whether each of our authors is spelt otherwise than the corresponding one of theirs."""
    if WORDS not in views:
        return np.zeros(len(ours), bool)
    pairs = list(zip(ours.tolist(), theirs.tolist(), strict=True))
    differ = {pair: spelling.differ(views[WORDS]["spelling"], *pair) for pair in set(pairs)}
    return np.array([differ[pair] for pair in pairs], bool)


def plain_words(views: State) -> list[str]:
    names = FeatureSet.restore(views[WORDS]["features"]).labels
    return [names[column] for column in views[WORDS]["columns"]]


def plain_scores(views: State, texts: Corpus) -> Matrix:
    scores = testify({WORDS: views[WORDS]}, texts)[WORDS].scores
    assert scores is not None
    return scores


def joint_scores(
    ridge: Matrix, testimonies: Mapping[str, Testimony], views: State
) -> tuple[Matrix, Matrix]:
    """All the witnesses' scores as one, and the texts for which plain words alone can speak.

    That is where the favourite's works are spelt otherwise than a near rival's.
    """
    heard = {name: each.scores for name, each in testimonies.items() if each.scores is not None}
    joint = ridge + sum(VIEWS[name].weight * scores for name, scores in heard.items())
    if WORDS not in heard:
        return joint, np.zeros(len(joint), bool)
    best, plain = joint.argmax(axis=1), heard[WORDS]
    others = np.where(np.arange(plain.shape[1]) == best[:, None], -np.inf, plain)
    rivals = np.argsort(-others, axis=1).T[:2]
    misled = np.logical_or(*(respelt(views, best, each) for each in rivals))
    return np.where(misled[:, None], plain, joint), misled
