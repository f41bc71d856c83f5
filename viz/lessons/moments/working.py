"""The steps of the running moments, for a pencil."""

from fractions import Fraction

import numpy as np

from algorithms.moments import Draw, Mean, Variance
from viz.engine.frame import Frame
from viz.engine.numbers import short, telling_apart
from viz.kit.working.expressions import MOST_TERMS, call, exact, num, total
from viz.kit.working.lines import Fold, Formula, Line, PointTable, Remark
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.moments.definition import Moments
from viz.lessons.moments.sentences import seen

_MEAN = Formula(r"\model{\bar x} = \frac{1}{n} \sum x")
_VARIANCE = Formula(r"\text{variance} = \text{mean}(x^2) - \model{\bar x}^2")
_MOST_PRODUCTS = 2


def working(frame: Frame[Moments]) -> list[Line]:
    supply, n = frame.program.supply, seen(frame)
    lines: list[Line] = [Remark(f"Here the numbers are {supply.name}.")] * bool(supply.origin)
    match frame.state:
        case Draw(x):
            shown = x if len(x) <= MOST_TERMS else x[:3]
            drawn = ", ".join([*map(supply.located, shown), *["…"] * (len(shown) < len(x))])
            return [*lines, Remark(f"New: x = {drawn}"), _MEAN, _VARIANCE]
        case Mean():
            return [*lines, *_mean(frame, n)]
        case Variance():
            return [*lines, *_variance(frame, n)]
    return [*lines, _MEAN, _VARIANCE]


def _mean(frame: Frame[Moments], n: int) -> list[Line]:
    x, (pull, mean), old = frame.states[0].x, frame.state, num(frame.start.mean)
    one = len(x) == 1
    gap = r"\change{x} - \bar x" if one else r"\sum (\change{x} - \bar x)"
    lines: list[Line] = [
        Formula(rf"\model{{\bar x}} \leftarrow \bar x + \frac{{{gap}}}{{n}}"),
        Sum("", old + (num(x[0], "change") - old if one else num(pull, "change")) / exact(n), mean, "model"),
    ]
    truth = frame.program.supply.truth
    if truth is None:
        return [*lines, Remark("This distribution has no σ, so the mean has no standard error.")]
    return [
        *lines,
        Formula(r"\best{\text{standard error}} = \sqrt{\sigma^2 / n}"),
        Sum("", call("√", num(truth.variance) / exact(n)), float(truth.mean_error(n)), "best"),
    ]


def _variance(frame: Frame[Moments], n: int) -> list[Line]:
    supply, start, x = frame.program.supply, frame.start, frame.states[0].x
    (_, added, S, variance), mean = frame.state, frame.now.mean
    spread = num(added, "change")
    if len(x) <= _MOST_PRODUCTS:
        spread = total((new - num(start.mean)) * (new - num(mean, "model")) for new in (num(v, "change") for v in x))
    over = r"\sum " * (len(x) > 1)
    naive = float(supply.naive[supply.batches_in(n)])
    lost = bool(abs(naive - variance) > 1e-4 * variance > 0)
    update: list[Line] = [
        Formula(rf"S \leftarrow S + {over}(\change{{x}} - \bar x_{{\text{{old}}}})(\change{{x}} - \model{{\bar x}})"),
        Sum("", num(start.S) + spread, S),
        Sum("variance", num(S) / exact(n), variance, "model"),
    ]
    why = Remark("Far from zero, both terms are huge and nearly equal, so rounding can swamp their difference.")
    raw = f"On the raw numbers, a computer makes that {short(naive)}"
    if lost:  # this is the news, so it goes where it is seen without scrolling
        return [_VARIANCE, Remark(f"{raw}, which is wrong. So the code does this:"), *update, why]
    same = Sum("", num(variance + mean**2) - num(mean, "model") ** 2, variance, "model")
    return [*update, _VARIANCE, same, Fold("Why the code avoids this formula", [why, Remark(f"{raw}.")])]


def point_table(frame: Frame[Moments]) -> PointTable:
    x, n = frame.program.supply.values, seen(frame)
    columns = {"x": x, "x²": x * x, "x − mean": x - frame.now.mean, "taken": np.where(np.arange(len(x)) < n, "yes", "")}
    return PointTable(columns, range(frame.start.n, n))


def question(frame: Frame[Moments]) -> Question | None:
    start, n = frame.start, seen(frame)
    match frame.upcoming:
        case Mean(pull, mean) if start.n and pull:
            # The wrong answers move too far or too little, and the right one's place among them varies.
            answer = (start.t * start.t // 2) % 3
            options = [start.mean + (mean - start.mean) * 2.0 ** (place - answer) for place in range(3)]
            digits = next((d for d in range(3, 9) if len({short(option, d) for option in options}) == 3), None)
            if digits is None:
                return None
            size, new = n - start.n, short(start.mean + pull / (n - start.n), digits)
            drawn = f"sample {n:,} is {new}" if size == 1 else f"{size:,} more average {new}"
            prompt = f"The mean of {start.n:,} is {short(start.mean, digits)}, and {drawn}. What is the new mean?"
            why = f"It moves {Fraction(size, n)} of the way to {new}."
            return MultipleChoice(prompt, [short(option, digits) for option in options], answer, why)
        case Variance(_, added, _, variance) if start.n > 1 and variance != start.S / start.n:
            each, old = telling_apart(added / (n - start.n), start.S / start.n)
            why = f"S gains {each} for each new sample, against {old} for each earlier one."
            return MultipleChoice(
                "Will the variance rise or fall?", ("Rise", "Fall"), int(variance < start.S / start.n), why
            )
    return None
