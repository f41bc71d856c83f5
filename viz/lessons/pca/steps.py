"""The steps of principal component analysis, in words and for a pencil."""

import math
from itertools import combinations_with_replacement

from algorithms.arrays import Floats
from algorithms.directions import PATIENCE, length, squarings
from algorithms.pca import Centre, Covariance, Deflate, Hurry, Multiply, Normalise, Project, Retry, Start
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, vector
from viz.kit.data.covariance import subscript
from viz.kit.steps import StartStep, Step, Steps
from viz.kit.working.expressions import MOST_TERMS, added, call, exact, num, products, squares
from viz.kit.working.lines import Fold, Formula, Line, PointTable, Remark, units_remarks
from viz.kit.working.phrases import change
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.pca.model import PrincipalComponents

_MOST_LISTED = 4  # entries of a vector, in a sentence
_MOST_TABLE_COLUMNS = 6
_WHY = Fold(
    "Why multiplying works",
    (
        Formula(r"\model{v} = a_1 \best{e_1} + a_2 e_2 + \dots"),
        Formula(r"S^t \model{v} = a_1 \lambda_1^t \best{e_1} + a_2 \lambda_2^t e_2 + \dots"),
        Remark("S stretches each eigenvector e by its variance λ, so the part with the largest λ outgrows the rest."),
    ),
)


class Starting(StartStep[PrincipalComponents, Start]):
    def sentence(self) -> str:
        points = f"{counted(len(self.lesson.X), 'point')} in {self.lesson.d} columns"
        return f"Start with {points} and a guess, v. The aim is the direction along which they spread most."

    def working(self) -> list[Line]:
        lines: list[Line] = [Formula(r"\text{variance} = \frac{1}{n} \sum_i (\model{v} \cdot (x_i - \bar{x}))^2")]
        if self.lesson.d <= MOST_TERMS:
            lines.append(Remark(f"v = {vector(self.state.v)}"))
        variance, best = self.lesson.variance_along(self.state), self.lesson.best_variances[0]
        return [*lines, Remark(f"The variance along v is {short(variance)}. The most possible is {short(best)}.")]


class Centring(Step[PrincipalComponents, Centre]):
    def sentence(self) -> str:
        where = f", {vector(self.state.mean)}," if self.lesson.d <= _MOST_LISTED else ""
        return f"Move the origin to the mean{where} and measure every point from there."

    def working(self) -> list[Line]:
        X, mean = self.lesson.X, self.state.mean
        lines: list[Line] = [Formula(r"\change{\bar{x}} = \frac{1}{n} \sum_i x_i")]
        for j in _shown(self.lesson):
            column_total = added(X[:, j], whole=mean[j] * len(X))
            lines.append(Sum(f"mean{subscript(j)}", column_total / exact(len(X)), mean[j], "change"))
        return lines


class SummingUp(Step[PrincipalComponents, Covariance]):
    def sentence(self) -> str:
        return f"Sum up the cloud's shape in its covariance S. The total variance is {short(self.lesson.total)}."

    def working(self) -> list[Line]:
        n, S, shown = len(self.lesson.X), self.state.S, _shown(self.lesson)
        centred = self.lesson.X[: MOST_TERMS + 1] - self.lesson.mean  # enough rows to tell that a sum is long
        lines: list[Line] = [Formula(r"\change{S_{jk}} = \frac{1}{n} \sum_i (x_{ij} - \bar{x}_j)(x_{ik} - \bar{x}_k)")]
        for j, k in combinations_with_replacement(shown, 2):
            product_total = products(centred[:, j], centred[:, k], whole=S[j, k] * n)
            lines.append(Sum(f"S{subscript(j, k)}", product_total / exact(n), S[j, k], "change"))
        if 2 < len(S) <= MOST_TERMS:
            lines.append(Fold("Every row of S", [Remark(vector(row)) for row in S]))
        return lines

    def question(self) -> Question | None:
        (a, b), names, spread = self.lesson.pair, self.lesson.data.columns, self.lesson.units.spread
        if a == b:
            return None
        value = self.state.S[a, b]
        answer = 2 if abs(value) <= 0.1 * spread[a] * spread[b] else int(value < 0)
        how = ("tends to rise", "tends to fall", "hardly changes")[answer]
        return MultipleChoice(
            f"What will the covariance of {names[a]} and {names[b]} be?",
            options=("Positive", "Negative", "Near 0"),
            answer=answer,
            why=f"It is {short(value)}: as {names[a]} rises, {names[b]} {how}.",
        )


