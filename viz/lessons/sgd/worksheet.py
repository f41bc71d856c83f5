"""Stochastic descent by hand: one pass through four points, in a shuffled order."""

from viz.kit.worksheets import Cell, Grid, Lap, Worksheet
from viz.lessons.gradient_descent.worksheet import POINTS, line_run, line_worksheet, rule


def worksheet(seed: int) -> Worksheet:
    setup, laps = line_run(seed, "sgd", {"eta": 0.1, "order": "shuffle"}, POINTS)
    headings = "iteration", "point", "r", "dE/dm", "dE/dc", "new m", "new c"
    table = Grid(headings, [_row(lap) for lap in laps], 2)
    return line_worksheet(setup, laps, table, rule("the one point", r"\,"), "Use only the point that the table names")


def _row(lap: Lap) -> tuple[Cell, ...]:
    picked, gradient, update = lap[-1].states
    return lap[0].iteration, picked.i + 1, picked.r, *gradient, update.m, update.c
