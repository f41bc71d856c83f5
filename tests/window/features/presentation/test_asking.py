import math

import pytest

from tests.window.features.presentation.test_presenting import DOOR, LINE, click, present, with_stops
from viz.canvas.style import BEST, CHANGE
from viz.engine.frame import Position
from viz.files.demos import Demo, Lecture
from viz.kit.working.painter import LaidOutWorking
from viz.kit.working.sums import Sum
from viz.runs.explaining import question_of
from viz.runs.naming import run_names
from viz.runs.presets import preset_named
from viz.runs.replay import open_lecture, save_lecture
from viz.window.features.presentation.asking import Card
from viz.window.playback import player as playing

OWN = {"question": "Which <b>way</b>?", "answer": "Downhill."}


def places(ui):
    return [canvas.geometry() for canvas in ui.window.stage.canvases.values()]


@pytest.mark.parametrize("own", [{}, OWN])
def test_a_demo_asks_at_its_opening_and_answers_after_its_last_stop(ui, own):
    preset = preset_named("gradient-descent")
    question, answer = own.values() if own else ("Why does the line slow down as it nears the points?", preset.answer)
    presenter = present(ui, with_stops(LINE, (3, 3), **own), Demo(DOOR, "Doors"))
    board, before = presenter.question, places(ui)
    script = [
        (Card(question), "Play to iteration 3"),
        (None, "Reveal the answer"),
        (Card(question, answer), "Next demo: Doors"),
    ]
    for key, beats in (("PgDown", script), ("PgUp", script[::-1])):
        for beat, (card, next_press) in enumerate(beats):
            if beat:
                click(ui, key)
            assert (board.card, presenter.clicker.next_press()) == (card, next_press)
            assert board.isVisible() == (card is not None) and places(ui) == before
    ui.press("Esc")
    assert board.isHidden()


def test_a_question_with_no_answer_takes_no_press(ui):
    presenter = present(ui, with_stops(LINE, (1, 1), question="Well?"))
    click(ui)
    assert presenter.clicker.next_press() == "The end"


def test_the_longest_question_and_answer_are_shown_whole(ui):
    board = present(ui, with_stops(LINE, (1, 1), question="word " * 200, answer="more " * 200)).question
    click(ui)
    click(ui)
    assert all(board.rect().toRectF().contains(board.box_of(words)) for words in board.setting.paragraphs)
    assert len(board.setting.paragraphs) == 2 and board.parentWidget().rect().contains(board.geometry())


def test_predict_asks_waits_and_reveals_by_clicker_and_back_undoes_each(ui):
    presenter = present(ui, Demo(DOOR))
    board, before = presenter.question, places(ui)
    ui.press("Q", "PgDown")
    question = question_of(ui.frame)
    asked = Card(question.prompt, options=tuple(question.options))
    ui.press("PgDown")
    assert (ui.frame.step, board.card, presenter.clicker.next_press()) == (1, asked, "Reveal the answer")
    ui.press("PgDown")
    assert (ui.frame.step, board.card) == (2, asked._replace(answer=question.why, right=question.answer))
    assert places(ui) == before
    ui.press("PgUp")
    assert (ui.frame.step, board.card) == (1, asked)
    ui.press("PgUp")
    assert (ui.frame.step, board.card) == (1, None)


def test_a_class_may_answer_with_the_mouse_and_is_not_scored(ui):
    ui.menu("predict")
    board = present(ui, Demo(DOOR)).question
    ui.press("Right", "Right")
    ui.click(board, board.box_of(board.setting.options[1]).center().toPoint())
    assert [(words.text, words.ink) for words in board.setting.options] == [("✓ open", BEST), ("✗ closed", CHANGE)]
    assert ui.frame.step == 2 and not ui.window.work.progress.score("bayes-rule").asked


