"""What a run keeps stays within a budget of bytes, and every step can still be had exactly."""

import tracemalloc

import numpy as np
import pytest

from viz.engine import checkpoints, schedule
from viz.engine.setup import Setup
from viz.runs.setups import timeline_of

MAP = Setup("bayes-filter", settings={"rows": 30, "columns": 30, "limit": 900}).with_edit(400, {"p_correct": 0.7})


def states(run, steps):
    return [(frame.step, frame.position, frame.state, frame.before) for frame in map(run.frame, steps)]


def held_by_a_finished(setup):
    tracemalloc.start()
    run = timeline_of(setup)
    run.finish()
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    return run, held


@pytest.fixture(scope="module")
def whole():
    timeline_of(MAP, 1).finish()  # so that imports are not counted
    return held_by_a_finished(MAP)


def test_large_checkpoints_are_thinned_and_no_step_changes(whole, monkeypatch):
    monkeypatch.setattr(checkpoints, "MOST_BYTES", 1_000_000)
    (full, full_bytes), (thin, thin_bytes) = whole, held_by_a_finished(MAP)
    assert thin_bytes < 1_700_000 and full_bytes > 6_000_000
    steps = [*range(full.steps, 0, -97), *range(1590, 1605)]  # the edit is among the latter
    np.testing.assert_equal(states(thin, steps), states(full, steps))
    np.testing.assert_equal(thin.history["entropy"], full.history["entropy"])
    undone = thin.with_edits(())
    np.testing.assert_equal(undone.finish().now, timeline_of(Setup(MAP.lesson, settings=MAP.settings)).finish().now)


def test_long_rows_of_history_are_kept_less_often(whole, monkeypatch):
    monkeypatch.setattr(schedule, "HISTORY_BYTES_PER_DOUBLING", 4000)
    full, run = whole[0], timeline_of(MAP)
    np.testing.assert_equal(run.finish().now, full.finish().now)
    assert sum(column.nbytes for column in run.history.values()) < 8 * 4000 < full.history["step"].nbytes * 8
    kept = np.isin(full.history["step"], run.history["step"])
    np.testing.assert_equal(run.history["entropy"], full.history["entropy"][kept])
