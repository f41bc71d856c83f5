"""Logistic regression by hand: one iteration on four points of whole numbers, with a calculator for exp and ln."""

import numpy as np

from algorithms.logistic import cross_entropy
from algorithms.logistic_regression import Gradient, Loss, Probability, Score
from viz.canvas.marks.points import Points
from viz.canvas.marks.shapes import Line
from viz.canvas.plot import Mark
from viz.engine.dataset import Dataset
from viz.engine.setup import Setup
from viz.kit.plots.data import class_looks
from viz.kit.working.lines import Formula, Remark
from viz.kit.worksheets import Cell, Grid, Lap, Worksheet, pair, run_for_a_pencil, squared_paper, written
from viz.lessons.logistic_regression.model import LogisticRegression

_POINTS = 4
_HEADINGS = "point", "z", "p", "loss", "r", "r x₁", "r x₂"
_RULE = (
    Remark("For each point:"),
    Formula(r"z = w_1 x_1 + w_2 x_2 + b"),
    Formula(r"p = \frac{1}{1 + \exp(-z)}, \quad r = p - y"),
    Remark("Its loss is −ln p if y = 1, and −ln(1 − p) if y = 0. Then update:"),
    Formula(r"w \leftarrow w - \eta \, \text{mean}(r \, x), \quad b \leftarrow b - \eta \, \text{mean}(r)"),
)


def worksheet(seed: int) -> Worksheet:
    setup, (lap,) = run_for_a_pencil(LogisticRegression, seed, _propose, 1, _suits)
    last, lesson = lap[-1], lap[-1].program
    (_, w, b, *_), end, X, y = last.start, last.now, lesson.X, lesson.problem.training.y
    points = Points(X[:, 0], X[:, 1], lesson.problem.classes, class_looks(2), names=("y = 0", "y = 1"))
    before = Line(w, float(b), width=1.6, dashed=True, label="before", rank=1)
    solved: list[Mark] = [before, Line(end.w, float(end.b), label="after", rank=1), points]
    given: list[tuple[Cell, ...]] = [(row + 1, *X[row], y[row]) for row in range(_POINTS)]
    wrong = np.count_nonzero((X @ end.w + end.b >= 0) != y)
    return Worksheet(
        setup,
        task=f"Start from w = {pair(w)} and b = {written(float(b))}, with η = 1. Fill in the table to three decimal "
        "places, with a calculator. Then take one step, and draw the new boundary, where z = 0.",
        data=Grid(("point", "x₁", "x₂", "y"), given, given=4),
        rule=_RULE,
        table=Grid(_HEADINGS, _rows(lap), given=1),
        plot=squared_paper("The points", lesson.data.columns, X, [before, points]),
        solved_plot=squared_paper("The new boundary", lesson.data.columns, X, solved),
        worked=lap[-2:],
        question="What are w and b after the step, and how many of the points are then on the wrong side?",
        answer=f"w = {pair(end.w.round(3))} and b = {written(round(float(end.b), 3))}, which gets {wrong} wrong.",
        results={"w": pair(end.w.round(3)), "b": round(float(end.b), 3)},
    )


def _propose(random: "np.random.RandomState") -> Setup:
    """The scores are small, and no two are of one size."""
    while True:
        X = np.asfortranarray(np.column_stack(np.divmod(random.permutation(49)[:_POINTS], 7)) - 3.0)
        w, b = random.choice([-1.0, 1.0], 2).tolist(), float(random.randint(-1, 2))
        if sorted(np.abs(X @ w + b)) == list(range(_POINTS)) and X.any(axis=1).all():
            data = Dataset("Worksheet", ("x₁", "x₂"), X, random.permutation(_POINTS) % 2, ("0", "1"), "y")
            return Setup(LogisticRegression.name, data, {"eta": 1.0, "w": w, "b": b, "standardise": False})


def _suits(laps: list[Lap[LogisticRegression]]) -> bool:
    """The step puts a point right, and leaves a boundary that is easy to draw, with no point close to it."""
    before, last = laps[0][0].measures, laps[0][-1]
    better = last.measures["accuracy"] > before["accuracy"] and last.measures["error"] < before["error"]
    scores = last.program.X @ last.now.w + last.now.b
    return bool(better and np.abs(scores).min() > 0.2 and np.abs(last.now.w).max() > 0.4)


def _rows(lap: Lap[LogisticRegression]) -> list[tuple[Cell, ...]]:
    last, lesson = lap[-1], lap[-1].program
    z = last.latest(Score).z
    p = last.latest(Probability).p
    y = lesson.problem.training.y
    dw, db = last.latest(Gradient)
    worked = np.column_stack([z, p, cross_entropy(z, y), p - y, (p - y)[:, None] * lesson.X]).round(3)
    means = np.round([last.latest(Loss).loss, db, *dw], 3)
    return [*((row, *cells) for row, cells in enumerate(worked.tolist(), 1)), ("mean", "–", "–", *means.tolist())]
