"""The perceptron by hand: five points of whole numbers, taken in order until a line separates them."""

import numpy as np

from algorithms.perceptron import Test, Update
from viz.canvas.marks.points import Points
from viz.canvas.marks.shapes import Line
from viz.canvas.plot import Mark
from viz.engine.dataset import Dataset
from viz.engine.setup import Setup
from viz.kit.plots.data import class_look
from viz.kit.working.lines import Formula, Remark
from viz.kit.worksheets import Cell, Grid, Lap, Worksheet, pair, run_for_a_pencil, squared_paper, written
from viz.lessons.perceptron.model import Perceptron
from viz.lessons.perceptron.working import signed

_POINTS, _MOST_ITERATIONS = 5, 8
_LOOKS = class_look(1), class_look(0)  # +1, −1
_HEADINGS = "iteration", "point", "s", "y s", "mistake?", "new w₁", "new w₂", "new b"
_RULE = (
    Remark("Score the next point:"),
    Formula(r"s = w_1 x_1 + w_2 x_2 + b"),
    Remark("If y s ≤ 0 it is a mistake, so update:"),
    Formula(r"w \leftarrow w + \eta \, y \, x, \quad b \leftarrow b + \eta \, y"),
)


def worksheet(seed: int) -> Worksheet:
    setup, laps = run_for_a_pencil(Perceptron, seed, _propose, _MOST_ITERATIONS, _suits)
    lesson, end = laps[0][0].program, laps[-1][-1].now
    X, columns = lesson.X, lesson.data.columns
    points = Points(X[:, 0], X[:, 1], 1 - lesson.classes.sides, _LOOKS, names=("+1", "−1"))
    solved: list[Mark] = [Line(end.w, end.b, label="boundary", rank=1), points]
    given: list[tuple[Cell, ...]] = [(row + 1, *X[row], signed(lesson.y[row])) for row in range(_POINTS)]
    new = np.array([5, 1])
    score = end.w @ new + end.b
    side = f"is classed as {signed(score)}" if score else "lies on the boundary"
    return Worksheet(
        setup,
        task="Start from w = (0, 0) and b = 0, with η = 1. Take the points in order, and go back to the first after "
        "the last. Fill in the table, then draw the final boundary on the plot.",
        data=Grid(("point", "x₁", "x₂", "y"), given, given=4),
        rule=_RULE,
        table=Grid(_HEADINGS, [_row(lap) for lap in laps], given=2),
        plot=squared_paper("The points", columns, X, [points]),
        solved_plot=squared_paper("The final boundary", columns, X, solved),
        worked=[lap for lap in laps if lap[-1].find(Update)][1][1:],
        question=f"How does the final line class a new point at {pair(new)}?",
        answer=f"With w = {pair(end.w)} and b = {written(end.b)}, its score is {written(score)}, so it {side}.",
        results={"w": pair(end.w), "b": end.b, "score": score},
    )


def _propose(random: "np.random.RandomState") -> Setup:
    cells = random.permutation(81)[:_POINTS]
    X = np.asfortranarray(np.column_stack(np.divmod(cells, 9)) - 4.0)
    labels = np.zeros(_POINTS, np.intp)
    labels[np.argsort(X @ random.randn(2), kind="stable")[: random.randint(2, 4)]] = 1
    data = Dataset("Worksheet", ("x₁", "x₂"), X, labels, ("-1", "1"), "y")
    return Setup("perceptron", data, {"eta": 1.0, "order": "cyclic", "start": "zero"})


def _suits(laps: list[Lap[Perceptron]]) -> bool:
    """It comes round to the first point again, makes a few mistakes, and ends with none."""
    last = laps[-1][-1]
    off_origin = bool(last.program.X.any(axis=1).all())
    return off_origin and len(laps) > _POINTS and 3 <= last.now.updates <= 5 and not last.measures["errors"]


def _row(lap: Lap[Perceptron]) -> tuple[Cell, ...]:
    (i, score), last = lap[-1].latest(Test), lap[-1]
    mistake = "yes" if last.now.updates > last.start.updates else "no"
    return last.iteration, i + 1, score, last.program.y[i] * score, mistake, *last.now.w, last.now.b
