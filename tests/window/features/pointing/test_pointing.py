import numpy as np
import pytest
from PyQt6.QtCore import QPoint, QPointF, Qt
from PyQt6.QtGui import QColor, QWheelEvent
from PyQt6.QtWidgets import QApplication, QLineEdit, QWidget

from viz.canvas.style import POINTER
from viz.files.demos import Demo, Lecture
from viz.runs.presets import preset_named
from viz.window import theme
from viz.window.features.pointing.hand import Hand

LEFT, PLAIN = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


@pytest.fixture
def hand(ui):
    ui.press("F5")
    ui.window.stage.easing = False
    return ui.window.findChild(Hand)


def spot(ui, plot, place):
    return ui.window.stage.canvases[plot].mapTo(ui.window, ui.pixel(plot, place))


def middle(ui, plot):
    view = ui.window.stage.canvases[plot].view()
    return view.place(view.area.center())


def drag(ui, *spots, keys=PLAIN):
    """Through the window, which decides what is under the mouse."""
    window = ui.window.windowHandle()
    ui.qtbot.mousePress(window, LEFT, keys, spots[0])
    for each in spots[1:]:
        ui.qtbot.mouseMove(window, each)
    ui.qtbot.mouseRelease(window, LEFT, keys, spots[-1])
    ui.settle()


def dash(ui, at):
    drag(ui, at - QPoint(6, 0), at, at + QPoint(6, 0))


def colour(ui, at):
    return ui.window.grab().toImage().pixelColor(at)


def inked(ui, at):
    """A place is rounded to a corner, where four pixels meet."""
    picture, ink = ui.window.grab().toImage(), QColor(theme.current().hex(POINTER))
    return any(picture.pixelColor(at - QPoint(x, y)) == ink for x in (0, 1) for y in (0, 1))


def roll(ui, at, notches):
    widget = ui.window.childAt(at)
    where = QPointF(widget.mapFrom(ui.window, at)), QPointF(ui.window.mapToGlobal(at))
    turn = QPoint(), QPoint(0, 120 * notches), Qt.MouseButton.NoButton, PLAIN, Qt.ScrollPhase.NoScrollPhase, False
    QApplication.sendEvent(widget, QWheelEvent(*where, *turn))


def main_plot(ui):
    return next(iter(ui.window.stage.canvases))


def test_the_tools_are_only_for_presenting_and_esc_puts_one_down_before_it_leaves(ui):
    ui.press("P")
    assert ui.window.findChild(Hand) is None
    ui.press("F5")
    glass = ui.window.findChild(Hand).glass
    for key, name in (("L", "Laser"), ("O", "Spotlight"), ("P", "Pen")):
        ui.press(key)
        assert glass.accessibleDescription() == f"{name} in hand"
        assert inked(ui, QPoint(round(0.56 * glass.width()), round(12 * ui.window.stage.scale))), "its badge"
    ui.press("Esc")
    assert glass.tool is None and ui.window.modes.presenting
    ui.press("L", "L")
    assert glass.tool is None
    ui.press("P", "F5", "P")
    assert glass.tool is None and glass.isHidden()


@pytest.mark.parametrize("key", "LOP")
def test_no_gesture_reaches_the_model_until_the_tool_is_put_down(ui, hand, key):
    plot, before = main_plot(ui), ui.setup
    point = spot(ui, plot, ui.frame.program.data.values[0])
    ui.press(key)
    drag(ui, point, point + QPoint(20, 20), point + QPoint(40, 40))
    drag(ui, point + QPoint(60, 0), keys=Qt.KeyboardModifier.ShiftModifier)
    roll(ui, point, 2)
    ui.press("Tab", "A")
    assert ui.setup == before and not ui.window.stage.view().zooms
    ui.press("Esc")
    drag(ui, point, point + QPoint(20, 20), point + QPoint(40, 40))
    assert ui.setup != before


def test_a_mark_stays_at_its_place_in_the_data(ui, hand):
    plot = main_plot(ui)
    place = np.array(middle(ui, plot)) * 1.1
    ui.press("P")
    dash(ui, first := spot(ui, plot, place))
    ui.press("Esc", "PgDown", "PgDown")
    assert inked(ui, first)
    roll(ui, first + QPoint(50, 30), 2)
    assert not inked(ui, first) and inked(ui, spot(ui, plot, place))
    ui.press("Ctrl+0", "M")
    assert inked(ui, spot(ui, plot, place))
    ui.window.setGeometry(0, 0, 700, 500)
    ui.settle()
    assert inked(ui, spot(ui, plot, place))
    ui.press("F5")
    assert not inked(ui, spot(ui, plot, place))
    ui.press("F5")
    assert inked(ui, spot(ui, plot, place))
    ui.press("E")
    assert not inked(ui, spot(ui, plot, place))