def test_predict_hides_the_step_and_still_reaches_a_far_stop(ui):
    presenter, presses = present(ui, with_stops(LINE, (50, 3))), []
    ui.press("Q")
    while ui.frame.position != (50, 3) and len(presses) < 9:
        presses.append(presenter.clicker.next_press().split()[0])
        if presses[-1] == "Reveal":
            assert presenter.question.card == Card("Where will (m, c) land on the error surface?")
            marks = [mark for canvas in ui.window.stage.canvases.values() for mark in canvas.plot.marks]
            assert not any(mark.gives_away == "next step" for mark in marks)
            assert not any("Arrows" in getattr(mark, "text", "") for mark in marks)
        click(ui)
    assert presses == ["Take", "Take", "Ask", "Reveal", "Play"]


@pytest.mark.parametrize("own", [{}, OWN])
@pytest.mark.parametrize("change", [{"eta": 0.02}, {"n": 9}])
def test_a_question_goes_away_with_a_change_and_comes_back_with_undo(ui, own, change):
    header, session = ui.window.header, ui.window.session
    board = present(ui, with_stops(LINE, (1, 1), **own)).question
    session.change(change)
    ui.settle()
    assert board.isHidden()
    ui.press("Esc", "Esc")
    before = ui.window.stage.geometry()
    assert header.excuse.isVisible() and not header.question.isVisible()
    ui.menu("undo")
    assert header.question.isVisible() and ui.window.stage.geometry() == before
    assert header.question.text() == own.get("question", preset_named("gradient-descent").question)


def test_updating_a_demo_sets_its_question_aside_until_the_lecturer_keeps_it(ui, tmp_path):
    header, playlist = ui.window.header, ui.window.playlist
    ui.window.lecture_files.accept(Lecture((Demo(LINE, "Mine", **OWN),)), None)
    ui.settle()
    ui.window.session.change({"eta": 0.02})
    ui.menu("update demo")
    save_lecture(tmp_path / "a.steplab", playlist.lecture)
    (demo,) = open_lecture(tmp_path / "a.steplab").demos
    assert (demo.title, demo.answer, demo.question_outdated) == ("Mine", "Downhill.", True)
    assert not header.question.isVisible()
    ui.click(header.keep)
    assert header.question.isVisible() and header.keep.isHidden()
    ui.window.session.change({"eta": 0.03})
    ui.settle()
    playlist.alter(question="Written for the screen?")
    ui.menu("update demo")
    assert header.question.isVisible()


def test_demos_are_named_for_what_sets_them_apart_and_renamed_when_that_changes(ui):
    ui.menu("add demo")
    ui.window.session.change({"eta": 0.03})
    ui.menu("add demo")
    assert ui.window.playlist.demos[1].title == "Gradient descent, η = 0.03"
    ui.window.session.change({"eta": 0.02})
    ui.menu("update demo")
    assert ui.window.playlist.demos[1].title == "Gradient descent, η = 0.02"


@pytest.mark.parametrize(("keeps_speed", "least", "most"), [(False, 2.5, 3.7), (True, 73, 76)])
def test_a_far_stop_takes_a_few_seconds_unless_the_demo_keeps_its_speed(ui, monkeypatch, keeps_speed, least, most):
    present(ui, with_stops(LINE, (50, 3), speed=2))
    if keeps_speed:
        ui.menu("keep speed")
    player, now = ui.window.player, [0.0]
    monkeypatch.setattr(playing, "perf_counter", lambda: now[0])
    monkeypatch.setattr(player._timer, "start", lambda milliseconds: None)
    ui.press("PgDown")
    while player.playing:
        player.wait_for_worker(5)
        now[0] += 0.25 if keeps_speed else 0.05
        player._tick()
    assert ui.frame.position == (50, 3) and least < now[0] < most and player.speed == 2


def test_a_comparison_describes_every_run(ui):
    setups = preset_named("kmeans", "wrong-k").setups
    sentence = present(ui, with_stops(setups, (1, 1), (99, 1), speed=math.inf)).sentence
    for _ in range(2):
        click(ui)
        for paragraphs in (sentence.paragraphs, sentence.gist):
            assert [text.split(" — ")[0] for text, _ in paragraphs] == run_names(setups)
            assert BEST not in [ink for _, ink in paragraphs]


