"""The guide's panel, worked as a student would."""

from dataclasses import replace
from types import SimpleNamespace

import pytest
from PyQt6.QtCore import QEvent, QObject, QPoint
from PyQt6.QtWidgets import QFrame, QLabel

from tests.window.features.guide.student import LAB, Student
from tests.window.files import choose, offers, push, set_eta
from tests.window.tables import MARKS, paste, use
from tests.window.test_nothing_is_cut_off import lay_out
from tests.window.work.leaving import close, kill
from viz.engine.numbers import short, vector
from viz.engine.setup import Code, Setup, Synthetic
from viz.lessons.registry import LESSONS
from viz.runs.exercises import exercises
from viz.runs.guides.library import guide_of
from viz.window.features.editor.commands import EditorCommands
from viz.window.features.editor.panel import EditorPanel


@pytest.fixture
def student(ui, tmp_path):
    return Student(ui).open_lab(tmp_path)


def invitation(ui):
    ui.settle()
    return next((card for card in ui.window.findChildren(QFrame, "invitation") if card.isVisible()), None)


def is_whole(view):
    lay_out()
    body = view.text.parentWidget()
    return body.height() <= body.parentWidget().height()


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_guide_plays_to_its_end_on_a_small_laptop(ui, no_run_ahead, lesson):
    ui.window.resize(1366, 768 - 70)  # less a task bar and a title bar
    ui.choose_lesson(lesson)
    student, guide = Student(ui).open_guide(), guide_of(lesson)
    for card in guide.cards:
        assert student.view.title.text() == card.title
        assert student.tutor.sitting.done == (card.task is None) and is_whole(student.view), card.title
        if card.task:
            with ui.painted_once():
                student.do_task()
        assert student.tutor.sitting.done and is_whole(student.view), card.title
        assert ui.window.messages.toast.property("kind") != "alarm" or not ui.message
        with ui.painted_once():
            student.next()
    assert ui.window.work.progress.cards_done(lesson) == len(guide.cards)
    assert ui.setup.lesson == (guide.next or lesson)


def test_it_is_offered_on_the_first_visit_only(open_window):
    ui = open_window(newcomer=True)
    ui.window.resume()
    push(ui, invitation(ui), "Not now")
    assert not invitation(ui) and not ui.window.modes.guiding
    ui.choose_lesson("sgd")
    push(ui, invitation(ui), "Start the guide")
    assert Student(ui).wait().view.title.text() == guide_of("sgd").cards[0].title
    ui.choose_lesson("gradient-descent")
    assert not invitation(ui) and not ui.window.modes.guiding


def test_the_offer_shows_its_words_even_straight_from_another_guide(open_window):
    ui = open_window(newcomer=True)
    ui.window.resume()
    push(ui, invitation(ui), "Start the guide")
    Student(ui).wait()
    ui.choose_lesson("sgd")
    about = next(each for each in invitation(ui).findChildren(QLabel) if each.text() == LESSONS["sgd"].about)
    lay_out()
    assert about.visibleRegion().boundingRect().height() >= about.heightForWidth(about.width())


def test_a_number_can_be_typed_as_soon_as_its_card_opens(ui, student):
    student.next()
    assert student.attempt.field.hasFocus()
    student.go_to("Step")
    assert ui.window.stage.hasFocus()


def test_space_plays_on_a_card_that_was_reached_by_its_buttons(ui, student):
    student.go_to("Write").view.back.setFocus()
    ui.press("Return")
    student.wait()
    ui.press("Space")
    ui.until(lambda: student.tutor.sitting.done)
    assert student.view.title.text() == "Step"


def test_a_cards_answer_is_one_tab_away(ui, student):
    student.go_to("Choice")
    ui.press("Tab")
    assert student.attempt.asker.options[0].hasFocus()
    student.go_to("Write")
    ui.press("Tab")
    assert student.attempt.field.hasFocus()
    student.tutor.leave()
    student.open_guide().tutor.take_up("gradient-descent")
    student.wait().go_to("Write the gradient yourself")
    ui.press("Tab")
    assert student.attempt.open.hasFocus()


def test_leaving_a_guide_from_among_the_lessons_shows_the_lesson_that_has_the_keys(ui, student):
    ui.press("Ctrl+Shift+L", "Ctrl+G")
    assert ui.window.focusWidget().isVisible() and not ui.window.modes.guiding


