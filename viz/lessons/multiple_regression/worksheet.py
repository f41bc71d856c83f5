"""Multiple regression by hand: two iterations on four points with two inputs."""

from dataclasses import replace

import numpy as np

from algorithms.descent import Residuals
from algorithms.multiple_regression import Gradient
from viz.canvas.marks.points import Points
from viz.canvas.marks.shapes import Line, sloping
from viz.canvas.plot import Mark, Plot
from viz.canvas.style import MODEL, MUTED, TEXT
from viz.engine.dataset import Dataset
from viz.engine.frame import Frame
from viz.engine.setup import Setup
from viz.kit.working.lines import Formula, Remark
from viz.kit.worksheets import Grid, Lap, Worksheet, pair, run_for_a_pencil, squared_paper, written
from viz.lessons.multiple_regression.model import MultipleRegression

_POINTS, _ITERATIONS, _ETA = 4, 2, 0.05
_HEADINGS = "iteration", "r₁", "r₂", "r₃", "r₄", "dE/dw₁", "dE/dw₂", "dE/db", "w₁", "w₂", "b"
_RULE = (
    Remark("Find each point's residual, then the gradient, and move against it:"),
    Formula(r"\hat y = w_1 x_1 + w_2 x_2 + b, \quad r = y - \hat y"),
    Formula(
        r"\frac{\mathrm{d}E}{\mathrm{d}w_j} = {-2} \sum x_j \, r, \quad \frac{\mathrm{d}E}{\mathrm{d}b} = {-2} \sum r"
    ),
    Formula(r"w_j \leftarrow w_j - \eta \, \frac{\mathrm{d}E}{\mathrm{d}w_j}, \quad \text{and the same for } b"),
)


def worksheet(seed: int) -> Worksheet:
    setup, laps = run_for_a_pencil(MultipleRegression, seed, _propose, _ITERATIONS, _suits)
    first, last = laps[0][0], laps[-1][-1]
    rows = [
        (
            end.iteration,
            *end.latest(Residuals).r,
            *end.latest(Gradient).dw,
            end.latest(Gradient).db,
            *end.now.w,
            end.now.b,
        )
        for *_, end in laps
    ]
    return Worksheet(
        setup,
        task=f"Fit ŷ = w·x + b, starting from w = {pair(first.start.w)} and b = {written(first.start.b)}, with "
        f"η = {written(_ETA)}. The table needs two decimal places at most. Fill it in, with the new w and b at the end "
        "of each row. Then plot each point again, at your final prediction for it.",
        data=Grid(("point", "x₁", "x₂", "y"), [(row, *at) for row, at in enumerate(first.program.data.values, 1)], 4),
        rule=_RULE,
        table=Grid(_HEADINGS, rows, 1),
        plot=_against_actual("The first predictions", first, TEXT),
        solved_plot=_against_actual("The final predictions", last, MODEL),
        worked=laps[0],
        question="What does your final fit predict for a new point with x₁ = 2 and x₂ = 3?",
        answer=f"It predicts {written(float(last.now.w @ (2, 3) + last.now.b))}.",
        results={"w": pair(last.now.w), "b": last.now.b},
    )


def _propose(random: "np.random.RandomState") -> Setup:
    X = np.column_stack(np.divmod(random.permutation(25)[:_POINTS], 5)) - 2.0
    y = X @ random.choice([-2, -1, 1, 2], 2) + random.randint(-2, 3) + random.randint(-1, 2, _POINTS)
    w, b = random.choice([-1.0, 1.0], 2).tolist(), float(random.randint(-1, 2))
    data = Dataset("Worksheet", ("x₁", "x₂", "y"), np.asfortranarray(np.column_stack([X, y])))
    return Setup(MultipleRegression.name, data, {"eta": _ETA, "w": w, "b": b, "standardise": False})


def _suits(laps: list[Lap[MultipleRegression]]) -> bool:
    """Every number moves, the error falls to a quarter, and the points stay apart on a small plot."""
    first, last = laps[0][0], laps[-1][-1]
    lesson, y = first.program, first.program.problem.y
    moves = all(np.abs(lesson.gradient(lap[-1].states)).min() > 1e-6 for lap in laps)
    falls = last.measures["error"] < first.measures["error"] / 4
    fits_the_paper = len(set(y)) == _POINTS and np.abs(y).max() <= 5
    return len(laps) == _ITERATIONS and moves and falls and fits_the_paper and not lesson.doubt


def _against_actual(title: str, frame: Frame[MultipleRegression], ink: str) -> Plot:
    problem = frame.program.problem
    places = np.column_stack([problem.X @ frame.now.w + frame.now.b, problem.y])
    perfect = Line(*sloping(1, 0), width=1.4, dashed=True, ink=MUTED, label="perfect prediction")
    marks: list[Mark] = [perfect, Points(places[:, 0], places[:, 1], ink=ink)]
    plot = squared_paper(title, ("predicted ŷ", "actual y"), places, marks)
    return replace(plot, x=plot.x._replace(low=min(plot.x.low, plot.y.low), high=max(plot.x.high, plot.y.high)))
