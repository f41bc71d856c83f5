"""Changing a run by hand: settings, drags, data tools, and undo."""

import numpy as np
import pytest
from PyQt6.QtCore import QPoint, QPointF, Qt
from PyQt6.QtGui import QWheelEvent
from PyQt6.QtWidgets import QApplication, QPushButton

from tests.setups import contents
from viz.canvas.marks.shapes import Handle
from viz.lessons.registry import lesson_named
from viz.runs.setups import timeline_of


def handles(ui, plot):
    return [mark for mark in ui.window.stage.canvases[plot].plot.marks if isinstance(mark, Handle)]


def test_eta_changed_in_mid_run_carries_on_and_marks_the_scrub_bar(ui):
    ui.press("Shift+Right", "Shift+Right")
    before = ui.frame
    ui.type(ui.row("eta").field, "0.05")
    assert (ui.frame.phase, ui.frame.now) == ("edit", before.now)
    assert ui.window.player.snapshot.extent.edits
    ui.press("Shift+Right")
    assert ui.frame.now.m == before.now.m - 0.05 * ui.frame.states[1].dm
    assert contents(ui.frame) == contents(timeline_of(ui.setup).frame(ui.frame.step))
    ui.press("Home", "Shift+Right")
    assert ui.row("eta").field.text() == "0.01"


def test_undo_and_redo(ui):
    ui.press("Shift+Right")
    before = ui.setup, ui.frame.step
    ui.type(ui.row("eta").field, "0.05")
    after = ui.setup, ui.frame.step
    ui.press("Ctrl+Z")
    assert (ui.setup, ui.frame.step) == before != after
    ui.press("Ctrl+Shift+Z")
    assert (ui.setup, ui.frame.step) == after


def test_a_setting_that_must_restart_says_so(ui):
    ui.press("Right")
    ui.pick(ui.row("optimiser").combo, "adam")
    assert (ui.frame.step, ui.frame.program.settings.optimiser) == (0, "adam")
    assert "started again" in ui.message


@pytest.mark.parametrize("text", ["-1", "0", "fast", "nan", "1e999"])
def test_a_bad_value_is_refused_and_the_run_is_untouched(ui, text):
    ui.press("Right")
    frame = ui.frame
    ui.type(ui.row("eta").field, text)
    assert "Learning rate η must be" in ui.message
    assert ui.frame is frame
    assert ui.row("eta").field.text() == "0.01"


def test_eta_follows_the_data_until_one_is_typed(ui):
    ui.tab("Data")
    slider = ui.row("n").slider
    ui.drag_pixels(slider, QPoint(10, 10), slider.rect().center())
    assert len(ui.frame.program.data) > 500
    assert ui.row("eta").auto.isChecked()
    ui.run_to_end()
    assert ui.frame.outcome.status == "converged"
    ui.press("Home")
    ui.tab("Settings")
    ui.type(ui.row("eta").field, "0.01")
    ui.tab("Data")
    ui.type(ui.row("n").field, "2,000")
    ui.run_to_end()
    assert (len(ui.frame.program.data), ui.frame.outcome.status) == (2000, "diverged")


def test_data_and_draws_are_rerolled_separately(ui):
    ui.choose_lesson("kmeans")
    first = ui.setup
    ui.tab("Settings")
    ui.click(ui.window.settings.reroll)
    assert (ui.setup.data, ui.setup.seed != first.seed) == (first.data, True)
    second = ui.setup
    ui.tab("Data")
    ui.click(ui.window.data_page.reroll)
    assert (ui.setup.seed, ui.setup.data != first.data) == (second.seed, True)


def test_standardising_is_announced_and_one_click_turns_it_off(ui):
    ui.tab("Data")
    ui.pick(ui.window.data_page.source, "Mauna Loa CO₂")
    assert ui.frame.program.units.standardised
    ui.click(next(b for b in ui.window.notices.findChildren(QPushButton) if b.text() == "Turn off"))
    assert not ui.frame.program.units.standardised


def test_dragging_the_start_is_one_undo_and_holds_the_view(ui):
    canvas = ui.window.stage.canvases["surface"]
    ranges = canvas.view().ranges
    ui.drag("surface", (3, -5), (0.5, -4))
    assert ui.frame.now[1:] == pytest.approx((0.5, -4), abs=0.05)
    assert (ui.setup.edits, canvas.view().ranges) == ((), ranges)
    ui.press("Ctrl+Z")
    assert ui.frame.now[1:] == (3, -5)


def test_dragging_the_line_slides_it(ui):
    ui.press("Shift+Right")
    (m, c), x = ui.frame.now[1:], handles(ui, "data")[1].at[0]
    ui.drag("data", (x, m * x + c), (x, m * x + c + 2))
    assert ui.frame.now[1:] == pytest.approx((m, c + 2), abs=0.1)


def test_dragging_w_turns_the_boundary(ui):
    ui.choose_lesson("perceptron")
    tip, foot = (handle.at for handle in handles(ui, "classes"))
    ui.drag("classes", tip, foot + np.array([1.5, 1.5]))
    w = ui.frame.now.w
    assert w[0] == pytest.approx(w[1], rel=0.1)
    assert w @ foot + ui.frame.now.b == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize(("lesson", "plot"), [("perceptron", "classes"), ("sgd", "data")])
def test_a_clicked_point_goes_next(ui, lesson, plot):
    ui.choose_lesson(lesson)
    ui.press("Shift+Right")
    points = ui.frame.program.data.values
    row = int(points[:, 0].argmin())
    ui.click_plot(plot, points[row])
    assert (ui.frame.iteration, ui.frame.phase, ui.frame.state.i) == (2, "pick", row)


