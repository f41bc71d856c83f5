"""The steps of a descent on a landscape, in words and for a pencil."""

from functools import partial

import numpy as np

from algorithms.landscapes import Gradient, Noise, Update
from algorithms.optimisers import Direction
from viz.engine.frame import Frame
from viz.engine.numbers import short, vector
from viz.kit.descent.questions import where_it_lands
from viz.kit.descent.steps import Directing, slope_symbol, update_sum, uphill
from viz.kit.steps import StartStep, Step, Steps
from viz.kit.working.expressions import exact, num
from viz.kit.working.lines import Formula, Remark, Working
from viz.kit.working.phrases import change
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.landscapes.formula.tree import Constant, Node
from viz.lessons.landscapes.formula.writing import in_numbers, in_symbols
from viz.lessons.landscapes.model import Landscapes, PlaceStart

_USUAL_DIGITS, _MOST_DIGITS = 4, 8
_slope_symbol = partial(slope_symbol, loss="f")
_CANCELLING = Remark("The terms all but cancel here, so only what is left of them is shown.")


def _worked(name: str, formula: Node, at: PlaceStart, result: float, ink: str = "") -> Working:
    """A formula, and then the same with the numbers put in."""
    yield from in_symbols(name, formula)
    if isinstance(formula, Constant):
        return
    line = Sum("", in_numbers(formula, at.x, at.y) or num(result), result, ink)
    digits, _ = line.worked(_USUAL_DIGITS, 0)
    if 0 < digits <= _MOST_DIGITS:
        yield line
    else:
        yield Sum("", num(result), result, ink)
        yield _CANCELLING


def _height(frame: Frame[Landscapes]) -> Working:
    yield from _worked("f", frame.program.landscape.f.formula, frame.now, frame.measures["error"])


class Starting(StartStep[Landscapes, PlaceStart]):
    def sentence(self) -> str:
        x, y, value = (short(self.frame.measures[name]) for name in ("x", "y", "error"))
        return f"Start at x = {x} and y = {y}. The height of the ground there is f = {value}."

    def working(self) -> Working:
        yield from _height(self.frame)
        yield Remark("x and y say where the point is, and f is the height there. The aim is to make f small.")


class Differentiating(Step[Landscapes, Gradient]):
    def sentence(self) -> str:
        dx, dy = self.state
        if not (dx or dy):
            return "The gradient is 0 for both x and y: the ground is level here."
        slopes = f"The gradient is {short(dx)} for x and {short(dy)} for y."
        return f"{slopes} It points uphill, so the step, −η∇f, goes the opposite way."

    def working(self) -> Working:
        for name, formula, slope in zip("xy", self.lesson.landscape.f.slopes, self.state, strict=True):
            yield from _worked(_slope_symbol(name), formula, self.frame.start, slope, "change")

    def question(self) -> Question | None:
        now = self.frame.now
        dx, dy = self.lesson.landscape.f.gradient(now.x, now.y)
        name, slope = ("x", dx) if now.t % 2 else ("y", dy)
        options = "It rises", "It falls", "It is level"
        answer = {1: 0, -1: 1, 0: 2}[int(np.sign(slope))]
        why = f"df/d{name} is {short(slope)} here, which is {('above 0', 'below 0', 'no slope at all')[answer]}."
        return MultipleChoice(f"As {name} gets larger from here, what does the ground do?", options, answer, why)


class AddingNoise(Step[Landscapes, Noise]):
    def sentence(self) -> str:
        true, felt = vector(self.frame.latest(Gradient)), vector((self.state.dx, self.state.dy))
        return f"Add a random error to each part of the gradient. It is really {true}, but is taken to be {felt}."

    def working(self) -> Working:
        (a, b, *felt), noise = self.state, exact(self.lesson.settings.noise)
        yield Remark(f"This iteration's random numbers are a = {short(a)} and b = {short(b)}.")
        for name, letter, drawn, old, new in zip("xy", "ab", (a, b), self.frame.latest(Gradient), felt, strict=True):
            yield Formula(rf"{_slope_symbol(name)} \leftarrow {_slope_symbol(name)} + \sigma \, {letter}")
            yield Sum("", num(old, "change") + noise * exact(drawn), new, "change")


class Moving(Step[Landscapes, Update]):
    def sentence(self) -> str:
        frame = self.frame
        against = "the noisy gradient" if frame.find(Noise) else "the gradient"
        if frame.find(Direction):
            against = "that direction"
        before = self.lesson.landscape.f.value(frame.start.x, frame.start.y)
        return f"Step against {against}, to {vector(self.state)}. The height {change(before, frame.measures['error'])}."

    def working(self) -> Working:
        descent, old = self.lesson.descent, self.lesson.weights(self.frame.start)
        for name, was, along, now in zip("xy", old, uphill(self.frame), self.state, strict=True):
            symbol = rf"\change{{d_{name}}}" if descent.optimiser else _slope_symbol(name)
            yield Formula(rf"\model{{{name}}} \leftarrow {name} - \eta \, {symbol}")
            yield update_sum("", was, exact(descent.eta), along, now)
        yield from _height(self.frame)

    def question(self) -> Question | None:
        old, new = self.lesson.weights(self.frame.start), np.array(self.state)
        return where_it_lands(self.lesson.descent, old, new, ("x", "y"), where="")


STEPS = Steps[Landscapes](Starting, [Differentiating, AddingNoise, Directing, Moving])
