import numpy as np
import pytest
from PyQt6.QtCore import QPointF, QRectF
from PyQt6.QtGui import QImage, QPainter

from viz.canvas.marks.shading import Shading
from viz.canvas.paint.view import View
from viz.canvas.style import Style

INKS = "class0", "class1", "class2"


def view_of(ranges=(-2, 2, -2, 2)):
    return View(QRectF(0, 0, 200, 200), ranges, (False, False), Style(), live=True)


def places(mark, view):
    return np.array([view.place(QPointF(*end)) for end in mark.strokes(view).reshape(-1, 2)])


def test_the_boundary_is_where_the_score_is_at_its_level(qapp):
    circle = Shading(lambda at: (at**2).sum(axis=1), INKS[:2], "circle", level=2.25).boundary()
    ends = places(circle, view_of())
    assert np.hypot(*ends.T) == pytest.approx(1.5, abs=0.01)
    assert np.hypot(*(ends[::2] - ends[1::2]).T).sum() == pytest.approx(3 * np.pi, rel=0.01)


def test_three_classes_have_all_three_borders(qapp):
    towards = np.exp(2j * np.pi * (np.arange(3) / 3 + 0.02))
    ends = places(Shading(lambda at: at @ [towards.real, towards.imag], INKS, "fan").boundary(), view_of())
    turns = np.angle(ends[np.hypot(*ends.T) > 1] @ [1, 1j] / towards[0], deg=True)
    assert set(turns.round() % 360) == {60, 180, 300}


def test_each_side_has_its_own_ink_at_any_zoom_and_doubt_has_none(qapp):
    image, view = QImage(200, 200, QImage.Format.Format_ARGB32), view_of((-1, 1, 90, 110))
    image.fill(0)
    with QPainter(image) as painter:
        Shading(lambda at: at[:, 1] - 100, INKS[:2], "level").paint(painter, view)
    for y, ink in ((199, "class0"), (0, "class1")):
        assert image.pixelColor(0, y).hue() == pytest.approx(Style().colour(ink).hue(), abs=3)
    assert image.pixelColor(0, 100).alpha() < image.pixelColor(0, 0).alpha() / 5


def test_easing_that_is_always_cut_short_costs_no_more_as_it_goes_on():
    calls = []

    def model(level):
        def scores(at):
            calls.append(level)
            return np.full(len(at), float(level))

        return Shading(scores, ("class0", "class1"), level)

    shown = model(0)
    for level in range(1, 50):
        shown = model(level).eased_from(shown, 0.8)
    assert shown.scores(np.zeros((1, 2)))[0] == pytest.approx(48.75, abs=0.05)
    assert len(calls) <= 3
