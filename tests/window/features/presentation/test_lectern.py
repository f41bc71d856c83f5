"""What the lecturer gets while presenting on one screen."""

import pytest
from PyQt6.QtCore import QPoint, QRectF
from PyQt6.QtGui import QKeySequence

from tests.window.features.presentation.test_presenting import DOOR, LINE, click, present
from tests.window.legibility import words_on_show
from viz.engine.frame import Position
from viz.files.demos import Demo
from viz.runs.presets import preset_named, presets_of
from viz.window.features.presentation import clock

FIRST, SECOND = Position(1, 2), Position(3, 3)
NOTES = {FIRST: "Secret one", SECOND: "Secret two"}
NOTED = Demo(LINE, "Noted", "Secret note", stops=(FIRST, SECOND), speed=1000, stop_notes=NOTES)


def test_n_shows_the_stops_note_and_the_demos_and_never_a_later_one(ui):
    note = present(ui, NOTED, Demo(DOOR, note="Secret door")).note
    click(ui)
    ui.press("N")
    assert note.isVisible() and note.accessibleDescription() == "Secret one Secret note"
    for keys in (["PgDown"], ["PgDown", "PgDown"], ["Esc", "F5"]):  # one press reveals the answer
        for key in keys:
            click(ui, key)
        assert "Secret" not in words_on_show(ui.window)
        ui.press("N")
        assert "Secret" in words_on_show(ui.window)


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_c_brings_large_settings_and_presets_and_esc_puts_only_them_away(ui, size):
    field, usual = ui.row("eta").field, ui.row("eta").field.width()
    presets = present(ui).lectern.presets
    ui.window.resize(*size)
    ui.press("C")
    for widget in (field, presets.presets):
        assert widget.isVisible() and widget.font().pixelSize() >= size[1] / 50
    assert field.width() > 1.15 * usual
    ui.type(field, "0.02")
    ui.press("PgDown", "Esc")
    assert ui.setup.settings["eta"] == 0.02 and ui.frame.step == 1
    assert ui.window.modes.presenting and not (field.isVisible() or presets.isVisible())
    ui.press("Esc")
    assert field.isVisible() and field.width() == usual and not presets.isVisible()


def test_a_stop_that_is_set_in_class_gets_its_dot(ui):
    heading = present(ui, NOTED).heading
    ui.press("Right", "Ctrl+T")
    assert heading.heading.stops == (True, False, False)


def test_the_plots_type_makes_way_for_more_and_grows_again(ui):
    present(ui)
    ui.window.resize(1280, 720)
    whole = ui.window.stage.scale
    ui.press("C", "Ctrl+4")
    assert ui.window.stage.scale < whole
    ui.press("C")
    assert ui.window.stage.scale == whole and ui.window.settings.isHidden()


def test_the_plots_type_makes_way_for_a_note_and_the_formula_for_more(ui):
    presenter, stage = present(ui, NOTED), ui.window.stage
    ui.window.resize(1280, 720)
    whole = stage.scale
    ui.press("N")
    ui.until(lambda: stage.scale < whole)
    ui.press("C", "Ctrl+4")
    assert presenter.formula.isHidden()
    ui.press("C", "N")
    ui.until(lambda: stage.scale == whole and presenter.formula.isVisible())


@pytest.mark.parametrize("also_a_demo", [False, True])
def test_the_lecture_carries_on_from_where_a_preset_interrupted_it(ui, also_a_demo):
    name, preset = list(presets_of("gradient-descent").items())[1]
    last = preset_named("gradient-descent", name).setups if also_a_demo else DOOR
    lectern = present(ui, NOTED, Demo(DOOR), Demo(last)).lectern
    click(ui)
    ui.press("C")
    assert not lectern.presets.back.isVisible()
    ui.pick(lectern.presets.presets, preset.title)
    click(ui)
    assert ui.setup.preset == name and ui.frame.step == 1 and lectern.presets.back.isVisible()
    ui.press("C", "R")
    assert (ui.window.playlist.current, ui.window.session.setups, ui.frame.position) == (0, LINE, FIRST)
    click(ui)
    assert ui.frame.position == SECOND and not ui.window.playlist.dirty


