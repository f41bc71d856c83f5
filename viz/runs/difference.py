"""The first step at which a student's run leaves the built-in one."""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from viz.engine.errors import Progress, unwatched
from viz.engine.frame import Frame, Position
from viz.engine.numbers import short, telling_apart
from viz.engine.program import State
from viz.engine.setup import Setup
from viz.engine.timeline import Timeline
from viz.runs.setups import program_of
from viz.student.program import with_code
from viz.student.wording import value_text

MOST_STEPS = 20_000
_ROUNDING = 1e-9  # the same sum in another order is no difference


class Comparison(NamedTuple):
    setup: Setup
    text: str
    position: Position | None = None  # of the first step that differs, in the student's run
    line: int | None = None


def compare(setup: Setup, progress: Progress = unwatched) -> Comparison:
    """Run the setup with its code and without. A fault in the code before they differ is raised."""
    assert setup.code
    built_in = program_of(replace(setup, code=None))
    theirs = Timeline(built_in, setup.edits)
    mine = Timeline(with_code(program_of(replace(setup, code=None)), setup.code, quiet=True), setup.edits)
    scales: dict[str, float] = {}
    for step in range(MOST_STEPS + 1):
        progress(step / MOST_STEPS)
        own, other = mine.frame(step), theirs.frame(step)
        if max(own.step, other.step) < step:
            return Comparison(setup, f"It matches the built-in run at every step, all {step - 1:,} of them.")
        if found := _difference(own, other, step, scales):
            where = f"at step {step:,} (iteration {max(own.iteration, other.iteration):,})" if step else "at the start"
            return Comparison(setup, f"It first differs {where}: {found}", own.position, own.line)
    return Comparison(setup, f"It matches the built-in run for {MOST_STEPS:,} steps, which is as far as is checked.")


def _difference(own: Frame[Any], other: Frame[Any], step: int, scales: dict[str, float]) -> str | None:
    own_kind, other_kind = type(own.state).__name__, type(other.state).__name__
    if own.step < step:
        return f"your run has ended, and the built-in one goes on to {other_kind}."
    if other.step < step:
        return f"the built-in run has ended, and yours goes on to {own_kind}."
    if own_kind != other_kind:
        return f"you yield {own_kind}, and the built-in code yields {other_kind}."
    if found := _unequal(own.state, other.state, scales):
        return f"{own_kind}'s {found}"
    if own.upcoming is None and other.upcoming is None and (found := _unequal(own.now, other.now, scales)):
        return f"after {own_kind}, {found}"
    return None


def _unequal(own: State, other: State, scales: dict[str, float], prefix: str = "") -> str | None:
    for field, mine, theirs in zip(own._fields, own, other, strict=True):
        name = prefix + field
        if hasattr(theirs, "_fields") and mine is not None:
            if found := _unequal(mine, theirs, scales, f"{name}."):
                return found
        elif mine is None or theirs is None or isinstance(theirs, str) or np.shape(mine) != np.shape(theirs):
            if not np.array_equal(mine, theirs):
                return f"{name} is {value_text(mine)}, and the built-in code has {value_text(theirs)}."
        else:
            mine, theirs = np.asarray(mine, float), np.asarray(theirs, float)
            # A gradient near zero still carries the rounding of the large terms that cancelled.
            scales[name] = max(scales.get(name, 0.0), np.abs(theirs[np.isfinite(theirs)]).max(initial=0))
            apart = ~np.isclose(mine, theirs, rtol=0, atol=_ROUNDING * scales[name], equal_nan=True)
            if apart.any():
                place = tuple(map(int, np.unravel_index(apart.argmax(), apart.shape)))
                pair = mine.item(place), theirs.item(place)
                first, second = telling_apart(*pair)
                if first == second:
                    first, second = (short(value, 12) for value in pair)
                index = f"[{', '.join(map(str, place))}]" if place else ""
                return f"{name}{index} is {first}, and the built-in code has {second}."
    return None
