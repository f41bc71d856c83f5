"""What is said about a frame, by its lesson's steps: the sentence, working, table of points and question."""

from typing import Any

import numpy as np

from viz.canvas.spoilers import Spoiler
from viz.engine.frame import Frame
from viz.kit.lesson import Lesson
from viz.kit.steps import Step
from viz.kit.working.lines import MOST_TABLE_ROWS, Line, PointTable
from viz.kit.working.questions import Question
from viz.lessons.registry import steps_of


def sentence_of(frame: Frame[Lesson]) -> str:
    if frame.changes:
        return _edit_sentence(frame)
    if frame.program.code:
        from viz.student.wording import fields_text

        return f"Your code yielded {type(frame.state).__name__}: {fields_text(frame.state)}."
    return _step(frame).sentence()


@np.errstate(all="ignore")
def working_of(frame: Frame[Lesson]) -> list[Line]:
    """Empty for a student's code, which may have done something else."""
    if frame.program.code:
        return []
    steps = steps_of(frame.program.name)
    above = steps.above(frame) if steps.above else ()
    below = steps.below(frame) if steps.below else ()
    return [*above, *_step(frame).working(), *below]


@np.errstate(all="ignore")
def point_table_of(frame: Frame[Lesson], predicting: bool = False) -> PointTable | None:
    lesson, tabulate = frame.program, steps_of(frame.program.name).point_table
    table = tabulate(frame) if tabulate and lesson.has_data and len(lesson.data) <= MOST_TABLE_ROWS else None
    if table and predicting and spoiler_of(frame) == "answer":
        return table._replace(columns={**table.columns, **dict.fromkeys(table.answers, np.full(len(lesson.data), "?"))})
    return table


@np.errstate(all="ignore")
def question_of(frame: Frame[Lesson]) -> Question | None:
    """Something to predict about the step after this one."""
    lesson = frame.program
    if frame.outcome or lesson.code:
        return None
    return steps_of(lesson.name).phases[lesson.next_kind(frame)](frame, frame.upcoming).question()


def spoiler_of(frame: Frame[Lesson]) -> Spoiler | None:
    """What would give away the answer to this frame's question."""
    question = question_of(frame)
    return question.hide if question else None


def _step(frame: Frame[Lesson]) -> Step[Any, Any]:
    steps = steps_of(frame.program.name)
    kind = steps.phases[type(frame.state)] if frame.states else steps.start
    return kind(frame, frame.state)


def _edit_sentence(frame: Frame[Lesson]) -> str:
    step = steps_of(frame.program.name).start(frame, frame.state)
    if frame.program.code:
        return f"{step.changes_in_words()} Your function is called again, so its own variables start afresh."
    return step.edit_sentence()