@pytest.mark.parametrize("also_a_demo", [False, True])
@pytest.mark.parametrize("way", ["bar", "contents"])
def test_r_returns_from_another_lesson_to_the_step_that_was_left(ui, way, also_a_demo):
    bar = present(ui, NOTED, Demo(preset_named("kmeans").setups if also_a_demo else DOOR)).lectern.presets
    click(ui)
    ui.press("C")
    if way == "bar":
        ui.pick(bar.lessons, "k-means")
    else:
        ui.press("Ctrl+Shift+L", "Esc")
        assert ui.window.contents.isHidden() and bar.isVisible()
        ui.press("Ctrl+Shift+L")
        ui.click(ui.window.contents.tiles["kmeans"])
    ui.until(lambda: ui.setup.lesson == "kmeans")
    ui.press("Right", "R")
    assert (ui.window.playlist.current, ui.window.session.setups, ui.frame.position) == (0, LINE, FIRST)


def test_r_returns_to_the_step_at_which_a_change_was_made(ui):
    present(ui, NOTED)
    click(ui)
    ui.press("C")
    ui.type(ui.row("eta").field, "0.02")
    ui.press("Shift+Right", "Shift+Right", "R")
    assert (ui.window.session.setups, ui.frame.position) == (LINE, FIRST)


@pytest.mark.parametrize("size", [(800, 600), (1280, 720)])
def test_the_hint_fades_and_the_card_has_every_key(ui, size):
    lectern = present(ui).lectern
    ui.window.resize(*size)
    assert lectern.hint.isVisible() and lectern.hint.accessibleDescription().startswith("? shows the keys")
    assert lectern.hint.geometry().bottom() < ui.window.stage.mapTo(ui.window, QPoint()).y() + 4
    lectern.hint.fading.setCurrentTime(lectern.hint.fading.duration())
    assert not lectern.hint.isVisible()
    ui.press("?")
    _, card, columns = lectern.keys.fitted()
    assert lectern.keys.isVisible() and QRectF(ui.window.rect()).contains(card)
    listed = {QKeySequence(key).toString() for rows in columns for keys, _ in rows for key in keys}
    actions = [action for name, action in ui.window.menus.actions.items() if name.startswith("presenting")]
    assert listed >= {key.toString() for action in actions for key in action.shortcuts()}
    assert listed >= {ui.window.menus.actions[name].shortcut().toString() for name in ("end", "faster", "slower")}
    ui.press("Esc")
    assert ui.window.modes.presenting and not lectern.keys.isVisible()


def test_a_macbook_has_a_key_and_the_full_screen_is_asked_for_last(ui, monkeypatch):
    window, calls = ui.window, []
    for name in ("setGeometry", "showFullScreen"):
        real = getattr(window, name)
        monkeypatch.setattr(window, name, lambda *given, name=name, real=real: (calls.append(name), real(*given)))
    ui.press("Ctrl+Shift+Return")
    assert window.isFullScreen() and calls == ["setGeometry", "showFullScreen"]


def test_the_clock_waits_while_the_presentation_is_left(qtbot, monkeypatch):
    now = [0]
    monkeypatch.setattr(clock, "monotonic", lambda: now[0])
    qtbot.addWidget(face := clock.Clock(stopwatch := clock.Stopwatch()))
    for running, seconds in ((True, 3600), (False, 500), (True, 65)):
        stopwatch.run(running)
        now[0] += seconds
    face.refresh()
    assert face.elapsed.text() == "1:01:05"
    face.reset.click()
    now[0] += 7
    face.refresh()
    assert face.elapsed.text() == "0:07"
