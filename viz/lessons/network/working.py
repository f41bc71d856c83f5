"""One unit's or one weight's arithmetic, as far as this iteration has got."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.network import Backward, Update
from algorithms.optimisers import Direction, Memory
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, subscripted
from viz.kit.classifier.measures import losses
from viz.kit.descent.optimiser_working import direction_working
from viz.kit.descent.steps import rate_working, update_sum
from viz.kit.working.expressions import MOST_TERMS, Expression, call, exact, num, products, total
from viz.kit.working.lines import Fold, Formula, Remark, Working
from viz.kit.working.sums import Sum
from viz.lessons.network.model import Network
from viz.lessons.network.shape import Part
from viz.lessons.network.signals import signals_of

_MOST_UNFOLDED = 16  # terms
_SLOPES = {"tanh": r"(1 - \model{a}^2)", "sigmoid": r"\model{a} \, (1 - \model{a})", "relu": r"\text{slope} \times"}


def capitalised(words: str) -> str:
    return words if words.startswith("x") else words[0].upper() + words[1:]


def own_loss(frame: Frame[Network]) -> float:
    """The cross-entropy of the point on show."""
    signals, problem = signals_of(frame), frame.program.problem
    z = signals.z[frame.program.shape.last][:1]
    return float(losses(z[0] if problem.binary else z, np.array([signals.true_class]))[0])


class PartWorking:
    def __init__(self, frame: Frame[Network], part: Part) -> None:
        self.frame, self.part, self.lesson = frame, part, frame.program
        self.shape, self.signals, self.update = frame.program.shape, signals_of(frame), frame.find(Update)
        self.layer, self.unit = part[:2]
        self._input_symbol = "x" if self.layer == 1 else r"a_{\text{in}}"

    def lines(self) -> Working:
        """The newest arithmetic is open, and what led to it is folded away."""
        name = self.shape.name(self.part)
        opening = "Back at" if isinstance(self.frame.state, Backward) else "For"
        yield Remark(f"{'Following' if self.lesson.followed else opening} {name}:")
        if self.layer == 0:
            yield from self._input()
        elif len(self.part) == 3:
            yield from self._weight()
        elif self.layer not in self.signals.a:
            yield from self._waiting()
        elif self.layer not in self.signals.delta:
            yield from self._forward()
        else:
            if self.update:
                yield from self._step(self.update)
                yield Fold("Its blame δ", list(self._blame()))
            else:
                yield from self._blame()
            yield Fold("Its sum, on the way forward", list(self._forward()))

    def _own(self, signal: dict[int, Floats]) -> float:
        return float(signal[self.layer][0, self.unit])

    # Forward

    def _input(self) -> Working:
        units, column = self.lesson.problem.units, self.lesson.data.columns[self.unit]
        symbol = subscripted("x", self.unit + 1)
        yield Remark(f"An input has no sum. It is the point's own value of {column}.")
        if 0 in self.signals.a and units.standardised:
            raw = num(self.lesson.data.values[self.signals.row, self.unit])
            standard = (raw - num(units.origin[self.unit])) / num(units.scale[self.unit])
            yield Formula(r"\model{x} = \frac{\text{value} - \text{mean}}{\text{spread}}")
            yield Sum(symbol, standard, self._own(self.signals.a), "model")
        elif 0 in self.signals.a:
            yield Remark(f"{symbol} = {short(self._own(self.signals.a))}")

    def _sum_formula(self) -> Formula:
        return Formula(rf"z = \sum w \, \model{{{self._input_symbol}}} + b")

    def _waiting(self) -> Working:
        weights, bias = self.signals.W[self.layer - 1][:, self.unit], self.signals.b[self.layer - 1][self.unit]
        listed = ", ".join(map(short, weights[:_MOST_UNFOLDED])) + (", …" if len(weights) > _MOST_UNFOLDED else "")
        yield self._sum_formula()
        yield Remark(f"Its weights w are {listed}, and its bias b is {short(bias)}.")
        yield Remark("No point has reached it yet. Step on to see its numbers.")

    def _forward(self) -> Working:
        signals, layer = self.signals, self.layer
        weights, inputs = signals.W[layer - 1][:, self.unit], signals.a[layer - 1][0]
        z, a, inks = self._own(signals.z), self._own(signals.a), ("", "model")
        yield self._sum_formula()
        yield Sum("z", products(weights, inputs, inks) + num(signals.b[layer - 1][self.unit]), z)
        yield from _every_term(weights, inputs, inks)
        activation = self.lesson.settings.activation
        if layer == self.shape.last and not self.lesson.problem.binary:
            scores = signals.z[layer][0]
            yield Formula(r"\model{p} = \frac{\exp(z)}{\sum \exp(z_{\text{each}})}")
            if np.abs(scores).max() < 700:
                yield Sum("p", call("exp", num(z)) / total(call("exp", num(each)) for each in scores), a, "model")
        elif layer == self.shape.last or activation == "sigmoid":
            symbol = "p" if layer == self.shape.last else "a"
            yield Formula(rf"\model{{{symbol}}} = 1 / (1 + \exp(-z))")
            yield Sum(symbol, exact(1) / (exact(1) + call("exp", num(-z))), a, "model")
        elif activation == "tanh":
            yield Formula(r"\model{a} = \tanh(z)")
            yield Sum("a", call("tanh", num(z)), a, "model")
        else:
            yield Formula(r"\model{a} = \max(0, z)")
            yield Remark(f"z is above 0, so a = {short(a)}." if a else "z is not above 0, so a = 0.")

    # Backward

    def _blame(self) -> Working:
        if self.layer == self.shape.last:
            yield from self._output_blame()
            return
        signals, activation = self.signals, self.lesson.settings.activation
        weights, later = signals.W[self.layer][self.unit], signals.delta[self.layer + 1][0]
        a, inks = self._own(signals.a), ("", "change")
        slope = float(self.shape.activation.slope(np.array(a)))
        yield Formula(rf"\change{{\delta}} = {_SLOPES[activation]} \sum w \, \change{{\delta_{{\text{{next}}}}}}")
        if activation == "tanh":
            yield Sum("slope", exact(1) - num(a, "model") ** 2, slope)
        elif activation == "sigmoid":
            yield Sum("slope", num(a, "model") * (exact(1) - num(a, "model")), slope)
        else:
            yield Remark("The unit is on, so its slope is 1." if a else "The unit is off, so its slope is 0.")
        yield Sum("δ", num(slope) * products(weights, later, inks), self._own(signals.delta), "change")
        yield from _every_term(weights, later, inks)
        chain = (
            r"\change{\delta} = \frac{\partial L}{\partial z} = \frac{\partial a}{\partial z}"
            r"\sum \frac{\partial z_{\text{next}}}{\partial a} \, \frac{\partial L}{\partial z_{\text{next}}}"
        )
        why = "δ is how fast the loss rises with this unit's z. z moves a, and a moves each next z by the weight w."
        yield Fold("Why: the chain rule", [Formula(chain), Remark(why)])

    def _output_blame(self) -> Working:
        signals, binary = self.signals, self.lesson.problem.binary
        p = self._own(signals.a)
        y = signals.true_class if binary else int(signals.true_class == self.unit)
        if y or binary:
            chance: Expression = num(p, "model") if y else exact(1) - num(p, "model")
            yield Formula(r"L = -\ln \model{p}" if y else r"L = -\ln(1 - \model{p})")
            yield Sum("L", exact(-1) * call("ln", chance), own_loss(self.frame))
        yield Formula(r"\change{\delta} = \model{p} - y")
        yield Sum("δ", num(p, "model") - exact(y), self._own(signals.delta), "change")
        aim = self.lesson.problem.names[1 if binary else self.unit]
        yield Remark(f"y is 1 for a point of class {aim}, and 0 for any other.")

    # A weight, and the update

    def _weight(self) -> Working:
        signals, layer, source = self.signals, self.layer, self.part[2]
        w = float(signals.W[layer - 1][source, self.unit])
        if self.update:
            yield from self._step(self.update)
        elif layer in signals.delta:
            a, delta, symbol = signals.a[layer - 1][0, source], self._own(signals.delta), self._input_symbol
            chain = r"\frac{\partial L}{\partial w} = \frac{\partial z}{\partial w} \, \frac{\partial L}{\partial z}"
            yield Formula(rf"{chain} = \model{{{symbol}}} \, \change{{\delta}}")
            yield Sum("", num(a, "model") * num(delta, "change"), a * delta, "change")
            yield Remark("That is what goes into the weight, times the blame of the unit that it feeds.")
            yield Fold("That blame δ", list(self._blame()))
        elif layer - 1 in signals.a:
            a = signals.a[layer - 1][0, source]
            yield Formula(rf"\text{{its part of }} z = w \, \model{{{self._input_symbol}}}")
            yield Sum("", num(w) * num(a, "model"), w * a)
        else:
            yield Remark(f"w = {short(w)}. No point has reached it yet. Step on to see its numbers.")

    def _step(self, update: Update) -> Working:
        """A weight's, or a unit's bias's."""
        descent, start, place = self.lesson.descent, self.frame.start, self.shape.layers.place(*self.part)
        letter = "w" if len(self.part) == 3 else "b"
        along = "d" if descent.optimiser else "g"
        yield from self._gradient(update.g[place], start.w[place])
        if descent.optimiser:
            old, new = (Memory(v[[place]], s[[place]]) for v, s in (start.memory, update.memory))
            direction = Direction(update.d[[place]], new)
            lines = direction_working(descent, update.g[[place]], old, direction, start.t, [letter])
            yield Fold("How the optimiser makes d from g", list(lines))
        rate = yield from rate_working(descent, start.t)
        yield Formula(rf"{letter} \leftarrow {letter} - \eta \, \change{{{along}}}")
        yield update_sum(letter, start.w[place], rate, update.d[place], update.w[place])

    def _gradient(self, g: float, old: float) -> Working:
        signals, size, ridge = self.signals, self.signals.batch_size, self.lesson.settings.ridge
        deltas = signals.delta[self.layer][:, self.unit]
        if len(self.part) == 3:
            latex = rf"\model{{{self._input_symbol}}} \, \change{{\delta}}"
            inputs = signals.a[self.layer - 1][:, self.part[2]]
        else:
            latex, inputs, ridge = r"1 \times \change{\delta}", np.ones(size), 0
        slope = products(inputs, deltas, ("model", "change"))
        if size > 1:
            latex, slope = rf"\text{{mean of }} {latex}", slope / exact(size)
        if ridge:
            latex, slope = rf"{latex} + \lambda w", slope + exact(ridge) * num(old)
        yield Formula(rf"\change{{g}} = {latex}")
        yield Sum("g", slope, g, "change")
        yield from _every_term(inputs, deltas, ("model", "change"), f"The sum over the {counted(size, 'point')}")


def _every_term(first: Floats, second: Floats, inks: tuple[str, str], title: str = "") -> Working:
    """For a sum that is too long to stand open."""
    if MOST_TERMS < len(first) <= _MOST_UNFOLDED:
        terms = total(num(a, inks[0]) * num(b, inks[1]) for a, b in zip(first, second, strict=True))
        yield Fold(title or f"All {len(first)} terms of the sum", [Sum("", terms, float(first @ second))])
