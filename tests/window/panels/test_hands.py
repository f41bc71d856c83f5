"""Points under the hand, and trackpads."""

from dataclasses import replace

import numpy as np
import pytest
from PyQt6.QtCore import QPoint, QPointF, Qt
from PyQt6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PyQt6.QtWidgets import QApplication

from tests.setups import preset, table
from tests.window.driver import LEFT
from tests.window.test_access import pass_the_handles
from viz.canvas.marks.points import data_points
from viz.canvas.marks.shapes import Caption, Handle
from viz.engine.setup import Setup
from viz.runs.setups import with_data

PLOTS = {
    "gradient-descent": "data",
    "sgd": "data",
    "basis-regression": "fit",
    "perceptron": "classes",
    "kmeans": "clusters",
    "pca": "cloud",
    "factor-analysis": "regression",
    "gaussian": "density",
    "moments": "histogram",
}
every_lesson = pytest.mark.parametrize("lesson", PLOTS)


def opened(ui, lesson):
    """Two iterations in. The moments' own samples are drawn, so they are given a table."""
    setup = preset(lesson)
    ui.open(with_data(setup, table([[1], [9], [4], [6], [2]])) if lesson == "moments" else setup)
    ui.press("Shift+Right", "Shift+Right")
    return ui.window.stage.canvases[PLOTS[lesson]]


def pixels_of(canvas):
    points = data_points(canvas.plot)
    return canvas.view().pixels(np.column_stack([points.x, points.y]))


def clearest(canvas, candidates, others):
    """The candidate pixel that is furthest from those others and from every handle."""
    handles = canvas.view().pixels([mark.at for mark in canvas.plot.marks if isinstance(mark, Handle)])
    distances = np.linalg.norm(candidates[:, None] - np.vstack([others, handles]), axis=2)
    return int(np.where(distances, distances, np.inf).min(axis=1).argmax())


def empty_place(canvas):
    area = canvas.view().area
    shares = np.linspace(0.2, 0.8, 7)
    grid = np.array([(area.left() + x * area.width(), area.top() + y * area.height()) for x in shares for y in shares])
    return canvas.view().place(QPointF(*grid[clearest(canvas, grid, pixels_of(canvas))].round()))


@every_lesson
def test_a_drag_moves_a_point_and_nothing_else(ui, lesson):
    canvas = opened(ui, lesson)
    before, ranges, pixels = ui.frame.program.data, canvas.view().ranges, pixels_of(canvas)
    row = clearest(canvas, pixels, pixels)
    start = QPoint(*pixels[row].round().astype(int).tolist())
    ui.drag_pixels(canvas.viewport(), start, start + QPoint(10, -8))
    moved = (ui.frame.program.data.values != before.values).any(axis=1)
    assert (np.flatnonzero(moved).tolist(), canvas.view().ranges) == ([row], ranges)
    assert [set(edit.changes) for edit in ui.setup.edits] == [{"data"}]
    if lesson != "factor-analysis":  # whose points are inferred afresh
        one_column = len(before.columns) == 1
        assert pixels_of(canvas)[row] - pixels[row] == pytest.approx([10, 0 if one_column else -8], abs=1)
    assert "Drag a point" in canvas.plot.hint
    ui.press("Ctrl+Z")
    assert np.array_equal(ui.frame.program.data.values, before.values)


@every_lesson
def test_a_point_is_added_as_the_hint_says_and_stands_out(ui, lesson):
    canvas = opened(ui, lesson)
    n, place = len(ui.frame.program.data), empty_place(canvas)
    if "Shift+click adds one" in canvas.plot.hint:
        shift = Qt.KeyboardModifier.ShiftModifier
        ui.qtbot.mouseClick(canvas.viewport(), LEFT, shift, ui.pixel(PLOTS[lesson], place))
        ui.settle()
    else:
        assert "double-click adds one" in canvas.plot.hint
        ui.double_click_plot(PLOTS[lesson], place)
    assert len(ui.frame.program.data) == n + 1
    if lesson == "moments":  # it is the next sample, which has a mark of its own
        assert ui.frame.program.data.values[ui.frame.now.n, 0] == pytest.approx(place[0], abs=0.1)
    else:
        (ring,) = canvas.extras
        axis = int(lesson == "factor-analysis")
        assert ring.text == "new point"
        assert canvas.view().pixels(ring.at)[0, axis] == pytest.approx(canvas.view().pixels(place)[0, axis], abs=2)
    ui.press("Right")
    assert not canvas.extras
    ui.press("Ctrl+Z")
    assert len(ui.frame.program.data) == n


def test_a_point_beats_the_line_through_it_and_keeps_the_presets_settings(ui):
    ui.run_to_end()
    data, (m, c) = ui.frame.program.data.values, ui.frame.now[1:]
    row = int(np.abs(m * data[:, 0] + c - data[:, 1]).argmin())
    ui.drag("data", data[row], data[row] - (0, 2))
    assert ui.frame.now[1:] == pytest.approx((m, c))
    ui.press("Home")
    ui.drag("data", data[0], data[0] - (0, 2))
    assert (ui.frame.program.in_force["eta"], ui.frame.now[1:]) == (0.01, (3, -5))


def test_a_new_point_takes_its_neighbours_class(ui):
    ui.choose_lesson("perceptron")
    data = ui.frame.program.data
    for row in (data.values.sum(axis=1).argmin(), data.values.sum(axis=1).argmax()):
        ui.double_click_plot("classes", data.values[row] * 1.12)
        assert ui.frame.program.data.labels[-1] == data.labels[row]
    assert len(ui.frame.program.data) == len(data) + 2


