"""What each step of the running moments did, in words."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from algorithms.moments import Draw, Mean, Start, Variance
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, telling_apart
from viz.kit.working.phrases import change


def seen(frame: Frame[Any]) -> int:
    """How many samples have been drawn, this iteration's included."""
    return frame.start.n + (len(frame.states[0].x) if frame.states else 0)


def sentence(frame: Frame[Any]) -> str:
    lesson, start, n = frame.program, frame.start, seen(frame)
    supply, size = lesson.supply, n - start.n
    match frame.state:
        case Draw(x) if size == 1:
            taken = "Take row" if lesson.has_data else "Draw sample"
            return f"{taken} {n:,}: {supply.name} = {supply.located(x[0])}."
        case Draw():
            taken = f"Take {size:,} more rows" if lesson.has_data else f"Draw {size:,} more samples"
            return f"{taken} at once, which makes {n:,}."
        case Mean(_, mean) if n == 1:
            return f"With one sample, the mean is that sample: {supply.located(mean)}."
        case Mean(_, mean):
            target = "the new sample" if size == 1 else "the mean of the new samples"
            old, new = telling_apart(start.mean, mean)
            return f"Move the mean {Fraction(size, n)} of the way to {target}, from {old} to {new}."
        case Variance(1):
            return "One sample has no spread about its own mean, so the variance is 0."
        case Variance(_, _, _, variance):
            moved = change(start.S / start.n, variance)
            return f"Add the new spread to S, the sum of squares, and divide by {n:,}. The variance {moved}."
    return f"Start with no samples. The aim is the mean and variance of {supply.source}."


def ending(lesson: Any, start: Start, measures: Mapping[str, float]) -> str:
    truth = lesson.supply.truth
    mean, variance = lesson.supply.located(measures["mean"]), short(measures["variance"])
    if lesson.has_data:
        return f"Over {counted(start.n, 'row')}, the mean is {mean} and the variance is {variance}."
    found = f"After {counted(start.n, 'sample')}, the mean is {mean} and the variance is {variance}."
    if truth is None:
        return f"{found} Neither will ever settle: a Cauchy distribution has no mean or variance to find."
    errors = abs(start.mean - truth.mean) / float(truth.mean_error(start.n))
    return f"{found} The mean is {short(errors, 2)} standard errors from the truth."
