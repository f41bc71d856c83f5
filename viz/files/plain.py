"""Values as JSON and spreadsheets can hold them."""

import json
import math
from collections.abc import Mapping
from typing import Any

import numpy as np

_FORMULA_MARKS = ("=", "+", "-", "@", "\t", "\r")


def plain(value: Any) -> Any:
    """Lists, dicts and Python numbers in place of numpy's, and None in place of what is not finite."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: plain(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [plain(part) for part in value]
    return None if isinstance(value, float) and not math.isfinite(value) else value


def spreadsheet_cell(value: Any) -> Any:
    """Text that a spreadsheet would take for a formula gets the apostrophe that keeps it text."""
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False)
    return f"'{value}" if isinstance(value, str) and value.startswith(_FORMULA_MARKS) else value
