"""The perceptron's steps, in words and for a pencil."""

import numpy as np

from algorithms.perceptron import Gradient, Mistakes, Pick, Pocket, PocketStart, Test, Update
from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.kit.steps import StartStep, Step, Steps
from viz.kit.working.expressions import exact, num
from viz.kit.working.lines import MOST_TABLE_ROWS, Fold, Formula, PointTable, Remark, Working, units_remarks
from viz.kit.working.phrases import in_units
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.perceptron.boundary import boundary_working
from viz.lessons.perceptron.model import AnyStart, Perceptron, wrong_now
from viz.lessons.perceptron.working import (
    by_class,
    gradient_text,
    listed,
    numbered,
    old_line,
    only_rounding,
    over_wrong,
    pencil_scores,
    points_wrong,
    same_name,
    score_sum,
    shown_gradient,
    shown_score,
    signed,
    weights_text,
)

_MOST_RECOUNTED = 5000  # points; to count more at each update would make a trace's time grow as their square
_BIAS = Fold(
    "The bias is a weight too",
    [
        Remark("Give every point one more input, x₀, which is always 1, and call its weight b. Then w's rule is b's:"),
        Formula(r"b \leftarrow b + \eta \, y \, x_0 = b + \eta \, y"),
    ],
)
_AS_DESCENT = Fold(
    "This is stochastic gradient descent",
    [
        Remark("The batch rule descends on an error E, to which each wrong point adds:"),
        Formula(r"-y \, (w \cdot x + b)"),
        Remark("That has gradient −yx for w and −y for b. One step against it, for this point alone, is this update."),
    ],
)


class Starting(StartStep[Perceptron, AnyStart]):
    def sentence(self) -> str:
        w, b = old_line(self.frame)
        if not w.any() and not b:
            return "Start from w = 0 and b = 0. There is no boundary yet, and every point counts as wrong."
        guess = f"weights w = {listed(w)} and bias b = {short(b)}{in_units(self.lesson.units)}"
        return f"Start from a first guess: {guess}, with {points_wrong(self.frame)}."

    def working(self) -> Working:
        row = self.lesson.first_row
        more = r"+ \cdots" if self.lesson.width > 2 else ""
        yield Formula(rf"s = \model{{w_1}} x_1 + \model{{w_2}} x_2 {more} + \model{{b}}")
        yield Remark("A point has inputs x, and a class y of +1 or −1. The guess is +1 if its score s is above 0.")
        if row is None or self.frame.step:
            return
        x, y, (w, _) = self.lesson.X[row], self.lesson.y[row], old_line(self.frame)
        yield Remark(f"The first weights are chosen to get point {row + 1:,} right:")
        yield Formula(r"\model{w} = y \, \change{x}, \quad \model{b} = y")
        for j, name in enumerate(numbered("w", self.lesson)):
            yield Sum(name, exact(y) * num(x[j], "change"), w[j], "model")


class Picking(Step[Perceptron, Pick]):
    def sentence(self) -> str:
        i, classes = self.state.i, self.lesson.classes
        label, name = signed(classes.y[i]), classes.names[classes.sides[i]]
        if not same_name(name, label):
            label += f" ({name})"
        x = listed(self.lesson.X[i]) + in_units(self.lesson.units)
        return f"Pick point {i + 1:,}, at x = {x}, with y = {label}."

    def working(self) -> Working:
        yield Formula(r"\hat y = \mathrm{sign}(\model{w} \cdot \change{x} + \model{b})")
        yield Remark("The guess ŷ is +1 if the score in brackets is above 0, and −1 if it is below.")


