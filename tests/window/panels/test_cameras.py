"""The 3-D view, through the window."""

import subprocess
import sys

import numpy as np
import pytest
from PyQt6.QtCore import QPoint, Qt

from tests.window.features.guide.student import LAB, Student
from tests.window.features.guide.test_progress import report
from tests.window.panels.test_spotlight import yellowness
from tests.window.work.leaving import close, front
from viz.canvas.marks.ground import ground_of
from viz.canvas.paint.view import Staged
from viz.engine.setup import Setup
from viz.runs.presets import preset_named


def surface(ui, key="surface"):
    return ui.window.stage.canvases[key]


def is_tilted(ui, key="surface"):
    return isinstance(surface(ui, key).view(), Staged)


def turn(ui, by, key="surface"):
    start = surface(ui, key).view().area.bottomLeft().toPoint() + QPoint(20, -60)
    ui.drag_pixels(surface(ui, key).viewport(), start, start + by)


@pytest.fixture
def tilted(ui):
    ui.menu("easing")
    ui.press("3")
    return ui


def test_one_click_tilts_it_gradually_and_it_ends_up_fine_and_at_rest(ui, monkeypatch):
    seconds = 0.0
    monkeypatch.setattr("viz.canvas.widget.space_canvas.perf_counter", lambda: seconds)
    canvas, tag = surface(ui), ui.window.player.snapshot.tag
    box = canvas.switch_box().toRect()
    flat, raised = (box.center() + QPoint(across, 0) for across in (-15, 15))
    ui.click(canvas.viewport(), raised)
    seconds += 0.4
    assert is_tilted(ui) and canvas.view().lift < 1
    seconds += 1
    ui.until(lambda: canvas.view().lift == 1 and canvas.view().cache("relief").get("fine"))
    assert ui.window.menus.actions["tilt"].isChecked()
    assert "tangent plane" in [key.text for key in canvas.plot.legend]
    ui.click(canvas.viewport(), raised)
    assert canvas.tilted
    ui.click(canvas.viewport(), flat)
    seconds += 1
    ui.until(lambda: not is_tilted(ui))
    assert ui.window.player.snapshot.tag is tag


def test_a_drag_and_the_keys_turn_it_with_nothing_to_undo(tilted):
    canvas, setup, undoable = surface(tilted), tilted.setup, tilted.window.session.can_undo
    home = canvas.plot.camera
    turn(tilted, QPoint(40, 20))
    assert canvas.camera == pytest.approx((home.turn + 18, home.elevation + 9))
    tilted.press("J", "K")
    assert canvas.camera == pytest.approx((home.turn + 3, home.elevation + 1))
    assert (tilted.setup, tilted.window.session.can_undo, canvas.zoom()) == (setup, undoable, None)
    tilted.click(canvas.viewport(), canvas.reset_link()[1].center().toPoint())
    assert tilted.window.stage.view().cameras == {"surface": None}


def test_the_start_is_dragged_on_the_surface_which_holds_still(tilted):
    before = surface(tilted).view().projection
    tilted.drag("surface", (3, -5), (0.5, -4))
    assert (tilted.frame.now.m, tilted.frame.now.c) == pytest.approx((0.5, -4), abs=0.06)
    assert surface(tilted).view().projection == before


def test_the_keyboard_pointer_drags_the_start(tilted):
    surface(tilted).setFocus(Qt.FocusReason.TabFocusReason)
    away = tilted.pixel("surface", (3, -5)) - surface(tilted).view().area.center().toPoint()
    tilted.press(*["Up"] * round(-away.y() / 12), *["Right" if away.x() > 0 else "Left"] * round(abs(away.x()) / 12))
    before = tilted.frame.measures["error"]
    ground = ground_of(surface(tilted).plot)
    tilted.press("G", "Down", "Down")
    assert ground_of(surface(tilted).plot) is ground  # so that it is not made afresh at each move
    tilted.press("G")
    assert tilted.frame.measures["error"] < 0.9 * before


def test_a_click_on_the_surface_is_a_place_for_predict(tilted):
    guesses = []
    tilted.window.stage.pointed.connect(lambda *place: guesses.append(place))
    tilted.window.stage.ask("surface")
    turn(tilted, QPoint(20, 0))
    tilted.click_plot("surface", (2.5, -4.5))
    assert np.array(guesses) == pytest.approx(np.array([(2.5, -4.5)]), abs=0.04)


