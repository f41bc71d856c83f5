"""One frame of a surface being turned, with its axes and a path, against matplotlib's `plot_surface`."""

from statistics import median
from time import perf_counter

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage, QPainter

from tests.benchmarks.rig import APP  # noqa: F401
from viz.canvas.marks.terrain import terrain
from viz.canvas.paint.painter import PlotPainter
from viz.canvas.plot import Axis, Camera
from viz.canvas.style import Style
from viz.kit.plots.surface import surface_plot

WIDTH, HEIGHT, ELEVATION = 700, 620, 34
CONTOURS = 10.0 * np.sinh(np.arange(1, 11) / 2)  # as many as ours, at about the same heights
TURNS = range(5, 360, 9)
X, Y = Axis("x", -5, 5), Axis("y", -5, 5)
PATH = np.array([-0.5, 4.8]) + (1 - 0.9 ** np.arange(40))[:, None] * (-2.3, -1.7)


def himmelblau(x, y):
    return (x * x + y - 11) ** 2 + (x + y * y - 7) ** 2


def ours(ratio):
    plot = surface_plot(
        "Himmelblau", x=X, y=Y, equal=True, contours=terrain(himmelblau, X, Y, "himmelblau"), path=tuple(PATH.T),
        here=(PATH[-1], "(x, y)"), best=((3, 2), "lowest"), arrows=[], drag=lambda x, y: {},
    )  # fmt: skip
    image, rect, plotter = (
        QImage(WIDTH * ratio, HEIGHT * ratio, QImage.Format.Format_RGB32),
        QRectF(0, 0, WIDTH, HEIGHT),
        PlotPainter(),
    )
    image.setDevicePixelRatio(ratio)

    def draw(turn):
        camera = Camera(turn, ELEVATION)
        view = plotter.view(rect, plot, Style(), camera=camera, pixel_ratio=ratio, live=True, sliding=True)
        with QPainter(image) as painter:
            plotter.paint(painter, rect, plot, view)

    return draw


def theirs(ratio, contours):
    """At its default of 50×50 faces."""
    figure = Figure((WIDTH / 100, HEIGHT / 100), dpi=100 * ratio)
    canvas, axes = FigureCanvasAgg(figure), figure.add_axes((0, 0, 1, 1), projection="3d")
    x, y = np.meshgrid(np.linspace(X.low, X.high, 51), np.linspace(Y.low, Y.high, 51))
    axes.plot_surface(x, y, himmelblau(x, y), cmap="Blues")
    if contours:
        axes.contour(x, y, himmelblau(x, y), levels=CONTOURS, colors="navy", linewidths=0.6)
    axes.plot(*PATH.T, himmelblau(*PATH.T))
    axes.set(xlabel="x", ylabel="y", zlabel="loss")

    def draw(turn):
        axes.view_init(ELEVATION, turn)
        canvas.draw()

    return draw


def milliseconds(draw, clock):
    times = []
    for turn in TURNS:
        began = clock()
        draw(turn)
        times.append(1000 * (clock() - began))
    return median(times)


def measure(clock=perf_counter):
    rows = []
    for ratio, where in ((1, ""), (2, ", pixel ratio 2")):
        bare, contoured = (milliseconds(theirs(ratio, contours), clock) for contours in (False, True))
        mine = milliseconds(ours(ratio), clock)
        measured = f"{bare / mine:.1f}× ({mine:.1f} against {bare:.1f} ms)"
        measured += f"; {contoured / mine:.1f}× if it draws contours too"
        rows.append((f"Turn a 3-D surface, {WIDTH}×{HEIGHT}{where}", "10× plot_surface", measured))
    return rows