class Testing(Step[Perceptron, Test]):
    def sentence(self) -> str:
        i, score = self.state.i, shown_score(self.frame, self.state)
        has_line = self.frame.start.w.any()
        if self.lesson.y[i] * score > 0:
            verdict = f"on its own side of the {self.lesson.boundary}." if has_line else "classed rightly."
            verdict += " Nothing changes."
        elif score:
            verdict = f"on the wrong side of the {self.lesson.boundary}." if has_line else "classed wrongly."
        else:
            verdict = "on neither side, which counts as wrong."
        if only_rounding(self.frame, i, score):
            return f"Point {i + 1:,} scores 0 but for rounding, which puts it on its own side. By hand it is wrong."
        return f"Point {i + 1:,} scores {short(score)}, so it is {verdict}"

    def working(self) -> Working:
        x, y = self.lesson.X[self.state.i], self.lesson.y[self.state.i]
        score = shown_score(self.frame, self.state)
        yield Formula(r"s = \model{w} \cdot \change{x} + \model{b}")
        if only_rounding(self.frame, self.state.i, score):
            yield Sum("s", score_sum(x, *old_line(self.frame)), 0.0)
            yield Remark("The computer rounds in binary, which leaves just enough to make no update.")
            return
        yield Sum("s", score_sum(x, *old_line(self.frame)), score)
        yield Formula(r"\text{wrong if } \; \change{y} \, s \le 0")
        yield Sum("y s", exact(y, "change") * num(score), y * score, remark="> 0" if y * score > 0 else "≤ 0")

    def question(self) -> Question | None:
        i, score = self.state.i, shown_score(self.frame, self.state)
        if only_rounding(self.frame, i, score):  # a pencil and the computer disagree
            return None
        wrong = self.lesson.y[i] * score <= 0
        why = f"Its score is {short(score)} and y is {signed(self.lesson.y[i])}, so y × s {'≤' if wrong else '>'} 0."
        prompt = f"Will point {i + 1:,} cause an update?"
        return MultipleChoice(prompt, options=("Yes", "No"), answer=0 if wrong else 1, why=why, hide="answer")


class FindingMistakes(Step[Perceptron, Mistakes]):
    def sentence(self) -> str:
        return f"Find the mistakes: {points_wrong(self.frame)}, with error E = {short(self.frame.measures['error'])}."

    def working(self) -> Working:
        frame = self.frame
        yield Formula(r"E = -\sum_{\text{wrong}} y \, (\model{w} \cdot x + \model{b})")
        if len(self.lesson.y) <= MOST_TABLE_ROWS and frame.measures["errors"]:
            scores = over_wrong(frame, pencil_scores(self.lesson.X, *old_line(frame)))
            yield Sum("E", scores, frame.measures["error"])
            yield from by_class(frame)


class FindingGradient(Step[Perceptron, Gradient]):
    def sentence(self) -> str:
        return f"Add up −yx and −y over the wrong points. {gradient_text(self.frame)}."

    def working(self) -> Working:
        frame, X, (dw, db) = self.frame, self.lesson.X, shown_gradient(self.frame)
        yield Formula(r"\change{\frac{\mathrm{d}E}{\mathrm{d}w}} = -\sum_{\text{wrong}} y \, x")
        if len(X) <= MOST_TABLE_ROWS and frame.measures["errors"]:
            for j, name in enumerate(numbered("w", self.lesson)):
                yield Sum(f"dE/d{name}", over_wrong(frame, X[:, j]), dw[j], "change")
        positives = (frame.measures["errors"] - db) / 2
        why = "Each wrong point adds −y(w·x + b) to E. Raising w by 1 changes that by −yx, and raising b by 1, by −y."
        yield Formula(r"\change{\frac{\mathrm{d}E}{\mathrm{d}b}} = -\sum_{\text{wrong}} y")
        yield Sum("dE/db", exact(-1) * (exact(positives) - exact(positives + db)), db, "change")
        yield from by_class(frame)
        yield Fold("Where this comes from", [Remark(why)])


