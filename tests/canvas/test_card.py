"""A plot's legend, and the edges of its card."""

import math

import numpy as np
import pytest
from PyQt6.QtCore import QRectF
from PyQt6.QtGui import QImage, QPainter

from tests.setups import first_frames, preset
from viz.canvas.marks.shapes import Marker
from viz.canvas.paint.card import legend_boxes
from viz.canvas.paint.drawing import hollow
from viz.canvas.paint.painter import PlotPainter, area_of
from viz.canvas.plot import Axis, Legend, Plot
from viz.canvas.style import CHANGE, MODEL, Style
from viz.export.film import pixels_of
from viz.lessons.registry import LESSONS
from viz.runs.plots import plots_of

RECT = QRectF(0, 0, 301, 203)


def plot_of(*marks):
    return Plot("key", "Title", x=Axis("x", 0, 1), y=Axis("y", 0, 1), marks=marks)


def on_screen(plot, ratio=1.0, paints=1):
    """Over black, as a window's own pixels may be."""
    image = QImage(math.ceil(RECT.width() * ratio), math.ceil(RECT.height() * ratio), QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(ratio)
    artist = PlotPainter()
    for _ in range(paints):
        image.fill(0)
        with QPainter(image) as painter:
            artist.paint(painter, RECT, plot, artist.view(RECT, plot, Style(), pixel_ratio=ratio, live=True))
    return np.dstack([(pixels_of(image) >> shift) & 255 for shift in (0, 8, 16)])


@pytest.mark.parametrize("ratio", [1.25, 1.5, 1.75])
@pytest.mark.parametrize("paints", [1, 2])  # the second is from a kept image
def test_no_edge_is_dark_on_a_scaled_screen(qapp, ratio, paints):
    pixels = on_screen(plot_of(), ratio, paints)
    assert min(edge.min() for edge in (pixels[:2], pixels[-2:], pixels[:, :2], pixels[:, -2:])) > 200


def test_a_hidden_marks_entry_goes_and_the_axes_hold_still(qapp):
    shown, hidden = (
        plot_of(Marker((0.5, 0.5), ink=MODEL, label="first"), Legend(ink=CHANGE, label="second", hidden=hide))
        for hide in (False, True)
    )
    assert area_of(RECT, shown, Style()) == area_of(RECT, hidden, Style())
    with_it, without = on_screen(shown), on_screen(hidden)
    differs = (with_it != without).any(axis=2)
    assert differs.any() and (without[differs] == 255).all()


def test_the_entries_on_show_close_up(qapp):
    first, last = Marker((0, 0), label="first"), Marker((1, 1), label="last")
    gapped = plot_of(first, Marker((0, 1), label="between", hidden=True), last)
    assert legend_boxes(RECT, gapped, Style()) == legend_boxes(RECT, plot_of(first, last), Style())


def test_what_a_question_hides_leaves_the_legend_too():
    plot = plot_of(Marker((0, 0), label="wrong", gives_away="answer"))
    assert (plot.undrawn, plot.without("answer").undrawn) == (set(), {"wrong"})


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_entry_on_show_has_the_colour_of_something_that_is_drawn(qapp, lesson):
    for frame in first_frames(preset(lesson), 8):
        for plot in plots_of([frame]):
            drawn = [mark for mark in plot.marks if not isinstance(mark, Legend)]
            inks = {mark.ink for mark in drawn} | {ink for mark in drawn for ink, _ in getattr(mark, "looks", ())}
            inks |= {getattr(mark, name, None) for mark in drawn for name in ("rim", "negative_ink")}
            coloured = [key for key in plot.legend if key.symbol != hollow("circle")]  # held out, in any class's colour
            strays = [key.text for key in coloured if key.text not in plot.undrawn and key.ink not in inks]
            assert strays == [], (plot.key, frame.phase)
