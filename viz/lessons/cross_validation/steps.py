"""The steps of cross-validation, in words and for a pencil."""

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.cross_validation import Average, Choose, Draw, Fit, Hold, Score, Test
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short, subscripted
from viz.kit.steps import StartStep, Step, Steps
from viz.kit.working.expressions import MOST_TERMS, added, num, squares
from viz.kit.working.lines import Formula, PointTable, Remark, Working, and_so_on
from viz.kit.working.phrases import change
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.cross_validation.fit_working import (
    MOST_WORKED,
    curve_name,
    fit_working,
    guess,
    model_working,
    weights_working,
)
from viz.lessons.cross_validation.model import AnyStart, CrossValidation
from viz.lessons.cross_validation.sample_steps import Drawing, Refitting, Splitting

_MOST_RESIDUALS = 3


class Starting(StartStep[CrossValidation, AnyStart]):
    def sentence(self) -> str:
        lesson = self.lesson
        if lesson.sampling:
            return f"The true curve is known, so each degree can be fitted to {lesson.k} fresh samples from it."
        folds = lesson.folds
        how = "at random" if lesson.settings.shuffle else "in order"
        if locked := len(folds.test_rows):
            return f"Lock away {counted(locked, 'test point')}. Deal the other {folds.n:,} {how} into {folds.k} folds."
        return f"Deal the {folds.n:,} points {how} into {folds.k} groups, called folds."

    def edit_sentence(self) -> str:
        if self.lesson.sampling:
            return self.changes_in_words()
        return f"{self.changes_in_words()} The scores so far have been worked out again."

    def working(self) -> Working:
        yield from model_working(self.lesson.points)
        if self.lesson.sampling:
            yield Formula(r"\text{noise} = \sigma^2")
            yield Remark("σ is how far points typically scatter from the true curve.")
            yield Sum("noise", num(self.lesson.samples.sigma) ** 2, self.lesson.samples.sigma**2)
        else:
            yield Remark("To choose the degree, each fold in turn is hidden from the fit, and then used to score it.")


class Holding(Step[CrossValidation, Hold]):
    def sentence(self) -> str:
        (degree, fold), folds = self.state, self.lesson.folds
        size = folds.sizes[fold]
        begin = "Degree" if fold or not degree else "Go up to degree"
        return (
            f"{begin} {degree}: hold out fold {fold + 1} of {folds.k}. "
            f"That hides {counted(size, 'point')}, and leaves {folds.n - size:,} to train on."
        )

    def working(self) -> Working:
        points, rows = self.lesson.points, self.lesson.folds.held_rows(self.state.fold)
        yield Remark("Held out:")
        for row in rows[:MOST_TERMS]:
            yield Remark(f"point {row + 1:,}, at ({short(points.x[row], 6)}, {short(points.y[row], 6)})")
        yield from and_so_on(MOST_TERMS, len(rows), "point")

    def question(self) -> Question | None:
        degree, fold = self.lesson.turn(self.frame.now.t)
        if fold or not degree:
            return None
        old, new = self.lesson.folds.scores[degree - 1 : degree + 1].mean(axis=1)
        prompt = f"Will degree {degree} have a lower validation error than degree {degree - 1}?"
        why = f"Once every fold is scored, it {change(old, new)}. Only the training error is sure not to rise."
        return MultipleChoice(prompt, ("Lower", "No lower"), int(new >= old), why)


class Fitting(Step[CrossValidation, Fit]):
    def sentence(self) -> str:
        (degree, fold), folds = self.frame.latest(Hold), self.lesson.folds
        training = counted(folds.n - folds.sizes[fold], "training point")
        error = short(folds.training[degree, fold])
        return f"Fit {curve_name(degree)} to the {training}. Its mean squared error on them is {error}."

    def working(self) -> Working:
        folds = self.lesson.folds
        if folds.n > MOST_WORKED:
            yield from weights_working(self.lesson.points, self.state.w)
            return
        kept = folds.fold != self.frame.latest(Hold).fold
        yield from fit_working(self.lesson.points, folds.u[kept], folds.y[kept], self.state.w)


class Scoring(Step[CrossValidation, Score]):
    def sentence(self) -> str:
        held, score = counted(len(self.state.r), "held-out point"), short(self.state.score)
        return f"Score the fit on the {held}, which it never saw. The mean squared error is {score}."

    def working(self) -> Working:
        rows = self.lesson.folds.held_rows(self.frame.latest(Hold).fold)
        yield from _scored(self.frame, rows, self.state.r, "score", self.state.score)

    def question(self) -> Question:
        training, score = self.lesson.folds.training[self.frame.latest(Hold)], self.state.score
        prompt = (
            f"The fit's error on its training points is {short(training)}. What will it score on the held-out ones?"
        )
        why = f"It scores {short(score)}. A fit tends to do worse on new points, but a fold can be an easy one."
        return MultipleChoice(prompt, ("Higher", "No higher"), int(score <= training), why)


