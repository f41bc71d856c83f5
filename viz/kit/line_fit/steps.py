"""The steps of a descent on a line, in words and for a pencil."""

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.descent import Pick, Residuals
from algorithms.gradient_descent import Gradient, Update
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, subscripted, vector
from viz.kit.descent.questions import where_it_lands
from viz.kit.descent.steps import Directing, Updating, pick_sentence, slope_symbol
from viz.kit.line_fit.model import LineFit, LineStart
from viz.kit.steps import StartStep, Step, Steps
from viz.kit.working.expressions import MOST_TERMS, added, exact, nearly_cancel, num, products, squares
from viz.kit.working.lines import MOST_TABLE_ROWS, Fold, Formula, PointTable, Remark, Working, and_so_on, units_remarks
from viz.kit.working.questions import Question
from viz.kit.working.sums import Sum

_DOWNHILL = "It points uphill, so the step, −η∇E, goes the opposite way."
_DERIVATION = Fold(
    "Where this comes from",
    [
        Remark("Each point adds r² to E, where r = y − mx − c. By the chain rule:"),
        Formula(r"\frac{\mathrm{d}}{\mathrm{d}m} r^2 = 2r \, \frac{\mathrm{d}r}{\mathrm{d}m} = -2 \, x \, r"),
        Formula(r"\frac{\mathrm{d}}{\mathrm{d}c} r^2 = 2r \, \frac{\mathrm{d}r}{\mathrm{d}c} = -2 \, r"),
        Remark("The gradient of a sum is the sum of these: one arrow for each point, laid head to tail."),
    ],
)


class Starting(StartStep[LineFit, LineStart]):
    def sentence(self) -> str:
        measures = self.frame.measures
        return f"Start from the line {self.lesson.line_text(measures)}. Its error is {short(measures['error'])}."

    def working(self) -> Working:
        yield Formula(r"\hat y = \model{m} \, x + \model{c}")
        yield Remark("ŷ is the line's guess at a point's y. m is its slope, and c is its height at x = 0.")
        yield Formula(r"E = \sum (y - \model{m} \, x - \model{c})^2")
        yield Remark("The error E adds up (Σ) the square of each miss. The aim is to make it small.")
        if self.lesson.units.standardised:
            m, c = self.lesson.problem.shown(self.state.m, self.state.c)
            yield Remark(f"In these units, m = {short(m)} and c = {short(c)}.")


class Measuring(Step[LineFit, Residuals]):
    def sentence(self) -> str:
        error = short(self.frame.measures["error"])
        if self.lesson.units.standardised:
            error = f"{short(self._working_error())}, or {error} in the data's units"
        return f"Measure each residual r: how far a point is above the line. Their squares add up to E = {error}."

    def working(self) -> Working:
        r = self.state.r
        yield from _residual_sums(self.frame, range(len(r)), r)
        if len(r) <= MOST_TERMS and self._working_error():
            yield Formula(r"E = \sum \change{r}^2")
            yield Sum("E", squares(r, "change"), self._working_error())

    def _working_error(self) -> float:
        return self.lesson.problem.error(self.frame.start.m, self.frame.start.c)


class Picking(Step[LineFit, Pick]):
    def sentence(self) -> str:
        return pick_sentence(self.lesson.objective, self.state)

    def working(self) -> Working:
        yield from _residual_sums(self.frame, np.ravel(self.state.i), np.ravel(self.state.r))


def _residual_sums(frame: Frame[LineFit], rows: range | Integers, r: Floats) -> Working:
    problem, m, c = frame.program.problem, num(frame.start.m, "model"), num(frame.start.c, "model")
    shown = rows if len(r) <= MOST_TERMS else rows[:3]
    yield Formula(r"\change{r} = y - \model{m} \, x - \model{c}")
    for i, residual in zip(shown, r, strict=False):
        yield Sum(subscripted("r", i + 1), num(problem.y[i]) - m * num(problem.x[i]) - c, residual, "change")
    yield from and_so_on(len(shown), len(r), "point")


