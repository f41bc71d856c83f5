"""A mixture by hand: one iteration on five whole numbers, with a calculator for exp."""

import numpy as np

from algorithms.mixture import Expect, Maximise, Start
from viz.canvas.marks.curves import Curve
from viz.canvas.marks.points import Points
from viz.canvas.plot import Axis, Mark, Plot
from viz.canvas.style import TEXT, class_ink
from viz.engine.dataset import Dataset
from viz.engine.setup import Setup
from viz.kit.working.lines import Formula, Remark
from viz.kit.worksheets import Cell, Grid, Lap, Worksheet, run_for_a_pencil, written
from viz.lessons.mixture.model import Mixture
from viz.lessons.mixture.problem import log_joint

_POINTS, _VARIANCE = 5, 4.0
_HEADINGS = "point", "N₁", "N₂", "r₁", "r₂", "r₁ x", "r₂ x"
_RULE = (
    Remark("Expect, for each point:"),
    Formula(r"N_j = \frac{\exp(-(x - \mu_j)^2 / 8)}{5.013}, \quad r_j = \frac{w_j N_j}{w_1 N_1 + w_2 N_2}"),
    Remark("Then maximise, with totals over the five points:"),
    Formula(r"w_j = \frac{\sum r_j}{5}, \quad \mu_j = \frac{\sum r_j \, x}{\sum r_j}"),
)


def worksheet(seed: int) -> Worksheet:
    setup, (lap,) = run_for_a_pencil(Mixture, seed, _propose, 1, _suits)
    last = lap[-1]
    first, second = map(written, last.start.means.ravel())
    w, means = (tuple(map(written, part.ravel().round(2))) for part in (last.now.weights, last.now.means))
    return Worksheet(
        setup,
        task=f"Two Gaussians start with means μ₁ = {first} and μ₂ = {second}. Each has variance 4 and weight 0.5. Fill "
        "in the table to three decimal places, with a calculator. Then mark the new means on the plot.",
        data=Grid(("point", "x"), list(enumerate(last.program.X.ravel().tolist(), 1)), given=2),
        rule=_RULE,
        table=Grid(_HEADINGS, _rows(lap), given=1),
        plot=_bells("The start", last.program, last.start),
        solved_plot=_bells("After one iteration", last.program, last.now),
        worked=lap[:1],
        question="What are the new weights and means, to two decimal places?",
        answer=f"w₁ = {w[0]} and w₂ = {w[1]}; μ₁ = {means[0]} and μ₂ = {means[1]}. "
        "Rounding as you go can move a last digit.",
        results={"w₁": w[0], "w₂": w[1], "μ₁": means[0], "μ₂": means[1]},
    )


def _propose(random: "np.random.RandomState") -> Setup:
    x = np.sort(random.permutation(11)[:_POINTS]).astype(float)
    means = [[float(random.randint(2, 5))], [float(random.randint(6, 9))]]
    data = Dataset("Worksheet", ("x",), x[:, None])
    return Setup(Mixture.name, data, {"means": means, "covariances": [[[_VARIANCE]]] * 2})


def _suits(laps: list[Lap[Mixture]]) -> bool:
    """A point is really shared, neither component has too few, and both means move far enough to see."""
    last = laps[0][-1]
    shared = last.latest(Expect).r.max(axis=1).min() < 0.75
    return bool(shared and last.now.weights.min() > 0.35 and np.abs(last.now.means - last.start.means).min() > 0.3)


def _rows(lap: Lap[Mixture]) -> list[tuple[Cell, ...]]:
    last, X = lap[-1], lap[-1].program.X
    r, heights = last.latest(Expect).r, np.exp(log_joint(X, last.start)) / last.start.weights
    worked = np.column_stack([heights, r, r * X]).round(3)
    totals = np.round([*last.latest(Maximise).sizes, *(r * X).sum(axis=0)], 3)
    return [*((row, *cells) for row, cells in enumerate(worked.tolist(), 1)), ("total", "–", "–", *totals.tolist())]


def _bells(title: str, lesson: Mixture, model: Start) -> Plot:
    xs = np.linspace(-1, 11, 81)
    heights = np.exp(log_joint(xs[:, None], model)).T
    marks: list[Mark] = [
        Curve(xs, own, ink=class_ink(j), dashed=bool(j), label=f"component {j + 1}") for j, own in enumerate(heights)
    ]
    marks.append(Points(lesson.X[:, 0], np.zeros(_POINTS), ink=TEXT))
    top = 1.15 * heights.max()
    return Plot("worksheet", title, x=Axis("x", -1, 11, whole=True), y=Axis("w N", -0.06 * top, top), marks=marks)
