"""Labels stay apart, and formulas take the theme's colours."""

from itertools import combinations

import pytest
from PyQt6.QtCore import QRectF, Qt, QTextBoundaryFinder
from PyQt6.QtGui import QImage, QPainter

from viz.canvas.marks.shapes import Arrow, Marker, Text
from viz.canvas.paint.fitting import abbreviated, unbroken
from viz.canvas.paint.painter import PlotPainter
from viz.canvas.paint.typeset import picture
from viz.canvas.plot import Axis, Plot
from viz.canvas.style import Style

pytestmark = pytest.mark.usefixtures("qapp")


@pytest.mark.parametrize("tip", [(0.3, 0.2), (0.98, 0.98), (-0.98, 0), (0, -0.98)])
def test_labels_of_one_place_stay_apart_and_inside_the_axes(tip):
    marks = [Arrow((0, 0), tip, "this point"), Arrow((0, 0), tip, "mean of all"), Marker(tip, text="3")]
    axis, rect, plotter = Axis("", -1, 1), QRectF(0, 0, 400, 400), PlotPainter()
    plot = Plot("test", "", x=axis, y=axis, marks=[*marks, Text(tip, "fixed")])
    view, image = plotter.view(rect, plot, Style()), QImage(400, 400, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        plotter.paint(painter, rect, plot, view)
    assert len(view.labels.boxes) == 4
    assert all(view.area.adjusted(-0.01, -0.01, 0.01, 0.01).contains(box) for box in view.labels.boxes)
    assert not any(one.intersects(other) for one, other in combinations(view.labels.boxes, 2))


def test_a_minus_sign_is_set_closer_than_a_subtraction():
    def width(latex):
        return picture(latex, dark=False).viewBoxF().width()

    assert width("a = -2") - width("a = 2") < width("a = b - 2") - width("a = b 2") - 4


def test_nothing_in_a_formula_is_black_in_the_dark_theme():
    image = QImage(200, 200, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.white)
    with QPainter(image) as painter:
        picture(r"\overline{x}", dark=True).render(painter)
    assert 150 < min(image.pixelColor(100, y).lightness() for y in range(200)) < 255


@pytest.mark.parametrize("names", [["Adelie", "Chinstrap", "Gentoo"], ["class 1", "class 2", "class 3"]])
def test_names_with_hardly_any_room_can_still_be_told_apart(names):
    short = abbreviated(names, Style().font(9), 15)
    assert len(set(short)) == 3 and all(part in name for part, name in zip(short, names, strict=True))


def test_a_line_does_not_break_inside_a_product_or_a_quotient():
    assert unbroken("It is 5 × 3.4 ÷ 2 now").split(" ") == ["It", "is", "5\u00a0×\u00a03.4\u00a0÷\u00a02", "now"]


def test_a_line_does_not_break_at_the_minus_in_a_bracket_of_code():
    text = unbroken("Use (x - old).sum()")
    breaks = QTextBoundaryFinder(QTextBoundaryFinder.BoundaryType.Line, text)
    assert breaks.toNextBoundary() == len("Use ") and breaks.toNextBoundary() > text.index(")")
