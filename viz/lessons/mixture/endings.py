"""What a mixture ended on, in words, and another start if one is known to do better."""

from typing import Any, Protocol

import numpy as np

from algorithms.arrays import Floats
from algorithms.mixture import Start
from algorithms.mixtures import thin_directions
from viz.engine.dataset import Dataset
from viz.engine.endings import Ending, Halt
from viz.engine.numbers import counted, short, telling_apart
from viz.kit.clustering.search import Fit
from viz.kit.data.outliers import outlier_in_words
from viz.kit.data.scaling import Units
from viz.kit.working.phrases import in_units
from viz.lessons.mixture.other_starts import OtherStarts
from viz.lessons.mixture.problem import THINNEST, Problem, log_likelihood

_FEWER_TRIED = 3  # values of k, after a collapse
_EMPTY, _SEVERAL = 0.01, 1.5  # points
_WORTH_TRYING, _WORTH_PER_POINT = 0.5, 1e-3  # by which another start's log-likelihood must be higher


class MixtureLesson(Protocol):
    """What an ending needs to know of the lesson."""

    X: Floats
    units: Units
    problem: Problem
    k: int

    @property
    def data(self) -> Dataset: ...
    @property
    def limit(self) -> int: ...
    @property
    def search(self) -> OtherStarts: ...
    def in_data_units(self, model: Start) -> dict[str, Any]: ...


def ending(lesson: MixtureLesson, halt: Halt[Start]) -> Ending:
    model, reached = halt.start, halt.history["log_likelihood"]
    if halt.status != "converged":
        gain = reached[-1] - reached[-2] if len(reached) > 1 else 0
        if halt.status != "limit" or gain <= 0:
            return Ending(halt.status, halt.summary)
        return Ending("limit", f"{halt.summary} The last one raised the log-likelihood by {short(gain, 2)}.", "slow")
    message = f"The log-likelihood has stopped rising, at {short(reached[-1])}{in_units(lesson.units)}."
    collapse = _collapse(lesson, model)
    fault = f"{_emptiness(lesson, model)} {collapse}".strip()
    said = _against_other_starts(lesson, f"{message} {fault}".strip(), reached[-1], bool(fault))
    if collapse and not said.advice and not _has_dependent_columns(lesson):
        return _past_the_collapse(lesson, said)
    return said


def _past_the_collapse(lesson: MixtureLesson, said: Ending) -> Ending:
    """For when every other start collapsed too."""
    if outlier := outlier_in_words(lesson.data):
        return said._replace(message=f"{said.message} {outlier}")
    for k in range(lesson.k - 1, 0, -1)[:_FEWER_TRIED]:
        if best := lesson.search.best(k).finish():
            words = f"The other starts collapsed too, but one with k = {k} did not."
            return said._replace(message=f"{said.message} {words}", advice={"k": k, **_retracing(lesson, best)})
    return said


def _retracing(lesson: MixtureLesson, other: Fit[Start]) -> dict[str, Any]:
    """From its own points, a run retraces it. Going on from where it ended can only improve on it."""
    if len(lesson.search.X) == len(lesson.X) and other.iterations <= lesson.limit:
        return {"means": lesson.data.values[other.rows].tolist()}
    return lesson.in_data_units(other.end)


def _against_other_starts(lesson: MixtureLesson, message: str, own: float, faulty: bool) -> Ending:
    best = lesson.search.best(lesson.k).finish() if lesson.k > 1 else None
    if best is None:
        return Ending("converged", message, flawed=faulty)
    other, tried = log_likelihood(lesson.X, best.end), lesson.search.starts_in_words(lesson.k, len(lesson.X))
    advice = _retracing(lesson, best)
    if other > own + max(_WORTH_TRYING, _WORTH_PER_POINT * len(lesson.X)):
        gain = f"{telling_apart(other, own)[0]}, which is {short(other - own, 3)} higher"
        message += f" This is only a local maximum: the best of {tried} reaches {gain}."
        return Ending("converged", message, "local minimum", advice)
    if faulty:
        return Ending("converged", f"{message} Another start avoided this.", None, advice)
    return Ending("converged", f"{message} None of {tried} did much better.")


def _emptiness(lesson: MixtureLesson, model: Start) -> str:
    j = int(model.weights.argmin())
    if model.weights[j] * len(lesson.X) >= _EMPTY:
        return ""
    return f"Component {j + 1} is left with no share of any point, so it plays no part."


def _collapse(lesson: MixtureLesson, model: Start) -> str:
    thin, d = thin_directions(model.covariances, lesson.problem.floor), lesson.X.shape[1]
    if not thin.any():
        return ""
    if thin.all() and _has_dependent_columns(lesson):
        return (
            "But one column can be worked out from the rest, so the points have no width in some direction, and "
            "every component has collapsed. That is no good fit. Leave such a column out."
        )
    j = int(thin.argmax())
    place = {0: "a single point", 1: "points in a line"}.get(d - int(thin[j]), "a flat slice of the data")
    flat_columns = np.flatnonzero(model.covariances[j].diagonal() < 1.01 * lesson.problem.floor**2)
    if len(flat_columns) and (thin[j] < d or (d == 1 and model.weights[j] * len(lesson.X) > _SEVERAL)):
        column = int(flat_columns[0])
        row = np.abs(lesson.X[:, column] - model.means[j, column]).argmin()
        place = f"points that all have {lesson.data.columns[column]} = {short(lesson.data.values[row, column])}"
    others = int(np.count_nonzero(thin)) - 1
    too = f" {counted(others, 'other component')} collapsed too." if others else ""
    return (
        f"But component {j + 1} has collapsed on to {place}. The thinner it gets, the higher the likelihood, "
        f"without end, so it was held at 1/{1 / THINNEST:,.0f} of the data's spread.{too} That is no good fit."
    )


def _has_dependent_columns(lesson: MixtureLesson) -> bool:
    if lesson.problem.kind not in ("full", "shared"):
        return False
    covariance = np.atleast_2d(np.cov(lesson.X.T))
    return bool(thin_directions(covariance[None], lesson.problem.floor).any())
