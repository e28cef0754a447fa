"""Columns on one scale."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from textcode.storage.state import State

Matrix = NDArray[Any]


def fit_z_scores(rows: Matrix, ddof: int = 1, least: float = 0.0) -> State:
    """Each column's `mean`, and as its `scale` one over its standard deviation or over `least`."""
    deviations = np.maximum(rows.std(axis=0, ddof=ddof), least)
    # A column that never varies tells nothing apart.
    scale = 1 / np.where(deviations > 1e-12, deviations, np.inf)
    return {"mean": rows.mean(axis=0), "scale": scale}


def z_scores(state: State, rows: Matrix) -> Matrix:
    """Rows less the state's `mean`, times its `scale`."""
    scores: Matrix = rows - state["mean"]
    scores *= state["scale"]
    return scores
