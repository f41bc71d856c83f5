"""The numbers, sums and phrases that the steps share, as a pencil would have them."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.perceptron import Gradient, Mistakes, Test
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, subscripted, vector
from viz.kit.data.rounding import ROUNDING, zeroed
from viz.kit.working.expressions import MOST_TERMS, Expression, exact, num, products, total
from viz.kit.working.lines import MOST_TABLE_ROWS, Remark, Working
from viz.kit.working.phrases import in_units
from viz.lessons.perceptron.model import Perceptron

_MOST_SPOKEN = 4  # weights in a sentence; the working has them all


def signed(label: float) -> str:
    return "+1" if label > 0 else "−1"


def same_name(name: str, label: str) -> bool:
    """Whether a class is called just +1 or −1."""
    return name.lstrip("+") == label.lstrip("+")


def points_wrong(frame: Frame[Perceptron]) -> str:
    return f"{counted(frame.measures['errors'], 'point')} wrong"


def listed(values: Floats) -> str:
    return vector(values) if len(values) <= _MOST_SPOKEN else f"{vector(values[: _MOST_SPOKEN - 1])[:-1]}, …)"


def weights_text(lesson: Perceptron, w: Floats, b: float) -> str:
    return f"w = {listed(w)} and b = {short(b)}{in_units(lesson.units)}"


def shown_gradient(frame: Frame[Perceptron]) -> Gradient:
    (dw, db), units = frame.latest(Gradient), frame.program.units
    return Gradient(zeroed(dw, units.magnitude * frame.latest(Mistakes).wrong.sum()), db)


def gradient_text(frame: Frame[Perceptron]) -> str:
    dw, db = shown_gradient(frame)
    return f"The gradient is {listed(dw)} for w and {short(db)} for b{in_units(frame.program.units)}"


def old_line(frame: Frame[Perceptron]) -> tuple[Floats, float]:
    """The weights that this iteration began with."""
    return frame.program.shown(frame.start.w, frame.start.b)


def score_sum(x: Floats, w: Floats, b: float) -> Expression:
    return products(w, x, ("model", "change")) + num(b, "model")


def pencil_scores(X: Floats, w: Floats, b: float) -> Floats:
    """As a pencil has them: 0 where the terms cancel."""
    return zeroed(X @ w + b, np.abs(X) @ np.abs(w) + abs(b))


def shown_score(frame: Frame[Perceptron], tested: Test) -> float:
    """What is only rounding counts as 0, unless it is what made the point right."""
    i, score = tested
    return 0.0 if frame.program.y[i] * score < 0 and only_rounding(frame, i, score) else score


def only_rounding(frame: Frame[Perceptron], i: int, score: float) -> bool:
    """Whether a pencil would get exactly 0."""
    start, x, eta = frame.start, abs(frame.program.X[i]), frame.program.settings.eta
    return bool(0 < abs(score) < ROUNDING * (abs(start.w) @ x + abs(start.b) + eta * (x @ x + 1)))


def over_wrong(frame: Frame[Perceptron], values: Floats) -> Expression:
    """−Σ y × value over the wrong points: term by term for a few, and class by class for more."""
    y, wrong = frame.program.y, frame.latest(Mistakes).wrong
    if frame.measures["errors"] <= MOST_TERMS:
        return exact(-1) * total(exact(y[i]) * num(values[i]) for i in np.flatnonzero(wrong))
    positive, negative = (values[wrong & side] for side in (y > 0, y < 0))
    return exact(-1) * (_total(positive) - _total(negative))


def _total(values: Floats) -> Expression:
    return num(zeroed(values.sum(), np.abs(values).sum()))


def by_class(frame: Frame[Perceptron]) -> Working:
    y, errors = frame.program.y, int(frame.measures["errors"])
    if errors <= MOST_TERMS or len(y) > MOST_TABLE_ROWS:
        return
    positives = int(np.count_nonzero(y[frame.latest(Mistakes).wrong] > 0))
    first = counted(positives, "wrong point")
    yield Remark(f"The totals are over {first} with y = +1, then {errors - positives} with y = −1. See Points.")


def numbered(letter: str, lesson: Perceptron) -> list[str]:
    return [subscripted(letter, j + 1) for j in range(lesson.width)]
