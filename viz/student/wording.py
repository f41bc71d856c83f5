"""Yielded values, in words."""

from typing import Any

import numpy as np

from viz.engine.numbers import short
from viz.engine.program import State

_MOST_SHOWN = 6


def fields_text(state: State) -> str:
    return ", ".join(f"{name} = {value_text(value)}" for name, value in state._asdict().items())


def value_text(value: Any, digits: int = 4) -> str:
    """As the code has it, so rows count from 0."""
    if hasattr(value, "_asdict"):
        return f"({fields_text(value)})"
    if isinstance(value, list | tuple) or (isinstance(value, np.ndarray) and 0 < value.ndim < 3):
        most = _MOST_SHOWN if not len(value) or np.isscalar(value[0]) else 3
        shown = [value_text(part, digits) for part in value[:most]]
        if len(value) > most:
            shown.append("…")
        return f"[{', '.join(shown)}]"
    if isinstance(value, np.ndarray):
        return shape_text(value.shape)
    return short(float(value), digits) if isinstance(value, float | np.floating) else str(value).replace("-", "−")


def shape_text(shape: tuple[int, ...]) -> str:
    return f"an array of shape {shape}" if shape else "a single number"
