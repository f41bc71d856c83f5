"""Compared runs: how they look, and choosing one."""

import numpy as np
import pytest
from PyQt6.QtCore import QRectF

from tests.setups import preset
from viz.canvas.marks.curves import Trail
from viz.canvas.paint.card import legend_boxes
from viz.canvas.style import MODEL
from viz.files.demos import Demo, Lecture
from viz.lessons.registry import LESSONS
from viz.runs.explaining import sentence_of, working_of
from viz.runs.naming import brief_names, lettered, run_names
from viz.runs.plots import plots_of
from viz.runs.presets import presets_of
from viz.runs.replay import open_lecture, save_lecture
from viz.runs.setups import timeline_of


def keys_of(canvas):
    return legend_boxes(QRectF(canvas.rect()), canvas.plot, canvas.look)


def looks(ui):
    """Each run's η, with every letter, colour and shape that any plot gives it."""
    found = {}
    for canvas in ui.window.stage.canvases.values():
        for key in canvas.plot.legend:
            if key.run is not None:
                inks = {mark.ink for mark in canvas.plot.marks if mark.run == key.run}
                assert inks == {key.ink}
                look = key.text.removeprefix("run ")[0], key.ink, key.symbol
                found.setdefault(ui.frames[ui.window.stage._order()[key.run]].program.in_force["eta"], set()).add(look)
    return found


@pytest.mark.parametrize("lesson", ["gradient-descent", "perceptron"])
def test_a_run_keeps_its_letter_colour_and_shape(ui, lesson):
    ui.open(*(preset(lesson, eta=eta) for eta in (0.01, 0.02, 0.03)))
    ui.press("Shift+Right")
    first, picker = looks(ui), ui.window.explanation.runs
    assert [len(each) for each in first.values()] == [1, 1, 1]
    ui.click(picker.buttons["C"])
    assert (ui.row("eta").field.text(), looks(ui)) == ("0.03", first)
    ui.window.session.unpin(0)
    ui.settle()
    assert looks(ui) == {eta: first[eta] for eta in (0.02, 0.03)}
    ui.press("Ctrl+P")
    assert "run A" in ui.message
    ui.press("Ctrl+Shift+P")
    assert any(mark.ink == MODEL for canvas in ui.window.stage.canvases.values() for mark in canvas.plot.marks)


def test_a_saved_comparison_keeps_its_letters(ui, tmp_path):
    ui.open(*reversed(lettered([preset("sgd"), preset("sgd", eta=0.002)])))
    save_lecture(tmp_path / "a.steplab", Lecture((Demo(ui.window.session.setups),)))
    (demo,) = open_lecture(tmp_path / "a.steplab").demos
    assert [name[0] for name in run_names(demo.setups)] == ["B", "A"]


def test_the_ordinary_legend_stays(ui):
    ui.press("Ctrl+P")
    legends = {key: [entry.text for entry in each.plot.legend] for key, each in ui.window.stage.canvases.items()}
    assert legends["surface"] == ["A", "B", "least squares", "step"]
    assert legends["series-error"] == ["A", "B", "least squares"]


@pytest.mark.parametrize("way", ["mark", "curve", "legend", "keyboard"])
def test_choosing_a_run_explains_it(ui, way):
    ui.open(preset("gradient-descent", eta=0.05), preset("gradient-descent", eta=0.002))
    ui.press(*["Shift+Right"] * 6)
    panel, frame, setups = ui.window.explanation, ui.frames[1], ui.window.session.setups
    if way == "mark":
        ui.click_plot("surface", frame.now[1:])
    elif way == "curve":
        ui.click_plot("series-error", (3, frame.history["error"][3]))
    elif way == "legend":
        canvas = ui.window.stage.canvases["data"]
        ui.click(canvas.viewport(), keys_of(canvas)[1][1].center().toPoint())
    else:
        panel.runs.buttons["B"].setFocus()
        ui.press("Space")
    assert panel.sentence.text() == sentence_of(frame) != sentence_of(ui.frame)
    assert repr(panel.working.lines) != repr(working_of(ui.frame))
    ui.tab("History")
    assert np.array_equal(panel.history.cells.columns[1], frame.history["m"])
    assert (panel.runs.buttons["B"].isChecked(), ui.window.session.setups) == (True, setups)


