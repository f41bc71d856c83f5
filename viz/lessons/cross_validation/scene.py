"""The pictures of cross-validation: the errors against the degree, the folds' fits, and the table of scores."""

from collections.abc import Iterator
from functools import partial

from algorithms.arrays import Floats, Integers
from algorithms.cross_validation import Average, Choose, Fit, Hold, SampleStart, Score, Test
from viz.canvas.marks.curves import Curve
from viz.canvas.marks.points import CROWD, Points, point_size
from viz.canvas.plot import DataAxes, Legend, Mark, Plot
from viz.canvas.style import BEST, CHANGE, MODEL, MUTED
from viz.engine.frame import Frame
from viz.kit.plots.data import MOST_RINGED, column_axis, thinned
from viz.kit.plots.fits import among_points, residual_marks, true_curve
from viz.kit.plots.series import Scene
from viz.lessons.cross_validation.error_plot import error_plot
from viz.lessons.cross_validation.model import CrossValidation
from viz.lessons.cross_validation.sample_plots import parts_plot, samples_plot
from viz.lessons.cross_validation.score_table import fold_looks, score_table

_MOST_CURVES = 20  # of earlier folds
_MOST_MISSES = 70


def draw(frame: Frame[CrossValidation]) -> Scene:
    now = frame.now
    if isinstance(now, SampleStart):
        return [samples_plot(frame, now), parts_plot(frame, now)]
    plots = [error_plot(frame, now), _fit(frame)]
    return [*plots, score_table(frame, now)] if frame.program.settings.show_table else plots


def _fit(frame: Frame[CrossValidation]) -> Plot:
    lesson, raw = frame.program, frame.program.origin.points.raw
    degree, fold = _on_show(frame)
    note = f"degree {degree}, fold {fold + 1}" if frame.step else ""
    if isinstance(frame.state, Average):
        note = f"degree {degree}"
    if chosen := frame.find(Choose):
        note = f"degree {chosen.best}, every fold"
    return Plot(
        "fit",
        "Folds and fits",
        x=column_axis(raw, 0, 0.05),
        y=column_axis(raw, 1, 0.1 if len(lesson.data) > CROWD else 0.2),
        marks=among_points(_points(frame), [*_held_out(frame), *_curves(frame)]),
        note=note,
        data=DataAxes(),
    )


def _on_show(frame: Frame[CrossValidation]) -> tuple[int, int]:
    """The degree and the fold. An edit shows those of the iteration before it."""
    return frame.find(Hold) or frame.program.turn(frame.start.t - 1)


def _points(frame: Frame[CrossValidation]) -> Points:
    points, folds = frame.program.points, frame.program.folds
    looks = fold_looks(folds.k)
    test_look = BEST if frame.find(Test) else MUTED, "ring"
    classes = folds.of_row if len(looks) > 1 else folds.in_test
    names = ("",) * len(looks) + ("test" if len(folds.test_rows) else "",)
    return Points(points.x, points.y, classes, (*looks, test_look), names=names, key="data")


def _curves(frame: Frame[CrossValidation]) -> Iterator[Mark]:
    lesson, points, (degree, fold) = frame.program, frame.program.points, _on_show(frame)
    chosen, averaged = frame.find(Choose), isinstance(frame.state, Average)
    fitted = bool(frame.find(Fit)) if frame.states else frame.start.t > 1
    if lesson.data.truth is not None:
        yield true_curve(lesson.data.truth, points.places)
    looks = fold_looks(lesson.k)
    done = fold + 1 if averaged else fold
    ghosts = done and not (chosen or lesson.code)
    yield Legend(ink=looks[0][0], label="folds' fits", rank=1, hidden=not ghosts)
    if ghosts:
        for earlier in range(max(done - _MOST_CURVES, 0), done):
            heights = points.predict(points.places, lesson.folds.weights[degree][earlier])
            ink = looks[earlier % len(looks)][0]
            width = 1.8 if averaged and len(looks) > 1 else 1.2
            yield Curve(points.places, heights, width=width, ink=ink, alpha=0.9 if averaged else 0.55, shows="fits")
    heights, hidden = points.predict(points.places, frame.now.w), not fitted or (averaged and not lesson.code)
    yield Curve(points.places, heights, width=2.8, ink=MODEL, key="fit", label="fit", rank=-2, hidden=hidden)


def _held_out(frame: Frame[CrossValidation]) -> Iterator[Mark]:
    """They are ringed or, in a crowd, turned orange."""
    lesson, points, state = frame.program, frame.program.points, frame.state
    holding, size, crowd = isinstance(state, Hold | Fit | Score), point_size(len(points.x)), len(points.x) > CROWD
    shape = "circle" if crowd else "ring"
    yield Legend(shape=shape, ink=CHANGE, label="held out", rank=2, hidden=not holding)
    if holding:
        rows = lesson.folds.held_rows(frame.latest(Hold).fold)
        marked, size = rows[thinned(len(rows), MOST_RINGED)], size if crowd else 1.35 * size + 6
        yield Points(points.x[marked], points.y[marked], looks=((CHANGE, shape),), size=size, rows=False, shows="held")
        if isinstance(state, Score):
            yield from _misses(lesson, rows, frame.now.w)
    if isinstance(state, Test):
        yield from _misses(lesson, lesson.folds.test_rows, frame.now.w)


def _misses(lesson: CrossValidation, rows: Integers, w: Floats) -> Iterator[Mark]:
    predict = partial(lesson.points.predict, w=w)
    width = 2.2 if len(rows) <= 10 else 1
    rows = rows[thinned(len(rows), _MOST_MISSES)]
    return residual_marks(lesson.points.raw.values, rows, predict, width=width, picked=False, key="")
