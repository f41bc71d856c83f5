"""Values as JSON and spreadsheets can hold them."""

import json
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

_FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r")
_as_json = json.JSONEncoder(ensure_ascii=False).encode


def plain(value: Any) -> Any:
    """Lists, dicts and Python numbers in place of numpy's, and None in place of what is not finite."""
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, np.ndarray) and value.dtype.kind in "biuf" and np.isfinite(value).all():
        return value.tolist()
    if isinstance(value, (np.ndarray, np.generic)):
        return plain(value.tolist())
    if isinstance(value, (str, int)):
        return value
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: plain(part) for key, part in value.items()}
    if isinstance(value, (list, tuple)):
        return [plain(part) for part in value]
    return value


def spreadsheet_cell(value: Any) -> Any:
    """Text that a spreadsheet would take for a formula gets the apostrophe that keeps it text."""
    if isinstance(value, str):
        return f"'{value}" if value.startswith(_FORMULA_MARKS) else value
    return _as_json(value) if isinstance(value, (list, dict)) else value