def test_a_light_falls_on_the_surface(tilted):
    at = tilted.pixel("surface", (3, -5)) + QPoint(11, 0)
    before = yellowness(surface(tilted), at)
    tilted.window.spotlight.light("guide", ["surface/here", "surface/path"])
    assert yellowness(surface(tilted), at) > before + 60
    tilted.window.spotlight.light("guide", ["surface/contours"])
    left, _, bottom, _ = surface(tilted).view().ranges
    assert yellowness(surface(tilted), tilted.pixel("surface", (left + 1, bottom))) > 60


def test_the_wheel_zooms_about_the_place_under_it(tilted):
    canvas = surface(tilted)
    before = canvas.view().on_floor(np.array([[2.5, -4.5]]))
    canvas._zoom_by(3, tilted.pixel("surface", (2.5, -4.5)).toPointF())
    assert canvas.zoom()
    assert canvas.view().on_floor(np.array([[2.5, -4.5]])) == pytest.approx(before, abs=0.02)


def test_runs_side_by_side_turn_together(tilted):
    tilted.open(*preset_named("gradient-descent", "narrow-valley").setups)
    turn(tilted, QPoint(30, 0), "surface1")
    assert is_tilted(tilted) and is_tilted(tilted, "surface1")
    assert surface(tilted).camera == surface(tilted, "surface1").camera is not None


def test_each_lesson_keeps_its_camera_and_so_does_the_next_start(tilted, open_window):
    tilted.press("Right", "L")
    cameras = tilted.window.stage.view().cameras
    tilted.choose_lesson("sgd")
    assert not is_tilted(tilted)
    tilted.choose_lesson("kmeans")
    assert not tilted.window.menus.actions["tilt"].isEnabled()
    tilted.choose_lesson("gradient-descent")
    assert is_tilted(tilted) and tilted.window.stage.view().cameras == cameras
    close(tilted)
    again = front(open_window())
    again.choose_lesson("gradient-descent")
    assert is_tilted(again) and surface(again).camera == cameras["surface"]


def test_a_demo_keeps_its_camera_while_presenting(tilted):
    playlist = tilted.window.playlist
    tilted.press("L")
    camera = surface(tilted).camera
    playlist.add()
    tilted.press("3")
    tilted.open(Setup("gradient-descent"))
    playlist.show(0)
    tilted.settle()
    tilted.press("F5", "I")
    assert is_tilted(tilted) and surface(tilted).camera == (camera.turn, camera.elevation + 8)


def test_a_preset_and_a_guides_example_can_ask_for_it(ui, tmp_path):
    ui.pick(ui.window.header.presets, "Try: The bowl in 3-D")
    assert is_tilted(ui)
    ui.pick(ui.window.header.presets, "Try: A narrow valley")
    assert not is_tilted(ui)
    ui.choose_lesson("kmeans")
    lab = LAB.replace("[examples.fares]", "[examples.fares]\ntilted = [20, 40]")
    student = Student(ui).open_lab(tmp_path, lab)
    student.next()
    ui.settle()
    assert surface(ui).tilted and surface(ui).camera == (20, 40)
    student.do_task()
    assert "tangentplane" in report(ui, tmp_path / "report.pdf")


def test_a_flat_plot_imports_none_of_it():
    script = "import sys, viz.window.main_window, viz.kit.line_fit.scene; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert "viz.canvas.plot" in modules and "viz.canvas.space" not in modules


@pytest.mark.parametrize("tilted", [False, True])
def test_undo_takes_back_a_pan_or_a_turn_before_any_change_to_the_run(ui, tilted):
    if tilted:
        ui.press("3")
    ui.type(ui.row("eta").field, "0.02")
    before = ui.window.stage.view()
    turn(ui, QPoint(40, 10))
    moved = ui.window.stage.view()
    assert moved != before
    for key, view in (("Ctrl+Z", before), ("Ctrl+Y", moved), ("Ctrl+Z", before)):
        ui.press(key)
        now = ui.window.stage.view()
        assert (now.cameras, now.zooms.keys(), ui.setup.settings["eta"]) == (view.cameras, view.zooms.keys(), 0.02)
        assert all(now.zooms[plot] == pytest.approx(view.zooms[plot]) for plot in view.zooms)
    ui.press("Ctrl+Z")
    assert ui.setup.settings["eta"] != 0.02
