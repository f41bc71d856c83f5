"""Factor analysis, bound to its data and settings."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np

from algorithms.arrays import Floats, frozen
from algorithms.covariance import principal_axes
from algorithms.factor_analysis import Start, factor_analysis
from algorithms.factor_starts import promising_start
from algorithms.factors import LEAST_NOISE, log_likelihood, varimax
from algorithms.outcome import Outcome
from viz.engine.errors import InputError
from viz.engine.frame import Frame
from viz.engine.numbers import counted
from viz.engine.program import State
from viz.engine.remembered import remembered
from viz.kit.data.covariance import EVERY_COLUMN, check_width, moments_of
from viz.kit.data.scaling import units_of
from viz.kit.lesson import Lesson, Notice
from viz.kit.parameters import LIMIT, Control, Number, Numbers, Points, Word
from viz.lessons.factor_analysis.sentences import ending, likelihood_change, sentence

MOST_COLUMNS, MOST_FACTORS = 300, 30
_MOST_ROTATED = 10  # factors; more would slow every frame
_WILDEST_START = 100  # in standardised units


class FactorAnalysis(Lesson):
    name = "factor-analysis"
    needs = EVERY_COLUMN
    data_sets = ("noisy-column", "two-factors", "iris", "penguins", "wine")
    history_columns: ClassVar = {"likelihood": "Log-likelihood per point"}
    random = False
    parameters = (
        Number(
            "factors", "Factors", "How many hidden factors the columns share.", 1, tied_to="data set",
            clears=("loadings", "uniquenesses"), low=1, high=MOST_FACTORS, whole=True, span=(1, 5),
        ),
        Word("column", "Column", "The column whose plot and working are shown.", None, "view", "data set"),
        Points(
            "loadings", "Loadings", "The start: a row for each column, in the data's units. It sets the factors.",
            None, "move", "data set",
        ),
        Numbers(
            "uniquenesses", "Noise ψ", "The noise to start from, as a share of each column's variance.",
            None, "move", "data set",
        ),
        LIMIT,
    )  # fmt: skip

    def prepare(self) -> None:
        check_width(self.data, MOST_COLUMNS)
        names = self.data.columns
        if len(self.data) < 3:
            raise InputError(f"Factor analysis needs at least 3 points, not {len(self.data)}.")
        if not (spread := units_of(self.data, standardise=False).spread).all():
            raise InputError(f"{names[spread.argmin()]} is constant, so it has no variance to explain. Leave it out.")
        self.mean, covariance = moments_of(self.data, standardise=False)
        self.d, self.scale = len(names), np.sqrt(covariance.diagonal())
        self.S = covariance / np.outer(self.scale, self.scale)
        np.fill_diagonal(self.S, 1)
        self.column = self.shown_column("column", 0)
        self._first = self._first_model()
        variances, axes = principal_axes(covariance)
        self.pca_loadings = axes[0] * np.sqrt(variances[0]) / self.scale
        # With dependent columns, a perfect fit would have an infinite likelihood.
        independent = np.linalg.eigvalsh(self.S)[0] > 100 * LEAST_NOISE
        self.perfect = log_likelihood(self.S, np.linalg.cholesky(self.S), np.zeros(self.d)) if independent else None
        self.algorithm, self.arguments = factor_analysis, {"S": frozen(self.S)}
        self.phases = ("expect", "maximise", "leap")
        self.limit = self.auto("limit", 20_000)

    def _first_model(self) -> tuple[Floats, Floats]:
        loadings, noise = self.settings["loadings"], self.settings["uniquenesses"]
        for name in ("loadings", "uniquenesses"):
            if self.settings[name] is not None and len(self.settings[name]) != self.d:
                raise InputError(f"{name} needs {self.d} entries, one for each column, not {len(self.settings[name])}.")
        self.k = self.settings["factors"] = self.settings["factors"] if loadings is None else len(loadings[0])
        if self.k > (most := min(self.d - 1, MOST_FACTORS)):
            raise InputError(f"factors can be at most {most} for {self.d} columns, not {self.k}.")
        if noise is not None and not all(LEAST_NOISE <= share <= _WILDEST_START for share in noise):
            raise InputError(f"uniquenesses must each be from {LEAST_NOISE:f} to {_WILDEST_START}.")
        if loadings is None:
            W, psi = promising_start(self.S, self.k)
        else:
            W, psi = np.array(loadings) / self.scale[:, None], np.full(self.d, 0.5)
        if np.abs(W).max() > _WILDEST_START:
            raise InputError(f"loadings can be at most {_WILDEST_START} times their column's standard deviation.")
        return W, psi if noise is None else np.array(noise)

    def in_data_units(self, W: Floats) -> Floats:
        return W * self.scale[:, None]

    def standardised(self, rows: Any) -> Floats:
        return (self.data.values[rows] - self.mean) / self.scale

    def placed(self, W: Floats, psi: Floats) -> dict[str, Any]:
        """The changes that put the model here."""
        return {"loadings": self.in_data_units(W).tolist(), "uniquenesses": psi.tolist()}

    def first_start(self) -> State:
        return Start(1, *self._first, 0)

    def edited(self, start: State, changes: Mapping[str, Any]) -> tuple[Self, State]:
        # A start that was given for the old data may be out of range for the new.
        forgotten = dict.fromkeys(("loadings", "uniquenesses")) | {"factors": self.k} if "data" in changes else {}
        return super().edited(start, {**forgotten, **changes})

    def carry_on(self, start: State, earlier: Self, changes: Mapping[str, Any]) -> State:
        W, psi = self._first
        if self.d == earlier.d:
            W = start.W if changes.get("loadings") is None else W
            psi = start.psi if changes.get("uniquenesses") is None else psi
        return Start(start.t, W, psi, 0)

    def measure(self, start: State, states: Sequence[State]) -> Mapping[str, float]:
        return {"likelihood": log_likelihood(self.S, start.W, start.psi)}

    def stopped(self, start: State, measures: Mapping[str, float], outcome: Outcome) -> Outcome:
        if outcome.status == "converged":
            return outcome._replace(message=ending(self.S, start, measures["likelihood"], self.data.columns))
        plain = super().stopped(start, measures, outcome)
        return plain._replace(message=f"{plain.message} The loadings had not settled.")

    def sentence(self, frame: Frame[Self]) -> str:
        return sentence(frame)

    def describe(self, frame: Frame[Self]) -> str:
        if frame.before and frame.changes.get("loadings") and "data" not in frame.changes:
            return f"You moved the model by hand. {likelihood_change(frame, frame.before)}"
        return super().describe(frame)

    def result(self, frame: Frame[Self]) -> dict[str, Any]:
        _, W, psi, _ = frame.now
        return {
            "loadings": self.in_data_units(W),
            "uniquenesses": psi,
            "standardised_loadings": W,
            "log_likelihood": len(self.data) * (frame.measures["likelihood"] - np.log(self.scale).sum()),
        }

    def values(self, frame: Frame[Self]) -> dict[str, Any]:
        return super().values(frame) | dict(frame.measures)

    def controls(self) -> Mapping[str, Control]:
        factors = Control(span=(1, max(2, min(self.d - 1, 10))))
        return {"factors": factors, "column": Control(options=self.data.columns)}

    def actions(self, frame: Frame[Self]) -> Mapping[str, Mapping[str, Any]]:
        return _rotation(frame)

    def warm(self, frame: Frame[Self]) -> None:
        super().warm(frame)
        _rotation(frame)

    def notices(self) -> list[Notice]:
        if (self.d - self.k) ** 2 >= self.d + self.k:
            return []
        return [
            Notice(f"{self.d} columns are too few to pin down {counted(self.k, 'factor')}: many answers fit as well.")
        ]


@remembered
def _rotation(frame: Frame[FactorAnalysis]) -> dict[str, dict[str, Any]]:
    lesson, (_, W, psi, _) = frame.program, frame.now
    return {"Rotate (varimax)": lesson.placed(varimax(W), psi)} if 1 < lesson.k <= _MOST_ROTATED else {}


LESSON = FactorAnalysis
