"""The steps of both descents, for a pencil."""

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.gradient_descent import Gradient, Residuals, Update
from algorithms.optimisers import Direction
from algorithms.sgd import Pick
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, subscripted, vector
from viz.kit.working.expressions import MOST_TERMS, exact, num, products, squares, total
from viz.kit.working.lines import MOST_TABLE_ROWS, Fold, Formula, Line, PointTable, Remark, units_remarks
from viz.kit.working.questions import ClickOnPlot, Question
from viz.kit.working.sums import Sum
from viz.lessons.gradient_descent.definition import GradientDescent
from viz.lessons.gradient_descent.optimiser_working import direction_working

_DERIVATION = Fold(
    "Where this comes from",
    [
        Remark("Each point adds r² to E, where r = y − mx − c. By the chain rule:"),
        Formula(r"\frac{\mathrm{d}}{\mathrm{d}m} r^2 = 2r \, \frac{\mathrm{d}r}{\mathrm{d}m} = -2 \, x \, r"),
        Formula(r"\frac{\mathrm{d}}{\mathrm{d}c} r^2 = 2r \, \frac{\mathrm{d}r}{\mathrm{d}c} = -2 \, r"),
        Remark("The gradient of a sum is the sum of these: one arrow for each point, laid head to tail."),
    ],
)


def _slope(name: str) -> str:
    return rf"\change{{\frac{{\mathrm{{d}}E}}{{\mathrm{{d}}{name}}}}}"


def working(frame: Frame[GradientDescent]) -> list[Line]:
    lesson, start = frame.program, frame.start
    lines = units_remarks(frame)
    match frame.state:
        case Residuals() | Pick():
            return [*lines, *_residuals(frame)]
        case Gradient(dm, dc):
            return [*lines, *_gradient(frame, dm, dc), _DERIVATION]
        case Direction():
            g = np.array(frame.states[1])
            lines.append(Remark(f"g is the gradient, {vector(g)}, and this is iteration t = {start.t:,}."))
            return [*lines, *direction_working(lesson.optimiser, g, start.memory, frame.state, start.t, "mc")]
        case Update():
            return [*lines, *_update(frame)]
    lines += [
        Formula(r"\hat y = \model{m} \, x + \model{c}"),
        Formula(r"E = \sum (y - \model{m} \, x - \model{c})^2"),
    ]
    if lesson.units.standardised:
        lines.append(Remark(f"In these units, m = {short(start.m)} and c = {short(start.c)}."))
    return lines


def _used(frame: Frame[GradientDescent]) -> tuple[Integers, Floats]:
    """The first few rows that this iteration works on, and all of its residuals."""
    first = frame.states[0]
    r = np.ravel(first.r)
    rows = np.ravel(first.i) if isinstance(first, Pick) else np.arange(min(len(r), MOST_TERMS))
    return rows[: MOST_TERMS if len(r) <= MOST_TERMS else 3], r


def _residuals(frame: Frame[GradientDescent]) -> list[Line]:
    lesson, (rows, r) = frame.program, _used(frame)
    m, c = num(frame.start.m, "model"), num(frame.start.c, "model")
    lines: list[Line] = [Formula(r"\change{r} = y - \model{m} \, x - \model{c}")]
    for i, residual in zip(rows, r, strict=False):
        lines.append(Sum(subscripted("r", i + 1), num(lesson.y[i]) - m * num(lesson.x[i]) - c, residual, "change"))
    if len(r) > len(rows):
        return [*lines, Remark(f"And so on, for all {counted(len(r), 'point')}.")]
    if isinstance(frame.state, Residuals):
        lines += [
            Formula(r"E = \sum \change{r}^2"),
            Sum("E", squares(r, "change"), lesson.surface.at(frame.start.m, frame.start.c)),
        ]
    return lines


def _gradient(frame: Frame[GradientDescent], dm: float, dc: float) -> list[Line]:
    lesson, (rows, r) = frame.program, _used(frame)
    totals: list[Line] = []
    if len(r) == len(rows):
        weighted, residuals = products(lesson.x[rows], r), total(map(num, r))
    else:
        weighted, residuals = num(dm / -2), num(dc / -2)
        where = " The Points tab has each x·r and r." * (len(lesson.x) <= MOST_TABLE_ROWS)
        totals = [Remark(f"Each sum is over {counted(len(r), 'point')}.{where}")]
    over = r"\sum" if len(r) > 1 else r"\,"
    return [
        Formula(rf"{_slope('m')} = -2 {over} x \, r"),
        Sum("", exact(-2) * weighted, dm, "change"),
        Formula(rf"{_slope('c')} = -2 {over} r"),
        Sum("", exact(-2) * residuals, dc, "change"),
        *totals,
    ]


def _update(frame: Frame[GradientDescent]) -> list[Line]:
    lesson, start, update, direction = frame.program, frame.start, frame.state, frame.find(Direction)
    eta, decay = lesson.settings["eta"], lesson.settings.get("decay")
    lines: list[Line] = []
    if decay:
        rate = exact(eta) / (exact(1) + exact(decay) * (exact(start.t) - 1))
        lines += [Formula(r"\eta = \frac{\eta_0}{1 + \text{decay} \, (t - 1)}"), Sum("", rate, update.rate)]
    for name, old, slope, new in zip(
        "mc", start[1:], direction.d if direction else frame.states[1], update, strict=False
    ):
        along = rf"\change{{d_{name}}}" if direction else _slope(name)
        step = (num if decay else exact)(update.rate) * num(slope, "change")
        lines += [
            Formula(rf"{name} \leftarrow {name} - \eta \, {along}"),
            Sum("", num(old) - step, new, "model"),
        ]
    if lesson.units.standardised:
        (x_mean, y_mean), (x_spread, y_spread) = map(num, lesson.units.origin), map(num, lesson.units.scale)
        m, c = frame.measures["m"], frame.measures["c"]
        back: list[Line] = [
            Formula(r"m' = m \, \sigma_y / \sigma_x"),
            Sum("", num(update.m, "model") * y_spread / x_spread, m),
            Formula(r"c' = c \, \sigma_y + \bar y - m' \, \bar x"),
            Sum("", num(update.c, "model") * y_spread + y_mean - num(m) * x_mean, c),
        ]
        lines.append(Fold("Back to the data's units", back))
    return lines


def point_table(frame: Frame[GradientDescent]) -> PointTable:
    """For the line that this iteration began with, since that is the one in its sums."""
    x, y, picked = frame.program.x, frame.program.y, frame.find(Pick)
    r = y - frame.start.m * x - frame.start.c
    return PointTable(
        {"x": x, "y": y, "r": r, "x·r": x * r, "r²": r * r}, np.ravel(picked.i).tolist() if picked else ()
    )


def question(frame: Frame[GradientDescent]) -> Question | None:
    if not isinstance(update := frame.upcoming, Update):
        return None
    start, landing = (frame.start.m, frame.start.c), (update.m, update.c)
    along = "direction" if frame.find(Direction) else "gradient"
    why = f"The step is −η times the {along}: {vector(np.subtract(landing, start))}, which lands on {vector(landing)}."
    return ClickOnPlot("Click where (m, c) will land on the error surface.", "surface", start, landing, why)
