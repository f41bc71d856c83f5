"""The timeline and the ensemble, on a program whose every state can be worked out at once."""

from dataclasses import dataclass, replace
from itertools import count
from typing import NamedTuple

import pytest

from viz.engine.endings import Ending
from viz.engine.ensemble import BEGINNING, Ensemble
from viz.engine.errors import Cancelled
from viz.engine.frame import LAST_PHASE, Position
from viz.engine.setup import Edit
from viz.engine.timeline import Timeline


class Start(NamedTuple):
    t: int
    total: float


class Look(NamedTuple):
    seen: int


class Add(NamedTuple):
    total: float


@dataclass(frozen=True)
class Adder:
    """Adds `amount` each iteration, in the last of its phases."""

    amount: float = 1
    goal: float | None = None
    limit: int = 10
    effort: int = 1
    longest_unchecked: int = 1024
    looks: int = 1

    def first_start(self):
        return Start(1, 0)

    def resume(self, start):
        total = start.total
        for t in count(start.t):
            yield Start(t, total)
            yield from [Look(t)] * self.looks
            total += self.amount
            yield Add(total)

    def skip(self, start, t):
        return None

    def line(self, states):
        return 0

    def measure(self, start, states):
        return {"total": start.total}

    def ends_here(self, start, measures, history):
        return "converged" if self.goal and start.total >= self.goal else None

    def explain(self, halt):
        return Ending(halt.status, halt.summary)

    def event(self, name, start, states):
        return 1 if start.t % 4 == 0 else None

    def edited(self, start, changes):
        return replace(self, **changes), start


def test_steps_are_phases_and_only_the_last_has_the_outcome():
    frames = list(Timeline(Adder(limit=2)).frames())
    assert [frame.state for frame in frames] == [Start(1, 0), Look(1), Add(1), Look(2), Add(2)]
    assert [frame.iteration for frame in frames] == [0, 1, 1, 2, 2]
    assert [frame.outcome and frame.outcome.status for frame in frames] == [None] * 4 + ["limit"]


def test_a_frame_knows_nothing_of_its_future():
    timeline = Timeline(Adder())
    timeline.finish()
    assert timeline.frame(5).history["total"].tolist() == [0, 1, 2]
    assert (timeline.frame(-3).step, timeline.frame(999).step) == (0, 20)


@pytest.mark.parametrize("effort", [1, 500])
def test_a_long_run_ends_at_the_very_iteration_and_seeks_exactly(effort):
    timeline = Timeline(Adder(goal=20_011, limit=10**6, effort=effort))
    assert (timeline.finish().outcome.status, timeline.iterations) == ("converged", 20_011)
    assert len(timeline.history["step"]) < 10_000
    for t in (20_011, 4097, 19_999, 1, 8193, 8192):
        assert timeline.frame(2 * t).state == Add(t)
        assert timeline.at(Position(t, 1)).state == Look(t)


def test_overflow_keeps_the_last_finite_frame():
    last = Timeline(Adder(amount=6e307)).finish()
    assert (last.outcome.status, last.state) == ("diverged", Add(1.2e308))


def test_a_limit_can_be_extended():
    timeline = Timeline(Adder())
    timeline.finish()
    timeline.extend()
    assert timeline.finish().state == Add(20)
    assert Timeline(Adder(), limit=0).finish().step == 0


def test_an_edit_is_a_step_and_leaves_the_original_run_alone():
    plain = Timeline(Adder(goal=30))
    plain.finish()
    edited = plain.with_edits([Edit(4, {"amount": 10})])
    assert (edited.frame(7).phase, edited.frame(7).changes) == ("edit", {"amount": 10})
    assert edited.finish().state == Add(33)
    assert plain.finish().state == edited.with_edits([]).finish().state == Add(10)


def test_an_edit_revives_a_run_that_had_ended():
    assert Timeline(Adder(goal=3), [Edit(4, {"goal": 6})]).finish().state == Add(6)


def test_a_cancelled_seek_can_be_taken_up_again():
    def impatient(share):
        if share > 0.5:
            raise Cancelled

    timeline = Timeline(Adder(limit=100))
    with pytest.raises(Cancelled):
        timeline.finish(impatient)
    assert 0 < timeline.iterations < 100
    assert timeline.finish().state == Add(100)


def test_events_are_found_until_the_run_ends():
    timeline = Timeline(Adder())
    assert timeline.next_event("fourth", Position(4, 1)) == (8, 1)
    assert timeline.next_event("fourth", Position(8, 1)) == (11, 0)


def test_runs_keep_in_step_by_iteration_and_one_that_has_ended_waits():
    runs = Ensemble([Timeline(Adder(goal=2)), Timeline(Adder(looks=3))])

    def states():
        return [frame.state for frame in runs.frames]

    runs.step(2)
    assert states() == [Add(1), Add(1)]
    runs.step_iterations(3)
    assert states() == [Add(2), Add(4)]
    runs.step(-1)
    assert states() == [Add(2), Look(4)]
    runs.go_to(BEGINNING)
    assert states() == [Start(1, 0)] * 2


def test_the_scrub_bar_measures_the_longest_run():
    runs = Ensemble([Timeline(Adder(goal=2)), Timeline(Adder())])
    while runs.explore():
        pass
    runs.scrub_to(14)
    assert runs.extent() == (14, 20, (), True, 10, tuple((count, 2 * count) for count in range(11)))
    runs.go_to(Position(99, LAST_PHASE))
    runs.extend()
    assert [bool(frame.outcome) for frame in runs.frames] == [True, False]


def test_undoing_an_edit_made_beyond_the_limit_reaches_the_place_again():
    edited = Timeline(Adder(limit=10), [Edit(26, {"amount": 5})])
    assert edited.at(Position(26, 0)).phase == "edit"
    assert edited.with_edits([]).at(Position(25, LAST_PHASE)).now == Start(26, 25)
