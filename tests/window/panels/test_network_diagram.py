"""Working the network's diagram, by mouse and by keyboard."""

import numpy as np
import pytest
from PyQt6.QtCore import QPoint, Qt

from tests.setups import preset
from tests.window.driver import LEFT
from viz.canvas.marks.network_signals import Flow
from viz.window.playback.player import FLAT_OUT


@pytest.fixture
def net(open_window):
    ui = open_window()
    ui.open(preset("network", "xor"))
    return ui


def canvas(ui):
    return ui.window.stage.canvases["network"]


def spot(ui, part):
    return canvas(ui).diagram.spot(part).toPoint()


def click(ui, at):
    ui.click(canvas(ui).viewport(), at)


def push(ui, layer, by):
    (button,) = (each for each in canvas(ui).diagram.buttons if (each.layer, each.by) == (layer, by))
    click(ui, button.box.center().toPoint())


def heading(ui):
    return ui.window.explanation.working.lines[0].text


def test_a_click_follows_a_unit_or_a_weight_without_moving_the_run(net):
    net.press("Shift+Right", "Right", "Right")
    step, undos = net.frame.step, net.window.session.can_undo
    click(net, spot(net, (1, 1)))
    assert heading(net) == "Following unit 2:"
    click(net, spot(net, (1, 0, 1)))
    assert heading(net) == "Following the weight from x₂ to unit 1:"
    assert (net.frame.step, net.window.session.can_undo) == (step, undos)
    click(net, canvas(net).view().area.bottomRight().toPoint() - QPoint(3, 3))
    assert heading(net).startswith("For unit")


def test_dragging_a_weight_up_raises_it_in_mid_run_and_can_be_undone(net):
    net.press("Shift+Right", "Shift+Right")
    before, at = net.frame.now.w, spot(net, (2, 0, 1))
    net.drag_pixels(canvas(net).viewport(), at, at - QPoint(0, 50))
    place = net.frame.program.shape.layers.place(2, 0, 1)
    assert (net.frame.now.w - before) == pytest.approx(np.eye(len(before))[place], abs=0.02)
    assert net.frame.iteration == 2
    net.press("Ctrl+Z")
    assert np.array_equal(net.frame.now.w, before)


def test_a_bias_can_be_typed_and_esc_changes_nothing(net):
    net.press("Shift+Right")
    box, place = canvas(net).number_box, net.frame.program.shape.layers.place(1, 1)
    for key, typed in (("Return", "-1.25"), ("Esc", "7")):
        net.qtbot.mouseDClick(canvas(net).viewport(), LEFT, pos=spot(net, (1, 1)))
        net.qtbot.keyClicks(box, f"{typed}x")
        net.press(key)
        assert net.frame.now.w[place] == -1.25 and box.isHidden()


def test_the_keys_reach_a_unit_and_type_a_weight(net):
    canvas(net).setFocus(Qt.FocusReason.TabFocusReason)
    net.press("N", "N", "N", "Return")
    assert heading(net) == "Following unit 1:"
    net.press("N", "N", "N", "Shift+Return")
    net.qtbot.keyClicks(canvas(net).number_box, "2")
    net.press("Return")
    assert net.frame.now.w[0] == 2 and canvas(net).hasFocus()


def test_the_buttons_add_and_remove_units_and_layers(net):
    for layer, by, hidden in [
        (1, 1, [3]),
        (None, 1, [3, 3]),
        (2, -1, [3, 2]),
        (None, -1, [3]),
        (None, -1, []),
        (None, 1, [2]),
    ]:
        push(net, layer, by)
        assert net.frame.program.shape.hidden == hidden
    net.open(preset("network", hidden=[16, 1], limit=5))
    push(net, 1, 1)
    push(net, 2, -1)
    assert net.frame.program.shape.hidden == [16]


def test_one_steps_signals_are_left_out_at_full_speed_and_come_back_on_pausing(net):
    def shows_flow():
        return any(isinstance(mark, Flow) for mark in canvas(net).plot.marks)

    net.open(preset("network", "xor", limit=10**8))
    net.window.player.set_speed(FLAT_OUT)
    net.window.player.play()
    net.until(lambda: net.frame.iteration > 100)
    assert not shows_flow()
    net.window.player.pause()
    net.settle()
    assert shows_flow()
    assert net.window.stage.canvases["series-error"].plot.marks[0].x[-1] > net.frame.iteration - 1
