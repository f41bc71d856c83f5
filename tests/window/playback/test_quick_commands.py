"""Commands given faster than the worker can answer them."""

from contextlib import contextmanager

import pytest
from PyQt6.QtCore import QPoint

from tests.setups import contents
from tests.window.driver import LEFT
from viz.engine.frame import Position
from viz.runs.setups import timeline_of


@pytest.fixture
def slow(ui, held_back):
    """Within it, the worker answers nothing. After it, the window has caught up."""

    @contextmanager
    def held():
        with held_back() as in_hand:
            yield in_hand
        ui.settle()

    return held


def trigger(ui, *names):
    for name in names:
        ui.window.menus.actions[name].trigger()


def play_flat_out(ui):
    ui.choose_lesson("sgd")
    ui.type(ui.row("limit").field, "100,000,000")
    ui.press("End")
    ui.until(lambda: ui.frame.step > 100)


def test_quick_changes_steps_and_pins_all_count_in_their_order(ui, slow):
    with slow():
        ui.window.session.change({"eta": 0.02})
        trigger(ui, "pin")
        ui.window.session.change({"optimiser": "momentum"})
        trigger(ui, "iteration", "iteration")
        ui.window.session.change({"eta": 0.03})
    own, pinned = ui.window.session.setups
    assert (pinned.settings["eta"], ui.frames[1].program.settings.optimiser) == (0.02, "plain")
    assert (own.settings["eta"], ui.frame.program.settings.optimiser) == (0.02, "momentum")
    assert [(edit.iteration, dict(edit.changes)) for edit in own.edits] == [(3, {"eta": 0.03})]


def test_a_new_value_does_not_wait_for_the_one_that_it_replaces(ui, slow):
    first = ui.setup
    with slow():
        for n in (1_000_000, 50):
            ui.window.session.change({"n": n})
        assert not ui.window.player._commands
    assert len(ui.frame.program.data) == 50
    ui.press("Ctrl+Z")
    assert ui.setup == first


def test_a_change_waits_for_the_moves_before_it(ui, slow):
    with slow():
        ui.window.player.go_to(Position(6, 3))
        trigger(ui, "iteration", "iteration", "iteration", "iteration back")
        ui.window.session.change({"eta": 0.02})
    assert [edit.iteration for edit in ui.setup.edits] == [9]


def test_going_to_a_step_overtakes_earlier_moves_but_not_a_change(ui, slow):
    with slow():
        trigger(ui, "iteration", "iteration", "restart")
        assert not ui.window.player._commands
        trigger(ui, "iteration")
        ui.window.session.change({"eta": 0.02})
        trigger(ui, "iteration", "restart")
    assert ([edit.iteration for edit in ui.setup.edits], ui.frame.step) == ([2], 0)


def test_a_step_during_play_goes_straight_to_the_worker(ui, slow):
    play_flat_out(ui)
    with slow():
        shown = ui.frame.step
        trigger(ui, "step back")
        assert not ui.window.player._commands
    assert ui.frame.step == shown - 1


def test_play_after_quick_steps_plays(ui, slow):
    with slow():
        trigger(ui, "step", "step", "play")
    assert ui.window.player.playing and ui.frame.step >= 2


def test_cancel_leaves_the_step_on_screen(ui, slow):
    ui.press("Right")
    with slow() as in_hand:
        trigger(ui, "step", "step")
        ui.until(in_hand.is_set)
        ui.window.player.cancel()
    assert ui.frame.step == 1
    ui.press("Right")
    assert ui.frame.step == 2


def test_every_quick_undo_and_redo_counts(ui, slow):
    for eta in ("0.02", "0.03", "0.04"):
        ui.type(ui.row("eta").field, eta)
    with slow():
        trigger(ui, "undo", "undo", "undo", "redo")
    assert ui.row("eta").field.text() == "0.02"


def test_the_last_lesson_chosen_is_the_one_shown(ui, slow):
    ui.press("Right")
    with slow():
        ui.window.sidebar.chosen.emit("kmeans")
        ui.window.sidebar.chosen.emit("gradient-descent")
    assert (ui.setup.lesson, ui.frame.step) == ("gradient-descent", 1)
    with slow():
        ui.window.sidebar.chosen.emit("perceptron")
        ui.window.session.change({"eta": 0.077})
    assert (ui.setup.lesson, ui.row("eta").field.text() == "0.077") == ("perceptron", False)


def test_after_cancel_the_controls_show_the_run_that_stayed(ui, slow):
    ui.tab("Data")
    first, slider, sidebar = ui.setup, ui.row("n").slider, ui.window.sidebar
    notch = slider.value()
    with slow() as in_hand:
        ui.qtbot.mouseClick(slider, LEFT, pos=QPoint(slider.width() - 1, 9))
        ui.until(in_hand.is_set)
        ui.window.session.change({"noise": 2})
        sidebar.show_lesson("kmeans")
        ui.window.player.cancel()
    assert (ui.setup, slider.value()) == (first, notch)
    assert sidebar.lessons.currentItem() is sidebar.items["gradient-descent"]


def test_a_drag_that_loses_its_plot_does_not_haunt_later_changes(ui):
    viewport = ui.window.stage.canvases["surface"].viewport()
    ui.qtbot.mousePress(viewport, LEFT, pos=ui.pixel("surface", (3, -5)))
    ui.qtbot.mouseMove(viewport, ui.pixel("surface", (1, -4)))
    ui.settle()
    ui.window.sidebar.chosen.emit("perceptron")
    ui.settle()
    ui.type(ui.row("eta").field, "0.5")
    assert (ui.setup.lesson, ui.setup.settings["eta"]) == ("perceptron", 0.5)
    ui.qtbot.mouseRelease(ui.window.stage, LEFT)


def test_changes_made_flat_out_are_kept_and_play_goes_on(ui, slow):
    play_flat_out(ui)
    with slow():
        ui.window.session.change({"eta": 0.0005})
        ui.window.session.change({"decay": 0.01})
    assert ui.window.player.playing
    ui.until(lambda: ui.frame.program.in_force["decay"] == 0.01)
    ui.press("Space")
    assert ui.frame.program.in_force["eta"] == 0.0005
    assert contents(ui.frame) == contents(timeline_of(ui.setup).frame(ui.frame.step))


def half_type(ui, name, text):
    field = ui.row(name).field
    field.setFocus()
    field.selectAll()
    ui.qtbot.keyClicks(field, text)
    return field


def test_a_value_typed_without_enter_counts_once_something_is_clicked(ui):
    half_type(ui, "eta", "0.05")
    ui.click(ui.window.transport.step)
    assert (ui.setup.settings["eta"], ui.frame.step) == (0.05, 1)


def test_a_half_typed_value_is_dropped_by_escape_or_by_leaving_the_lesson(ui):
    field = half_type(ui, "eta", "0.05")
    ui.press("Esc")
    assert field.text() == "0.01"
    half_type(ui, "eta", "0.05")
    ui.window.sidebar.chosen.emit("perceptron")
    ui.settle()
    assert ui.frame.program.in_force["eta"] != 0.05
