"""Stochastic descent by hand: one pass through four points, in a shuffled order."""

from algorithms.descent import Pick
from algorithms.gradient_descent import Gradient
from viz.engine.frame import Frame
from viz.kit.line_fit.model import LineFit
from viz.kit.line_fit.worksheet import POINTS, line_run, line_worksheet, rule
from viz.kit.worksheets import Cell, Grid, Worksheet
from viz.lessons.sgd.model import StochasticDescent


def worksheet(seed: int) -> Worksheet:
    setup, laps = line_run(StochasticDescent, seed, {"eta": 0.1, "order": "shuffle"}, iterations=POINTS)
    headings = "iteration", "point", "r", "dE/dm", "dE/dc", "new m", "new c"
    table = Grid(headings, [_row(lap[-1]) for lap in laps], 2)
    return line_worksheet(setup, laps, table, rule("the one point", r"\,"), "Use only the point that the table names")


def _row(end: Frame[LineFit]) -> tuple[Cell, ...]:
    i, r = end.latest(Pick)
    return end.iteration, int(i) + 1, float(r), *end.latest(Gradient), end.now.m, end.now.c
