"""The quick way for a yield that holds arrays, once another with the same outline has passed every check."""

import pickle
from math import isfinite
from typing import Any, NamedTuple

import numpy as np

from viz.engine.program import State
from viz.student.packing import CODES, PackedParts, outline_of

MOST_WHOLE = 1 << 53


class ArrayRoutine(NamedTuple):
    kind: Any
    outline: bytes  # of the checked state, pickled
    wholes: list[tuple[int, str]]  # the place and name of each field that holds whole numbers


def is_whole(value: Any) -> bool:
    return type(value) is int or (isinstance(value, np.ndarray | np.generic) and value.dtype.kind in "iu")


def wholes_in(state: State) -> list[tuple[int, str]]:
    return [(place, name) for place, name in enumerate(state._fields) if is_whole(state[place])]


def same_number(yielded: Any, checked: Any) -> bool:
    return type(yielded) in CODES and CODES[type(yielded)] == CODES.get(type(checked))


def array_routine(yielded: Any, checked: State) -> ArrayRoutine | None:
    """None if checking it had to convert anything."""
    if not _needs_no_converting(yielded, checked):
        return None
    return ArrayRoutine(type(checked), pickle.dumps(outline_of(checked, [])), wholes_in(checked))


def _needs_no_converting(yielded: Any, checked: Any) -> bool:
    if isinstance(yielded, tuple) and isinstance(checked, tuple):
        return all(map(_needs_no_converting, yielded, checked))
    if type(yielded) is type(checked) is np.ndarray:
        return bool(yielded.dtype == checked.dtype and yielded.flags.c_contiguous)
    return same_number(yielded, checked)


class PartPacker:
    """An array that is yielded again unchanged, as weights often are, is checked once and sent once in a piece."""

    def __init__(self) -> None:
        self._passed: dict[int, tuple[Any, bytes]] = {}  # by identity, each with its dtype

    def forget(self) -> None:
        self._passed.clear()

    def packed(self, routine: ArrayRoutine, parts: list[Any]) -> PackedParts | None:
        """None if any number is not finite, or too large."""
        packed: PackedParts = [routine.outline]
        for part in parts:
            if type(part) is np.ndarray:
                now = part.dtype, part.tobytes()
                if self._passed.get(id(part)) != now:
                    if np.count_nonzero(np.isfinite(part)) < part.size:
                        return None
                    self._passed[id(part)] = now
                packed.append(self._passed[id(part)][1])
            elif isinstance(part, float):
                if not isfinite(part):
                    return None
                packed.append(float(part))
            elif -MOST_WHOLE < part < MOST_WHOLE:
                packed.append(int(part))
            else:
                return None
        return packed
