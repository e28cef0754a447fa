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
# Chosen by the loss on corpora left out, and with the protocols' figures in view.
NETWORKS, UNITS, STEPS, BATCH, STEP_SIZE, DECAY, BLUR = 4, 16, 1100, 192, 0.02, 2e-4, 0.2
# More of these can only speak for the author.
EVIDENCE = [
    *(f"method {name}" for name in ("gap", "lead", "z")),
    *("syntax score", "syntax margin", "syntax z", "lexis score", "lexis z"),
    *(f"views {name}" for name in ("near", "near as works", "surely near", "nearer", "cosine")),
    *("views over strangers", "views low strangers", "many works"),
]
# A case has one value of each of these for all of its texts, and must not be known by them.
BLURRED = [
    *(f"method {name}" for name in ("accuracy", "confusion", "own gap")),
    *(f"views {name}" for name in ("isolation", "works", "field", "own gap", "low strangers")),
    *("many works", "work words"),
]
SHAPE = ["length", "authors", "alone", "pair", "no second work", "few views", "no views"]
NAMES = list(dict.fromkeys(SHAPE + BLURRED + EVIDENCE))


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


def trials(heard):
    """A case's trials for attribution and for verification."""
    chance, found, first = np.random.default_rng(0), ([], []), 0
    for whole in heard.hearings:
        rows = slice(first, first := first + len(whole.scores))
        for hearing, weight in variants(whole):
            figures = np.stack(input_columns(hearing, NAMES), axis=-1)
            weight *= len(figures) / len(heard.truths) * _importance(heard)
            if heard.is_attribution:
                scores = hearing.scores[:, : len(heard.candidates)]
                found[0].append(_attributions(figures, scores, heard.truths[rows], weight, chance))
            found[1].extend(
                _claims(figures, heard.claims[rows], heard.truths[rows], weight, chance)
            )
    return found


def _importance(heard):
    """Cases with little known text teach little, and those with many candidates are few."""
    amply_known = np.clip(np.median(heard.hearings[0].words) / 15_000, 0.3, 2)
    return amply_known * (2 if len(heard.candidates) >= 8 else 1)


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


def log_loss(calibration, cases):
    """Of the chance given to the truth, be it a candidate or a stranger."""
    texts = Trials.joined([each for case in cases for each in case[0]])
    logits = calibration.log_odds(texts.figures, texts.candidates[:, None])[..., 0]
    totals = np.log1p(np.exp(logits + texts.multiples).sum(axis=1))
    return np.average(totals - (logits * texts.right).sum(axis=1), weights=texts.weights)


def fit(cases):
    """The mean of several networks on each case's `trials`: one with all of their hidden units."""
    sides = [Trials.joined([each for case in cases for each in case[side]]) for side in (0, 1)]
    fits = [_network(*sides, seed) for seed in range(NETWORKS)]
    of_units, of_inputs = zip(
        *(np.split(fit.output, [-len(NAMES) - 1]) for fit in fits), strict=True
    )
    return replace(
        fits[0],
        hidden=np.hstack([fit.hidden for fit in fits]),
        output=np.vstack([*of_units, sum(of_inputs)]) / NETWORKS,
        crowding=np.mean([fit.crowding for fit in fits]),
    )


def _network(texts, claims, seed):
    chance, width = np.random.default_rng(seed), len(NAMES)
    figures = texts.figures[:, :2].reshape(-1, width)
    hidden = (chance.normal(size=(width + 1, UNITS)) * 0.7 / width**0.5).astype(np.float32)
    output = np.zeros((UNITS + width + 1, 2), np.float32)
    output[:UNITS], crowding = 0.2, np.ones(1, np.float32)
    scales = np.nanmean(figures, axis=0), np.nanstd(figures, axis=0) + 1e-3
    calibration = Calibration(NAMES, *scales, hidden, output, 1.0)
    is_rising = np.isin([*NAMES, ""], EVIDENCE)
    floors = [
        np.where(is_rising, 0, -np.inf)[:, None],
        np.where([*[True] * UNITS, *is_rising], 0, -np.inf)[:, None],
        0,
    ]
    columns = np.flatnonzero(np.isin(NAMES, BLURRED))
    weights = [hidden, output, crowding]
    moments = [np.zeros((2, *each.shape), np.float32) for each in weights]
    draws = [
        chance.choice(len(each.weights), (STEPS, BATCH), p=each.weights / each.weights.sum())
        for each in (texts, claims)
    ]
    for step, (ours, theirs) in enumerate(zip(*draws, strict=True)):
        batch = np.vstack([texts.figures[ours].reshape(-1, width), claims.figures[theirs, 0]])
        scores = np.column_stack([calibration.standardized(batch), np.ones(len(batch), np.float32)])
        noise = BLUR * chance.standard_normal((2 * BATCH, len(columns)), np.float32)
        scores[:, columns] += np.repeat(noise, [PLACES] * BATCH + [1] * BATCH, axis=0)
        layer = np.hstack([np.tanh(scores @ hidden), scores])
        odds, errors = layer @ output, np.zeros((len(batch), 2), np.float32)
        crowds = calibration.crowd(texts.figures[ours], texts.candidates[ours, None])
        logits = odds[:-BATCH, 0].reshape(BATCH, -1) + texts.multiples[ours] - crowding * crowds
        raised = np.exp(logits.clip(max=30))
        wrong = (raised / (1 + raised.sum(axis=1, keepdims=True)) - texts.right[ours]) / BATCH
        errors[:-BATCH, 0] = wrong.ravel()
        errors[-BATCH:, 1] = (sigmoid(odds[-BATCH:, 1]) - claims.right[theirs, 0]) / BATCH
        back = errors @ output[:UNITS].T * (1 - layer[:, :UNITS] ** 2)
        gradients = [scores.T @ back, layer.T @ errors, -np.sum(wrong * crowds, keepdims=True)[0]]
        for own, (mean, square), gradient, floor in zip(
            weights, moments, gradients, floors, strict=True
        ):
            gradient[:-1] += DECAY * own[:-1]
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient**2 - square)
            size = np.sqrt(square / (1 - 0.99 ** (step + 1))) + 1e-8
            own[:] = np.maximum(own - STEP_SIZE * (1 - step / STEPS) * mean / size, floor)
    return replace(calibration, crowding=float(crowding[0]))
