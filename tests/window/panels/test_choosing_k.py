"""The plot against k, and the mixture's handles, in the window."""

import pytest
from PyQt6.QtCore import Qt

from tests.setups import preset


def drawn(ui):
    ui.until(lambda: ui.window.stage.canvases["by-k"].plot.note != "Trying each k…")
    return ui.window.stage.canvases["by-k"]


@pytest.mark.parametrize("setup", [preset("kmeans", data_seed=31), preset("mixture", "choosing-k", n=30)])
def test_the_plot_fills_in_by_itself_and_a_click_runs_that_k(ui, setup):
    ui.open(setup)
    plot = drawn(ui).plot
    ui.click_plot("by-k", (2.2, (plot.y.low + plot.y.high) / 2))
    ui.until(lambda: ui.frame.outcome and ui.frame.program.k == 2)
    assert ui.frame.outcome.status == "converged"


def test_a_click_after_the_start_does_not_warn_of_the_restart(ui):
    ui.open(preset("kmeans"))
    ui.run_to_end()
    plot = drawn(ui).plot
    ui.click_plot("by-k", (2, (plot.y.low + plot.y.high) / 2))
    ui.until(lambda: ui.frame.outcome and ui.frame.program.k == 2)
    assert not ui.message


@pytest.mark.parametrize(("lesson", "rival"), [("kmeans", "Gaussian mixture"), ("sgd", "gradient descent")])
def test_the_rival_keeps_only_the_capital_of_a_name(ui, lesson, rival):
    ui.open(preset(lesson))
    assert ui.window.menus.actions["rival"].text() == f"Against {rival}"


def test_the_keys_run_a_k(ui):
    ui.open(preset("kmeans"))
    drawn(ui).setFocus(Qt.FocusReason.TabFocusReason)
    ui.press("N", "N", "N", "N", "Return")
    ui.until(lambda: ui.frame.outcome)
    assert ui.frame.program.k == 4


def test_try_it_runs_the_better_start_beside_the_stuck_one(ui):
    ui.open(preset("kmeans", "bad-start"))
    ui.run_to_end()
    ui.click(ui.window.explanation.try_it)
    ui.until(lambda: len(ui.frames) == 2 and all(frame.outcome for frame in ui.frames))
    better, stuck = (frame.measures["inertia"] for frame in ui.frames)
    assert better < stuck / 3


def test_a_bell_is_dragged_in_mid_run_and_k_means_joins_from_the_same_start(ui):
    ui.open(preset("mixture"))
    ui.press("Right", "Right")
    top = next(mark.at for mark in ui.window.stage.canvases["clusters"].plot.marks if mark.key == "mean 1")
    ui.drag("clusters", top, (34, top[1]))
    assert (ui.frame.phase, ui.frame.now.means[1, 0]) == ("edit", pytest.approx(34, abs=0.1))
    ui.menu("rival")
    assert ui.frames[1].program.first_start().centres.tolist() == [[20], [30]]
