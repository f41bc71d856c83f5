"""Recolouring and painting every point, against blitted matplotlib in the same size of Qt widget."""

from statistics import median
from time import perf_counter

import numpy as np

from tests.benchmarks.rig import APP, wait
from viz.canvas.marks.points import Points, point_size
from viz.canvas.plot import Axis, Plot
from viz.canvas.style import Style, class_ink, class_shape
from viz.canvas.widget.canvas import PlotCanvas

TARGETS = {100: 1, 10_000: 4, 100_000: 10, 1_000_000: 40}
SIZE = 1100, 800


def milliseconds(widget, show, colourings):
    widget.resize(*SIZE)
    widget.show()
    wait(0.6)
    times = []
    for classes in colourings:
        began = perf_counter()
        show(classes)
        APP.processEvents()
        times.append(perf_counter() - began)
    widget.close()
    return 1000 * median(times)


def ours(x, y, colourings):
    looks = tuple((class_ink(number), class_shape(number)) for number in range(3))

    def plot(classes):
        return Plot("points", "Points", x=Axis("x", -5, 5), y=Axis("y", -5, 5), marks=[Points(x, y, classes, looks)])

    canvas = PlotCanvas(plot(colourings[-1]), Style())
    return milliseconds(canvas, lambda classes: canvas.show_plot(plot(classes), Style()), colourings)


def matplotlibs(x, y, colourings):
    """Its quickest way: one line of markers for each class, blitted over a saved background."""
    from matplotlib.backends.backend_qtagg import FigureCanvasQTAgg
    from matplotlib.figure import Figure

    canvas = FigureCanvasQTAgg(Figure())
    axes = canvas.figure.add_subplot(xlim=(-5, 5), ylim=(-5, 5))
    size = point_size(len(x)) * 0.72 if len(x) <= 20_000 else 1  # pixels to points
    lines = [axes.plot([], [], marker, markersize=size, markeredgewidth=0, animated=True)[0] for marker in "o^s"]
    background = []

    def show(classes):
        if not background:
            background.append(canvas.copy_from_bbox(axes.bbox))
        canvas.restore_region(background[0])
        for number, line in enumerate(lines):
            line.set_data(x[classes == number], y[classes == number])
            axes.draw_artist(line)
        canvas.blit(axes.bbox)

    return milliseconds(canvas, show, colourings)


def measure():
    rows, draws = [], np.random.default_rng(77)
    for n, target in TARGETS.items():
        x, y = draws.normal(0, 1.5, (2, n))
        colourings = [((np.arctan2(y, x) / (2 * np.pi) + turn / 21) % 1 * 3).astype(np.uint8) for turn in range(21)]
        own, peer = ours(x, y, colourings), matplotlibs(x, y, colourings)
        measured = f"{peer / own:.1f}× ({own:.1f} against {peer:.1f} ms)"
        rows.append((f"Recolour and paint {n:,} points", f"{target}× blitted matplotlib", measured))
    return rows