def test_a_small_screen_drops_no_sum(ui, monkeypatch):
    set_lines = LaidOutWorking.__init__

    def spy(working, lines, *arguments, **options):
        working.sums = [line for line in lines if isinstance(line, Sum)]
        set_lines(working, lines, *arguments, **options)

    monkeypatch.setattr(LaidOutWorking, "__init__", spy)
    board = present(ui, Demo(preset_named("kmeans").setups, position=Position(2, 2))).formula
    ui.window.resize(1024, 768)
    ui.until(lambda: board._working.complete)
    assert len(board._working.sums) == 6 and board._working.height <= board.height()


def test_the_plots_have_larger_and_darker_words_only_while_presenting(ui):
    canvas = next(iter(ui.window.stage.canvases.values()))
    usual = canvas.look
    present(ui)
    ui.window.resize(1280, 720)
    assert canvas.look.font(12).pixelSize() >= 18
    assert canvas.look.colour("muted").lightness() < 0.7 * usual.colour("muted").lightness()
    ui.press("Esc")
    assert canvas.look == usual


def test_short_sums_stand_two_to_a_line_before_the_type_gets_small(ui):
    board = present(ui, Demo(preset_named("logistic-regression").setups, position=Position(1, 2))).formula
    ui.window.resize(1280, 720)
    ui.until(lambda: board._working.complete)
    boxes = [row.box for row in board._working._rows[1:]]
    assert len(boxes) == 6 and len({box.top() for box in boxes}) == 3
    assert board._working._style.scale >= 0.9 * board.scale


@pytest.mark.parametrize(
    ("lesson", "name", "least"), [("logistic-regression", None, 0.85), ("mixture", "stretched", 0.75)]
)
def test_long_sums_give_only_their_results_before_the_type_gets_small(ui, lesson, name, least):
    place = Position(1, 2 if name else 3)
    board = present(ui, Demo(preset_named(lesson, name).setups, position=place)).formula
    ui.window.resize(1280, 720)
    ui.until(lambda: board._working.complete)
    assert board._working._style.scale >= least * board.scale and board._working.height <= board.height()


def test_an_answer_stays_large_under_a_long_question(ui):
    question, answer = "A long question? " * 9, "And a long answer. " * 9
    board = present(ui, with_stops(LINE, (1, 1), question=question, answer=answer)).question
    ui.window.resize(1280, 720)
    click(ui)
    click(ui)
    (words,) = board.setting.paragraphs
    assert words.text.startswith("And") and words.font.pixelSize() >= 24


def test_a_long_demo_with_no_stops_reaches_its_answer_in_a_few_presses(ui):
    presenter, presses = present(ui, Demo(LINE, speed=0.25)), []
    while not presenter.asking.answer_shows and len(presses) < 20:
        presses.append(presenter.clicker.next_press())
        if presses[-1] == "Play to the end":
            ui.press("PgDown")
        else:
            click(ui)
    assert presses == [*["Take one step"] * 12, "Play to the end", "Jump to the end", "Reveal the answer"]


def test_a_sum_stands_beside_its_formula_before_the_type_gets_small(ui):
    board = present(ui, Demo(preset_named("landscapes").setups, position=Position(1, 2))).formula
    ui.window.resize(1280, 720)
    ui.until(lambda: board._working.complete)
    assert board._working._style.scale >= 0.85 * board.scale and board._working.height < board.height()
    formula, its_sum = (row.box for row in board._working._rows[:2])
    assert its_sum.left() >= formula.right() and formula.top() <= its_sum.top() < its_sum.bottom() <= formula.bottom()


def test_a_lecture_that_was_opened_before_presenting_begins_with_its_question(ui):
    stop = Position(1, 3)
    ui.window.lecture_files.accept(Lecture((with_stops(LINE, stop, (3, 3), position=stop, **OWN),)), None)
    ui.settle()
    assert ui.window.player.snapshot.position == stop
    presenter = present(ui)
    ui.settle()
    assert presenter.question.card == Card(OWN["question"])

    click(ui)
    ui.press("F5")
    present(ui)
    ui.settle()
    assert ui.window.player.snapshot.position == stop  # a pause in the lecture loses no ground
