"""Plays a card as a student would, to find its faults before a student does."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from viz.engine.errors import InputError, Progress, unwatched
from viz.files.guides import (
    Card,
    ChangeTask,
    ChoiceTask,
    ExerciseTask,
    Guide,
    NumberTask,
    PredictTask,
    StepTask,
    Task,
)
from viz.kit.calculator import calculate
from viz.kit.working.questions import MultipleChoice
from viz.runs.exercises import exercise_named
from viz.runs.guides import marking
from viz.runs.guides.lighting import check_hidden, check_ring, check_target, plots_named
from viz.runs.guides.quantities import filled, written
from viz.runs.guides.worked import WorkedCard
from viz.runs.naming import run_names
from viz.runs.plots import picked, plots_of


def prepared(guide: Guide, card: Card, progress: Progress = unwatched) -> WorkedCard:
    """With all of its words tried, so that showing it is quick and cannot fail."""
    with _naming(guide, card):
        worked = WorkedCard(guide, card, progress)
        _script(worked)
        return worked


def rehearsed(guide: Guide, card: Card) -> tuple[WorkedCard, list[str]]:
    """The card, with its claims and lights checked too, and a script of all that it can say."""
    with _naming(guide, card):
        worked = WorkedCard(guide, card)
        for claim in card.claims:
            if not marking.is_true(claim, worked):
                raise InputError(f"Its claim that {claim} is false.")
        _check_screen(worked)
        return worked, _script(worked)


def _script(worked: WorkedCard) -> list[str]:
    card = worked.card
    return [worked.words(card.text), *(_task_script(worked, card.task) if card.task else ())]


@contextmanager
def _naming(guide: Guide, card: Card) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"Card {guide.cards.index(card) + 1}, “{card.title}”: {error}") from error


def _check_screen(worked: WorkedCard) -> None:
    """What it lights or hides must be there when it opens, or at its stop."""
    names = run_names(worked.demo.setups)
    plots = [*plots_of(worked.opening, names), *plots_of(worked.closing, names)]
    for key in worked.card.plots:
        plots_named(key, plots)
    for target in worked.card.light:
        check_target(target, worked.opening[0].program, plots)
    for target in worked.card.hide:
        check_hidden(target, plots)
    if worked.card.ring:
        check_ring(worked.card.ring, picked(plots, worked.card.plots) or plots)


def _task_script(worked: WorkedCard, task: Task) -> Iterator[str]:
    if isinstance(task, ChoiceTask | PredictTask):
        yield from _question_script(worked, task)
        return
    if not task.ask:
        raise InputError("Its task has nothing to ask.")
    yield f"Ask: {worked.words(task.ask)}"
    if isinstance(task, ChangeTask):
        yield from _change_script(worked, task)
        return
    if isinstance(task, NumberTask):
        yield from _number_script(worked, task)
    elif isinstance(task, StepTask) and marking.has_reached_stop(worked, worked.opening):
        raise InputError("It opens at its stop, or after it, so there is no step to take.")
    elif isinstance(task, ExerciseTask):
        exercise_named(worked.demo.setups[0].lesson, task.name)
    if task.hint:
        yield f"Hint: {worked.words(task.hint)}"
    yield f"Then: {worked.words(task.then)}"


def _question_script(worked: WorkedCard, task: ChoiceTask | PredictTask) -> Iterator[str]:
    question = marking.question_for(worked, task)
    yield f"Ask: {question.prompt}"
    if isinstance(question, MultipleChoice):
        for place, option in enumerate(question.options):
            hint = marking.hint_for_option(worked, task, place)
            yield f"Right: {option}" if place == question.answer else f"Wrong: {option} → {hint}"
    else:
        yield f"Right: {written(question.answer)}"
        yield f"Hint: {worked.words(task.hint)}"
    yield f"Then: {question.why}"


def _number_script(worked: WorkedCard, task: NumberTask) -> Iterator[str]:
    answer = marking.right_number(worked, task)
    if not marking.mark_number(worked, task, marking.as_typed(answer)).right:
        raise InputError(f"Its own answer, {marking.as_typed(answer)}, is not near enough. Make its within larger.")
    yield f"Right: {marking.as_typed(answer)}"
    for slip in task.slips:
        typed = marking.as_typed(np.ravel(calculate(slip.answer, worked.names)), 9)
        verdict = marking.mark_number(worked, task, typed)
        if verdict.right:
            raise InputError(f"The slip {slip.answer} would be marked right.")
        yield f"Wrong: {typed} → {verdict.text}"


def _change_script(worked: WorkedCard, task: ChangeTask) -> Iterator[str]:
    solved = worked.names_at(worked.closing)
    if marking.mark_change(worked, task, worked.opening).right:
        raise InputError(f"{task.done} is true before anything is changed.")
    if not np.all(calculate(task.done, solved)):
        raise InputError(f"{task.done} is not true after its solution.")
    yield f"Right: {', '.join(f'{name} = {written(value)}' for name, value in task.solution.items())}"
    for nudge in task.hints:
        calculate(nudge.when, solved)
        yield f"If {nudge.when}: {filled(nudge.hint, solved)}"
    yield f"Hint: {filled(task.hint, solved)}"
    yield f"Then: {filled(task.then, solved)}"
