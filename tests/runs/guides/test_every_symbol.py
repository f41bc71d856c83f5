"""Every symbol in every lesson's working has a term."""

from functools import cache

import pytest
from PyQt6.QtCore import QRectF

from viz.canvas.paint.typeset import symbols_of
from viz.kit.parameters import Choice, Word
from viz.kit.working.lines import Fold, Formula
from viz.kit.working.sums import Sum
from viz.lessons.registry import LESSONS, lesson_named
from viz.runs.explaining import working_of
from viz.runs.guides.notation import terms_in_formula
from viz.runs.guides.settings import why_auto
from viz.runs.guides.terms import terms_in
from viz.runs.presets import presets_of
from viz.runs.setups import timeline_of

pytestmark = pytest.mark.parametrize("lesson", LESSONS)


def unfolded(lines):
    for line in lines:
        yield from unfolded(line.lines) if isinstance(line, Fold) else [line]


@cache
def lines_of(lesson):
    setups = [setup for preset in presets_of(lesson).values() for setup in preset.setups]
    timelines = [timeline_of(setup) for setup in setups if setup.lesson == lesson]
    return [line for timeline in timelines for step in range(12) for line in unfolded(working_of(timeline.frame(step)))]


def test_each_letter_in_a_formula(lesson, qapp):
    unexplained = {}
    for latex in {line.latex for line in lines_of(lesson) if isinstance(line, Formula)}:
        symbols = symbols_of(latex, QRectF(0, 0, 100, 20))
        explained = {place for start, end, _ in terms_in_formula(symbols, lesson) for place in range(start, end)}
        for place, symbol in enumerate(symbols):
            if symbol.text[0].isalpha() and not symbol.is_word and place not in explained:
                unexplained[symbol.text] = latex
    assert not unexplained


def test_each_sums_name(lesson):
    names = {line.name for line in lines_of(lesson) if isinstance(line, Sum) and line.name}
    assert not {name for name in names if not any(terms_in(name, lesson))}


def test_auto_has_a_reason_for_each_setting_that_shows_it(lesson):
    chosen = [each for each in lesson_named(lesson).parameters if each.default is None]
    with_a_chip = {each.name for each in chosen if not isinstance(each, Choice | Word)}
    in_force = timeline_of(next(iter(presets_of(lesson).values())).setups[0]).frame(0).program.in_force
    assert not {name for name in with_a_chip if in_force[name] is not None and not why_auto(lesson, name)}
