"""A wait shows that it is going on, and Esc ends it."""

import threading
from contextvars import copy_context

import pytest

from tests.setups import contents, preset
from viz.engine import cursor
from viz.engine.errors import Cancelled, check_in, watcher
from viz.kit.descent import trials
from viz.runs.setups import timeline_of
from viz.window.features.export import exporter
from viz.window.features.export.picture_form import PictureForm
from viz.window.features.guide import tutor
from viz.window.playback import player


def test_a_slow_ending_shows_a_bar_and_can_be_cancelled_and_asked_for_again(ui, monkeypatch):
    released, bar = threading.Event(), ui.window.messages._run_waiting

    def check_in_slowly():
        while not released.wait(0.001):
            check_in()

    monkeypatch.setattr(trials, "check_in", check_in_slowly)
    monkeypatch.setattr(player, "_STALL_SECONDS", 0.05)
    ui.open(preset("gradient-descent", eta=5))
    ui.press("End")
    ui.until(bar.isVisible)
    ui.press("Esc")
    ui.until(bar.isHidden)
    assert not ui.window.player.playing and ui.frame.outcome is None
    released.set()
    ui.run_to_end()
    assert ui.frame.outcome.advice


def test_esc_stops_a_run_to_the_end_where_it_is(ui):
    ui.open(preset("sgd", limit=10**9))
    ui.press("End")
    ui.until(lambda: ui.frame.step)
    ui.press("Esc")
    assert not ui.window.player.playing and ui.frame.step and ui.frame.outcome is None


def test_closing_the_picture_form_does_not_wait_for_its_preview(ui, monkeypatch):
    closed, outlasted = threading.Event(), []
    monkeypatch.setattr(exporter, "_image", lambda *arguments: outlasted.append(closed.wait(30)))
    ui.menu("export picture")
    ui.window.findChild(PictureForm).reject()
    closed.set()
    ui.until(lambda: outlasted)
    assert outlasted == [True]


def test_a_long_iteration_can_be_cancelled_between_its_phases_and_the_run_is_unharmed(monkeypatch):
    def cancel():
        raise Cancelled

    monkeypatch.setattr(cursor, "_LONG_LAP_SECONDS", -1)
    timeline, watched = timeline_of(preset("kmeans")), copy_context()
    watched.run(watcher.set, cancel)
    with pytest.raises(Cancelled):
        watched.run(timeline.advance)
    assert timeline.steps == 0
    assert contents(timeline.finish()) == contents(timeline_of(preset("kmeans")).finish())


def until_cancelled(*arguments):
    while not threading.Event().wait(0.001):
        check_in()


def test_a_long_task_gets_its_bar_back_after_a_short_one(ui):
    messages, done = ui.window.messages, []
    long = messages.run_task("Saving…", until_cancelled, done.append)
    messages.run_task("Opening…", lambda progress: "opened", done.append)
    ui.until(lambda: done and messages.waiting.isVisible() and messages.waiting.text.text() == "Saving…")
    ui.press("Esc")
    ui.until(messages.waiting.isHidden)
    assert long.cancelled and done == ["opened"]


def test_a_guide_whose_card_was_cancelled_opens_at_the_next_press(ui, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(tutor, "prepared", until_cancelled)
        ui.press("Ctrl+G")
        ui.until(ui.window.messages.waiting.isVisible)
        ui.press("Esc")
    ui.press("Ctrl+G")
    ui.until(lambda: ui.window.modes.guiding)


def test_a_wait_that_has_barely_begun_does_not_look_stuck(ui):
    waiting, done = ui.window.messages.waiting, [0.0001]
    waiting.watch("Writing…", lambda: done[0], lambda: None, patience=0)
    ui.until(waiting.isVisible)
    assert waiting.bar.maximum() == 0  # Qt's sweeping bar
    done[0] = 0.5
    ui.until(lambda: waiting.bar.value() == waiting.bar.maximum() / 2 > 0)
