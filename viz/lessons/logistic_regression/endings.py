"""What is said when logistic regression arrives, and why it never does if the classes are separable."""

from algorithms.logistic_regression import OptimiserStart, Start
from viz.engine.dataset import Dataset
from viz.engine.endings import Ending, Halt
from viz.engine.history import Measures
from viz.engine.numbers import short
from viz.kit.data.outliers import outlier_in_words
from viz.kit.descent.objective import Objective
from viz.kit.descent.trials import Triable, advice_that_converges
from viz.kit.lesson import Changes
from viz.lessons.logistic_regression.loss_surface import LossSurface

_NEARLY_THERE = 0.1  # an excess, as a share of the loss of knowing nothing
_RIDGES: tuple[Changes, ...] = (
    {"ridge": 0.01},
    {"ridge": 0.01, "eta": None},
    {"ridge": 0.1, "eta": None, "optimiser": "plain"},
)


def separates(surface: LossSurface, separation: str | None, start: Start | OptimiserStart) -> bool:
    """Whether these very weights show that, with no penalty, longer ones would do better."""
    return not surface.ridge and separation != "none" and surface.is_separated_by(start.w, start.b)


def arrival_text(surface: LossSurface, measures: Measures) -> str:
    what = "loss plus penalty, with" if surface.ridge else "possible loss,"
    return f"Descent has reached the least {what} L = {short(measures['error'])}."


def with_outlier_named(ending: Ending, data: Dataset) -> Ending:
    outlier = outlier_in_words(data) if ending.cause == "slow" else ""
    return ending._replace(message=f"{ending.message} {outlier}".strip())


def with_overfitting_named(ending: Ending, measures: Measures, guess: float) -> Ending:
    """`guess` is the loss of knowing nothing."""
    held = measures.get("holdout_loss", 0)
    if not held > guess > 1.25 * measures["error"] or held < 2 * measures["error"]:
        return ending
    words = f"This run overfits: its held-out loss, {short(held, 3)}, is worse than a guess's, {short(guess, 3)}."
    return ending._replace(message=f"{words} {ending.message}", flawed=True)


def separable_ending(lesson: Triable, objective: Objective, halt: Halt[Start | OptimiserStart], why: str) -> Ending:
    for changes in _RIDGES:
        advice = advice_that_converges(lesson, changes, objective)
        if advice:
            return Ending(halt.status, f"{halt.summary} {why} {advice.text}", "separable", advice.changes)
    return Ending(halt.status, f"{halt.summary} {why}", "separable")


def why_it_never_ends(surface: LossSurface, separation: str | None, halt: Halt[Start | OptimiserStart]) -> str:
    """Nothing, unless the classes are separable and the run has got far enough for that to be what is left."""
    if halt.status != "limit" or not halt.iterations:
        return ""
    separable = f"The {'training points' if surface.problem.held else 'classes'} are separable"
    if separates(surface, separation, halt.start):
        return (
            f"{separable}: the boundary splits them with no mistake. Longer weights then make every "
            "point surer and the loss smaller, so the weights will grow for ever."
        )
    if not halt.measures["excess"] < _NEARLY_THERE * surface.problem.usual_loss:
        return ""
    if separation == "whole":
        return (
            f"{separable}, though this boundary has yet to split them. Longer weights can always "
            "make the loss smaller, so the weights will grow for ever."
        )
    if separation == "part":
        return (
            "Some of the points are separable from the rest. Longer weights make those points surer and no "
            "other less sure, so the weights will grow for ever."
        )
    return ""
