"""Factor analysis, bound to its data and settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar, Self

import numpy as np

from algorithms.arrays import Floats, Integers, frozen
from algorithms.covariance import principal_axes
from algorithms.factor_analysis import STILL, Expect, Leap, Maximise, Start, factor_analysis
from algorithms.factor_starts import promising_start
from algorithms.factors import LEAST_NOISE, log_likelihood, modelled, varimax
from viz.engine.dataset import Dataset
from viz.engine.endings import Ending, Halt
from viz.engine.errors import InputError
from viz.engine.frame import Frame
from viz.engine.history import Measures
from viz.engine.numbers import counted, short
from viz.engine.remembered import remembered
from viz.kit.data.covariance import EVERY_COLUMN, check_width, mean_and_covariance
from viz.kit.data.rounding import zero_below
from viz.kit.data.scaling import units_of
from viz.kit.data.shown_columns import shown_column
from viz.kit.lesson import Changes, Inputs, Lesson, Notice, Plan, Values
from viz.kit.parameters import Control
from viz.lessons.factor_analysis.settings import MOST_COLUMNS, MOST_FACTORS, Settings

_MOST_ROTATED = 10  # factors; more would slow every frame
_WILDEST_START = 100  # in standardised units


@remembered
def _promising_starts(data: Dataset) -> dict[int, tuple[Floats, Floats]]:
    """By the number of factors. Finding one takes longer than a frame, and most changes of setting leave it alone."""
    return {}


class FactorAnalysis(Lesson):
    name = "factor-analysis"
    main = "factors", "column"
    needs = EVERY_COLUMN
    data_sets = ("exam-marks", "noisy-column", "two-factors", "iris", "penguins", "wine")
    history_columns: ClassVar = {"likelihood": "Log-likelihood per point (standardised)"}
    phase_words: ClassVar = {"leap": "accelerate"}
    random = False
    settings: Settings

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        check_width(self.data, MOST_COLUMNS)
        names, loadings = self.data.columns, self.settings.loadings
        if len(self.data) < 3:
            raise InputError(f"Factor analysis needs at least 3 points, not {len(self.data)}.")
        units = units_of(self.data, standardise=False)
        if not (spread := units.spread).all():
            raise InputError(f"{names[spread.argmin()]} is constant, so it has no variance to explain. Leave it out.")
        self.mean, covariance = mean_and_covariance(self.data, standardise=False)
        self.d, self.scale = len(names), np.sqrt(covariance.diagonal())
        self._rounding = units.rounding
        self.S = covariance / np.outer(self.scale, self.scale)
        np.fill_diagonal(self.S, 1)
        self.column = shown_column(self.data, "column", self.settings.column)
        self.k = len(loadings[0]) if loadings else self.settings.factors
        self._first = self._first_model()
        variances, axes = principal_axes(covariance)
        self.pca_loadings = axes[0] * np.sqrt(variances[0]) / self.scale
        # With dependent columns, a perfect fit would have an infinite likelihood.
        independent = np.linalg.eigvalsh(self.S)[0] > 100 * LEAST_NOISE
        self.perfect = log_likelihood(self.S, np.linalg.cholesky(self.S), np.zeros(self.d)) if independent else None

    def _first_model(self) -> tuple[Floats, Floats]:
        loadings, noise = self.settings.loadings, self.settings.uniquenesses
        for name, entries in (("loadings", loadings), ("uniquenesses", noise)):
            if entries is not None and len(entries) != self.d:
                raise InputError(f"{name} needs {self.d} entries, one for each column, not {len(entries)}.")
        if self.k > (most := min(self.d - 1, MOST_FACTORS)):
            raise InputError(f"factors can be at most {most} for {self.d} columns, not {self.k}.")
        if noise is not None and not all(LEAST_NOISE <= share <= _WILDEST_START for share in noise):
            raise InputError(f"uniquenesses must each be from {LEAST_NOISE:f} to {_WILDEST_START}.")
        if loadings is None:
            tried = _promising_starts(self.data)
            if self.k not in tried:
                tried[self.k] = promising_start(self.S, self.k)
            W, psi = tried[self.k]
        else:
            W, psi = np.array(loadings) / self.scale[:, None], np.full(self.d, 0.5)
        if np.abs(W).max() > _WILDEST_START:
            raise InputError(f"loadings can be at most {_WILDEST_START} times their column's standard deviation.")
        return W, psi if noise is None else np.array(noise)

    def prepare(self) -> Plan:
        chosen = replace(self.settings, factors=self.k, column=self.data.columns[self.column])
        algorithm = partial(factor_analysis, S=frozen(self.S))
        return Plan(algorithm, (Expect, Maximise, Leap), limit=20_000, settings=chosen)

    def in_data_units(self, W: Floats) -> Floats:
        return W * self.scale[:, None]

    def standardised(self, rows: int | slice | Integers) -> Floats:
        return zero_below(self.data.values[rows] - self.mean, self._rounding) / self.scale

    def placed(self, W: Floats, psi: Floats) -> Changes:
        """The changes that put the model here."""
        return {"loadings": self.in_data_units(W).tolist(), "uniquenesses": psi.tolist()}

    def first_start(self) -> Start:
        return Start(1, *self._first, 0)

    def held_through(self, start: Start, changes: Changes) -> Changes:
        """A start that was given for the old data may be out of range for the new."""
        return {"loadings": None, "uniquenesses": None, "factors": self.k} if "data" in changes else {}

    def carry_on(self, start: Start, earlier: Self, changes: Changes) -> Start:
        W, psi = self._first
        if self.d == earlier.d:
            W = start.W if changes.get("loadings") is None else W
            psi = start.psi if changes.get("uniquenesses") is None else psi
        return Start(start.t, W, psi, 0)

    def measure(self, start: Start, states: Sequence[object]) -> Measures:
        return {"likelihood": log_likelihood(self.S, start.W, start.psi)}

    def largest_miss(self, model: Start) -> float:
        return float(np.abs(self.S - modelled(model.W, model.psi)).max())

    def explain(self, halt: Halt[Start]) -> Ending:
        if halt.status != "converged":
            return Ending(halt.status, f"{halt.summary} The fit had not settled.")
        noiseless = np.flatnonzero(halt.start.psi < 2 * LEAST_NOISE)
        # More columns than factors can all be free of noise only if they depend on each other.
        if len(noiseless) > self.k:
            height = "The log-likelihood rose until the noise reached the least that is allowed"
        else:
            height = "The log-likelihood is at a peak"
        miss = self.largest_miss(halt.start)
        fit = "matches every covariance" if miss < 1e-4 else f"misses a covariance by {short(miss, 2)} at worst"
        message = f"{height}. In standardised units it is {short(halt.measures['likelihood'])} per point, "
        message += f"and the model {fit}."
        if len(noiseless):
            columns = self.data.columns[noiseless[0]]
            if len(noiseless) > 1:
                columns += f" and {counted(len(noiseless) - 1, 'other column')}"
            message += f" It leaves {columns} with no noise. Real measurements have some, "
            message += "so distrust such a fit, which is called a Heywood case."
        return Ending(halt.status, message, flawed=bool(len(noiseless)))

    def result(self, frame: Frame[Self]) -> Values:
        W, psi = zero_below(frame.now.W, STILL), frame.now.psi
        return {
            "loadings": self.in_data_units(W),
            "uniquenesses": psi,
            "standardised_loadings": W,
            "log_likelihood": len(self.data) * (frame.measures["likelihood"] - np.log(self.scale).sum()),
        }

    def values(self, frame: Frame[Self]) -> Values:
        return super().values(frame) | dict(frame.measures)

    def quantities(self, frame: Frame[Self]) -> Values:
        now = frame.now
        fit = {"S": self.S, "modelled": modelled(now.W, now.psi), "miss": self.largest_miss(now)}
        return {**fit, "mean": self.mean, "deviation": self.scale, "d": self.d, "j": self.column}

    def controls(self) -> Mapping[str, Control]:
        factors = Control(span=(1, max(2, min(self.d - 1, 10))))
        return {"factors": factors, "column": Control(options=self.data.columns)}

    def actions(self, frame: Frame[Self]) -> Mapping[str, Changes]:
        return _rotation(frame)

    def warm(self, frame: Frame[Self]) -> None:
        super().warm(frame)
        _rotation(frame)

    def notices(self) -> list[Notice]:
        if (self.d - self.k) ** 2 >= self.d + self.k:
            return []
        factors = counted(self.k, "factor")
        return [Notice(f"{self.d} columns are too few to pin down {factors}: many answers may fit equally well.")]


@remembered
def _rotation(frame: Frame[FactorAnalysis]) -> dict[str, Changes]:
    lesson, (_, W, psi, _) = frame.program, frame.now
    return {"Rotate (varimax)": lesson.placed(varimax(W), psi)} if 1 < lesson.k <= _MOST_ROTATED else {}


LESSON = FactorAnalysis