def test_undo_takes_back_strokes_and_a_clearing_but_never_a_change_to_the_model(ui, hand):
    ui.window.session.change({"eta": 0.001})
    ui.settle()
    changed, one = ui.setup, spot(ui, main_plot(ui), middle(ui, main_plot(ui)))
    two = one + QPoint(0, 40)
    ui.press("P")
    dash(ui, one)
    drag(ui, two)
    ui.press("E", "Ctrl+Z")
    assert inked(ui, one) and inked(ui, two)
    ui.press("Backspace")
    assert inked(ui, one) and not inked(ui, two)
    ui.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y")
    assert inked(ui, one) and ui.setup == changed
    ui.press("Esc", "Ctrl+Z")
    assert ui.setup != changed


def test_each_demo_keeps_its_own_marks_and_those_on_the_words_go_with_their_step(ui, hand):
    setups = preset_named("gradient-descent").setups
    ui.window.lecture_files.accept(Lecture((Demo(setups, "One"), Demo(setups, "Two"))), None)
    ui.settle()
    on_plot, on_words = spot(ui, main_plot(ui), middle(ui, main_plot(ui))), QPoint(60, 20)
    ui.press("P")
    dash(ui, on_plot)
    dash(ui, on_words)
    ui.press("Right")
    assert inked(ui, on_plot) and not inked(ui, on_words)
    ui.press("Ctrl+PgDown")
    assert not inked(ui, on_plot)
    ui.press("E", "Ctrl+PgUp")
    assert inked(ui, on_plot) and inked(ui, on_words)


def test_in_3d_a_mark_turns_with_the_ground_and_one_in_the_air_stays_as_it_was_drawn(ui, hand):
    canvas = ui.window.stage.canvases["surface"]
    ui.window.stage.maximise("surface")
    canvas.switch(eased=False)
    place = middle(ui, "surface")
    sky = canvas.mapTo(ui.window, canvas.view().area.topLeft().toPoint() + QPoint(30, 30))
    ui.press("P")
    dash(ui, spot(ui, "surface", place))
    dash(ui, sky)
    assert inked(ui, sky)
    ui.press("L")
    assert canvas.camera is None and hand.glass.tool.name == "Laser"
    ui.press("Esc", "Shift+L")
    assert canvas.camera is not None
    canvas.turn_by(20, 10)
    assert inked(ui, spot(ui, "surface", place)) and not inked(ui, sky)
    canvas.switch(eased=False)
    assert inked(ui, spot(ui, "surface", place))


def test_the_spotlight_dims_all_but_a_circle_that_the_wheel_sizes(ui, hand):
    at = ui.window.rect().center()
    near, far = at + QPoint(20, 0), at + QPoint(170, 0)
    lit = colour(ui, near), colour(ui, far)
    ui.press("O")
    ui.qtbot.mouseMove(ui.window.windowHandle(), at)
    assert colour(ui, near) == lit[0] and colour(ui, far).lightness() < lit[1].lightness() / 2
    roll(ui, at, 6)
    assert colour(ui, far) == lit[1]


def test_the_laser_leaves_a_tail_that_fades_to_nothing(ui, hand):
    start = QPoint(200, 200)
    ui.press("L")
    for step in range(5):
        ui.qtbot.mouseMove(ui.window.windowHandle(), start + QPoint(30 * step, 0))
    laser = hand.glass.tool
    assert laser.reach(1).contains(QPointF(start + QPoint(90, 0)))
    ui.until(lambda: not laser.fading)
    assert not laser.reach(1).contains(QPointF(start + QPoint(90, 0))) and inked(ui, start + QPoint(124, 0))


def test_the_keys_work_from_another_window_but_leave_typing_alone(ui, hand, qtbot):
    other = QWidget()
    qtbot.addWidget(other)
    other.show()
    other.activateWindow()
    qtbot.waitUntil(other.isActiveWindow)
    qtbot.keyClick(other, Qt.Key.Key_P)
    assert hand.glass.tool.name == "Pen"
    field = QLineEdit(other)
    field.show()
    field.setFocus()
    qtbot.keyClicks(field, "1e-3")
    qtbot.keyClick(field, Qt.Key.Key_Backspace)
    assert field.text() == "1e-"
