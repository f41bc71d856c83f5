"""A lecturer's notes: they are never on screen unasked, and each stop's stays with its stop."""

import pytest
from PyQt6.QtWidgets import QApplication

from tests.window.files import load, push, save, set_eta, showing
from tests.window.legibility import words_on_show
from viz.engine.frame import Position
from viz.files.demos import Demo, Lecture
from viz.runs.presets import preset_named
from viz.runs.replay import open_lecture
from viz.window.features.lecture.demo_list import DemoList

LINE, DOOR = preset_named("gradient-descent").setups, preset_named("bayes-rule").setups
FIRST, SECOND = Position(1, 2), Position(3, 3)
NOTES = {FIRST: "Secret one", SECOND: "Secret two"}
NOTED = Demo(LINE, "Noted", "Secret note", stops=(FIRST, SECOND), stop_notes=NOTES, question="Why?", answer="Secret")


def take(ui, *demos):
    ui.window.lecture_files.accept(Lecture(demos), None)
    ui.settle()


def open_list(ui):
    ui.menu("demos")
    return showing(ui, DemoList)


def leaks():
    return [window for window in QApplication.topLevelWidgets() if "Secret" in words_on_show(window)]


@pytest.fixture
def noted(ui):
    take(ui, NOTED, Demo(DOOR, "Door", "Secret door"))
    return ui


def test_no_note_shows_on_opening_presenting_leaving_or_listing(noted):
    assert not leaks()
    for name in ("present", "escape", "next demo", "previous demo", "demos"):
        noted.menu(name)
        assert not leaks(), name


@pytest.mark.parametrize("then", ["close", "present", "open another", "hide", "plug in"])
def test_the_list_covers_its_notes_again(noted, then):
    dialog = open_list(noted)
    push(noted, dialog, "Show my notes")
    noted.menu("next demo")
    assert leaks() == [dialog]
    {
        "close": dialog.close,
        "present": lambda: noted.menu("present"),
        "open another": lambda: take(noted, NOTED),
        "hide": dialog.private.hide_notes.click,
        "plug in": lambda: QApplication.instance().screenAdded.emit(QApplication.primaryScreen()),
    }[then]()
    open_list(noted)
    assert not leaks()


def test_typing_one_note_uncovers_no_other(ui):
    take(ui, Demo(DOOR), NOTED)
    private = open_list(ui).private
    ui.qtbot.keyClicks(private.note, "Mine")
    assert private.note.isVisible()
    ui.menu("next demo")
    assert not leaks()


def test_a_question_an_answer_and_each_stops_note_are_saved(ui, open_window, tmp_path):
    ui.press("Right", "Right", "Ctrl+T", "Shift+Right", "Shift+Right", "Ctrl+T")
    dialog = open_list(ui)
    private = dialog.private
    for field, text in ((dialog.question, "Why?"), (private.answer, "Because"), (private.stop_note, "Later")):
        ui.qtbot.keyClicks(field, text)
    ui.pick(private.stops, "Stop 1 of 2, in iteration 1")
    assert ui.frame.position == FIRST and not private.stop_note.toPlainText()
    ui.qtbot.keyClicks(private.stop_note, "Sooner")
    set_eta(ui, 0.02)
    ui.menu("update demo")
    save(ui, path := tmp_path / "week.steplab")
    (demo,) = open_lecture(path).demos
    assert (demo.question, demo.answer, demo.stop_notes) == ("Why?", "Because", {FIRST: "Sooner", (2, 3): "Later"})
    load(other := open_window(computer="another"), path)
    push(other, open_list(other), "Show my notes")
    other.pick(showing(other, DemoList).private.stops, "Stop 2 of 2, in iteration 2 (has a note)")
    assert showing(other, DemoList).private.stop_note.toPlainText() == "Later"


@pytest.mark.parametrize(("action", "left"), [("stop", {SECOND: "Secret two"}), ("clear stops", {})])
def test_a_note_goes_with_its_stop_and_undo_brings_both_back(noted, action, left):
    playlist = noted.window.playlist
    noted.press("Right", "Right")
    noted.menu(action)
    assert playlist.demos[0].stop_notes == left and not leaks()
    playlist.alter(title="Renamed")
    playlist.move(1)
    noted.click(noted.window.messages.toast.action)
    demo = playlist.demos[1]
    assert (demo.title, demo.stops, demo.stop_notes) == ("Renamed", (FIRST, SECOND), NOTES)


@pytest.mark.parametrize(("stops", "words"), [((), "It opens in iteration 3."), ((FIRST,), "It opens at the start.")])
def test_the_list_says_where_a_demo_will_open(ui, stops, words):
    take(ui, Demo(LINE, position=SECOND, stops=stops))
    assert open_list(ui).about.text().startswith(words)