def test_a_check_that_ends_after_its_card_is_left_counts_and_leaves_the_next_card_alone(ui):
    student, exercise = Student(ui).open_guide(), exercises()["gradient"]
    ui.click(student.go_to("Write the gradient yourself").attempt.open)
    ui.until(lambda: ui.window.modes.editing)
    ui.settle()
    student.next()
    example = ui.window.session.setups
    solved = replace(exercise.setup(), code=Code("mine.py", "# solved"))
    ui.window.findChild(EditorCommands)._on_compared(exercise, SimpleNamespace(setup=solved, position=None, text=""))
    assert ui.window.session.setups == example
    assert ui.window.work.progress.solutions()["gradient"].right


def test_a_card_shows_only_what_it_has_introduced_and_leaving_puts_all_back(ui, student):
    window = ui.window
    assert student.view.text.text() == "The error is 104. <b>Not bold</b>."
    assert (list(window.stage.canvases), window.explanation.isVisible(), window.strip.isVisible()) == (
        ["data"], False, False,
    )  # fmt: skip
    student.go_to("Step")
    assert window.player.speed == 200
    ui.click(student.view.leave)
    assert (len(window.stage.canvases), window.explanation.isVisible(), window.strip.isVisible()) == (3, True, True)
    assert (window.player.speed, window.player.stop, student.view.isVisible()) == (2, None, False)
    assert student.open_guide().view.title.text() == "Step"


def test_a_drag_is_checked_against_the_run_when_the_hand_lets_go(ui, student):
    outcomes = []
    student.attempt.answered.connect(lambda outcome, *_: outcomes.append(outcome))
    ui.drag("data", (2.5, 2.5), (2.5, 4.5))
    assert student.reply == f"Not yet. The error is still {ui.frame.measures['error']:.4g}."
    assert outcomes == ["wrong"]
    ui.window.session.change({"m": -1})
    ui.settle()
    assert "Longer rides cost more." in student.reply
    ui.window.session.change({"m": 1.8, "c": 3})
    ui.settle()
    assert student.reply == "✓ Done. Now it is 0.8."


def test_a_drag_from_the_edge_of_a_lines_glow_moves_the_line_and_not_the_view(ui, student):
    canvas, start = ui.window.stage.canvases["data"], ui.pixel("data", (2.5, 2.5)) - QPoint(0, 8)
    ui.drag_pixels(canvas.viewport(), start, start - QPoint(0, 60))
    assert canvas.zoom() is None and ui.frame.now.c > 0


def test_the_pointers_place_is_read_on_the_new_cards_axes(ui, tmp_path):
    alike = LAB.replace('text = "Think."', 'text = "Think."\nplots = ["data"]\npanel = "none"')
    student = Student(ui).open_lab(tmp_path, alike)
    canvas, at = ui.window.stage.canvases["data"], ui.pixel("data", (2.5, 8))
    ui.qtbot.mouseMove(canvas.viewport(), at)
    before = canvas._read_out(canvas.view())
    student.go_to("Write")
    assert before != canvas._read_out(canvas.view()) == vector(canvas.view().place(at.toPointF()))


def test_the_pointers_place_is_not_read_once_the_plot_has_shrunk_from_under_it(ui, student):
    canvas = ui.window.stage.canvases["data"]
    ui.qtbot.mouseMove(canvas.viewport(), ui.pixel("data", (3.8, 6)))
    assert canvas._read_out(canvas.view())
    student.next()
    assert canvas._read_out(canvas.view()) == ""


def test_the_pointers_place_has_no_number_along_an_axis_of_names(ui):
    ui.open(Setup("multiple-regression", Synthetic("flats", 40, 1.0)))
    canvas, at = ui.window.stage.canvases["weights"], ui.pixel("weights", (0, 0.5))
    ui.qtbot.mouseMove(canvas.viewport(), at)
    assert canvas._read_out(canvas.view()) == short(canvas.view().place(at.toPointF())[0])


def test_show_me_makes_the_change_and_is_not_counted_as_right(ui, student):
    assert not student.view.show_me.isVisible()
    ui.window.session.change({"m": -1})
    ui.settle()
    ui.click(student.view.show_me)
    assert (ui.frame.measures["m"], ui.frame.measures["c"]) == (2, 2.5)
    assert student.reply == "One answer: slope m = 2, intercept c = 2.5. Now it is 1."
    assert ui.window.work.progress.answers("lab Week 2")["Drag"].outcome == "shown"


def test_a_number_gets_the_hint_for_its_slip_and_a_right_one_takes_the_step(ui, student):
    student.next()
    for typed, reply in [
        ("three", "Type a number, such as −1.5 or 3/4."),
        ("-1.16", "✗ Not quite. Take it away."),
        ("7", "✗ Not quite. Multiply first."),
        ("1 + 0.02*108", "✓ Right. The error falls to 15.81."),
    ]:
        assert ui.frame.phase == "gradient"
        student.type(typed)
        assert student.reply == reply
    assert (ui.frame.phase, ui.window.stage.hasFocus()) == ("update", True)
    assert ui.window.work.progress.answers("lab Week 2")["Number"].tries == 3


