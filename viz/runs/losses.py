"""What is the user's own in some runs, and what of it a change leaves behind."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from viz.engine.dataset import EDITED, Dataset
from viz.engine.setup import Code, Setup
from viz.kit.working.phrases import and_joined
from viz.lessons.registry import lesson_named
from viz.runs.presets import presets_of

Places = Callable[[Dataset | Code, tuple[Setup, ...]], str]  # where a part of some runs is still to be had


def is_preset(setups: Sequence[Setup]) -> bool:
    return any(tuple(setups) == preset.setups for preset in presets_of(setups[0].lesson).values())


def dropped(before: Sequence[Setup], after: Sequence[Setup], settings: bool = False) -> str:
    """Such as "your code and the pinned run"; or nothing. Without `settings`, the user has changed those on purpose."""
    table, code, others = _losses(before, after, settings)
    parts = _with_table(table, others)
    return and_joined([f"your code ({code.name})", *parts] if code else parts)


def account_of(before: tuple[Setup, ...], after: Sequence[Setup], settings: bool, place_of: Places) -> str:
    """The same in sentences, with where a table or code still is, since those only leave the run."""
    table, code, others = _losses(before, after, settings)
    sentences = []
    if table or others:
        sentences.append(f"That dropped {and_joined(_with_table(table, others))}.")
    if table:
        sentences.append(f"The table is still {place_of(table, before)}.")
    if code:
        sentences.append(
            f"The built-in code now runs in place of {code.name}, which is still {place_of(code, before)}."
        )
    return " ".join(sentences)


def _losses(
    before: Sequence[Setup], after: Sequence[Setup], settings: bool
) -> tuple[Dataset | None, Code | None, list[str]]:
    if is_preset(before):
        return None, None, []
    old, new = before[0], after[0]
    table, code, others = None, None, [_pinned_runs(before, after)]
    if old not in after:
        table, code = _table(old, new), None if new.code else old.code
        others = [_points(old, new), _edits(old, new), _settings(old, new) if settings else "", *others]
    return table, code, [part for part in others if part]


def _with_table(table: Dataset | None, others: list[str]) -> list[str]:
    return [f"the table “{table.name}”", *others] if table else others


def _table(old: Setup, new: Setup) -> Dataset | None:
    """Not a preset's own points, nor any that have been changed by hand, which `_points` names."""
    data = old.data
    if not isinstance(data, Dataset):
        return None
    if isinstance(new.data, Dataset) and new.data.name.removesuffix(EDITED) == data.name:
        return None
    given = [setup.data for preset in presets_of(old.lesson).values() for setup in preset.setups]
    of_a_preset = any(isinstance(each, Dataset) and each.name == data.name for each in given)
    return None if of_a_preset or data.name.endswith(EDITED) else data


def _points(old: Setup, new: Setup) -> str:
    if not (isinstance(old.data, Dataset) and old.data.name.endswith(EDITED)):
        return ""
    still_there = isinstance(new.data, Dataset) and new.data.name == old.data.name
    return "" if still_there else f"the points that you changed in “{old.data.name.removesuffix(EDITED)}”"


def _edits(old: Setup, new: Setup) -> str:
    remaining = {edit.iteration for edit in new.edits}
    gone = [f"{edit.iteration - 1:,}" for edit in old.edits if edit.iteration not in remaining]
    if len(gone) > 3:
        return f"the {len(gone):,} changes from iteration {gone[0]} to {gone[-1]}"
    if len(gone) > 1:
        return f"the changes after iterations {and_joined(gone)}"
    return f"the change after iteration {gone[0]}" if gone else ""


def _settings(old: Setup, new: Setup) -> str:
    preset = presets_of(old.lesson).get(old.preset or "")
    given = [setup.settings for setup in preset.setups] if preset else []
    labels = [
        parameter.label
        for parameter in lesson_named(old.lesson).parameters
        if (value := old.settings.get(parameter.name)) is not None
        and not parameter.only_points
        and all(value != others.get(parameter.name) for others in (new.settings, *given))
    ]
    if len(labels) > 2:
        return f"{len(labels)} of your settings"
    return f"your setting of {and_joined(labels)}" if labels else ""


def _pinned_runs(before: Sequence[Setup], after: Sequence[Setup]) -> str:
    count = len(before) - len(after)
    if is_preset(after):
        preset = presets_of(before[0].lesson).get(before[0].preset or "")
        count = max(count, sum(setup not in (*after, *(preset.setups[1:] if preset else ())) for setup in before[1:]))
    if before[0].code and replace(before[0], code=None) in before[1:]:  # there only to check the code against
        count -= 1
    if count > 1:
        return f"{count} pinned runs"
    return "a pinned run" if count == 1 else ""
