"""What each step of fitting a Gaussian did, in words."""

from typing import Any

from algorithms.gaussian import Centre, Residuals, Width
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, telling_apart
from viz.kit.data.single_column import located
from viz.kit.working.phrases import change


def sentence(frame: Frame[Any]) -> str:
    lesson, start, now = frame.program, frame.start, frame.now
    match frame.state:
        case Residuals():
            error, loss = short(frame.measures["error"]), short(frame.measures["loss"])
            return f"Measure each point from μ. The squared error E is {error}, so the loss L is {loss}."
        case Centre():
            error = change(lesson.error(start.mu), lesson.error(now.mu))
            mu = located(now.mu, lesson.spread)
            return f"Step μ downhill, to {mu}. In L, only the squared error depends on μ, and it {error}."
        case Width(error, _, log_step):
            target, variance = telling_apart(error / lesson.n, start.sigma**2)
            loss = change(lesson.loss(now.mu, start.sigma), frame.measures["loss"])
            if target == variance:
                return f"σ² matches E/n, {target}, so log σ has all but stopped. L {loss}."
            side, verb = ("below", "widens") if log_step > 0 else ("above", "narrows")
            return f"Step log σ downhill. σ² = {variance} is {side} E/n = {target}, so the curve {verb}. L {loss}."
    guess = f"μ = {located(start.mu, lesson.spread)} and σ = {short(start.sigma)}"
    of = f" of {lesson.column.name}" * bool(lesson.column.origin)
    return f"Start from {guess}. The aim is the Gaussian that makes the {counted(lesson.n, 'value')}{of} most likely."
