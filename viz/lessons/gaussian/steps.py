"""The steps of fitting a Gaussian, in words and for a pencil."""

import math

import numpy as np

from algorithms.arrays import Floats
from algorithms.distributions import gaussian_cost
from algorithms.gaussian import Centre, Residuals, Start, Width
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, telling_apart
from viz.kit.data.rounding import zeroed
from viz.kit.steps import StartStep, Step, Steps
from viz.kit.working.expressions import MOST_TERMS, added, call, exact, num, squares
from viz.kit.working.lines import Fold, Formula, PointTable, Remark, Working, origin_remarks
from viz.kit.working.phrases import change
from viz.kit.working.questions import ClickOnPlot, MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.gaussian.model import Gaussian

_SETTLED = 1e-5  # of σ: nearer to its best than this, a slope is lost in the digits shown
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


class Starting(StartStep[Gaussian, Start]):
    def sentence(self) -> str:
        lesson, (_, mu, sigma) = self.lesson, self.state
        values = counted(lesson.n, "value")
        if lesson.column.origin:
            values += f" of {lesson.column.name}"
        guess = f"μ = {lesson.located(mu)} and σ = {short(sigma)}"
        return f"Start from {guess}. The aim is the Gaussian that makes the {values} most likely."

    def working(self) -> Working:
        square = rf"\frac{{(x - {_MU})^2}}{{2 {_SIGMA}^2}}"
        yield Formula(rf"p(x) = \frac{{1}}{{{_SIGMA} \sqrt{{2 \pi}}}} \exp \left( - {square} \right)")
        yield Formula(rf"- \ln p(x) = \ln({_SIGMA} \sqrt{{2 \pi}}) + {square}")
        yield Remark("The loss L, or negative log-likelihood, is the sum of −ln p(x) over the points.")


class Measuring(Step[Gaussian, Residuals]):
    def sentence(self) -> str:
        error, loss = short(self.frame.measures["error"]), short(self.frame.measures["loss"])
        return f"Measure each point from μ. The squared error E is {error}, so the loss L is {loss}."

    def working(self) -> Working:
        frame, n, mu = self.frame, self.lesson.n, self.lesson.shown(self.frame.start.mu)
        r = _residuals(self.lesson, mu, MOST_TERMS)
        error, sigma = frame.measures["error"], num(frame.start.sigma, "model")
        yield Formula(rf"\change{{r}} = x - {_MU}, \quad E = \sum \change{{r}}^2")
        if n <= MOST_TERMS:
            yield Sum("E", squares(r, "change"), error)
        else:
            yield Sum("r₁", num(self.lesson.column.values[0]) - num(mu, "model"), r[0], "change")
            yield Remark(f"And so on, for all {n:,} points: E = {short(error)}.")
        loss = exact(n) * call("ln", sigma * num(math.sqrt(math.tau))) + num(error) / (exact(2) * sigma**2)
        yield _LOSS
        yield Sum("", loss, frame.measures["loss"])


class Centring(Step[Gaussian, Centre]):
    def sentence(self) -> str:
        lesson, mu = self.lesson, self.state.mu
        if self._settled():
            return f"μ matches the mean, {lesson.located(lesson.column.mean)}, so it has all but stopped."
        error, place = change(lesson.error(self.frame.start.mu), lesson.error(mu)), lesson.located(mu)
        return f"Step μ downhill, to {place}. In L, only the squared error depends on μ, and it {error}."

    def working(self) -> Working:
        (slope, mu), (_, old, sigma) = self.state, self.frame.start
        residuals, variance = added(self.frame.latest(Residuals).r, whole=-slope * sigma**2), num(sigma) ** 2
        yield Formula(r"\change{\text{slope}} = \frac{\mathrm{d}L}{\mathrm{d}\mu} = - \frac{\sum r}{\sigma^2}")
        if self._settled():
            yield Remark("The residuals add up to 0, as nearly as is shown, so the slope is 0.")
        else:
            step = exact(self.lesson.settings.eta) * num(slope, "change") * variance / exact(self.lesson.n)
            yield Sum("", exact(-1) * residuals / variance, slope, "change")
            yield Formula(rf"{_MU} \leftarrow \mu - \eta \times \change{{\text{{slope}}}} \times \sigma^2 / n")
            yield Sum("", num(old) - step, mu, "model")
        yield _WHY_MEAN

    def _settled(self) -> bool:
        return abs(self.frame.start.mu - self.lesson.column.mean) < _SETTLED * self.lesson.spread

    def question(self) -> Question | None:
        lesson, old, new = self.lesson, self.frame.now.mu, self.state.mu
        if abs(new - old) <= 0.05 * lesson.spread:
            return None
        mean = lesson.located(lesson.column.mean)
        return ClickOnPlot(
            "Click where μ will land on the curve of the error E.",
            plot="error",
            coordinates=("μ",),
            start=(old, lesson.error(old)),
            answer=(new, lesson.error(new)),
            why=f"It goes {short(lesson.settings.eta)} of the way to the mean, {mean}.",
        )


