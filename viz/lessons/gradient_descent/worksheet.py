"""Gradient descent by hand: four points of whole numbers, and a rate that keeps to two decimal places."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from viz.canvas.marks.points import Points
from viz.canvas.marks.shapes import Line, sloping
from viz.canvas.plot import Key, Mark
from viz.canvas.style import MODEL, MUTED, TEXT
from viz.engine.dataset import Dataset
from viz.engine.setup import Setup
from viz.kit.working import lines as study
from viz.kit.working.lines import Formula, Remark
from viz.kit.worksheets import Grid, Lap, Worksheet, kind_run, multiples_of, squared_paper, written

POINTS = 4
_ITERATIONS = 3


def worksheet(seed: int) -> Worksheet:
    setup, laps = line_run(seed, "gradient-descent", {"eta": 0.05}, _ITERATIONS)
    headings = "iteration", "r₁", "r₂", "r₃", "r₄", "dE/dm", "dE/dc", "new m", "new c"
    rows = [(lap[0].iteration, *lap[0].state.r, *lap[1].state, lap[2].now.m, lap[2].now.c) for lap in laps]
    return line_worksheet(setup, laps, Grid(headings, rows, 1), rule("each point", r"\sum"), "Use every point")


def rule(points: str, over: str) -> list[study.Line]:
    by_m, by_c = (rf"\frac{{\mathrm{{d}}E}}{{\mathrm{{d}}{name}}}" for name in "mc")
    return [
        Remark(f"Find the residual of {points}, then the gradient, and move m and c against it:"),
        Formula(r"r = y - m \, x - c"),
        Formula(rf"{by_m} = {{-2}} {over} x \, r, \quad {by_c} = {{-2}} {over} r"),
        Formula(rf"m \leftarrow m - \eta \, {by_m}, \quad c \leftarrow c - \eta \, {by_c}"),
    ]


def line_run(seed: int, lesson: str, settings: Mapping[str, Any], iterations: int) -> tuple[Setup, list[Lap]]:
    def propose(random: "np.random.RandomState") -> Setup:
        x = np.sort(random.permutation(5)[:POINTS]) - 2.0
        y = random.choice([-2, -1, 1, 2]) * x + random.randint(-3, 4) + random.randint(-1, 2, POINTS)
        m, c = random.randint(-2, 3, 2).tolist()
        data = Dataset("Worksheet", ("x", "y"), np.asfortranarray(np.column_stack([x, y])))
        return Setup(lesson, data, {**settings, "m": m, "c": c, "standardise": False}, seed)

    def kind(laps: list[Lap]) -> bool:
        """The line starts in view and always moves, the error at least halves, and two decimal places are exact."""
        moves = all(abs(lap[1].state.dc) > 1e-6 for lap in laps) and abs(laps[0][1].state.dm) > 1e-6
        falls = laps[-1][-1].measures["error"] < laps[0][0].measures["error"] / 2
        lesson, start = laps[0][0].program, laps[0][0].start
        in_view = lesson.y.min() <= start.m * lesson.x.mean() + start.c <= lesson.y.max()
        lines = [(lap[-1].now.m, lap[-1].now.c) for lap in laps]
        return len(laps) == iterations and moves and falls and in_view and multiples_of(0.01, lines)

    return kind_run(seed, propose, iterations, kind)


def line_worksheet(setup: Setup, laps: list[Lap], table: Grid, rule: Sequence[study.Line], how: str) -> Worksheet:
    first, last = laps[0][0], laps[-1][-1]
    data, start, end = first.program.data, first.start, last.now
    marks: list[Mark] = [
        Line(*sloping(start.m, start.c), 1.6, dashed=True, ink=MUTED),
        Points(*data.values.T, ink=TEXT),
    ]
    legend = Key("start", MUTED, "dashed"), Key("final line", MODEL)
    solved = [Line(*sloping(end.m, end.c)), *marks]
    errors = (written(frame.measures["error"]) for frame in (first, last))
    return Worksheet(
        setup,
        task=f"Fit y = mx + c, starting from m = {written(start.m)} and c = {written(start.c)}, with "
        f"η = {written(setup.settings['eta'])}. {how} in each iteration, and move m and c from their old values. "
        "The table needs two decimal places at most. Fill it in, then draw your final line on the plot.",
        data=Grid(("point", "x", "y"), [(row, *at) for row, at in enumerate(data.values, 1)], 3),
        rule=rule,
        table=table,
        plot=squared_paper("The points", data.columns, data.values, marks, legend[:1], equal=False),
        solved_plot=squared_paper("The final line", data.columns, data.values, solved, legend, equal=False),
        worked=laps[0],
        question="E is the sum of r² over all four points. What is it for the first line, and for your final line?",
        answer="E falls from {} to {}.".format(*errors),
    )
