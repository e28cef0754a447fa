"""From a predicted code to a probability for each word.

The predictions made for a word are taken to be Gaussian about their mean, with one covariance
for all words. Bayes's rule then gives log-probabilities that are linear in the prediction.
"""

import numpy as np

from textcode.plugin import Matrix

from .autoencoder import Autoencoder

SAMPLED_WORDS = 1_000_000
# A word's mean starts as if it had been seen this often in average contexts.
PRIOR_OCCURRENCES = 3
# Predictions come in clumps, one for each preceding word, so the Gaussian is too sure of itself.
CONFIDENCE = 0.35


def fit_readout(autoencoder: Autoencoder, stream: Matrix, counts: Matrix) -> Matrix:
    """A row of weights and a bias for each word."""
    if len(stream) > SAMPLED_WORDS:
        stretches = stream[: len(stream) // 1000 * 1000].reshape(-1, 1000)
        stream = stretches[:: -(-len(stream) // SAMPLED_WORDS)].ravel()
    forward = Autoencoder(autoencoder.codes, autoencoder.networks[:1])
    predicted = forward.predict(stream[:50_000])[:, 0].astype(np.float64)
    centre, seen = predicted.mean(axis=0), np.bincount(stream, minlength=len(counts))[:, None]
    sums = forward.sum_predictions(stream, stream, len(counts))[:, 0]
    means = (sums - seen * centre) / (seen + PRIOR_OCCURRENCES)
    covariance = np.cov((predicted - means[stream[:50_000]]).T)
    ridge = 1e-3 * predicted.var(axis=0).mean() + 1e-12
    weights = CONFIDENCE * means @ np.linalg.inv(covariance + ridge * np.eye(len(centre)))
    bias = np.log(np.maximum(counts, 0.5)) - np.einsum("ij,ij->i", weights, centre + means / 2)
    return np.column_stack([weights, bias]).astype(np.float32)


def probabilities(readout: Matrix, predicted: Matrix) -> Matrix:
    """For each predicted code (the last axis), the probability of each word."""
    scores = predicted.astype(np.float64) @ readout[:, :-1].T + readout[:, -1]
    odds: Matrix = np.exp(scores - scores.max(axis=-1, keepdims=True))
    odds /= odds.sum(axis=-1, keepdims=True)
    return odds