class Widening(Step[Gaussian, Width]):
    def sentence(self) -> str:
        frame, (target, variance) = self.frame, self._target_and_variance()
        loss = change(self.lesson.loss(frame.now.mu, frame.start.sigma), frame.measures["loss"])
        if self._settled():
            return f"σ² matches E/n, {short(self.state.error / self.lesson.n)}, so log σ has all but stopped. L {loss}."
        side, verb = ("below", "widens") if self.state.log_step > 0 else ("above", "narrows")
        return f"Step log σ downhill. σ² = {variance} is {side} E/n = {target}, so the curve {verb}. L {loss}."

    def working(self) -> Working:
        (error, slope, log_step, sigma), old, n = self.state, self.frame.start.sigma, exact(self.lesson.n)
        yield Formula(r"\change{\text{slope}} = \frac{\mathrm{d}L}{\mathrm{d} \ln \sigma} = n - \frac{E}{\sigma^2}")
        yield Sum("", n - num(error) / num(old) ** 2, 0.0 if self._settled() else slope, "change")
        if self._settled():
            yield Remark("The slope is 0, as nearly as is shown.")
        else:
            step = exact(-self.lesson.settings.eta) * num(slope, "change") / (n + num(error / old**2))
            yield Formula(r"\text{step} = - \eta \times \change{\text{slope}} \, / \, (n + E / \sigma^2)")
            yield Sum("", step, log_step)
            yield Sum("σ", num(old) * call("exp", num(log_step)), sigma, "model")
        yield _WHY_VARIANCE

    def question(self) -> Question | None:
        if self._settled():
            return None
        target, variance = self._target_and_variance()
        return MultipleChoice(
            "Will the curve get wider or narrower?",
            options=("Wider", "Narrower"),
            answer=int(self.state.log_step < 0),
            why=f"σ² heads from {variance} towards E/n = {target}.",
        )

    def _settled(self) -> bool:
        return abs(self.state.slope) < 2 * _SETTLED * self.lesson.n

    def _target_and_variance(self) -> tuple[str, str]:
        return telling_apart(self.state.error / self.lesson.n, self.frame.start.sigma**2)


def _residuals(lesson: Gaussian, mu: float, rows: int) -> Floats:
    """Of the first rows. A point at the mean has none, once μ has settled there."""
    x, mean, near = lesson.column.values[:rows], lesson.column.mean, _SETTLED * lesson.spread
    at_mean = zeroed(x - mean, lesson.spread + abs(mean)) == 0
    return np.where(at_mean & (abs(mu - mean) < near), 0.0, x - mu)


def _origin(frame: Frame[Gaussian]) -> Working:
    return origin_remarks(frame.program.column.name, frame.program.column.origin)


def _point_table(frame: Frame[Gaussian]) -> PointTable:
    """For the μ in this phase's sums: the new one, once σ is stepping."""
    x, sigma = frame.program.column.values, frame.start.sigma
    mu = frame.now.mu if isinstance(frame.state, Width) else frame.start.mu
    r, cost = _residuals(frame.program, mu, len(x)), gaussian_cost(x, mu, sigma)
    return PointTable({"x": x, "r": r, "r²": r**2, "p(x)": np.exp(-cost), "−ln p(x)": cost})


STEPS = Steps(Starting, [Measuring, Centring, Widening], above=_origin, point_table=_point_table)
