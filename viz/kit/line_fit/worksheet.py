"""A line fitted by hand: four points of whole numbers, and a rate that keeps to two decimal places."""

from collections.abc import Mapping, Sequence

import numpy as np

from algorithms.gradient_descent import Gradient
from viz.canvas.marks.points import Points
from viz.canvas.marks.shapes import Line, sloping
from viz.canvas.plot import Mark
from viz.canvas.style import MUTED, TEXT
from viz.engine.dataset import Dataset
from viz.engine.setup import Setup
from viz.kit.line_fit.model import LineFit
from viz.kit.working import lines
from viz.kit.working.lines import Formula, Remark
from viz.kit.worksheets import Grid, Lap, Worksheet, multiples_of, run_for_a_pencil, squared_paper, written

POINTS = 4


def rule(points: str, over: str) -> list[lines.Line]:
    by_m, by_c = (rf"\frac{{\mathrm{{d}}E}}{{\mathrm{{d}}{name}}}" for name in "mc")
    return [
        Remark(f"Find the residual of {points}, then the gradient, and move m and c against it:"),
        Formula(r"r = y - m \, x - c"),
        Formula(rf"{by_m} = {{-2}} {over} x \, r, \quad {by_c} = {{-2}} {over} r"),
        Formula(rf"m \leftarrow m - \eta \, {by_m}, \quad c \leftarrow c - \eta \, {by_c}"),
    ]


def line_run(
    lesson: type[LineFit], seed: int, settings: Mapping[str, object], iterations: int
) -> tuple[Setup, list[Lap[LineFit]]]:
    def propose(random: "np.random.RandomState") -> Setup:
        x = np.sort(random.permutation(5)[:POINTS]) - 2.0
        y = random.choice([-2, -1, 1, 2]) * x + random.randint(-3, 4) + random.randint(-1, 2, POINTS)
        m, c = random.randint(-2, 3, 2).tolist()
        data = Dataset("Worksheet", ("x", "y"), np.asfortranarray(np.column_stack([x, y])))
        return Setup(lesson.name, data, {**settings, "m": m, "c": c, "standardise": False}, seed)

    def suits(laps: list[Lap[LineFit]]) -> bool:
        """The line starts in view and always moves, the error at least halves, and two decimal places are exact."""
        gradients = [lap[-1].latest(Gradient) for lap in laps]
        moves = all(abs(gradient.dc) > 1e-6 for gradient in gradients) and abs(gradients[0].dm) > 1e-6
        falls = laps[-1][-1].measures["error"] < laps[0][0].measures["error"] / 2
        problem, start = laps[0][0].program.problem, laps[0][0].start
        in_view = problem.y.min() <= start.m * problem.x.mean() + start.c <= problem.y.max()
        ends = [(lap[-1].now.m, lap[-1].now.c) for lap in laps]
        return len(laps) == iterations and moves and falls and in_view and multiples_of(0.01, ends)

    return run_for_a_pencil(lesson, seed, propose, iterations, suits)


def line_worksheet(
    setup: Setup, laps: list[Lap[LineFit]], table: Grid, rule: Sequence[lines.Line], how: str
) -> Worksheet:
    first, last = laps[0][0], laps[-1][-1]
    data, start, end = first.program.data, first.start, last.now
    marks: list[Mark] = [
        Line(*sloping(start.m, start.c), width=1.6, dashed=True, ink=MUTED, label="start"),
        Points(*data.values.T, ink=TEXT),
    ]
    solved = [Line(*sloping(end.m, end.c), label="final line", rank=1), *marks]
    errors = (written(frame.measures["error"]) for frame in (first, last))
    return Worksheet(
        setup,
        task=f"Fit y = mx + c, starting from m = {written(start.m)} and c = {written(start.c)}, with "
        f"η = {written(setup.settings['eta'])}. {how} in each iteration, and move m and c from their old values. "
        "The table needs two decimal places at most. Fill it in, then draw your final line on the plot.",
        data=Grid(("point", "x", "y"), [(row, *at) for row, at in enumerate(data.values, 1)], 3),
        rule=rule,
        table=table,
        plot=squared_paper("The points", data.columns, data.values, marks, equal=False),
        solved_plot=squared_paper("The final line", data.columns, data.values, solved, equal=False),
        worked=laps[0],
        question="E is the sum of r² over all four points. What is it for the first line, and for your final line?",
        answer="E falls from {} to {}.".format(*errors),
        results={"m": end.m, "c": end.c, "E": last.measures["error"]},
    )