class Multiplying(Step[PrincipalComponents, Multiply]):
    def sentence(self) -> str:
        if not self.state.u.any():
            return "Multiply v by S, which gives 0: there is no variance along v."
        return "Multiply v by S. That stretches it most along the direction in which the points spread most."

    def working(self) -> list[Line]:
        u, S, v = self.state.u, self.frame.start.S, self.frame.start.v
        lines: list[Line] = [Formula(r"\change{u} = S \model{v}")]
        if len(v) <= MOST_TERMS:
            for j in _shown(self.lesson):
                lines.append(Sum(f"u{subscript(j)}", products(S[j], v, ("", "model")), u[j], "change"))
        if len(v) > 2:
            lines.append(_entries(self.lesson, u))
        return [*lines, _WHY]

    def question(self) -> Question | None:
        (a, b), v = self.lesson.pair, self.frame.now.v
        u = self.frame.now.S @ v
        turn = (v[a] * u[b] - v[b] * u[a]) / (length(u) or 1.0)
        if abs(turn) < 0.01:  # too slight to see
            return None
        places = f"v is {vector(v[[a, b]], 3)} and Sv is {vector(u[[a, b]], 3)}"
        return MultipleChoice(
            "Which way will multiplying by S turn v?",
            options=("Anticlockwise", "Clockwise"),
            answer=int(turn < 0),
            why=f"In the plot, {places}: it leans to the wider spread.",
        )


class Hurrying(Step[PrincipalComponents, Hurry]):
    def sentence(self) -> str:
        return f"{PATIENCE} tries have not found this component. As a short cut, multiply v by a high power of S."

    def working(self) -> list[Line]:
        times = squarings(self.state.tries)
        return [
            Formula(r"\change{u} \propto S^p \model{v}"),
            Remark(f"This does p multiplications in one. Squaring S {times} times gives p = {short(2.0**times, 5)}."),
            Remark("The power is scaled down to keep it in range."),
            _entries(self.lesson, self.state.u),
            _WHY,
        ]


class Normalising(Step[PrincipalComponents, Normalise]):
    def sentence(self) -> str:
        old, S, (v, variance) = self.frame.start.v, self.frame.start.S, self.state
        degrees = math.degrees(2 * math.asin(min(length(v - old) / 2, 1)))
        if degrees < 1e-11:
            return f"Scale back to length 1. v has not turned, and the variance along it is {short(variance)}."
        turned, before = f"v has turned by {short(degrees, 3)}°", float(old @ S @ old)
        return f"Scale back to length 1. {turned}, and the variance along it {change(before, variance)}."

    def working(self) -> list[Line]:
        u, (v, variance) = (self.frame.find(Multiply) or self.frame.latest(Hurry)).u, self.state
        lines: list[Line] = [Formula(r"\model{v} = \change{u} \, / \, \| \change{u} \|")]
        if not (size := length(u)):
            return [*lines, Remark("u is 0, so v stays as it is.")]
        if len(v) <= MOST_TERMS:
            lines.append(Sum("‖u‖", call("√", squares(u, "change")), size))
        lines += [Sum(f"v{subscript(j)}", num(u[j], "change") / num(size), v[j], "model") for j in _shown(self.lesson)]
        lines.append(Formula(r"\lambda = \model{v} \cdot S \model{v}"))
        if len(v) > MOST_TERMS:
            return [*lines, Remark(f"λ = {short(variance)}")]
        return [*lines, Sum("λ", products(v, self.frame.start.S @ v, ("model", "")), variance)]


class Retrying(Step[PrincipalComponents, Retry]):
    def sentence(self) -> str:
        return "v has stopped, but on a lesser axis: another direction has more variance. Try again at random."

    def working(self) -> list[Line]:
        return [Formula(r"S v = \lambda v"), Remark("This holds along every component, so S cannot turn v off one.")]