class Differentiating(Step[LineFit, Gradient]):
    def sentence(self) -> str:
        (dm, dc), picked, units = self.state, self.frame.find(Pick), self.lesson.objective.units
        if not picked:
            return f"The gradient is {short(dm)} for m and {short(dc)} for c{units}. {_DOWNHILL}"
        one, all_of_them = ("point", "points") if np.asarray(picked.i).size == 1 else ("batch", "batches")
        mean = vector(mean_gradient(self.frame, picked).tolist())
        own = f"This {one}'s gradient for (m, c) is {vector((dm, dc))}{units}."
        return f"{own} The mean over all {all_of_them} is {mean}. A step goes the opposite way."

    def working(self) -> Working:
        (dm, dc), picked, x = self.state, self.frame.find(Pick), self.lesson.problem.x
        used, r = (x[np.ravel(picked.i)], np.ravel(picked.r)) if picked else (x, self.frame.latest(Residuals).r)
        over = r"\sum" if len(r) > 1 else r"\,"
        yield Formula(rf"{slope_symbol('m')} = -2 {over} x \, r")
        yield Sum("", exact(-2) * products(used, r, whole=dm / -2), dm, "change")
        yield Formula(rf"{slope_symbol('c')} = -2 {over} r")
        yield Sum("", exact(-2) * added(r, whole=dc / -2), dc, "change")
        if picked and len(r) < len(x):
            yield Remark(f"Here E counts only the picked {'point' if len(r) == 1 else 'points'}.")
        if len(r) > MOST_TERMS:
            where = " The Points tab has each x·r and r." if len(x) <= MOST_TABLE_ROWS else ""
            yield Remark(f"Each sum is over {counted(len(r), 'point')}.{where}")
        elif nearly_cancel(r) or nearly_cancel(used * r):
            yield Remark("The points' terms all but cancel here, so only what is left of them is shown.")
        yield _DERIVATION


def mean_gradient(frame: Frame[LineFit], picked: Pick) -> Floats:
    """The full gradient is a sum over every point. This is it scaled to the number of points picked."""
    surface, size = frame.program.problem.surface, np.asarray(picked.i).size
    dm, dc = surface.gradient(float(frame.start.m), float(frame.start.c))
    return np.array([dm * size / surface.n, dc * size / surface.n])


class UpdatingLine(Updating[LineFit, Update]):
    def working(self) -> Working:
        yield from super().working()
        if self.lesson.units.standardised:
            yield Fold("Back to the data's units", list(self._in_data_units()))

    def _in_data_units(self) -> Working:
        units, measures = self.lesson.units, self.frame.measures
        m, c = self.lesson.problem.in_data_units(self.state.m, self.state.c)
        (x_mean, y_mean), (x_spread, y_spread) = map(num, units.origin), map(num, units.scale)
        yield Formula(r"m' = m \, \sigma_y / \sigma_x")
        yield Sum("", num(self.state.m, "model") * y_spread / x_spread, m)
        yield Formula(r"c' = c \, \sigma_y + \bar y - m' \, \bar x")
        yield Sum("", num(self.state.c, "model") * y_spread + y_mean - num(m) * x_mean, c)
        if (m, c) != (measures["m"], measures["c"]):
            yield Remark(f"To within the run's tolerance, that is {self.lesson.line_text(measures)}.")

    def question(self) -> Question | None:
        old, new = self.lesson.weights(self.frame.start), np.array([self.state.m, self.state.c])
        return where_it_lands(self.lesson.descent, old, new, ("m", "c"))


def _point_table(frame: Frame[LineFit]) -> PointTable:
    """For the line that this iteration began with, since that is the one in its sums."""
    x, y, picked = frame.program.problem.x, frame.program.problem.y, frame.find(Pick)
    r = y - frame.start.m * x - frame.start.c
    lit = np.ravel(picked.i).tolist() if picked else ()
    return PointTable({"x": x, "y": y, "r": r, "x·r": x * r, "r²": r * r}, lit)


STEPS = Steps[LineFit](
    Starting,
    [Measuring, Picking, Differentiating, Directing, UpdatingLine],
    above=units_remarks,
    point_table=_point_table,
)
