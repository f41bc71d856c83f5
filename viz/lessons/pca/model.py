"""Principal components, bound to their data and settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar, Self

import numpy as np

from algorithms.arrays import Floats
from algorithms.covariance import covariance, principal_axes, signed
from algorithms.directions import PATIENCE, length, random_direction
from algorithms.pca import STILL, Accelerate, Centre, Covariance, Deflate, Multiply, Normalise, Project, Start, pca
from viz.engine.endings import Ending, Halt
from viz.engine.errors import InputError
from viz.engine.frame import Frame, find
from viz.engine.history import Measures
from viz.engine.numbers import counted, short
from viz.kit.data.covariance import EVERY_COLUMN, check_width, mean_and_covariance
from viz.kit.data.rounding import zero_below
from viz.kit.data.scaling import scaling_notice, scaling_notices, units_of
from viz.kit.data.shown_columns import pair_controls, shown_pair
from viz.kit.lesson import Changes, Inputs, Lesson, Notice, Plan, Values
from viz.kit.parameters import Control
from viz.lessons.pca.settings import MOST_COLUMNS, Settings

_MOST_CELLS = 10_000_000  # each component leaves a deflated covariance to rewind to
_DOMINANT = 0.9  # of the total variance, in one column
_ROUNDING = 1e-15  # of the terms of a sum
_DRAWN_SETS = "tilted", "stretched", "three-blobs", "rings", "noisy-column", "two-factors"


class PrincipalComponents(Lesson):
    name = "pca"
    main = "components", "standardise"
    needs = EVERY_COLUMN
    data_sets = (*_DRAWN_SETS, "iris", "penguins", "wine")
    history_columns: ClassVar = {"component": "Component", "variance": "Variance"}
    events: ClassVar = {"component": "component"}
    moves: ClassVar = {"direction": "turned the first axis by hand"}
    settings: Settings

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        check_width(self.data, MOST_COLUMNS)
        self.units = units_of(self.data, self.settings.standardise)
        self.X, self.d = self.units.values, len(self.data.columns)
        self.mean, self.covariance = mean_and_covariance(self.data, self.units.standardised)
        self.total = float(self.covariance.trace())
        if not self.total:
            raise InputError("No direction has any variance: principal components need two or more distinct points.")
        self.pair = shown_pair(self.data, self.settings.across, self.settings.up)
        self.most_components = min(self.d, _MOST_CELLS // self.d**2)
        self.k = self.settings.components or self.most_components
        if self.k > self.most_components:
            raise InputError(f"components can be at most {self.most_components} for {self.d} columns, not {self.k}.")
        direction = self.settings.direction
        if direction is not None and (len(direction) != self.d or not any(direction)):
            raise InputError(f"direction needs {self.d} numbers, one for each column, and not all of them 0.")
        # For the green marks alone: the run never sees them.
        self.best_variances, self.best_axes = principal_axes(self.covariance)
        self.guess = partial(random_direction, seed=self.seed)

    def prepare(self) -> Plan:
        across, up = (self.data.columns[column] for column in self.pair)
        chosen = replace(self.settings, components=self.k, across=across, up=up)
        algorithm = partial(pca, X=self.X, k=self.k, guess=self.guess, covariance_of=self._covariance_of)
        phases = (Centre, Covariance, Multiply, Accelerate, Normalise, Project, Deflate)
        return Plan(algorithm, phases, limit=max(10_000, 100 * self.k), settings=chosen)

    def _covariance_of(self, X: Floats, mean: Floats) -> Floats:
        """It takes seconds for a wide table, and is wanted again at each rewind to the start."""
        return self.covariance if X is self.X and np.array_equal(mean, self.mean) else covariance(X, mean)

    def first_start(self) -> Start:
        return self._afresh(0, self.settings.direction)

    def _afresh(self, t: int, direction: Floats | list[float] | None) -> Start:
        found = np.empty((0, self.d))
        v = self.guess(found) if direction is None else np.array(direction)
        return Start(t, self.covariance if t else np.empty((0, 0)), v / length(v), 0, found, np.empty(0))

    def first_phase(self, start: Start) -> type:
        if not start.t:
            return Centre
        return Multiply if start.tries < PATIENCE else Accelerate

    def carry_on(self, start: Start, earlier: Self, changes: Changes) -> Start:
        """Each component rests on those before it, so any edit reopens the search for the first."""
        kept = first_axis(start) if earlier.d == self.d else None
        return self._afresh(start.t, changes.get("direction", kept))

    def variance_along(self, start: Start) -> float:
        """Along v. During set-up the run has no S yet, but a drag still needs an answer."""
        S = start.S if start.t else self.covariance
        variance, terms = float(start.v @ S @ start.v), float(np.abs(start.v) @ np.abs(S) @ np.abs(start.v))
        return variance if variance > _ROUNDING * terms else 0.0

    def shown_direction(self, v: Floats) -> Floats:
        """With 0 for entries below the run's tolerance, but not for one that counts because its column is vast."""
        spread = np.where(self.units.spread, self.units.spread, self.units.spread.max())
        return zero_below(v, np.minimum(STILL * length(v), 100 * STILL * (np.abs(v) @ spread) / spread))

    def shown_covariance(self, S: Floats) -> Floats:
        """With 0 for what the run's tolerance has left in it."""
        return zero_below(S, STILL * np.minimum(np.outer(self.units.spread, self.units.spread), S.max()))

    def measure(self, start: Start, states: Sequence[object]) -> Measures:
        """`kept` is the variance along the components found and along v, together."""
        found = float(start.variances.sum())
        if find(states, Project):
            return {"component": len(start.found), "variance": float(start.variances[-1]), "kept": found}
        variance = self.variance_along(start)
        return {"component": len(start.found) + 1, "variance": variance, "kept": found + variance}

    def event(self, name: str, start: Start, states: Sequence[object]) -> int | None:
        return next((place for place, state in enumerate(states, 1) if isinstance(state, Project)), None)

    def explain(self, halt: Halt[Start]) -> Ending:
        variances, count = halt.start.variances, len(halt.start.variances)
        if halt.status != "converged":
            return Ending(halt.status, f"{halt.summary} Component {count + 1} had not been found yet.")
        message = f"Found {counted(count, 'component')}. The first holds {self.share(variances[0])} of the variance"
        together = "the two together" if count == 2 else f"all {count}"
        message += f", and {together} hold {self.share(variances.sum())}." if 1 < count < self.d else "."
        if flat := int((variances == 0).sum()):
            last = f"last {flat}" if flat > 1 else "last"
            message += f" The data has no spread along the {last}."
        if len(tied := np.flatnonzero(variances[1:] > variances[:-1] * (1 - 1e-8))):
            pair = f"{tied[0] + 1} and {tied[0] + 2}"
            message += f" Components {pair} tie, so any right-angled pair in their plane will do."
        return Ending(halt.status, message)

    def share(self, variance: float) -> str:
        """As a percentage of the total, never rounded up to the whole."""
        percent = 100 * (variance / self.total)
        digits = next((digits for digits in range(3, 9) if short(percent, digits) != "100"), 3)
        almost = "almost " if short(percent, digits) == "100" and percent < 100 - 1e-11 else ""
        return f"{almost}{short(percent, digits)}%"

    def result(self, frame: Frame[Self]) -> Values:
        """The components found, then the direction that is still turning, if there is one."""
        now = frame.now
        axes, variances = now.found, now.variances
        if len(axes) < self.k and not frame.find(Project):
            axes, variances = np.vstack([axes, signed(now.v)]), np.append(variances, self.variance_along(now))
        axes = np.array([self.shown_direction(axis) for axis in axes])
        return {"variances": variances, "components": axes, "explained": variances / self.total}

    def values(self, frame: Frame[Self]) -> Values:
        values = {name: value for name, value in super().values(frame).items() if getattr(value, "size", 1)}
        return values | dict(frame.measures)

    def quantities(self, frame: Frame[Self]) -> Values:
        variance = self.measure(frame.now, frame.states)["variance"]  # which set-up does not measure
        return {"mean": self.mean, "total": self.total, "covariances": self.covariance, "variance": variance}

    def controls(self) -> Mapping[str, Control]:
        return {"components": Control(span=(1, self.most_components)), **pair_controls(self.data)}

    def notices(self) -> list[Notice]:
        notices = scaling_notices(self.units, *self.pair)
        widest = int(self.covariance.diagonal().argmax())
        if self.d > 2 and not self.units.standardised and self.covariance[widest, widest] > _DOMINANT * self.total:
            text = f"{self.data.columns[widest]} has nearly all the variance, so component 1 is little else."
            if self.units.distorted(*self.pair):
                text += " Each axis has its own scale."
            notices = [scaling_notice(self.units, text)]
        if self.k < self.d and self.settings.components is None:
            notices.append(Notice(f"With {self.d} columns, the run stops after {counted(self.k, 'component')}."))
        return notices


def first_axis(start: Start) -> Floats:
    return start.found[0] if len(start.found) else start.v


LESSON = PrincipalComponents
