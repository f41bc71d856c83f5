"""A classifier's pictures: what it predicts everywhere, and its loss and accuracy over time.

A guide can light the marks that show "points", "shading", "boundary", "training" and "held-out".
"""

from collections.abc import Callable, Sequence

import numpy as np

from algorithms.arrays import Floats
from viz.canvas.marks.curves import Curve
from viz.canvas.marks.points import Look, Points
from viz.canvas.marks.shading import Shading
from viz.canvas.marks.shapes import Caption, Line, sloping
from viz.canvas.paint.drawing import hollow
from viz.canvas.plot import Axis, Changes, DataAxes, Legend, Mark, Plot
from viz.canvas.style import MUTED
from viz.engine.frame import Frame
from viz.engine.numbers import percent, short
from viz.engine.remembered import remembered
from viz.kit.classifier.lesson import ClassifierLesson, report_of
from viz.kit.classifier.measures import probabilities, score_at, scores_of
from viz.kit.classifier.problem import Problem
from viz.kit.plots.data import class_looks, column_axis, columns_plot, side_looks
from viz.kit.plots.series import Series

PREDICTION_PLOT = "classes"  # the perceptron's key too, so that compared runs stand side by side
_TITLE = "What it predicts"
_MARGIN = 0.1


def loss_series(best: tuple[float, str] | None = None) -> Series:
    return Series("error", "Loss", symbol="L", best=best, held_out="holdout_loss")


def accuracy_series() -> Series:
    return Series("accuracy", "Accuracy", symbol="right", held_out="holdout_accuracy", share=True)


def looks_of(lesson: ClassifierLesson) -> tuple[Look, ...]:
    """For each of the problem's `kinds`: the classes, and then the same again, hollow."""
    names = lesson.problem.names
    looks = side_looks(lesson.data.classes, names[1]) if lesson.problem.binary else class_looks(len(names))
    return *looks, *((ink, hollow(shape)) for ink, shape in looks)


def prediction_plot(
    frame: Frame[ClassifierLesson],
    *,
    under: Sequence[Mark] = (),
    over: Sequence[Mark] = (),
    outlined: bool = True,
    names: Sequence[str] = (),
    hint: str = "",
    on_point: Callable[[int], Changes] | None = None,
) -> Plot:
    """The shown pair of columns in working units, shaded by probability; or for one column, p against it.

    The lesson's own marks go `under` or `over` the points, and `point_places` says where those are. A lesson that
    draws the boundary itself turns `outlined` off. `names` replace the classes' own in the legend.
    """
    lesson, problem = frame.program, frame.program.problem
    points = Points(
        *point_places(problem),
        problem.kinds,
        looks_of(lesson),
        names=tuple(names or problem.names),
        key="data",
        shows="points",
    )
    marks = [*under, points, *over, *_held_columns(lesson)]
    if problem.held:
        marks.append(Legend(shape=hollow("circle"), ink=MUTED, label="held out"))
    training, held = report_of(frame)
    right = "right on held-out points" if held else "right"
    note, longest_note = f"{percent((held or training).accuracy)} {right}", f"88.8% {right}"
    framing = lesson.origin.problem.units
    if problem.pair[0] != problem.pair[1]:
        marks = [*_shading(frame, outlined), *marks]
        return columns_plot(
            PREDICTION_PLOT, _TITLE, units=problem.units, framing=framing, pair=problem.pair, marks=marks,
            margin=_MARGIN, note=note, longest_note=longest_note, hint=hint, on_point=on_point,
        )  # fmt: skip
    column, units = problem.pair[0], problem.units
    x = column_axis(framing, column, _MARGIN)
    return Plot(
        PREDICTION_PLOT,
        _TITLE,
        x=x,
        y=Axis("probability p", -0.1, 1.1, top_tick=1),
        marks=[*_curves(frame, x), *marks],
        note=note,
        longest_note=longest_note,
        hint=hint,
        data=DataAxes((column, None), (units.origin[column], 0.0), (units.scale[column], 1.0)),
        on_point=on_point,
    )


@remembered
def point_places(problem: Problem) -> tuple[Floats, Floats]:
    """Across and up, for every row of the data. Against one column, two classes stand at 0 and 1, and more at 0."""
    (across, up), values = problem.pair, problem.units.values
    if across != up:
        return values[:, across], values[:, up]
    return values[:, across], problem.classes.astype(float) if problem.binary else np.zeros(len(values))


def boundary_label(lesson: ClassifierLesson) -> str:
    return f"boundary, p = {short(lesson.threshold)}" if lesson.problem.binary else "boundary"


def _scores_on_plot(frame: Frame[ClassifierLesson]) -> Callable[[Floats], Floats]:
    problem, scorer = frame.program.problem, frame.program.rough_scorer(frame.now)
    return lambda places: scores_of(scorer, problem.whole_rows(places))


def _shading(frame: Frame[ClassifierLesson], outlined: bool) -> list[Mark]:
    lesson = frame.program
    shading = Shading(
        _scores_on_plot(frame),
        inks=tuple(ink for ink, _ in looks_of(lesson)[: len(lesson.problem.names)]),
        identity=(lesson.problem, lesson.weights(frame.now).tobytes()),
        level=score_at(lesson.threshold),
        key="shading",
        shows="shading",
    )
    return [shading, shading.boundary(label=boundary_label(lesson), shows="boundary")] if outlined else [shading]


def _curves(frame: Frame[ClassifierLesson], axis: Axis) -> list[Mark]:
    x = np.linspace(axis.low, axis.high, 200)
    p = probabilities(_scores_on_plot(frame)(np.column_stack([x, x])))
    if p.ndim == 1:
        threshold = Line(*sloping(0, frame.program.threshold), width=1.2, dashed=True, ink=MUTED, shows="boundary")
        return [threshold, Curve(x, p, key="p", label=f"p of {frame.program.problem.names[1]}", shows="shading")]
    looks = looks_of(frame.program)
    return [Curve(x, own, ink=looks[k][0], key=f"p{k}", shows="shading") for k, own in enumerate(p.T)]


def _held_columns(lesson: ClassifierLesson) -> list[Mark]:
    """A point may then lie in another class's shade, and yet be right."""
    problem = lesson.problem
    others = [column for column in range(len(problem.means)) if column not in problem.pair]
    if not others:
        return []
    held = f"the other {len(others):,} columns at their means"
    if len(others) == 1:
        mean = problem.units.to_data(problem.means)[others[0]]
        held = f"{lesson.data.columns[others[0]]} at its mean, {short(mean, 3)}"
    bottom = (0.0, np.inf)
    return [Caption(f"The shading has {held}.", bottom, most_height=0.12, ink=MUTED)]
