"""The window without a mouse, without colour, and on a small screen."""

from itertools import product

import numpy as np
import pytest
from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtGui import QFontMetricsF
from PyQt6.QtWidgets import QAbstractButton, QScrollArea

from viz.canvas.marks.shapes import Handle, Marker
from viz.canvas.style import BEST, CHANGE, MODEL, MUTED, PAPER, TEXT, Style
from viz.lessons.registry import LESSONS
from viz.window.panels.controls import Field
from viz.window.widgets.focus import FocusRing


def tab_to(ui, widget):
    for _ in range(80):
        if widget.hasFocus():
            return
        ui.press("Tab")
    pytest.fail("Tab never reached it")


def handles_in_view(canvas):
    pixels = [canvas.view().pixels(mark.at) for mark in canvas.plot.marks if isinstance(mark, Handle)]
    return [pixel[0] for pixel in pixels if canvas.view().inside(pixel, 0)[0]]


def pass_the_handles(ui, plot):
    ui.press(*["N"] * len(handles_in_view(ui.window.stage.canvases[plot])))


def tab_stops(ui):
    stops = []
    while True:
        ui.press("Tab")
        if (here := ui.window.focusWidget()) in stops:
            return stops
        assert isinstance(here, Field) or any(ring.isVisible() for ring in here.findChildren(FocusRing))
        stops.append(here)


def test_tab_follows_the_layout_and_reaches_every_button(ui):
    window = ui.window
    ui.choose_lesson("kmeans")
    ui.press("Ctrl+1", "Ctrl+4")
    buttons = [each for each in window.centralWidget().findChildren(QAbstractButton) if each.isVisible()]
    stops = tab_stops(ui)
    panels = [*window.stage.canvases.values(), window.settings, window.explanation, window.transport, window.sidebar]
    panels += [window.header, window.strip]
    owners = [next(place for place, panel in enumerate(panels) if panel.isAncestorOf(stop)) for stop in stops]
    assert (owners, set(owners)) == (sorted(owners), set(range(len(panels))))
    assert [each.text() for each in buttons if each.isEnabled() and each not in stops] == []
    ui.press("Shift+Backtab")
    assert stops[-1].hasFocus()


@pytest.mark.parametrize("lesson", LESSONS)
@pytest.mark.parametrize("painting", [False])
def test_every_control_has_a_name_and_fits_a_small_screen(open_window, no_run_ahead, lesson):
    ui = open_window()
    window = ui.window
    ui.choose_lesson(lesson)
    window.resize(1024, 600)
    ui.more()
    for page in [name for name, tab in window.settings.tabs.buttons.items() if tab.isVisible()]:
        ui.tab(page)
        assert all(stop.accessibleName() or stop.text() for stop in tab_stops(ui))
        area = window.settings.tabs.pages.currentWidget()
        assert isinstance(area, QScrollArea) and area.widget().width() <= area.viewport().width()
    pills = window.explanation.pills
    for phase, pill in pills.pills.items():
        assert QFontMetricsF(pills.type).horizontalAdvance(phase.capitalize()) + 9 < pill.width()
    parts = [*window.transport.buttons.values(), window.transport.scrub, window.transport.speed]
    edges = [part.mapTo(window, QPoint(x, 0)).x() for part in parts for x in (0, part.width())]
    assert edges == sorted(edges) and edges[-1] <= 1024


@pytest.mark.parametrize(("lesson", "plot"), [("perceptron", "classes"), ("sgd", "data")])
def test_the_keys_choose_the_next_point(ui, lesson, plot):
    ui.choose_lesson(lesson)
    ui.press("Shift+Right")
    tab_to(ui, ui.window.stage.canvases[plot])
    pass_the_handles(ui, plot)
    ui.press("N", "N", "N", "N", "P", "Return")
    assert (ui.frame.iteration, ui.frame.phase, ui.frame.state.i) == (2, "pick", 2)
    step = ui.frame.step
    ui.press("Right", "Esc", "Right")
    assert ui.frame.step == step + 1


