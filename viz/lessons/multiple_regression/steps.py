"""The steps of multiple regression, in words and for a pencil."""

import numpy as np
from numpy.typing import ArrayLike

from algorithms.arrays import Floats, Integers
from algorithms.descent import Residuals
from algorithms.multiple_regression import Gradient, Pick, Prediction, Update
from algorithms.optimisers import Direction
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, subscripted, vector
from viz.kit.data.rounding import zero_below
from viz.kit.descent.questions import raised_or_lowered, where_it_lands
from viz.kit.descent.steps import (
    direction_sentence,
    direction_sums,
    rate_working,
    slope_symbol,
    steepest_weights,
    update_sum,
    uphill,
)
from viz.kit.steps import StartStep, Step, Steps
from viz.kit.working.expressions import MOST_TERMS, added, exact, num, products, squares
from viz.kit.working.lines import MOST_TABLE_ROWS, Fold, Formula, PointTable, Remark, Working, and_so_on, units_remarks
from viz.kit.working.phrases import change
from viz.kit.working.questions import Question
from viz.kit.working.sums import Sum
from viz.lessons.multiple_regression.model import MOST_WRITTEN, AnyStart, MultipleRegression
from viz.lessons.multiple_regression.problem import in_data_units
from viz.lessons.multiple_regression.slices import has_surface

LessonFrame = Frame[MultipleRegression]

_ROUNDING = 1e-13  # of the terms in a sum over the points
_DERIVATION = Fold(
    "Where this comes from",
    [
        Remark("Each point adds r² to E. Raising a weight by 1 lowers r by that weight's input, so by the chain rule:"),
        Formula(r"\frac{\mathrm{d}}{\mathrm{d}w_j} r^2 = -2 \, x_j \, r"),
        Remark("Xᵀr adds that up over the points, for every column of X at once."),
    ],
)


def _rows(frame: LessonFrame) -> Integers | range:
    """This iteration's points, counted among the training rows."""
    picked = frame.find(Pick)
    return picked.i if picked else range(frame.program.problem.n)


def _few(frame: LessonFrame) -> list[tuple[int, int]]:
    """The points to write out: each one's training row, and its number in the data."""
    rows, in_data = _rows(frame), frame.program.problem.split.rows
    return [(int(row), int(in_data[row]) + 1) for row in rows[: MOST_TERMS if len(rows) <= MOST_TERMS else 3]]


def tidy_gradient(frame: LessonFrame) -> Floats:
    """Where the columns are centred, the residuals add up to 0, and the bias's part is only rounding."""
    lesson = frame.program
    g, reach = lesson.gradient(frame.states), lesson.units.magnitude
    if lesson.descent.optimiser:  # which can magnify even that
        return g
    rounding = _ROUNDING * len(_rows(frame)) * reach[-1] * np.append(reach[:-1], 1)
    # A weight that arrived long before the others has a part too small to matter, in units of its own column.
    settled = 1e-6 * np.abs(g / rounding).max() * rounding if rounding.all() else 0
    return zero_below(g, np.maximum(rounding, settled))


class Starting(StartStep[MultipleRegression, AnyStart]):
    def sentence(self) -> str:
        lesson, error = self.lesson, short(self.frame.measures["error"])
        fit, shape = lesson.reported(self.state), lesson.problem.shape
        if not fit[:-1].any():
            return f"Start with every weight at 0, so that every prediction is {short(fit[-1])}. The error is {error}."
        where = f"the {shape} {lesson.equation(fit)}" if lesson.equation(fit) else "the weights given"
        return f"Start from {where}. Its error is {error}."

    def working(self) -> Working:
        *inputs, target = self.lesson.data.columns
        named = [
            f"{subscripted('x', j)} is {name}"
            for j, name in enumerate(inputs[:MOST_WRITTEN], 1)
            if name[0] != "x" or len(name) > 2
        ]
        if named and len(inputs) > MOST_WRITTEN:
            named.append("and so on")
        yield Formula(r"\hat y = \model{w} \cdot x + \model{b}")
        yield Remark(f"ŷ is the guess at {target}. w·x multiplies each input by its weight, and adds. b is the bias.")
        if named:
            yield Remark(f"{', '.join(named)}.")
        yield Formula(r"E = \sum (y - \hat y)^2")
        if self.lesson.problem.ridge:
            yield Remark("The aim is to make the error E small, plus a penalty of λ times each weight's square.")
        else:
            yield Remark("The error E adds up (Σ) the square of each miss. The aim is to make it small.")


