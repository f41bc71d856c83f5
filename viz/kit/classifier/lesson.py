"""A descent on the mean cross-entropy of a classifier's scores."""

from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from algorithms.arrays import Integers
from viz.engine.dataset import Needs
from viz.engine.frame import Frame
from viz.engine.history import Measures
from viz.engine.numbers import counted, percent, short
from viz.engine.program import State
from viz.engine.remembered import remembered
from viz.kit.classifier.measures import Assessment, assess
from viz.kit.classifier.problem import Problem, Rows, Scorer
from viz.kit.data.classes import ALL_CLASSES, MOST_COLOURS
from viz.kit.data.picking import batch_picker
from viz.kit.data.scaling import scaling_notice
from viz.kit.data.shown_columns import pair_controls
from viz.kit.descent.lesson import DescentLesson
from viz.kit.descent.remedies import Remedy
from viz.kit.lesson import Changes, Notice, Values
from viz.kit.parameters import Control

HISTORY_COLUMNS = {"error": "Loss", "accuracy": "Accuracy", "holdout_loss": "Held-out loss"}
_MOST_CLASSES_LISTED = 50


class Report(NamedTuple):
    training: Assessment
    held: Assessment | None


class ClassifierLesson(DescentLesson):
    """A subclass lists the `ClassifierSettings` and the descent's, with a `MeanBatchSize`. Its `__init__` sets:

        self.problem = Problem(self.data, self.settings, self.seed)
        objective = Objective(
            model="boundary", symbol="L", mean=True, rows=len(self.problem.training.X),
            loss=lambda w: assess(scorer_of(w), training).loss + penalty_of(w),  # these must not refer to `self`
            first=first_weights, usual_loss=self.problem.usual_loss, distance=3.0,
        )
        self.descent = Descent(objective, self.settings, usual_limit=5000, batches=self.settings, seed=self.seed,
                               boldness=the_automatic_eta)

    It writes `scorer` and `penalty`, and `weights` and `gradient` as flat arrays. Its generator takes
    `problem.training.X` and `.y`, and `self.picker()` if it has batches. Its `result` is its weights, by way of
    `problem.in_data_units`, and `self.scorecard(frame)`.

    The measures are "error" (the training loss, with no penalty) and "accuracy"; and with a hold-out, "holdout_loss"
    and "holdout_accuracy". Steps and scenes get the confusion matrices from `report_of(frame)`.
    """

    needs = Needs(("x₁", "x₂"), more=True, fewer=True, label=True, all_by_default=True)
    many_classes = True
    purpose = "classify"
    problem: Problem
    threshold = 0.5  # two classes: the least p at which class 1 is predicted
    _last_report: tuple[bytes, Report] | None = None

    @abstractmethod
    def scorer(self, start: State) -> Scorer:
        """The model that this Start holds. The plots call it on a few thousand rows for each frame."""

    def rough_scorer(self, start: State) -> Scorer:
        """For shading, which needs few digits."""
        return self.scorer(start)

    @abstractmethod
    def penalty(self, start: State) -> float:
        """What the ridge adds to the loss."""

    def picker(self) -> Callable[[int], Integers]:
        """A generator's `pick`, which counts the training rows. It takes a point that the user has clicked."""
        forced = self.inputs.forced_pick
        row = self.problem.training_row(forced[1]) if forced else None
        return batch_picker(self.descent.draws, (forced[0], row) if forced and row is not None else None)

    def picking(self, row: int) -> Changes:
        """What a click on a point does."""
        return {} if self.problem.is_held[row] else {"pick": row}

    def report(self, start: State) -> Report:
        """It reads all the data. Most steps leave the weights alone, so the last answer is kept."""
        last, weights = self._last_report, self.weights(start).tobytes()
        if last is None or last[0] != weights:
            scorer, training, held = self.to_assess(start)
            on_held = assess(scorer, held, self.threshold) if held else None
            last = self._last_report = weights, Report(assess(scorer, training, self.threshold), on_held)
        return last[1]

    def to_assess(self, start: State) -> tuple[Scorer, Rows, Rows | None]:
        """The model, with the training rows and any held-out ones in the form that it takes."""
        return self.scorer(start), self.problem.training, self.problem.held

    def excess(self, start: State) -> float:
        optimum = self.descent.objective.optimum
        return max(self.report(start).training.loss + self.penalty(start) - (optimum.loss if optimum else 0.0), 0.0)

    def measure(self, start: State, states: Sequence[object]) -> Measures:
        training, held = self.report(start)
        own = self.descent.measures(start.t, self.weights(start), self.excess(start))
        return {"error": training.loss, "accuracy": training.accuracy, **_held_out(held), **own}

    def scorecard(self, frame: Frame[Any]) -> Values:
        """The part of the result that every classifier has."""
        training, held = report_of(frame)
        values = {"loss": training.loss, "accuracy": training.accuracy, "confusion": training.confusion}
        return {**values, **_held_out(held), "classes": list(self.problem.names)}

    def standing(self, measures: Measures) -> str:
        """How many points it gets right; and how many a guess would, if that is nearly as many."""
        problem, accuracy, n = self.problem, measures["accuracy"], len(self.problem.training.X)
        if "holdout_accuracy" in measures:
            training, held = percent(accuracy), percent(measures["holdout_accuracy"])
            words = f"It gets {training} of the training points right, and {held} of the held-out ones."
            guessed = f"{percent(problem.commonest_share)} of the training points"
        else:
            words = f"It gets {round(accuracy * n):,} of the {counted(n, 'point')} right."
            guessed = f"{round(problem.commonest_share * n):,}"
        least = min(accuracy, measures.get("holdout_accuracy", 1))
        if problem.flatters(least) or accuracy <= problem.commonest_share:
            words += f" Always guessing the commonest class, {problem.commonest}, would get {guessed}."
        return words

    def arrival(self, measures: Measures) -> str:
        return f"The loss has settled at {short(measures['error'])}. {self.standing(measures)}"

    def reshapings(self) -> list[Remedy]:
        if self.problem.units.standardised or not self.problem.badly_scaled:
            return []
        why = "The columns are far from 0, or on a scale far from 1, so descent has to crawl along a narrow valley."
        return [Remedy({"standardise": True, "eta": None}, why)]

    def held_through(self, start: State, changes: Changes) -> Changes:
        """Moving a point must not change the units under the hand."""
        return {"standardise": self.problem.units.standardised}

    def warm(self, frame: Frame[Any]) -> None:
        super().warm(frame)
        report_of(frame)

    def controls(self) -> Mapping[str, Control]:
        classes = self.data.classes[:_MOST_CLASSES_LISTED]
        positive = Control(options=(ALL_CLASSES, *classes) if 2 < len(classes) <= MOST_COLOURS else classes)
        order = Control(hidden=not self.descent.stochastic)
        return {**super().controls(), **pair_controls(self.data), "positive": positive, "order": order}

    def notices(self) -> list[Notice]:
        """Standardising needs none, since the axes and the working say so."""
        units = self.problem.units
        if self.problem.badly_scaled and not units.standardised:
            return [scaling_notice(units, "The columns are far from 0, or on a scale far from 1, so it may crawl.")]
        return []


def _held_out(held: Assessment | None) -> dict[str, float]:
    return {"holdout_loss": held.loss, "holdout_accuracy": held.accuracy} if held else {}


@remembered
def report_of(frame: Frame[ClassifierLesson]) -> Report:
    """For the model on show. The worker has worked it out by the time that the window asks."""
    return frame.program.report(frame.starts[1])
