"""What a student has done to a card's example, in words."""

from typing import Any

from viz.engine.setup import Setup, Synthetic
from viz.lessons.registry import lesson_named
from viz.runs.guides.quantities import written
from viz.runs.sources import RECIPE_PARAMETERS


def changes_in_words(before: Setup, after: Setup) -> str:
    """What the user has done to a run, such as "η = 0.05, changed the data"."""
    changes = {name: value for name, value in after.settings.items() if before.settings.get(name) != value}
    if isinstance(before.data, Synthetic) and isinstance(after.data, Synthetic):
        changes |= {name: value for name, value in vars(after.data).items() if vars(before.data)[name] != value}
    elif before.data != after.data:
        changes["data"] = after.data
    if before.seed != after.seed:
        changes["seed"] = after.seed
    for edit in after.edits:
        changes |= edit.changes
    labels = {p.name: p.label for p in (*RECIPE_PARAMETERS, *lesson_named(after.lesson).parameters)}
    return ", ".join(
        _change(name, labels.get(name, name), value) for name, value in changes.items() if value is not None
    )


def _change(name: str, label: str, value: Any) -> str:
    if name == "data":
        return "changed the data"
    if name == "pick":
        return f"chose point {value + 1:,}"
    if isinstance(value, bool):
        value = "on" if value else "off"
    return f"{label[0].lower()}{label[1:]} = {written(value, '3')}"
