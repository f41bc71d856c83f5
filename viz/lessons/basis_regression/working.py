"""The steps of a basis regression, for a pencil."""

import math

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.bases import bumps
from algorithms.basis_regression import Expand, Gradient, Solve, Update
from algorithms.gradient_descent import Residuals
from algorithms.optimisers import Direction
from algorithms.sgd import Pick
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, subscripted
from viz.kit.working.expressions import MOST_TERMS, Expression, call, exact, num, products, squares, total
from viz.kit.working.lines import Fold, Formula, Line, PointTable, Remark
from viz.kit.working.phrases import change
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.basis_regression.definition import BasisRegression
from viz.lessons.basis_regression.problem import Problem
from viz.lessons.basis_regression.sentences import function_name
from viz.lessons.gradient_descent.optimiser_working import direction_working

_WEIGHTS_SHOWN = 4
_BASES = {
    "polynomial": Formula(r"\varphi_j = u^j"),
    "gaussian": Formula(r"\varphi_j = \exp ({-(u - \mu_j)^2} / 2 s^2)"),
    "fourier": Formula(r"\varphi_{2k-1} = \sin k \pi u, \quad \varphi_{2k} = \cos k \pi u"),
}
_WHY_QR = Fold(
    "Where R and z come from",
    [
        Remark("Φ has a row φ(x) for each point. Split it into Q, with perpendicular unit columns, and a triangle R."),
        Formula(r"\Phi = Q R, \quad z = Q^T y"),
        Remark("At the least E, the residuals are perpendicular to every column of Φ, which leaves Rw = z."),
        Remark("Ridge adds a row for each weight but w₀, with √λ in that weight's column and y = 0."),
    ],
)


def working(frame: Frame[BasisRegression]) -> list[Line]:
    lesson, start = frame.program, frame.start
    match frame.state:
        case Expand(degree):
            return _features(lesson, degree)
        case Solve():
            return _solution(lesson.problem, frame.state)
        case Residuals() | Pick():
            return _residuals(frame)
        case Gradient(g):
            return _gradient(frame, g)
        case Direction():
            names = [subscripted("w", j) for j in range(min(len(start.w), 2))]
            lines = direction_working(lesson.optimiser, frame.states[1].g, start.memory, frame.state, start.t, names)
            return [*lines, *_and_so_on(len(names), len(start.w), "weight")]
        case Update():
            return _update(frame)
    penalty = r" + \lambda \sum_{j \geq 1} \model{w}_j^2"
    return [
        Formula(r"\hat y = \model{w_0} + \model{w_1} \varphi_1(x) + \model{w_2} \varphi_2(x) + \cdots"),
        Formula(r"E = \sum (y - \hat y)^2"),
        *[Formula(rf"\text{{minimise }} E{penalty}")] * bool(lesson.problem.ridge),
        Fold("The basis functions", _features(lesson, lesson.degree)),
    ]


def _and_so_on(shown: int, count: int, noun: str) -> list[Line]:
    return [Remark(f"And so on, for all {counted(count, noun)}.")] * (shown < count)


def _features(lesson: BasisRegression, degree: int) -> list[Line]:
    """The last few basis functions, at the first training point."""
    problem = lesson.problem
    row, u, phi = problem.rows[0], problem.u[0], problem.basis(problem.u[:1], degree)[0]
    newest = range(max(1, len(phi) - (3 if problem.kind == "gaussian" else problem.per_degree)), len(phi))
    return [
        Formula(r"u = \frac{x - \text{centre}}{\text{reach}}"),
        Remark(f"For point {row + 1:,}:"),
        Sum("u", (num(lesson.data.values[row, 0]) - problem.centre) / problem.reach, u),
        _BASES[problem.kind],
        *(Sum(subscripted("φ", j), _feature(problem.kind, num(u), j, degree), phi[j], "change") for j in newest),
    ]


