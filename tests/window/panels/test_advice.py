"""An ending's advice, and Predict once the steps are short, through the window."""

import numpy as np
import pytest

from viz.engine.frame import Position


def try_it(ui):
    ui.click(ui.window.explanation.try_it)
    ui.until(lambda: not ui.window.player.playing)
    ui.settle()


def test_try_it_runs_the_advice_beside_the_old_run_and_can_be_undone(ui):
    assert not ui.window.explanation.try_it.isVisible()
    ui.type(ui.row("eta").field, "0.2")
    ui.run_to_end()
    old, advice = ui.setup, ui.frame.outcome.advice
    try_it(ui)
    assert [frame.outcome.status for frame in ui.frames] == ["converged", "diverged"]
    assert (ui.setup.settings["eta"], ui.window.session.setups[1]) == (advice["eta"], old)
    assert not ui.window.explanation.try_it.isVisible()
    ui.press("Ctrl+Z")
    assert ui.window.session.setups == (old,)


def test_with_four_runs_it_says_which_made_room(ui):
    ui.type(ui.row("eta").field, "0.2")
    for _ in range(3):
        ui.menu("pin")
    ui.run_to_end()
    try_it(ui)
    assert len(ui.frames) == 4 and "D was unpinned" in ui.message


@pytest.mark.parametrize(("way", "verdict"), [(1, "Right"), (-1, "Not quite"), (0, "Not quite")])
def test_a_short_step_is_predicted_by_its_direction(ui, way, verdict):
    ui.window.player.go_to(Position(60, 2))
    ui.settle()
    ui.menu("predict")
    ui.press("Right")
    prediction = ui.window.prediction
    assert "direction will do" in prediction.text.text()
    step = np.subtract(prediction.question.answer, prediction.question.start)
    ui.click_plot("surface", prediction.question.start + way * 0.1 * step / np.hypot(*step))
    assert prediction.title.text() == verdict


def test_mu_is_typed_as_one_number(ui):
    ui.choose_lesson("gaussian")
    ui.menu("predict")
    ui.press("Right", "Right")
    prediction = ui.window.prediction
    ui.type(prediction.asker.answers.itemAt(0).widget(), f"{prediction.question.answer[0]:.2f}")
    assert prediction.title.text() == "Right"
