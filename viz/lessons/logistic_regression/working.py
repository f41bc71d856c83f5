"""The arithmetic of an iteration, for a pencil."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.logistic_regression import Loss, Pick, Probability, Score, parted
from viz.engine.frame import Frame
from viz.engine.numbers import counted, subscripted
from viz.kit.classifier.measures import losses
from viz.kit.data.rounding import zeroed
from viz.kit.descent.steps import steepest_weights
from viz.kit.working.expressions import MOST_TERMS, Expression, added, call, exact, num, products, squares, total
from viz.kit.working.lines import MOST_TABLE_ROWS, Formula, Remark, Working, and_so_on
from viz.kit.working.sums import Sum
from viz.lessons.logistic_regression.model import LogisticRegression

_SURE = 8  # a score beyond which p is too near 0 or 1 for its logarithm to be worked from it
_POINTS_SHOWN = 3  # of many

LessonFrame = Frame[LogisticRegression]


class Point(NamedTuple):
    place: int  # in this iteration's z and p
    row: int  # of the data
    x: Floats  # its features
    label: int  # its class

    @property
    def name(self) -> str:
        return f"point {self.row + 1:,}"


class Batch:
    """The training points that this iteration uses. Nothing here reads more than a few of them."""

    def __init__(self, frame: LessonFrame) -> None:
        picked = frame.find(Pick)
        self._lesson = frame.program
        self._picked: Integers | None = picked.i if picked else None
        self.size = len(picked.i) if picked else len(frame.program.X)

    def point(self, place: int) -> Point:
        training = self._lesson.problem.training
        i = place if self._picked is None else self._picked[place]
        return Point(place, int(training.places[i]), self._lesson.X[i], int(training.classes[i]))

    def first(self, most: int) -> list[Point]:
        return [self.point(place) for place in range(min(self.size, most))]

    def shown(self) -> list[Point]:
        """All of a few, or the first few of many. Among more than two classes, one point is work enough."""
        if not self._lesson.problem.binary:
            return self.first(1)
        return self.first(MOST_TERMS if self.size <= MOST_TERMS else _POINTS_SHOWN)


def without_rounding(flat: Floats) -> Floats:
    """Weights or a gradient, with 0 for what rounding leaves where the pulls cancel."""
    return zeroed(flat, np.abs(flat).max())


def score_sums(frame: LessonFrame) -> Working:
    lesson, batch, z = frame.program, Batch(frame), frame.latest(Score).z
    w, b = parted(without_rounding(lesson.weights(frame.start)), lesson.surface.shape)
    yield Formula(r"z = \model{w} \cdot x + \model{b}")
    for point in batch.shown():
        if lesson.problem.binary:
            score = products(w, point.x, ("model", "")) + num(float(b), "model")
            yield Sum(subscripted("z", point.row + 1), score, z[point.place])
            continue
        yield Remark(f"Each class has its own w and b. For {point.name}:")
        for k, name in enumerate(lesson.problem.names):
            score = products(w[k], point.x, ("model", "")) + num(np.ravel(b)[k], "model")
            yield Sum(f"z of {name}", score, z[point.place, k])
    yield from and_so_on(len(batch.shown()), batch.size, "point")


def probability_sums(frame: LessonFrame) -> Working:
    batch, z, p = Batch(frame), frame.latest(Score).z, frame.latest(Probability).p
    if z.ndim == 1:
        yield Formula(r"p = \sigma(z) = \frac{1}{1 + \exp(-z)}")
        for point in batch.shown():
            squashed = exact(1) / (exact(1) + call("exp", num(-z[point.place])))
            yield Sum(subscripted("p", point.row + 1), squashed, p[point.place], "model")
    else:
        point = batch.point(0)
        yield Formula(r"p = \frac{\exp(z)}{\sum \exp(z)}")
        yield Remark(f"The sum is over the classes. For {point.name}:")
        powers = [call("exp", num(score)) for score in z[0]]
        for k, name in enumerate(frame.program.problem.names[:MOST_TERMS]):
            yield Sum(f"p of {name}", powers[k] / total(powers), p[0, k], "model")
    yield from and_so_on(len(batch.shown()), batch.size, "point")


def point_losses(frame: LessonFrame, points: list[Point]) -> Floats:
    """For the first points of the batch."""
    z, labels = frame.latest(Score).z[: len(points)], np.array([point.label for point in points])
    return losses(z, labels)


def loss_sums(frame: LessonFrame) -> Working:
    lesson, batch = frame.program, Batch(frame)
    each = point_losses(frame, batch.first(MOST_TERMS + 1))
    if lesson.problem.binary:
        yield Formula(r"\ell = -\ln p \ \text{ if } y = 1, \quad -\ln (1 - p) \ \text{ if } y = 0")
    else:
        yield Formula(r"\ell = -\ln (p \text{ of its own class})")
    for point in batch.shown():
        yield Sum(subscripted("ℓ", point.row + 1), _surprise(frame, point), each[point.place])
    yield from and_so_on(len(batch.shown()), batch.size, "point")
    loss = frame.latest(Loss).loss
    if batch.size > 1:
        yield Formula(r"L = \frac{1}{n} \sum \ell")
        yield Sum("L", added(each, whole=loss * batch.size) / batch.size, loss)
    if lesson.surface.ridge:
        yield Formula(r"\text{penalty} = \frac{\lambda}{2} \sum \model{w}^2")
        penalty = exact(lesson.surface.ridge) / 2 * squares(frame.start.w.ravel(), "model")
        yield Sum("penalty", penalty, lesson.penalty(frame.start))


def _surprise(frame: LessonFrame, point: Point) -> Expression:
    z, p = frame.latest(Score).z[point.place], frame.latest(Probability).p[point.place]
    if np.ndim(z):
        return exact(-1) * call("ln", num(p[point.label], "model"))
    if abs(z) > _SURE:
        return call("ln", exact(1) + call("exp", num(-z if point.label else z)))
    return exact(-1) * call("ln", num(p, "model") if point.label else exact(1) - num(p, "model"))


def gradient_sums(frame: LessonFrame) -> Working:
    lesson, batch, p = frame.program, Batch(frame), frame.latest(Probability).p
    g, ridge, m = without_rounding(lesson.gradient(frame.states)), lesson.surface.ridge, lesson.features.count
    w, points = frame.start.w.ravel(), batch.first(MOST_TERMS + 1)
    labels = np.array([point.label for point in points])
    misses = p[: len(points), None] - labels[:, None] if p.ndim == 1 else p[: len(points)] - np.eye(p.shape[1])[labels]
    yield Formula(r"\change{r} = p - y")
    if not lesson.problem.binary:
        yield Remark("Each class has its own r, with y = 1 for that class's points and 0 for the rest.")
    shown = steepest_weights(g)
    if shown[0] < len(w):
        penalised = r" + \lambda w" if ridge else ""
        yield Formula(rf"\frac{{\mathrm{{d}}L}}{{\mathrm{{d}}w}} = \frac{{1}}{{n}} \sum \change{{r}} \, x{penalised}")
    for j in (j for j in shown if j < len(w)):
        xs, whole = [point.x[j % m] for point in points], (g[j] - ridge * w[j]) * batch.size
        mean = products(misses[:, j // m], xs, ("change", ""), whole) / batch.size
        yield Sum(f"for {lesson.weight_name(j)}", mean + exact(ridge) * num(w[j]) if ridge else mean, g[j], "change")
    if shown[-1] >= len(w):
        yield Formula(r"\frac{\mathrm{d}L}{\mathrm{d}b} = \frac{1}{n} \sum \change{r}")
    for j in (j for j in shown if j >= len(w)):
        mean = added(misses[:, j - len(w)], "change", g[j] * batch.size) / batch.size
        yield Sum(f"for {lesson.weight_name(j)}", mean, g[j], "change")
    yield from and_so_on(len(shown), len(g), "weight")
    if batch.size > MOST_TERMS:
        where = " The Points tab has each r." if len(lesson.data) <= MOST_TABLE_ROWS and p.ndim == 1 else ""
        yield Remark(f"Each sum is over {counted(batch.size, 'point')}.{where}")


def feature_remarks(frame: LessonFrame) -> Iterator[Remark]:
    """Which column, or product of columns, each weight multiplies."""
    lesson, features = frame.program, frame.program.features
    columns = [(features.name(j), name) for j, name in enumerate(lesson.data.columns[:MOST_TERMS])]
    if any(symbol != name for symbol, name in columns):
        yield Remark("; ".join(f"{symbol} is {name}" for symbol, name in columns) + ".")
    if features.degree > 1:
        names = ", ".join(features.name(j) for j in range(min(features.count, 9)))
        more = ", and so on" if features.count > 9 else ""
        scaled = " Each product is standardised too." if lesson.units.standardised else ""
        yield Remark(f"x has {counted(features.count, 'feature')}, each with a weight: {names}{more}.{scaled}")
