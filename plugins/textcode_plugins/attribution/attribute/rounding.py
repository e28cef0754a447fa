"""Figures shown beside a verdict, which rounding must not carry over the verdict's threshold."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from textcode.plugin import Table


def short_of(value: float, thresholds: Sequence[float], step: float) -> float:
    """The value, or one step below a threshold that its size would reach only by rounding."""
    for threshold in thresholds:
        if threshold - step < abs(value) < threshold:
            return math.copysign(threshold - step, value)
    return value


@dataclass(frozen=True, eq=False)
class VerdictTable(Table):
    """Shows 79.7% as 79% where a verdict needs 80%. The data keep their exact values."""

    thresholds: Mapping[str, Sequence[float]] = field(default_factory=dict)
    # The last digit that those columns show.
    step: float = 0.01

    def cell(self, column: str, value: Any) -> str:
        if isinstance(value, float):
            value = short_of(value, self.thresholds.get(column, ()), self.step)
        return super().cell(column, value)
