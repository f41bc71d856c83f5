"""The pictures of k-means."""

import numpy as np

from algorithms.arrays import Flags, Floats, Integers
from algorithms.clusters import MOST_CENTRES, nearest_centre
from algorithms.kmeans import Assign, Choose, Move
from viz.canvas.marks.curves import Trail
from viz.canvas.marks.points import Points
from viz.canvas.marks.regions import Voronoi
from viz.canvas.marks.shapes import Handle, Marker, Segments
from viz.canvas.plot import Changes, Key, Mark, Plot
from viz.canvas.style import CHANGE, MUTED, PAPER, TEXT, class_ink, class_shape
from viz.engine.frame import Frame
from viz.engine.remembered import remembered
from viz.kit.plots.data import MOST_RINGED, column_axis, data_axes, flagged_classes, flagged_points, thinned
from viz.lessons.kmeans.definition import KMeans
from viz.lessons.kmeans.working import telling_point
from viz.runs.plots import Series

_MOST_WITH_SPOKES = 20_000


def draw(frame: Frame[KMeans]) -> list[Plot | Series]:
    return [_clusters(frame), Series("inertia", "Inertia", "inertia")]


@remembered
def _colouring(frame: Frame[KMeans]) -> tuple[Integers, Flags | None] | None:
    """The points' classes as drawn, and those that have just changed cluster."""
    assigned = frame.find(Assign)
    if assigned is None:
        return None
    fresh = frame.state is assigned and assigned.before is not None
    changed = assigned.labels != assigned.before if fresh else None
    return flagged_classes(assigned.labels, changed, len(frame.now.centres)), changed


def _clusters(frame: Frame[KMeans]) -> Plot:
    lesson, pair = frame.program, list(frame.program.pair)
    (x, y), centres = (lesson.X[:, column] for column in pair), frame.now.centres[:, pair]
    looks = tuple((class_ink(number), class_shape(number)) for number in range(len(centres)))
    assigned, colouring = frame.find(Assign), _colouring(frame)
    marks: list[Mark] = []
    if lesson.X.shape[1] == 2 and pair[0] != pair[1] and frame.now.t:
        marks.append(Voronoi(centres, alpha=0.1, key="regions"))
    if assigned and len(x) <= _MOST_WITH_SPOKES:
        rows = thinned(len(x))
        for number, centre in enumerate(centres):
            own = rows[assigned.labels[rows] == number]
            ends = np.column_stack([x[own], y[own]]), np.tile(centre, (len(own), 1))
            key = f"spokes {number} {frame.start.t}"
            marks.append(Segments(*ends, 1, ink=class_ink(number), alpha=0.4, key=key))
    if colouring:
        marks += flagged_points(x, y, colouring[0], looks, colouring[1])
    else:
        marks.append(Points(x, y, ink=MUTED, alpha=0.75, key="data"))
    marks += _centres(frame, centres)
    if isinstance(frame.state, Assign) and len(x) <= MOST_RINGED and not lesson.code:
        row = telling_point(frame)  # the one in the working
        marks.append(Marker((x[row], y[row]), 24, "ring", f"point {row + 1:,}", ink=TEXT))
    ring = "ring" if len(x) <= MOST_RINGED else "circle"
    editable = bool(frame.now.t or not frame.step) and len(centres) < MOST_CENTRES
    return Plot(
        "clusters", "Points and centres", column_axis(lesson.units, pair[0]), column_axis(lesson.units, pair[1]), marks,
        f"k = {lesson.k}", (Key("centre", TEXT, "hexagon"), Key("changed cluster", CHANGE, ring)),
        equal=not lesson.units.distorted(*pair), data=data_axes(lesson.units, lesson.pair),
        on_double_click=(lambda across, up: _added(frame, across, up)) if editable else None,
        hint="Drag a centre. Double-click to add one, or on one to remove it.",
    )  # fmt: skip


def _centres(frame: Frame[KMeans], centres: Floats) -> list[Mark]:
    history, marks = frame.history, list[Mark]()
    since_edit = history["stretch"].searchsorted(history["stretch"][-1]) if frame.now.t else 0
    for number, centre in enumerate(centres):
        if frame.now.t:
            trail = history[f"across{number}"][since_edit:], history[f"up{number}"][since_edit:]
            marks.append(Trail(*trail, centre, 1.6, ink=TEXT, alpha=0.6, key=f"trail {number}"))
        if isinstance(frame.state, Move):
            old = frame.start.centres[number, list(frame.program.pair)]
            marks.append(Marker(old, 17, class_shape(number), rim=TEXT, ink=class_ink(number), alpha=0.3))
    if isinstance(frame.state, Choose):
        marks.append(Marker(centres[-len(frame.state.rows) :], 36, "ring", ink=CHANGE))
    for number, centre in enumerate(centres):
        shape, key = class_shape(number), f"centre {number}"
        marks.append(Marker(centre, 25, shape, rim=None, ink=PAPER, key=f"{key} halo"))  # to stand out in a crowd
        marks.append(Marker(centre, 19, shape, str(number + 1), TEXT, ink=class_ink(number), key=key))
        if frame.now.t:
            marks.append(_handle(frame, number, centre))
    return marks


def _changes(frame: Frame[KMeans], centres: Floats) -> Changes:
    return {"centres": frame.program.units.to_data(centres).tolist()}


def _handle(frame: Frame[KMeans], number: int, at: Floats) -> Handle:
    def moved(across: float, up: float) -> Changes:
        centres = frame.now.centres.copy()
        centres[number, list(frame.program.pair)] = across, up
        return _changes(frame, centres)

    others = np.delete(frame.now.centres, number, axis=0)
    return Handle(at, moved, remove=_changes(frame, others) if len(others) else None)


def _added(frame: Frame[KMeans], across: float, up: float) -> Changes:
    """In the columns that are not shown, the new centre copies the nearest point of a sample."""
    X, pair = frame.program.X, list(frame.program.pair)
    sample = X[thinned(len(X), 250)]
    centre = sample[nearest_centre(np.array([[across, up]]), sample[:, pair])[0]].copy()
    centre[pair] = across, up
    return _changes(frame, np.vstack([frame.now.centres, centre]))
