"""Strokes of the pointer that add, move, relabel and erase data points."""

from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats, frozen
from viz.canvas.marks.points import MOST_SPRITES
from viz.canvas.plot import Changes, DataAxes
from viz.canvas.widget.gestures import Hit, Stroke
from viz.engine.dataset import EDITED, Dataset

MOST_EDITABLE = MOST_SPRITES  # beyond this, single points cannot be told apart
TOOLS = {
    "Add": "Click to add a point",
    "Spray": "Drag to spray points",
    "Move": "Drag a point",
    "Relabel": "Click or drag over points to change their class",
    "Erase": "Click or drag over points to remove them",
}

_BRUSH, _SPRAY = 11, 18  # pixels


def stroke(tool: str, data: Dataset, axes: DataAxes, first: Hit, added_class: int) -> Stroke:
    """A stroke works on its own copy, so each of its changes holds all that it has done so far."""
    values, shown = data.values.copy(), list(axes.columns)
    labels = np.zeros(len(data), np.int32) if data.labels is None else data.labels.astype(np.int32)
    pixel, draws = np.multiply(first.pixel, axes.scale), np.random.default_rng()
    held, new_class = first.row, None

    def distances(at: Floats) -> Floats:
        return np.hypot(*((values[:, shown] - at) / pixel).T)

    def add(at: Floats) -> None:
        nonlocal values, labels
        # In the columns that are not shown, a new point copies its nearest neighbour.
        values, labels = np.vstack([values, values[distances(at).argmin()]]), np.concatenate([labels, [added_class]])
        values[-1, shown] = tidy(at)

    def tidy(at: Floats) -> list[float]:
        """No more digits than a pixel can tell."""
        return [round(float(value), -int(np.floor(np.log10(size)))) for value, size in zip(at, pixel, strict=True)]

    if tool == "Add":
        add(np.multiply((first.x, first.y), axes.scale) + axes.origin)
        held = len(values) - 1

    def move(hit: Hit) -> Changes | None:
        nonlocal values, labels, new_class
        at = np.multiply((hit.x, hit.y), axes.scale) + axes.origin
        touched = distances(at) <= _BRUSH
        if tool == "Spray" and len(values) < MOST_EDITABLE - 1:
            for offset in draws.normal(0, _SPRAY, (2, 2)):
                add(at + offset * pixel)
        elif tool in ("Add", "Move") and held is not None and (tool == "Add" or hit is not first):
            values[held, shown] = tidy(at)
        elif tool == "Relabel" and touched.any():
            if new_class is None:
                new_class = (labels[distances(at).argmin()] + 1) % len(data.classes)
            labels[touched] = new_class
        elif tool == "Erase" and touched.any() and not touched.all():
            values, labels = values[~touched], labels[~touched]
        else:
            return None
        edited = replace(
            data,
            name=data.name.removesuffix(EDITED) + EDITED,
            origin="",
            values=frozen(np.array(values, order="F")),
            labels=None if data.labels is None else frozen(labels.copy()),
        )
        return {"data": edited}

    return move