def test_going_back_to_an_answered_card_shows_the_step_that_its_reply_is_about(ui, student):
    student.go_to("Number").type("3.16")
    student.go_to("Step").go_to("Number").rest()
    assert (student.reply, ui.frame.phase) == ("✓ Right. The error falls to 15.81.", "update")


def test_going_back_to_a_finished_card_shows_the_run_as_it_was_left_until_reset(ui, student):
    ui.window.session.change({"m": 1.8, "c": 3})
    ui.settle()
    student.go_to("Step").play()
    student.go_to("Drag").rest()
    assert (student.reply, ui.frame.measures["error"]) == ("✓ Done. Now it is 0.8.", pytest.approx(0.8))
    student.go_to("Step").rest()
    assert (student.reply, ui.frame.iteration) == ("✓ Done. There.", 5)
    ui.click(student.go_to("Drag").view.again)
    student.wait()
    assert (student.reply, ui.frame.measures["error"]) == ("", 104)


def test_a_setting_under_more_is_in_sight_whichever_tab_was_used_last(ui):
    more = ui.window.settings
    ui.choose_lesson("moments")
    ui.click(ui.window.strip.more)
    ui.click(more.tabs.buttons["Data"])
    card = Student(ui).open_guide().go_to("One very late bus").tutor.sitting.worked.card
    ui.click(ui.window.strip.more)
    assert [more.rows[name].body.isVisible() for name in card.task.solution] == [True]


def test_a_setting_behind_another_tab_has_its_tab_lit_until_that_is_chosen(ui):
    more, spotlight = ui.window.settings, ui.window.spotlight
    spotlight.light("guide", ["setting/n"])
    ui.click(ui.window.strip.more)
    tab = more.tabs.buttons["Data"]
    assert spotlight.rings[tab,].isVisible()
    ui.click(tab)
    assert (tab,) not in spotlight.rings and sum(ring.isVisible() for ring in spotlight.rings.values()) == 2


class Onlooker(QObject):
    """Notes, each time that the card is painted, whether its words have all the room that they need."""

    def __init__(self, view):
        super().__init__(view)
        self.whole, self._body = [], view.text.parentWidget()
        view.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            body = self._body
            self.whole.append(body.heightForWidth(body.width()) <= body.parentWidget().height())
        return False


def test_a_card_is_never_painted_cut_short(ui, student):
    onlooker = Onlooker(student.view)
    student.go_to("Number").type("7")
    student.type("3.16")
    student.go_to("Drag").go_to("Choice")
    assert onlooker.whole and all(onlooker.whole)


def test_a_wrong_choice_gets_its_hint_and_the_right_one_plays_to_the_stop(ui, student):
    fall, grow = student.go_to("Choice").attempt.asker.options
    ui.click(fall)
    assert (student.reply, fall.isEnabled(), ui.frame.step) == ("✗ Not quite. Look at the slider.", False, 0)
    ui.click(grow)
    student.rest()
    assert (ui.frame.iteration, ui.frame.phase, fall.isVisible()) == (3, "update", False)


def test_a_prediction_hides_the_answer_until_it_is_right(ui, student):
    def arrow_shows():
        return any(mark.key == "step" for mark in ui.window.stage.canvases["surface"].plot.marks)

    student.go_to("Predict")
    ui.click_plot("surface", (1, 1))
    assert (student.reply, arrow_shows(), ui.frame.phase) == ("✗ Not quite. Go downhill.", False, "gradient")
    student.type("3.16, 0.8")
    assert (student.reply[:8], ui.frame.phase) == ("✓ Right.", "update")
    ui.press("Left")
    assert arrow_shows()


def test_play_pauses_at_the_stop_and_then_goes_on(ui, student):
    student.go_to("Step").play()
    assert (ui.frame.iteration, student.reply) == (5, "✓ Done. There.")
    student.play()
    assert ui.frame.outcome


def test_a_run_that_is_part_way_says_that_there_is_more_to_come(ui, student):
    assert student.go_to("Step").reply == ""
    ui.press("Right")
    student.rest()
    assert student.reply == "Keep going, until it stops by itself."
    student.play()
    assert student.tutor.sitting.done


def test_so_does_one_that_plays_too_fast_to_follow(ui, student):
    student.go_to("Step")
    ui.window.player.play()
    assert ui.window.player.hurrying and student.reply == "Keep going, until it stops by itself."


