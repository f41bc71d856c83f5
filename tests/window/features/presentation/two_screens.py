"""Presenting with a laptop and a projector. test_two_screens.py runs these."""

import os
from pathlib import Path

import pytest
from PyQt6.QtGui import QGuiApplication, QKeySequence, QScreen

from tests.window.features.pointing.test_pointing import dash, inked, main_plot, middle, spot
from tests.window.features.presentation.test_lectern import FIRST, NOTED, SECOND
from tests.window.features.presentation.test_presenting import DOOR, LINE, click, present
from tests.window.files import showing
from tests.window.legibility import Inspector, words_on_show
from tests.window.test_nothing_is_cut_off import lay_out
from viz.files.demos import Demo
from viz.runs.presets import presets_of
from viz.window.features.lecture.demo_list import DemoList
from viz.window.features.pointing.hand import Hand


@pytest.fixture(scope="session")
def qapp_args():
    screens = os.path.relpath(Path(__file__).with_suffix(".json"))  # a drive's colon would end the option
    return ["steplab", "-platform", f"offscreen:configfile={screens}"]


class Room:
    def __init__(self, ui, monkeypatch):
        self.ui, self._monkeypatch = ui, monkeypatch
        self.laptop, self.projector = QGuiApplication.screens()
        self.presenter = present(ui, NOTED, Demo(DOOR, "Door", "Secret door", question="Which?", answer="Secret"))
        self.lectern = self.presenter.lectern
        self.view = self.lectern.view

    def press(self, window, key):
        window.activateWindow()
        self.ui.until(window.isActiveWindow)
        combination = QKeySequence(key)[0]
        self.ui.qtbot.keyClick(window.focusWidget() or window, combination.key(), combination.keyboardModifiers())
        self.ui.until(lambda: not self.ui.window.player.playing)
        self.ui.settle()

    def plug(self, screens, signal, screen):
        """The offscreen platform cannot lose a screen, so this says that it has."""
        self._monkeypatch.setattr(QGuiApplication, "screens", lambda: screens)
        self._monkeypatch.setattr(QGuiApplication, "primaryScreen", lambda: screens[0])
        getattr(QGuiApplication.instance(), signal).emit(screen)

    def seated(self, audience, lecturer):
        window, view = self.ui.window, self.view
        own = view.isHidden() if lecturer is None else view.isVisible() and view.geometry() == lecturer.geometry()
        return own and window.isFullScreen() and window.geometry() == audience.geometry()


@pytest.fixture
def room(ui, monkeypatch):
    room = Room(ui, monkeypatch)
    ui.click(room.view.uncover)
    return room


def secrets_show(room):
    return "Secret" in words_on_show(room.view) + words_on_show(room.ui.window)


def test_notes_and_answers_wait_for_a_yes_and_a_swap_covers_them_again(ui, monkeypatch):
    room = Room(ui, monkeypatch)
    room.press(room.view, "Ctrl+PgDown")
    assert room.view.question.text() == "Which?" and room.view.uncover.isVisible() and not secrets_show(room)
    for key, shown in (("N", True), ("X", False), ("X", True)):
        room.press(room.view, key)
        ui.until(room.view.isVisible)
        assert secrets_show(room) == shown != room.view.uncover.isVisible()


@pytest.mark.parametrize(("name", "lecturers"), [("HDMI-1", 1), ("eDP-1", 0), ("Built-in Retina Display", 0)])
def test_the_lecturer_is_taken_to_be_at_the_built_in_panel_or_else_at_the_window(ui, monkeypatch, name, lecturers):
    screens = QGuiApplication.screens()
    monkeypatch.setattr(QScreen, "name", lambda screen: name if screen is screens[0] else "DP-2")
    ui.window.move(screens[1].geometry().topLeft())
    ui.until(lambda: ui.window.screen() is screens[1])
    assert Room(ui, monkeypatch).seated(screens[1 - lecturers], screens[lecturers])


def test_the_class_gets_the_plots_and_the_lecturer_the_rest(ui, room):
    view = room.view
    assert room.seated(room.projector, room.laptop)
    assert (view.demo_note.text(), view.stop_note.isVisible()) == ("Secret note", False)
    for window, stop, note in ((view, FIRST, "Secret one"), (ui.window, SECOND, "Secret two")):
        while ui.frame.position != stop:
            room.press(window, "PgDown")
        assert view.stop_note.isVisible() and view.stop_note.text() == note
    assert view.next.text() == room.presenter.clicker.next_press() and "Stop 2 of 2" in view.place.text()
    ui.click(view.demos.viewport(), view.demos.visualItemRect(view.demos.item(1)).center())
    assert (view.title.text(), view.question.text(), view.answer.text()) == ("Door", "Which?", "Secret")
    for notes_show in (False, True):
        room.press(ui.window, "N")
        assert "Secret" not in words_on_show(ui.window) and ("Secret" in words_on_show(view)) == notes_show
    room.press(view, "Esc")
    assert view.isHidden() and "Secret" not in words_on_show(ui.window)
    for widget in (ui.window.strip, ui.window.transport):
        assert widget.isVisible() and widget.window() is ui.window


