"""The scrub bar's scale, and running again from the start."""

import numpy as np
import pytest
from PyQt6.QtCore import QPoint

from tests.setups import contents, preset
from viz.runs.setups import timeline_of
from viz.window.widgets.scrub_bar import ScrubBar


def explored(ui, setup):
    ui.open(setup)
    ui.run_to_end()
    ui.press("Home")
    return ui.window.transport.scrub


def test_each_tenfold_has_the_same_length_and_a_tick_goes_to_its_iteration(ui):
    scrub = explored(ui, preset("sgd", limit=1000))
    ticks = scrub.ticks()
    assert list(ticks) == [1, 10, 100, 1000]
    assert np.ptp(np.diff(list(ticks.values()))) < 1e-6
    for iteration, x in ticks.items():
        ui.click(scrub, QPoint(round(x), 17))
        assert ui.frame.iteration == pytest.approx(iteration, rel=0.03)


def test_a_short_run_is_spread_evenly(ui):
    ticks = explored(ui, preset("sgd", limit=8)).ticks()
    assert list(ticks) == [1, 2, 3, 4, 5, 6, 7, 8]
    assert np.ptp(np.diff(list(ticks.values()))) < 1e-6


def test_stops_stay_apart(ui):
    scrub = explored(ui, preset("sgd", limit=10_000))
    assert np.diff(scrub.places_apart([3, 15, 45], 0)).min() > 25
    assert np.diff(scrub.places_apart([3000, 3003], 9)) == pytest.approx(9)


def test_the_bars_own_keys_move_by_one_step_far_into_a_run(ui):
    scrub = explored(ui, preset("sgd", limit=1000))
    ui.click(scrub, QPoint(scrub.width() - 30, 17))
    step = ui.frame.step
    scrub.setFocus()
    ui.press("Right", "Right", "Left")
    assert ui.frame.step == step + 1 > 1000


def test_the_scale_holds_still_while_a_run_is_explored(ui):
    ui.open(preset("sgd", limit=10**7))
    scrub, seen = ui.window.transport.scrub, []
    ui.press("End")
    ui.until(lambda: ui.frame.iteration > 1000)
    ui.window.player.explored.connect(lambda: seen.append((scrub.maximum(), tuple(scrub.ticks().items()))))
    ui.until(lambda: len({steps for steps, _ in seen}) > 5)
    assert len({ticks for _, ticks in seen}) == 1


def test_at_full_speed_the_knob_keeps_within_a_pixel_and_a_pause_puts_it_right(ui):
    ui.open(preset("sgd", limit=10**7))
    scrub, player, errors = ui.window.transport.scrub, ui.window.player, []
    exact = ScrubBar()
    exact.resize(scrub.size())

    def compare():
        exact.show_extent(player.snapshot.extent)
        errors.append(exact.x_of(exact.share_of(exact.value())) - scrub.x_of(scrub.share_of(scrub.value())))

    ui.press("End")
    ui.until(lambda: ui.frame.iteration > 10_000)
    player.explored.connect(compare)
    ui.until(lambda: len(errors) > 20)
    player.pause()
    assert np.abs(errors).max() < 1
    assert scrub.value() == ui.frame.step


def test_one_click_runs_from_the_start_with_a_setting_changed_in_mid_run(ui):
    rerun, first = ui.window.transport.rerun, ui.setup
    ui.press("Shift+Right", "Shift+Right")
    assert not rerun.isVisible()
    bar = ui.window.transport.scrub.geometry()
    ui.type(ui.row("eta").field, "0.05")
    ui.press("Shift+Right")
    edited = ui.setup
    assert (rerun.text(), ui.window.transport.scrub.geometry()) == ("Restart with η = 0.05", bar)
    ui.click(rerun)
    assert ui.window.player.playing
    ui.press("Space")
    assert (ui.setup.edits, rerun.isVisible(), ui.message) == ((), False, "")
    assert contents(ui.frame) == contents(timeline_of(first.with_settings({"eta": 0.05})).frame(ui.frame.step))
    ui.press("Ctrl+Z")
    assert ui.setup == edited


def test_a_move_of_the_model_is_nothing_to_restart_with(ui):
    ui.press("Shift+Right")
    ui.drag("surface", ui.frame.now[1:], (0.5, -4))
    assert ui.setup.edits
    assert not ui.window.transport.rerun.isVisible()
