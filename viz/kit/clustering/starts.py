"""The points that a clustering starts from. With one seed, both lessons choose the same."""

from typing import Literal

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.clusters import distinct_rows, plus_plus_row
from viz.engine.errors import InputError
from viz.engine.numbers import counted

Init = Literal["random", "kmeans++"]


def random_rows(X: Floats, k: int, seed: int) -> Integers:
    rows = distinct_rows(X, k, seed)
    if len(rows) < k:
        raise InputError(f"k is {k}, but the data has only {counted(len(rows), 'distinct point')}.")
    return rows


def spread_rows(X: Floats, k: int, seed: int) -> Integers:
    """By k-means++. X must have k different points."""
    rows: Integers = np.empty(0, np.intp)
    while len(rows) < k:
        rows = np.append(rows, plus_plus_row(X, X[rows], seed))
    return rows


def check_places(name: str, places: list[list[float]] | None, width: int, most: int) -> None:
    """For the centres or means that a user gives."""
    if places and len(places[0]) != width:
        raise InputError(f"{name} need {counted(width, 'number')} each, one for each column.")
    if places and len(places) > most:
        raise InputError(f"{name} can hold at most {most} points, not {len(places):,}.")
