"""Steps of single numbers take a quick way from the child, which must miss no fault and change no number."""

from dataclasses import replace

import numpy as np
import pytest

from algorithms.descent import Pick
from algorithms.gradient_descent import Start
from viz.engine.errors import InputError
from viz.runs.setups import timeline_of
from viz.student.messages import Piece
from viz.student.packing import packed, packer_like, steps_in, unpacked


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("yield Pick(i, r)", "yield Pick(i + 4 * (t == 9), r)", "rows are numbered from 0 to 3"),
        ("yield Pick(i, r)", "yield Pick(i - 10**30 * (t == 9), r)", "rows are numbered from 0 to 3"),
        ("yield Pick(i, r)", "yield Pick(i, r if t < 9 else r * np.nan)", "r is NaN"),
        ("yield Pick(i, r)", "yield Pick(i, r) if t < 9 else Update(m, c, eta)", "out of turn"),
        ("yield Start(t, m, c)", "yield Start(min(t, 9), m, c)", "t should be 10, not 9"),
    ],
)
def test_a_fault_after_many_good_steps_is_still_found(edited, run_here, old, new, words):
    with pytest.raises(InputError, match=words):
        run_here(edited("sgd", old, new))


def test_numbers_keep_their_types_and_every_bit():
    pick, start = Pick(np.int64(2**40), np.float64(0.1) / 3), Start(7, 5e-324, np.float64(-1e308))
    body = packed(Piece([packer_like(pick)(pick), Pick(np.arange(2), np.ones(2))], [3, 4], packer_like(start)(start)))
    (single, batch), lines, then = unpacked(body)
    assert repr((single, then)) == repr((pick, start))
    assert (batch.i.tolist(), lines, steps_in(body)) == ([0, 1], [3, 4], 2)


@pytest.mark.parametrize("ending", ["pass", "if t == 5000: return"])
def test_skipping_through_a_long_recording_gives_the_built_in_steps(edited, ending):
    setup = edited("sgd", "yield Update(m, c, rate)", f"yield Update(m, c, rate)\n        {ending}")
    own, built_in = timeline_of(setup, 5003), timeline_of(replace(setup, code=None), 5003)
    assert own.finish().iteration == (5003 if ending == "pass" else 5000)
    for step in (own.steps, 14_000, 13_001, 12_290, 5):
        ours, theirs = own.frame(step), built_in.frame(step)
        assert (ours.starts, ours.states) == (theirs.starts, theirs.states)
