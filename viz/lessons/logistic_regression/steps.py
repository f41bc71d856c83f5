"""The steps of logistic regression, in words and for a pencil."""

import numpy as np

from algorithms.logistic_regression import Gradient, Loss, Pick, Probability, Score, Update
from algorithms.optimisers import Direction
from viz.engine.numbers import counted, percent, short, subscripted, vector
from viz.kit.classifier.lesson import report_of
from viz.kit.classifier.measures import losses, predictions, probabilities
from viz.kit.descent.questions import raised_or_lowered
from viz.kit.descent.steps import (
    direction_sentence,
    direction_sums,
    rate_working,
    steepest_weights,
    update_sum,
    uphill,
)
from viz.kit.steps import StartStep, Step, Steps
from viz.kit.working.lines import Fold, Formula, PointTable, Remark, Working, and_so_on, units_remarks
from viz.kit.working.phrases import change, in_units
from viz.kit.working.questions import MultipleChoice, Question
from viz.lessons.logistic_regression.model import AnyStart, LogisticRegression
from viz.lessons.logistic_regression.working import (
    Batch,
    LessonFrame,
    Point,
    feature_remarks,
    gradient_sums,
    loss_sums,
    point_losses,
    probability_sums,
    score_sums,
    without_rounding,
)

_MOST_LISTED = 3  # weights, in a sentence or a table
_BANDS = {0.2: "Below 0.2", 0.5: "From 0.2 up to 0.5", 0.8: "From 0.5 up to 0.8", np.inf: "0.8 or more"}
_DERIVATION = Fold(
    "Where this comes from",
    [
        Remark("By the chain rule, from a point's loss back through p and z:"),
        Formula(r"\frac{\mathrm{d}\ell}{\mathrm{d}p} = \frac{p - y}{p \, (1 - p)}"),
        Formula(r"\frac{\mathrm{d}p}{\mathrm{d}z} = p \, (1 - p), \quad \frac{\mathrm{d}z}{\mathrm{d}w} = x"),
        Remark("Multiply the three, and p(1 − p) cancels. That leaves (p − y) x."),
    ],
)


def model_text(lesson: LogisticRegression, start: AnyStart) -> str:
    """Empty if there are too many weights to list."""
    if start.w.ndim > 1 or len(start.w) > _MOST_LISTED:
        return ""
    return f"w = {vector(start.w)} and b = {short(float(start.b))}{in_units(lesson.units)}"


def _asked_about(frame: LessonFrame) -> Point:
    """Another point at each iteration."""
    batch = Batch(frame)
    return batch.point((frame.now.t - 1) % batch.size)


class Starting(StartStep[LogisticRegression, AnyStart]):
    def sentence(self) -> str:
        lesson, loss = self.lesson, short(self.frame.measures["error"])
        if not lesson.weights(self.state).any():
            chance = short(1 / len(lesson.problem.names), 3)
            return f"Start with every weight at 0, so every class has probability {chance}. The loss is {loss}."
        return f"Start from {model_text(lesson, self.state) or 'the given weights'}. The loss is {loss}."

    def edit_sentence(self) -> str:
        lesson, frame = self.lesson, self.frame
        if frame.changes.keys() != {"threshold"} or not lesson.problem.binary:
            return f"{self.changes_in_words()} The loss is {short(frame.measures['error'])}."
        (cleared, alarms), (missed, caught) = report_of(frame).training.confusion.tolist()
        found = f"It finds {caught:,} of the {counted(caught + missed, 'point')} of class {lesson.problem.names[1]}"
        others = f"wrongly includes {alarms:,} of the other {alarms + cleared:,}"
        return f"The threshold is now {short(lesson.threshold)}. {found}, and {others}. The weights have not changed."

    def working(self) -> Working:
        problem = self.lesson.problem
        yield Formula(r"z = \model{w} \cdot x + \model{b}")
        if problem.binary:
            yield Formula(r"p = \sigma(z) = \frac{1}{1 + \exp(-z)}")
            yield Remark(f"p is the probability of {problem.names[1]}. Those points have y = 1, and the rest y = 0.")
        else:
            yield Formula(r"p = \frac{\exp(z)}{\sum \exp(z)}")
            yield Remark("Each class has its own w and b, and so its own z and p.")
        yield from feature_remarks(self.frame)


