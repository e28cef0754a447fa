"""How strong the strongest cut is in a text by one author. A benchmark fits it."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np

from textcode.plugin import Matrix

# Seventy-five novels say nothing about events rarer than this.
LEAST_P = 0.001


class Null:
    """The chance that a text of so many units, by one author, reaches a strength at any cut.

    Strength is measured against the text's own scatter, so the size of a unit does not matter.
    """

    def __init__(self, units: int) -> None:
        fit = _fit()
        self._strengths = (fit["base"] + fit["growth"] * np.log(units)) * np.array(fit["quantiles"])
        self._surprise = -np.log(fit["p_values"])

    def p_values(self, strengths: Matrix) -> Matrix:
        p: Matrix = np.exp(-np.interp(strengths, self._strengths, self._surprise))
        return p.round(4)

    def threshold(self, alpha: float) -> float:
        return float(np.interp(-np.log(alpha), self._surprise, self._strengths))


@cache
def _fit() -> Any:
    return json.loads(files(__package__).joinpath("null.json").read_text("utf-8"))