def _feature(kind: str, u: Expression, j: int, degree: int) -> Expression:
    if kind == "polynomial":
        return u**j
    if kind == "fourier":
        return call("sin" if j % 2 else "cos", exact((j + 1) // 2) * num(math.pi) * u)
    centres, width = bumps(degree)
    return call("exp", exact(-0.5) * ((u - num(centres[j - 1])) / num(width)) ** 2)


def _solution(problem: Problem, solved: Solve) -> list[Line]:
    R, z, w = solved
    lines: list[Line] = [Formula(r"R \, \model{w} = z")]
    if not problem.fit(problem.degree_of(w)).unique:
        return [*lines, Remark("Many weights solve this equally well, so take the smallest of them."), _WHY_QR]
    lines += [
        Remark("R is a triangle, so work back from the last weight."),
        Formula(r"R_{jj} \, \model{w_j} = z_j - \sum_{k > j} R_{jk} \, \model{w_k}"),
    ]
    for j in range(len(w))[::-1][:3]:
        left = num(z[j])
        for k in range(j + 1, len(w)):
            left -= num(R[j, k]) * num(w[k], "model")
        lines.append(Sum(subscripted("w", j), left / num(R[j, j]), w[j], "model"))
    return [*lines, *_and_so_on(3, len(w), "weight"), _WHY_QR]


def _used(frame: Frame[BasisRegression]) -> tuple[Integers, Floats, Floats]:
    """The first few training rows that this iteration works on, their rows of Φ, and all of its residuals."""
    problem, measured = frame.program.problem, frame.find(Pick) or frame.find(Residuals)
    assert measured
    r = np.ravel(measured.r)
    rows = np.ravel(measured.i)[:MOST_TERMS] if isinstance(measured, Pick) else np.arange(min(len(r), MOST_TERMS))
    return rows, problem.basis(problem.u[rows], problem.degree_of(frame.now.w)), r


def _residuals(frame: Frame[BasisRegression]) -> list[Line]:
    problem, w, measures, (rows, Phi, r) = frame.program.problem, frame.now.w, frame.measures, _used(frame)
    lines: list[Line] = [Formula(r"\change{r} = y - \sum_j \model{w_j} \, \varphi_j")]
    shown = min(len(r), 2 if len(w) <= 4 else 1)
    for i, phi, residual in zip(rows[:shown], Phi, r, strict=False):
        terms = [num(w[0], "model"), *(num(w[j], "model") * num(phi[j]) for j in range(1, len(w)))]
        fitted = total(terms) if len(w) <= MOST_TERMS else num(phi @ w, "model")
        lines.append(Sum(subscripted("r", problem.rows[i] + 1), num(problem.y[i]) - fitted, residual, "change"))
    lines += _and_so_on(shown, len(r), "point")
    if isinstance(frame.state, Pick):
        return lines
    if len(r) == len(rows) and measures["error"]:
        lines += [
            Formula(r"E = \sum \change{r}^2"),
            Sum("E", squares(r, "change"), float(r @ r)),
        ]
    lines += [
        Formula(r"\text{mean } r^2 = \frac{1}{n} \sum \change{r}^2"),
        Sum("training", num(measures["error"]) / len(r), measures["training_mean"]),
    ]
    if count := problem.held_count:
        lines.append(Sum("held out", num(measures["held_out_mean"] * count) / count, measures["held_out_mean"]))
    return lines


def _steepest(g: Floats) -> list[int]:
    """The weights worth writing out, in order."""
    return sorted(np.argsort(-np.abs(g), kind="stable")[:_WEIGHTS_SHOWN].tolist())


def _gradient(frame: Frame[BasisRegression], g: Floats) -> list[Line]:
    problem, w, (rows, Phi, r) = frame.program.problem, frame.start.w, _used(frame)
    ridge = problem.ridge * len(r) / len(problem.y)
    lines: list[Line] = [
        Formula(r"\change{g_j} = {-2} \sum \varphi_j \, r" + r" + 2 \lambda \model{w_j}" * bool(ridge))
    ]
    if ridge:
        share = f" Here λ is this batch's share, {short(ridge)}." * frame.program.stochastic
        lines.append(Remark(f"Ridge leaves w₀ alone.{share}"))
    for j in _steepest(g):
        pull = 2 * ridge * w[j] * (j > 0)
        slope = exact(-2) * (products(Phi[:, j], r) if len(r) == len(rows) else num((g[j] - pull) / -2))
        slope = slope + exact(2) * num(ridge) * num(w[j], "model") if ridge and j else slope
        lines.append(Sum(subscripted("g", j), slope, g[j], "change"))
    return [*lines, *_and_so_on(_WEIGHTS_SHOWN, len(g), "weight")]


def _update(frame: Frame[BasisRegression]) -> list[Line]:
    lesson, old, (new, rate), direction = frame.program, frame.start.w, frame.state, frame.find(Direction)
    along, decay = direction.d if direction else frame.states[1].g, lesson.stochastic and lesson.settings["decay"]
    lines: list[Line] = [Formula(rf"w_j \leftarrow w_j - \eta \, \change{{{'d' if direction else 'g'}_j}}")]
    if decay:
        lines.append(Sum("η", exact(lesson.settings["eta"]) / (exact(1) + exact(decay) * (frame.start.t - 1)), rate))
    for j in _steepest(frame.states[1].g):
        step = (num if decay else exact)(rate) * num(along[j], "change")
        lines.append(Sum(subscripted("w", j), num(old[j]) - step, new[j], "model"))
    return [*lines, *_and_so_on(_WEIGHTS_SHOWN, len(new), "weight")]


def point_table(frame: Frame[BasisRegression]) -> PointTable:
    """For the weights in this step's sums."""
    lesson, problem, picked = frame.program, frame.program.problem, frame.find(Pick)
    (x, y), w, expanded = lesson.data.values.T, frame.now.w if lesson.exact else frame.start.w, frame.find(Expand)
    Phi, fitted = problem.features(x, expanded.degree if expanded else problem.degree_of(w)), problem.predict(x, w)
    use = {"use": np.where(problem.held, "held out", "training")} if problem.held_count else {}
    features = {subscripted("φ", j): Phi[:, j] for j in range(1, Phi.shape[1])}
    columns = {"x": x, "y": y, "ŷ": fitted, "r": y - fitted, **use, "u": problem.rescaled(x), **features}
    return PointTable(columns, problem.rows[picked.i].tolist() if picked else ())


def question(frame: Frame[BasisRegression]) -> Question | None:
    problem, upcoming = frame.program.problem, frame.upcoming
    if isinstance(upcoming, Gradient):
        # Each weight in turn, but not one whose slope is too slight to judge by eye.
        clear = np.flatnonzero(np.abs(upcoming.g) >= 0.2 * np.abs(upcoming.g).max())
        j = int(clear[frame.start.t % len(clear)])
        name, slope = subscripted("w", j), upcoming.g[j]
        why = f"The gradient for {name} is {short(slope)}, and downhill is against its sign."
        prompt = f"{name} is the weight of {function_name(problem.kind, j)}. From the residuals, which way is downhill?"
        return MultipleChoice(prompt, (f"Raise {name}", f"Lower {name}"), int(slope > 0), why) if slope else None
    if not isinstance(upcoming, Solve):
        return None
    before, after = problem.errors(frame.start.w), problem.errors(upcoming.w)
    if problem.held_count:
        old, new = before["held_out_mean"], after["held_out_mean"]
        why = f"Their mean r² {change(old, new)}. The solver never sees them, so it can go either way."
        return MultipleChoice(
            "Will the new fit do better on the held-out points?", ("Better", "No better"), int(new >= old), why
        )
    old, new = before["error"], after["error"]
    options = "Less than a tenth", "Up to half", "More than half"
    answer = (new < 0.9 * old) + (new < 0.5 * old)
    why = f"E {change(old, new)}. A new basis helps as far as it can match the pattern left in the residuals."
    return MultipleChoice("How much of the error will the new fit remove?", options, answer, why)
