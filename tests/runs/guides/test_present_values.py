"""A term's value is the number that the step on screen gives that name."""

import numpy as np
import pytest

from tests.setups import first_frames, preset
from viz.engine.errors import InputError
from viz.kit.calculator import calculate
from viz.kit.working.sums import Sum
from viz.lessons.registry import LESSONS
from viz.runs.explaining import working_of
from viz.runs.guides.quantities import present_value, quantities_of
from viz.runs.guides.terms import terms_in, terms_of
from viz.runs.presets import presets_of
from viz.runs.setups import timeline_of

SAYS_WHICH = {("network", "loss")}  # its meaning tells the batch's from the whole


def value_of(key, frame):
    return calculate(terms_of(frame.program.name)[key].value, quantities_of(frame))


@pytest.mark.parametrize("lesson", LESSONS)
def test_it_agrees_with_the_sum_of_the_same_name(lesson):
    for frame in (frame for name in presets_of(lesson) for frame in first_frames(preset(lesson, name), 12)):
        for line in (line for line in working_of(frame) if isinstance(line, Sum)):
            for key in (key for start, end, key in terms_in(line.name, lesson) if end - start == len(line.name)):
                try:
                    value, said = value_of(key, frame), present_value(terms_of(lesson)[key].value, frame, 4)
                except InputError:  # it has none here
                    continue
                agrees = np.isclose(value, line.result, rtol=1e-3, atol=1e-9).any()
                assert agrees or "data's units" in said or (lesson, key) in SAYS_WHICH, (key, frame.step)


def test_a_networks_neighbouring_layers_have_their_own_values():
    frames = first_frames(preset("network"), 9)
    first, second, _ = (frame for frame in frames if frame.phase == "forward")
    assert (value_of("a-in", second) == first.state.a[0]).all()
    loss, backward = frames[5:7]
    assert (value_of("next-blame", backward) == loss.state.delta[0]).all()


def test_n_counts_a_sample_as_soon_as_it_is_drawn():
    assert [value_of("n", frame) for frame in first_frames(preset("moments"), 7)] == [0, 1, 1, 1, 2, 2, 2]


def test_the_degree_is_the_chosen_one_at_the_end():
    last = timeline_of(preset("cross-validation")).finish()
    assert value_of("degree", last) == last.program.result(last)["best"] == 1
