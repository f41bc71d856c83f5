"""Advice is given only once a trial run has shown that it works. The trials' work is bounded, and not by the clock."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple, Protocol, Self

from viz.engine.cursor import Checkpoint, Cursor
from viz.engine.errors import check_in
from viz.engine.numbers import counted, short
from viz.engine.program import Program, State
from viz.kit.descent.advice_words import advice_in_words
from viz.kit.descent.diagnosis import Symptoms
from viz.kit.descent.objective import Objective, Optimum
from viz.kit.descent.remedies import Remedy

# Work is counted in iterations on a few rows.
_WORK_FOR_ONE, _WORK_FOR_ALL = 60_000, 200_000
_CELLS_PER_ITERATION = 3000  # rows × weights that cost as much again
_SETTING_UP = 10  # passes through the data
_SAMPLES = 200
_MOST_CELLS_MEASURED = 30_000_000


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
    whole: bool = True  # it was followed as far as the advised run will go


class Advice(NamedTuple):
    changes: Mapping[str, Any]
    text: str


def first_that_works(lesson: Triable, symptoms: Symptoms, remedies: Iterable[Remedy]) -> Advice | None:
    """To work, it must converge, or halve both the last excess and its recent mean.

    Almost anything beats a run that has gone uphill, so then one that also ends near the least is preferred.
    """
    second_best = None
    for advice, trial in _trials(lesson, symptoms, remedies):
        if trial.converged or _is_better(trial, symptoms):
            if trial.converged or _is_near(trial, symptoms) or not symptoms.has_gone_uphill():
                return advice
            second_best = second_best or advice
    return second_best


def advice_that_converges(lesson: Triable, changes: Mapping[str, Any], objective: Objective) -> Advice | None:
    """For changes that make it another loss, whose excess cannot be compared with this run's."""
    advice = _spelt_out(lesson, changes)
    other = lesson.varied(advice)
    cost = 1 + objective.rows * len(objective.first) / _CELLS_PER_ITERATION
    trial = _trial(other, min(other.limit, max(int(_WORK_FOR_ONE / cost), 10)), _samples(objective))
    return (
        Advice(advice, f"With {advice_in_words(advice)}, it reaches the bottom and stays.") if trial.converged else None
    )


def _trials(lesson: Triable, symptoms: Symptoms, remedies: Iterable[Remedy]) -> Iterator[tuple[Advice, Trial]]:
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
        affordable = max(int(_WORK_FOR_ONE / cost), 10)
        trial = _trial(other, min(length, affordable), _samples(descent.objective))._replace(whole=length <= affordable)
        yield Advice(advice, f"{why} {_in_words(advice, trial, symptoms)}".strip()), trial
        work += cost * trial.iterations + _SETTING_UP * descent.objective.rows * cells
        if work > _WORK_FOR_ALL:
            return


def _spelt_out(lesson: Triable, changes: Mapping[str, Any]) -> dict[str, Any]:
    """Only what differs, with the values that automatic settings take. The limit is never lowered."""
    values = lesson.varied(changes).in_force if None in changes.values() else changes
    advice = {name: values[name] for name in changes if values[name] not in (None, lesson.in_force[name])}
    if advice.get("limit", math.inf) < lesson.limit:
        del advice["limit"]
    if advice.get("optimiser") == "plain":  # which has no memory
        advice.pop("beta", None)
    return advice


def _samples(objective: Objective) -> int:
    """How often a trial is measured. With no curvature to go by, each time reads all the data."""
    if objective.curvature:
        return _SAMPLES
    return min(max(_MOST_CELLS_MEASURED // (objective.rows * len(objective.first)), 8), _SAMPLES)


def _trial(lesson: Triable, iterations: int, samples: int) -> Trial:
    start = lesson.first_start()
    cursor, late = Cursor(Checkpoint(lesson, start, 0)), []
    stride = math.ceil(iterations / samples) or 1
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


def _is_better(trial: Trial, symptoms: Symptoms) -> bool:
    last, lately = symptoms.last, symptoms.lately
    if symptoms.has_gone_uphill():  # beating a blow-up proves nothing
        last = min(last, max(symptoms.first, symptoms.objective.usual_loss))
    if symptoms.descent.noisy and not trial.whole:  # only its general level is known
        return 10 * trial.lately <= min(last, lately)
    return 2 * trial.last <= last and 2 * trial.lately <= lately and last > symptoms.objective.tolerance


def _is_near(trial: Trial, symptoms: Symptoms) -> bool:
    objective = symptoms.objective
    return not objective.optimum or trial.last <= max(0.1 * objective.optimum.loss, 1e-6 * objective.usual_loss)


def _in_words(advice: Mapping[str, Any], trial: Trial, symptoms: Symptoms) -> str:
    settings = advice_in_words(advice)
    if trial.converged:
        return f"With {settings}, it reaches the bottom and stays."
    where = _standing(trial.last, symptoms.objective.optimum)
    if trial.whole:
        return f"With {settings}, it ends {where}."
    return f"With {settings}, it is {where} after {counted(trial.iterations, 'iteration')}."


def _standing(excess: float, optimum: Optimum | None) -> str:
    if not optimum:
        return f"at {short(excess)}"
    if excess <= optimum.tolerance:
        return "at the least possible"
    if excess > optimum.loss:
        return f"at {short(optimum.loss + excess)}, still short of the best, {short(optimum.loss)}"
    return f"{short(excess, 3)} above the least possible"
