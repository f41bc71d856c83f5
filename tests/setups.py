"""Short ways to set up runs, and the list of runs that the general tests cover."""

from itertools import islice

import numpy as np
import pytest

from viz.engine.dataset import Dataset
from viz.engine.setup import Setup
from viz.files.plain import plain
from viz.kit.parameters import Choice
from viz.lessons.registry import LESSONS, lesson_named
from viz.runs.presets import preset_named, presets_of
from viz.runs.setups import timeline_of, with_values


def table(rows, labels=None):
    values = np.asfortranarray(rows, dtype=float)
    columns = tuple(f"c{number}" for number in range(values.shape[1]))
    if labels is None:
        return Dataset("test", columns, values)
    classes, codes = np.unique(labels, return_inverse=True)
    return Dataset("test", columns, values, codes, tuple(map(str, classes)), "label")


def preset(lesson, name=None, **values):
    return with_values(preset_named(lesson, name).setups[0], values)


def finished(lesson, data=None, iterations=None, seed=0, **settings):
    """The last frame of a run, and its result."""
    frame = timeline_of(Setup(lesson, data, settings, seed), iterations).finish()
    return frame, frame.program.result(frame)


def first_frames(setup, count=30):
    return list(islice(timeline_of(setup).frames(), count))


def contents(frame):
    """What a frame holds, in a form that compares exactly."""
    begun = {name: column for name, column in frame.history.items() if not np.isnan(column).all()}
    history = {name: column for name, column in begun.items() if name != "seconds"}
    return plain([frame.step, frame.start, frame.states, frame.now, frame.before, history, frame.outcome])


def _every_setup():
    """Each preset, and the first preset with each other option of each choice, so that every generator is run."""
    for lesson in LESSONS:
        for name, entry in presets_of(lesson).items():
            yield pytest.param(entry.setups[0], id=f"{lesson}-{name}")
        for parameter in lesson_named(lesson).parameters:
            for option in parameter.options if isinstance(parameter, Choice) else ():
                if option != preset(lesson).settings.get(parameter.name, parameter.default):
                    yield pytest.param(preset(lesson, **{parameter.name: option}), id=f"{lesson}-{option}")
            if parameter.name == "standardise":
                yield pytest.param(preset(lesson, standardise=True), id=f"{lesson}-standardised")
    yield pytest.param(preset("sgd", batch_size=3, decay=0.1, order="shuffle"), id="sgd-batches")


every_setup = pytest.mark.parametrize("setup", list(_every_setup()))
