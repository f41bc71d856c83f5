"""The steps that every descent has: the optimiser's direction, and the update."""

from collections.abc import Generator
from typing import TypeVar

import numpy as np

from algorithms.arrays import Floats
from algorithms.descent import Pick
from algorithms.optimisers import Direction
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, vector
from viz.kit.data.rounding import zero_below
from viz.kit.descent.descent import Descent
from viz.kit.descent.lesson import DescentLesson
from viz.kit.descent.objective import Objective
from viz.kit.descent.optimiser_working import direction_working
from viz.kit.steps import Step
from viz.kit.working.expressions import Expression, exact, num
from viz.kit.working.lines import Formula, Line, Remark, Working, and_so_on
from viz.kit.working.phrases import change
from viz.kit.working.shortlists import largest
from viz.kit.working.sums import Sum

L = TypeVar("L", bound=DescentLesson)
S = TypeVar("S")

_WEIGHTS_SHOWN = 4
DIRECTIONS = {
    "momentum": "Momentum adds the gradient to a share β of the last direction",
    "nesterov": "Nesterov's rule updates the momentum, then looks one step ahead along it",
    "adagrad": "AdaGrad divides each part of the gradient by its total size so far",
    "rmsprop": "RMSProp divides each part of the gradient by its recent size",
    "adam": "Adam divides the recent mean of the gradient by its recent size",
}


def slope_symbol(name: str, loss: str = "E") -> str:
    return rf"\change{{\frac{{\mathrm{{d}}{loss}}}{{\mathrm{{d}}{name}}}}}"


def steepest_weights(g: Floats) -> list[int]:
    """The weights worth writing out, in order."""
    return largest(np.abs(g), _WEIGHTS_SHOWN)


def pick_sentence(objective: Objective, picked: Pick) -> str:
    """Its rows must be the data's."""
    rows = np.asarray(picked.i)
    if rows.size > 1:
        return f"Pick a batch of {counted(rows.size, 'point')}, and measure how far each is from the {objective.model}."
    row, residual = rows.item(), np.asarray(picked.r).item()
    side = "below" if residual < 0 else "above"
    return f"Pick point {row + 1:,}. It is {short(abs(residual))} {side} the {objective.model}{objective.units}."


def uphill(frame: Frame[DescentLesson]) -> Floats:
    """What this iteration steps against, as far as it knows: the optimiser's direction, or else the gradient."""
    direction = frame.find(Direction)
    return direction.d if direction else frame.program.gradient(frame.states)


def rate_working(descent: Descent, t: int) -> Generator[Line, None, Expression]:
    """Works out the decay, if there is any, and returns this iteration's η."""
    if not descent.decay:
        return exact(descent.eta)
    decayed = exact(descent.eta) / (exact(1) + exact(descent.decay) * (exact(t) - 1))
    yield Formula(r"\eta = \frac{\eta_0}{1 + \text{decay} \, (t - 1)}")
    yield Sum("", decayed, descent.rate_at(t))
    return num(descent.rate_at(t))


def update_sum(name: str, old: float, rate: Expression, along: float, new: float) -> Sum:
    return Sum(name, num(old) - rate * num(along, "change"), new, "model")


def direction_sentence(lesson: DescentLesson, direction: Direction) -> str:
    most = lesson.weight_name(int(np.abs(direction.d).argmax()))
    return f"{DIRECTIONS[lesson.descent.rule]}. That moves {most} the most."


def direction_sums(frame: Frame[DescentLesson], direction: Direction, most: int, noun: str = "weight") -> Working:
    """For the first few weights."""
    lesson, start, g = frame.program, frame.start, frame.program.gradient(frame.states)
    names = [lesson.weight_name(j) for j in range(min(len(g), most))]
    yield from direction_working(lesson.descent, g, start.memory, direction, start.t, names)
    yield from and_so_on(len(names), len(g), noun)


class Directing(Step[DescentLesson, Direction]):
    def sentence(self) -> str:
        descent, d = self.lesson.descent, self.state.d
        if descent.objective.names:
            return f"{DIRECTIONS[descent.rule]}, which gives {vector(d)}{descent.objective.units}."
        most = self.lesson.weight_name(int(np.abs(d).argmax()))
        return f"The optimiser turns the gradient into a direction, which moves {most} the most."

    def working(self) -> Working:
        names, g = self.lesson.descent.objective.names, self.lesson.gradient(self.frame.states)
        if names:
            yield Remark(f"g is the gradient, {vector(g)}, and this is iteration t = {self.frame.start.t:,}.")
        yield from direction_sums(self.frame, self.state, most=len(names) or 2)


class Updating(Step[L, S]):
    def sentence(self) -> str:
        objective, frame = self.lesson.descent.objective, self.frame
        against = "the gradient"
        if frame.find(Direction):
            against = "that direction"
        elif frame.find(Pick) and objective.names:
            against = "that gradient"
        what = "Step" if objective.names else "Step every weight"
        before = objective.loss(self.lesson.weights(frame.start))
        return f"{what} against {against}. The error {change(before, frame.measures['error'])}."

    def working(self) -> Working:
        lesson, descent, frame = self.lesson, self.lesson.descent, self.frame
        old, new, along, t = lesson.weights(frame.start), lesson.weights(frame.now), uphill(frame), frame.start.t
        if not descent.objective.names:  # such as the weight of a bump that no point has come near
            old = zero_below(old, 1e-9 * np.abs(new))
        rate = yield from rate_working(descent, t)

        if not descent.objective.names:
            shown = steepest_weights(lesson.gradient(frame.states))
            yield Formula(rf"w_j \leftarrow w_j - \eta \, \change{{{'d' if descent.optimiser else 'g'}_j}}")
            for j in shown:
                yield update_sum(lesson.weight_name(j), old[j], rate, along[j], new[j])
            yield from and_so_on(len(shown), len(new), "weight")
            return
        for j, name in enumerate(descent.objective.names):
            symbol = rf"\change{{d_{name}}}" if descent.optimiser else slope_symbol(name)
            yield Formula(rf"{name} \leftarrow {name} - \eta \, {symbol}")
            yield update_sum("", old[j], rate, along[j], new[j])