class Picking(Step[MultipleRegression, Pick]):
    def sentence(self) -> str:
        if len(self.state.i) == 1:
            return f"Pick point {_few(self.frame)[0][1]:,}. Only it has a say in this step."
        return f"Pick a batch of {counted(len(self.state.i), 'point')}. Only they have a say in this step."


class Predicting(Step[MultipleRegression, Prediction]):
    def sentence(self) -> str:
        (_, number), y_hat = _few(self.frame)[0], short(self.state.y_hat[0])
        example = f"For point {number:,}, ŷ = {y_hat}{self.lesson.descent.objective.units}."
        return f"Multiply each input by its weight, add them up, and add the bias. {example}"

    def working(self) -> Working:
        X, start, few = self.lesson.problem.X, self.frame.start, _few(self.frame)
        yield Formula(r"\hat y = \model{w} \cdot x + \model{b}")
        b = zero_below(start.b, _ROUNDING * np.abs(start.w).max())
        for (row, number), y_hat in zip(few, self.state.y_hat, strict=False):
            weighted = products(start.w, X[row], ("model", ""))
            yield Sum(subscripted("ŷ", number), weighted + num(b, "model"), y_hat)
        yield from and_so_on(len(few), len(self.state.y_hat), "point")


class Measuring(Step[MultipleRegression, Residuals]):
    def sentence(self) -> str:
        measure = "Measure each residual r: how far the real y is above its prediction."
        if self.frame.find(Pick):
            return measure
        error = short(self.frame.measures["error"])
        if self.lesson.units.standardised:
            error = f"{short(self._working_error())}, or {error} in the data's units"
        return f"{measure} Their squares add up to E = {error}."

    def working(self) -> Working:
        y, y_hat, r, few = self.lesson.problem.y, self.frame.latest(Prediction).y_hat, self.state.r, _few(self.frame)
        yield Formula(r"\change{r} = y - \hat y")
        for place, (row, number) in enumerate(few):
            yield Sum(subscripted("r", number), num(y[row]) - num(y_hat[place]), r[place], "change")
        yield from and_so_on(len(few), len(r), "point")
        if len(r) <= MOST_TERMS and not self.frame.find(Pick) and self._working_error():
            yield Formula(r"E = \sum \change{r}^2")
            yield Sum("E", squares(r, "change"), float(r @ r))

    def _working_error(self) -> float:
        return float(self.frame.measures["error"] / self.lesson.units.scale[-1] ** 2)


class Differentiating(Step[MultipleRegression, Gradient]):
    def sentence(self) -> str:
        lesson, g = self.lesson, tidy_gradient(self.frame)
        units, most = lesson.descent.objective.units, int(np.abs(g).argmax())
        if lesson.problem.inputs <= MOST_WRITTEN:
            size = f"The gradient is {vector(g[:-1])} for w, and {short(g[-1])} for b{units}."
        else:
            size = f"The gradient's largest part is {short(g[most])}, for {lesson.weight_name(most)}{units}."
        return f"{size} It points uphill, so the step goes the opposite way."

    def working(self) -> Working:
        problem = self.lesson.problem
        g = tidy_gradient(self.frame)
        r = self.frame.latest(Residuals).r
        rows = _rows(self.frame)
        w, share, shown = self.frame.start.w, len(r) / problem.n, steepest_weights(g[:-1])
        penalty = r" + 2 \, \lambda \, w" if problem.ridge else ""
        yield Formula(rf"\change{{\frac{{\mathrm{{d}}E}}{{\mathrm{{d}}w}}}} = -2 \, X^\top r{penalty}")
        if problem.ridge and share < 1:
            yield Remark(f"This batch bears its share of λ: {len(r):,} parts in {problem.n:,}.")
        for j in shown:
            pull = 2 * share * problem.ridge * w[j]
            whole = (g[j] - pull) / -2
            by_points = exact(-2) * (
                products(problem.X[rows, j], r, whole=whole) if len(r) <= MOST_TERMS else num(whole)
            )
            if problem.ridge:
                by_points += exact(2) * num(share * problem.ridge) * num(w[j], "model")
            yield Sum(f"for {self.lesson.weight_name(j)}", by_points, g[j], "change")
        yield from and_so_on(len(shown), problem.inputs, "weight")
        yield Formula(r"\change{\frac{\mathrm{d}E}{\mathrm{d}b}} = -2 \sum r")
        yield Sum("", exact(-2) * added(r, whole=g[-1] / -2), g[-1], "change")
        if len(r) > MOST_TERMS:
            where = " The Points tab has each x and r." if len(self.lesson.data) <= MOST_TABLE_ROWS else ""
            yield Remark(f"Xᵀr is each column times r, added up over {counted(len(r), 'point')}.{where}")
        yield _DERIVATION


