"""Every lesson's guide and terms, without the window."""

import re
from functools import cache

import pytest

from viz.engine.errors import InputError
from viz.files.guides import ChoiceTask, ExerciseTask, StepTask, WriteTask
from viz.kit.calculator import calculate
from viz.lessons.registry import LESSONS
from viz.runs.exercises import exercises
from viz.runs.guides.library import guide_of
from viz.runs.guides.lighting import check_target
from viz.runs.guides.markup import unmarked
from viz.runs.guides.quantities import quantities_of, written
from viz.runs.guides.rehearsal import rehearsed
from viz.runs.guides.terms import terms_in, terms_of
from viz.runs.plots import plots_of
from viz.runs.presets import presets_of
from viz.runs.setups import timeline_of

pytestmark = pytest.mark.parametrize("lesson", LESSONS)


@cache
def scripts(lesson):
    """Rehearsing checks each card's claims, answer, slips, solution and lights against its run."""
    guide = guide_of(lesson)
    return [rehearsed(guide, card)[1] for card in guide.cards]


def test_it_has_five_to_ten_cards_and_most_ask_for_something(lesson):
    cards = guide_of(lesson).cards
    assert 5 <= len(cards) <= 10
    assert sum(card.task is not None for card in cards) >= 0.7 * len(cards)
    assert sum(bool(card.light) for card in cards) >= 0.7 * len(cards)


def test_a_card_is_short_enough_to_leave_room_for_the_working(lesson):
    for card, (text, *task) in zip(guide_of(lesson).cards, scripts(lesson), strict=True):
        assert len(card.title) <= 32, card.title
        assert len(unmarked(text)) <= 270, card.title
        assert 2 <= len(re.findall(r"[.?!][”*]?(?: |$)", text)) <= 3, card.title
        assert all(len(line.rpartition("→")[2]) <= 190 for line in task), card.title


def test_a_wrong_answer_gets_a_hint(lesson):
    for card in guide_of(lesson).cards:
        task = card.task
        if isinstance(task, ChoiceTask):
            assert task.hint or sum(not option.hint for option in task.options) <= 1, card.title
        elif task and not isinstance(task, StepTask | WriteTask | ExerciseTask):
            assert task.hint, card.title


def test_a_question_about_one_point_rings_it(lesson):
    for card in guide_of(lesson).cards:
        words = f"{card.text} {card.task.ask if card.task else ''}"
        rows = {int(row) for row in re.findall(r"data\[(\d+)", words)}
        ringed_by_lesson = any(target.endswith("/picked") for target in card.light)
        can_ring = lesson not in ("moments", "multiple-regression")  # a sample that is yet to come, and a plot in 3-D
        if len(rows) == 1 and can_ring and not ringed_by_lesson:
            assert card.ring == rows.pop() + 1, card.title


def test_the_first_card_has_no_symbols(lesson):
    said = " ".join(scripts(lesson)[0]).replace("Right:", "\0").split("\0")[0]
    assert not re.search(r"[=α-ωΣ∇]", said)
    assert guide_of(lesson).cards[0].panel == "none"


def test_the_last_card_leads_on(lesson):
    following = guide_of(lesson).next
    assert following in LESSONS or (not following and lesson == list(LESSONS)[-1])


def test_it_reaches_the_lessons_exercises(lesson):
    reached = {card.task.name for card in guide_of(lesson).cards if isinstance(card.task, ExerciseTask)}
    assert bool(reached) == any(exercise.lesson == lesson for exercise in exercises().values())


def test_no_term_is_used_before_it_is_introduced(lesson):
    guide, terms = guide_of(lesson), terms_of(lesson)
    known = {key for key, term in terms.items() if term.everyday} | set(guide.assumes)
    for card, script in zip(guide.cards, scripts(lesson), strict=True):
        for line in script:
            if line.startswith("Right:") and "=" in line:  # a solution's settings, which are not shown
                continue
            line = re.sub(r"^If .*?: ", "", line)
            for starred in re.findall(r"\*([^*]+)\*", line):
                known |= {key for _, _, key in terms_in(starred, lesson)}
            used = {line[start:end] for start, end, key in terms_in(line, lesson) if key not in known}
            assert not used, f"{card.title}: {line}"


def test_each_term_has_a_value_and_a_light_that_some_step_shows(lesson, qapp):
    frames = []
    for preset in presets_of(lesson).values():
        timeline = timeline_of(preset.setups[0])
        frames += [timeline.frame(step) for step in range(14)]

    def works_somewhere(use):
        for frame in frames:
            try:
                use(frame)
            except InputError as error:
                problem = error
            else:
                return True
        raise problem

    for key, term in terms_of(lesson).items():
        assert term.meaning.endswith((".", ".”")) and len(term.meaning) <= 240, key
        if term.value:
            assert works_somewhere(lambda frame, term=term: written(calculate(term.value, quantities_of(frame))))
        for target in term.light:
            assert works_somewhere(lambda frame, target=target: check_target(target, frame.program, plots_of([frame])))
