"""The pictures of a neural network."""

from collections.abc import Iterator

import numpy as np

from algorithms.network import Pick
from viz.canvas.marks.points import Points, point_size
from viz.canvas.marks.regions import HalfPlane
from viz.canvas.marks.shading import Shading
from viz.canvas.marks.shapes import Boxes, Handle, Line, Marker
from viz.canvas.paint.ticks import round_up
from viz.canvas.plot import Axis, Changes, Legend, Mark, Plot
from viz.canvas.style import CHANGE, MUTED, TEXT
from viz.engine.frame import Frame
from viz.kit.classifier.confusion import confusion_plot
from viz.kit.classifier.plots import accuracy_series, looks_of, loss_series, point_places, prediction_plot
from viz.kit.plots.data import thinned
from viz.kit.plots.series import Scene, Series
from viz.lessons.network.diagram import diagram
from viz.lessons.network.model import Network
from viz.lessons.network.signals import signals_of, subject_of

_MOST_POINTS = 1000  # in the plots that send the data through the network at every frame
_MOST_RINGS = 12
_RANGES = {"tanh": (-1.15, 1.15), "sigmoid": (-0.08, 1.08)}
_LEAST_BLAME = 1e-6


def draw(frame: Frame[Network]) -> Scene:

    line = list(_unit_line(frame))
    fleeting = not frame.program.followed
    key = Legend(shape="dashed", ink=TEXT, label="z = 0", rank=9, hidden=not line, fleeting=fleeting)
    predictions = prediction_plot(frame, over=[*line, key, *_batch(frame)], on_point=frame.program.picking)
    return [diagram(frame), predictions, loss_series(), _fourth_plot(frame)]


def _fourth_plot(frame: Frame[Network]) -> Plot | Series:
    match frame.program.fourth_plot:
        case "last layer":
            return _last_layer(frame)
        case "blame":
            return _blame(frame)
        case "accuracy":
            return accuracy_series()
    return confusion_plot(frame)


def _batch(frame: Frame[Network]) -> Iterator[Mark]:
    """The point on show is ringed, and the rest of a small batch more lightly."""
    if not (picked := frame.find(Pick)):
        return
    problem = frame.program.problem
    (xs, ys), rows = point_places(problem), problem.training.places[picked.i[:_MOST_RINGS]]
    if 1 < len(picked.i) <= _MOST_RINGS:
        size = point_size(len(xs)) + 6
        yield Points(xs[rows[1:]], ys[rows[1:]], looks=((MUTED, "ring"),), size=size, rows=False, fleeting=True)
    yield Marker((xs[rows[0]], ys[rows[0]]), 24, "ring", ink=TEXT, shows="point", fleeting=True)


def _unit_line(frame: Frame[Network]) -> Iterator[Mark]:
    """Where the sum of a unit that reads the inputs is 0. Dragging it changes that unit's bias."""
    lesson, subject = frame.program, subject_of(frame)
    problem, shape = lesson.problem, lesson.shape
    if not subject or subject[0] != 1 or len(subject) == 3 or problem.pair[0] == problem.pair[1]:
        return
    place = shape.layers.place(*subject)
    weights = shape.layers.split(frame.now.w)[0][0][:, subject[1]]
    normal, middle = weights[list(problem.pair)], problem.means[list(problem.pair)]
    if not normal @ normal:
        return
    others = weights @ problem.means - normal @ middle
    offset = others + frame.now.w[place]

    def moved(x: float, y: float) -> Changes:
        w = frame.now.w.copy()
        w[place] = -(normal @ (x, y)) - others
        return shape.in_data_units(w)

    line = Line(normal, offset, 1.4, dashed=True, ink=TEXT, alpha=0.7, shows="unit", fleeting=not lesson.followed)
    yield line
    yield Handle(middle - normal * (normal @ middle + offset) / (normal @ normal), moved, along=line)


def _last_layer(frame: Frame[Network]) -> Plot:
    """The output sees only these two numbers, and can only draw straight lines among them."""
    lesson, problem, w = frame.program, frame.program.problem, frame.now.w
    rows, looks = thinned(len(problem.kinds), _MOST_POINTS), looks_of(lesson)
    x, y = lesson.shape.hidden_outputs(w, problem.units.values[rows])[-1].T
    matrix, biases = (parts[-1] for parts in lesson.shape.layers.split(w))
    marks: list[Mark]
    if problem.binary:
        normal, offset = matrix[:, 0], float(biases[0])
        marks = [
            HalfPlane(-normal, -offset, ink=looks[0][0], alpha=0.14, key="below"),
            HalfPlane(normal, offset, ink=looks[1][0], alpha=0.14, key="above"),
            Line(normal, offset, 2, key="boundary", shows="boundary"),
        ]
    else:
        inks = tuple(ink for ink, _ in looks[: problem.outputs])
        shading = Shading(lambda places: places @ matrix + biases, inks, w.tobytes(), key="shading")
        marks = [shading, shading.boundary(shows="boundary")]
    whole, size = len(rows) == len(problem.kinds), 0.8 * point_size(len(rows))
    marks.append(Points(x, y, problem.kinds[rows], looks, round(size, 1), rows=whole, key="data", shows="points"))
    last = len(lesson.shape.hidden)
    if (a := signals_of(frame).a.get(last)) is not None and frame.upcoming is not None:
        marks.append(Marker(a[0], 20, "ring", ink=TEXT, shows="point", fleeting=True))
    top = round_up(min(float(np.fmax.reduce(np.fmax(x, y), initial=1.0)), 1e300))
    low, high = _RANGES.get(lesson.settings.activation, (-0.06 * top, 1.06 * top))
    return Plot(
        "last-layer",
        f"As layer {last} sees it",
        x=Axis("a of unit 1", low, high),
        y=Axis("a of unit 2", low, high),
        marks=marks,
        small=True,
    )


def _blame(frame: Frame[Network]) -> Plot:
    lesson = frame.program
    sizes = lesson.blame_sizes(frame.now, thinned(len(lesson.problem.training.X), _MOST_POINTS))
    layers, floor = np.arange(1, len(sizes) + 1), np.full(len(sizes), _LEAST_BLAME)
    edges = np.column_stack([layers - 0.35, floor, layers + 0.35, np.fmax(sizes, floor)])
    return Plot(
        "blame",
        "Blame in each layer",
        brief="Blame",
        x=Axis(f"layer ({len(sizes)}: output)", 0.4, len(sizes) + 0.6, whole=True),
        y=Axis("", _LEAST_BLAME, 3, log=True),
        marks=[Boxes(edges, ink=CHANGE, alpha=0.8, key="sizes", shows="blame")],
        small=True,
    )
