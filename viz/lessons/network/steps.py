"""The steps of backpropagation, in words and for a pencil."""

from typing import TypeVar

import numpy as np

from algorithms.descent import DescentStart
from algorithms.network import Backward, Forward, Loss, Pick, Update
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, subscripted, vector
from viz.kit.classifier.measures import losses, probabilities, scores_of
from viz.kit.steps import StartStep, Step, Steps
from viz.kit.working.expressions import MOST_TERMS
from viz.kit.working.lines import Formula, PointTable, Remark, Working, and_so_on
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.shortlists import largest
from viz.lessons.network.model import Network
from viz.lessons.network.shape import ACTIVATION_NAMES, Part, hidden_in_words
from viz.lessons.network.signals import example_of, signals_of, subject_of
from viz.lessons.network.working import PartWorking, capitalised, own_loss

L = TypeVar("L", bound=Network)
S = TypeVar("S")

_SIDES = ("Below 0", "Above 0")
_MOST_OPTIONS = 4


class _Following(Step[L, S]):
    """Its working is that of the part that the user follows, or else of an example."""

    def working(self) -> Working:
        if part := subject_of(self.frame):
            yield from PartWorking(self.frame, part).lines()
        else:
            yield from self.overview()

    def overview(self) -> Working:
        yield from ()

    def point(self) -> str:
        return f"point {signals_of(self.frame).row + 1:,}"

    def true_class(self) -> str:
        return self.lesson.problem.names[signals_of(self.frame).true_class]


class Starting(_Following[Network, DescentStart], StartStep[Network, DescentStart]):
    def sentence(self) -> str:
        shape, settings = self.lesson.shape, self.lesson.settings
        weights = "random weights" if settings.spread else "every weight at 0"
        if settings.weights:
            weights = "the weights given"
        inputs, outputs = counted(shape.widths[0], "input"), counted(shape.widths[-1], "output")
        return f"Start with {weights}. The network has {inputs}, {hidden_in_words(shape.hidden)} and {outputs}."

    def edit_sentence(self) -> str:
        if part := changed_part(self.frame):
            value = short(self.state.w[self.lesson.shape.layers.place(*part)])
            name = self.lesson.shape.name(part)
            what = name if len(part) == 3 else f"the bias of {name}"
            return f"You set {what} to {value}. The loss is now {short(self.frame.measures['error'])}."
        return super().edit_sentence()

    def overview(self) -> Working:
        shape = self.lesson.shape
        yield Formula(r"\model{a} = f \left( \sum w \, \model{a_{\text{in}}} + b \right)")
        yield Remark(
            "Each unit multiplies its inputs by its weights w, adds its bias b, and bends the sum with a curve f. "
            f"There are {shape.layers.size:,} weights and biases to learn."
        )
        yield Remark(
            "Each square is a map of what that unit gives for every place on the plot of the data. "
            "Dotted parts are low."
        )


def changed_part(frame: Frame[Network]) -> Part | None:
    """The one weight, or the unit of the one bias, that the edit on show has changed."""
    shape, before = frame.program.shape, frame.before
    if before is None or frame.changes.keys() != {"weights", "biases"} or before.w.shape != frame.now.w.shape:
        return None
    W, b = shape.layers.split(1.0 - np.isclose(before.w, frame.now.w, rtol=1e-9, atol=1e-12))
    parts: list[Part] = [(k, unit, source) for k, own in enumerate(W, 1) for source, unit in np.argwhere(own).tolist()]
    parts += [(k, unit) for k, own in enumerate(b, 1) for unit in np.flatnonzero(own).tolist()]
    return parts[0] if len(parts) == 1 else None


class Picking(_Following[Network, Pick]):
    def sentence(self) -> str:
        if len(self.state.i) == 1:
            return f"Pick {self.point()}, of class {self.true_class()}. Its numbers are the network's inputs."
        batch = counted(len(self.state.i), "point")
        return f"Pick a batch of {batch}. All go through the network; the diagram shows the first, {self.point()}."

    def overview(self) -> Working:
        x, names = signals_of(self.frame).a[0][0], self.lesson.problem.units.names
        for column, value in enumerate(x[:MOST_TERMS]):
            symbol = subscripted("x", column + 1)
            name = "" if names[column] == symbol else f", its {names[column]}"
            yield Remark(f"{symbol} = {short(value)}{name}")
        yield from and_so_on(MOST_TERMS, len(x), "input")


class Forwarding(_Following[Network, Forward]):
    def sentence(self) -> str:
        (layer, _, a), problem = self.state, self.lesson.problem
        if layer < self.lesson.shape.last:
            curve = ACTIVATION_NAMES[self.lesson.settings.activation]
            return (
                f"Each unit of layer {layer} adds up its weighted inputs and its bias, and bends the sum with {curve}."
            )
        if problem.binary:
            return (
                f"The sigmoid turns the output's sum into p = {short(a[0, 0])}, the probability of {problem.names[1]}."
            )
        likeliest = problem.names[a[0].argmax()]
        return f"The softmax turns the outputs' sums into probabilities. {likeliest} has the most, {short(a[0].max())}."

    def question(self) -> Question | None:
        signals, part = signals_of(self.frame), example_of(self.frame, self.state)
        assert part
        layer, unit = part
        z, weights = self.state.z[0, unit], signals.W[layer - 1][:, unit]
        if len(weights) > MOST_TERMS or abs(z) < 1e-9:
            return None
        inputs, bias = signals.a[layer - 1][0], signals.b[layer - 1][unit]
        given = f"inputs {vector(inputs, 3)}, weights {vector(weights, 3)} and bias {short(bias, 3)}"
        prompt = f"{capitalised(self.lesson.shape.name(part))} has {given}. Where will its sum z be?"
        why = f"The weighted inputs and the bias add up to {short(z)}."
        return MultipleChoice(prompt, _SIDES, int(z > 0), why)


