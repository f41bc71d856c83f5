"""The base of the lessons that fit a line by descent. Each adds its settings, its Descent and its plan."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar, Protocol, Self, TypedDict

import numpy as np

from algorithms.arrays import Floats
from algorithms.gradient_descent import Gradient, OptimiserStart, Start
from algorithms.optimisers import blank_memory
from viz.engine.dataset import Needs
from viz.engine.frame import Frame, latest
from viz.engine.history import Measures
from viz.engine.numbers import short
from viz.kit.data.scaling import scaling_notice
from viz.kit.descent.lesson import DescentLesson
from viz.kit.descent.remedies import Remedy
from viz.kit.lesson import Changes, Inputs, Notice, Values
from viz.kit.line_fit import surfaces
from viz.kit.line_fit.problem import LineProblem
from viz.kit.parameters import Number, Switch, starting

LineStart = Start | OptimiserStart
StandardiseLine = Annotated[
    bool | None,
    Switch(
        "Standardise",
        "Descend on x and y with mean 0 and variance 1. On auto, it does so where descent would crawl.",
        tied_to="data set",
    ),
]
Slope = Annotated[float | None, starting(Number("Slope m", "The slope to start from, in the data's units."))]
Intercept = Annotated[
    float | None, starting(Number("Intercept c", "The intercept to start from, in the data's units."))
]


class LineSettings(Protocol):
    @property
    def standardise(self) -> bool | None: ...

    @property
    def m(self) -> float | None: ...

    @property
    def c(self) -> float | None: ...


class Chosen(TypedDict):
    eta: float
    standardise: bool
    m: float
    c: float


class LineFit(DescentLesson):
    needs = Needs(("x", "y"))
    data_sets = ("noisy-line", "outliers", "offset-line", "engel", "co2", "penguins", "iris", "wine")
    history_columns: ClassVar = {"m": "m", "c": "c", "error": "E"}
    settings: LineSettings

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        self.problem = LineProblem(self.data, self.settings.standardise)
        self.units = self.problem.units
        self.first_line = self.problem.first_line(self.settings.m, self.settings.c)
        self.objective = self.problem.objective(self.first_line)

    def chosen(self) -> Chosen:
        """The settings that may have been left to the lesson, as they are in force."""
        given, (m, c) = self.settings, self.problem.in_data_units(*self.first_line)
        return Chosen(
            eta=self.descent.eta,
            standardise=self.units.standardised,
            m=m if given.m is None else given.m,
            c=c if given.c is None else given.c,
        )

    def weights(self, start: LineStart) -> Floats:
        return np.array([start.m, start.c])

    def gradient(self, states: Sequence[object]) -> Floats:
        return np.array(latest(states, Gradient))

    def first_start(self) -> LineStart:
        m, c = self.first_line
        return OptimiserStart(1, m, c, blank_memory(2)) if self.descent.optimiser else Start(1, m, c)

    def carry_on(self, start: LineStart, earlier: Self, changes: Changes) -> LineStart:
        if not changes.keys() & {"m", "c", "data"}:
            return start
        m, c = earlier.problem.in_data_units(start.m, start.c)
        m, c = self.problem.in_working_units(changes.get("m", m), changes.get("c", c))
        return start._replace(m=m, c=c)

    def measure(self, start: LineStart, states: Sequence[object]) -> Measures:
        m, c = self.problem.reported(float(start.m), float(start.c))
        return {"m": m, "c": c, **super().measure(start, states)}

    def line_text(self, measures: Measures) -> str:
        m, c = self.problem.printed(measures["m"], measures["c"])
        return f"y = {m}x − {c[1:]}" if c.startswith("−") else f"y = {m}x + {c}"

    def arrival(self, measures: Measures) -> str:
        return f"This is the least-squares line, {self.line_text(measures)}, with E = {short(measures['error'])}."

    def reshapings(self) -> list[Remedy]:
        standardising = {"standardise": True, "eta": None}
        if surfaces.is_narrow(self.problem.surface):
            return [Remedy(standardising, "It has to crawl along a narrow valley.")]
        if not self.units.standardised and surfaces.is_far_from_zero(self.problem.surface):
            return [Remedy(standardising, "y is a long way from 0.")]
        return []

    def result_text(self, frame: Frame[Self]) -> Mapping[str, str]:
        return dict(zip("mc", self.problem.printed(frame.measures["m"], frame.measures["c"], 7), strict=True))

    def result(self, frame: Frame[Self]) -> Values:
        return {name: frame.measures[name] for name in ("m", "c", "error")}

    def values(self, frame: Frame[Self]) -> Values:
        values = super().values(frame)
        if "m" not in values:
            return values
        working = {"m_standardised": values["m"], "c_standardised": values["c"]} if self.units.standardised else {}
        return values | self.result(frame) | working

    def notices(self) -> list[Notice]:
        if not self.units.standardised:
            return []
        text = "x and y are standardised"
        if self.settings.standardise is None:
            narrow = surfaces.is_narrow(self.problem.raw_surface)
            text += ", because descent would crawl on the raw numbers" if narrow else ", because y is far from 0"
        text += ". η, the surface and the working are in standardised units."
        return [scaling_notice(self.units, text)]
