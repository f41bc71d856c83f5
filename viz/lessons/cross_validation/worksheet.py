"""Cross-validation by hand: four points in two folds, so that each straight line goes through two of them."""

import numpy as np

from algorithms.cross_validation import Average, Fit, Hold, Score
from viz.canvas.marks.points import Points
from viz.canvas.marks.shapes import Line, sloping
from viz.canvas.style import MUTED, TEXT
from viz.engine.dataset import Dataset
from viz.engine.setup import Setup
from viz.kit.working.lines import Formula, Remark
from viz.kit.worksheets import Cell, Grid, Lap, Worksheet, multiples_of, run_for_a_pencil, squared_paper, written
from viz.lessons.cross_validation.model import CrossValidation

_POINTS, _FITS = 4, 4
_HEADINGS = "degree", "held-out fold", "w₀", "w₁", "first r", "second r", "score"
_RULE = (
    Remark("Degree 0 is a flat line at the training points' mean y. Degree 1 is the line through both of them."),
    Formula(r"\hat y = w_0 + w_1 x, \quad r = y - \hat y"),
    Formula(r"\text{score} = \text{mean of } r^2 \text{ on the held-out fold}"),
)


def worksheet(seed: int) -> Worksheet:
    setup, laps = run_for_a_pencil(CrossValidation, seed, _propose, _FITS, _suits)
    lesson, errors = laps[0][0].program, laps[-1][-1].latest(Average).errors
    points, columns, folds = lesson.data.values, lesson.data.columns, lesson.folds.fold
    dots = Points(points[:, 0], points[:, 1], folds, ((TEXT, "circle"), (TEXT, "ring")), names=("fold 1", "fold 2"))
    lines = [
        Line(*sloping(w1, w0), width=1.4, dashed=bool(fold), ink=MUTED, label=f"without fold {fold + 1}")
        for fold, (w0, w1) in enumerate(lap[-1].latest(Fit).w for lap in laps[2:])
    ]
    return Worksheet(
        setup,
        task="Choose between a flat line and a straight one, by two-fold cross-validation. For each row of the table, "
        "fit the line to the other fold, and score it on the held-out one. Draw both lines of degree 1 on the plot.",
        data=Grid(("point", "x", "y", "fold"), [(row + 1, *points[row], folds[row] + 1) for row in range(_POINTS)], 4),
        rule=_RULE,
        table=Grid(_HEADINGS, [_row(lap) for lap in laps], 2),
        plot=squared_paper("The points", columns, points, [dots]),
        solved_plot=squared_paper("The lines of degree 1", columns, points, [*lines, dots]),
        worked=laps[2],
        question="Average each degree's scores, for its validation error. Which degree do you choose?",
        answer=f"Degree 0 has {written(errors[0])} and degree 1 has {written(errors[1])}, "
        f"so choose degree {errors.argmin()}.",
        results={"degree 0": errors[0], "degree 1": errors[1]},
    )


def _propose(random: "np.random.RandomState") -> Setup:
    points = np.column_stack([np.sort(random.permutation(7)[:_POINTS]), random.randint(9, size=_POINTS)])
    data = Dataset("Worksheet", ("x", "y"), np.asfortranarray(points, float))
    return Setup("cross-validation", data, {"degree": 1, "folds": 2}, int(random.randint(100)))


def _suits(laps: list[Lap[CrossValidation]]) -> bool:
    """The weights fall on halves, the misses are small but real, and the degrees do not tie."""
    table, errors = laps[-1][-1].latest(Average)
    halves = multiples_of(0.5, np.concatenate([lap[-1].latest(Fit).w for lap in laps]))
    return halves and 0 < table.min() <= table.max() < 20 and abs(errors[0] - errors[1]) > 0.1


def _row(lap: Lap[CrossValidation]) -> tuple[Cell, ...]:
    (degree, fold), w, scored = lap[-1].latest(Hold), lap[-1].latest(Fit).w, lap[-1].latest(Score)
    return degree, fold + 1, w[0], w[1] if degree else 0, *scored.r, scored.score
