"""Demos as the store holds them: in a demo file's shape, but with each data set in a file of its own."""

import hashlib
import zipfile
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import msgspec
import numpy as np

from algorithms.arrays import frozen
from viz.engine.dataset import Dataset
from viz.engine.errors import InputError
from viz.files.demos import Lecture, schema
from viz.files.demos.packing import described, with_numbers
from viz.files.demos.reading import demo_from
from viz.files.demos.writing import Tables, unrecorded_demo
from viz.files.work.store import Store

UNREADABLE = (OSError, ValueError, KeyError, EOFError, RecursionError, zipfile.BadZipFile, InputError)


class Stored(msgspec.Struct, forbid_unknown_fields=True):
    facts: dict[str, Any]
    title: schema.Title
    demos: list[schema.Demo]
    data: list[Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{64}\Z")]]


def encoded(store: Store, lecture: Lecture, facts: Mapping[str, Any]) -> bytes:
    """It writes any data that the store does not have yet. Nothing is replayed."""
    tables: Tables = {}
    demos = [unrecorded_demo(demo, tables) for demo in lecture.demos]
    return msgspec.json.encode(Stored(dict(facts), lecture.title, demos, [_keep(store, data) for data in tables]))


def decoded(path: Path) -> Stored:
    return msgspec.json.decode(path.read_bytes(), type=Stored)


def lecture_in(store: Store, stored: Stored) -> Lecture:
    tables = [_load(store, digest) for digest in stored.data]
    return Lecture(tuple(replace(demo_from(demo, tables), records=()) for demo in stored.demos), stored.title)


def _keep(store: Store, data: Dataset) -> str:
    if data in store.digests and store.renew(store.digests[data]):
        return store.digests[data]
    about = msgspec.json.encode(msgspec.structs.replace(described(data), origin=data.origin))
    arrays: dict[str, Any] = {"about": np.frombuffer(about, np.uint8), "columns": np.ascontiguousarray(data.values.T)}
    if data.labels is not None:
        arrays["labels"] = np.ascontiguousarray(data.labels)
    content = hashlib.sha256()
    for array in arrays.values():
        content.update(array)
    digest = content.hexdigest()
    if not store.renew(digest):
        with store.writing(store.by_content(digest)) as temporary, temporary.open("wb") as out:
            np.savez(out, **arrays)
    store.digests[data] = digest
    store.loaded.setdefault(digest, data)
    return digest


def _load(store: Store, digest: str) -> Dataset:
    if (known := store.loaded.get(digest)) is not None:
        return known
    path = store.by_content(digest)
    try:
        with path.open("rb") as file, np.load(file) as arrays:
            about = msgspec.json.decode(arrays["about"].tobytes(), type=schema.SavedData)
            labels = frozen(arrays["labels"]) if "labels" in arrays else None
            data = with_numbers(about, frozen(arrays["columns"].T), labels)
    except UNREADABLE:
        store.set_aside(path, "a run's data")  # or else the same data would never be written again
        raise
    store.digests[data], store.loaded[digest] = digest, data
    return data
