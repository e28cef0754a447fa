"""From mean predictions to new codes, and the figures that show whether codes have collapsed."""

import numpy as np
from numpy.typing import NDArray

from textcode.plugin import unit_rows

Floats = NDArray[np.float32]


def renew_as_published(raw: Floats) -> Floats:
    """Centre the mean predictions (equation 3), then scale each to unit length (equation 2)."""
    return unit_rows(raw - raw.mean(axis=0, dtype=np.float64)).astype(np.float32)


def renew_whitened(raw: Floats, counts: NDArray[np.integer], old: Floats) -> Floats:
    """Keep the main axes of the mean predictions, each with the same variance.

    Left alone, the best predicted axis grows at each renewal until it is the only one. `raw` has
    the directions side by side. Words weigh by the root of their count, so that neither the few
    common words nor the many rare ones decide the axes.
    """
    weights = np.sqrt(counts, dtype=np.float32)[:, None]
    weights /= weights.sum()
    centred = raw - weights.T @ raw
    weighted = (centred * weights).T
    variances, axes = np.linalg.eigh((weighted @ centred).astype(np.float64))
    variances, axes = variances[-old.shape[1] :], axes[:, -old.shape[1] :]
    # A small vocabulary has few kinds of word. Its faint axes are noise, and must stay faint.
    faint = min(0.1, old.shape[1] / len(old) / 4) * variances[-1]
    whitening = axes / np.sqrt(np.maximum(variances, faint + 1e-30))
    # Any rotation is as white. The one nearest the old codes keeps the weights useful.
    left, _, right = np.linalg.svd(whitening.T @ (weighted @ old))
    return unit_rows(centred @ (whitening @ left @ right).astype(np.float32))


def effective_rank(codes: Floats) -> float:
    """exp(-Σ p ln p), where p are the centred codes' singular values over their sum."""
    centred = codes - codes.mean(axis=0, dtype=np.float64)
    singular = np.sqrt(np.maximum(np.linalg.eigvalsh(centred.T @ centred), 0))
    shares = singular[singular > 0] / singular.sum()
    return float(np.exp(-(shares * np.log(shares)).sum()))


def residual_entropy(residuals: Floats) -> float:
    """½ log₂ det(2πeΣ): the bits of a Gaussian fitted to the prediction errors."""
    centred = residuals - residuals.mean(axis=0, dtype=np.float64)
    variances = np.linalg.eigvalsh(centred.T @ centred / len(centred))
    resolution = float(np.finfo(np.float32).eps) ** 2
    return float(np.log2(2 * np.pi * np.e * np.maximum(variances, resolution)).sum() / 2)
