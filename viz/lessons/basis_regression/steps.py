"""The steps of a basis regression, in words and for a pencil."""

import math

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.bases import bumps
from algorithms.basis_regression import Expand, Solve
from algorithms.descent import Gradient, Pick, Residuals, Update
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, subscripted, superscripted, vector
from viz.kit.data.rounding import zero_below
from viz.kit.descent.steps import Directing, Updating, pick_sentence, steepest_weights
from viz.kit.steps import StartStep, Step, Steps
from viz.kit.working.expressions import MOST_TERMS, Expression, call, exact, num, products, squares, total
from viz.kit.working.lines import Fold, Formula, PointTable, Remark, Working, and_so_on
from viz.kit.working.phrases import change
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.basis_regression.model import BasisRegression, BasisStart

_BASES = {
    "polynomial": Formula(r"\varphi_j = u^j"),
    "gaussian": Formula(r"\varphi_j = \exp ({-(u - \mu_j)^2} / 2 s^2)"),
    "fourier": Formula(r"\varphi_{2k-1} = \sin k \pi u, \quad \varphi_{2k} = \cos k \pi u"),
}
_MOST_EQUATIONS = 4
_QR = (
    Remark("Φ is a table with a row for each point, and a column for each basis function."),
    Remark("QR factorisation writes it as Q times R. The columns of Q are perpendicular, and of length 1."),
    Remark("R is upper triangular: every number below its diagonal is 0. The equations then become:"),
    Formula(r"R \, \model{w} = z, \quad z = Q^T y"),
    Remark("Ridge adds a row to Φ for each weight but w₀, with √λ in that weight's column and y = 0."),
)


class Starting(StartStep[BasisRegression, BasisStart]):
    def sentence(self) -> str:
        start = "the weights given" if self.lesson.settings.w else "a flat line at the mean of y"
        words = f"Start from {start}. Its error is {short(self.frame.measures['error'])}."
        if held := self.lesson.problem.held_count:
            words += f" The fit never sees the {counted(held, 'held-out point')}."
        return words

    def working(self) -> Working:
        yield Formula(r"\hat y = \model{w_0} + \model{w_1} \varphi_1(x) + \model{w_2} \varphi_2(x) + \cdots")
        yield Remark("The guess ŷ adds up fixed curves φ, the basis functions, each times its own weight w.")
        yield Formula(r"E = \sum (y - \hat y)^2")
        yield Remark("The error E adds up (Σ) the square of each miss.")
        if self.lesson.problem.ridge:
            yield Formula(r"\text{minimise } E + \lambda \sum_{j \geq 1} \model{w}_j^2")
        yield Fold("The basis functions", list(_features(self.lesson, self.lesson.degree)))


class Expanding(Step[BasisRegression, Expand]):
    def sentence(self) -> str:
        kind, degree = self.lesson.problem.kind, self.state.degree
        if not degree:
            return "Degree 0 has one basis function, the constant 1."
        if self.frame.start.t > degree:
            return f"Stay at degree {degree}, with the same basis functions."
        how = {
            "gaussian": f"spread {counted(degree, 'bump')} over the range of x",
            "fourier": f"add a sine and a cosine that make {counted(degree, 'wave')} across the data",
            "polynomial": f"add the basis function {_name(kind, degree)}, where u is x rescaled to run from −1 to 1",
        }
        return f"Go up to degree {degree}: {how[kind]}."

    def working(self) -> Working:
        yield from _features(self.lesson, self.state.degree)


def _features(lesson: BasisRegression, degree: int) -> Working:
    """The last few basis functions, at the first training point."""
    problem = lesson.problem
    row, u, phi = problem.rows[0], problem.u[0], problem.basis(problem.u[:1], degree)[0]
    newest = range(max(1, len(phi) - (3 if problem.kind == "gaussian" else problem.per_degree)), len(phi))
    yield Formula(r"u = \frac{x - \text{centre}}{\text{reach}}")
    yield Remark("This rescales x, so that u stays between −1 and 1.")
    yield Remark(f"For point {row + 1:,}:")
    yield Sum("u", (num(lesson.data.values[row, 0]) - problem.centre) / problem.reach, u)
    yield _BASES[problem.kind]
    for j in newest:
        yield Sum(subscripted("φ", j), _feature(problem.kind, num(u), j, degree), phi[j], "change")