def choose(ui, letter):
    ui.click(ui.window.explanation.runs.buttons[letter])


def test_the_run_that_is_explained_is_the_one_that_a_setting_changes(ui):
    session = ui.window.session
    session.open_preset("gradient-descent", "learning-rates")
    ui.settle()
    ui.press(*["Shift+Right"] * 3)
    before, position = session.setups, ui.window.player.snapshot.position
    choose(ui, "C")
    assert (session.setups, ui.window.player.snapshot.position) == (before, position)
    assert ui.row("eta").field.text() == "0.095"
    ui.type(ui.row("eta").field, "0.2")
    assert [frame.program.in_force["eta"] for frame in ui.frames] == [0.05, 0.001, 0.2]
    assert ui.window.player.snapshot.extent.edits
    ui.click(ui.window.transport.rerun)
    ui.window.player.pause()
    assert (session.setups[:2], session.setups[2].settings["eta"]) == (before[:2], 0.2)
    choose(ui, "B")
    assert not ui.window.transport.rerun.isVisible()
    ui.press("Ctrl+Z", "Ctrl+Z")
    assert session.setups == before and ui.window.explanation.runs.buttons["C"].isChecked()
    ui.press("Ctrl+Z")
    assert len(session.setups) == 1  # choosing a run was no step of its own


def test_the_run_that_is_explained_is_the_one_that_a_drag_moves(ui):
    ui.menu("easing")
    ui.open(preset("gradient-descent", eta=0.05), preset("gradient-descent", eta=0.002))
    ui.press(*["Shift+Right"] * 6)
    first, place = ui.setup, ui.frames[1].now[1:]
    ui.click_plot("surface", place)
    ui.drag("surface", place, (0, -2))
    assert ui.setup == first and ui.frames[1].now[1:] == pytest.approx((0, -2), abs=0.05)
    ui.click_plot("surface", ui.frame.now[1:])
    assert ui.window.explanation.runs.buttons["A"].isChecked()


def test_choosing_a_run_moves_none_of_the_plots_that_stand_side_by_side(ui):
    ui.window.session.open_preset("kmeans", "bad-start")
    ui.settle()
    canvases = ui.window.stage.canvases
    before = {key: (each.plot.title, each.geometry()) for key, each in canvases.items()}
    choose(ui, "B")
    assert {key: (each.plot.title, each.geometry()) for key, each in canvases.items()} == before
    assert [each.plot.title[0] for each in canvases.values() if each.plot.on_double_click] == ["B"]


def test_the_other_descent_can_be_changed_without_leaving_the_lesson(ui):
    ui.menu("rival")
    choose(ui, "B")
    ui.type(ui.row("eta").field, "0.003")
    first, second = ui.window.session.setups
    assert (first.lesson, second.lesson, second.settings["eta"]) == ("gradient-descent", "sgd", 0.003)


def test_a_change_to_a_pinned_run_names_what_it_drops(ui):
    ui.press("Ctrl+P", *["Shift+Right"] * 3)
    choose(ui, "B")
    ui.type(ui.row("eta").field, "0.02")
    ui.press("Home")
    ui.type(ui.row("eta").field, "0.03")
    assert "dropped the change after iteration 3" in ui.message


def test_a_pinned_runs_ending_has_its_own_try_it(ui):
    ui.open(preset("gradient-descent", eta=0.05), preset("gradient-descent", eta=0.2))
    ui.run_to_end()
    panel, advice = ui.window.explanation, ui.frames[1].outcome.advice
    assert not panel.try_it.isVisible()
    ui.click(panel.runs.buttons["B"])
    assert panel.ending_text.text() == f"B: {ui.frames[1].outcome.message}"
    ui.click(panel.try_it)
    assert ui.setup.settings["eta"] == advice["eta"]
    assert [name[0] for name in run_names(ui.window.session.setups)] == ["C", "A", "B"]


