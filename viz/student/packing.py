"""An iteration as bytes. Pickle takes microseconds for each numpy value, so a routine state goes as plain bytes."""

import pickle
import struct
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

import numpy as np

from viz.engine.program import State
from viz.student.messages import Piece

CODES: dict[type, str] = {float: "d", np.float64: "d", int: "q", np.int64: "q"}

Packed = tuple[bytes, bytes]  # the state's kind and types, pickled; and its numbers
PackedParts = list[Any]  # the state's outline, pickled; and then its parts, as Python's numbers and as bytes


def outline_of(state: tuple[Any, ...], parts: list[Any]) -> tuple[Any, ...]:
    """All about it but its values, which are added to `parts`."""
    outline: list[Any] = [type(state)]
    for part in state:
        if type(part) is np.ndarray:
            outline.append((np.ndarray, part.dtype, part.shape, part.flags.c_contiguous))
            parts.append(part)
        elif isinstance(part, tuple):
            outline.append(outline_of(part, parts))
        else:
            outline.append(type(part))
            parts.append(part)
    return tuple(outline)


def packer_like(example: State) -> Callable[[Any], Packed]:
    types = tuple(map(type, example))
    form, pack = pickle.dumps((type(example), types)), _layout(types).pack
    return lambda state: (form, pack(*state))


def packed(piece: Piece) -> bytes:
    """Its states may be `Packed` or `PackedParts`."""
    return len(piece.states).to_bytes(4) + pickle.dumps(tuple(piece), protocol=5)


def steps_in(body: bytes) -> int:
    return int.from_bytes(body[:4])


def unpacked(body: bytes) -> Piece:
    states, lines, then = pickle.loads(memoryview(body)[4:])
    return Piece(list(map(state_of, states)), lines, state_of(then))


def state_of(sent: Any) -> State:
    if type(sent) is list:
        return _builder(sent[0])(iter(sent[1:]))
    if type(sent) is not tuple:
        return sent
    kind, types, layout = _read_form(sent[0])
    return kind._make([number_type(n) for number_type, n in zip(types, layout.unpack(sent[1]), strict=True)])


@cache
def _builder(pickled: bytes) -> Callable[[Iterator[Any]], Any]:
    return _builder_of(pickle.loads(pickled))


def _builder_of(outline: Any) -> Callable[[Iterator[Any]], Any]:
    """A function that makes such a value from the next of some packed parts."""
    if isinstance(outline, type):
        return lambda parts: outline(next(parts))
    if outline[0] is np.ndarray:
        # An unpickled dtype is a copy, with which some of numpy is far slower.
        dtype, shape = np.dtype(outline[1].str), outline[2]
        return lambda parts: np.ndarray(shape, dtype, next(parts))
    kind, builders = outline[0], list(map(_builder_of, outline[1:]))
    return lambda parts: tuple.__new__(kind, [build(parts) for build in builders])


@cache
def _read_form(form: bytes) -> tuple[Any, tuple[type, ...], struct.Struct]:
    kind, types = pickle.loads(form)
    return kind, types, _layout(types)


def _layout(types: tuple[type, ...]) -> struct.Struct:
    return struct.Struct("".join(CODES[number_type] for number_type in types))
