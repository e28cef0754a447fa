"""State is what may be stored: nested dicts and lists of NumPy arrays and JSON's plain values."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

State = dict[str, Any]
_ARRAY = "$array"


def take_apart(state: Any) -> tuple[bytes, list[NDArray[Any]]]:
    """JSON with a numbered stand-in for each array, and the arrays."""
    arrays: list[NDArray[Any]] = []

    def stand_in(value: Any) -> Any:
        if isinstance(value, np.generic):
            return value.item()
        if not isinstance(value, np.ndarray) or value.dtype.hasobject:
            raise TypeError(f"state holds arrays and plain data, not {type(value).__name__}")
        arrays.append(np.asarray(value, order="C"))
        return {_ARRAY: len(arrays) - 1}

    return json.dumps(state, default=stand_in, separators=(",", ":")).encode(), arrays


def put_together(outline: bytes, array: Callable[[int], NDArray[Any]]) -> Any:
    return json.loads(
        outline, object_hook=lambda fields: array(fields[_ARRAY]) if _ARRAY in fields else fields
    )
