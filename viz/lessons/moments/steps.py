"""The steps of the running moments, in words and for a pencil."""

import math
from fractions import Fraction

import numpy as np

from algorithms.moments import Draw, Mean, Start, Variance
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, telling_apart
from viz.kit.data.rounding import zeroed
from viz.kit.steps import StartStep, Step, Steps
from viz.kit.working.expressions import MOST_TERMS, call, exact, num, total
from viz.kit.working.lines import Fold, Formula, PointTable, Remark, Working, origin_remarks
from viz.kit.working.phrases import change
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.moments.model import Moments

_MEAN = Formula(r"\model{\bar x} = \frac{1}{n} \sum x")
_VARIANCE = Formula(r"\text{variance} = \text{mean}(x^2) - \model{\bar x}^2")
_SPREAD = Formula(r"\text{variance} = \frac{1}{n} \sum (x - \model{\bar x})^2")
_MOST_PRODUCTS = 2


class Starting(StartStep[Moments, Start]):
    def sentence(self) -> str:
        source = self.lesson.samples.source
        return f"Start with no samples. They will come from {source}, and the aim is their mean and variance."

    def working(self) -> Working:
        yield _MEAN
        yield Remark("x is a sample, and n is how many there are. Their mean, or average, is x with a bar.")
        yield _SPREAD
        yield Remark("The variance is their average squared distance from the mean.")


class Drawing(Step[Moments, Draw]):
    def sentence(self) -> str:
        samples, x, n = self.lesson.samples, self.state.x, samples_drawn(self.frame)
        if len(x) == 1:
            taken = "Take row" if self.lesson.has_data else "Draw sample"
            return f"{taken} {n:,}: {samples.name} = {samples.located(x[0])}."
        taken = f"Take {len(x):,} more rows" if self.lesson.has_data else f"Draw {len(x):,} more samples"
        return f"{taken} at once, which makes {n:,}."

    def working(self) -> Working:
        x = self.state.x
        drawn = [self.lesson.samples.located(value) for value in x[:MOST_TERMS]]
        if len(x) > MOST_TERMS:
            drawn[3:] = ["…"]
        yield Remark(f"New: x = {', '.join(drawn)}")
        yield _MEAN
        yield _SPREAD


