"""The map of which minimum each start reaches. Many starts are run at once, by the run's own rule."""

from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np

from algorithms.arrays import Flags, Floats, Integers, frozen
from algorithms.optimisers import Memory, Optimiser, plain
from viz.engine.errors import check_in
from viz.engine.records import Record
from viz.lessons.landscapes.landscape import Landscape
from viz.lessons.landscapes.surfaces import Region

NOWHERE = -1  # it diverges, meets a gap, or has reached no minimum in the region

_FIRST_SIDE, _HALVINGS = 41, 4
_HAIR = np.array([1e-5, 1.7e-5])  # of the width
_EXTENT = np.array([0.8, 0.6])  # of the width, each way, since a plot shows more than the region
_NEAR = 0.03  # of the width
_BETWEEN_LOOKS, _LOOKS_TO_STAY = 5, 3
_NUDGE, _TO_TEST_A_HOLD = np.array([0.06, 0.08]), 300  # of the distance that counts as near; and iterations
# Work is counted in operations on one start. The whole takes about a second.
_MOST_WORK, _SETTING_OUT, _BESIDES_THE_GRADIENT = 1.2e9, 1000, 20


class Basins(Record):
    region: Region
    reached: Integers  # a place among the landscape's minima, or NOWHERE. Row 0 is the bottom of the region
    iterations: int  # for which a start was followed, at most

    def at(self, x: Floats, y: Floats) -> Integers:
        """For the nearest start that was tried."""
        (left, right, bottom, top), last = self.region, len(self.reached) - 1
        column, row = np.rint((x - left) / (right - left) * last), np.rint((y - bottom) / (top - bottom) * last)
        inside = (column >= 0) & (column <= last) & (row >= 0) & (row <= last)
        cell = np.where(inside, row * (last + 1) + column, 0).astype(np.intp)
        return np.where(inside, self.reached.take(cell), NOWHERE)


@dataclass(frozen=True)
class Rule:
    """How a start moves. Equal rules share a map."""

    eta: float
    name: str
    beta: float
    optimiser: Optimiser | None = field(compare=False)


@lru_cache(maxsize=8)
def basins_of(landscape: Landscape, rule: Rule, limit: int) -> Basins:
    """A coarse grid is run in full. Then, for as long as there is work to spare, finer ones along the borders."""
    (left, bottom), (right, top) = (landscape.middle + sign * landscape.width * _EXTENT for sign in (-1, 1))
    region = left, right, bottom, top

    def grid(side: int) -> Floats:
        """A hair off any line of symmetry, along which starts would run into a saddle and stay."""
        starts = np.array(np.meshgrid(np.linspace(left, right, side), np.linspace(bottom, top, side)))
        return starts + landscape.width * _HAIR[:, None, None]

    if not landscape.minima:
        return Basins(region, np.full((2, 2), NOWHERE), limit)
    crowd = _Crowd(landscape, rule)
    reached, followed = crowd.run(grid(_FIRST_SIDE).reshape(2, -1), limit, leave_stragglers=True)
    reached = reached.reshape(_FIRST_SIDE, _FIRST_SIDE).astype(np.int8)
    if not crowd.is_waiting:  # starts on a border take longer
        followed = min(4 * followed, limit)
    for _ in range(_HALVINGS):
        finer, unsure = _halved(reached)
        finer[unsure], _ = crowd.run(grid(len(finer))[:, unsure], followed)
        if crowd.work > _MOST_WORK:
            break
        reached = finer
    return Basins(region, frozen(reached), followed)


def _halved(coarse: Integers) -> tuple[Integers, Flags]:
    """A grid with a place between each two, and which of its places have neighbours that disagree."""
    side = np.arange(2 * len(coarse) - 1)
    before, after = side // 2, (side + 1) // 2
    corners = np.array([coarse[np.ix_(rows, columns)] for rows in (before, after) for columns in (before, after)])
    return corners[0], (corners != corners[0]).any(axis=0)


class _Crowd:
    def __init__(self, landscape: Landscape, rule: Rule) -> None:
        self._landscape, self._eta, self._optimiser = landscape, rule.eta, rule.optimiser or plain
        self.work = 0.0
        self.is_waiting = False  # whether the last run left any start on its way
        self._minima = np.array(landscape.minima)[:, :2]
        apart = np.hypot(*(self._minima[:, None] - self._minima).T)
        self._near = min(_NEAR * landscape.width, apart[apart > 0].min(initial=np.inf) / 4)
        self._holding = self._minima_that_hold()

    @np.errstate(all="ignore")
    def _minima_that_hold(self) -> Flags:
        """Steps that are too long for a minimum throw a point out of it, though one may pass by for a while."""
        at, beside = self._minima.T + self._near * _NUDGE[:, None], []
        memory = Memory(np.zeros_like(at), np.zeros_like(at))
        for t in range(1, _TO_TEST_A_HOLD + 1):
            direction, memory = self._optimiser(np.array(self._landscape.f.gradient(*at)), memory, t)
            at = at - self._eta * direction
            beside.append(np.hypot(*(at - self._minima.T)) < self._near)
        return np.asarray(np.mean(beside[-_TO_TEST_A_HOLD // 3 :], axis=0) > 0.8)

    @np.errstate(all="ignore")
    def run(self, at: Floats, limit: int, leave_stragglers: bool = False) -> tuple[Integers, int]:
        """Where each column of starts ends, and how many iterations were run."""
        f, count = self._landscape.f, at.shape[1]
        reached, rows = np.full(count, NOWHERE), np.arange(count)
        memory, beside, looks = Memory(np.zeros_like(at), np.zeros_like(at)), reached.copy(), np.zeros(count, int)
        for t in range(1, limit + 1):
            direction, memory = self._optimiser(np.array(f.gradient(*at)), memory, t)
            at = at - self._eta * direction
            if t % _BETWEEN_LOOKS:
                continue
            check_in()
            before, beside = beside, self._minimum_beside(at)
            looks = np.where((beside == before) & (beside != NOWHERE), looks + 1, 1)
            stayed = looks >= _LOOKS_TO_STAY
            reached[rows[stayed]] = beside[stayed]
            each = f.operations + _BESIDES_THE_GRADIENT + len(self._minima)
            self.work += _BETWEEN_LOOKS * each * (len(rows) + _SETTING_OUT)
            going = ~stayed & np.isfinite(at).all(axis=0)
            self.is_waiting = bool(going.any())
            only_stragglers = leave_stragglers and going.sum() < count / 4 and self.work > _MOST_WORK / 6
            if only_stragglers or self.work > _MOST_WORK or not self.is_waiting:
                return reached, t
            if not going.all():
                at, rows, beside, looks = at[:, going], rows[going], beside[going], looks[going]
                memory = Memory(memory.v[:, going], memory.s[:, going])
        return reached, limit

    def _minimum_beside(self, at: Floats) -> Integers:
        beside = np.full(at.shape[1], NOWHERE)
        for number in np.flatnonzero(self._holding):
            x, y = self._minima[number]
            beside[(at[0] - x) ** 2 + (at[1] - y) ** 2 < self._near**2] = number
        return beside