def test_the_keys_add_and_remove_centres(ui):
    ui.choose_lesson("kmeans")
    ui.run_to_end()
    centres, canvas = ui.frame.now.centres, ui.window.stage.canvases["clusters"]
    tab_to(ui, canvas)
    ui.press("N", "N", "Shift+Return")
    assert np.array_equal(ui.frame.now.centres, centres[[0, 2]])
    ui.press("Up", "Up", "Shift+Left", "Shift+Return")
    old, new = canvas.view().pixels([centres[1], ui.frame.now.centres[2]])
    assert new - old == pytest.approx([-1, -24], abs=1)


def test_the_keys_work_the_data_tools(ui):
    ui.choose_lesson("perceptron")
    first = ui.frame.program.data
    for widget in (ui.window.strip.more, ui.window.settings.tabs.buttons["Data"], ui.window.data_page.tools["Relabel"]):
        tab_to(ui, widget)
        ui.press("Space")
    tab_to(ui, ui.window.stage.canvases["classes"])
    pass_the_handles(ui, "classes")
    ui.press("N", "Return")
    assert ui.frame.program.data.labels[0] != first.labels[0]


def test_a_prediction_is_one_tab_away_and_then_the_keys_step_again(ui):
    ui.choose_lesson("kmeans")
    ui.press("Ctrl+D", "Right", "Right", "Tab", "Space")
    assert (ui.window.prediction.score.text()[1:], ui.window.stage.hasFocus()) == (" of 1 right", True)


@pytest.mark.parametrize("keys", [("Ctrl+D", "Right", "Right", "Right"), ("Ctrl+D", "Right", "Right", "Right", "Esc")])
def test_a_place_is_predicted_just_by_typing_it(ui, keys):
    ui.press(*keys)
    for letter in "2.656 -4.783":  # by hand, (3, −5) − 0.01 × (34.42, −21.68)
        ui.qtbot.keyClicks(ui.window.focusWidget(), letter)
    ui.press("Return")
    assert (ui.window.prediction.score.text(), ui.window.player.playing) == ("1 of 1 right", False)
    assert not ui.window.stage.canvases["surface"].tilted
    ui.press("3")
    assert ui.window.stage.canvases["surface"].tilted


@pytest.mark.parametrize(
    ("lesson", "plot"),
    [("gradient-descent", "surface"), ("gradient-descent", "data"), ("landscapes", "surface"),
     ("perceptron", "classes"), ("factor-analysis", "loadings")],
)  # fmt: skip
def test_the_keys_go_straight_to_a_handle_and_drag_it(ui, lesson, plot):
    ui.choose_lesson(lesson)
    before = ui.setup
    tab_to(ui, ui.window.stage.canvases[plot])
    ui.press("N", "G", "Up", "Left", "G")
    assert ui.setup.settings != before.settings and ui.setup.data == before.data


def test_enter_presses_the_button_that_has_the_focus(ui):
    tab_to(ui, ui.window.strip.more)
    ui.press("Return")
    assert ui.window.settings.isVisible()


def test_the_arrows_move_among_all_the_lessons(ui):
    ui.press("Ctrl+Shift+L", "Right")
    tiles = ui.window.contents.tiles
    assert (tiles["sgd"].hasFocus(), ui.frame.step) == (True, 0)
    ui.press(*["Down"] * 9)
    name, tile = next(pair for pair in tiles.items() if pair[1].hasFocus())
    assert (tile.x(), tile.y()) == (tiles["sgd"].x(), max(each.y() for each in tiles.values()))
    assert tile.visibleRegion().boundingRect() == tile.rect()
    ui.press("Return")
    assert ui.setup.lesson == name


def test_all_the_lessons_open_with_the_present_one_in_sight(ui):
    ui.window.resize(1366, 700)
    ui.choose_lesson("bayes-rule")
    ui.press("Ctrl+Shift+L")
    tile = ui.window.contents.tiles["bayes-rule"]
    ui.until(lambda: tile.visibleRegion().boundingRect() == tile.rect())
    assert tile.current and tile.y() > ui.window.height()


def test_home_and_end_stay_among_the_lessons(ui):
    ui.menu("contents")
    first, *_, last = ui.window.contents.tiles.values()
    ui.press("End")
    assert last.hasFocus() and ui.frame.step == 0
    ui.press("Home")
    assert first.hasFocus()


