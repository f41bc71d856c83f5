"""Principal components, bound to their data and settings."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Self

import numpy as np

from algorithms.arrays import Floats
from algorithms.covariance import covariance, principal_axes, signed
from algorithms.directions import length, random_direction
from algorithms.outcome import Outcome
from algorithms.pca import Project, Start, pca
from viz.engine.errors import InputError
from viz.engine.frame import Frame
from viz.engine.numbers import counted
from viz.engine.program import State
from viz.kit.data.covariance import EVERY_COLUMN, check_width, moments_of
from viz.kit.data.scaling import STANDARDISE, scaling_notices, units_of
from viz.kit.lesson import Lesson, Notice
from viz.kit.parameters import LIMIT, Control, Number, Numbers, Word
from viz.lessons.pca.sentences import ending, sentence

MOST_COLUMNS = 1000
_MOST_CELLS = 10_000_000  # each component leaves a deflated covariance to rewind to
_DOMINANT = 0.9  # of the total variance, in one column


class PrincipalComponents(Lesson):
    name = "pca"
    needs = EVERY_COLUMN
    data_sets = (
        "tilted", "stretched", "three-blobs", "rings", "noisy-column", "two-factors", "iris", "penguins", "wine",
    )  # fmt: skip
    history_columns: ClassVar = {"component": "Component", "variance": "Variance"}
    events: ClassVar = {"component": "component"}
    moves: ClassVar = {"direction": "turned the first axis by hand"}
    parameters = (
        Number(
            "components", "Components", "How many to find. On auto, it finds them all.", tied_to="data set",
            low=1, high=MOST_COLUMNS, whole=True, span=(1, 6),
        ),
        STANDARDISE,
        Word("across", "Across", "The column to show across the plot.", None, "view", "data set"),
        Word("up", "Up", "The column to show up the plot.", None, "view", "data set"),
        Numbers("direction", "Direction v", "Where the search for component 1 starts.", None, "move", "data set"),
        LIMIT,
    )  # fmt: skip

    def prepare(self) -> None:
        check_width(self.data, MOST_COLUMNS)
        self.units = units_of(self.data, self.settings["standardise"])
        self.X, self.d = self.units.values, len(self.data.columns)
        self.mean, self.covariance = moments_of(self.data, self.units.standardised)
        self.total = float(self.covariance.trace())
        if not self.total:
            raise InputError("No direction has any variance: principal components need two or more distinct points.")
        self.pair = self.shown_column("across", 0), self.shown_column("up", 1)
        self.most = min(self.d, _MOST_CELLS // self.d**2)
        self.k = self.auto("components", self.most)
        if self.k > self.most:
            raise InputError(f"components can be at most {self.most} for {self.d} columns, not {self.k}.")
        direction = self.settings["direction"]
        if direction is not None and (len(direction) != self.d or not any(direction)):
            raise InputError(f"direction needs {self.d} numbers, one for each column, and not all of them 0.")
        # For the green marks alone: the run never sees them.
        self.best_variances, self.best_axes = principal_axes(self.covariance)
        self.guess = partial(random_direction, seed=self.seed)
        self.algorithm = pca
        self.arguments = {"X": self.X, "k": self.k, "guess": self.guess, "covariance_of": self._covariance_of}
        self.phases = ("centre", "covariance", "multiply", "normalise", "project", "deflate")
        self.limit = self.auto("limit", max(10_000, 100 * self.k))

    def _covariance_of(self, X: Floats, mean: Floats) -> Floats:
        """It takes seconds for a wide table, and is wanted again at each rewind to the start."""
        return self.covariance if X is self.X and np.array_equal(mean, self.mean) else covariance(X, mean)

    def first_start(self) -> State:
        return self._afresh(0, self.settings["direction"])

    def _afresh(self, t: int, direction: Floats | list[float] | None) -> Start:
        found = np.empty((0, self.d))
        v = self.guess(found) if direction is None else np.array(direction)
        return Start(t, self.covariance if t else np.empty((0, 0)), v / length(v), 0, found, np.empty(0))

    def carry_on(self, start: State, earlier: Self, changes: Mapping[str, Any]) -> State:
        """Each component rests on those before it, so any edit reopens the search for the first."""
        kept = first_axis(start) if earlier.d == self.d else None
        return self._afresh(start.t, changes.get("direction", kept))

    def variance_along(self, start: Start) -> float:
        """Along v. During set-up the run has no S yet, but a drag still needs an answer."""
        return max(float(start.v @ (start.S if start.t else self.covariance) @ start.v), 0.0)

    def measure(self, start: State, states: Sequence[State]) -> Mapping[str, float]:
        settled = any(isinstance(state, Project) for state in states)
        variance = float(start.variances[-1]) if settled else self.variance_along(start)
        return {"component": len(start.found) + (not settled), "variance": variance}

    def event(self, name: str, start: State, states: Sequence[State]) -> int | None:
        return next((place for place, state in enumerate(states, 1) if isinstance(state, Project)), None)

    def stopped(self, start: State, measures: Mapping[str, float], outcome: Outcome) -> Outcome:
        if outcome.status == "converged":
            return outcome._replace(message=ending(start.variances, self.total, self.d))
        plain = super().stopped(start, measures, outcome)
        return plain._replace(message=f"{plain.message} Component {len(start.found) + 1} had not settled.")

    def sentence(self, frame: Frame[Self]) -> str:
        return sentence(frame)

    def next_phase(self, frame: Frame[Self]) -> str:
        if frame.upcoming is None:
            return "multiply" if frame.now.t else "centre"
        return super().next_phase(frame)

    def result(self, frame: Frame[Self]) -> dict[str, Any]:
        """The components found, then the direction that is still turning, if there is one."""
        now = frame.now
        axes, variances = now.found, now.variances
        if len(axes) < self.k and not frame.find(Project):
            axes, variances = np.vstack([axes, signed(now.v)]), np.append(variances, self.variance_along(now))
        return {"variances": variances, "components": axes, "explained": variances / self.total}

    def values(self, frame: Frame[Self]) -> dict[str, Any]:
        values = {name: value for name, value in super().values(frame).items() if np.size(value)}
        return values | dict(frame.measures)

    def controls(self) -> Mapping[str, Control]:
        columns = Control(hidden=self.d <= 2, options=self.data.columns)
        return {"components": Control(span=(1, self.most)), "across": columns, "up": columns}

    def notices(self) -> list[Notice]:
        notices = scaling_notices(self.units, *self.pair)
        widest = int(self.covariance.diagonal().argmax())
        if self.d > 2 and not self.units.standardised and self.covariance[widest, widest] > _DOMINANT * self.total:
            text = f"{self.data.columns[widest]} has nearly all the variance, so component 1 is little else."
            text += " Each axis has its own scale." * self.units.distorted(*self.pair)
            notices = [Notice(text, "Standardise", {"standardise": True})]
        if self.k < self.d and "components" in self.automatic:
            notices.append(Notice(f"With {self.d} columns, the run stops after {counted(self.k, 'component')}."))
        return notices


def first_axis(start: Start) -> Floats:
    return start.found[0] if len(start.found) else start.v


LESSON = PrincipalComponents
