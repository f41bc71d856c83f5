"""The perceptron by hand: five points of whole numbers, taken in order until a line separates them."""

import numpy as np

from viz.canvas.marks.points import Points
from viz.canvas.marks.shapes import Line
from viz.canvas.plot import Key, Mark
from viz.canvas.style import MODEL, class_ink
from viz.engine.dataset import Dataset
from viz.engine.setup import Setup
from viz.kit.working.lines import Formula, Remark
from viz.kit.worksheets import Cell, Grid, Lap, Worksheet, kind_run, pair, squared_paper, written

_POINTS, _MOST_ITERATIONS = 5, 8
_LOOKS = (class_ink(0), "triangle"), (class_ink(1), "circle")
_RULE = (
    Remark("Score the next point:"),
    Formula(r"s = w_1 x_1 + w_2 x_2 + b"),
    Remark("If y s ≤ 0 it is a mistake, so update:"),
    Formula(r"w \leftarrow w + \eta \, y \, x, \quad b \leftarrow b + \eta \, y"),
)


def worksheet(seed: int) -> Worksheet:
    setup, laps = kind_run(seed, _propose, _MOST_ITERATIONS, _kind)
    lesson, end = laps[0][0].program, laps[-1][-1].now
    points = Points(lesson.X[:, 0], lesson.X[:, 1], lesson.classes.sides, _LOOKS)
    legend = Key("+1", *_LOOKS[1]), Key("−1", *_LOOKS[0])
    new = np.array([5, 1])
    score = end.w @ new + end.b
    side = "lies on the boundary" if not score else f"is classed as {_signed(np.sign(score))}"
    solved: list[Mark] = [Line(end.w, end.b), points]
    return Worksheet(
        setup,
        task="Start from w = (0, 0) and b = 0, with η = 1. Take the points in order, and go back to the first after "
        "the last. Fill in the table, then draw the final boundary on the plot.",
        data=Grid(("point", "x₁", "x₂", "y"), [
            (row + 1, *lesson.X[row], _signed(lesson.y[row])) for row in range(_POINTS)
        ], 4),
        rule=_RULE,
        table=Grid(("iteration", "point", "s", "y s", "mistake?", "new w₁", "new w₂", "new b"), [
            _row(lap) for lap in laps
        ], 2),
        plot=squared_paper("The points", lesson.data.columns, lesson.X, [points], legend),
        solved_plot=squared_paper(
            "The final boundary", lesson.data.columns, lesson.X, solved, (*legend, Key("boundary", MODEL))
        ),
        worked=[lap for lap in laps if len(lap) > 2][1][1:],
        question=f"How does the final line class a new point at {pair(new)}?",
        answer=f"With w = {pair(end.w)} and b = {written(end.b)}, its score is {written(score)}, so it {side}.",
    )  # fmt: skip


def _propose(random: "np.random.RandomState") -> Setup:
    cells = random.permutation(81)[:_POINTS]
    X = np.asfortranarray(np.column_stack(np.divmod(cells, 9)) - 4.0)
    labels = np.zeros(_POINTS, np.intp)
    labels[np.argsort(X @ random.randn(2), kind="stable")[: random.randint(2, 4)]] = 1
    data = Dataset("Worksheet", ("x₁", "x₂"), X, labels, ("-1", "1"), "y")
    return Setup("perceptron", data, {"eta": 1.0, "order": "cyclic", "start": "zero"})


def _kind(laps: list[Lap]) -> bool:
    """It comes round to the first point again, makes a few mistakes, and ends with none."""
    last = laps[-1][-1]
    off_origin = last.program.X.any(axis=1).all()
    return off_origin and len(laps) > _POINTS and 3 <= last.now.updates <= 5 and not last.measures["errors"]


def _row(lap: Lap) -> tuple[Cell, ...]:
    (i, score), last = lap[1].state, lap[-1]
    mistake = "yes" if last.now.updates > last.start.updates else "no"
    return last.iteration, i + 1, score, last.program.y[i] * score, mistake, *last.now.w, last.now.b


def _signed(label: float) -> str:
    return "+1" if label > 0 else "−1"