def test_grabbing_nothing_says_how_to_find_something(ui):
    canvas = ui.window.stage.canvases["surface"]
    tab_to(ui, canvas)
    ui.press("G")
    assert "nothing to drag here. N goes" in ui.message
    ui.press("N", "G")
    assert canvas.dragging


def test_the_list_lights_the_open_lesson_after_a_slip(ui):
    sidebar = ui.window.sidebar
    if sidebar.isHidden():
        ui.menu("lessons")
    lessons, items = sidebar.lessons, sidebar.items
    start, end = (lessons.visualItemRect(items[name]).center() for name in ("sgd", "kmeans"))
    ui.drag_pixels(lessons.viewport(), start, end)
    assert (ui.setup.lesson, lessons.selectedItems()) == ("sgd", [items["sgd"]])
    lessons.setFocus(Qt.FocusReason.TabFocusReason)
    ui.press("Down", "Tab")
    assert (ui.setup.lesson, lessons.selectedItems()) == ("sgd", [items["sgd"]])


def test_the_keys_unfold_the_derivation(ui):
    ui.press("Right", "Right")
    working = ui.window.explanation.working
    tab_to(ui, working.parent().parent())
    ui.press("Return")
    assert working.unfolded


@pytest.mark.parametrize("lesson", ["gradient-descent", "basis-regression", "gaussian"])
def test_compared_runs_differ_in_shape_and_letter(ui, lesson):
    ui.choose_lesson(lesson)
    ui.press("Shift+Right", "Ctrl+P", "Ctrl+P")
    shared = [canvas.plot for canvas in ui.window.stage.canvases.values() if canvas.plot.overlay]
    assert shared
    for plot in shared:
        tags = {mark.text: mark.shape for mark in plot.marks if isinstance(mark, Marker)}
        keys = [key for key in plot.legend if key.run is not None]
        assert [tags[key.text[0]] for key in keys] == [key.symbol for key in keys]
        assert len({key.symbol for key in keys}) == 3


@pytest.mark.parametrize("dark", [False, True])
def test_text_has_the_contrast_that_wcag_asks_for(dark):
    def light(ink):
        channels = np.array(Style(dark).colour(ink).getRgbF()[:3])
        linear = np.where(channels <= 0.04045, channels / 12.92, ((channels + 0.055) / 1.055) ** 2.4)
        return linear @ (0.2126, 0.7152, 0.0722) + 0.05

    pairs = [*product((TEXT, MUTED, MODEL), (PAPER, "desk", "grid", "wash")), (CHANGE, PAPER), (BEST, PAPER)]
    ratios = {pair: max(map(light, pair)) / min(map(light, pair)) for pair in pairs}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < 4.5} == {}


def test_easing_can_be_turned_off_for_good(ui, open_window, monkeypatch):
    def eases(ui):
        canvas, seconds = ui.window.stage.canvases["surface"], []
        monkeypatch.setattr(canvas, "show_plot", lambda plot, style, ease: seconds.append(ease))
        ui.press("Shift+Right")
        return any(seconds)

    assert eases(ui)
    ui.menu("easing")
    assert not eases(ui)
    later = open_window()
    later.choose_lesson("gradient-descent")
    assert not eases(later)


def test_a_small_screen_is_filled_at_first(ui):
    assert ui.window.screen().availableSize().height() < 950
    ui.window.take_place()
    assert ui.window.isMaximized()


@pytest.mark.parametrize(
    ("lesson", "plot"),
    [("gradient-descent", "surface"), ("sgd", "surface"), ("landscapes", "surface"), ("multiple-regression", "surface"),
     ("network", "network"), ("factor-analysis", "loadings"), ("factor-analysis", "covariances")],
)  # fmt: skip
@pytest.mark.parametrize("painting", [False])
def test_what_its_place_does_not_explain_has_a_key_that_needs_no_colour(ui, lesson, plot):
    ui.choose_lesson(lesson)
    plot = ui.window.stage.canvases[plot].plot
    keys = [*plot.legend, *(key for mark in plot.marks if not mark.hidden for key in mark.legend())]
    looks = {key.text: (key.symbol, key.alpha) for key in keys if key.symbol != "arrow"}  # arrows differ in direction
    assert len(set(looks.values())) == len(looks) > 1