def test_playing_without_the_change_says_what_is_missing_and_is_no_try(ui):
    ui.choose_lesson("cross-validation")
    student = Student(ui).open_guide().go_to("How many folds?")
    assert student.reply == ""
    student.play()
    assert student.reply == "That was the example as it came. Now make the change, and play it again."
    ui.window.session.change({"folds": 20})
    student.rest()
    assert student.reply == "Play it until it stops by itself."
    student.play()
    assert ui.window.work.progress.answers("cross-validation")["How many folds?"].tries == 1
    assert student.tutor.sitting.done


@pytest.mark.parametrize("noise", [2, 2.5, 3])
def test_a_hint_followed_at_the_stop_is_played_before_it_is_marked(ui, noise):
    ui.choose_lesson("landscapes")
    student = Student(ui).open_guide().go_to("Shake it loose")
    ui.window.session.change({"noise": 1})
    student.rest()
    student.play()
    assert "between 2 and 3" in student.reply
    ui.window.session.change({"noise": noise})
    student.rest()
    assert student.reply == "Play it until it stops by itself."
    student.play()
    answer = ui.window.work.progress.answers("landscapes")["Shake it loose"]
    assert (ui.frame.iteration, answer.outcome, answer.tries) == (800, "right", 2)


def test_undo_goes_back_as_far_as_the_cards_own_example_until_the_guide_is_left(ui, student):
    student.go_to("Choice")
    before, undo = ui.setup, ui.window.menus.actions["undo"]
    student.go_to("Step")
    example = ui.setup
    set_eta(ui, 0.001)
    for _ in range(2):
        ui.press("Ctrl+Z")
        student.rest()
        assert ui.setup == example and not undo.isEnabled()
    ui.click(student.view.leave)
    ui.press("Ctrl+Z")
    student.rest()
    assert ui.setup == before


def test_a_card_can_open_or_be_shown_at_the_end_of_a_run_that_stops_at_its_limit(ui, tmp_path):
    lab = LAB.replace("eta = 0.02,", "eta = 0.02, limit = 7,").replace(
        'title = "Drag"', 'title = "Drag"\nuntil = "end"'
    )
    student = Student(ui).open_lab(
        tmp_path, lab.replace('text = "Think."', 'text = "Think."\nexample = "fares"\nat = "end"')
    )
    ui.window.session.change({"m": -1})
    ui.settle()
    ui.click(student.view.show_me)
    assert (ui.frame.iteration, ui.frame.outcome.status) == (7, "limit")
    student.go_to("Write")
    assert (ui.frame.iteration, ui.frame.outcome.status) == (7, "limit")


def test_reset_brings_back_the_example(ui, student):
    student.go_to("Step")
    set_eta(ui, 0.001)
    student.play()
    assert not student.tutor.sitting.done
    ui.click(student.view.again)
    student.wait()
    assert (ui.setup.settings["eta"], ui.frame.step) == (0.02, 0)


def test_a_guide_leaves_the_users_own_work_alone(ui, tmp_path):
    set_eta(ui, 0.033)
    own, student = ui.setup, Student(ui).open_lab(tmp_path)
    ui.window.session.change({"m": 5})
    student.next()
    assert not ui.message and ui.window.work.left("gradient-descent").setups == (own,)
    ui.click(student.view.leave)
    push(ui, ui.window.messages.toast, "Go back to it")
    assert ui.setup == own


def test_an_exercise_runs_on_its_cards_example_and_displaces_nothing(ui, tmp_path):
    set_eta(ui, 0.033)
    own = ui.setup
    coding = 'task = { kind = "exercise", name = "gradient", ask = "Write it." }'
    lab = LAB.replace('task = { kind = "predict", hint = "Go downhill." }', coding)
    Student(ui).open_lab(tmp_path, lab).go_to("Predict").do_task()
    assert (ui.setup.data.columns, offers(ui)) == (("km", "fare"), [])
    assert ui.window.work.left("gradient-descent").setups == (own,)


def test_a_table_opened_during_a_guide_is_the_users_work(ui, student):
    use(ui, paste(ui, MARKS))
    own = ui.setup
    student.next()
    assert ui.window.work.left("gradient-descent").setups == (own,)


@pytest.mark.parametrize("stop", [close, kill])
def test_it_opens_at_the_same_card_with_every_answer(open_window, ui, student, tmp_path, stop):
    student.go_to("Number").do_task()
    student.go_to("Write")
    ui.qtbot.keyClicks(student.attempt.field, "Half a sent")
    (tmp_path / "lab.toml").unlink()
    stop(ui)
    again = open_window()
    again.window.resume()
    student = Student(again).wait()
    assert student.attempt.field.toPlainText() == "Half a sent"
    assert student.view.dots.done == [False, True, False, False, False, True]
    assert student.go_to("Number").reply.startswith("✓ Right.") and student.attempt.field.text() == "3.16"


