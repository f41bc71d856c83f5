"""In the window, awkward data is drawn in view, or else refused in the import dialog."""

import numpy as np
import pytest

from tests.awkward import POINTS, csv_of
from tests.lessons.test_awkward_data import REFUSED
from tests.window.tables import finish, go_to, paste, use
from viz.canvas.marks.points import data_points


@pytest.mark.parametrize("painting", [True])
@pytest.mark.parametrize("lesson", ["gradient-descent", "perceptron", "kmeans"])
def test_awkward_data_is_drawn_or_refused(ui, no_run_ahead, lesson):
    go_to(ui, lesson)
    for case in ("one point", "huge constant y", "unlike scales", "large offset", "near 1e300", "vertical boundary"):
        dialog = paste(ui, csv_of(POINTS[case]))
        if case in REFUSED[lesson]:
            assert REFUSED[lesson][case] in dialog.problem.text()
            ui.click(dialog.cancel)
            finish(ui)
            continue
        use(ui, dialog)
        if ui.message.startswith("That dropped the table"):  # the one before
            ui.press("Esc")
        ui.press("Shift+Right", "Right")
        ui.window.grab()
        canvas = next(iter(canvas for canvas in ui.window.stage.canvases.values() if canvas.plot.data))
        points, view = data_points(canvas.plot), canvas.view()
        pixels = view.pixels(np.column_stack([points.x, points.y]))
        assert view.inside(pixels, margin=0).all()
        assert np.ptp(pixels[:, 0]) > view.area.width() / 4
        assert not ui.message
