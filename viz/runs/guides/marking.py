"""Whether an answer to a card is right, and what to say if it is not."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats
from viz.engine.errors import InputError
from viz.engine.frame import Position
from viz.engine.numbers import short
from viz.engine.setup import Setup
from viz.files.guides import ChangeTask, ChoiceTask, NumberTask, PredictTask
from viz.kit.calculator import calculate
from viz.kit.working.questions import MultipleChoice, Question
from viz.runs.explaining import question_of
from viz.runs.guides.quantities import filled
from viz.runs.guides.worked import Frames, WorkedCard

_NEAR, _ROUGH = 0.005, 0.05  # shares of the answer: three digits are within the first, and two within the second
_ROUNDING, _NEARLY_ZERO = 1e-9, 1e-12


class Verdict(NamedTuple):
    right: bool
    text: str  # why it is right, or a hint


def right_number(worked: WorkedCard, task: NumberTask) -> Floats:
    return _finite(task.answer, worked)


def as_typed(numbers: Floats, digits: int = 4) -> str:
    return ", ".join(short(number, digits) for number in numbers)


def mark_number(worked: WorkedCard, task: NumberTask, typed: str) -> Verdict:
    """Raises InputError if what was typed is not as many numbers as the answer has."""
    answer = right_number(worked, task)
    guesses = _readings(_without_unit(typed, f"{worked.card.text} {task.ask}"), len(answer))

    def given(numbers: Floats, within: float | None = task.within, share: float = _NEAR) -> bool:
        # A count, or a sum of whole numbers, has no rounding to excuse it.
        whole = np.abs(numbers - np.round(numbers)) <= _ROUNDING * np.abs(numbers)
        allowed = np.where(whole, _ROUNDING, share) * np.abs(numbers) if within is None else within * (1 + _ROUNDING)
        return any(np.all(np.abs(guess - numbers) <= allowed) for guess in guesses)

    if given(answer):
        return Verdict(True, worked.words(task.then))
    only_rounded = given(np.round(answer), 0) and given(answer, None, _ROUGH)  # which a slip may give by chance
    for slip in task.slips:
        if given(_finite(slip.answer, worked)) and not only_rounded:
            return Verdict(False, worked.words(slip.hint))
    hint = worked.words(task.hint)
    if np.all((answer > 0) & (answer < 1)) and given(100 * answer, task.within and 100 * task.within):
        return Verdict(False, "If that is a percentage, type % after it.")
    if len(answer) == 2 and given(answer[::-1]):
        return Verdict(False, "Both numbers are right, but they are in the wrong order.")
    if given(-answer):
        return Verdict(False, f"The size is right, but not the sign. {hint}".strip())
    if given(answer, None, _ROUGH):
        return Verdict(False, f"That is close. Keep more digits as you work. {hint}".strip())
    if len(answer) == 1 and re.fullmatch(r"[\d. ]+[/÷][\d. ]+\+[\d. +]+", typed):
        return Verdict(False, f"That comes to {as_typed(guesses[0])}, since it divides before it adds. {hint}".strip())
    return Verdict(False, hint)


def question_for(worked: WorkedCard, task: ChoiceTask | PredictTask) -> Question:
    """In the form that Predict asks its own."""
    if isinstance(task, PredictTask):
        question = question_of(worked.opening[0])
        if question is None:
            raise InputError("The lesson has nothing to predict at that step.")
        return question._replace(
            prompt=worked.words(task.ask) or question.prompt, why=worked.words(task.then) or question.why
        )
    right = [place for place, option in enumerate(task.options) if is_true(option.right, worked)]
    if len(right) != 1:
        raise InputError(f"One of its options must be right, and {len(right)} are.")
    options = [worked.words(option.text) for option in task.options]
    return MultipleChoice(worked.words(task.ask), options, right[0], worked.words(task.then))


def hint_for_option(worked: WorkedCard, task: ChoiceTask | PredictTask, place: int) -> str:
    own = task.options[place].hint if isinstance(task, ChoiceTask) else ""
    return worked.words(own or task.hint)


def mark_change(worked: WorkedCard, task: ChangeTask, frames: Frames, stop: Position | None = None) -> Verdict:
    """Its text is empty while the run has yet to reach the stop, unless a hint already applies."""
    names = worked.names_at(frames)
    try:
        if np.all(calculate(task.done, names)):
            return Verdict(True, filled(task.then, names))
        for nudge in task.hints:
            if np.all(calculate(nudge.when, names)):
                return Verdict(False, filled(nudge.hint, names))
        waiting = bool(worked.demo.stops) and not has_reached_stop(worked, frames, stop)
        return Verdict(False, "" if waiting else filled(task.hint, names))
    except InputError:  # it speaks of a phase that this step does not have
        return Verdict(False, "")


def stop_for(worked: WorkedCard, setups: Sequence[Setup]) -> Position:
    """A change made at the card's stop, or beyond it, gets as long again to show what it does."""
    changed = max((edit.iteration for setup in setups for edit in setup.edits), default=0)
    if changed <= worked.stop.iteration:
        return worked.stop
    return Position(changed + worked.stop.iteration - worked.demo.position.iteration, 0)


def has_reached_stop(worked: WorkedCard, frames: Frames, stop: Position | None = None) -> bool:
    if all(frame.outcome for frame in frames):
        return True
    return not worked.stops_at_end and max(frame.position for frame in frames) >= (stop or worked.stop)


def is_true(claim: str | bool, worked: WorkedCard) -> bool:
    return claim if isinstance(claim, bool) else bool(np.all(calculate(claim, worked.names)))


def _finite(arithmetic: str, worked: WorkedCard) -> Floats:
    numbers = np.ravel(calculate(f"+({arithmetic})", worked.names))
    if not (numbers.size and np.isfinite(numbers).all()):
        raise InputError(f"{arithmetic} does not come to a number.")
    return np.where(np.abs(numbers) < _NEARLY_ZERO, 0.0, numbers)


def _without_unit(typed: str, asked: str) -> str:
    """7 minutes is 7, on a card that speaks of minutes."""
    number, _, unit = typed.rpartition(" ")
    return number if unit in re.findall(r"[a-z]{2,}", asked) else typed


def _readings(typed: str, count: int) -> list[Floats]:
    """Each way to take it: 1,250 may have a decimal comma, and 16% may be wanted as 16 or as 0.16."""
    if "<" in typed or ">" in typed:  # a comparison would count as 0 or 1
        typed = ""
    text = re.sub(r"[£$€°]|(?<![\d.,])0+(?=\d)", "", typed.rpartition("=")[2]).strip().removesuffix(".")
    text = re.sub(r"(?<=[\d)]) *x *(?=[\d.(−-])", "*", text)
    texts = [text.replace("%", ""), text.replace("%", "/100")]
    if count == 1:
        decimal = [each.replace(",", ".") for each in texts]
        texts = decimal + [re.sub(r"(?<=\d),(?=\d{3}\b)", "", each) for each in texts]
    else:
        spaced = [",".join(each.strip("()[]").split()) for each in texts]
        texts += spaced + [each.replace(",", ".").replace(";", ",") for each in texts]
    readings = []
    for each in texts:
        try:
            numbers = np.ravel(calculate(f"+({each})", {}))
        except InputError:
            continue
        if len(numbers) == count and np.isfinite(numbers).all():
            readings.append(numbers)
    if not readings:
        wanted = "a number, such as −1.5 or 3/4" if count == 1 else f"{count} numbers, with commas between them"
        raise InputError(f"Type {wanted}.")
    return readings