def _feature(kind: str, u: Expression, j: int, degree: int) -> Expression:
    if kind == "polynomial":
        return u**j
    if kind == "fourier":
        return call("sin" if j % 2 else "cos", exact((j + 1) // 2) * num(math.pi) * u)
    centres, width = bumps(degree)
    return call("exp", exact(-0.5) * ((u - num(centres[j - 1])) / num(width)) ** 2)


def _name(kind: str, j: int) -> str:
    """φⱼ, in words by which it can be found in the plot."""
    if not j:
        return "the constant"
    if kind == "gaussian":
        return f"bump {j} from the left"
    if kind == "fourier":
        return f"the {'sine' if j % 2 else 'cosine'} with {counted((j + 1) // 2, 'wave')}"
    return superscripted("u", j) if j > 1 else "u"


class Solving(Step[BasisRegression, Solve]):
    def sentence(self) -> str:
        problem, count = self.lesson.problem, len(self.state.w)
        aim = "E plus the ridge penalty" if problem.ridge else "E"
        weights = f"the {count} weights that make" if count > 1 else "the weight that makes"
        before = problem.errors(self.frame.start.w)["error"]
        return f"Solve for {weights} {aim} least. E {change(before, self.frame.measures['error'])}."

    def working(self) -> Working:
        problem, w = self.lesson.problem, self.state.w
        penalty = r"\lambda \model{w_j}" if problem.ridge else "0"
        yield Remark("At the best weights, a nudge to any one of them cannot help. That gives an equation for each:")
        yield Formula(rf"\sum \varphi_j \, (y - \hat y) = {penalty}")
        if problem.ridge:
            yield Remark("For w₀, the right side is 0.")
        if len(w) <= _MOST_EQUATIONS:
            yield from self._equations()
        if not problem.fit(problem.degree_of(w)).unique:
            yield Remark("Many weights solve them equally well, so take the smallest.")
            return
        yield Remark(f"Solving them together gives w = {vector(problem.tidied(w))}.")
        yield Fold("How the computer solves them", [*_QR, *self._working_back()])

    def _equations(self) -> Working:
        """The normal equations, with the sums over the points done."""
        R, z, _ = self.state
        lengths = np.linalg.norm(R, axis=0)
        lefts = zero_below(R.T @ R, 1e-12 * np.outer(lengths, lengths))
        rights = zero_below(R.T @ z, 1e-12 * lengths * np.linalg.norm(z))
        for left, right in zip(lefts, rights, strict=True):
            terms = " + ".join(f"{short(number, 3)}{subscripted('w', j)}" for j, number in enumerate(left))
            yield Remark(f"{terms.replace('+ −', '− ')}\N{THIN SPACE}= {short(right, 3)}")  # where it may wrap

    def _working_back(self) -> Working:
        R, z, w = self.state
        yield Remark("The last equation has only the last weight in it. Solve that, then work back through the others.")
        yield Formula(r"R_{jj} \, \model{w_j} = z_j - \sum_{k > j} R_{jk} \, \model{w_k}")
        for j in range(len(w))[::-1][:3]:
            left = num(z[j])
            for k in range(j + 1, len(w)):
                left -= num(R[j, k]) * num(w[k], "model")
            yield Sum(subscripted("w", j), left / num(R[j, j]), w[j], "model")
        yield from and_so_on(3, len(w), "weight")

    def question(self) -> Question:
        problem = self.lesson.problem
        before, after = problem.errors(self.frame.start.w), problem.errors(self.state.w)
        if problem.held_count:
            old, new = before["held_out_mean"], after["held_out_mean"]
            why = f"Their mean squared error {change(old, new)}. The solver never sees them, so it can go either way."
            prompt = "Will the new fit do better on the held-out points?"
            return MultipleChoice(prompt, ("Better", "No better"), int(new >= old), why)
        old, new = before["error"], after["error"]
        options = ("Less than a tenth", "Up to half", "More than half")
        answer = sum(new < share * old for share in (0.9, 0.5))
        why = f"E {change(old, new)}. A new basis helps as far as it can match the pattern left in the residuals."
        return MultipleChoice("How much of the error will the new fit remove?", options, answer, why)


class Measuring(Step[BasisRegression, Residuals]):
    def sentence(self) -> str:
        problem, now = self.lesson.problem, self.frame.measures
        if self.lesson.exact and problem.held_count:
            held_out = change(problem.errors(self.frame.start.w)["held_out_mean"], now["held_out_mean"])
            training = f"The mean squared error is {short(now['training_mean'])} in training."
            return f"{training} On the held-out points it {held_out}."
        error = short(now["error"])
        return f"Measure each residual r: how far a point is above the curve. Their squares add up to E = {error}."

    def working(self) -> Working:
        r, measures = self.state.r, self.frame.measures
        yield from _residual_sums(self.frame)
        if len(r) <= MOST_TERMS and measures["error"]:
            yield Formula(r"E = \sum \change{r}^2")
            yield Sum("E", squares(r, "change"), float(r @ r))
        yield Formula(r"\text{mean squared error (MSE)} = \frac{1}{n} \sum \change{r}^2")
        yield Sum("training", num(measures["error"]) / len(r), measures["training_mean"])
        if count := self.lesson.problem.held_count:
            yield Sum("held out", num(measures["held_out_mean"] * count) / count, measures["held_out_mean"])


class Picking(Step[BasisRegression, Pick]):
    def sentence(self) -> str:
        in_data = self.state._replace(i=self.lesson.problem.rows[self.state.i])
        return pick_sentence(self.lesson.descent.objective, in_data)

    def working(self) -> Working:
        yield from _residual_sums(self.frame)


def _used(frame: Frame[BasisRegression]) -> tuple[Integers, Floats, Floats]:
    """The first few training rows that this iteration works on, their rows of Φ, and all of its residuals."""
    problem, picked = frame.program.problem, frame.find(Pick)
    r = np.ravel(picked.r) if picked else frame.latest(Residuals).r
    rows = np.ravel(picked.i)[: MOST_TERMS + 1] if picked else np.arange(min(len(r), MOST_TERMS + 1))
    return rows, problem.basis(problem.u[rows], problem.degree_of(frame.now.w)), r


def _residual_sums(frame: Frame[BasisRegression]) -> Working:
    problem, w, (rows, Phi, r) = frame.program.problem, frame.now.w, _used(frame)
    yield Formula(r"\change{r} = y - \sum_j \model{w_j} \, \varphi_j")
    shown = min(len(r), 2 if len(w) <= 4 else 1)
    for i, phi, residual in zip(rows[:shown], Phi, r, strict=False):
        terms = [num(w[0], "model"), *(num(w[j], "model") * num(phi[j]) for j in range(1, len(w)))]
        fitted = total(terms) if len(w) <= MOST_TERMS else num(phi @ w, "model")
        yield Sum(subscripted("r", problem.rows[i] + 1), num(problem.y[i]) - fitted, residual, "change")
    yield from and_so_on(shown, len(r), "point")


class Differentiating(Step[BasisRegression, Gradient]):
    def sentence(self) -> str:
        j = int(np.abs(self.state.g).argmax())
        greatest = f"The gradient is steepest for {subscripted('w', j)}, at {short(self.state.g[j])}."
        return f"Find how fast E rises with each weight. {greatest}"

    def working(self) -> Working:
        problem, w, (_, Phi, r) = self.lesson.problem, self.frame.start.w, _used(self.frame)
        g = self.lesson.gradient([self.state])
        ridge, formula = problem.ridge * len(r) / len(problem.y), r"\change{g_j} = {-2} \sum \varphi_j \, r"
        if ridge:
            share = f" Here λ is this batch's share, {short(ridge)}." if self.lesson.stochastic else ""
            yield Formula(formula + r" + 2 \lambda \model{w_j}")
            yield Remark(f"Ridge leaves w₀ alone.{share}")
        else:
            yield Formula(formula)
        for j in (shown := steepest_weights(g)):
            pull = 2 * ridge * w[j] if j else 0.0
            slope = exact(-2) * products(Phi[:, j], r, whole=(g[j] - pull) / -2)
            if ridge and j:
                slope += exact(2) * num(ridge) * num(w[j], "model")
            yield Sum(subscripted("g", j), slope, g[j], "change")
        yield from and_so_on(len(shown), len(g), "weight")

    def question(self) -> Question | None:
        """About each weight in turn, but not one whose slope is too slight to judge by eye."""
        g = self.state.g
        if not g.any():
            return None
        clear = np.flatnonzero(np.abs(g) >= 0.2 * np.abs(g).max())
        j = int(clear[self.frame.start.t % len(clear)])
        name, function = subscripted("w", j), _name(self.lesson.problem.kind, j)
        prompt = f"{name} is the weight of {function}. From the residuals, which way is downhill?"
        why = f"The gradient for {name} is {short(g[j])}, and downhill is against its sign."
        return MultipleChoice(prompt, (f"Raise {name}", f"Lower {name}"), int(g[j] > 0), why)


class UpdatingWeights(Updating[BasisRegression, Update]):
    """As in any descent."""


def _point_table(frame: Frame[BasisRegression]) -> PointTable:
    """For the weights in this step's sums."""
    lesson, problem, picked = frame.program, frame.program.problem, frame.find(Pick)
    x, y = lesson.data.values.T
    w = frame.now.w if lesson.exact else frame.start.w
    expanded = frame.find(Expand)
    Phi, fitted = problem.features(x, expanded.degree if expanded else problem.degree_of(w)), problem.predict(x, w)
    use = {"use": np.where(problem.held, "held out", "training")} if problem.held_count else {}
    features = {subscripted("φ", j): Phi[:, j] for j in range(1, Phi.shape[1])}
    columns = {"x": x, "y": y, "ŷ": fitted, "r": y - fitted, **use, "u": problem.rescaled(x), **features}
    return PointTable(columns, problem.rows[picked.i].tolist() if picked else ())


STEPS = Steps[BasisRegression](
    Starting,
    [Expanding, Solving, Measuring, Picking, Differentiating, Directing, UpdatingWeights],
    point_table=_point_table,
)
