"""What must hold of every lesson, present and future."""

import json
import math
import pickle
import re
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache
from io import StringIO
from itertools import islice, product

import pytest
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage, QPainter

from tests.setups import contents, every_setup, first_frames
from viz.canvas.marks.shapes import Handle
from viz.canvas.paint.painter import PlotPainter
from viz.canvas.style import Style
from viz.files.plain import plain
from viz.kit.working.lines import Fold
from viz.kit.working.questions import MultipleChoice
from viz.kit.working.sums import Sum, shared_digits
from viz.lessons.registry import LESSONS, lesson_named
from viz.runs.explaining import point_table_of, question_of, working_of
from viz.runs.plots import plots_of
from viz.runs.presets import presets_of
from viz.runs.setups import changed_at, program_of, timeline_of, with_data
from viz.runs.sources import built_in
from viz.runs.trace import write_trace


@every_setup
def test_restarting_at_any_start_gives_the_same_states(setup):
    program = program_of(setup)
    first = program.first_start()
    states = list(islice(program.resume(first), 80))
    starts = [place for place, state in enumerate(states) if type(state) is type(first)]
    assert starts[0] == 0
    other, expected = program_of(setup), plain(states)
    for place in reversed(starts):  # so that it has seen none of what came before
        start = pickle.loads(pickle.dumps(states[place]))
        again = islice(other.resume(start), len(states) - place)
        assert plain(list(again)) == expected[place:]


@every_setup
def test_going_backwards_gives_the_same_frames(setup):
    forwards, timeline = first_frames(setup, 20), timeline_of(setup)
    for frame in reversed(forwards):
        assert contents(timeline.frame(frame.step)) == contents(frame)


@every_setup
def test_trace_is_strict_json_and_explains_every_step_and_the_ending(setup):
    out = StringIO()
    write_trace(timeline_of(setup, 5), out, "json")
    trace = json.loads(out.getvalue(), parse_constant=pytest.fail)
    assert [step["step"] for step in trace["steps"]] == list(range(1, len(trace["steps"]) + 1))
    assert all(step["text"].endswith(".") for step in trace["steps"])
    assert trace["outcome"]["message"]
    assert trace["result"]


@cache
def calculator(text):
    """Work out a sum from its text alone."""
    text = text.replace("\u00a0", " ").translate(str.maketrans("−÷", "-/")).replace("^", "**")
    plain_digits = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
    text = re.sub(r"×10([⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)", lambda power: "e" + power[1].translate(plain_digits), text)
    text = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", lambda power: "**" + power[0].translate(plain_digits), text)
    text = text.replace("×", "*").replace("√", "sqrt")
    text = re.sub(r"\d[\d.]*(e-?\d+)?", r"Decimal('\g<0>')", text)
    functions = {"sqrt": Decimal.sqrt, "exp": Decimal.exp, "ln": Decimal.ln, "Decimal": Decimal}
    for name, function in {"cos": math.cos, "sin": math.sin, "tanh": math.tanh}.items():
        functions[name] = lambda value, function=function: Decimal(function(value))
    functions["arccos"] = lambda cosine: Decimal(math.degrees(math.acos(cosine)))
    return eval(text, {**functions, "tan": lambda angle: Decimal(math.tan(angle)), "sign": lambda z: z.compare(0)})


def sums_in(lines):
    for line in lines:
        yield from sums_in(line.lines) if isinstance(line, Fold) else [line] * isinstance(line, Sum)


@every_setup
def test_a_calculator_reproduces_the_displayed_arithmetic(setup):
    steps = [list(sums_in(working_of(frame))) for frame in first_frames(setup)]
    assert any(steps)
    for sums, digits in product(steps, (3, 6)):
        for line, at_least in zip(sums, shared_digits(sums, digits), strict=True):
            pieces, result = line.written(digits, at_least)
            assert pieces, f"no number of digits makes {line.name} come to {line.result}"
            worked = calculator("".join(piece.text for piece in pieces))
            assert Context(prec=digits, rounding=ROUND_HALF_UP).plus(worked) == calculator(result.text)
            assert float(worked) == pytest.approx(line.result, rel=10 ** (1 - digits), abs=1e-9)


@every_setup
def test_tables_and_questions_are_well_formed(setup):
    frames = first_frames(setup)
    questions = [question for frame in frames if (question := question_of(frame))]
    assert questions
    for question in questions:
        assert question.why
        assert not isinstance(question, MultipleChoice) or 0 <= question.answer < len(question.options)
    for frame in frames:
        if points := point_table_of(frame):
            assert {len(column) for column in points.columns.values()} == {len(frame.program.data)}


def paint_all(frames, names=()):
    plots = plots_of(frames, names)
    for plot in plots:
        image, rect, plotter = (
            QImage(420, 340, QImage.Format.Format_RGB32),
            QRectF(0, 0, 420, 340),
            PlotPainter(),
        )
        with QPainter(image) as painter:
            plotter.paint(painter, rect, plot, plotter.view(rect, plot, Style()))
    return plots


@every_setup
def test_every_phase_paints_with_a_steady_layout(qapp, setup):
    first, last = first_frames(setup, 8), timeline_of(setup, 300).finish()
    painted = [*{frame.phase: frame for frame in first}.values(), last]
    scenes = [(paint_all if frame in painted else plots_of)([frame]) for frame in (*first, last)]
    layouts = {tuple((plot.key, plot.small, bool(plot.legend)) for plot in plots) for plots in scenes}
    assert len(layouts) == 1


@pytest.mark.parametrize("lesson", LESSONS)
def test_two_runs_can_be_compared(qapp, lesson):
    frames = first_frames(next(iter(presets_of(lesson).values())).setups[0], 4)
    plots = paint_all([frames[-1], frames[1]], ["A", "B"])
    assert len({plot.key for plot in plots}) == len(plots) > 0


@pytest.mark.parametrize("lesson", LESSONS)
def test_something_can_be_dragged_and_the_run_goes_on(qapp, lesson):
    setup, dragged = next(iter(presets_of(lesson).values())).setups[0], 0
    for frame in first_frames(setup, 6):
        for plot in plots_of([frame]):
            for handle in [mark for mark in plot.marks if isinstance(mark, Handle)][:3]:
                x, y = handle.at
                changes = handle.drag(x + (plot.x.high - plot.x.low) / 20, y + (plot.y.high - plot.y.low) / 20)
                changed, _ = changed_at(setup, frame, changes)
                assert changed != setup
                assert timeline_of(changed, 8).finish().outcome.message
                dragged += 1
    assert dragged


@pytest.mark.parametrize(
    ("lesson", "data"), [(name, data) for name in LESSONS for data in lesson_named(name).data_sets]
)
def test_every_data_set_on_offer_runs_without_diverging(qapp, lesson, data):
    setup = with_data(next(iter(presets_of(lesson).values())).setups[0], built_in(data, lesson_named(lesson)))
    last = timeline_of(setup, 200).finish()
    assert last.outcome.status != "diverged"
    assert paint_all([last])
