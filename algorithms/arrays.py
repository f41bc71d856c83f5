"""Names for the kinds of array that the algorithms pass around."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Integers = NDArray[np.integer[Any]]
Flags = NDArray[np.bool_]

AnyArray = TypeVar("AnyArray", bound=NDArray[Any])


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
