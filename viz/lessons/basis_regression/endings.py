"""When a run ends, and what to say about it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

import numpy as np

from algorithms.arrays import Floats
from algorithms.outcome import Outcome
from viz.engine.numbers import counted, short
from viz.lessons.gradient_descent.rates import ADAPTIVE

if TYPE_CHECKING:
    from viz.lessons.basis_regression.definition import BasisRegression

_CLOSE_ENOUGH = 1e-8  # the curve's distance from the exact fit, as a share of y's spread
_ROUNDING = 1e-13  # as a share of y's size
_BLOWN_UP = 1e8  # times the error at the start
_NARROW_VALLEY = 1000  # the ratio of the steepest curvature to the flattest


def judge_descent(lesson: "BasisRegression", w: Floats, error: float, first_error: float) -> Outcome | None:
    problem, n = lesson.problem, len(lesson.problem.y)
    gap = lesson.best.R @ (w - lesson.best.w)
    if gap @ gap <= n * max(_CLOSE_ENOUGH * problem.y_spread, _ROUNDING * abs(problem.y_mean)) ** 2:
        message = f"Descent has reached the exact fit, with E = {short(error)}."
        return Outcome("converged", f"{message} {'' if lesson.best.unique else not_unique(lesson)}".strip())
    if error > _BLOWN_UP * max(first_error, n * problem.y_spread**2) and lesson.optimiser not in ADAPTIVE:
        return Outcome("diverged", f"Each step overshoots further than the last. {_rate_advice(lesson)}")
    return None


def explain(lesson: "BasisRegression", plain: Outcome, measures: Mapping[str, float]) -> str:
    """For an ending that the engine found."""
    if plain.status == "finished":
        return _finished(lesson, measures["error"])
    if lesson.exact:
        return f"{plain.message} The fit has reached degree {measures['degree']} of {lesson.degree}."
    if plain.status == "diverged":
        return f"{plain.message} {_rate_advice(lesson)}"
    best = lesson.problem.best_errors(lesson.degree)["error"]
    gap = f"E is {short(measures['error'])}, and the exact fit has {short(best)}."
    return f"{plain.message} {gap} {_why_unfinished(lesson)}"


def not_unique(lesson: "BasisRegression") -> str:
    weights = counted(len(lesson.best.w), "weight")
    points = "The points are too few, or too bunched in x,"
    return f"{points} to fix all {weights}, so other weights fit as well." + " These are the smallest." * lesson.exact


def _finished(lesson: "BasisRegression", error: float) -> str:
    problem = lesson.problem
    kind = "ridge" if problem.ridge else "least-squares"
    message = f"This is the {kind} fit of degree {lesson.degree}, with E = {short(error)}."
    if problem.held_count:
        means = [problem.best_errors(degree)["held_out_mean"] for degree in range(lesson.degree + 1)]
        message += f" The held-out error was least at degree {np.argmin(means)}."
    return message if lesson.best.unique else f"{message} {not_unique(lesson)}"


def _why_unfinished(lesson: "BasisRegression") -> str:
    eta = lesson.settings["eta"]
    if lesson.stochastic:
        if lesson.settings["decay"]:
            return "η has decayed, so the steps are now short."
        return "With a fixed η, each batch pulls the curve its own way, so it never quite settles."
    if lesson.optimiser in ADAPTIVE:
        return "This optimiser's steps stay about η long, so it may never settle."
    if lesson.optimiser == "plain" and eta >= lesson.diverging_rate:
        return f"η is too large for it to settle. {_rate_advice(lesson)}"
    sizes = np.linalg.svd(lesson.best.R, compute_uv=False) ** 2
    if sizes[0] > _NARROW_VALLEY * sizes[-1]:
        return "The basis functions are much alike, so descent crawls along a narrow valley. The exact solver does not."
    return "It is still on its way." + f" η = {short(lesson.safe_rate)} would be quicker." * (eta < lesson.safe_rate)


def _rate_advice(lesson: "BasisRegression") -> str:
    return f"η = {short(lesson.safe_rate)} would work."