class Picking(Step[LogisticRegression, Pick]):
    def sentence(self) -> str:
        batch = Batch(self.frame)
        if batch.size > 1:
            return f"Pick a batch of {counted(batch.size, 'point')}. Only they have a say in this step."
        point = batch.point(0)
        return f"Pick {point.name}, whose class is {self.lesson.problem.names[point.label]}."


class Scoring(Step[LogisticRegression, Score]):
    def sentence(self) -> str:
        names = self.lesson.problem.names
        if not self.lesson.problem.binary:
            return f"Give each point {len(names)} scores, one for each class. The highest is its predicted class."
        return f"Give each point a score, z. Above 0 it leans towards {names[1]}, and below 0 towards {names[0]}."

    def working(self) -> Working:
        yield from score_sums(self.frame)

    def question(self) -> Question | None:
        point, now = _asked_about(self.frame), self.frame.now
        if now.w.ndim > 1:
            return None
        z = float(point.x @ now.w + now.b)
        why = f"z = w·x + b = {short(z)}."
        options = "Above 0", "Exactly 0", "Below 0"
        return MultipleChoice(f"What will {point.name} score?", options, 1 - int(np.sign(z)), why, point.row, "answer")


class Squashing(Step[LogisticRegression, Probability]):
    def sentence(self) -> str:
        problem, point, p = self.lesson.problem, Batch(self.frame).point(0), self.state.p[0]
        if problem.binary:
            example = f"{point.name.capitalize()} gets p = {short(p, 3)}."
            return f"The sigmoid squashes each score into a probability of {problem.names[1]}. {example}"
        example = f"For {point.name}, the likeliest is {problem.names[p.argmax()]}, at {short(p.max(), 3)}."
        if (tied := int((p == p.max()).sum())) > 1:
            example = f"For {point.name}, {tied} classes tie as the likeliest, at {short(p.max(), 3)}."
        return f"The softmax turns each point's scores into probabilities that add up to 1. {example}"

    def working(self) -> Working:
        yield from probability_sums(self.frame)

    def question(self) -> Question | None:
        point = _asked_about(self.frame)
        z, p = self.frame.latest(Score).z[point.place], self.state.p[point.place]
        if np.ndim(z):
            names, why = self.lesson.problem.names, f"The softmax keeps the order of the scores: p = {vector(p, 3)}."
            if (z == z.max()).sum() > 1 or len(names) > 5:
                return None
            prompt = f"{point.name.capitalize()} scores {vector(z, 3)}. Which class will be the likeliest?"
            return MultipleChoice(prompt, names, int(p.argmax()), why, point.row)
        band = next(place for place, top in enumerate(_BANDS) if p < top)
        prompt = f"{point.name.capitalize()} scores {short(z)}. What will its probability be?"
        why = f"p = {short(p)}. The sigmoid is 0.5 at 0, about 0.2 at −1.4, and about 0.8 at 1.4."
        return MultipleChoice(prompt, tuple(_BANDS.values()), band, why, point.row, "answer")


class MeasuringLoss(Step[LogisticRegression, Loss]):
    def sentence(self) -> str:
        mean = "Here L =" if Batch(self.frame).size == 1 else "The mean is L ="
        rule = "A point's loss is −ln of the probability given to its true class, so a sure mistake costs most."
        return f"{rule} {mean} {short(self.state.loss)}."

    def working(self) -> Working:
        yield from loss_sums(self.frame)

    def question(self) -> Question | None:
        points, p = Batch(self.frame).first(4), self.frame.latest(Probability).p
        each = point_losses(self.frame, points)
        worst = int(each.argmax())
        if len(points) < 2 or np.sort(each)[-2] > 0.95 * each[worst]:
            return None
        if p.ndim == 1:
            options = [f"{one.name.capitalize()}: y = {one.label}, p = {short(p[one.place], 3)}" for one in points]
        else:
            options = [
                f"{one.name.capitalize()}: its class has p = {short(p[one.place, one.label], 3)}" for one in points
            ]
        given = f"The true class of {points[worst].name} was given {short(np.exp(-each[worst]), 3)}"
        why = f"{given}, the least of these. Its loss is {short(each[worst])}."
        return MultipleChoice("Which of these will have the largest loss?", options, worst, why, hide="answer")


