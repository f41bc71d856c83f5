"""An iteration as bytes. A state that holds only numbers goes as a struct, since pickle takes microseconds for each."""

import pickle
import struct
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from viz.engine.program import State
from viz.student.messages import Piece

CODES: dict[type, str] = {float: "d", np.float64: "d", int: "q", np.int64: "q"}

Packed = tuple[bytes, bytes]  # the state's kind and types, pickled; and its numbers


def packer_like(example: State) -> Callable[[Any], Packed]:
    types = tuple(map(type, example))
    form, pack = pickle.dumps((type(example), types)), _layout(types).pack
    return lambda state: (form, pack(*state))


def packed(piece: Piece) -> bytes:
    """Its states may be `Packed`."""
    return len(piece.states).to_bytes(4) + pickle.dumps(tuple(piece), protocol=5)


def steps_in(body: bytes) -> int:
    return int.from_bytes(body[:4])


def unpacked(body: bytes) -> Piece:
    states, lines, then = pickle.loads(memoryview(body)[4:])
    return Piece(list(map(_state, states)), lines, _state(then))


def _state(sent: Any) -> State:
    if type(sent) is not tuple:
        return sent
    kind, types, layout = _read_form(sent[0])
    return kind._make([number_type(n) for number_type, n in zip(types, layout.unpack(sent[1]), strict=True)])


@cache
def _read_form(form: bytes) -> tuple[Any, tuple[type, ...], struct.Struct]:
    kind, types = pickle.loads(form)
    return kind, types, _layout(types)


def _layout(types: tuple[type, ...]) -> struct.Struct:
    return struct.Struct("".join(CODES[number_type] for number_type in types))