class Projecting(Step[PrincipalComponents, Project]):
    def sentence(self) -> str:
        v, found, variances = self.state
        held = f"variance {short(variances[-1])}, which is {self.lesson.share(variances[-1])} of the total"
        words = f"v is component {len(found)}. Projected on to it, the points have {held}."
        if v @ self.frame.latest(Normalise).v < 0:
            words += " Its sign is free, so make its largest entry positive."
        return words

    def working(self) -> list[Line]:
        lesson, v, variance = self.lesson, self.state.v, self.state.variances[-1]
        x = lesson.X[0] - lesson.mean
        lines: list[Line] = [Formula(r"z = \model{v} \cdot (x - \bar{x})")]
        if len(v) <= MOST_TERMS:
            lines.append(Sum("z of point 1", products(v, x, ("model", "")), v @ x))
        lines.append(Formula(r"\text{share} = \lambda \, / \, \text{total variance}"))
        return [*lines, Sum("share", num(variance, "model") / num(lesson.total), variance / lesson.total)]

    def question(self) -> Question:
        lesson, variance = self.lesson, self.state.variances[-1]
        return MultipleChoice(
            "What share of the variance will this component hold?",
            options=("Under 25%", "25 to 50%", "50 to 75%", "Over 75%"),
            answer=min(int(variance / lesson.total * 4), 3),
            why=f"It holds {short(variance)} of {short(lesson.total)}, which is {lesson.share(variance)}.",
        )


class Deflating(Step[PrincipalComponents, Deflate]):
    def sentence(self) -> str:
        return f"Take component {len(self.frame.now.found)} out of S, and start a new v at right angles to it."

    def working(self) -> list[Line]:
        old, new, (v, _, variances) = self.frame.start.S, self.state.S, self.frame.latest(Project)
        lines: list[Line] = [Formula(r"\change{S} \leftarrow S - \lambda \, \model{v} \model{v}^{\top}")]
        for j in _shown(self.lesson):
            if new[j, j] < 1e-3 * old[j, j]:  # the subtraction would need more digits than v has settled to
                lines.append(Remark(f"S{subscript(j, j)} falls from {short(old[j, j])} to {short(new[j, j])}."))
                continue
            rest = num(old[j, j]) - num(variances[-1]) * num(v[j], "model") ** 2
            lines.append(Sum(f"S{subscript(j, j)}", rest, new[j, j], "change"))
        return [*lines, Remark(f"The variance left is {short(new.trace())}, the mean squared length of the residuals.")]


def _shown(lesson: PrincipalComponents) -> list[int]:
    """The columns that are worked by hand."""
    return sorted(set(lesson.pair))


def _entries(lesson: PrincipalComponents, u: Floats) -> Remark:
    if len(u) <= MOST_TERMS:
        return Remark(f"u = {vector(u)}")
    shown = ", ".join(f"u{subscript(j)} = {short(u[j])}" for j in _shown(lesson))
    return Remark(f"Of its {len(u)} entries, {shown}.")


def _point_table(frame: Frame[PrincipalComponents]) -> PointTable:
    lesson, now = frame.program, frame.now
    centred = lesson.X - lesson.mean
    columns = {lesson.data.columns[j]: lesson.X[:, j] for j in lesson.pair}
    if frame.step:
        columns |= {f"{lesson.data.columns[j]} − mean": centred[:, j] for j in lesson.pair}
    if not now.t:
        return PointTable(columns)
    columns |= {f"z{subscript(j)}": centred @ axis for j, axis in enumerate(now.found[:_MOST_TABLE_COLUMNS])}
    residuals = centred - centred @ now.found.T @ now.found
    if not frame.find(Project):
        columns["z along v"] = centred @ now.v
        residuals -= columns["z along v"][:, None] * now.v
    columns["residual²"] = (residuals**2).sum(axis=1)
    return PointTable(columns, lit=[0] if isinstance(frame.state, Project) else [])


STEPS = Steps(
    Starting,
    {
        Centre: Centring,
        Covariance: SummingUp,
        Multiply: Multiplying,
        Hurry: Hurrying,
        Normalise: Normalising,
        Retry: Retrying,
        Project: Projecting,
        Deflate: Deflating,
    },
    above=units_remarks,
    point_table=_point_table,
)
