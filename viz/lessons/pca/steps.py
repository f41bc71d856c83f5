"""The steps of principal component analysis, in words and for a pencil."""

import math
from itertools import combinations_with_replacement

import numpy as np

from algorithms.arrays import Floats
from algorithms.directions import PATIENCE, length, squarings, unit
from algorithms.pca import STILL, Accelerate, Centre, Covariance, Deflate, Multiply, Normalise, Project, Retry, Start
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, vector
from viz.kit.data.rounding import zero_below
from viz.kit.steps import StartStep, Step, Steps
from viz.kit.working.expressions import MOST_TERMS, added, call, exact, num, products, squares
from viz.kit.working.lines import Fold, Formula, PointTable, Remark, Working, units_remarks
from viz.kit.working.phrases import change, in_units, subscript
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.pca.model import PrincipalComponents

_MOST_LISTED = 4  # entries of a vector, in a sentence
_MOST_TABLE_COLUMNS = 6
_WHY = Fold(
    "Why power iteration works",
    (
        Formula(r"\model{v} = a_1 \best{e_1} + a_2 e_2 + \dots"),
        Formula(r"S^t \model{v} = a_1 \lambda_1^t \best{e_1} + a_2 \lambda_2^t e_2 + \dots"),
        Remark("An eigenvector e is a direction that S stretches but does not turn. Any v is a mix of them."),
        Remark("S stretches each by its variance λ. After t times, the part with the largest λ outgrows the rest."),
    ),
)


class Starting(StartStep[PrincipalComponents, Start]):
    def sentence(self) -> str:
        points = f"{counted(len(self.lesson.X), 'point')} in {self.lesson.d} columns"
        return f"Start with {points} and a guessed direction, v. The aim is the direction in which they spread most."

    def working(self) -> Working:
        yield Formula(r"\text{variance} = \frac{1}{n} \sum_i (\model{v} \cdot (x_i - \bar{x}))^2")
        yield Remark("Variance measures spread. x is one of the n points, x̄ is their mean, and v has length 1.")
        yield Remark("v · (x − x̄) is how far a point lies along v, from the mean.")
        if self.lesson.d <= MOST_TERMS:
            yield Remark(f"v = {vector(self.lesson.shown_direction(self.state.v))}")
        variance, best = self.lesson.variance_along(self.state), self.lesson.best_variances[0]
        yield Remark(f"The variance along v is {short(variance)}. The most possible is {short(best)}.")


class Centring(Step[PrincipalComponents, Centre]):
    def sentence(self) -> str:
        where = f", {vector(self._mean())}," if self.lesson.d <= _MOST_LISTED else ""
        return f"Find the mean of the points{where} and measure every point from there."

    def working(self) -> Working:
        X, mean = self.lesson.X, self._mean()
        rounding = self.lesson.units.rounding
        yield Formula(r"\change{\bar{x}} = \frac{1}{n} \sum_i x_i")
        for j in _shown(self.lesson):
            column_total = added(zero_below(X[: MOST_TERMS + 1, j], rounding[j]), whole=mean[j] * len(X))
            yield Sum(f"mean{subscript(j)}", column_total / exact(len(X)), mean[j], "change")

    def _mean(self) -> Floats:
        return zero_below(self.state.mean, self.lesson.units.rounding)


class SummingUp(Step[PrincipalComponents, Covariance]):
    def sentence(self) -> str:
        total = short(self.lesson.total) + in_units(self.lesson.units)
        return f"Sum up the cloud's shape in its covariance matrix S. The total variance is {total}."

    def working(self) -> Working:
        n, S, shown = len(self.lesson.X), self.lesson.shown_covariance(self.state.S), _shown(self.lesson)
        centred = _centred(self.lesson, slice(MOST_TERMS + 1))  # enough rows to tell that a sum is long
        yield Formula(r"\change{S_{jk}} = \frac{1}{n} \sum_i (x_{ij} - \bar{x}_j)(x_{ik} - \bar{x}_k)")
        for j, k in combinations_with_replacement(shown, 2):
            product_total = products(centred[:, j], centred[:, k], whole=S[j, k] * n)
            yield Sum(f"S{subscript(j, k)}", product_total / exact(n), S[j, k], "change")
        yield Remark("S holds each column's variance, and for each pair a covariance: how they rise together.")
        if 2 < len(S) <= MOST_TERMS:
            yield Fold("Every row of S", [Remark(vector(row)) for row in S])

    def question(self) -> Question | None:
        (a, b), names, spread = self.lesson.pair, self.lesson.data.columns, self.lesson.units.spread
        value = self.lesson.shown_covariance(self.state.S)[a, b]
        if a == b or 0 < abs(value) <= 0.1 * spread[a] * spread[b]:  # the eye could not tell its sign
            return None
        answer = int(value < 0) if value else 2
        how = ("tends to rise", "tends to fall", "neither rises nor falls overall")[answer]
        return MultipleChoice(
            f"What will the covariance of {names[a]} and {names[b]} be?",
            options=("Positive", "Negative", "0"),
            answer=answer,
            why=f"It is {short(value)}{in_units(self.lesson.units)}: as {names[a]} rises, {names[b]} {how}.",
        )


