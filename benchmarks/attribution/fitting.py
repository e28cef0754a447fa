"""Fits the calibration's network to heard cases, by Adam on both of its outputs' log loss."""

from dataclasses import dataclass, replace

import numpy as np

from textcode_plugins.attribution.attributor.calibration import (
    FITTED_ABSENT,
    Calibration,
    input_columns,
    sigmoid,
)

# The best candidates for a text are all weighed, and the last place stands for the rest.
PLACES = 5
MOST_CLAIMS = 60
UNITS, STEPS, BATCH, STEP_SIZE, DECAY = 16, 600, 192, 0.02, 1e-3


@dataclass(frozen=True)
class Trials:
    """Texts, each with some authors' inputs, of whom one or none is right."""

    figures: np.ndarray
    # The logarithm of how many authors each place stands for.
    multiples: np.ndarray
    right: np.ndarray
    candidates: np.ndarray
    weights: np.ndarray

    @classmethod
    def joined(cls, parts):
        return cls(*map(np.concatenate, zip(*(vars(part).values() for part in parts), strict=True)))


def variants(hearing):
    """The hearing, and as it would be with only plain words or with a frequency table."""
    yield hearing, 1.0
    if hearing.lead.scores is not None and "words" in hearing.views:
        yield hearing.of_plain_words(), 0.1
        yield replace(hearing, views={}, scores=hearing.lead.scores), 0.1


def trials(heard, names):
    """A case's trials for attribution and for verification."""
    chance, found, first = np.random.default_rng(0), ([], []), 0
    for whole in heard.hearings:
        rows = slice(first, first := first + len(whole.scores))
        for hearing, weight in variants(whole):
            figures = np.stack(input_columns(hearing, names), axis=-1)
            weight *= len(figures) / len(heard.truths)
            if heard.is_attribution:
                scores = hearing.scores[:, : len(heard.candidates)]
                found[0].append(_attributions(figures, scores, heard.truths[rows], weight, chance))
            found[1].extend(
                _claims(figures, heard.claims[rows], heard.truths[rows], weight, chance)
            )
    return found


def _attributions(figures, scores, truths, weight, chance):
    count, rows = scores.shape[1], np.arange(len(scores))
    ranking, present = np.argsort(-scores, axis=1), (truths >= 0) & (truths < count)
    places = ranking[:, np.arange(PLACES).clip(max=count - 1)]
    multiples = np.where(np.arange(PLACES) < count, 0.0, -50.0)
    if count > PLACES:
        is_low = present & (places[:, :-1] != truths[:, None]).all(axis=1)
        drawn = ranking[rows, chance.integers(PLACES - 1, count, len(rows))]
        places[:, -1], multiples[-1] = np.where(is_low, truths, drawn), np.log(count - PLACES + 1)
    right = (places == truths[:, None]) & (np.arange(PLACES) < count)
    shares = np.where(present, 1 - FITTED_ABSENT, FITTED_ABSENT) / np.bincount(present)[1 * present]
    multiples, counts = np.tile(multiples, (len(rows), 1)), np.full(len(rows), count)
    return Trials(figures[rows[:, None], places], multiples, right, counts, weight * shares)


def _claims(figures, claims, truths, weight, chance):
    is_true = truths[:, None] == np.arange(claims.shape[1])
    for side in (is_true, ~is_true):
        pairs = tuple(chance.permutation(np.argwhere(claims & side))[:MOST_CLAIMS].T)
        if size := len(pairs[0]):
            one = np.zeros((size, 1)), is_true[pairs][:, None], np.ones(size)
            yield Trials(figures[pairs][:, None], *one, np.full(size, weight / size))


def fit(cases, names, rising, seed=0, units=UNITS, steps=STEPS, decay=DECAY):
    """From each case's `trials`. The `rising` inputs can only count in an author's favour."""
    texts, claims = (Trials.joined([t for case in cases for t in case[side]]) for side in (0, 1))
    chance, width = np.random.default_rng(seed), len(names)
    figures = texts.figures[:, :2].reshape(-1, width)
    hidden = (chance.normal(size=(width + 1, units)) * 0.7 / width**0.5).astype(np.float32)
    output = np.zeros((units + width + 1, 2), np.float32)
    output[:units], crowding = 0.2, np.ones(1, np.float32)
    scales = np.nanmean(figures, axis=0), np.nanstd(figures, axis=0) + 1e-3
    calibration = Calibration(names, *scales, hidden, output, 1.0)
    is_rising = np.isin([*names, ""], rising)
    floors = [
        np.where(is_rising, 0, -np.inf)[:, None],
        np.where([*[bool(rising)] * units, *is_rising], 0, -np.inf)[:, None],
        0,
    ]
    weights = [hidden, output, crowding]
    moments = [np.zeros((2, *each.shape), np.float32) for each in weights]
    draws = [
        chance.choice(len(each.weights), (steps, BATCH), p=each.weights / each.weights.sum())
        for each in (texts, claims)
    ]
    for step, (ours, theirs) in enumerate(zip(*draws, strict=True)):
        batch = np.vstack([texts.figures[ours].reshape(-1, width), claims.figures[theirs, 0]])
        scores = np.column_stack([calibration.standardized(batch), np.ones(len(batch), np.float32)])
        layer = np.hstack([np.tanh(scores @ hidden), scores])
        odds, errors = layer @ output, np.zeros((len(batch), 2), np.float32)
        crowds = np.log(texts.candidates[ours])[:, None]
        logits = odds[:-BATCH, 0].reshape(BATCH, -1) + texts.multiples[ours] - crowding * crowds
        raised = np.exp(logits.clip(max=30))
        wrong = (raised / (1 + raised.sum(axis=1, keepdims=True)) - texts.right[ours]) / BATCH
        errors[:-BATCH, 0] = wrong.ravel()
        errors[-BATCH:, 1] = (sigmoid(odds[-BATCH:, 1]) - claims.right[theirs, 0]) / BATCH
        back = errors @ output[:units].T * (1 - layer[:, :units] ** 2)
        gradients = [scores.T @ back, layer.T @ errors, -np.sum(wrong * crowds, keepdims=True)[0]]
        for own, (mean, square), gradient, floor in zip(
            weights, moments, gradients, floors, strict=True
        ):
            gradient[:-1] += decay * own[:-1]
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            size = np.sqrt(square / (1 - 0.99 ** (step + 1))) + 1e-8
            own[:] = np.maximum(own - STEP_SIZE * (1 - step / steps) * mean / size, floor)
    return replace(calibration, crowding=float(crowding[0]))