class Updating(Step[Perceptron, Update]):
    def sentence(self) -> str:
        w, b = self.lesson.shown(*self.state)
        action = "Step against the gradient" if self.lesson.rule == "batch" else "Add ηyx to w and ηy to b"
        said = f"{action}. Now {weights_text(self.lesson, w, b)}"
        if self.lesson.rule == "online" and len(self.lesson.y) > _MOST_RECOUNTED:
            return f"{said}."
        return f"{said}, with {points_wrong(self.frame)}."

    def working(self) -> Working:
        return self._against_gradient() if self.lesson.rule == "batch" else self._towards_point()

    def _towards_point(self) -> Working:
        lesson, tested = self.lesson, self.frame.latest(Test)
        (old_w, old_b), (w, b) = old_line(self.frame), lesson.shown(*self.state)
        x, push = lesson.X[tested.i], exact(lesson.settings.eta) * exact(lesson.y[tested.i], "change")
        verdict = "(still wrong)" if wrong_now(self.frame)[tested.i] else "(now right)"
        yield Formula(r"w \leftarrow w + \eta \, \change{y \, x}")
        for j, name in enumerate(numbered("w", self.lesson)):
            yield Sum(name, num(old_w[j]) + push * num(x[j], "change"), w[j], "model")
        yield Formula(r"b \leftarrow b + \eta \, \change{y}")
        yield Sum("b", num(old_b) + push, b, "model")
        yield Remark(f"Point {tested.i + 1:,} scored {short(shown_score(self.frame, tested))}. With the new weights:")
        yield Sum("s", score_sum(x, w, b), float(pencil_scores(x, w, b)), remark=verdict)
        yield _BIAS
        yield _AS_DESCENT

    def _against_gradient(self) -> Working:
        (old_w, old_b), (w, b) = old_line(self.frame), self.lesson.shown(*self.state)
        (dw, db), eta = shown_gradient(self.frame), exact(self.lesson.settings.eta)
        yield Formula(r"w \leftarrow w - \eta \, \change{\frac{\mathrm{d}E}{\mathrm{d}w}}")
        for j, name in enumerate(numbered("w", self.lesson)):
            yield Sum(name, num(old_w[j]) - eta * num(dw[j], "change"), w[j], "model")
        yield Formula(r"b \leftarrow b - \eta \, \change{\frac{\mathrm{d}E}{\mathrm{d}b}}")
        yield Sum("b", num(old_b) - eta * num(db, "change"), b, "model")

    def question(self) -> Question | None:
        gradient = self.frame.find(Gradient)
        if gradient is None:
            return None
        why = f"{gradient_text(self.frame)}, and each moves against its own."
        answer = {1: 0, -1: 1, 0: 2}[int(np.sign(-gradient.db))]
        return MultipleChoice("What will b do?", options=("Rise", "Fall", "Stay"), answer=answer, why=why)


class Pocketing(Step[Perceptron, Pocket]):
    def sentence(self) -> str:
        start = self.frame.start
        assert isinstance(start, PocketStart)
        errors, before, shape = self.state.errors, start.best.errors, self.lesson.boundary
        if errors < before:
            return f"With {errors:,} wrong, this {shape} beats the pocket's {before:,}, and takes its place."
        return f"With {errors:,} wrong, this {shape} is no better than the pocket's {before:,}. The pocket stays."

    def working(self) -> Working:
        yield Formula(r"\best{\text{pocket}} \leftarrow (\model{w}, \model{b}) \; \text{ if fewer are wrong}")


def _point_table(frame: Frame[Perceptron]) -> PointTable:
    lesson, wrong = frame.program, wrong_now(frame)
    unit = " (std.)" if lesson.units.standardised else ""
    columns = {
        **{name + unit: x for name, x in zip(numbered("x", lesson), lesson.X.T, strict=True)},
        "y": lesson.y,
        "score": pencil_scores(lesson.X, *lesson.shown(frame.now.w, frame.now.b)),
        "wrong?": np.where(wrong, "wrong", ""),
    }
    if picked := frame.find(Pick):
        return PointTable(columns, [picked.i], answers=("score", "wrong?"))
    return PointTable(columns, np.flatnonzero(wrong).tolist() if frame.states else [])


STEPS = Steps(
    Starting,
    [Picking, Testing, FindingMistakes, FindingGradient, Updating, Pocketing],
    above=units_remarks,
    below=boundary_working,
    point_table=_point_table,
)
