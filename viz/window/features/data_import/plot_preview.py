"""A plot of the chosen columns, before any lesson has them."""

import numpy as np
from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QStackedWidget

from viz.canvas.marks.points import Points
from viz.canvas.plot import Axis, Plot, spanning
from viz.canvas.style import CLASS_INKS, TEXT
from viz.canvas.widget.canvas import PlotCanvas
from viz.engine.dataset import Dataset
from viz.kit.data.scaling import LARGEST_VALUE
from viz.kit.plots.data import class_looks
from viz.window import theme
from viz.window.widgets.labels import label
from viz.window.widgets.layouts import panel, row

_MOST_KEYS = 5
_BLANK = Plot("preview", "Preview", x=Axis("", 0, 1), y=Axis("", 0, 1), marks=[])


class PlotPreview(QStackedWidget):
    def __init__(self) -> None:
        super().__init__()
        self.canvas = PlotCanvas(_BLANK, theme.current())
        nothing = label("Nothing to plot yet", "muted")
        nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.addWidget(panel(row(nothing), "card"))
        self.addWidget(self.canvas)
        self.setMinimumSize(300, 200)

    def show_data(self, data: Dataset | None) -> None:
        drawable = data is not None and np.abs(data.values[:, :2]).max() <= LARGEST_VALUE
        self.canvas.show_plot(_plot(data) if data is not None and drawable else _BLANK, theme.current())
        self.canvas.reset_view()
        self.setCurrentIndex(int(drawable))


def _plot(data: Dataset) -> Plot:
    count, x = len(data.columns), data.values[:, 0]
    y = data.values[:, 1] if count > 1 else np.arange(1.0, len(x) + 1)
    across = spanning(data.columns[0], x.min(), x.max())
    up = spanning(data.columns[1] if count > 1 else "row", y.min(), y.max())._replace(whole=count == 1)
    looks = class_looks(min(len(data.classes), len(CLASS_INKS)))
    classes = None if data.labels is None else (data.labels % len(looks)).astype(np.uint8)
    named = data.classes if len(data.classes) <= _MOST_KEYS else ()
    note = f"the first 2 of {count:,} columns" if count > 2 else ""
    if len(data.classes) > _MOST_KEYS:
        note = f"{len(data.classes):,} classes"
    points = Points(x, y, classes, looks, names=named, ink=TEXT)
    return Plot("preview", "Preview", x=across, y=up, marks=[points], note=note)
