"""Gradient descent by hand: three iterations on four points."""

from algorithms.descent import Residuals
from algorithms.gradient_descent import Gradient
from viz.kit.line_fit.worksheet import line_run, line_worksheet, rule
from viz.kit.worksheets import Grid, Worksheet
from viz.lessons.gradient_descent.model import GradientDescent


def worksheet(seed: int) -> Worksheet:
    setup, laps = line_run(GradientDescent, seed, {"eta": 0.05}, iterations=3)
    headings = "iteration", "r₁", "r₂", "r₃", "r₄", "dE/dm", "dE/dc", "new m", "new c"
    rows = [(end.iteration, *end.latest(Residuals).r, *end.latest(Gradient), end.now.m, end.now.c) for *_, end in laps]
    return line_worksheet(setup, laps, Grid(headings, rows, 1), rule("each point", r"\sum"), "Use every point")