class Multiplying(Step[PrincipalComponents, Multiply]):
    def sentence(self) -> str:
        if not self.state.u.any():
            return "Multiply v by S, which gives 0: there is no variance along v."
        if _has_stopped(self.frame.start.v, unit(self.state.u, self.frame.start.found, self.frame.start.v)):
            return (
                "Multiply v by S. That no longer turns it. A direction that S does not turn is called an eigenvector."
            )
        return "Multiply v by S to get u. That turns it towards wider spread. Repeating this is power iteration."

    def working(self) -> Working:
        u, v = map(self.lesson.shown_direction, (self.state.u, self.frame.start.v))
        S = self.lesson.shown_covariance(self.frame.start.S)
        yield Formula(r"\change{u} = S \model{v}")
        if len(v) <= MOST_TERMS:
            for j in _shown(self.lesson):
                yield Sum(f"u{subscript(j)}", products(S[j], v, ("", "model")), u[j], "change")
        if len(v) > 2:
            yield _entries(self.lesson, u)
        yield _WHY

    def question(self) -> Question | None:
        (a, b), v = self.lesson.pair, self.frame.now.v
        u = self.frame.now.S @ v
        turn = (v[a] * u[b] - v[b] * u[a]) / (length(u) or 1.0)
        if abs(turn) < 0.01:  # too slight to see
            return None
        v, u = map(self.lesson.shown_direction, (v, u))
        why = f"In the plot, v is {vector(v[[a, b]], 3)} and Sv is {vector(u[[a, b]], 3)}."
        if self.lesson.d == 2:  # or else the wider spread may lie in columns that are not shown
            why += " It leans to the wider spread."
        return MultipleChoice(
            "Which way will multiplying by S turn v?",
            options=("Anticlockwise", "Clockwise"),
            answer=int(turn < 0),
            why=why,
        )


class Accelerating(Step[PrincipalComponents, Accelerate]):
    def sentence(self) -> str:
        return f"After {PATIENCE} tries, v has not settled. To speed up, multiply it by a high power of S."

    def working(self) -> Working:
        times = squarings(self.state.tries)
        yield Formula(r"\change{u} \propto S^p \model{v}")
        yield Remark(f"This does p multiplications in one. Squaring S {times} times gives p = {short(2.0**times, 5)}.")
        yield Remark("Only u's direction matters, so it is scaled down to keep the numbers small.")
        yield _entries(self.lesson, self.lesson.shown_direction(self.state.u))
        yield _WHY


class Normalising(Step[PrincipalComponents, Normalise]):
    def sentence(self) -> str:
        lesson, old, v = self.lesson, self.frame.start.v, self.state.v
        before, variance = lesson.variance_along(self.frame.start), lesson.variance_along(self.frame.now)
        if _has_stopped(old, v):
            turned, outcome = "has not turned", f"is {short(variance)}"
        else:
            degrees = math.degrees(2 * math.asin(min(length(v - old) / 2, 1)))
            turned, outcome = f"has turned by {short(degrees, 3)}°", change(before, variance)
        return f"Scale u to length 1. v {turned}, and the variance along it {outcome}{in_units(lesson.units)}."

    def working(self) -> Working:
        lesson, product = self.lesson, self.frame.find(Multiply) or self.frame.latest(Accelerate)
        u, v = map(lesson.shown_direction, (product.u, self.state.v))
        variance = lesson.variance_along(self.frame.now)
        yield Formula(r"\model{v} = \change{u} \, / \, \| \change{u} \|")
        if not (size := length(u)):
            yield Remark("u is 0, so v stays as it is.")
            return
        if len(v) <= MOST_TERMS:
            yield Sum("‖u‖", call("√", squares(u, "change")), size)
        for j in _shown(self.lesson):
            yield Sum(f"v{subscript(j)}", num(u[j], "change") / num(size), v[j], "model")
        yield Formula(r"\lambda = \model{v} \cdot S \model{v}")
        if len(v) > MOST_TERMS:
            yield Remark(f"λ = {short(variance)}")
            return
        stretched = lesson.shown_direction(self.frame.start.S @ self.state.v)
        yield Sum("λ", products(v, stretched, ("model", "")), variance)


class Retrying(Step[PrincipalComponents, Retry]):
    def sentence(self) -> str:
        return "v has stopped turning, but another direction has more variance. Try again from a random one."

    def working(self) -> Working:
        yield Formula(r"S v = \lambda v")
        yield Remark("This holds for every eigenvector, so S cannot turn v off one, even one with little variance.")