def test_a_diverging_run_does_not_flatten_the_others(ui):
    ui.open(preset("gradient-descent", eta=0.01), preset("gradient-descent", eta=0.2))
    ui.run_to_end()
    canvas, errors = ui.window.stage.canvases["series-error"], ui.frame.history["error"]
    view = canvas.view()
    assert np.ptp(view.up(errors)) > 0.3 * view.area.height()
    (tag,) = (mark for mark in canvas.plot.marks if getattr(mark, "text", "") == "B")
    assert view.inside(tag.strokes(view), 0).all()


def test_a_diverging_trail_is_as_strong_as_any(ui):
    ui.open(preset("gradient-descent", eta=0.01), preset("gradient-descent", eta=0.106))
    ui.menu("easing")
    ui.window.stage.maximise("surface")
    ui.press(*["Shift+Right"] * 25)
    canvas = ui.window.stage.canvases["surface"]
    trail = next(mark for mark in canvas.plot.marks if isinstance(mark, Trail) and mark.run == 1)
    view, picture = canvas.view(), canvas.grab().toImage()
    strokes = trail.strokes(view)
    assert np.abs(strokes[:, 2:] - strokes[:, :2]).sum() > 4000  # too long for a wide pen
    x, y = np.rint(0.2 * strokes[0, :2] + 0.8 * strokes[0, 2:]).astype(int).tolist()
    across = [picture.pixelColor(x, y + offset) for offset in range(-3, 4)]
    pinkness = np.array([colour.red() - colour.green() for colour in across])
    assert (pinkness - pinkness[0]).sum() > 120  # a hairline gives about 60


def test_what_tells_runs_apart_is_never_cut_off(ui):
    ui.window.resize(1024, 600)
    ui.open(preset("pca", standardise=False), preset("pca", standardise=True))
    for canvas in ui.window.stage.canvases.values():
        if canvas.plot.run is None:
            first, second = (key.text for key, _ in keys_of(canvas)[:2])
            assert first.endswith("off") and second.endswith("on")


def test_names_say_as_much_as_it_takes_to_tell_runs_apart():
    one = {"optimiser": "adam", "order": "cyclic"}
    names = run_names([preset("sgd"), preset("sgd", **one, eta=0.1), preset("sgd", **one, eta=0.2)])
    assert len({name[1:] for name in names}) == len({name[1:] for name in brief_names(names)}) == 3
    assert brief_names(["A: batch size = 1", "B: batch size = 10"]) == ["A: 1", "B: 10"]


@pytest.mark.parametrize("count", [2, 4])
@pytest.mark.parametrize("lesson", LESSONS)
def test_compared_runs_never_crowd_the_lower_row(lesson, count):
    for each in presets_of(lesson).values():
        frames = [timeline_of(each.setups[0]).frame(3)] * count
        plots = plots_of(frames, list("ABCD"[:count]), lead=each.lead, wait=False)
        assert sum(not plot.lead for plot in plots) <= 4 and len({plot.key for plot in plots}) == len(plots)


def test_an_automatic_rate_that_differs_is_in_the_runs_names():
    setups = [preset("network", activation=activation) for activation in ("relu", "tanh")]
    frames = [timeline_of(setup).frame(0) for setup in setups]
    titles = [plot.title for plot in plots_of(frames, ["A: relu", "B: tanh"]) if plot.lead]
    assert titles == ["A: relu, η = 0.033", "B: tanh, η = 0.1"]


@pytest.mark.parametrize("shares", [(0.3, 0), (0, 0.3)])
def test_a_run_with_a_hold_out_is_compared_by_the_error_per_point(shares):
    frames = [timeline_of(preset("multiple-regression", holdout=share)).frame(8) for share in shares]
    errors = plots_of(frames, ["A", "B"])[-1]
    assert errors.title == "Error per point" and "A: " in errors.note and "B: " in errors.note


def test_a_plot_of_only_the_larger_ks_names_no_best_and_is_not_shared():
    frames = [timeline_of(preset("kmeans", k=k)).frame(2) for k in (12, 3)]
    by_k = plots_of(frames, ["A", "B"])[-1]
    assert (by_k.title, by_k.note, round(by_k.x.low)) == ("A: Choosing k", "k below 4 is not shown", 3)
    assert not any(getattr(mark, "bold", False) for mark in by_k.marks)
