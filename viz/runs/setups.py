"""From a Setup to a run, and the rules by which one Setup becomes another."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from viz.engine.dataset import Dataset
from viz.engine.errors import InputError
from viz.engine.frame import Frame
from viz.engine.setup import Bundled, Edit, Setup, Source, Synthetic
from viz.engine.timeline import Timeline
from viz.files.bundled import BUNDLED
from viz.kit.lesson import Inputs, Lesson
from viz.kit.parameters import SEED, Switch, Word
from viz.lessons.registry import lesson_named
from viz.runs.sources import RECIPE_PARAMETERS, SYNTHETIC, dataset_of, needs_of


def program_of(setup: Setup) -> Lesson:
    lesson = lesson_named(setup.lesson)
    data = None if setup.data is None else dataset_of(setup.data, needs_of(lesson))
    program = lesson.bound(Inputs(data, setup.settings, SEED.check(setup.seed)))
    if setup.code is None:
        return program
    from viz.student import with_code

    return with_code(program, setup.code)


def timeline_of(setup: Setup, limit: int | None = None) -> Timeline:
    return Timeline(program_of(setup), setup.edits, limit)


def without_pointing(setup: Setup) -> Setup:
    """Without the settings that only choose what to look at."""
    pointers = {parameter.name for parameter in lesson_named(setup.lesson).parameters if parameter.only_points}
    return replace(setup, settings={name: value for name, value in setup.settings.items() if name not in pointers})


def with_data(setup: Setup, source: Source | None) -> Setup:
    """A fresh run on other data, without the settings that made sense only for the old."""
    lesson = lesson_named(setup.lesson)
    swapped = _identity(source) != _identity(setup.data)
    stale = setup.borrowed | {p.name for p in lesson.parameters if swapped and p.tied_to == "data set"}
    changes: dict[str, Any] = dict.fromkeys(stale)
    needs_two = swapped and not lesson.many_classes
    if needs_two and isinstance(source, Bundled) and source.label and source.label == BUNDLED[source.name].label:
        changes |= {p.name: BUNDLED[source.name].positive for p in lesson.parameters if p.name == "positive"}
    return replace(setup.with_settings(changes), data=source, preset=None if swapped else setup.preset)


def all_with_data(setups: Sequence[Setup], source: Source | None) -> list[Setup]:
    """Fresh runs on other data, which still differ as they did."""
    moved = still_differing(setups, [with_data(setup, source) for setup in setups])
    edits = [_changes_of_setting(setup) for setup in setups]
    if all(each == edits[0] for each in edits):
        return moved
    return [replace(setup, edits=each) for setup, each in zip(moved, edits, strict=True)]


def still_differing(before: Sequence[Setup], after: Sequence[Setup], changed: Collection[str] = ()) -> list[Setup]:
    """Give runs whose data has changed the settings that they were being compared by, where those can still apply."""
    runs = []
    for old, new in zip(before, after, strict=True):
        others = [other.settings for other in before if other.lesson == old.lesson]
        same_shape = _width(old) == _width(new)
        kept = {
            p.name: old.settings[p.name]
            for p in lesson_named(old.lesson).parameters
            if p.name in old.settings.keys() - new.settings.keys() - set(changed)
            and any(settings.get(p.name) != old.settings[p.name] for settings in others)
            and (p.tied_to == "preset data" or isinstance(p, Switch) or (same_shape and not isinstance(p, Word)))
        }
        borrowed = new.borrowed | (old.borrowed & kept.keys())
        runs.append(replace(new, settings={**new.settings, **kept}, borrowed=borrowed))
    return runs


def _changes_of_setting(setup: Setup) -> tuple[Edit, ...]:
    """Its edits, without the parts that belong to its data."""
    free = {p.name for p in lesson_named(setup.lesson).parameters if p.effect == "carry on" and p.tied_to != "data set"}
    edits = [Edit(edit.iteration, {k: v for k, v in edit.changes.items() if k in free}) for edit in setup.edits]
    return tuple(edit for edit in edits if edit.changes)


def _width(setup: Setup) -> int:
    if setup.data is None:
        return 0
    if not isinstance(setup.data, Synthetic):
        return len(setup.data.columns)
    needs = needs_of(lesson_named(setup.lesson))
    return len(SYNTHETIC[setup.data.name].columns) if needs.more else len(needs.roles)


def with_values(setup: Setup, values: Mapping[str, Any]) -> Setup:
    """A fresh run with these values, which may be settings, its code's own, or parts of a data set's recipe."""
    lesson = lesson_named(setup.lesson)
    own = {parameter.name for parameter in lesson.parameters}
    recipe: dict[str, Any] = {
        p.name: p.check(values[p.name]) for p in RECIPE_PARAMETERS if p.name in values.keys() - own
    }
    if recipe:
        if not isinstance(setup.data, Synthetic):
            raise InputError(f"Only synthetic data has {' or '.join(recipe)} to set.")
        setup = with_data(setup, replace(setup.data, **recipe))
    settings = {name: values[name] for name in values if name not in recipe}
    if setup.code:
        from viz.student.settings import given_way, with_own_values

        own -= given_way(lesson, setup.code)
        if added := {name: settings.pop(name) for name in list(settings) if name not in own}:
            setup = replace(setup, code=with_own_values(setup.code, lesson, added))
    return setup.with_settings(_checked(lesson, settings))


def _checked(lesson: type[Lesson], values: Mapping[str, Any]) -> dict[str, Any]:
    """The values in their proper types, and None for the settings that they replace."""
    cleared = dict.fromkeys(other for name in values for other in lesson.parameter(name).clears)
    return cleared | {name: v if v is None else lesson.parameter(name).check(v) for name, v in values.items()}


def changed_at(setup: Setup, frame: Frame[Lesson], changes: Mapping[str, Any]) -> tuple[Setup, int | None]:
    """Make changes while this frame is on show. Returns the new Setup and, if the run carries on, its iteration.

    At the very start they become the run's own settings and data. Later they are an edit, unless one
    of them cannot be made in mid-run.
    """
    lesson = frame.program
    settings = {name: value for name, value in changes.items() if name not in ("data", "pick")}
    effects = {p.name: p.effect for p in lesson.all_parameters}
    carries_on = all(
        effects.get(name) == "carry on" or (effects.get(name) == "move" and value is not None)
        for name, value in settings.items()
    )
    if "pick" in changes or (carries_on and frame.step and frame.now.t):
        return setup.with_edit(frame.now.t, {**changes, **_checked(type(lesson), settings)}), frame.now.t
    if settings and all(effects.get(name) == "view" for name in settings):
        return replace(with_values(setup, settings), edits=setup.edits), None
    kept = lasting_changes(setup.lesson, [edit for edit in setup.edits if edit.iteration <= frame.start.t])
    if "data" in changes:
        kept["data"] = changes["data"]
    if "data" in kept and abs(len(kept["data"]) - len(lesson.origin.data)) > 1:  # no longer the preset's data
        setup = setup.with_settings(dict.fromkeys(setup.borrowed))
    return with_values(restarted(setup, kept), settings), None


def lasting_changes(lesson: str, edits: Sequence[Edit]) -> dict[str, Any]:
    """What these edits have made of the data and the settings. Picks, and moves of the model, belong to their step."""
    lasting = {"data", *(p.name for p in lesson_named(lesson).parameters if p.effect == "carry on")}
    return {name: value for edit in edits for name, value in edit.changes.items() if name in lasting}


def restarted(setup: Setup, changes: Mapping[str, Any]) -> Setup:
    """A fresh run that has these lasting changes from its start."""
    settings = {name: value for name, value in changes.items() if name != "data"}
    return with_values(replace(setup, data=changes.get("data", setup.data)), settings)


def advised(setup: Setup, lesson: Lesson, advice: Mapping[str, Any]) -> Setup:
    """A fresh run on what the edits have made of the data and the settings, with an ending's advice laid over it."""
    data = lesson.data if any("data" in edit.changes for edit in setup.edits) else setup.data
    return with_values(replace(setup, data=data, settings=lesson.given), advice)


def for_lesson(setup: Setup, name: str) -> Setup:
    """The same data and start in a rival lesson, whose η suits that lesson."""
    shared = {p.name for p in lesson_named(name).parameters if p.tied_to == "data set"}
    settings = {key: value for key, value in setup.settings.items() if key in shared}
    lesson = lesson_named(setup.lesson)
    for own, theirs in lesson.rival_names.items():
        if (value := setup.settings.get(own, lesson.parameter(own).default)) is not None:
            settings[theirs] = value
    return Setup(name, setup.data, settings, setup.seed)


def _identity(source: Source | None) -> object:
    if isinstance(source, Dataset):
        return source
    return source.name if isinstance(source, Synthetic) else source
