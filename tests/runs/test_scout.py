import threading

import numpy as np
import pytest

from tests.platforms import windows_only
from tests.setups import preset
from viz.runs.scout import Scout
from viz.runs.setups import timeline_of

SETUP = preset("network", "spiral", limit=3001)


@pytest.fixture
def scouted(qtbot):
    timeline, scout, reached = timeline_of(SETUP), Scout(SETUP), []
    qtbot.waitUntil(lambda: scout.ready, timeout=30_000)

    def short_cut(*arguments):
        reached.append(scout.reach(*arguments))
        return reached[-1]

    timeline.frame(50)
    timeline.short_cut = short_cut
    yield timeline, scout, reached
    scout.close()


def assert_same(timeline, steps):
    plain = timeline_of(SETUP)
    for step in steps:
        ours, theirs = timeline.frame(step), plain.frame(step)
        assert (ours.step, ours.position) == (theirs.step, theirs.position)
        assert np.array_equal(ours.now.w, theirs.now.w) and np.array_equal(ours.before.w, theirs.before.w)
        assert np.array_equal(ours.history["error"], theirs.history["error"])


def test_a_run_is_the_same_bit_for_bit_with_a_scout(scouted):
    timeline, _, reached = scouted
    assert_same(timeline, [20_000, 777, 19_999])
    assert sum(map(bool, reached)) > 50 and timeline.seconds > 0


def test_a_run_goes_on_if_its_scout_dies(scouted):
    timeline, scout, reached = scouted
    timeline.frame(2000)
    scout._process.kill()
    assert_same(timeline, [20_000])
    assert any(reached) and reached[-1] is None


@pytest.mark.parametrize(
    "setup",
    [
        SETUP.with_edit(5, {"eta": 0.02}).with_edit(9, {"ridge": 0.01}),
        preset("perceptron", "pocket").with_edit(5, {"eta": 0.02}).with_edit(9, {"pick": 3}),
        preset("sgd").with_edit(5, {"eta": 0.002}).with_edit(9, {"m": 3}),
    ],
    ids=lambda setup: setup.lesson,
)
def test_a_scout_follows_a_run_that_has_been_edited(qtbot, setup):
    timeline = timeline_of(setup, 100_000)
    timeline.frame(200)
    scout = Scout(setup, timeline.edits_made)
    try:
        qtbot.waitUntil(lambda: scout.ready, timeout=30_000)
        timeline.short_cut = scout.reach
        ours, plain = timeline.frame(15_000), timeline_of(setup, 100_000).frame(15_000)
        assert scout._held
        np.testing.assert_equal(tuple(ours.now), tuple(plain.now))
    finally:
        scout.close()


@windows_only
def test_closing_does_not_wait_on_a_process_that_outlives_the_kill_with_the_pipes(scouted, qtbot, monkeypatch):
    scout = scouted[1]
    monkeypatch.setattr(scout._process, "kill", lambda: None)
    closing = threading.Thread(target=scout.close, daemon=True)
    closing.start()
    qtbot.waitUntil(lambda: not closing.is_alive(), timeout=30_000)