def test_a_cards_speed_is_not_taken_for_the_users_own_after_a_restart(open_window, ui, tmp_path):
    ui.window.player.set_speed(4)
    Student(ui).open_lab(tmp_path).go_to("Choice")
    close(ui)
    again = open_window()
    again.window.resume()
    student = Student(again).wait()
    assert again.window.player.speed == 1000
    again.click(student.view.leave)
    assert again.window.player.speed == 4


def test_a_right_exercise_leaves_the_students_lines_in_sight(ui):
    ui.window.resize(1366, 768 - 70)
    ui.choose_lesson("perceptron")
    student = Student(ui).open_guide().go_to("Write the update yourself")
    ui.click(student.attempt.open)
    ui.until(lambda: ui.window.modes.editing)
    ui.settle()
    panel = ui.window.findChild(EditorPanel)
    editor = panel.editor
    for answer in ("w + eta * y[i] * X[i]", "b + eta * y[i]"):
        editor.insertPlainText(answer)
        ui.qtbot.keyClick(editor, "\t")
    ui.click(panel.compare)
    editor.clearFocus()
    ui.until(lambda: student.tutor.sitting.done and editor.lit)
    lay_out()
    assert editor.viewport().rect().contains(editor.cursorRect())


def test_a_corrected_lab_keeps_its_answers_and_is_listed(ui, student, tmp_path):
    student.go_to("Number").do_task()
    student.open_lab(tmp_path, LAB.replace("[[cards]]", '[[cards]]\ntitle = "New"\ntext = "Hello."\n\n[[cards]]', 1))
    assert (student.view.count.text(), student.tutor.sitting.done) == ("3 of 7", True)
    ui.choose_lesson("sgd")
    choose(ui, "Your labs", "Week 2")
    assert (student.wait().view.title.text(), ui.setup.lesson) == ("Number", "gradient-descent")


def test_a_faulty_card_names_its_slip_and_the_rest_can_be_done(ui, tmp_path):
    student = Student(ui).open_lab(tmp_path, LAB.replace("{error}. <b>", "{eror}. <b>"))
    assert "Card 1, “Drag”" in ui.message and "nothing is called eror" in ui.message
    student.next()
    assert student.view.text.text() == "The gradient for m is −108."


def test_quick_turns_end_on_the_last_card_asked_for(ui, student):
    for _ in range(4):
        ui.window.menus.actions["next card"].trigger()
    student.wait()
    assert (student.view.title.text(), ui.setup) == ("Step", student.tutor.sitting.worked.demo.setups[0])
    ui.click(student.view.dots, QPoint(20, student.view.dots.height() // 2))
    assert student.wait().view.title.text() == "Number"


def test_presenting_leaves_the_guide(ui, student):
    ui.menu("present")
    assert (ui.window.modes.guiding, student.view.isVisible(), len(ui.window.stage.canvases)) == (False, False, 3)


def test_the_command_line_opens_a_lab(start, tmp_path):
    (tmp_path / "lab.toml").write_text(LAB, encoding="utf-16")
    assert Student(start(tmp_path / "lab.toml")).wait().view.title.text() == "Drag"


def test_a_cards_settings_are_not_called_lost_after_the_next_lessons_guide(ui):
    ui.choose_lesson("pca")
    student = Student(ui).open_guide()
    for _ in range(2):
        student.go_to("Where it fails").next()
    assert ui.window.session.setups[0].lesson == "bayes-rule"
    ui.choose_lesson("factor-analysis")
    assert not ui.window.session.discarded
    assert "dropped" not in ui.message


def test_the_refitting_exercise_starts_from_its_cards_loadings(ui):
    ui.choose_lesson("factor-analysis")
    student = Student(ui).open_guide().go_to("Write the refit yourself")
    before = ui.setup.settings
    ui.click(student.attempt.open)
    ui.until(lambda: ui.window.modes.editing)
    ui.settle()
    assert ui.setup.settings["loadings"] == before["loadings"]


def test_the_next_try_replaces_a_wrong_number(ui):
    ui.choose_lesson("inner-product")
    student = Student(ui).open_guide().go_to("Multiply, then add")
    student.type("23")
    ui.qtbot.keyClicks(student.attempt.field, "17")
    assert student.attempt.field.text() == "17"
