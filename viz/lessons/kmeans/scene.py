"""The pictures of k-means."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from algorithms.arrays import Flags, Floats, Integers
from algorithms.clusters import MOST_CENTRES, nearest_centre
from algorithms.kmeans import Assign, Choose, Move
from viz.canvas.marks.curves import Trail
from viz.canvas.marks.points import Look, Points
from viz.canvas.marks.regions import Voronoi
from viz.canvas.marks.shapes import Handle, Marker, Segments
from viz.canvas.plot import Changes, Legend, Mark, Plot
from viz.canvas.style import CHANGE, MUTED, PAPER, TEXT, class_ink, class_shape
from viz.engine.frame import Frame
from viz.engine.history import first_row_since_edit
from viz.engine.remembered import remembered
from viz.kit.clustering.k_plot import Scoring, k_plot
from viz.kit.plots.data import (
    MOST_RINGED,
    class_colouring,
    class_looks,
    columns_plot,
    flagged_classes,
    flagged_points,
    thinned,
)
from viz.kit.plots.series import Scene, Series
from viz.lessons.kmeans.model import KMeans
from viz.lessons.kmeans.steps import telling_point

_MOST_WITH_SPOKES = 20_000


def draw(frame: Frame[KMeans]) -> Scene:
    lesson = frame.program
    clusters = columns_plot(
        "clusters",
        "Points and centres",
        units=lesson.units,
        pair=lesson.pair,
        marks=[*_regions_and_spokes(frame), *_points(frame), *_centres(frame), *_example(frame)],
        note=f"k = {lesson.k}",
        hint="Drag a centre; double-click adds or removes one.",
        on_double_click=partial(_added, frame),
    )
    title = "Within-cluster sum of squares"
    return [clusters, Series("inertia", title, symbol="WCSS", standardised=lesson.units.standardised), _by_k(frame)]


def _by_k(frame: Frame[KMeans]) -> Plot:
    lesson = frame.program
    used, n = len(lesson.sample.rows), len(lesson.X)
    name = "best WCSS" if used == n else "best WCSS, estimated"
    scoring = Scoring("Choosing k", "WCSS", name, n / used, silhouettes=True)
    return k_plot(scoring, lesson.scores, k=lesson.k, cost=frame.measures.get("inertia"), sampled=(used, n))


def _look(frame: Frame[KMeans], cluster: int) -> Look:
    """While the classes have the colours, the clusters are grey."""
    return (MUTED, "hexagon") if frame.program.by_class else (class_ink(cluster), class_shape(cluster))


def _regions_and_spokes(frame: Frame[KMeans]) -> Iterator[Mark]:
    X, pair, assigned = frame.program.X, frame.program.pair, frame.find(Assign)
    centres = frame.now.centres[:, pair]
    if X.shape[1] == 2 and pair[0] != pair[1] and frame.now.t:
        yield Voronoi(centres, alpha=0 if frame.program.by_class else 0.1, key="regions", gives_away="answer")
    if assigned and len(X) <= _MOST_WITH_SPOKES:
        rows = thinned(len(X))
        for number, centre in enumerate(centres):
            own = X[rows[assigned.labels[rows] == number]][:, pair]
            key = f"spokes {number} {frame.start.t}"
            ends, ink = np.tile(centre, (len(own), 1)), _look(frame, number)[0]
            yield Segments(own, ends, width=1, ink=ink, alpha=0.4, key=key, shows="spokes")


def _points(frame: Frame[KMeans]) -> list[Mark]:
    x, y = (frame.program.X[:, column] for column in frame.program.pair)
    if frame.program.by_class:
        return [Points(x, y, **class_colouring(frame.program.data), key="data", shows="points")]
    classes, changed = _colouring(frame)
    if classes is None:
        points = Points(x, y, ink=MUTED, alpha=0.75, shows="points")
    else:
        points = Points(x, y, classes, class_looks(len(frame.now.centres)), shows="points")
    return flagged_points(points, changed, label="changed cluster")


@remembered
def _colouring(frame: Frame[KMeans]) -> tuple[Integers | None, Flags | None]:
    """The points' classes as drawn, and those that have just changed cluster."""
    assigned = frame.find(Assign)
    if assigned is None:
        return None, None
    fresh = frame.state is assigned and assigned.before is not None
    changed = assigned.labels != assigned.before if fresh else None
    return flagged_classes(assigned.labels, changed, len(frame.now.centres)), changed


def _centres(frame: Frame[KMeans]) -> Iterator[Mark]:
    history, pair = frame.history, frame.program.pair
    centres = frame.now.centres[:, pair]
    yield Legend(shape="circle", ink=TEXT, label="centre (numbered)", rank=-1, hidden=not len(centres))
    for number, centre in enumerate(centres):
        if frame.now.t:
            since_edit = first_row_since_edit(history)
            x, y = history["centres"][since_edit:, number].T
            yield Trail(x, y, head=centre, width=1.6, ink=TEXT, alpha=0.6, key=f"trail {number}")
        if isinstance(frame.state, Move):
            old = frame.start.centres[number, pair]
            ink, shape = _look(frame, number)
            yield Marker(old, size=17, shape=shape, rim=TEXT, ink=ink, alpha=0.3)
    if isinstance(frame.state, Choose):
        yield Marker(centres[-len(frame.state.rows) :], size=36, shape="ring", ink=CHANGE)
    for number, centre in enumerate(centres):
        (ink, shape), key = _look(frame, number), f"centre {number}"
        yield Marker(centre, size=25, shape=shape, rim=None, ink=PAPER, key=f"{key} halo")  # to stand out in a crowd
        yield Marker(centre, size=19, shape=shape, text=str(number + 1), rim=TEXT, ink=ink, key=key, shows="centres")
        if frame.now.t:
            yield _handle(frame, number, centre)


def _example(frame: Frame[KMeans]) -> Iterator[Mark]:
    """The point in the working."""
    lesson = frame.program
    if isinstance(frame.state, Assign) and len(lesson.X) <= MOST_RINGED and not lesson.code:
        row = telling_point(frame)
        at = lesson.X[row, lesson.pair]
        yield Marker(at, size=24, shape="ring", text=f"point {row + 1:,}", ink=TEXT, shows="example")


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
    if (frame.step and not frame.now.t) or len(frame.now.centres) >= MOST_CENTRES:
        return {}
    X, pair = frame.program.X, list(frame.program.pair)
    sample = X[thinned(len(X), 250)]
    centre = sample[nearest_centre(np.array([[across, up]]), sample[:, pair])[0]].copy()
    centre[pair] = across, up
    return _changes(frame, np.vstack([frame.now.centres, centre]))
