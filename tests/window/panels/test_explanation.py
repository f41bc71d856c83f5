"""The code panel, the tables, prediction and comparison."""

import pytest
from PyQt6.QtWidgets import QApplication, QLineEdit, QPushButton

from viz.canvas.marks.shapes import Marker


def test_the_lit_lines_are_those_that_just_ran(ui):
    ui.press("Right", "Right")
    assert ui.window.explanation.code.lit_text() == [
        "dm = -2 * np.dot(x, r)",
        "dc = -2 * r.sum()",
        "yield Gradient(dm, dc)",
    ]


def test_table_rows_and_points_light_each_other(ui):
    ui.tab("Points")
    table, canvas = ui.window.explanation.points, ui.window.stage.canvases["data"]
    points = ui.frame.program.data.values
    ui.qtbot.mouseMove(canvas.viewport(), ui.pixel("data", points[2]))
    ui.until(lambda: table.cells.pointed == 2)
    ui.qtbot.mouseMove(table.viewport(), table.visualRect(table.cells.index(1, 1)).center())
    ui.until(lambda: canvas.extras)
    assert isinstance(canvas.extras[0], Marker)
    assert list(canvas.extras[0].at) == list(points[1])


def test_the_history_seeks_and_copies(ui):
    ui.tab("History")
    ui.press(*["Shift+Right"] * 4)
    table, last = ui.window.explanation.history, ui.frame.measures
    ui.click(ui.window.explanation.copy_history)
    rows = [line.split("\t") for line in QApplication.clipboard().text().splitlines()]
    assert rows[0] == ["Iteration", "m", "c", "E"]
    assert [float(cell) for cell in rows[-1]] == [4, last["m"], last["c"], last["error"]]
    ui.click(table.viewport(), table.visualRect(table.cells.index(2, 1)).center())
    assert (ui.frame.iteration, ui.frame.phase) == (2, "update")


@pytest.mark.parametrize(("change", "iterations"), [({"eta": 0.02}, [0, 1, 2, 3]), ({"m": 0.5}, [0, 1, 2, 2, 3])])
def test_an_edit_has_a_row_of_history_only_if_it_moved_something(ui, change, iterations):
    ui.tab("History")
    ui.press(*["Shift+Right"] * 2)
    ui.window.session.change(change)
    ui.settle()
    ui.press("Shift+Right")
    assert list(ui.window.explanation.history.cells.columns[0]) == iterations


def test_a_presets_answer_is_folded_away(ui):
    ui.tab("Notes")
    notes = ui.window.explanation
    assert notes.question.text().endswith("?")
    assert not notes.answer.isVisible()
    ui.click(notes.reveal)
    assert notes.answer.isVisible()


@pytest.mark.parametrize("lesson", ["perceptron", "kmeans"])
@pytest.mark.parametrize("right", [True, False])
def test_step_asks_first_and_keeps_the_score(ui, lesson, right):
    ui.choose_lesson(lesson)
    ui.click(ui.window.header.buttons["Predict"])
    ui.press("Right", "Right")
    prediction = ui.window.prediction
    assert ui.frame.step == 1
    options = [button for button in prediction.findChildren(QPushButton) if button.isVisible()]
    ui.click(options[prediction.question.answer - (not right)])
    assert (ui.frame.step, prediction.score.text()) == (2, f"{int(right)} of 1 right")
    assert prediction.title.text() == ("Right" if right else "Not quite")


def test_with_predict_on_nothing_answers_the_question_before_it_is_asked(ui):
    def answered():
        ringed = any(mark.key == "flagged" for mark in ui.window.stage.canvases["classes"].plot.marks)
        return ringed, "wrong" in ui.window.explanation.points.cells.columns[-1]

    ui.choose_lesson("perceptron")
    ui.tab("Points")
    ui.press("Right")
    assert answered() == (True, True)
    ui.press("Ctrl+D")
    assert answered() == (False, False)
    ui.press("Right", "Right")
    assert (ui.frame.phase, *answered()) == ("test", True, True)
    ui.press("Right", "Right")
    assert (ui.frame.phase, *answered()) == ("pick", False, False)


def test_a_landing_place_is_predicted_by_click_or_by_keyboard(ui):
    ui.press("Ctrl+D", "Right", "Right", "Right")
    prediction = ui.window.prediction
    ui.click_plot("surface", prediction.question.answer)
    assert (ui.frame.phase, prediction.score.text()) == ("update", "1 of 1 right")
    ui.press("Right", "Right", "Right")
    ui.type(next(field for field in prediction.findChildren(QLineEdit) if field.isVisible()), "0, 0")
    assert (ui.frame.iteration, prediction.score.text()) == (2, "1 of 2 right")
    assert "away" in prediction.text.text()


def test_pinned_runs_share_the_transport_and_the_plots(ui):
    for eta in ("0.02", "0.03", "0.04"):
        ui.press("Ctrl+P")
        ui.type(ui.row("eta").field, eta)
    assert not ui.window.menus.actions["pin"].isEnabled()
    ui.press("Shift+Right", "Right")
    assert [(frame.iteration, frame.phase) for frame in ui.frames] == [(2, "residuals")] * 4
    legend = [key.text for key in ui.window.stage.canvases["surface"].plot.legend]
    assert legend == ["A: η = 0.04", "B: η = 0.01", "C: η = 0.02", "D: η = 0.03", "least squares", "step"]
    ui.run_to_end()
    assert [frame.outcome.status for frame in ui.frames] == ["converged"] * 4
    assert ui.frames[0].iteration < ui.frames[3].iteration


def test_descent_against_sgd_is_one_click_with_a_choice_of_axis(ui):
    ui.menu("rival")
    ui.press("Shift+Right", "Shift+Right")
    assert [frame.measures["touched"] for frame in ui.frames] == [8, 2]
    assert ui.frames[0].program.data is ui.frames[1].program.data
    for axis in ("Data points touched", "Compute time (s)"):
        ui.menu(f"Plot against: {axis}")
        assert ui.window.stage.canvases["series-error"].plot.x.label == axis.lower()


def test_clusterings_are_compared_side_by_side(ui):
    ui.choose_lesson("kmeans")
    ui.press("Ctrl+P")
    ui.type(ui.row("k").field, "5")
    assert [canvas.plot.title for canvas in ui.window.stage.canvases.values() if not canvas.plot.small] == [
        "A: k = 5",
        "B: k = 3",
    ]
    beside = [canvas.plot for canvas in ui.window.stage.canvases.values() if not canvas.plot.small]
    assert all(key.run is None for plot in beside for key in plot.legend)  # there, a colour means a cluster
    ui.menu("unpin all")
    assert len(ui.frames) == 1


def test_each_compared_run_says_when_it_ended(ui):
    ui.press("Ctrl+P")
    ui.type(ui.row("eta").field, "0.05")
    ui.run_to_end()
    fast, slow = (frame.iteration for frame in ui.frames)
    explanation = ui.window.explanation
    assert explanation.ending_title.text() == f"A: converged at iteration {fast}\nB: converged at iteration {slow}"
    assert explanation.ending_text.text() == f"A: {ui.frame.outcome.message}"
