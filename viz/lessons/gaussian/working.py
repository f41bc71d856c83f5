"""The steps of fitting a Gaussian, for a pencil."""

import math

import numpy as np

from algorithms.distributions import gaussian_cost
from algorithms.gaussian import Centre, Residuals, Width
from viz.engine.frame import Frame
from viz.engine.numbers import short, telling_apart
from viz.kit.data.single_column import located
from viz.kit.working.expressions import MOST_TERMS, call, exact, num, squares, total
from viz.kit.working.lines import Fold, Formula, Line, PointTable, Remark
from viz.kit.working.questions import ClickOnPlot, MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.gaussian.definition import Gaussian

_MU, _SIGMA = r"\model{\mu}", r"\model{\sigma}"
_LOSS = Formula(rf"L = n \ln({_SIGMA} \sqrt{{2 \pi}}) + \frac{{E}}{{2 {_SIGMA}^2}}")
_WHY_MEAN = Fold(
    "Why the best μ is the mean",
    [
        Remark("The slope is 0 when the residuals add up to 0, whatever σ is:"),
        Formula(r"\sum (x - \mu) = 0 \quad \Rightarrow \quad \best{\mu} = \frac{1}{n} \sum x"),
        Remark("The step divides the slope by the curvature, n/σ², so it goes a share η of the way there."),
    ],
)
_WHY_VARIANCE = Fold(
    "Why the best σ² is E/n",
    [
        Formula(r"n - \frac{E}{\sigma^2} = 0 \quad \Rightarrow \quad \best{\sigma^2} = \frac{E}{n}"),
        Remark(
            "The step divides the slope by n + E/σ², the mean of the curvature here and at the bottom, so it never "
            "overshoots. Stepping ln σ keeps σ above 0."
        ),
    ],
)


def working(frame: Frame[Gaussian]) -> list[Line]:
    column = frame.program.column
    lines: list[Line] = [Remark(f"Here the numbers are {column.name}.")] * bool(column.origin)
    match frame.state:
        case Residuals():
            return [*lines, *_residuals(frame)]
        case Centre():
            return [*lines, *_centre(frame), _WHY_MEAN]
        case Width():
            return [*lines, *_width(frame), _WHY_VARIANCE]
    square = rf"\frac{{(x - {_MU})^2}}{{2 {_SIGMA}^2}}"
    return [
        *lines,
        Formula(rf"p(x) = \frac{{1}}{{{_SIGMA} \sqrt{{2 \pi}}}} \exp \left( - {square} \right)"),
        Formula(rf"- \ln p(x) = \ln({_SIGMA} \sqrt{{2 \pi}}) + {square}"),
        Remark("The loss L, or negative log-likelihood, is the sum of −ln p(x) over the points."),
    ]


def _residuals(frame: Frame[Gaussian]) -> list[Line]:
    lesson, r, sigma = frame.program, frame.state.r, num(frame.start.sigma, "model")
    error, x = frame.measures["error"], lesson.column.values
    lines: list[Line] = [Formula(rf"\change{{r}} = x - {_MU}, \quad E = \sum \change{{r}}^2")]
    if lesson.n <= MOST_TERMS:
        lines.append(Sum("E", squares(r, "change"), error))
    else:
        lines += [
            Sum("r₁", num(x[0]) - num(frame.start.mu, "model"), r[0], "change"),
            Remark(f"And so on, for all {lesson.n:,} points: E = {short(error)}."),
        ]
    loss = exact(lesson.n) * call("ln", sigma * num(math.sqrt(math.tau))) + num(error) / (exact(2) * sigma**2)
    return [*lines, _LOSS, Sum("", loss, frame.measures["loss"])]


def _centre(frame: Frame[Gaussian]) -> list[Line]:
    lesson, (slope, mu), (_, old, sigma) = frame.program, frame.state, frame.start
    r, variance = frame.states[0].r, num(sigma) ** 2
    residuals = total(map(num, r)) if lesson.n <= MOST_TERMS else num(-slope * sigma**2)
    step = exact(lesson.settings["eta"]) * num(slope, "change") * variance / exact(lesson.n)
    return [
        Formula(r"\change{\text{slope}} = \frac{\mathrm{d}L}{\mathrm{d}\mu} = - \frac{\sum r}{\sigma^2}"),
        Sum("", exact(-1) * residuals / variance, slope, "change"),
        Formula(rf"{_MU} \leftarrow \mu - \eta \times \change{{\text{{slope}}}} \times \sigma^2 / n"),
        Sum("", num(old) - step, mu, "model"),
    ]


def _width(frame: Frame[Gaussian]) -> list[Line]:
    lesson, (error, slope, log_step, sigma), old = frame.program, frame.state, frame.start.sigma
    n, ratio = exact(lesson.n), num(error) / num(old) ** 2
    return [
        Formula(r"\change{\text{slope}} = \frac{\mathrm{d}L}{\mathrm{d} \ln \sigma} = n - \frac{E}{\sigma^2}"),
        Sum("", n - ratio, slope, "change"),
        Formula(r"\text{step} = - \eta \times \change{\text{slope}} \, / \, (n + E / \sigma^2)"),
        Sum("", exact(-lesson.settings["eta"]) * num(slope, "change") / (n + num(error / old**2)), log_step),
        Sum("σ", num(old) * call("exp", num(log_step)), sigma, "model"),
    ]


def point_table(frame: Frame[Gaussian]) -> PointTable:
    """For the μ in this phase's sums: the new one, once σ is stepping."""
    x, sigma = frame.program.column.values, frame.start.sigma
    mu = frame.now.mu if isinstance(frame.state, Width) else frame.start.mu
    cost = gaussian_cost(x, mu, sigma)
    return PointTable({"x": x, "r": x - mu, "r²": (x - mu) ** 2, "p(x)": np.exp(-cost), "−ln p(x)": cost})


def question(frame: Frame[Gaussian]) -> Question | None:
    lesson, now = frame.program, frame.now
    match frame.upcoming:
        case Centre(_, mu) if abs(mu - now.mu) > 0.05 * lesson.spread:
            mean = located(lesson.column.mean, lesson.spread)
            why = f"It goes {short(lesson.settings['eta'])} of the way to the mean, {mean}."
            places = (now.mu, lesson.error(now.mu)), (mu, lesson.error(mu))
            return ClickOnPlot("Click where μ will land on the curve of the error E.", "error", *places, why)
        case Width(error, _, log_step) if abs(log_step) > 1e-6:
            target, variance = telling_apart(error / lesson.n, now.sigma**2)
            why = f"σ² heads from {variance} towards E/n = {target}."
            return MultipleChoice(
                "Will the curve get wider or narrower?", ("Wider", "Narrower"), int(log_step < 0), why
            )
    return None
