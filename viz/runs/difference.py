"""The first step at which a student's run leaves the built-in one, the line behind it, and the likely slip."""

from collections.abc import Iterator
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
from viz.student.blame import Blame
from viz.student.program import with_code
from viz.student.slips import Sizes, Value, slip_in
from viz.student.wording import value_text

MOST_STEPS = 20_000
_ROUNDING = 1e-9  # the same sum in another order is no difference
_NOTHING = 1e-12  # of the largest number in the same step


class Comparison(NamedTuple):
    setup: Setup
    text: str
    position: Position | None = None  # of the first step that differs, in the student's run
    line: int | None = None  # the student's own that is behind it
    slip: str = ""  # which `text` ends with


class _Difference(NamedTuple):
    words: str
    field: str = ""  # none if the step itself is of the wrong kind
    part: str = ""  # of that field, such as W[0]
    carried: bool = False  # it is in the next Start, and not in the step


def compare(setup: Setup, progress: Progress = unwatched, handed_out: str = "") -> Comparison:
    """Run the setup with its code and without. A fault in the code before they differ is raised.

    Lines of the built-in code, or of `handed_out`, are not the student's own.
    """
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
            slip = _slip(found, own, other, theirs.frame(step - 1).now) if step and found.field else ""
            blame = Blame(setup.code.text, built_in.algorithm, handed_out)
            line = _line(found, own, blame)
            if found.field and (source := blame.unseen_source(line)):
                slip = f"{slip} Line {line} uses line {source}, so check that too.".strip()
            text = f"It first differs {where}: {found.words} {slip}".rstrip()
            return Comparison(setup, text, own.position, line, slip)
    return Comparison(setup, f"It matches the built-in run for {MOST_STEPS:,} steps, which is as far as is checked.")


def _difference(own: Frame[Any], other: Frame[Any], step: int, scales: dict[str, float]) -> _Difference | None:
    own_kind, other_kind = type(own.state).__name__, type(other.state).__name__
    if own.step < step:
        return _Difference(f"your run has ended, and the built-in one goes on to {other_kind}.")
    if other.step < step:
        return _Difference(f"the built-in run has ended, and yours goes on to {own_kind}.")
    if own_kind != other_kind:
        return _Difference(f"you yield {own_kind}, and the built-in code yields {other_kind}.")
    if found := _unequal(own.state, other.state, scales):
        return found._replace(words=f"{own_kind}'s {found.words}")
    if own.upcoming is None and other.upcoming is None and (found := _unequal(own.now, other.now, scales)):
        return found._replace(words=f"after {own_kind}, {found.words}", carried=True)
    return None


def _parts(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """Its numbers and arrays by name, from within any tuples and lists."""
    if hasattr(value, "_fields"):
        for field, part in value._asdict().items():
            yield from _parts(f"{name}.{field}" if name else field, part)
    elif isinstance(value, list | tuple) and not all(map(np.isscalar, value)):
        for place, part in enumerate(value):
            yield from _parts(f"{name}[{place}]", part)
    else:
        yield name, value


def _comparable(mine: Any, theirs: Any) -> bool:
    return not (mine is None or theirs is None or isinstance(theirs, str) or np.shape(mine) != np.shape(theirs))


def _unequal(own: State, other: State, scales: dict[str, float]) -> _Difference | None:
    parts = [(name, np.asarray(value)) for name, value in _parts("", other)]
    floats = [(name, value) for name, value in parts if value.dtype.kind == "f"]
    # A gradient near zero still carries the rounding of the large terms that cancelled.
    for name, value in floats:
        scales[name] = max(scales.get(name, 0.0), np.abs(value[np.isfinite(value)]).max(initial=0))
    # And one that has always been zero, as the bias's is on standardised data, is nothing but rounding.
    least = _NOTHING * max((scales[name] for name, _ in floats), default=0.0)
    for field, mine, theirs in zip(own._fields, own, other, strict=True):
        my_parts = dict(_parts(field, mine))
        for name, right in _parts(field, theirs):
            leeway = max(_ROUNDING * scales.get(name, 1.0), least)
            if words := _unequal_part(name, my_parts.get(name), right, leeway):
                return _Difference(words, field, name)
    return None


def _unequal_part(name: str, mine: Any, theirs: Any, leeway: float) -> str | None:
    if not _comparable(mine, theirs):
        if np.array_equal(mine, theirs):
            return None
        return f"{name} is {value_text(mine)}, and the built-in code has {value_text(theirs)}."
    mine, theirs = np.asarray(mine, float), np.asarray(theirs, float)
    apart = ~np.isclose(mine, theirs, rtol=0, atol=leeway, equal_nan=True)
    if not apart.any():
        return None
    place = tuple(map(int, np.unravel_index(apart.argmax(), apart.shape)))
    pair = mine.item(place), theirs.item(place)
    first, second = telling_apart(*pair)
    if first == second:
        first, second = (short(value, 12) for value in pair)
    index = f"[{', '.join(map(str, place))}]" if place else ""
    return f"{name}{index} is {first}, and the built-in code has {second}."


def _line(found: _Difference, own: Frame[Any], blame: Blame) -> int | None:
    if not found.field:
        return blame.for_turn(own.line)
    if found.carried:
        return blame.for_value(type(own.now), found.field, own.line)
    right = {type(state).__name__ for state in (own.start, *own.states)} - {type(own.state).__name__}
    return blame.for_value(type(own.state), found.field, own.line, right)


def _slip(found: _Difference, own: Frame[Any], other: Frame[Any], earlier: State) -> str:
    states = (own.now, other.now) if found.carried else (own.state, other.state)
    mine, right, before = (dict(_parts("", state)) for state in (*states, earlier))
    step = {}
    for name, value in right.items():
        # Rows, labels and counts are not the result of a formula.
        if _comparable(mine.get(name), value) and np.asarray(value).dtype.kind == "f":
            old = np.asarray(before[name], float) if _comparable(before.get(name), value) else None
            step[name] = Value(np.asarray(mine[name], float), np.asarray(value), old)
    return slip_in(found.part, step, _sizes(other)) if found.part in step else ""


def _sizes(frame: Frame[Any]) -> Sizes:
    values = {name: value for state in (frame.start, *frame.states) for name, value in state._asdict().items()}
    lesson, batch = frame.program, values.get("i", values.get("rows"))
    counts = {len(lesson.data)} if lesson.has_data and batch is None else set()
    for value in values.values():
        if isinstance(value, np.ndarray) and value.dtype == bool:
            counts.add(int(value.sum()))
    if isinstance(values.get("n"), int):
        counts.add(values["n"])
    if isinstance(values.get("r"), np.ndarray):  # such as a fold's residuals
        counts.add(len(values["r"]))
    if batch is not None:
        counts.add(np.size(batch))
    if not lesson.has_data:
        counts |= {value.size for value in values.values() if isinstance(value, np.ndarray)}
    return Sizes(counts, values.get("sizes"), values.get("rate", lesson.in_force.get("eta")))
