"""The question that a demo or its preset puts to a class, for as long as it fits the runs."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from viz.engine.setup import Setup
from viz.files.demos import Demo
from viz.kit.parameters import Choice, Parameter, Switch, Word
from viz.lessons.registry import lesson_named
from viz.runs.presets import preset_of


class Posed(NamedTuple):
    question: str
    answer: str  # a lecturer may give none


def posed_for(setups: Sequence[Setup], demo: Demo | None = None) -> Posed | None:
    """The demo's own question, or else the preset's, if it is about these runs."""
    if demo and demo.question.strip():
        fits = not demo.question_outdated and still_shown(demo.setups, setups)
        return Posed(demo.question.strip(), demo.answer.strip()) if fits else None
    preset = preset_of(setups[0])
    if preset and still_shown(preset.setups, setups, preset.invites):
        return Posed(preset.question, preset.answer)
    return None


def posed_to_class(setups: Sequence[Setup], demo: Demo | None) -> Posed | None:
    """A class has no Play button."""
    posed = posed_for(setups, demo)
    return posed and posed._replace(question=posed.question.removeprefix("Press Play. "))


def still_shown(asked_of: Sequence[Setup], shown: Sequence[Setup], invited: Collection[str] = ()) -> bool:
    """Whether each of those runs is among these, with no changes but those that are invited."""
    runs = [_essence(setup, invited) for setup in shown]
    return all(_essence(setup, invited) in runs for setup in asked_of)


def only_shows(parameter: Parameter) -> bool:
    """Whether it only chooses what is drawn. A prior changes in place too, but it alters the result."""
    return parameter.only_points or (parameter.effect == "view" and isinstance(parameter, Switch | Choice | Word))


def _essence(setup: Setup, invited: Collection[str]) -> Setup:
    """Without what makes no difference to a question, such as a setting that has been put back to its default."""
    settings = {
        parameter.name: setup.settings.get(parameter.name, parameter.default)
        for parameter in lesson_named(setup.lesson).parameters
        if not (only_shows(parameter) or parameter.name in invited)
    }
    edits = tuple(edit for edit in setup.edits if any(name not in invited for name in edit.changes))
    data = None if "data" in invited else setup.data
    return replace(setup, data=data, settings=settings, edits=edits, preset=None, borrowed=frozenset())
