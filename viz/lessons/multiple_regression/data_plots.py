"""The data with the fit: a line for one input, a plane for two, and predicted against actual for more."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.descent import Residuals
from algorithms.multiple_regression import Pick, Prediction
from viz.canvas.marks.points import CROWD, Points, point_size
from viz.canvas.marks.shapes import Line, Marker, Segments, sloping
from viz.canvas.marks.solids import Dots, Plane, Sticks
from viz.canvas.plot import Axis, Camera, DataAxes, Legend, Mark, Plot, spanning
from viz.canvas.style import BEST, CHANGE, HELD_OUT, MODEL, MUTED, TEXT
from viz.engine.frame import Frame
from viz.engine.remembered import remembered
from viz.kit.plots.data import column_axis, thinned
from viz.kit.plots.fits import among_points, residual_marks
from viz.lessons.multiple_regression.model import MultipleRegression
from viz.lessons.multiple_regression.problem import in_data_units

LessonFrame = Frame[MultipleRegression]

_MOST_DRAWN, _MOST_STALKS = 2000, 8
_ELEVATION, _ASKEW = 20.0, 19.0  # degrees


class Sample(NamedTuple):
    """Rows of the data, few enough to draw afresh at each step."""

    training: Floats
    held_out: Floats


@remembered
def _sample(lesson: MultipleRegression) -> Sample:
    rows = thinned(len(lesson.data), _MOST_DRAWN)
    values, held = lesson.data.values[rows], lesson.problem.split.held[rows]
    return Sample(values[~held], values[held])


def best_name(lesson: MultipleRegression) -> str:
    return "ridge's best" if lesson.problem.ridge else "least squares"


def data_plot(frame: LessonFrame) -> Plot:
    inputs = frame.program.problem.inputs
    if inputs > 2:
        return _against_actual(frame)
    return _plane(frame) if inputs == 2 else _line(frame)


def _best(frame: LessonFrame) -> Floats:
    lesson = frame.program
    return in_data_units(lesson.problem.best(lesson.weights(frame.now)), lesson.units)


def _measured_rows(frame: LessonFrame) -> Integers:
    """The rows of the data whose residuals are drawn."""
    rows, picked = frame.program.problem.split.rows, frame.find(Pick)
    if not frame.states:
        return rows[:0]
    return rows[picked.i[thinned(len(picked.i))] if picked else thinned(len(rows))]


def _stick_width(frame: LessonFrame) -> float:
    return 2.4 if isinstance(frame.state, Residuals | Prediction | Pick) else 1.4


def _residual_key(frame: LessonFrame) -> Mark:
    return Legend(ink=CHANGE, label="residual", rank=2, hidden=not frame.states)


def _target_axis(lesson: MultipleRegression, margin: float) -> Axis:
    """With room for 0 if the fit starts there, within reason."""
    raw, first = lesson.origin.problem.raw, in_data_units(lesson.origin.first_fit, lesson.origin.units)
    low, high = float(raw.low[-1]), float(raw.high[-1])
    middle = float(first[:-1] @ (raw.low + raw.high)[:-1] / 2 + first[-1])
    start = min(max(middle, 2 * low - high), 2 * high - low)
    return spanning(raw.names[-1], min(low, start), max(high, start), margin)


def _line(frame: LessonFrame) -> Plot:
    lesson, fit = frame.program, frame.program.reported(frame.now)
    (x, y), held = lesson.data.values.T, lesson.problem.split.held
    points = Points(x, y, ink=MUTED if len(x) > CROWD else TEXT, key="data")
    if lesson.problem.held_count:
        looks = (points.ink, "circle"), (HELD_OUT, "diamond")
        points = Points(x, y, held.view(np.uint8), looks, names=("", "held out"), rank=3, key="data")

    def marks() -> Iterator[Mark]:
        yield Line(
            *sloping(*_best(frame)), width=1.6, dashed=True, ink=BEST, label=best_name(lesson), rank=1, shows="best"
        )
        rows, width, picked = _measured_rows(frame), _stick_width(frame), bool(frame.find(Pick))
        if len(rows):
            key = "" if picked else "residuals"
            yield from residual_marks(
                lesson.data.values, rows, lambda x: fit[0] * x + fit[1], width=width, picked=picked, key=key
            )
        yield Line(*sloping(*fit), width=2.8, key="fit", label="fit")
        yield _residual_key(frame)

    return Plot(
        "data",
        "Data and line",
        x=column_axis(lesson.origin.problem.raw, 0, 0.12),
        y=_target_axis(lesson, 0.08),
        marks=among_points(points, list(marks())),
        note=lesson.equation(fit),
        longest_note="ŷ = 0.000x₁ − 0.000",
        overlay=True,
        data=DataAxes(),
    )


def _plane(frame: LessonFrame) -> Plot:
    lesson, fit, best, sample = frame.program, frame.program.reported(frame.now), _best(frame), _sample(frame.program)
    sticks = lesson.data.values[_measured_rows(frame)]
    key = "" if frame.find(Pick) else "residuals"
    marks: list[Mark] = [
        Plane(best[:2], best[2], filled=False, ink=BEST, label=best_name(lesson), rank=1, shows="best"),
        Plane(fit[:2], fit[2], key="fit", label="fit"),
        Sticks(
            sticks, fit[:2], fit[2], _stick_width(frame), ink=CHANGE, key=key, shows="residuals", hidden=not len(sticks)
        ),
        Dots(sample.training, ink=MUTED if len(sample.training) > CROWD else TEXT, key="data"),
        _residual_key(frame),
    ]
    z = _target_axis(lesson, 0.22)
    if len(lesson.data) <= _MOST_STALKS:  # a few dots are hard to place without them
        feet = np.column_stack([lesson.data.values[:, :2], np.full(len(lesson.data), z.low)])
        marks[:0] = [
            Segments(feet, lesson.data.values, width=1, dashed=True, ink=MUTED, alpha=0.5),
            Marker(feet, 5, rim=None, ink=MUTED, alpha=0.6),
        ]
    if len(sample.held_out):
        marks.append(Dots(sample.held_out, shape="diamond", ink=HELD_OUT, key="held out", label="held out", rank=3))
    return Plot(
        "data",
        "Data and plane",
        x=_floor_axis(lesson, 0),
        y=_floor_axis(lesson, 1),
        z=z,
        camera=_camera(lesson.origin),
        marks=marks,
        note=lesson.equation(fit),
        longest_note="ŷ = 0.000x₁ − 0.000x₂ + 000.0",
        overlay=True,
        lead=True,
    )


def _floor_axis(lesson: MultipleRegression, column: int) -> Axis:
    whole = not (_sample(lesson).training[:, column] % 1).any()
    return column_axis(lesson.origin.problem.raw, column)._replace(whole=whole)


@remembered
def _camera(lesson: MultipleRegression) -> Camera:
    """From below the best plane's slope and well to one side, so that both its face and the residuals show.

    It ignores the penalty, which can change a weight's sign, and would then spin the view as λ is dragged.
    """
    across, up = lesson.effects(lesson.problem.working_fit(lesson.problem.unpenalised.best))
    corner = np.degrees(np.arctan2(np.copysign(1, across), np.copysign(1, up)))
    return Camera(float(corner) - _ASKEW, _ELEVATION)


def _against_actual(frame: LessonFrame) -> Plot:
    lesson, fit, sample = frame.program, frame.program.reported(frame.now), _sample(frame.program)

    def places(values: Floats) -> tuple[Floats, Floats]:
        return values[:, :-1] @ fit[:-1] + fit[-1], values[:, -1]

    predicted, actual = places(lesson.data.values[_measured_rows(frame)])
    starts, ends = np.column_stack([predicted, actual]), np.column_stack([predicted, predicted])
    size, axis = point_size(len(sample.training) + len(sample.held_out)), _target_axis(lesson, 0.1)
    marks: list[Mark] = [
        Line(*sloping(1, 0), width=1.4, dashed=True, ink=MUTED, label="perfect prediction", rank=1, shows="perfect"),
        Segments(
            starts,
            ends,
            width=0.7 * _stick_width(frame),
            ink=CHANGE,
            alpha=0.8,
            shows="residuals",
            hidden=not len(starts),
        ),
        Points(
            *places(sample.training), size=size, ink=MODEL, rows=len(sample.training) == len(lesson.data), key="data"
        ),
        _residual_key(frame),
    ]
    if len(sample.held_out):
        x, y = places(sample.held_out)
        marks.append(
            Points(x, y, size=size, rows=False, key="held out", shape="diamond", ink=HELD_OUT, label="held out", rank=3)
        )
    return Plot(
        "data",
        "Predicted against actual",
        x=axis._replace(label=f"predicted {axis.label}"),
        y=axis._replace(label="actual"),
        marks=marks,
        overlay=True,
    )
