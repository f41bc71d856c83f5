"""Which of many columns a plot shows."""

from collections.abc import Mapping
from typing import Annotated

from viz.engine.dataset import Dataset
from viz.engine.errors import InputError
from viz.kit.parameters import Control, Word

Across = Annotated[
    str | None, Word("Horizontal axis", "The column to plot from left to right.", effect="view", tied_to="data set")
]
Up = Annotated[
    str | None, Word("Vertical axis", "The column to plot from bottom to top.", effect="view", tied_to="data set")
]


def shown_column(data: Dataset, setting: str, name: str | None, default: int = 0) -> int:
    """The place of the column that a setting names."""
    if name is None:
        return default
    if name not in data.columns:
        raise InputError(f"{setting} must be one of {', '.join(data.columns)}, not {name}.")
    return data.columns.index(name)


def shown_pair(data: Dataset, across: str | None, up: str | None) -> tuple[int, int]:
    return shown_column(data, "across", across), shown_column(data, "up", up, min(1, len(data.columns) - 1))


def pair_controls(data: Dataset) -> Mapping[str, Control]:
    return dict.fromkeys(("across", "up"), Control(hidden=len(data.columns) <= 2, options=data.columns))
