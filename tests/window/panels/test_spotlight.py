import numpy as np
from PyQt6.QtCore import QPoint, QRect


def yellowness(canvas, at):
    """The most by which red exceeds blue, within a few pixels."""
    image = canvas.grab().toImage()
    colours = [image.pixelColor(at + QPoint(0, down)) for down in range(-6, 7)]
    return max(colour.red() - colour.blue() for colour in colours)


def ringed(ui):
    return {widget for group, ring in ui.window.spotlight.rings.items() if ring.isVisible() for widget in group}


def on_the_line(ui):
    canvas = ui.window.stage.canvases["data"]
    line = next(mark for mark in canvas.plot.marks if mark.key == "fit")
    x1, y1, x2, y2 = line.segment(canvas.view())[0]
    return QPoint(*np.rint([x1 + 0.03 * (x2 - x1), y1 + 0.03 * (y2 - y1)]).astype(int).tolist())


def test_a_lit_mark_has_a_halo_that_follows_it(ui):
    canvas, spotlight = ui.window.stage.canvases["data"], ui.window.spotlight
    ui.window.stage.easing = False
    assert yellowness(canvas, on_the_line(ui)) < 20
    spotlight.light("guide", ["data/fit"])
    assert yellowness(canvas, on_the_line(ui)) > 80
    ui.run_to_end()
    assert yellowness(canvas, on_the_line(ui)) > 80
    spotlight.light("guide", [])
    assert yellowness(canvas, on_the_line(ui)) < 20


def test_a_halo_does_not_hide_a_bar_that_lies_along_the_lit_mark(ui):
    ui.choose_lesson("inner-product")
    ui.window.stage.easing = False
    ui.run_to_end()
    ui.window.spotlight.light("guide", ["vectors/a"])
    beside_the_arrow = ui.pixel("vectors", (2, 1.5)) + QPoint(2, 3)
    colour = ui.window.stage.canvases["vectors"].grab().toImage().pixelColor(beside_the_arrow)
    assert colour.green() > max(colour.red(), colour.blue()) + 20


def test_a_terms_light_stands_in_for_the_guides(ui):
    window = ui.window
    window.spotlight.light("guide", ["button/play", "surface", "no-such-plot", "setting/no_such_setting"])
    guides = {window.transport.play, window.stage.canvases["surface"]}
    assert ringed(ui) == guides
    window.spotlight.light("term", ["setting/eta"])
    assert ringed(ui) == {window.strip.rows["eta"].body}
    window.spotlight.light("term", [])
    assert ringed(ui) == guides


def test_a_setting_behind_more_lights_more_and_then_its_row(ui):
    window = ui.window
    window.spotlight.light("guide", ["setting/m"])
    assert ringed(ui) == {window.strip.more}
    row = ui.row("m")
    assert ringed(ui) == {window.strip.more, row.name, row.body}
    ui.choose_lesson("pca")
    assert not ringed(ui)


def test_a_ring_follows_its_widget_and_a_panel_behind_a_tab_lights_the_tab(ui):
    window, side = ui.window, ui.window.explanation
    window.spotlight.light("guide", ["panel/history"])
    assert ringed(ui) == {side.tabs.buttons["History"]}
    ui.tab("History")
    window.resize(1200, 700)
    ui.settle()
    (ring,) = window.spotlight.rings.values()
    assert ring.geometry().center() == QRect(side.history.mapTo(window, QPoint()), side.history.size()).center()