class Differentiating(Step[LogisticRegression, Gradient]):
    def sentence(self) -> str:
        lesson, g = self.lesson, without_rounding(self.lesson.gradient(self.frame.states))
        pulls = "Each point pulls by r = p − y, so the worst pull hardest."
        if lesson.surface.ridge:
            pulls = "Each point pulls by r = p − y, and the ridge pulls the weights towards 0."
        if model_text(lesson, self.frame.start):
            return f"{pulls} The gradient is {vector(g[:-1])} for w and {short(g[-1])} for b."
        return f"{pulls} The gradient is steepest for {lesson.weight_name(int(np.abs(g).argmax()))}."

    def working(self) -> Working:
        yield from gradient_sums(self.frame)
        if self.lesson.problem.binary:
            yield _DERIVATION


class Directing(Step[LogisticRegression, Direction]):
    def sentence(self) -> str:
        return direction_sentence(self.lesson, self.state)

    def working(self) -> Working:
        yield Remark(f"g is the gradient, and this is iteration t = {self.frame.start.t:,}.")
        yield from direction_sums(self.frame, self.state, _MOST_LISTED)


class Updating(Step[LogisticRegression, Update]):
    def sentence(self) -> str:
        frame, loss = self.frame, self.frame.measures["error"]
        step = f"Step against {'that direction' if frame.find(Direction) else 'the gradient'}."
        if frame.find(Pick):
            return f"{step} The loss over all the training points is now {short(loss)}."
        right = percent(frame.measures["accuracy"])
        points = "training points" if self.lesson.problem.held else "points"
        return f"{step} The loss {change(frame.latest(Loss).loss, loss)}, with {right} of the {points} right."

    def working(self) -> Working:
        lesson, frame = self.lesson, self.frame
        old, new, along = map(without_rounding, (lesson.weights(frame.start), lesson.weights(frame.now), uphill(frame)))
        rate = yield from rate_working(lesson.descent, frame.start.t)
        shown = steepest_weights(lesson.gradient(frame.states))
        slope = "d" if lesson.descent.optimiser else r"\frac{\mathrm{d}L}{\mathrm{d}w}"
        yield Formula(rf"w \leftarrow w - \eta \, \change{{{slope}}}, \quad \text{{and the same for }} b")
        for j in shown:
            yield update_sum(lesson.weight_name(j), old[j], rate, along[j], new[j])
        yield from and_so_on(len(shown), len(new), "weight")
        if lesson.units.standardised and model_text(lesson, frame.now):
            w, b = lesson.in_data_units(*self.state)
            yield Remark(f"In the data's units, w = {vector(w)} and b = {short(float(b))}.")

    def question(self) -> Question | None:
        lesson, along = self.lesson, without_rounding(uphill(self.frame))
        choices = steepest_weights(along)
        j = choices[(self.frame.start.t - 1) % len(choices)]
        if not along[j]:
            return None
        old, new = lesson.weights(self.frame.start), np.append(*self.state)
        return raised_or_lowered(lesson.descent, lesson.weight_name(j), old[j], along[j], new[j])


def _point_table(frame: LessonFrame) -> PointTable:
    """For the weights that this iteration began with, since those are the ones in its sums."""
    lesson, problem, picked = frame.program, frame.program.problem, frame.find(Pick)
    values, labels, names = lesson.units.values, problem.classes, np.array(problem.names)
    z = lesson.scorer(frame.start)(values)
    p = probabilities(z)
    columns = {subscripted("x", column + 1): values[:, column] for column in dict.fromkeys(problem.pair)}
    if problem.binary:
        y = labels.astype(float)
        worked = {"z": z, "p": p, "ℓ": losses(z, labels), "r": p - y}
        columns["y"] = y
    else:
        own = np.eye(len(names))[labels]
        worked = {"its p": (p * own).sum(axis=1), "ℓ": losses(z, labels), "predicted": names[predictions(z)]}
        columns["class"] = names[labels]
    use = {"use": np.where(problem.is_held, "held out", "training")} if problem.held else {}
    lit = problem.training.places[picked.i].tolist() if picked else ()
    return PointTable({**columns, **worked, **use}, lit, answers=tuple(worked))


STEPS = Steps[LogisticRegression](
    Starting,
    [Picking, Scoring, Squashing, MeasuringLoss, Differentiating, Directing, Updating],
    above=units_remarks,
    point_table=_point_table,
)
