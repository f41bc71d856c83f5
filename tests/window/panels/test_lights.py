"""A confusion matrix's cells light their points, and the threshold moves them between cells."""

import numpy as np

from tests.setups import preset

MISSED = 0, 0  # the cell of class 1's points that are predicted to be class 0


def ringed(app):
    return {x for mark in app.window.stage.canvases["classes"].extras if mark.key == "lit" for x in mark.x}


def missed(frame):
    X, lesson = frame.program.data.values, frame.program
    p = 1 / (1 + np.exp(-(X @ frame.now.w + frame.now.b)))
    return set(X[(lesson.data.labels == 1) & (p < lesson.threshold), 0])


def test_a_cell_lights_its_points_while_pointed_at_or_between_clicks(app):
    app.open(preset("logistic-regression", "threshold"))
    app.run_to_end()
    cells, before = app.window.stage.canvases["confusion"].viewport(), missed(app.frame)

    def point_at(place):
        app.qtbot.wait(12)
        app.qtbot.mouseMove(cells, app.pixel("confusion", place))

    point_at(MISSED)
    assert ringed(app) == before != set()
    point_at((0, -0.7))
    assert not ringed(app)

    app.click_plot("confusion", MISSED)
    app.drag("sigmoid", (4, 0.5), (4, 0.1))
    assert app.frame.program.threshold == 0.1
    assert ringed(app) == missed(app.frame) < before
    app.click_plot("confusion", MISSED)
    assert not ringed(app)
