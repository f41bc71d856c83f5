"""Advice is given only once a trial run has shown that it works. The trials' work is bounded, and not by the clock."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple, Protocol, Self

from viz.engine.cursor import Checkpoint, Cursor
from viz.engine.errors import check_in
from viz.engine.numbers import counted, short
from viz.engine.program import Program, State
from viz.kit.descent.diagnosis import Symptoms
from viz.kit.descent.remedies import Remedy

# Work is counted in iterations on a few rows.
_WORK_FOR_ONE, _WORK_FOR_ALL = 60_000, 200_000
_CELLS_PER_ITERATION = 3000  # rows × weights that cost as much again
_SETTING_UP = 10  # passes through the data
_SAMPLES = 200


class Triable(Program, Protocol):
    @property
    def in_force(self) -> Mapping[str, Any]: ...

    def varied(self, changes: Mapping[str, Any]) -> Self: ...

    def excess(self, start: State) -> float: ...

    def has_converged(self, start: State) -> bool: ...


class Trial(NamedTuple):
    iterations: int
    last: float  # the excess at its end
    lately: float  # and the mean in its last quarter
    converged: bool = False


class Advice(NamedTuple):
    changes: Mapping[str, Any]
    text: str


def first_that_works(lesson: Triable, symptoms: Symptoms, remedies: Iterable[Remedy]) -> Advice | None:
    """To work, it must converge, or halve both the last excess and its recent mean."""
    halt, descent = symptoms.halt, symptoms.descent
    cut_short = halt.status == "limit" and halt.iterations < lesson.limit  # so the trials are cut there too
    cells, work, tried = len(descent.objective.first) / _CELLS_PER_ITERATION, 0.0, []
    for changes, why in remedies:
        if halt.iterations > lesson.limit:
            changes = {"limit": halt.iterations, **changes}
        advice = _spelt_out(lesson, changes)
        if not advice or advice in tried or (cut_short and advice.keys() == {"limit"}):
            continue
        tried.append(advice)
        other = lesson.varied(advice)
        cost = 1 + advice.get("batch_size", descent.batch_size) * cells
        length = halt.iterations if cut_short else other.limit
        trial = _trial(other, min(length, max(int(_WORK_FOR_ONE / cost), 10)))
        # Of a noisy run that is not followed to its end, only the general level is known.
        margin = 20 if descent.noisy and trial.iterations < length else 2
        if trial.converged or _is_better(trial, symptoms, margin):
            return Advice(advice, f"{why} {_in_words(advice, trial, length, symptoms)}".strip())
        work += cost * trial.iterations + _SETTING_UP * descent.objective.rows * cells
        if work > _WORK_FOR_ALL:
            break
    return None


def _spelt_out(lesson: Triable, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Only what differs, with the values that automatic settings take. The limit is never lowered."""
    values = lesson.varied(changes).in_force if None in changes.values() else changes
    advice = {name: values[name] for name in changes if values[name] not in (None, lesson.in_force[name])}
    if advice.get("limit", math.inf) < lesson.limit:
        del advice["limit"]
    return advice


def _trial(lesson: Triable, iterations: int) -> Trial:
    start = lesson.first_start()
    cursor, late = Cursor(Checkpoint(lesson, start, 0)), []
    stride = math.ceil(iterations / _SAMPLES) or 1
    for done in (*range(stride, iterations, stride), iterations):
        check_in()
        cursor.skip_to(done)
        lap = cursor.lap()
        excess = lesson.excess(lap.end.start)
        if not math.isfinite(excess):
            return Trial(done, math.inf, math.inf)
        if lap.returned or lesson.has_converged(lap.end.start):
            return Trial(done, excess, excess, converged=True)
        if done >= 0.75 * iterations:
            late.append(excess)
    return Trial(iterations, late[-1], sum(late) / len(late))


def _is_better(trial: Trial, symptoms: Symptoms, margin: float) -> bool:
    last, lately = symptoms.last, symptoms.lately
    if symptoms.halt.status == "diverged" or lately > symptoms.first > 0:  # beating a blow-up proves nothing
        last = min(last, max(symptoms.first, symptoms.objective.usual_loss))
    if margin > 2:
        return trial.lately * margin <= min(last, lately)
    return trial.last * margin <= last and trial.lately * margin <= lately and last > symptoms.objective.tolerance


def _in_words(advice: Mapping[str, Any], trial: Trial, length: int, symptoms: Symptoms) -> str:
    phrases = [_phrase(name, value) for name, value in advice.items()]
    settings = f"{', '.join(phrases[:-1])} and {phrases[-1]}" if len(phrases) > 1 else phrases[0]
    if trial.converged:
        return f"With {settings}, it reaches the bottom and stays."
    gap = f"at {short(trial.last, 3)}"
    if optimum := symptoms.objective.optimum:
        gap = f"{short(trial.last, 3)} above the least" if trial.last > optimum.tolerance else "at the least"
    if trial.iterations < length:
        return f"With {settings}, it is {gap} after {counted(trial.iterations, 'iteration')}."
    return f"With {settings}, it ends {gap}."


def _phrase(name: str, value: Any) -> str:
    match name:
        case "eta":
            return f"η = {short(value)}"
        case "decay":
            return f"decay = {short(value)}" if value else "no decay"
        case "limit":
            return counted(value, "iteration")
        case "batch_size":
            return f"batches of {value:,}"
        case "standardise":
            return "standardising"
    return f"the {value} {name}"
