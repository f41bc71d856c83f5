"""Gradient descent on a line, bound to its data and settings."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

from algorithms import gradient_descent as descent
from algorithms.optimisers import OPTIMISERS, blank_memory
from algorithms.outcome import Outcome
from viz.engine.dataset import Needs
from viz.engine.errors import InputError
from viz.engine.frame import Frame
from viz.engine.history import Columns
from viz.engine.numbers import short
from viz.engine.program import State
from viz.kit.data.scaling import SMALLEST_RANGE, units_of
from viz.kit.lesson import Lesson, Notice
from viz.kit.parameters import LIMIT, Control, Number, Parameter, Switch
from viz.lessons.gradient_descent import surfaces
from viz.lessons.gradient_descent.rates import ADAPTIVE, ETA, OPTIMISER, safe_rate
from viz.lessons.gradient_descent.sentences import line_text, sentence

_BLOWN_UP = 1e8  # times the error at the start


class GradientDescent(Lesson):
    name = "gradient-descent"
    needs = Needs(("x", "y"))
    data_sets = ("noisy-line", "outliers", "offset-line", "engel", "co2", "penguins", "iris", "wine")
    history_columns: ClassVar = {"m": "m", "c": "c", "error": "E"}
    rival: ClassVar[str | None] = "sgd"
    random = False
    parameters: ClassVar[tuple[Parameter, ...]] = (
        ETA,
        OPTIMISER,
        Switch(
            "standardise", "Standardise",
            "Descend on x and y with mean 0 and variance 1. On auto, it does so where descent would crawl.",
            tied_to="data set",
        ),
        Number("m", "Slope m", "The slope to start from, in the data's units.", None, "move", "data set"),
        Number("c", "Intercept c", "The intercept to start from, in the data's units.", None, "move", "data set"),
        LIMIT,
    )  # fmt: skip

    def prepare(self) -> None:
        raw = units_of(self.data, standardise=False)
        if len(self.data) < 2:
            raise InputError("One point fits every line through it. A line needs at least two points.")
        if not raw.spread[0]:
            raise InputError(f"{raw.names[0]} is constant, so no slope fits better than another. Choose another x.")
        if not raw.spread[1] and 0 < abs(raw.low[1]) < SMALLEST_RANGE:
            raise InputError(f"{raw.names[1]} is below 1e-100, too small to square. Use a smaller unit.")
        self.raw_surface = surfaces.raw(self.data)
        awkward = surfaces.is_narrow(self.raw_surface) or surfaces.is_far_from_zero(self.raw_surface)
        self.units = units_of(self.data, self.auto("standardise", awkward))
        self._x_origin, self._y_origin = self.units.origin.tolist()
        self._x_scale, self._y_scale = self.units.scale.tolist()
        self.x, self.y = self.units.values.T
        self.surface = surfaces.standardised(self.data) if self.units.standardised else self.raw_surface
        self._y_squares = self.surface.yy or self.surface.n * (self.surface.y_mean**2 or 1.0)
        self._close_enough = surfaces.close_enough(self.surface)
        self.diverging_rate = 1 / self.surface.eigenvalues()[1]
        self.optimiser = self.settings["optimiser"]
        self.batch_size = len(self.data)
        # Standardised, a start at zero would already have the right intercept, and show half of the story.
        below = -1.0 if raw.spread[1] else 0.0
        m, c = (-math.copysign(0.5, self.surface.m), below) if self.units.standardised else (0.0, 0.0)
        own_m, own_c = self.in_data_units(m, c)
        own = self.auto("m", own_m), self.auto("c", own_c)
        self.first_line = (m, c) if {"m", "c"} <= self.automatic else self.in_working_units(*own)
        self.arguments = {"x": self.x, "y": self.y}
        if self.optimiser != "plain":
            self.arguments["optimiser"] = OPTIMISERS[self.optimiser]
        curvature = self.choose_algorithm()
        distance = math.dist(self.first_line, (self.surface.m, self.surface.c))
        self.safe_rate = safe_rate(self.optimiser, curvature, distance, noisy=self.batch_size < len(self.data))
        self.arguments["eta"] = self.auto("eta", self.safe_rate)

    def choose_algorithm(self) -> float:
        """Set the algorithm, phases and limit. Return the most that a batch's error can curve."""
        plain = self.optimiser == "plain"
        self.algorithm = descent.gradient_descent if plain else descent.descent_with_optimiser
        self.phases = ("residuals", "gradient", "update") if plain else ("residuals", "gradient", "direction", "update")
        self.limit = self.auto("limit", 10_000)
        return 1 / self.diverging_rate

    def in_data_units(self, m: Any, c: Any) -> tuple[Any, Any]:
        slope = m * self._y_scale / self._x_scale
        return slope, c * self._y_scale + self._y_origin - slope * self._x_origin

    def in_working_units(self, m: Any, c: Any) -> tuple[Any, Any]:
        return m * self._x_scale / self._y_scale, (c + m * self._x_origin - self._y_origin) / self._y_scale

    def error(self, m: float, c: float) -> float:
        """E in the data's units, for a line in working units."""
        return self.surface.at(m, c) * self._y_scale * self._y_scale

    def first_start(self) -> State:
        m, c = self.first_line
        return descent.Start(1, m, c) if self.optimiser == "plain" else descent.OptimiserStart(1, m, c, blank_memory(2))

    def carry_on(self, start: State, earlier: Self, changes: Mapping[str, Any]) -> State:
        if not changes.keys() & {"m", "c", "data"}:
            return start
        m, c = earlier.in_data_units(start.m, start.c)
        m, c = self.in_working_units(changes.get("m", m), changes.get("c", c))
        return start._replace(m=m, c=c)

    def measure(self, start: State, states: Sequence[State]) -> Mapping[str, float]:
        m, c = float(start.m), float(start.c)
        own_m, own_c = self.in_data_units(m, c)
        return {"m": own_m, "c": own_c, "error": self.error(m, c), "touched": self.touched(start.t - 1)}

    def touched(self, iterations: int) -> int:
        """How many data points so many iterations have used."""
        return iterations * self.batch_size

    def judge(self, start: State, measures: Mapping[str, float], history: Columns) -> Outcome | None:
        m, c, error = measures["m"], measures["c"], measures["error"]
        if self.surface.excess(start.m, start.c) <= self._close_enough:
            return Outcome("converged", f"This is the least-squares line, {line_text(m, c)}, with E = {short(error)}.")
        first_error = max(history["error"][0], self._y_squares * self._y_scale**2)
        if error > _BLOWN_UP * first_error and self.optimiser not in ADAPTIVE:
            return Outcome("diverged", f"The steps overshoot by more and more. {self.rate_advice()}")
        if self.batch_size == len(self.data) and len(history["m"]) > 1 and history["iteration"][-2] == start.t - 3:
            two_ago, one_ago = (math.hypot(m - history["m"][i], c - history["c"][i]) for i in (-2, -1))
            # A crawl can make the last digit flicker, which is no cycle.
            if two_ago < 1e-9 * one_ago and (self.units.standardised or one_ago > 1e-12 * math.hypot(m, c)):
                return Outcome(
                    "cycling", f"The line jumps between the same two places for ever. {self._cycle_advice()}"
                )
        return None

    def stopped(self, start: State, measures: Mapping[str, float], outcome: Outcome) -> Outcome:
        plain = super().stopped(start, measures, outcome)
        if outcome.status != "limit":
            return plain._replace(message=f"{plain.message} {self.rate_advice()}")
        above = self.surface.excess(start.m, start.c) * self._y_scale**2
        gap = f"E is {short(above, 3)} above its least, {short(self.raw_surface.least)}."
        return plain._replace(message=f"{plain.message} {gap} {self.why_unfinished()}".strip())

    def why_unfinished(self) -> str:
        eta = self.settings["eta"]
        if self.optimiser in ADAPTIVE:
            return "This optimiser's steps stay about η long, so it can keep circling the optimum."
        if self.optimiser == "plain" and eta >= self.diverging_rate:
            return f"η is too large for it ever to settle. {self.rate_advice()}"
        if not self.units.standardised and surfaces.is_narrow(self.surface):
            return "It is crawling along a narrow valley, which standardising would make round."
        if not self.units.standardised and surfaces.is_far_from_zero(self.surface):
            return "y is so far from zero that the last steps are lost in rounding. Standardising would keep them."
        if eta < self.safe_rate:
            return f"It is still on its way; η = {short(self.safe_rate)} would be quicker."
        return "It is still on its way."

    def rate_advice(self) -> str:
        whole = self.optimiser == "plain" and self.batch_size == len(self.data)
        bound = f"Descent diverges above η = {short(self.diverging_rate, 3)}; " if whole else ""
        return f"{bound}η = {short(self.safe_rate)} would work."

    def _cycle_advice(self) -> str:
        return "A smaller η would get closer." if self.optimiser in ADAPTIVE else self.rate_advice()

    def sentence(self, frame: Frame[Self]) -> str:
        return sentence(frame)

    def result(self, frame: Frame[Self]) -> dict[str, Any]:
        return {name: frame.measures[name] for name in ("m", "c", "error")}

    def values(self, frame: Frame[Self]) -> dict[str, Any]:
        values = super().values(frame)
        if "m" in values:
            working = {"m_standardised": values["m"], "c_standardised": values["c"]} if self.units.standardised else {}
            values |= self.result(frame) | working
        return values

    def controls(self) -> Mapping[str, Control]:
        rate = self.diverging_rate
        span = min(rate, self.safe_rate) / 200, max(3 * rate, 30 * self.safe_rate)
        plain = self.optimiser == "plain" and self.batch_size == len(self.data)
        caption = f"{'' if plain else 'plain full batch '}diverges above {short(rate, 3)}"
        return {"eta": Control(span=span, mark=(rate, caption))}

    def notices(self) -> list[Notice]:
        if not self.units.standardised:
            return []
        cause = "descent would crawl on the raw numbers" if surfaces.is_narrow(self.raw_surface) else "y is far from 0"
        why = f", because {cause}" if "standardise" in self.automatic else ""
        text = f"x and y are standardised{why}. η, the surface and the working are in standardised units."
        return [Notice(text, "Turn off", {"standardise": False})]


LESSON = GradientDescent