class Averaging(Step[Moments, Mean]):
    def sentence(self) -> str:
        size, n = len(self.frame.latest(Draw).x), samples_drawn(self.frame)
        if n == 1:
            return f"With one sample, the mean is that sample: {self.lesson.samples.located(self.state.mean)}."
        target = "the new sample" if size == 1 else "the mean of the new samples"
        old, new = telling_apart(*_means(self.frame, self.state))
        return f"Move the mean {Fraction(size, n)} of the way to {target}, from {old} to {new}."

    def working(self) -> Working:
        x, n, (before, mean) = self.frame.latest(Draw).x, samples_drawn(self.frame), _means(self.frame, self.state)
        old = num(before)
        if len(x) == 1:
            gap, pull = r"\change{x} - \bar x", num(x[0], "change") - old
        else:
            gap = r"\sum (\change{x} - \bar x)"
            pull = num(len(x) * self.lesson.samples.tidied(self.state.pull / len(x), n), "change")
        yield Formula(rf"\model{{\bar x}} \leftarrow \bar x + \frac{{{gap}}}{{n}}")
        yield Sum("", old + pull / exact(n), mean, "model")
        truth = self.lesson.samples.truth
        if truth is None:
            yield Remark("This distribution has no variance, so the mean has no standard error.")
            return
        yield Remark("With the true variance σ², the mean is typically out by:")
        yield Formula(r"\best{\text{standard error}} = \sqrt{\sigma^2 / n}")
        yield Sum("", call("√", num(truth.variance) / exact(n)), float(truth.mean_error(n)), "best")

    def question(self) -> Question | None:
        start, n, (old, mean) = self.frame.start, samples_drawn(self.frame), _means(self.frame, self.state)
        # The wrong answers move too far or too little, and the right one's place among them varies.
        answer = (start.t * start.t // 2) % 3
        options = [self.lesson.samples.tidied(old + (mean - old) * 2.0 ** (place - answer), n) for place in range(3)]
        digits = next((d for d in range(3, 9) if len({short(option, d) for option in options}) == 3), None)
        if not start.n or digits is None:
            return None
        size = n - start.n
        new = short(self.lesson.samples.tidied(old + self.state.pull / size, n), digits)
        drawn = f"sample {n:,} is {new}" if size == 1 else f"{size:,} more average {new}"
        return MultipleChoice(
            f"The mean of {counted(start.n, 'sample')} is {short(old, digits)}, and {drawn}. What is the new mean?",
            options=[short(option, digits) for option in options],
            answer=answer,
            why=f"It moves {Fraction(size, n)} of the way to {new}.",
        )


class Spreading(Step[Moments, Variance]):
    def sentence(self) -> str:
        start, n = self.frame.start, self.state.n
        if n == 1:
            return "One sample has no spread about its own mean, so the variance is 0."
        moved = change(start.S / start.n, self.state.variance)
        return f"Update S, the sum of squared distances from the mean, and divide it by {n:,}. The variance {moved}."

    def working(self) -> Working:
        samples, variance = self.lesson.samples, self.state.variance
        _, mean = _means(self.frame, self.frame.latest(Mean))
        naive = float(samples.naive[samples.batches_in(self.state.n)])
        why = Remark("Far from zero, both terms are huge and nearly equal, so rounding can swamp their difference.")
        raw = f"On the raw numbers, a computer makes that {short(naive)}"
        if abs(naive - variance) > 1e-4 * variance > 0:  # this is the news, so it goes where it is seen at once
            yield _VARIANCE
            yield Remark(f"{raw}, which is wrong. So the code does this:")
            yield from self._update()
            yield why
            return
        mean_square = num(variance + mean**2) if variance else num(mean) ** 2
        yield from self._update()
        yield Remark("One bracket has the old mean, to allow for the mean having moved. A short cut gives the same:")
        yield _VARIANCE
        yield Sum("", mean_square - num(mean, "model") ** 2, variance, "model")
        yield Fold("Why the code avoids this short cut", [why, Remark(f"{raw}.")])

    def _update(self) -> Working:
        start, x, (n, added, S, variance) = self.frame.start, self.frame.latest(Draw).x, self.state
        before, after = _means(self.frame, self.frame.latest(Mean))
        spread, old, new = num(added, "change"), num(before), num(after, "model")
        if len(x) <= _MOST_PRODUCTS:
            spread = total((num(value, "change") - old) * (num(value, "change") - new) for value in x)
        over = r"\sum " if len(x) > 1 else ""
        yield Formula(
            rf"S \leftarrow S + {over}(\change{{x}} - \bar x_{{\text{{old}}}})(\change{{x}} - \model{{\bar x}})"
        )
        yield Sum("", num(start.S) + spread, S)
        yield Sum("variance", num(S) / exact(n), variance, "model")

    def question(self) -> Question | None:
        start, (n, added, _, variance) = self.frame.start, self.state
        if start.n <= 1 or math.isclose(variance, start.S / start.n, rel_tol=1e-7):
            return None
        each, old = telling_apart(float(zeroed(added, start.S)) / (n - start.n), start.S / start.n)
        return MultipleChoice(
            "Will the variance rise or fall?",
            options=("Rise", "Fall"),
            answer=int(variance < start.S / start.n),
            why=f"S gains {each} for each new sample, against {old} for each earlier one.",
        )


def samples_drawn(frame: Frame[Moments]) -> int:
    """How many samples have been drawn, this iteration's included."""
    drawn = frame.find(Draw)
    return frame.start.n + (len(drawn.x) if drawn else 0)


def _means(frame: Frame[Moments], moved: Mean) -> tuple[float, float]:
    """Before and after this iteration's samples."""
    samples = frame.program.samples
    return samples.tidied(frame.start.mean, frame.start.n), samples.tidied(moved.mean, samples_drawn(frame))


def _origin(frame: Frame[Moments]) -> Working:
    return origin_remarks(frame.program.samples.name, frame.program.samples.origin)


def _point_table(frame: Frame[Moments]) -> PointTable:
    x, n = frame.program.samples.values, samples_drawn(frame)
    gaps = zeroed(x - frame.now.mean, frame.program.samples.sizes[frame.program.samples.batches_in(n)])
    columns = {"x": x, "x²": x * x, "x − mean": gaps, "taken": np.where(np.arange(len(x)) < n, "yes", "")}
    return PointTable(columns, range(frame.start.n, n))


STEPS = Steps(Starting, [Drawing, Averaging, Spreading], above=_origin, point_table=_point_table)
