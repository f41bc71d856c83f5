"""Playing, stepping and scrubbing, through the keys and the transport bar."""

import threading

import pytest
from PyQt6.QtCore import QPoint
from PyQt6.QtWidgets import QApplication

from tests.setups import contents, preset
from viz.lessons.registry import LESSONS
from viz.runs.explaining import sentence_of
from viz.runs.setups import timeline_of
from viz.window.playback.player import FLAT_OUT


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_steps_forwards_and_back_through_the_same_run(open_window, no_run_ahead, lesson):
    ui = open_window()
    ui.choose_lesson(lesson)
    straight = timeline_of(ui.setup)
    for step in (1, 2, 3):
        ui.press("Right")
        assert contents(ui.frame) == contents(straight.frame(step))
        assert ui.window.explanation.sentence.text() == sentence_of(ui.frame)
    ui.press("Left", "Left")
    assert contents(ui.frame) == contents(straight.frame(1))
    assert not ui.message


def test_the_step_button_names_the_next_phase(ui):
    seen = []
    for _ in range(4):
        seen.append(ui.window.transport.step.text().split()[1])
        ui.click(ui.window.transport.step)
    assert seen == ["residuals", "gradient", "update", "residuals"]
    assert ui.window.explanation.pills.current == "residuals"


def test_iterations_are_stepped_whole(ui):
    ui.press("Right", "Shift+Right")
    assert (ui.frame.iteration, ui.frame.phase) == (1, "update")
    ui.press("Shift+Right", "Shift+Right", "Right", "Shift+Left")
    assert (ui.frame.iteration, ui.frame.phase) == (3, "update")
    ui.press(*["Shift+Left"] * 4)
    assert ui.frame.step == 0


def test_end_explains_the_ending_and_home_goes_back(ui):
    ui.run_to_end()
    assert ui.window.explanation.ending_title.text() == "Converged"
    assert "least-squares" in ui.window.explanation.ending_text.text()
    assert not ui.window.transport.step.isEnabled()
    ui.press("Home")
    assert ui.frame.step == 0
    assert not ui.window.explanation.ending.isVisible()


def test_quick_presses_are_all_counted(ui):
    for _ in range(25):
        ui.window.menus.actions["step"].trigger()
    ui.settle()
    assert ui.frame.step == 25


def test_the_scrub_bar_covers_the_whole_run(ui):
    scrub = ui.window.transport.scrub
    ui.until(lambda: ui.window.player.snapshot.extent.complete)
    assert scrub.maximum() == timeline_of(ui.setup).finish().step
    ui.drag_pixels(scrub, QPoint(12, 10), QPoint(scrub.width(), 10))
    assert ui.frame.step == scrub.value() == scrub.maximum()


def test_pause_holds_the_step_on_screen(ui):
    ui.window.session.open([preset("sgd", limit=10**8)])
    ui.settle()
    ui.window.player.set_speed(FLAT_OUT)
    ui.click(ui.window.transport.play)
    ui.until(lambda: ui.frame.step > 2000)
    step = ui.frame.step
    ui.press("Space")
    assert (ui.frame.step, ui.window.player.playing) == (step, False)
    ui.press("Right")
    assert ui.frame.step == step + 1


def test_playing_on_from_the_limit_extends_the_run(ui):
    ui.window.session.open([preset("sgd", limit=20)])
    ui.settle()
    ui.run_to_end()
    assert ui.frame.outcome.status == "limit"
    ui.window.player.set_speed(1000)
    ui.press("Space")
    ui.until(lambda: ui.frame.iteration > 100)
    assert ui.window.player.playing


def test_plus_and_minus_span_the_speeds(ui):
    ui.press(*"-" * 5)
    assert ui.window.transport.rate.text() == "1 step in 4 s"
    ui.press(*"+" * 15)
    assert ui.window.transport.rate.text() == "Flat out"


def test_run_to_the_next_mistake_and_pass(ui):
    ui.choose_lesson("perceptron")
    for updates in range(3):
        ui.press("Ctrl+Right")
        assert (ui.frame.phase, type(ui.frame.upcoming).__name__, ui.frame.now.updates) == ("test", "Update", updates)
    ui.choose_lesson("sgd")
    ui.press("Ctrl+Right", "Ctrl+Right")
    assert (ui.frame.iteration, ui.frame.phase) == (2 * len(ui.frame.program.data), "update")


def test_generators_never_run_on_the_windows_thread(ui, monkeypatch):
    lesson, threads = type(ui.frame.program), set()
    resume = lesson.resume
    monkeypatch.setattr(lesson, "resume", lambda *given: threads.add(threading.current_thread()) or resume(*given))
    ui.type(ui.row("eta").field, "0.02")
    ui.press("Right", "Shift+Right", "Left")
    assert threads
    assert threading.main_thread() not in threads


def test_changing_lesson_or_closing_at_full_speed_is_clean(ui):
    ui.window.session.open([preset("sgd", limit=10**8)])
    ui.settle()
    ui.press("End")
    ui.until(lambda: ui.frame.step > 1000)
    ui.choose_lesson("kmeans")
    assert (ui.setup.lesson, ui.frame.step, ui.message) == ("kmeans", 0, "")
    ui.choose_lesson("sgd")
    ui.press("End")
    assert ui.window.close()


def test_an_unexpected_error_is_reported_and_the_window_carries_on(ui, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(type(ui.frame.program), "prepare", lambda lesson: 1 / 0)
        ui.type(ui.row("eta").field, "0.02")
    assert "ZeroDivisionError" in ui.message
    ui.press("Right")
    assert (ui.frame.step, ui.frame.program.in_force["eta"]) == (1, 0.01)


def test_the_theme_and_layout_are_remembered(open_window):
    first = open_window()
    first.window.resize(1700, 900)
    first.choose_lesson("kmeans")
    first.press("Ctrl+Shift+D", "Ctrl+1")
    assert first.window.stage.canvases["clusters"].look.dark
    first.window.close()
    second = open_window()
    second.window.resize(1700, 900)
    assert second.window.menus.actions["dark"].isChecked()
    assert not second.window.sidebar.isVisible()


def test_a_pause_that_follows_a_change_shows_the_change(ui):
    player = ui.window.player
    player.play()
    ui.window.session.change({"eta": 0.02})
    player.wait_for_worker(30)  # the answer arrives between two ticks of the clock
    QApplication.sendPostedEvents()
    player.pause()
    ui.settle()
    assert ui.frame.program.in_force["eta"] == 0.02
