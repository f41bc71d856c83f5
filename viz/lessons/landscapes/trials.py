"""Advice is given only once a trial run has shown that it does better. The trials' work is bounded."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, Literal, NamedTuple, Protocol

from algorithms.arrays import Floats
from viz.engine.cursor import Checkpoint, Cursor
from viz.engine.errors import InputError, check_in
from viz.engine.numbers import counted, short, vector
from viz.engine.program import State
from viz.kit.descent.advice_words import advice_in_words
from viz.kit.descent.descent import Descent
from viz.kit.descent.endings import has_come_back
from viz.kit.descent.trials import Advice, Triable
from viz.lessons.landscapes.ground import kind_of
from viz.lessons.landscapes.landscape import Landscape

_MOST_OPERATIONS = 600_000  # in one trial
_BESIDES_THE_GRADIENT = 30
_BETWEEN_LOOKS = 50  # iterations, at most


class LandscapeLesson(Triable, Protocol):
    """What the endings ask of the lesson."""

    landscape: Landscape
    descent: Descent
    far: float

    def weights(self, start: State) -> Floats: ...

    def following(self, start: State, iterations: int = 1) -> Floats: ...


class _Trial(NamedTuple):
    iterations: int
    value: float
    fate: Literal["moving", "settled", "stalled", "cycling", "ran away"] = "moving"  # it settles only at a minimum


def first_that_beats(
    lesson: LandscapeLesson,
    value: float,
    remedies: Iterable[Mapping[str, Any]],
    iterations: float = math.inf,
    edited: bool = False,
) -> Advice | None:
    """It must reach the lowest minimum; or else settle at one that is lower than `value`; or else halve the way down.

    With an infinite `value`, any minimum will do, and nothing else. With `iterations`, the trials are cut short
    there, as the run was. If it was `edited` on the way, its present settings are worth a fresh run too.
    """
    land, local, second_best = lesson.landscape, None, None
    for changes in remedies:
        try:
            other = lesson.varied(changes)
            advice = _spelt_out(lesson, other, changes) or (dict(changes) if edited else {})
        except InputError:  # a start in a gap
            continue
        if not advice or None in advice.values():
            continue
        trial = _trial(other, iterations)
        opening, settled = _opening(advice, other, edited), trial.fate == "settled"
        if settled and land.is_known and land.is_lowest(trial.value):
            return Advice(advice, f"{opening}, it reaches {land.lowest_in_words}.")
        height = f"where f = {short(land.shown(trial.value))}"
        if settled and land.is_lowest(trial.value):
            return Advice(advice, f"{opening}, it settles {height}.")
        if settled and not local and (math.isinf(value) or land.is_below(trial.value, value)):
            local = Advice(advice, f"{opening}, it settles, though only in a local minimum, {height}.")
        began_at = float(land.f.value(*other.weights(other.first_start())))
        halfway = min((value + land.lowest.value) / 2, value, began_at)  # beating a blow-up proves nothing
        if not second_best and math.isfinite(value) and land.is_below(trial.value, halfway):
            second_best = Advice(advice, f"{opening}, {_progress(trial, iterations)}.")
    return local or second_best


def _spelt_out(lesson: LandscapeLesson, advised: LandscapeLesson, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Only what differs; and η, if it is automatic and would otherwise move with the optimiser."""
    advice = {name: advised.in_force[name] for name in changes if advised.in_force[name] != lesson.in_force[name]}
    if "optimiser" in advice and lesson.varied(advice).descent.eta != advised.descent.eta:
        advice["eta"] = advised.descent.eta
    return advice


def _opening(advice: Mapping[str, Any], advised: LandscapeLesson, edited: bool) -> str:
    others = {name: value for name, value in advice.items() if name not in ("x", "y")}
    if others == advice and not edited:
        return f"With {advice_in_words(advice)}"
    start = "the start" if others == advice else vector(advised.weights(advised.first_start()))
    return f"From {start}, with {advice_in_words(others)}" if others else f"From {start}"


def _progress(trial: _Trial, cut_at: float) -> str:
    if trial.fate == "ran away":
        return "it runs away downhill"
    if trial.fate == "cycling":
        return f"f ends no higher than {short(trial.value)}"
    if trial.fate == "stalled":
        return f"it stops where f = {short(trial.value)}, though that is no minimum"
    when = "by then" if trial.iterations == cut_at else f"after {counted(trial.iterations, 'iteration')}"
    return f"f is down to {short(trial.value)} {when}"


def _trial(lesson: LandscapeLesson, most: float) -> _Trial:
    land = lesson.landscape
    iterations = int(min(most, lesson.limit, _MOST_OPERATIONS / (land.f.operations + _BESIDES_THE_GRADIENT)))
    cursor, trial = Cursor(Checkpoint(lesson, lesson.first_start(), 0)), _Trial(0, math.inf)
    while trial.iterations < iterations:
        check_in()
        done = min(trial.iterations + min(trial.iterations + 1, _BETWEEN_LOOKS), iterations)
        cursor.skip_to(done + 1)
        start = cursor.at.start
        here = lesson.weights(start)
        value = float(land.f.value(*here))
        if math.isnan(value) or math.hypot(*here) > lesson.far:
            downhill = trial.value < land.lowest.value and not value > trial.value and not land.has_gaps
            return trial._replace(fate="ran away") if downhill else trial._replace(value=math.inf)
        if lesson.has_converged(start):
            if kind_of(land.f, here, land.width) == "minimum":
                return _Trial(done, land.bottom_near(here).value, "settled")
            return _Trial(done, land.shown(value), "stalled")
        there = lesson.following(start)
        if has_come_back(here, there, lesson.following(start, 2)):
            return _Trial(done, max(value, float(land.f.value(*there))), "cycling")
        trial = _Trial(done, value)
    return trial
