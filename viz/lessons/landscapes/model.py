"""Landscapes: descent on a function of x and y, built in or typed."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice
from typing import Any, ClassVar, Self

import numpy as np

from algorithms.arrays import Floats
from algorithms.landscapes import (
    Gradient,
    Noise,
    OptimiserStart,
    Start,
    Update,
    descend,
    descend_with_noise,
    descend_with_optimiser,
    normal_pair,
)
from algorithms.optimisers import Direction, blank_memory
from algorithms.outcome import Status
from viz.engine.endings import Ending, Halt
from viz.engine.errors import InputError
from viz.engine.frame import Frame, find, latest
from viz.engine.history import Columns, Measures
from viz.engine.numbers import counted, rounded
from viz.kit.descent.descent import Descent
from viz.kit.descent.endings import is_cycling
from viz.kit.descent.lesson import DescentLesson
from viz.kit.descent.objective import Objective
from viz.kit.foresight import Foresight
from viz.kit.lesson import Algorithm, Changes, Inputs, Notice, Plan, Values
from viz.kit.parameters import Control
from viz.lessons.landscapes.basins import Basins, Rule, basins_of
from viz.lessons.landscapes.endings import Verdict
from viz.lessons.landscapes.foresight import looked_ahead
from viz.lessons.landscapes.ground import kind_of, will_slide_off
from viz.lessons.landscapes.landscape import Landscape, built_in, typed
from viz.lessons.landscapes.settings import Settings
from viz.lessons.landscapes.surfaces import FIRST_TYPED, TYPED

PlaceStart = Start | OptimiserStart

_USUAL_LIMIT, _NOISY_LIMIT = 50_000, 2000
_FAR = 1e6  # widths of the landscape
_STILL = 1e-6  # of that width
_STEPS_ACROSS = {"adagrad": 10, "rmsprop": 500, "adam": 100}  # their first steps are about η long, on any slope


class Landscapes(DescentLesson):
    name = "landscapes"
    main = "surface", "formula", "eta", "optimiser", "map", "noise"
    history_columns: ClassVar = {"x": "x", "y": "y", "error": "f"}
    moves: ClassVar = {"x": "moved the point", "y": "moved the point"}
    settings: Settings

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        settings = self.settings
        self.landscape = land = _landscape(settings)
        x, y = land.start
        self.first = x if settings.x is None else settings.x, y if settings.y is None else settings.y
        if not np.isfinite(land.f.gradient(*self.first)).all():
            raise InputError(f"The point cannot go there: {land.f.gap_at(*self.first)}.")
        objective = Objective(
            model="point",
            symbol="f",
            loss=lambda place: float(land.f.value(*place)),
            first=np.array(self.first),
            usual_loss=land.usual_height,
            distance=land.width / 2,
            names=("x", "y"),
        )
        limit = _NOISY_LIMIT if settings.noise else _USUAL_LIMIT
        self.descent = Descent(objective, settings, usual_limit=limit, usual_rate=_usual_rate(land, settings.optimiser))
        self.far = _FAR * max(land.width, math.hypot(*self.first))  # beyond this, it has diverged

    def prepare(self) -> Plan:
        descent, land, noise = self.descent, self.landscape, self.settings.noise
        always: dict[str, Any] = {"gradient": land.f.gradient, "eta": descent.eta}
        noisy: dict[str, Any] = {"noise": noise, "draw": partial(normal_pair, self.seed)}
        algorithm: Algorithm = partial(descend, **always)
        phases: list[type] = [Gradient]
        if noise:
            algorithm = partial(descend_with_noise, **always, **noisy)
            phases.append(Noise)
        if descent.optimiser:
            algorithm = partial(descend_with_optimiser, **always, **noisy, optimiser=descent.optimiser)
            phases.append(Direction)
        x, y = self.first
        surface = self.settings.surface if land.is_known else TYPED
        chosen = replace(self.settings, surface=surface, formula=land.f.text, eta=descent.eta, x=x, y=y)
        return descent.plan(algorithm, (*phases, Update), chosen)

    def first_start(self) -> PlaceStart:
        return OptimiserStart(1, *self.first, blank_memory(2)) if self.descent.optimiser else Start(1, *self.first)

    def weights(self, start: PlaceStart) -> Floats:
        return np.array([start.x, start.y])

    def gradient(self, states: Sequence[object]) -> Floats:
        """As it is felt, with any noise."""
        felt = find(states, Noise) or latest(states, Gradient)
        return np.array([felt.dx, felt.dy])

    def measure(self, start: PlaceStart, states: Sequence[object]) -> Measures:
        f, x, y = self.landscape.f, float(start.x), float(start.y)
        steepness = math.hypot(*f.gradient(x, y))
        return {"x": x, "y": y, "error": float(f.value(x, y)), "steepness": steepness, "weights": self.weights(start)}

    def held_through(self, start: PlaceStart, changes: Changes) -> Changes:
        return {"x": float(start.x), "y": float(start.y)} if changes.keys() & {"x", "y"} else {}

    def carry_on(self, start: PlaceStart, earlier: Self, changes: Changes) -> PlaceStart:
        return start._replace(x=changes.get("x", start.x), y=changes.get("y", start.y))

    # Endings

    def ends_here(self, start: PlaceStart, measures: Measures, history: Columns) -> Status | None:
        if measures["steepness"] <= self.landscape.flat and self.has_converged(start):
            return "converged"
        if math.hypot(start.x, start.y) > self.far:
            return "diverged"
        if not self.settings.noise and is_cycling(self.descent, start.t, self.weights(start), history):
            return "cycling"
        return None

    def has_converged(self, start: PlaceStart) -> bool:
        """Whether it is at rest on a flat place, and not about to slide off it."""
        land, here = self.landscape, self.weights(start)
        if self.settings.noise or not math.hypot(*land.f.gradient(*here)) <= land.flat:
            return False
        if not all(math.dist(later.weights, here) <= _STILL * land.width for later in islice(self._ahead(start), 3)):
            return False
        kind = kind_of(land.f, here, land.width)
        return not will_slide_off(land.f, here, land.width) if kind in ("saddle", "peak") else kind != "slope"

    def following(self, start: PlaceStart, iterations: int = 1) -> Floats:
        """Where so many more iterations would land."""
        return next(islice(self._ahead(start), iterations - 1, None)).weights

    @np.errstate(all="ignore")
    def foresee(self, start: PlaceStart) -> Foresight | None:
        return None if self.code else looked_ahead(self, start)

    @np.errstate(all="ignore")
    def explain(self, halt: Halt[Any]) -> Ending:
        if not halt.iterations and halt.status == "limit":
            return Ending(halt.status, halt.summary)
        return Verdict(self, halt).ending()

    def summary_of(self, halt: Halt[Any]) -> str:
        if halt.trigger == "overflow":
            return "The next step would land where f or its gradient is undefined, or too large to hold."
        return halt.summary

    # Reporting

    def result(self, frame: Frame[Self]) -> Values:
        return {"x": frame.measures["x"], "y": frame.measures["y"], "value": frame.measures["error"]}

    def values(self, frame: Frame[Self]) -> Values:
        values = super().values(frame)
        return values | self.result(frame) if "x" in values else values

    def quantities(self, frame: Frame[Self]) -> Values:
        return {"lowest": self.landscape.lowest.value, "minima": len(self.landscape.minima)}

    def controls(self) -> Mapping[str, Control]:
        land, usual = self.landscape, self.descent.usual_rate
        return self.descent.controls() | {
            "eta": Control(span=(usual / 100, usual * 30)),
            "noise": Control(span=(0, rounded(land.width / 20 / land.eta, 1))),
            "reach": Control(hidden=land.is_known),
        }

    @cached_property
    def basins(self) -> Basins:
        descent = self.descent
        return basins_of(self.landscape, Rule(descent.eta, descent.rule, descent.beta, descent.optimiser), self.limit)

    def warm(self, frame: Frame[Self]) -> None:
        super().warm(frame)
        if self.settings.map:
            _ = self.basins

    def notices(self) -> list[Notice]:
        notices = []
        if self.landscape.has_gaps:
            notices.append(Notice("f is undefined or infinite in places. The picture has a gap there."))
        if "log" in self.settings.formula.lower():
            notices.append(Notice("log is taken to be the natural logarithm, ln."))
        if self.settings.map and not self.landscape.minima:
            notices.append(Notice("The map is empty, because no separate minimum was found in the picture."))
        elif self.settings.map:
            within = counted(self.basins.iterations, "iteration")
            grey = f"Grey ones reach none of those marked within {within}, or are off the map."
            notices.append(Notice(f"Starts of one colour reach the same minimum. {grey}"))
        return notices


def _landscape(settings: Settings) -> Landscape:
    if settings.formula or settings.surface == TYPED:
        return typed(settings.formula or FIRST_TYPED, settings.reach)
    return built_in(settings.surface)


def _usual_rate(land: Landscape, optimiser: str) -> float:
    if optimiser == "plain":
        return land.eta
    if optimiser in ("momentum", "nesterov"):  # their steps build up
        return land.eta / 4
    return land.width / _STEPS_ACROSS[optimiser]


LESSON = Landscapes