def test_the_keys_move_and_add_points(ui):
    canvas = opened(ui, "gradient-descent")
    before = pixels_of(canvas)
    canvas.setFocus(Qt.FocusReason.TabFocusReason)
    pass_the_handles(ui, "data")
    ui.press("N", "G", "Down", "Shift+Right", "G", "Down", "Down", "A")
    after = pixels_of(canvas)
    assert after[[0, -1]] - before[0] == pytest.approx(np.array([[1, 12], [1, 36]]), abs=1)
    ui.press("Ctrl+Z", "Ctrl+Z")
    assert not ui.setup.edits


def test_a_crowd_pans_and_offers_no_editing(ui):
    ui.open(preset("pca", n=30_000))
    canvas, setup = ui.window.stage.canvases["cloud"], ui.setup
    ranges, corner = canvas.view().ranges, canvas.view().area.topLeft().toPoint() + QPoint(40, 40)
    ui.drag_pixels(canvas.viewport(), corner, corner + QPoint(30, 0))
    assert (ui.setup, "point" in canvas.plot.hint) == (setup, False)
    assert canvas.view().ranges[0] < ranges[0]


@pytest.mark.parametrize("turn", [QPoint(0, 0), QPoint(120, 0)])
def test_a_scroll_with_no_vertical_movement_leaves_the_axes_following_the_run(ui, turn):
    canvas = ui.window.stage.canvases["series-error"]
    middle, keys = canvas.view().area.center(), Qt.KeyboardModifier.NoModifier
    state = Qt.MouseButton.NoButton, keys, Qt.ScrollPhase.ScrollBegin, False
    QApplication.sendEvent(canvas.viewport(), QWheelEvent(middle, canvas.mapToGlobal(middle), turn, turn, *state))
    ui.run_to_end()
    assert canvas.zoom() is None
    assert canvas.view().ranges[1] > ui.frame.iteration > 10


def test_a_pinch_zooms_about_the_fingers(ui):
    canvas = ui.window.stage.canvases["data"]
    before = canvas.view()
    at = before.area.topLeft() + QPointF(40, 30)
    in_window, device = canvas.mapTo(ui.window, at), QPointingDevice.primaryPointingDevice()
    zoom = Qt.NativeGestureType.ZoomNativeGesture
    pinch = QNativeGestureEvent(zoom, device, 2, in_window, in_window, canvas.mapToGlobal(at), 0.25, QPointF())
    QApplication.sendEvent(canvas.viewport(), pinch)
    after = canvas.view()
    assert np.ptp(before.ranges[:2]) == pytest.approx(1.25 * np.ptp(after.ranges[:2]))
    assert after.place(at) == pytest.approx(before.place(at))


@pytest.mark.parametrize(("lesson", "plot"), [("perceptron", "classes"), ("kmeans", "clusters"), ("pca", "cloud")])
@pytest.mark.parametrize("top_score", [42, 50, 70, 100])
def test_a_table_fills_its_plot_and_the_notice_is_true(open_window, no_run_ahead, lesson, plot, top_score):
    ui = open_window()
    hours = np.linspace(0.5, 12, 30)
    scores = np.random.RandomState(0).permutation(np.linspace(30, top_score, 30))
    ui.open(Setup(lesson, table(np.column_stack([hours, scores]), hours > 6), {"standardise": False}))
    view = ui.window.stage.canvases[plot].view()
    left, right, bottom, top = view.ranges
    assert left > -1
    assert min(np.ptp(hours) / (right - left), np.ptp(scores) / (top - bottom)) > 0.4
    one_scale = (right - left) / view.area.width() == pytest.approx((top - bottom) / view.area.height())
    assert one_scale != any("its own scale" in notice.text for notice in ui.frame.program.notices())


@pytest.mark.parametrize(
    ("lesson", "name", "plot"),
    [("sgd", "lab", "surface"), ("perceptron", "lab", "classes"), ("basis-regression", "one-point", "weights")],
)
@pytest.mark.parametrize("painting", [False])
def test_an_arrows_magnification_holds_still_and_is_explained(ui, no_run_ahead, lesson, name, plot):
    ui.open(preset(lesson, name))
    said = set()
    for _ in range(27):
        ui.press("Right")
        said |= {getattr(mark, "text", "") for mark in ui.window.stage.canvases[plot].plot.marks}
    (caption,) = (text for text in said if text.startswith("Arrows are drawn"))
    factors = {text.partition(" × ")[2] for text in said if " × " in text}
    assert all(f"drawn {factor} times their true length" in caption for factor in factors)


def test_the_explanation_of_an_arrow_is_painted(ui):
    ui.choose_lesson("perceptron")
    canvas = ui.window.stage.canvases["classes"]
    captioned, plot = canvas.grab().toImage(), canvas.plot
    canvas.show_plot(replace(plot, marks=[mark for mark in plot.marks if not isinstance(mark, Caption)]), canvas.look)
    assert canvas.grab().toImage() != captioned


def test_a_slider_left_at_a_refused_value_goes_back(ui):
    ui.choose_lesson("logistic-regression")
    slider = ui.row("holdout").slider
    slider.setSliderDown(True)
    slider.setValue(slider.maximum())
    slider.chosen.emit(slider.maximum())
    ui.settle()
    slider.setSliderDown(False)
    ui.settle()
    assert "Only one class" in ui.message and slider.value() == 0


def test_a_point_that_has_gone_from_under_the_pointer_is_not_read_out(ui):
    ui.choose_lesson("gradient-descent")
    x, y = ui.frame.program.data.values[1]
    ui.drag("data", (x, y), (x, y - 2))
    canvas = ui.window.stage.canvases["data"]
    assert canvas._read_out(canvas.view()).startswith("point 2")
    ui.press("Ctrl+Z")
    assert not canvas._read_out(canvas.view()) and not canvas._hover_marks(canvas.view())