def test_centres_are_dragged_added_and_removed_even_after_the_end(ui):
    ui.choose_lesson("kmeans")
    ui.run_to_end()
    ui.drag("clusters", ui.frame.now.centres[1], (-3, 3))
    assert ui.frame.now.centres[1] == pytest.approx([-3, 3], abs=0.1)
    viewport = ui.window.stage.canvases["clusters"].viewport()
    for place, count in (((0, 0), 4), ((-3, 3), 3)):
        ui.qtbot.mouseDClick(viewport, Qt.MouseButton.LeftButton, pos=ui.pixel("clusters", place))
        ui.settle()
        assert len(ui.frame.now.centres) == count
    ui.run_to_end()
    assert ui.frame.outcome.status == "converged"


def test_the_data_tools(ui):
    ui.choose_lesson("perceptron")
    ui.tab("Data")
    n, tools, spot, other = len(ui.frame.program.data), ui.window.data_page.tools, (-3, 3), (3, -3)

    def data():
        return ui.frame.program.data

    ui.pick(ui.window.data_page.added_class, ui.window.data_page.added_class.itemText(1))
    ui.double_click_plot("classes", spot)
    assert (len(data()), data().labels[-1]) == (n + 1, 0)
    ui.click(tools["Relabel"])
    ui.click_plot("classes", spot)
    assert data().labels[-1] == 1
    ui.press("Shift+Right")
    ui.press("Esc")
    ui.drag("classes", spot, other)
    assert data().values[-1] == pytest.approx(other, abs=0.05)
    assert ui.frame.phase == "edit"
    ui.click(tools["Erase"])
    ui.click_plot("classes", other)
    assert len(data()) == n
    ui.click(tools["Spray"])
    ui.drag("classes", spot, (-2, 3))
    assert len(data()) > n + 2
    ui.press("Ctrl+Z")
    assert len(data()) == n


def test_pan_zoom_and_reset(ui):
    canvas = ui.window.stage.canvases["data"]
    home = canvas.view().ranges
    ui.drag("data", (-2, -1), (-1, -1))
    assert canvas.view().ranges[0] < home[0] - 0.4
    middle = QPointF(canvas.rect().center())
    nothing = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase, False
    wheel = QWheelEvent(middle, canvas.mapToGlobal(middle), QPoint(), QPoint(0, 240), *nothing)
    QApplication.sendEvent(canvas.viewport(), wheel)
    zoomed = canvas.view().ranges
    assert zoomed[1] - zoomed[0] < 0.9 * (home[1] - home[0])
    ui.press("Right")
    assert canvas.view().ranges == zoomed
    ui.press("Ctrl+0")
    assert canvas.view().ranges == home


def test_reset_view_is_outside_the_axes_and_puts_them_back(ui):
    canvas = ui.window.stage.canvases["data"]
    home = canvas.view().ranges
    ui.drag("data", (-2, -1), (-1, -1))
    text, box = canvas.reset_link()
    assert text == "Reset view" and not box.intersects(canvas.view().area) and canvas.rect().contains(box.toRect())
    ui.click(canvas.viewport(), box.center().toPoint())
    assert canvas.view().ranges == home


def test_a_drag_holds_the_axes_until_the_next_step_and_offers_no_reset(ui):
    canvases = ui.window.stage.canvases
    canvas, point = canvases["data"], ui.frame.program.data.values[0][:2]
    home = canvas.view().ranges
    ui.drag("data", point, (home[1] - 0.1, home[3] - 0.1))
    assert canvas.view().ranges == home and not any(each.zoom() for each in canvases.values())
    ui.press("Right")
    assert canvas.view().ranges != home and not canvas.zoom()


def test_a_run_with_nothing_to_set_shows_its_data_instead(ui, monkeypatch):
    monkeypatch.setattr(lesson_named("moments"), "main", ("dots_only",))  # the one that a table leaves
    ui.choose_lesson("moments")
    ui.tab("Data")
    ui.pick(ui.window.data_page.source, ui.window.data_page.source.itemText(1))
    assert not ui.window.settings.tabs.buttons["Settings"].isVisible()
    ui.choose_lesson("bayes-rule")
    ui.click(ui.window.strip.more)
    assert ui.window.settings.tabs.pages.currentIndex() == 0


def test_the_true_line_can_be_chosen_only_for_data_that_has_one(ui):
    ui.choose_lesson("sgd")
    ui.tab("Data")
    field = ui.window.data_page.rows["true_m"].field
    ui.type(field, "-2")
    assert ui.window.session.setups[0].data.true_m == -2
    ui.choose_lesson("kmeans")
    ui.tab("Data")
    assert ui.window.data_page.rows["n"].field.isVisible() and not field.isVisible()


@pytest.mark.parametrize(("typed", "seed"), [("2024123456", 2024123456), ("S1234567", "s1234567")])
def test_a_student_number_can_be_typed_as_either_seed(ui, typed, seed):
    ui.choose_lesson("kmeans")
    ui.more()
    ui.type(ui.window.settings.seed, typed)
    ui.tab("Data")
    ui.type(ui.row("data_seed").field, typed)
    assert (ui.setup.seed, ui.setup.data.data_seed) == (seed, seed)
    assert ui.window.settings.seed.text() == ui.row("data_seed").field.text() == str(seed)
    ui.click(ui.window.data_page.reroll)
    assert ui.setup.data.data_seed < 1000
