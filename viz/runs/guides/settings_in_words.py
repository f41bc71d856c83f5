"""A run's settings, and what a student has changed of them, in words."""

from collections.abc import Mapping, Sequence
from typing import Any

from viz.engine.numbers import counted
from viz.engine.setup import Edit, Setup, Synthetic
from viz.kit.lesson import Lesson
from viz.lessons.registry import lesson_named
from viz.runs.guides.quantities import written
from viz.runs.naming import lettered
from viz.runs.sources import RECIPE_PARAMETERS

_MOST_EDITS = 5


def changes_in_words(before: Setup, after: Setup) -> str:
    """Such as "learning rate η = 0.05, changed the data"."""
    changes = {name: value for name, value in after.settings.items() if before.settings.get(name) != value}
    if isinstance(before.data, Synthetic) and isinstance(after.data, Synthetic):
        changes |= {name: value for name, value in vars(after.data).items() if vars(before.data)[name] != value}
    elif before.data != after.data:
        changes["data"] = after.data
    if before.seed != after.seed:
        changes["seed"] = after.seed
    for edit in after.edits:
        changes |= edit.changes
    layered = [name for name, value in changes.items() if _depth(_unnested(value)) > 2]
    if layered:  # a network's weights, too many to read
        return f"changed the {layered[0]}"
    return _listed(changes, after.lesson, "3")


def settings_in_words(setup: Setup, lesson: Lesson) -> str:
    """All that made the run. `lesson` is as it began."""
    idle = _unused(lesson) | {parameter.name for parameter in lesson.all_parameters if parameter.only_points}
    settings = {name: value for name, value in lesson.in_force.items() if name not in idle}
    settings["seed"] = setup.seed if lesson.random else None
    parts = [*_data(setup, lesson), f"Settings: {_listed(settings, setup.lesson)}", *_edits(setup.edits, setup.lesson)]
    return ". ".join(parts) + "."


def runs_in_brief(setups: Sequence[Setup], lessons: Sequence[Lesson]) -> str:
    """Enough to make the runs again: what they share, and then what is each one's own."""
    each = [_telling(setup, lesson) for setup, lesson in zip(setups, lessons, strict=True)]
    wanted = dict.fromkeys(name for settings in each for name in settings)
    # A setting that one run was given is stated for the others too.
    each = [
        {name: own.get(name, lesson.in_force.get(name)) for name in wanted}
        for own, lesson in zip(each, lessons, strict=True)
    ]
    words = [
        [_listed({name: own[name]}, setup.lesson, "6") for name in own] for own, setup in zip(each, setups, strict=True)
    ]
    shared = [text for text in words[0] if text and all(text in own for own in words)]
    parts = _data(setups[0], lessons[0])
    if shared:
        parts.append(f"Settings: {', '.join(shared)}")
    for setup, own in zip(lettered(setups), words, strict=True):
        apart = ", ".join(text for text in own if text and text not in shared)
        code = f"Code: {setup.code.name}" if setup.code else ""
        edits = _edits(setup.edits[:_MOST_EDITS], setup.lesson, "6")
        if len(setup.edits) > _MOST_EDITS:
            edits.append(f"Then {counted(len(setup.edits) - _MOST_EDITS, 'more change')}")
        if said := ". ".join(text for text in (apart, code, *edits) if text):
            parts.append(f"Run {setup.letter}: {said}" if len(setups) > 1 else said)
    return "".join(f"{part}. " for part in parts).rstrip()


def _telling(setup: Setup, lesson: Lesson) -> dict[str, Any]:
    """The main settings that it uses, any others that are not at their defaults, and the seed."""
    main = [name for name in lesson.main if name not in _unused(lesson)]
    changed = [
        parameter.name
        for parameter in lesson.all_parameters
        if not parameter.only_points and lesson.given.get(parameter.name, parameter.default) != parameter.default
    ]
    own = [parameter.name for parameter in lesson.code_parameters]
    settings = {name: lesson.in_force.get(name) for name in (*own, *main, *changed)}
    return {**settings, "seed": setup.seed} if lesson.random or setup.code else settings


def _unused(lesson: Lesson) -> set[str]:
    return {name for name, control in lesson.controls().items() if control.hidden}


def _data(setup: Setup, lesson: Lesson) -> list[str]:
    if not lesson.has_data:
        return []
    text = f"Data: {lesson.data.name}, {counted(len(lesson.data), 'point')}"
    if isinstance(data := setup.data, Synthetic):
        recipe = {"noise": data.noise, "data_seed": data.data_seed, **data.chosen_line()}
        text += f", {_listed(recipe, setup.lesson)}"
    return [text]


def _edits(edits: Sequence[Edit], lesson: str, digits: str = "4") -> list[str]:
    return [f"After iteration {edit.iteration - 1:,}: {_listed(edit.changes, lesson, digits)}" for edit in edits]


def _listed(values: Mapping[str, Any], lesson: str, digits: str = "4") -> str:
    labels = {parameter.name: parameter.label for parameter in (*RECIPE_PARAMETERS, *lesson_named(lesson).parameters)}
    given = {name: value for name, value in values.items() if value is not None}
    return ", ".join(_one(name, labels.get(name, name), value, digits) for name, value in given.items())


def _one(name: str, label: str, value: Any, digits: str) -> str:
    if name == "data":
        return "changed the data"
    if name == "pick":
        return f"chose point {value + 1:,}"
    if name in ("seed", "data_seed"):  # every digit counts
        value = str(value)
    if isinstance(value, bool):
        value = "on" if value else "off"
    if label[1:2].islower():  # a word, and not a symbol
        label = label[0].lower() + label[1:]
    return f"{label} = {written(_unnested(value), digits)}"


def _depth(value: Any) -> int:
    return 1 + max(map(_depth, value), default=0) if isinstance(value, list | tuple) else 0


def _unnested(value: Any) -> Any:
    """A table of one column reads better as a list."""
    if not isinstance(value, list | tuple):
        return value
    return _unnested(value[0]) if len(value) == 1 else [_unnested(part) for part in value]
