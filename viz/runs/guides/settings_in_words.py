"""A run's settings, and what a student has changed of them, in words."""

from collections.abc import Mapping
from typing import Any

from viz.engine.numbers import counted
from viz.engine.setup import Setup, Synthetic
from viz.kit.lesson import Lesson
from viz.lessons.registry import lesson_named
from viz.runs.guides.quantities import written
from viz.runs.sources import RECIPE_PARAMETERS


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
    return _listed(changes, after.lesson, "3")


def settings_in_words(setup: Setup, lesson: Lesson) -> str:
    """All that made the run. `lesson` is as it began."""
    parts = []
    if lesson.has_data:
        parts.append(f"Data: {lesson.data.name}, {counted(len(lesson.data), 'point')}")
    if isinstance(setup.data, Synthetic):
        recipe = {name: value for name, value in vars(setup.data).items() if name not in ("name", "n")}
        parts[-1] += f", {_listed(recipe, setup.lesson)}"
    settings = {**lesson.in_force, "seed": setup.seed if lesson.random else None}
    parts.append(f"Settings: {_listed(settings, setup.lesson)}")
    parts += [f"Before iteration {edit.iteration:,}: {_listed(edit.changes, setup.lesson)}" for edit in setup.edits]
    return ". ".join(parts) + "."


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
    return f"{label} = {written(value, digits)}"