class Directing(Step[MultipleRegression, Direction]):
    def sentence(self) -> str:
        return direction_sentence(self.lesson, self.state)

    def working(self) -> Working:
        yield Remark(f"g is the gradient for w and then b. This is iteration t = {self.frame.start.t:,}.")
        yield from direction_sums(self.frame, self.state, MOST_WRITTEN, noun="number")


class Updating(Step[MultipleRegression, Update]):
    def sentence(self) -> str:
        frame, lesson = self.frame, self.lesson
        before = lesson.problem.error(lesson.weights(frame.start))
        against = "that direction" if frame.find(Direction) else "the gradient"
        return (
            f"Step every weight, and the bias, against {against}. The error {change(before, frame.measures['error'])}."
        )

    def working(self) -> Working:
        lesson, frame = self.lesson, self.frame
        old, new, along = lesson.weights(frame.start), lesson.weights(frame.now), uphill(frame)
        if not lesson.descent.optimiser:
            rounding = _ROUNDING * np.abs(new).max()
            old, new, along = zero_below(old, rounding), zero_below(new, rounding), tidy_gradient(frame)
        rate = yield from rate_working(lesson.descent, frame.start.t)
        shown = steepest_weights(along[:-1])
        for letter, places in (("w", shown), ("b", [len(new) - 1])):
            slope = r"\change{d}" if lesson.descent.optimiser else slope_symbol(letter)
            yield Formula(rf"{letter} \leftarrow {letter} - \eta \, {slope}")
            for j in places:
                yield update_sum(lesson.weight_name(j), old[j], rate, along[j], new[j])
            if letter == "w":
                yield from and_so_on(len(shown), len(new) - 1, "weight")
        if lesson.units.standardised:
            yield Fold("Back to the data's units", list(self._in_data_units(new, shown)))

    def _in_data_units(self, fit: Floats, shown: list[int]) -> Working:
        origin, scale = self.lesson.units.origin, self.lesson.units.scale
        real = in_data_units(fit, self.lesson.units)
        yield Formula(r"w' = w \, \sigma_y / \sigma_x")
        for j in shown:
            yield Sum(self.lesson.weight_name(j) + "′", num(fit[j], "model") * num(scale[-1]) / num(scale[j]), real[j])
        yield Formula(r"b' = b \, \sigma_y + \bar y - w' \cdot \bar x")
        lifted = num(fit[-1], "model") * num(scale[-1]) + num(origin[-1])
        yield Sum("", lifted - products(real[:-1], origin[:-1]), real[-1])

    def question(self) -> Question | None:
        lesson, along = self.lesson, uphill(self.frame)
        old, new = lesson.weights(self.frame.start), np.append(*self.state)
        names = lesson.weight_name(0), lesson.weight_name(1)
        if has_surface(lesson) and (landing := where_it_lands(lesson.descent, old[:2], new[:2], names)):
            return landing
        choices = steepest_weights(along[:-1])
        j = choices[(self.frame.start.t - 1) % len(choices)]
        return raised_or_lowered(lesson.descent, lesson.weight_name(j), old[j], along[j], new[j])


def _point_table(frame: LessonFrame) -> PointTable:
    """For the weights that this iteration began with, since those are the ones in its sums."""
    problem, picked, values = frame.program.problem, frame.find(Pick), frame.program.units.values
    y_hat = values[:, :-1] @ frame.start.w + frame.start.b
    columns: dict[str, ArrayLike] = {subscripted("x", j + 1): values[:, j] for j in range(min(problem.inputs, 4))}
    columns |= {"y": values[:, -1], "ŷ": y_hat, "r": values[:, -1] - y_hat}
    if problem.held_count:
        columns["held out"] = np.where(problem.split.held, "yes", "")
    return PointTable(columns, problem.split.rows[picked.i].tolist() if picked else ())


STEPS = Steps[MultipleRegression](
    Starting,
    [Picking, Predicting, Measuring, Differentiating, Directing, Updating],
    above=units_remarks,
    point_table=_point_table,
)
