"""Changes to the data by hand: moving and adding a point, and the tools that spray, relabel and erase."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats, Integers, frozen
from viz.canvas.marks.points import MOST_SPRITES
from viz.canvas.plot import Changes, DataAxes
from viz.canvas.widget.gestures import Hit, Stroke
from viz.engine.dataset import EDITED, Dataset

MOST_EDITABLE = MOST_SPRITES  # beyond this, single points cannot be told apart
TOOLS = {
    "Spray": "Drag to spray points",
    "Relabel": "Click or drag over points to change their class",
    "Erase": "Click or drag over points to remove them",
}

_BRUSH, _SPRAY = 11, 18  # pixels


class _Sheet:
    """The data as one plot shows it. Places are in the data's units, with a number for each column that is shown."""

    def __init__(self, data: Dataset, axes: DataAxes, first: Hit) -> None:
        self.values = data.values
        self.labels = np.zeros(len(data), np.int32) if data.labels is None else data.labels
        self._data, self._new_row = data, axes.new_row
        self._axes = [axis for axis, column in enumerate(axes.columns) if column is not None]
        self._columns = [column for column in axes.columns if column is not None]
        self._scale = np.take(axes.scale, self._axes)
        self._origin = np.take(axes.origin, self._axes)
        self.pixel = np.take(first.pixel, self._axes) * self._scale

    def place(self, hit: Hit) -> Floats:
        return np.take((hit.x, hit.y), self._axes) * self._scale + self._origin

    def measure_from(self, row: int, plotted: tuple[float, float]) -> None:
        """Let that spot on the plot stand for this row's own values."""
        self._origin = self.values[row, self._columns] - np.take(plotted, self._axes) * self._scale

    def distances(self, at: Floats) -> Floats:
        """In pixels."""
        return np.linalg.norm((self.values[:, self._columns] - at) / self.pixel, axis=1)

    def move(self, row: int, to: Floats) -> None:
        """It keeps no more digits than a pixel can tell."""
        digits = -np.floor(np.log10(self.pixel)).astype(int)
        self.values = self.values.copy(order="F")
        self.values[row, self._columns] = list(map(round, to.tolist(), digits.tolist()))

    def add(self, at: Floats, label: int | None, like: int | None = None) -> int:
        """Returns its row. In what is neither shown nor given, it copies another point: by default, the nearest."""
        like = int(self.distances(at).argmin()) if like is None else like
        row = len(self.values) if self._new_row is None else self._new_row
        self.values = np.insert(self.values, row, self.values[like], axis=0)
        self.labels = np.insert(self.labels, row, self.labels[like] if label is None else label)
        self.move(row, at)
        return row

    def edited(self) -> Dataset:
        labels: Integers | None = None if self._data.labels is None else frozen(self.labels)
        return replace(
            self._data,
            name=self._data.name.removesuffix(EDITED) + EDITED,
            noise=None,
            origin="",
            values=frozen(np.asfortranarray(self.values)),
            labels=labels,
        )


def moving(data: Dataset, axes: DataAxes, grabbed: Hit) -> Stroke:
    """The point keeps its offset from the pointer, so that it does not jump when grabbed."""
    sheet, row = _Sheet(data, axes, grabbed), grabbed.row
    assert row is not None
    sheet.measure_from(row, (grabbed.x, grabbed.y))

    def move(hit: Hit) -> Changes:
        sheet.move(row, sheet.place(hit))
        return {"data": sheet.edited()}

    return move


def with_point(data: Dataset, axes: DataAxes, hit: Hit, label: int | None) -> tuple[Dataset, int]:
    """The data with one more point, and that point's row."""
    sheet = _Sheet(data, axes, hit)
    if hit.row is not None:
        sheet.measure_from(hit.row, hit.point)
    row = sheet.add(sheet.place(hit), label, like=hit.row)
    return sheet.edited(), row


def stroke(tool: str, data: Dataset, axes: DataAxes, first: Hit, added_class: int | None) -> Stroke:
    """A stroke works on its own copy, so each of its changes holds all that it has done so far."""
    sheet, draws, new_class = _Sheet(data, axes, first), np.random.default_rng(), None

    def move(hit: Hit) -> Changes | None:
        nonlocal new_class
        at = sheet.place(hit)
        touched = sheet.distances(at) <= _BRUSH
        if tool == "Spray" and len(sheet.values) < MOST_EDITABLE - 1:
            for offset in draws.normal(0, _SPRAY, (2, len(at))):
                sheet.add(at + offset * sheet.pixel, added_class)
        elif tool == "Relabel" and touched.any():
            if new_class is None:
                new_class = (sheet.labels[sheet.distances(at).argmin()] + 1) % len(data.classes)
            sheet.labels = np.where(touched, new_class, sheet.labels)
        elif tool == "Erase" and touched.any() and not touched.all():
            sheet.values, sheet.labels = sheet.values[~touched], sheet.labels[~touched]
        else:
            return None
        return {"data": sheet.edited()}

    return move
