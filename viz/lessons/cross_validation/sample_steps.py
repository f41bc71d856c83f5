"""The steps that split a degree's error into bias², variance and noise."""

import numpy as np

from algorithms.cross_validation import Draw, Refit, Split
from viz.engine.numbers import counted, short, telling_apart
from viz.kit.steps import Step
from viz.kit.working.expressions import added, num
from viz.kit.working.lines import Formula, Remark, Working
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.cross_validation.fit_working import curve_name, fit_working
from viz.lessons.cross_validation.model import CrossValidation

_SAMPLES_ASKED = 2


class Drawing(Step[CrossValidation, Draw]):
    def sentence(self) -> str:
        degree, sample, y = self.state
        return (
            f"Degree {degree}: draw sample {sample + 1} of {self.lesson.k}. "
            f"Its {counted(len(y), 'point')} have the same x as ever, and their own noise."
        )

    def working(self) -> Working:
        yield Formula(r"y = f(x) + \text{random scatter}")
        yield Remark(f"f is the true curve. The scatter's typical size is σ = {short(self.lesson.samples.sigma)}.")


class Refitting(Step[CrossValidation, Refit]):
    def sentence(self) -> str:
        degree, sample, _ = self.frame.latest(Draw)
        words = f"Fit {curve_name(degree)} to this sample"
        return f"{words}, and lay it over the {counted(sample, 'fit')} before it." if sample else f"{words}."

    def working(self) -> Working:
        yield from fit_working(self.lesson.points, self.lesson.points.u, self.frame.latest(Draw).y, self.state.w)

    def question(self) -> Question | None:
        """For a degree's first few samples."""
        if self.frame.latest(Draw).sample >= _SAMPLES_ASKED:
            return None
        fitted, true = self.state.curves[-1, -1], self.lesson.samples.truth[-1]
        old, new = telling_apart(true, fitted)
        prompt = "At the right-hand end, will this sample's fit be above the true curve?"
        why = f"There the true curve is at {old}, and the fit at {new}. A fit sees only its sample's points."
        return MultipleChoice(prompt, ("Above", "Not above"), int(fitted <= true or old == new), why)


class Splitting(Step[CrossValidation, Split]):
    def sentence(self) -> str:
        parts = self.lesson.samples.tidied(self.state.parts[-1])
        bias2, variance, noise = map(short, parts)
        return (
            f"At degree {len(self.state.parts) - 1}, bias² {bias2}, variance {variance} and noise {noise} "
            f"add up to an error of {short(parts.sum())}."
        )

    def working(self) -> Working:
        samples, curves = self.lesson.samples, self.frame.latest(Refit).curves
        parts, places = samples.tidied(self.state.parts[-1]), curves.shape[1]
        yield Formula(r"\text{error} = \text{bias}^2 + \text{variance} + \text{noise}")
        yield Sum("error", added(parts), float(np.sum(parts)))
        yield Remark(f"As a check, these fits score {short(samples.measured_error(curves))} on new noisy points.")
        yield Formula(r"\text{bias}^2 = \text{mean of } (\text{average fit} - f)^2")
        yield Sum("bias²", num(parts[0] * places) / places, parts[0])
        yield Formula(r"\text{variance} = \text{mean of } (\hat y - \text{average fit})^2")
        yield Sum("variance", num(parts[1] * curves.size) / curves.size, parts[1])
        yield Remark(f"f is the true curve. Both means are over {places} evenly spaced values of x.")

    def question(self) -> Question:
        bias2, variance, _ = self.lesson.samples.tidied(self.state.parts[-1])
        why = (
            f"Bias² is {short(bias2)}: how far the fits miss the true curve together. "
            f"Variance is {short(variance)}: how far they differ from each other."
        )
        options = "Bias² is larger", "It is not"
        return MultipleChoice(
            "Look at these fits. Is bias² larger than variance?", options, int(bias2 <= variance), why
        )
