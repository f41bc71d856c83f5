"""The kinds of array that the algorithms pass around, and keeping them unchanged."""

import weakref
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

AnyArray = TypeVar("AnyArray", bound=NDArray[Any])
Made = TypeVar("Made")


def frozen(array: AnyArray) -> AnyArray:
    """Make an array read-only, so that nothing can change a state after it is yielded."""
    array.setflags(write=False)
    return array


def freeze_all(value: object) -> None:
    """Make every array in a state read-only, however deep."""
    if isinstance(value, np.ndarray):
        frozen(value)
    elif isinstance(value, tuple):
        for part in value:
            if not isinstance(part, (float, int)):
                freeze_all(part)


def if_frozen(make: Callable[..., Made]) -> Callable[..., Made | None]:
    """What `make` derives from some arrays, kept while they live; or None if they could change."""
    made: dict[tuple[int, ...], Made] = {}

    def look_up(*arrays: NDArray[Any]) -> Made | None:
        if any(array.flags.writeable for array in arrays):
            return None
        key = tuple(map(id, arrays))
        if key not in made:
            if any(isinstance(array.base, np.ndarray) and array.base.flags.writeable for array in arrays):
                return None
            made[key] = make(*arrays)
            for array in arrays:
                weakref.finalize(array, made.pop, key, None)
        return made[key]

    return look_up
