"""A frame's numbers by name, for the arithmetic in cards and terms; and the filling in of their words."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from viz.engine.errors import InputError
from viz.engine.frame import Frame, phase_name
from viz.engine.numbers import short
from viz.kit.calculator import calculate
from viz.kit.lesson import Lesson

Quantities = Mapping[str, Any]

_BLANK = re.compile(r"\{([^{}]+?)(?::(%|[1-9]))?\}")
_MOST_LISTED = 8


@np.errstate(all="ignore")
def quantities_of(frame: Frame[Lesson]) -> dict[str, Any]:
    """Where two have one name, the one that the lesson reports wins, and a setting is the last resort."""
    lesson, outcome = frame.program, frame.outcome
    names: dict[str, Any] = {**lesson.in_force, "settings": lesson.in_force, "start": frame.start._asdict()}
    if lesson.has_data:
        names |= {"data": lesson.data.values, "labels": lesson.data.labels, "n": len(lesson.data)}
    for state in frame.states:
        names[phase_name(type(state))] = state._asdict()
    for state in (*frame.states, frame.now):
        names |= state._asdict()
    names |= {**frame.measures, **lesson.result(frame), **lesson.quantities(frame)}
    return names | {
        "history": dict(frame.history),
        "iteration": frame.iteration,
        "phase": frame.phase,
        "status": outcome.status if outcome else "running",
        "cause": (outcome and outcome.cause) or "",
    }


def quantities_of_all(frames: Sequence[Frame[Lesson]]) -> dict[str, Any]:
    runs = [quantities_of(frame) for frame in frames]
    return {**runs[0], "runs": runs}


def present_value(arithmetic: str, frame: Frame[Lesson], digits: int) -> str:
    """A result is in the data's units, which it says if the working has that name in others."""
    value = calculate(arithmetic, quantities_of(frame))
    # With one factor, a table has one column, or one number, and reads better as a list or a number.
    text = written(np.squeeze(value)[()] if isinstance(value, np.ndarray) else value, str(digits))
    lesson, working = frame.program, {**frame.measures, **frame.now._asdict()}
    converted = lesson.in_force.get("standardise") and arithmetic in working and arithmetic in lesson.result(frame)
    return f"{text}, in the data's units" if converted and not np.array_equal(value, working[arithmetic]) else text


def filled(words: str, names: Quantities) -> str:
    """With each {arithmetic} worked out, and single line breaks taken as spaces."""
    paragraphs = [" ".join(paragraph.split()) for paragraph in words.strip().split("\n\n")]
    return _BLANK.sub(lambda blank: written(calculate(blank[1], names), blank[2] or "4"), "\n".join(paragraphs))


def written(value: Any, form: str = "4") -> str:
    """`form` is a number of digits, or %."""
    if isinstance(value, str):
        return value
    if value is None or isinstance(value, Mapping):
        raise InputError("A blank in the words does not come to a number.")
    if isinstance(value, list | tuple) or np.ndim(value):
        parts = [written(part, form) for part in value[:_MOST_LISTED]]
        return f"({', '.join(parts)}{', …' if len(value) > _MOST_LISTED else ''})"
    if form == "%":
        return f"{short(100 * float(value), 3)}%"
    if float(value).is_integer() and 1000 <= value < 1e12:
        return f"{value:,.0f}"
    return short(float(value), int(form))