def _scored(frame: Frame[CrossValidation], rows: Integers, r: Floats, name: str, score: float) -> Working:
    points = frame.program.points
    yield Formula(r"\change{r} = y - \model{\hat y}")
    for row, residual in zip(rows[:_MOST_RESIDUALS], r, strict=False):
        miss = num(points.y[row]) - guess(points.u[row], frame.now.w)
        yield Sum(subscripted("r", row + 1), miss, residual, "change")
    yield from and_so_on(_MOST_RESIDUALS, len(r), "point")
    yield Formula(rf"\text{{{name}}} = \text{{mean of }} \change{{r}}^2")
    yield Sum(name, squares(r, "change") / len(r), score)


class Averaging(Step[CrossValidation, Average]):
    def sentence(self) -> str:
        errors = self.state.errors
        words = f"Average the {self.lesson.k} scores."
        if len(errors) == 1:
            return f"{words} Degree 0 has a validation error of {short(errors[0])}."
        return f"{words} At degree {len(errors) - 1}, the validation error {change(errors[-2], errors[-1])}."

    def working(self) -> Working:
        table, errors = self.state
        training = self.lesson.folds.training[len(errors) - 1]
        yield Formula(r"\text{validation error} = \frac{1}{k} \sum \text{score}")
        yield Sum("validation", added(table[-1]) / self.lesson.k, errors[-1])
        yield Remark("The same mean, of each fit's error on its own training points:")
        yield Sum("training", added(training) / self.lesson.k, training.mean())


class Choosing(Step[CrossValidation, Choose]):
    def sentence(self) -> str:
        folds = self.lesson.folds
        points = f"the points of all {folds.k} folds" if len(folds.test_rows) else f"all {folds.n:,} points"
        return f"Choose degree {self.state.best}, which has the least validation error. Fit it again, to {points}."

    def working(self) -> Working:
        yield from fit_working(self.lesson.points, self.lesson.folds.u, self.lesson.folds.y, self.state.w)


class Testing(Step[CrossValidation, Test]):
    def sentence(self) -> str:
        points, error = counted(len(self.state.r), "test point"), short(self.state.test_error)
        if self.frame.start.t > self.lesson.last:
            return f"The error on the {points} is {error}. You changed the data after a look, so this is no fair test."
        return f"Unlock the {points}, and score the chosen fit on them, once. The test error is {error}."

    def working(self) -> Working:
        yield from _scored(self.frame, self.lesson.folds.test_rows, self.state.r, "test error", self.state.test_error)

    def question(self) -> Question:
        least, error = self.frame.latest(Average).errors.min(), self.state.test_error
        prompt = f"The winning validation error was {short(least)}. What will the test error be?"
        why = f"It is {short(error)}. A winning score tends to flatter, though any one test can go either way."
        return MultipleChoice(prompt, ("Higher", "No higher"), int(error <= least), why)


def _point_table(frame: Frame[CrossValidation]) -> PointTable:
    """The test points' y stays hidden until they are scored."""
    lesson, points, drawn = frame.program, frame.program.points, frame.find(Draw)
    y = drawn.y if drawn else points.y
    columns = {"x": points.x, "y": y}
    if frame.states[1:]:
        fitted = points.predict(points.x, frame.now.w)
        columns |= {"ŷ": fitted, "r": y - fitted}
    rescaled = {} if points.as_given else {"u": points.u}
    if lesson.sampling:
        return PointTable({**columns, **rescaled})
    folds, held = lesson.folds, frame.find(Hold)
    locked = folds.of_row == folds.k
    names = np.where(locked, "test", (folds.of_row + 1).astype(str))
    if frame.find(Test):
        return PointTable({"fold": names, **columns, **rescaled}, folds.test_rows.tolist())
    secret = {name: np.where(locked, "?", column.astype(object)) for name, column in columns.items() if name != "x"}
    lit = folds.held_rows(held.fold).tolist() if held and not frame.find(Choose) else []
    return PointTable({"fold": names, **columns, **(secret if locked.any() else {}), **rescaled}, lit)


STEPS = Steps[CrossValidation](
    Starting,
    [Holding, Fitting, Scoring, Averaging, Choosing, Testing, Drawing, Refitting, Splitting],
    point_table=_point_table,
)
