"""The question that a demo or its preset puts to a class, for as long as it fits the runs."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from viz.engine.setup import Setup
from viz.files.demos import Demo
from viz.lessons.registry import lesson_named
from viz.runs.presets import presets_of


class Posed(NamedTuple):
    question: str
    answer: str  # a lecturer may give none


def posed_for(setups: Sequence[Setup], demo: Demo | None = None) -> Posed | None:
    """The demo's own question, or else the preset's, if it is about these runs."""
    if demo and demo.question.strip() and still_shown(demo.setups, setups):
        return Posed(demo.question.strip(), demo.answer.strip())
    preset = presets_of(setups[0].lesson).get(setups[0].preset or "")
    if preset and still_shown(preset.setups, setups):
        return Posed(preset.question, preset.answer)
    return None


def still_shown(asked_of: Sequence[Setup], shown: Sequence[Setup]) -> bool:
    """Whether each of those runs is among these, unchanged."""
    runs = [_essence(setup) for setup in shown]
    return all(_essence(setup) in runs for setup in asked_of)


def _essence(setup: Setup) -> Setup:
    """Without what makes no difference to the run, such as a setting that has been put back to its default."""
    lesson = lesson_named(setup.lesson)
    settings = {
        parameter.name: setup.settings.get(parameter.name, parameter.default)
        for parameter in lesson.parameters
        if not parameter.only_points
    }
    return replace(setup, settings=settings, preset=None, borrowed=frozenset())
