"""A data set inside a demo file: plain numbers if it is small, and compressed bytes if not. Both are exact."""

import base64
import zlib
from collections.abc import Iterator
from typing import Any, AnyStr

import numpy as np
from numpy.typing import NDArray

from algorithms.arrays import Floats, Integers, frozen
from viz.engine.dataset import Dataset
from viz.engine.errors import InputError, check_in
from viz.files.demos.schema import SavedData

_MOST_PLAIN = 400
_CHUNK = 3 << 18  # base 64 turns 3 bytes into 4 letters, so it is a multiple of both
_LARGEST = 1e100


def described(data: Dataset) -> SavedData:
    """All but its values and labels."""
    return SavedData(
        name=data.name.encode(errors="replace").decode(),  # a file's name need not be valid text
        columns=list(data.columns),
        rows=len(data),
        values="",
        classes=data.classes,
        label_column=data.label_column,
        dropped=data.dropped,
        notes=data.notes,
        credit=data.credit,
        truth=None if data.truth is None else data.truth.tolist(),
    )


def packed(data: Dataset) -> SavedData:
    table, plain = described(data), data.values.size <= _MOST_PLAIN
    table.values = data.values.tolist() if plain else _text(data.values, "<f8")
    if data.labels is not None:
        table.labels = data.labels.tolist() if plain else _text(data.labels, "<i4")
    return table


def unpacked(table: SavedData) -> Dataset:
    values = _array(table.values, "<f8", (table.rows, len(table.columns)), f"the values of {table.name}")
    if not -_LARGEST <= values.min() <= values.max() <= _LARGEST:
        raise InputError(f"{table.name} holds a value that is not a number, or is beyond {_LARGEST:g}")
    labels = None
    if table.labels is not None:
        labels = _array(table.labels, "<i4", (table.rows,), f"the labels of {table.name}")
        if labels.min() < 0 or labels.max() >= len(table.classes):
            raise InputError(f"{table.name} has a label that is not one of its classes")
    return with_numbers(table, values, labels)


def with_numbers(table: SavedData, values: Floats, labels: Integers | None) -> Dataset:
    truth = None if table.truth is None else frozen(np.array(table.truth, float))
    return Dataset(
        table.name, tuple(table.columns), values, labels, table.classes, table.label_column,
        table.dropped, table.notes, table.credit, truth, table.origin,
    )  # fmt: skip


def _text(array: NDArray[Any], kind: str) -> str:
    raw, packer = np.asarray(array, kind).ravel(order="F").view(np.uint8).data, zlib.compressobj(1)
    parts = []
    for start in range(0, len(raw), _CHUNK):
        check_in()
        parts.append(packer.compress(raw[start : start + _CHUNK]))
    whole = b"".join([*parts, packer.flush()])
    return "".join(base64.b64encode(piece).decode() for piece in _pieces(whole))


def _pieces(whole: AnyStr) -> Iterator[AnyStr]:
    """Base 64 holds the GIL, and so the window, for as long as one call takes."""
    for start in range(0, len(whole), _CHUNK):
        check_in()
        yield whole[start : start + _CHUNK]


def _array(stored: list[Any] | str, kind: str, shape: tuple[int, ...], what: str) -> NDArray[Any]:
    try:
        if isinstance(stored, str):
            unpacker, size = zlib.decompressobj(), int(np.prod(shape)) * np.dtype(kind).itemsize
            compressed = b"".join([base64.b64decode(piece, validate=True) for piece in _pieces(stored)])
            raw = unpacker.decompress(compressed, size + 1)
            array = np.frombuffer(raw if unpacker.eof else b"", kind).reshape(shape, order="F")
        else:
            array = np.array(stored, kind, order="F")
    except (ValueError, zlib.error):
        array = np.empty(0)
    if array.shape != shape:
        raise InputError(f"{what} are not the {' × '.join(f'{side:,}' for side in shape)} numbers that they should be")
    return frozen(array)
