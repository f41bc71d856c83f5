"""What each of the perceptron's steps did, in words."""

from typing import Any

from algorithms.perceptron import Gradient, Mistakes, Pick, Pocket, Test, Update
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, vector

_BY_HAND = " That score is 0 but for rounding, so by hand it may count as wrong. With η = 1, whole numbers stay exact."


def sentence(frame: Frame[Any]) -> str:
    lesson = frame.program
    match frame.state:
        case Pick(i):
            sign, name = "+1" if lesson.y[i] > 0 else "−1", lesson.classes.names[lesson.classes.sides[i]]
            called = "" if name.lstrip("+") == sign.lstrip("+") else f" ({name})"
            return f"Pick point {i + 1:,}, at x = {vector(lesson.X[i])}, with y = {sign}{called}."
        case Test(i):
            score, verdict = shown_score(frame), "on its own side of the line. Nothing changes."
            if lesson.y[i] * score <= 0:
                verdict = "on the wrong side of the line." if score else "on neither side, which counts as wrong."
            return f"Point {i + 1:,} scores {short(score)}, so it is {verdict}{_BY_HAND * _is_dust(frame, i, score)}"
        case Mistakes():
            error = short(frame.measures["error"])
            return f"Find the mistakes: {counted(frame.measures['errors'], 'point')} wrong, with error E = {error}."
        case Gradient(dw, db):
            return f"Add up −yx and −y over the wrong points. The gradient is {vector(dw)} for w and {short(db)} for b."
        case Update():
            w, b = lesson.shown(*frame.state)
            action = "Step against the gradient" if lesson.rule == "batch" else "Add ηyx to w and ηy to b"
            return f"{action}. Now w = {vector(w)} and b = {short(b)}, with {_wrong(frame)}."
        case Pocket(errors, best):
            before = frame.start.best.errors
            if best.errors < before:
                return f"With {errors:,} wrong, this line beats the pocket's {before:,}, and takes its place."
            return f"With {errors:,} wrong, this line is no better than the pocket's {before:,}. The pocket stays."
    start = frame.start
    if not start.w.any() and not start.b:
        return "Start from w = 0 and b = 0. There is no boundary yet, and every point counts as wrong."
    source = "" if lesson.first_row is None else f"point {lesson.first_row + 1:,}, with w = yx and b = y. That is "
    return f"Start from {source}w = {vector(start.w)} and b = {short(start.b)}, with {_wrong(frame)}."


def shown_score(frame: Frame[Any]) -> float:
    """The tested point's score. Rounding dust counts as 0, unless it is what made the point right."""
    i, score = next(state for state in reversed(frame.states) if isinstance(state, Test))
    return 0.0 if frame.program.y[i] * score < 0 and _is_dust(frame, i, score) else score


def _is_dust(frame: Frame[Any], i: int, score: float) -> bool:
    """Whether a pencil would get exactly 0."""
    lesson, start = frame.program, frame.start
    x, eta = abs(lesson.X[i]), lesson.settings["eta"]
    return bool(0 < abs(score) < 1e-14 * (abs(start.w) @ x + abs(start.b) + eta * (x @ x + 1)))


def _wrong(frame: Frame[Any]) -> str:
    return f"{counted(frame.measures['errors'], 'point')} wrong"