class Projecting(Step[PrincipalComponents, Project]):
    def sentence(self) -> str:
        v, found, variances = self.state
        variance, share = short(variances[-1]) + in_units(self.lesson.units), self.lesson.share(variances[-1])
        held = f"variance {variance}, which is {share} of the total"
        words = f"v is component {len(found)}. Along it, the points have {held}."
        if v @ self.frame.latest(Normalise).v < 0:
            words += " Its signs are flipped, by custom: it is the same axis."
        return words

    def working(self) -> Working:
        lesson, variance = self.lesson, self.state.variances[-1]
        v, x = lesson.shown_direction(self.state.v), _centred(lesson, slice(1))
        yield Formula(r"z = \model{v} \cdot (x - \bar{x})")
        if len(v) <= MOST_TERMS:
            yield Sum("z of point 1", products(v, x[0], ("model", "")), _scores(x, v)[0])
        yield Remark("z is a point's score: how far it lies along v. Finding it is called projecting.")
        yield Formula(r"\text{share} = \lambda \, / \, \text{total variance}")
        yield Sum("share", num(variance, "model") / num(lesson.total), variance / lesson.total)
        if self.state.v @ self.frame.latest(Normalise).v < 0:
            yield Remark("Of v and −v, the custom is to keep the one whose largest entry is positive.")

    def question(self) -> Question | None:
        lesson, variance = self.lesson, self.state.variances[-1]
        if lesson.share(variance) in ("25%", "50%", "75%"):  # two of the answers would be right
            return None
        return MultipleChoice(
            "What share of the variance will this component hold?",
            options=("Under 25%", "25 to 50%", "50 to 75%", "Over 75%"),
            answer=min(int(variance / lesson.total * 4), 3),
            why=f"It holds {short(variance)} of {short(lesson.total)}, which is {lesson.share(variance)}.",
        )


class Deflating(Step[PrincipalComponents, Deflate]):
    def sentence(self) -> str:
        taken = f"Take component {len(self.frame.now.found)}'s variance out of S, so that it is not found again"
        return f"{taken}: this is deflation. Start a new v at right angles."

    def working(self) -> Working:
        old, new = map(self.lesson.shown_covariance, (self.frame.start.S, self.state.S))
        v, variance = self.lesson.shown_direction(self.frame.now.found[-1]), self.frame.now.variances[-1]
        yield Formula(r"\change{S} \leftarrow S - \lambda \, \model{v} \model{v}^{\top}")
        for j in _shown(self.lesson):
            if new[j, j] < 1e-3 * old[j, j]:  # the subtraction would need more digits than v has settled to
                yield Remark(f"S{subscript(j, j)} falls from {short(old[j, j])} to {short(new[j, j])}.")
                continue
            rest = num(old[j, j]) - num(variance) * num(v[j], "model") ** 2
            yield Sum(f"S{subscript(j, j)}", rest, new[j, j], "change")
        yield Remark(f"The variance left is {short(new.trace())}, the mean squared length of the residuals.")


def _shown(lesson: PrincipalComponents) -> list[int]:
    """The columns that are worked by hand."""
    return sorted(set(lesson.pair))


def _has_stopped(old: Floats, v: Floats) -> bool:
    return length(v - old) <= STILL


def _centred(lesson: PrincipalComponents, rows: slice) -> Floats:
    rounding = np.where(lesson.units.spread, lesson.units.rounding, np.inf)
    return zero_below(lesson.X[rows] - lesson.mean, rounding)


def _scores(points: Floats, axes: Floats) -> Floats:
    """points @ axes, with 0 where the terms cancel to within what the axes have settled to."""
    return zero_below(points @ axes, 10 * STILL * np.abs(points) @ np.abs(axes))


def _entries(lesson: PrincipalComponents, u: Floats) -> Remark:
    if len(u) <= MOST_TERMS:
        return Remark(f"u = {vector(u)}")
    shown = ", ".join(f"u{subscript(j)} = {short(u[j])}" for j in _shown(lesson))
    return Remark(f"Of its {len(u)} entries, {shown}.")


def _point_table(frame: Frame[PrincipalComponents]) -> PointTable:
    lesson, now = frame.program, frame.now
    centred = _centred(lesson, slice(None))
    columns = {lesson.data.columns[j]: zero_below(lesson.X[:, j], lesson.units.rounding[j]) for j in lesson.pair}
    if frame.step:
        columns |= {f"{lesson.data.columns[j]} − mean": centred[:, j] for j in lesson.pair}
    if not now.t:
        return PointTable(columns)
    tried = now.found if frame.find(Project) else np.vstack([now.found, now.v])
    axes = np.array([lesson.shown_direction(axis) for axis in tried])
    scores = _scores(centred, axes.T)
    columns |= {f"z{subscript(j)}": scores[:, j] for j in range(min(len(now.found), _MOST_TABLE_COLUMNS))}
    if not frame.find(Project):
        columns["z along v"] = scores[:, -1]
    residuals = zero_below(centred - scores @ axes, 100 * STILL * np.abs(scores) @ np.abs(axes))
    columns["residual²"] = (residuals**2).sum(axis=1)
    return PointTable(columns, lit=[0] if isinstance(frame.state, Project) else [])


STEPS = Steps(
    Starting,
    [Centring, SummingUp, Multiplying, Accelerating, Normalising, Retrying, Projecting, Deflating],
    above=units_remarks,
    point_table=_point_table,
)
