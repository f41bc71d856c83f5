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

_SETTLED = 1e-5  # of σ: nearer to its best than this, a gap is lost in the digits shown
_MU, _SIGMA = r"\model{\mu}", r"\model{\sigma}"
_LOSS = Formula(rf"L = n \ln({_SIGMA} \sqrt{{2 \pi}}) + \frac{{E}}{{2 {_SIGMA}^2}}")
_WHY_MEAN = Fold(
    "Why the best μ is the mean",
    [
        Remark("At the lowest point of L, its slope is 0. The slope along μ is:"),
        Formula(r"\frac{\mathrm{d}L}{\mathrm{d}\mu} = - \frac{\sum r}{\sigma^2}"),
        Remark("That is 0 when the residuals add up to 0, whatever σ is:"),
        Formula(r"\sum (x - \mu) = 0 \quad \Rightarrow \quad \best{\mu} = \frac{1}{n} \sum x"),
        Remark("So η = 1 would get there at once. A smaller η lets you watch the likelihood rise."),
    ],
)
_WHY_VARIANCE = Fold(
    "Where this step comes from",
    [
        Remark("At the lowest point of L, its slope is 0. Along ln σ, that gives:"),
        Formula(r"n - \frac{E}{\sigma^2} = 0 \quad \Rightarrow \quad \best{\sigma^2} = \frac{E}{n}"),
        Remark(
            "The gap is the difference between E/n and σ², as a share of their sum. Close to the best σ, it is nearly "
            "the distance from ln σ to its best value. It is never more, so the step cannot overshoot."
        ),
        Remark("Multiplying by exp(η × gap) adds η × gap to ln σ, and keeps σ above 0."),
    ],
)


class Starting(StartStep[Gaussian, Start]):
    def sentence(self) -> str:
        lesson, (_, mu, sigma) = self.lesson, self.state
        values = counted(lesson.n, "value")
        if lesson.column.origin:
            values += f" of {lesson.column.name}"
        guess = f"centre μ = {lesson.located(mu)} and width σ = {short(sigma)}"
        return f"Guess a bell curve with {guess}. The aim is the one that makes the {values} most likely."

    def working(self) -> Working:
        square = rf"\frac{{(x - {_MU})^2}}{{2 {_SIGMA}^2}}"
        yield Formula(rf"p(x) = \frac{{1}}{{{_SIGMA} \sqrt{{2 \pi}}}} \exp \left( - {square} \right)")
        yield Remark("p(x) is the curve's height at a value x. The likelihood is all the points' heights multiplied.")
        yield Formula(rf"- \ln p(x) = \ln({_SIGMA} \sqrt{{2 \pi}}) + {square}")
        yield Remark("The loss L adds up −ln p(x) over the points. So the least L is the maximum likelihood.")


class Measuring(Step[Gaussian, Residuals]):
    def sentence(self) -> str:
        error, loss = short(self.frame.measures["error"]), short(self.frame.measures["loss"])
        return f"Take μ from each point to get the residuals r. Their squares add up to E = {error}, so L is {loss}."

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
        share = short(lesson.settings.eta)
        return f"Move μ {share} of the way to the mean, which takes it to {place}. The squared error E {error}."

    def working(self) -> Working:
        (slope, mu), (_, old, sigma), n = self.state, self.frame.start, self.lesson.n
        whole = -slope * sigma**2
        yield Formula(r"\change{\text{gap}} = \best{\text{mean}} - \mu = \frac{1}{n} \sum r")
        if self._settled():
            yield Remark("The residuals add up to 0, as nearly as is shown, so the gap is 0.")
        else:
            yield Sum("", added(self.frame.latest(Residuals).r, whole=whole) / exact(n), whole / n, "change")
            yield Formula(rf"{_MU} \leftarrow \mu + \eta \times \change{{\text{{gap}}}}")
            yield Sum("", num(old) + exact(self.lesson.settings.eta) * num(whole / n, "change"), mu, "model")
            yield Remark("The step size η is a setting: the share of the gap to close.")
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
            hide="answer",
        )


class Widening(Step[Gaussian, Width]):
    def sentence(self) -> str:
        frame, (target, variance) = self.frame, self._target_and_variance()
        loss = change(self.lesson.loss(frame.now.mu, frame.start.sigma), frame.measures["loss"])
        if self._settled():
            return f"σ² matches E/n, {short(self.state.error / self.lesson.n)}, so σ has all but stopped. L {loss}."
        side, verb = ("below", "widens") if self.state.log_step > 0 else ("above", "narrows")
        return f"σ² = {variance} is {side} its best value, E/n = {target}, so the curve {verb}. The loss L {loss}."

    def working(self) -> Working:
        (error, _, log_step, sigma), old, eta = self.state, self.frame.start.sigma, self.lesson.settings.eta
        best = error / self.lesson.n
        yield Sum("E/n", num(error) / exact(self.lesson.n), best, "best")
        yield Formula(r"\change{\text{gap}} = (\best{E/n} - \sigma^2) \, / \, (\best{E/n} + \sigma^2)")
        if self._settled():
            yield Remark("The gap is 0, as nearly as is shown.")
        else:
            gap, target, variance = log_step / eta, num(best, "best"), num(old) ** 2
            yield Sum("", (target - variance) / (target + variance), gap, "change")
            yield Formula(rf"{_SIGMA} \leftarrow \sigma \times \exp(\eta \times \change{{\text{{gap}}}})")
            yield Sum("", num(old) * call("exp", exact(eta) * num(gap, "change")), sigma, "model")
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
            hide="answer",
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
