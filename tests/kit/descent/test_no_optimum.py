"""A descent needs neither a known optimum nor a bound on its curvature."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import count

import numpy as np
import pytest

from algorithms.descent import DescentStart, Gradient, Update
from algorithms.optimisers import MOMENTUM, Direction, blank_memory
from viz.engine.timeline import Timeline
from viz.kit.descent.descent import Descent
from viz.kit.descent.lesson import DescentLesson
from viz.kit.descent.objective import Objective
from viz.kit.descent.settings import Beta, Eta, OptimiserName
from viz.kit.lesson import Inputs
from viz.kit.parameters import Limit

FIRST = np.array([2.0, -0.3])


def height(w):
    """Four dips, each with a height of 0."""
    return float(np.square(w * w - 1).sum())


def dips(w, memory, first, *, eta, optimiser):
    for t in count(first):
        yield DescentStart(t, w, memory)
        d = g = 4 * w * (w * w - 1)
        yield Gradient(g)
        if optimiser:
            d, memory = optimiser(g, memory, t)
            yield Direction(d, memory)
        w = w - eta * d
        yield Update(w, eta)


@dataclass(frozen=True)
class Settings:
    eta: Eta = None
    optimiser: OptimiserName = "plain"
    beta: Beta = MOMENTUM
    limit: Limit = None


class Dips(DescentLesson):
    name = "dips"
    settings: Settings

    def __init__(self, inputs):
        super().__init__(inputs)
        objective = Objective(model="point", loss=height, first=FIRST, usual_loss=2, distance=1)
        self.descent = Descent(objective, self.settings, usual_limit=500, boldness=0.02)

    def prepare(self):
        descent = self.descent
        algorithm = partial(dips, eta=descent.eta, optimiser=descent.optimiser)
        return descent.plan(algorithm, (Gradient, Update), replace(self.settings, eta=descent.eta, limit=descent.limit))

    def first_start(self):
        return DescentStart(1, FIRST, blank_memory(2))

    def arrival(self, measures):
        return "It has come to rest."

    def result(self, frame):
        return {"w": frame.now.w}


def last_frame(**settings):
    return Timeline(Dips.bound(Inputs(None, settings, 0))).finish()


@pytest.mark.parametrize("optimiser", ["plain", "momentum", "nesterov"])
def test_it_converges_where_it_comes_to_rest(optimiser):
    last = last_frame(optimiser=optimiser)
    assert last.outcome.status == "converged"
    assert np.abs(last.now.w) == pytest.approx([1, 1], abs=1e-6)


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"eta": 1e-5}, "slow"),
        ({"eta": 1e-14}, "slow"),
        ({"eta": 1}, "overshoot"),
        ({"optimiser": "rmsprop", "eta": 0.13}, "noise"),
    ],
)
def test_otherwise_it_gets_a_cause_and_advice_that_works(settings, cause):
    old = last_frame(**settings)
    new = last_frame(**{**settings, **old.outcome.advice})
    assert old.outcome.cause == cause
    assert height(new.now.w) < height(old.now.w) / 2
