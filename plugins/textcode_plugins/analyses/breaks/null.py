"""How strong the strongest cut is in a text by one author. benchmarks/breaks_null.py fits it."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from textcode.plugin import Matrix
from textcode_plugins.analyses.breaks.strength import LEAST_SIDE

# A hundred novels say nothing about events rarer than this.
LEAST_P = 0.001


def shape(counts: Matrix, lengths: Matrix) -> Matrix:
    """What the null depends on: a constant, and the logs of cuts, words counted and unit size."""
    units, words = counts.shape
    cuts = units - 2 * LEAST_SIDE + 1
    return np.log([np.e, cuts, words, np.clip(np.median(lengths), 100, 8000)])


class Null:
    """The chance that a text of this shape, by one author, reaches a strength at any cut."""

    def __init__(self, counts: Matrix, lengths: Matrix) -> None:
        fit = _fit()
        scale = np.exp(shape(counts, lengths) @ fit["coefficients"])
        self._strengths = scale * np.array(fit["quantiles"])
        self._surprise = -np.log(fit["p_values"])

    def p_values(self, strengths: Matrix) -> Matrix:
        p: Matrix = np.exp(-np.interp(strengths, self._strengths, self._surprise))
        return p.round(4)

    def threshold(self, alpha: float) -> float:
        return float(np.interp(-np.log(alpha), self._surprise, self._strengths))


@cache
def _fit() -> Any:
    return json.loads(files(__package__).joinpath("null.json").read_text("utf-8"))