class MeasuringLoss(_Following[Network, Loss]):
    def sentence(self) -> str:
        loss = own_loss(self.frame)
        return (
            f"{capitalised(self.point())} is of class {self.true_class()}, which was given a probability of "
            f"{short(np.exp(-loss))}. Its loss is {short(loss)}, and the blame starts at the output."
        )

    def question(self) -> Question | None:
        signals, part = signals_of(self.frame), example_of(self.frame, self.state)
        assert part
        p, delta = signals.a[part[0]][0, part[1]], self.state.delta[0, part[1]]
        if not delta or not self.lesson.problem.binary:
            return None
        prompt = (
            f"{capitalised(self.point())} is of class {self.true_class()}, and p = {short(p)} is the probability of "
            f"{self.lesson.problem.names[1]}. Where will the output's blame δ be?"
        )
        why = f"δ = p − y, and y is {signals.true_class} for this class, so δ = {short(delta)}."
        return MultipleChoice(prompt, _SIDES, int(delta > 0), why, row=signals.row)


class Blaming(_Following[Network, Backward]):
    def sentence(self) -> str:
        layer, sizes = self.state.layer, np.abs(self.state.delta[0])
        words = f"Pass the blame back from {self.lesson.shape.layer_name(layer + 1)} to layer {layer}."
        if not sizes.any():
            return f"{words} None gets through for {self.point()}."
        if len(sizes) == 1 or self.lesson.followed:
            return words
        if np.ptp(self.state.delta[0]) == 0:
            return f"{words} Every unit takes the same."
        if np.count_nonzero(sizes == sizes.max()) > 1:
            return words
        return f"{words} Unit {sizes.argmax() + 1} takes the most."

    def question(self) -> Question | None:
        layer, deltas = self.state.layer, self.state.delta[0]
        ranked = np.sort(np.abs(deltas))
        if len(ranked) < 2 or ranked[-1] <= 1.1 * ranked[-2]:
            return None
        units, most = largest(np.abs(deltas), _MOST_OPTIONS), int(np.abs(deltas).argmax())
        why = f"Its δ is {short(deltas[most])}. Large weights out, and a steep curve, bring a unit more blame."
        prompt = f"Which unit of layer {layer} will take the most blame, of either sign? Count from the top."
        return MultipleChoice(prompt, [str(unit + 1) for unit in units], units.index(most), why)


class Updating(_Following[Network, Update]):
    def sentence(self) -> str:
        against = "the optimiser's direction" if self.lesson.descent.optimiser else "its gradient"
        points = "training points" if self.lesson.problem.held else "points"
        loss = short(self.frame.measures["error"])
        return f"Step every weight and bias against {against}. The mean loss of all the {points} is now {loss}."

    def question(self) -> Question | None:
        signals, part, lesson = signals_of(self.frame), example_of(self.frame, self.state), self.lesson
        assert part
        (layer, unit, source), g = part, self.state.g[lesson.shape.layers.place(*part)]
        if not g or lesson.descent.optimiser:
            return None
        known = f"The gradient of {lesson.shape.name(part)} is {short(g)}."
        if signals.batch_size == 1 and not lesson.settings.ridge:
            a, delta = signals.a[layer - 1][0, source], signals.delta[layer][0, unit]
            known = f"{short(a, 3)} goes into {lesson.shape.name(part)}, and the blame at its end is {short(delta, 3)}."
        why = f"Its gradient is {short(g)}, and a step goes the other way."
        return MultipleChoice(f"{known} What will the weight do?", ("Fall", "Rise"), int(g < 0), why)


def _point_table(frame: Frame[Network]) -> PointTable:
    lesson, problem, picked = frame.program, frame.program.problem, frame.find(Pick)
    z = scores_of(lesson.scorer(frame.now), problem.units.values)
    p, rows = probabilities(z), np.arange(len(z))
    columns = {subscripted("x", column + 1): problem.units.values[:, column] for column in problem.pair}
    columns["class"] = np.array(problem.names)[problem.classes]
    columns |= {"p": p} if problem.binary else {"its p": p[rows, problem.classes]}
    columns["loss"] = losses(z, problem.classes)
    if problem.held:
        columns["held out"] = np.where(problem.is_held, "yes", "")
    lit = problem.training.places[picked.i].tolist() if picked else []
    return PointTable(columns, lit)


STEPS = Steps(Starting, [Picking, Forwarding, MeasuringLoss, Blaming, Updating], point_table=_point_table)
