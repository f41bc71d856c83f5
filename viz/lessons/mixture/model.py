"""A Gaussian mixture, bound to its data and settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, ClassVar, Self

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.mixture import Expect, Maximise, Start, mixture
from algorithms.mixtures import bic, free_numbers, log_gaussians, symmetric
from algorithms.outcome import Status
from viz.engine.dataset import Needs
from viz.engine.endings import Ending, Halt
from viz.engine.errors import InputError
from viz.engine.frame import Frame
from viz.engine.history import Columns, Measures
from viz.engine.numbers import counted
from viz.engine.remembered import remembered
from viz.kit.chore import Chore
from viz.kit.clustering.search import Sample, Score
from viz.kit.clustering.starts import check_places, random_rows, spread_rows
from viz.kit.data.rounding import zero_below
from viz.kit.data.scaling import scaling_notices, units_of
from viz.kit.data.shown_columns import pair_controls, shown_pair
from viz.kit.lesson import Changes, Inputs, Lesson, Notice, Plan, Values
from viz.kit.parameters import Control
from viz.lessons.mixture.blends import blends
from viz.lessons.mixture.endings import ending
from viz.lessons.mixture.histogram import Histogram, histogram_of
from viz.lessons.mixture.other_starts import MOST_SAMPLED, OtherStarts, other_starts
from viz.lessons.mixture.problem import USUAL_LIMIT, Problem, has_settled, log_likelihood
from viz.lessons.mixture.settings import MOST_COMPONENTS, Settings

_MOST_COLUMNS, _MOST_SHARES = 50, 20_000_000
_FARTHEST = 1e12  # a mean from the data, or a component's width, in the data's standard deviations


class Mixture(Lesson):
    name = "mixture"
    main = "k", "covariance", "plots"
    needs = Needs(("x", "y"), more=True, fewer=True, colours=True)
    purpose = "clusters"
    data_sets = ("journeys", "three-blobs", "overlapping", "stretched", "xor", "rings", "penguins", "iris", "wine")
    history_columns: ClassVar = {"log_likelihood": "Log-likelihood"}
    rival = "kmeans"
    rival_names: ClassVar = {"k": "k", "init": "init", "means": "centres"}
    settings: Settings

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        settings, width = self.settings, len(self.data.columns)
        self.units = units_of(self.data, settings.standardise)
        self.X = self.units.values
        self.pair = shown_pair(self.data, settings.across, settings.up)
        self.problem = Problem.of(self.units, settings.covariance)
        self.k = len(settings.means) if settings.means else settings.k
        check_places("means", settings.means, width, MOST_COMPONENTS)
        if width > _MOST_COLUMNS:
            raise InputError(f"A mixture takes up to {_MOST_COLUMNS} columns, not {width:,}.")
        if len(self.X) * self.k > _MOST_SHARES:
            raise InputError(f"With {len(self.X):,} points, k can be at most {_MOST_SHARES // len(self.X)}.")
        if not self.units.spread.all():
            constant = self.data.columns[self.units.spread.argmin()]
            raise InputError(f"{constant} is constant, so a Gaussian would have no width. Choose columns that vary.")

    @property
    def shown_columns(self) -> list[int]:
        """Two, or one if the plot is of one."""
        return list(dict.fromkeys(self.pair))

    def prepare(self) -> Plan:
        across, up = (self.data.columns[column] for column in self.pair)
        start = self.in_data_units(self.first_start())
        chosen = replace(self.settings, k=self.k, across=across, up=up, **start)
        algorithm = partial(mixture, X=self.X, kind=self.problem.kind, floor=self.problem.floor)
        return Plan(algorithm, (Expect, Maximise), limit=USUAL_LIMIT, settings=chosen)

    def first_start(self) -> Start:
        return self._first_start

    @cached_property
    def _first_start(self) -> Start:
        return self.problem.start(self._first_means(), self._given_covariances(), self._given_weights())

    def _first_means(self) -> Floats:
        if self.settings.means is None:
            rows = random_rows(self.X, self.k, self.seed)  # which refuses too few points
            return self.X[rows if self.settings.init == "random" else spread_rows(self.X, self.k, self.seed)]
        means = self.units.from_data(np.array(self.settings.means))
        if (np.abs(means - self.X[0]) > _FARTHEST * self.units.spread).any():
            raise InputError("means has a point too far from the data to work with. Give it in the data's units.")
        return means

    def _given_covariances(self) -> Floats | None:
        given, d = self.settings.covariances, self.X.shape[1]
        if given is None:
            return None
        if [np.shape(matrix) for matrix in given] != [(d, d)] * self.k:
            raise InputError(f"covariances needs {counted(self.k, 'matrix', 'matrices')} of {d} by {d} numbers.")
        matrices = np.array(given) / np.outer(self.units.scale, self.units.scale)
        relative = matrices / np.outer(self.units.spread, self.units.spread)
        if not np.abs(relative).max() < _FARTHEST:
            raise InputError("covariances is too large for this data. Give it in the data's units.")
        if not np.allclose(relative, symmetric(relative)) or np.linalg.eigvalsh(relative).min() <= 0:
            raise InputError("Each of covariances must be symmetric, with a variance above 0 in every direction.")
        return symmetric(matrices)

    def _given_weights(self) -> Floats | None:
        given = self.settings.weights
        if given is not None and (len(given) != self.k or min(given) < 0 or not any(given)):
            raise InputError(f"weights needs {counted(self.k, 'number')}: none below 0, and not all 0.")
        return None if given is None else np.array(given)

    def in_data_units(self, model: Start) -> dict[str, Any]:
        """As the settings that would start there."""
        covariances = model.covariances * np.outer(self.units.scale, self.units.scale)
        means = self.units.to_data(model.means)
        return {"means": means.tolist(), "covariances": covariances.tolist(), "weights": model.weights.tolist()}

    def held_through(self, start: Start, changes: Changes) -> Changes:
        """What an edit does not change stays where the run has brought it."""
        return self.in_data_units(start)

    def carry_on(self, start: Start, earlier: Self, changes: Changes) -> Start:
        return self.first_start()._replace(t=start.t)

    def measure(self, start: Start, states: Sequence[object]) -> Measures:
        last = states[-1] if states else None
        total = float(last.log_density.sum()) if isinstance(last, Expect) else log_likelihood(self.X, start)
        return {
            "log_likelihood": total,
            "weights": start.weights,
            "means": start.means[:, self.pair],
            "touched": (start.t - 1) * len(self.X),
        }

    def bic(self, measures: Measures) -> float:
        return bic(measures["log_likelihood"], len(self.X), free_numbers(self.k, self.X.shape[1], self.problem.kind))

    def shown(self, points: Floats) -> Floats:
        """With 0 for what is only rounding."""
        return zero_below(points, self.units.rounding)

    # Endings

    def ends_here(self, start: Start, measures: Measures, history: Columns) -> Status | None:
        gain = measures["log_likelihood"] - history["log_likelihood"][-1]
        settled = has_settled(abs(gain) if self.code else gain, len(self.X), start.weights, history["weights"][-1])
        return "converged" if settled else None

    def explain(self, halt: Halt[Start]) -> Ending:
        return ending(self, halt)

    # Other starts, and what the plots need

    @cached_property
    def sample(self) -> Sample:
        return Sample.of(self.X, MOST_SAMPLED)

    @cached_property
    def search(self) -> OtherStarts:
        return other_starts(self.sample, self.problem)

    @cached_property
    def scores(self) -> Mapping[int, Chore[Score]]:
        return self.search.scores_around(self.k, MOST_COMPONENTS)

    def chores(self) -> Sequence[Chore[Any]]:
        return list(self.scores.values()) if self.settings.plots == "choosing k" else ()

    @cached_property
    def histogram(self) -> Histogram:
        return histogram_of(self.X[:, self.pair[0]])

    def warm(self, frame: Frame[Self]) -> None:
        super().warm(frame)
        blends_of(frame)
        if len(self.shown_columns) == 1:
            bars_of(frame)

    # Reporting

    def result(self, frame: Frame[Self]) -> Values:
        model = {name: np.array(value) for name, value in self.in_data_units(frame.now).items()}
        total = frame.measures["log_likelihood"] - len(self.X) * float(np.log(self.units.scale).sum())
        return {
            "weights": model["weights"],
            "means": zero_below(model["means"], units_of(self.data, standardise=False).rounding),
            "covariances": model["covariances"],
            "log_likelihood": total,
            "bic": self.bic({"log_likelihood": total}),
        }

    def values(self, frame: Frame[Self]) -> Values:
        values = {name: value for name, value in super().values(frame).items() if name != "own"}
        if not isinstance(frame.state, Expect):
            values |= self.in_data_units(frame.now)
        return values | {"log_likelihood": frame.measures["log_likelihood"]}

    def quantities(self, frame: Frame[Self]) -> Values:
        values: Values = {"collapsed": len(self.problem.collapsed(frame.now.covariances))}
        if self.X.shape[1] == 1:
            values["variances"] = frame.now.covariances.ravel()
        if expected := frame.find(Expect):
            first = self.X[:MOST_SAMPLED]
            values["heights"] = np.exp(log_gaussians(first, frame.start.means, frame.start.covariances))
            values["density"] = np.exp(expected.log_density[:MOST_SAMPLED])
        return values

    def controls(self) -> Mapping[str, Control]:
        return pair_controls(self.data)

    def notices(self) -> list[Notice]:
        notices = scaling_notices(self.units, *self.pair) if self.units.standardised else []
        if (count := len(self.data.columns)) > 2:
            notices.append(Notice(f"The mixture uses all {count} columns; the plot shows it as seen along two."))
        return notices


@remembered
def blends_of(frame: Frame[Mixture]) -> Integers | None:
    expected = frame.find(Expect)
    return blends(expected.r) if expected else None


@remembered
def bars_of(frame: Frame[Mixture]) -> Floats | None:
    """Each component's part of the histogram."""
    expected, histogram = frame.find(Expect), frame.program.histogram
    return histogram.shared_out(expected.r) if expected else None


LESSON = Mixture
