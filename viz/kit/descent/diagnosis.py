"""Why a descent has not converged, read from its history."""

import math
from typing import Any, NamedTuple

import numpy as np

from algorithms.arrays import Floats
from viz.engine.endings import Cause, Halt
from viz.engine.history import Columns, rows_from
from viz.engine.numbers import counted, rounded_down, short
from viz.kit.descent.descent import Descent

_RESTLESS_NAMES = {"rmsprop": "RMSProp", "adam": "Adam"}
_UNSEEN = 1e-6  # of the least loss: too little to show in its digits


class Diagnosis(NamedTuple):
    cause: Cause
    evidence: str  # what the run did, in words


def quarters(history: Columns, column: str) -> tuple[float, float]:
    """The least value in a run's second quarter, and the greatest in its last."""
    values = history[column]
    second = values[rows_from(history, 0.25).start : rows_from(history, 0.5).start]
    return float(second.min() if len(second) else values[0]), float(values[rows_from(history, 0.75)].max())


class Symptoms:
    """What a run has done since its last edit. `following` is the weights that one more iteration would give."""

    def __init__(self, descent: Descent, halt: Halt[Any], weights: Floats, following: Floats) -> None:
        self.descent, self.objective, self.halt = descent, descent.objective, halt
        self._weights, self._following = weights, following
        self._done, self._excess = halt.history["iteration"], halt.history["excess"]
        self.first, self.last = float(self._excess[0]), float(self._excess[-1])
        self.lately = float(self._excess[rows_from(self.halt.history, 0.75)].mean())  # in the last quarter

    def diagnosis(self) -> Diagnosis:
        descent, status, model = self.descent, self.halt.status, self.objective.model
        if status == "diverged":
            grown = self.halt.summary if self.halt.trigger == "overflow" else self._growth()
            return Diagnosis("overshoot", f"{grown} {self._too_long()}")
        if status == "cycling":
            jumps = f"The {model} jumps between the same two places for ever."
            if descent.restless and not self.has_gone_uphill():
                return Diagnosis("noise", f"{jumps} {self._restless()}")
            return Diagnosis("overshoot", f"{jumps} {self._too_long()}")
        cause, why = self._at_the_limit()
        return Diagnosis(cause, f"{self.halt.summary} {self._standing()} {why}")

    def _at_the_limit(self) -> Diagnosis:
        descent, objective = self.descent, self.objective
        if self.has_gone_uphill():
            peak = short(self._least() + self._excess.max())
            return Diagnosis("overshoot", f"{objective.symbol} has been as high as {peak}. {self._too_long()}")
        if not (descent.noisy or descent.restless) and (self._jumps_across() or self._is_unstable()):
            return Diagnosis("overshoot", self._too_long())
        has_floor = descent.restless or (descent.noisy and not objective.fits_exactly)
        if not (has_floor and self._has_arrived()):
            how = "is still on its way down" if self._is_falling() else "has not arrived"
            if self.last < _UNSEEN * self._least():
                how = "is very nearly there"
            return Diagnosis("slow", f"The run {how}.")
        if not descent.noisy or objective.fits_exactly:
            return Diagnosis("noise", f"The run has reached the bottom, but will not stay there. {self._restless()}")
        pulls = f"each {'point' if descent.batch_size == 1 else 'batch'} pulls it a different way"
        jitters = f"{objective.symbol} jitters: a noise floor"
        return Diagnosis("noise", f"The {objective.model} has arrived, but {pulls}, so {jitters}.")

    # What happened

    def _least(self) -> float:
        return self.objective.optimum.loss if self.objective.optimum else 0.0

    def has_gone_uphill(self) -> bool:
        """Whether it has lately been far worse than its start, and than having learnt nothing."""
        worst = self._least() + self._excess[rows_from(self.halt.history, 0.5)].max()
        return self.halt.status == "diverged" or bool(
            worst > 1.5 * max(self._least() + self.first, self.objective.usual_loss)
        )

    def _jumps_across(self) -> bool:
        """Whether the next step passes over a place that is far better than either of its ends."""
        excess = self.objective.excess
        return excess((self._weights + self._following) / 2) < 0.5 * min(self.last, excess(self._following))

    def _is_unstable(self) -> bool:
        bound = self.descent.stable_rate
        if self.objective.mean and not self.descent.optimiser:  # short enough steps would never go up
            return bool(
                (np.diff(self._excess[rows_from(self.halt.history, 0.75)]) > 1e-9 * self.objective.usual_loss).any()
            )
        return bound is not None and self.descent.rate_at(self.halt.iterations + 1) >= bound

    def _is_falling(self, to: float = 1.0) -> bool:
        """Whether all of the last quarter is below that share of all of the second."""
        earlier, lately = quarters(self.halt.history, "excess")
        return lately < to * earlier

    def _has_arrived(self) -> bool:
        """Whether what is left is scatter about the optimum, and not distance still to go."""
        if self.last <= self.objective.tolerance or self._left_of_start() < 0.3 * self.lately:
            return True
        if self._jumps_across() and not self._is_falling(to=0.5):
            return True
        if self._is_falling():
            return False
        if "weights" not in self.halt.history or not self.objective.optimum:
            return True
        late = rows_from(self.halt.history, 0.5)
        middle = self.halt.history["weights"][late].mean(axis=0)
        return self.objective.excess(middle) < 0.5 * float(self._excess[late].mean())

    def _left_of_start(self) -> float:
        """The most that the start can have to do with the last quarter's excess, given how far the steps have gone."""
        descent, curvature = self.descent, self.objective.curvature
        if descent.adaptive or not curvature:
            return math.inf
        t = np.linspace(self._done[0], self._done[rows_from(self.halt.history, 0.75)][0], 200) + 1
        share = descent.batch_size / self.objective.rows
        shrinking = 4 * descent.build_up * descent.eta / (1 + descent.decay * (t - 1)) * curvature.flattest * share
        # No faster than momentum's own swings die away.
        return self.first * math.exp(-float(shrinking.clip(max=1 / descent.build_up).mean() * (t[-1] - t[0])))

    # In words

    def _standing(self) -> str:
        symbol, optimum = self.objective.symbol, self.objective.optimum
        if not optimum:
            return f"{symbol} is {short(self.last)}."
        if self.last <= optimum.tolerance:
            return f"{symbol} is the least possible, {short(optimum.loss)}."
        if self.last > optimum.loss:
            return f"{symbol} is {short(optimum.loss + self.last)}, and the least possible is {short(optimum.loss)}."
        return f"{symbol} is {short(self.last, 3)} above the least possible, {short(optimum.loss)}."

    def _growth(self) -> str:
        before, now = (short(self._least() + excess) for excess in (self.first, self.last))
        taken = counted(self._done[-1] - self._done[0], "iteration")
        return f"{self.objective.symbol} has grown from {before} to {now} in {taken}."

    def _too_long(self) -> str:
        bound = self.descent.stable_rate
        if bound and not self.descent.adaptive and self.descent.eta >= bound * (1 - 1e-9):
            return f"The steps overshoot the bottom: descent here is stable below η = {short(rounded_down(bound), 3)}."
        return "The steps are so long that they overshoot the bottom."

    def _restless(self) -> str:
        name = _RESTLESS_NAMES[self.descent.rule]
        return f"{name} divides the gradient by its recent size, so even a tiny gradient sets it moving again."