def test_settings_presets_messages_dialogs_and_keys_are_the_lecturers(ui, room):
    field = ui.row("eta").field
    for text in ("0.02", "nonsense"):
        field.setFocus()
        field.selectAll()
        ui.qtbot.keyClicks(field, text)
        room.press(room.view, "Return")
    assert ui.setup.settings["eta"] == 0.02 and "nonsense" in ui.message
    field.clearFocus()
    room.press(ui.window, "?")
    ui.more()
    for widget in (field, ui.window.messages.toast, ui.window.settings, room.lectern.keys, room.lectern.presets):
        assert widget.isVisible() and widget.window() is room.view
    assert ui.window.stage.width() > ui.window.width() - 40
    name, preset = list(presets_of("gradient-descent").items())[1]
    ui.pick(room.lectern.presets.presets, preset.title)
    assert ui.setup.preset == name and room.view.question.text() == preset.question
    ui.click(room.lectern.presets.back)
    assert ui.window.session.setups == LINE
    ui.menu("demos")
    assert room.laptop.geometry().contains(showing(ui, DemoList).geometry())


def test_only_the_class_is_blanked_and_the_preview_shows_it(ui, room):
    def black():
        picture = room.view.preview.picture.toImage()
        return picture.pixelColor(picture.rect().center()).name() == "#000000"

    ui.until(lambda: not room.view.preview.picture.isNull())
    assert not black()
    ui.click(room.view.buttons["blank"])
    ui.until(black)
    room.press(room.view, "?")
    assert room.presenter.blank.isVisible() and room.view.demo_note.isVisible()
    assert room.view.next.text() == "Bring the picture back"
    ui.click(room.view.on)
    assert not (room.presenter.blank.isVisible() or room.view.buttons["blank"].isChecked() or ui.frame.step)


def test_a_swap_is_remembered_for_that_pair_of_screens_only(ui, room, open_window, monkeypatch):
    ui.click(room.view.buttons["swap"])
    ui.until(lambda: room.seated(room.laptop, room.projector))
    room.press(ui.window, "N")
    room.press(ui.window, "Esc")
    ui.window.preferences.sync()
    (later := open_window()).choose_lesson("kmeans")
    again = Room(later, monkeypatch)
    assert again.seated(room.laptop, room.projector) and secrets_show(again)
    with monkeypatch.context() as patch:
        patch.setattr(QScreen, "serialNumber", lambda screen: "another room's")
        assert again.lectern.screens.seating().audience is room.projector and not again.lectern.screens.confirmed
    again.press(again.view, "X")
    later.until(lambda: again.seated(room.projector, room.laptop))


@pytest.mark.parametrize("lost", ["laptop", "projector"])
def test_unplugging_either_loses_nothing_and_plugging_in_brings_the_view_back(ui, room, lost):
    both, gone = [room.laptop, room.projector], getattr(room, lost)
    (left,) = (screen for screen in both if screen is not gone)
    while ui.frame.position != FIRST:
        room.press(room.view, "PgDown")
    ui.window.messages.warn("Unread")
    room.plug([left], "screenRemoved", gone)
    assert room.view.isHidden()  # before the desktop can move it
    ui.until(lambda: room.seated(left, None) and ui.window.isActiveWindow() and ui.message == "Unread")
    assert ui.frame.position == FIRST and "Secret" not in words_on_show(ui.window) and not ui.window.strip.isVisible()
    click(ui)
    ui.press("N")
    assert "Secret two" in words_on_show(ui.window)
    room.plug(both, "screenAdded", gone)
    ui.until(lambda: room.seated(room.projector, room.laptop))
    assert "Secret" not in words_on_show(ui.window) and room.view.stop_note.text() == "Secret two"


def test_the_lecturer_has_predicts_answer_before_the_class(ui, room):
    prediction = ui.window.prediction
    room.press(room.view, "Q")
    for _ in range(3):
        if prediction.question is None:
            room.press(room.view, "Right")
    question = prediction.question
    assert room.view.question.text() == question.prompt and question.why in room.view.answer.text()
    assert question.why not in words_on_show(ui.window)


def test_a_mirror_is_no_second_screen(ui, room):
    room.plug([room.laptop, room.laptop], "screenAdded", room.laptop)
    ui.until(lambda: room.seated(room.laptop, None))


def test_closing_the_view_leaves_the_presentation(ui, room):
    room.view.close()
    assert not ui.window.modes.presenting and ui.window.isVisible() and not ui.window.isFullScreen()


@pytest.mark.parametrize("size", [(1024, 640), (1920, 1080)])
def test_nothing_in_the_view_is_cut_off(ui, room, size, monkeypatch):
    inspector = Inspector(monkeypatch)
    ui.window.playlist.alter(note="A long note. " * 200, question="A long question? " * 30, answer="Yes. " * 90)
    room.lectern.hint.hide()
    room.view.resize(*size)
    ui.more()
    ui.window.messages.warn("Something is wrong. " * 5)
    lay_out()
    assert not inspector.faults(room.view)


def test_on_a_narrow_screen_the_transport_leaves_the_height_to_the_notes(ui, room):
    room.view.resize(1024, 768)
    lay_out()
    assert ui.window.transport.height() <= ui.window.transport.sizeHint().height()


def test_the_pen_is_taken_up_from_the_presenter_view_and_its_marks_follow_a_swap(ui, room):
    plot = main_plot(ui)
    place = middle(ui, plot)
    room.press(room.view, "P")
    dash(ui, spot(ui, plot, place))
    room.press(room.view, "X")
    assert room.seated(room.laptop, room.projector) and inked(ui, spot(ui, plot, place))
    room.press(room.view, "Esc")
    assert ui.window.findChild(Hand).glass.tool is None and ui.window.modes.presenting
