import sys
from dataclasses import replace

import pytest

from tests.setups import preset
from viz.engine.setup import Code
from viz.runs.setups import program_of
from viz.student import messages, recording
from viz.student.child.running import pieces
from viz.student.messages import LIMITS, Job, Recipe
from viz.student.source import copy_of


@pytest.fixture(autouse=True)
def no_children_left():
    yield
    recording.stop()


@pytest.fixture
def edited():
    """A lesson's first preset, running a copy of its code in which each `old` has become `new`."""

    def make(lesson, *swaps, **settings):
        setup = preset(lesson, **settings)
        text = copy_of(program_of(setup))
        for old, new in zip(swaps[::2], swaps[1::2], strict=True):
            assert old in text
            text = text.replace(old, new, 1)
        return replace(setup, code=Code("mine.py", text))

    return make


@pytest.fixture
def limits(monkeypatch):
    return lambda **values: monkeypatch.setattr(messages, "LIMITS", messages.Limits(**values))


@pytest.fixture
def run_here(monkeypatch):
    """The child's work without the child, which is much quicker."""
    monkeypatch.setitem(sys.modules, "student", None)

    def run(setup):
        program = program_of(setup)._built_in
        job = Job(Recipe(setup.lesson, None, {}, 0), setup.code, LIMITS._replace(steps=300))
        return list(pieces(program, program.first_start(), job, lambda: None))

    return run
