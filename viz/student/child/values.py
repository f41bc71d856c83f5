"""One yielded value, made into the form that the built-in code gives it, or refused."""

from fractions import Fraction
from inspect import isroutine
from typing import Any

import numpy as np

from viz.student.messages import GAP
from viz.student.slips import slip_in_shape
from viz.student.wording import shape_text, value_text


class Fault(Exception):
    """Something wrong with what was yielded. Whoever catches it knows the line."""

    source: tuple[Any, str] | None = None  # the kind of step and its field, if one value is at fault


class NotFinite(Fault):
    def __init__(self, what: str, infinite: bool) -> None:
        cause = "infinite. Does it divide by zero" if infinite else "NaN (not a number). Is it 0 / 0, a mean of nothing"
        super().__init__(f"{what} is {cause}, or the root or log of something that has none?")
        self.infinite = infinite


def conformed(value: Any, example: Any, what: str, shape: tuple[int, ...] | None = None) -> Any:
    """`value` as a copy of the same type and shape as `example`, or of `shape` if that is given."""
    if value is ...:
        raise Fault(f"{what} {GAP}.")
    if example is None or isinstance(example, str):
        if type(value) is not type(example) or value != example:
            raise Fault(f"{what} should be {example!r} here, or another value that the built-in code gives it.")
        return value
    if isinstance(example, tuple | list):
        return _parts(value, example, what)
    if hasattr(value, "_fields"):
        raise Fault(f"{what} is a step, {type(value).__name__}(...). Steps are only for yield, and do no arithmetic.")
    wanted, array = np.asarray(example), _numbers(value, what)
    if array.shape != (shape := wanted.shape if shape is None else shape):
        count = "one number" if array.size == 1 else f"{array.size:,} numbers"
        given = shape_text(array.shape) if shape else f"an array of {count}"
        shapes = f"It should be {shape_text(shape)}, not {given}."
        raise Fault(f"{what} has the wrong shape. {shapes} {slip_in_shape(array, wanted)}".rstrip())
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        # Where the built-in code has the very same, it is meant, or else the lesson knows what to say.
        if wanted.dtype.kind != "f" or not np.array_equal(array, wanted, equal_nan=True):
            raise NotFinite(what, infinite=not np.isnan(array).any())
    elif wanted.dtype.kind != "f" and array.dtype != wanted.dtype:
        lost = array.astype(wanted.dtype) != array
        if lost.any():
            sort = "True or False" if wanted.dtype.kind == "b" else "whole numbers, within range"
            raise Fault(f"{what} should hold {sort}, and {value_text(array[lost][0])} is not.")
    array = array.astype(wanted.dtype)  # a copy, so that the code may go on to change its own in place
    return array if isinstance(example, np.ndarray) else type(example)(array[()])


def _parts(value: Any, example: Any, what: str) -> Any:
    if not isinstance(value, tuple | list) or len(value) != len(example):
        sort = type(example).__name__
        raise Fault(f"{what} should be a {sort} of {len(example)} values, not {described(value)}.")
    names = [f".{field}" for field in getattr(example, "_fields", ())] or [f"[{n}]" for n in range(len(example))]
    parts = [conformed(part, like, what + name) for part, like, name in zip(value, example, names, strict=True)]
    return example._make(parts) if hasattr(example, "_make") else type(example)(parts)


def _numbers(value: Any, what: str) -> Any:
    try:
        array = np.asarray(float(value) if isinstance(value, Fraction) else value)
    except ValueError:
        raise Fault(f"{what} has the wrong shape: its rows are of different lengths.") from None
    if isroutine(value):
        raise Fault(f"{what} is the function {value.__name__} itself. To use it, add brackets: {value.__name__}().")
    if array.dtype.kind not in "biuf":
        raise Fault(f"{what} should hold real numbers, and it is {described(value)}.")
    return array


def described(value: Any) -> str:
    if isinstance(value, type):
        return f"the class {value.__name__} itself, with no values"
    if isinstance(value, np.ndarray):
        return f"an array of {value.dtype.name}"
    name = {"str": "text", "NoneType": "None"}.get(kind := type(value).__name__)
    return name or f"{'an' if kind[0] in 'aeiouAEIOU' else 'a'} {kind}"
