"""A plot's grid, the labels of its ticks, and its axes' titles."""

from collections.abc import Iterator
from itertools import pairwise

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QPainter, QTransform

from viz.canvas.paint.card import PAD
from viz.canvas.paint.direction import isolated
from viz.canvas.paint.fitting import abbreviated, fitting_font, shortened, width_of
from viz.canvas.paint.passages import Passage, Title
from viz.canvas.paint.ticks import Ticks, ticks
from viz.canvas.paint.view import Staged, View
from viz.canvas.plot import Axis, Plot
from viz.canvas.style import MUTED, Style

_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter
_SIZES = (12, 11, 10, 9)
_WIDEST_NAMES = 130


def left_margin(axis: Axis, style: Style) -> float:
    """The room for the upright axis. It does not depend on the numbers shown."""
    if not axis.shown:
        return PAD * style.scale
    margin = 50 * style.scale
    if axis.names:
        widest = width_of(max(axis.names, key=len), style.font(12))
        margin = min(26 * style.scale + widest, _WIDEST_NAMES * style.scale)
    return margin + 14 * style.scale if axis.title else margin


def draw_axes(painter: QPainter, rect: QRectF, plot: Plot, view: View) -> None:
    style, area, unit = view.style, view.area, view.style.scale
    across, up = _both_ticks(plot, view)
    xs, ys = view.across(across.values).tolist(), view.up(up.values).tolist()
    grid, thickness = style.colour("grid"), max(1, round(unit))
    for x in () if plot.x.names else xs:
        painter.fillRect(int(x), int(area.top()), thickness, int(area.height()), grid)
    for y in () if plot.y.names else ys:
        painter.fillRect(int(area.left()), int(y), int(area.width()), thickness, grid)
    painter.setPen(style.colour(MUTED))
    _label_across(painter, rect, view, list(zip(xs, across.labels, strict=True)), named=bool(plot.x.names))
    title_width = 18 if up.unit else 2
    if plot.y.title:
        title_width = 23
    _label_up(painter, rect.left() + title_width * unit, view, list(zip(ys, up.labels, strict=True)))
    for title in _titles(rect, plot, view, (across, up)):
        painter.save()
        painter.setTransform(title.turn, combine=True)
        painter.setFont(title.font)
        painter.drawText(title.box, _CENTRE, isolated(title.text))
        painter.restore()


def title_passages(rect: QRectF, plot: Plot, view: View) -> list[Passage]:
    titles = view.titles(plot) if isinstance(view, Staged) else _titles(rect, plot, view, _both_ticks(plot, view))
    return [title.passage() for title in titles]


def _titles(rect: QRectF, plot: Plot, view: View, both: tuple[Ticks, Ticks]) -> Iterator[Title]:
    (across, up), style, area, unit = both, view.style, view.area, view.style.scale
    if plot.x.shown:
        row = QRectF(rect.left() + 6 * unit, area.bottom() + 20 * unit, rect.width() - 12 * unit, 18 * unit)
        yield _title(QTransform(), row, area.center().x(), f"{plot.x.title}  {across.unit}".strip(), style)
    if plot.y.shown:
        turn = QTransform().translate(rect.left() + (6 if plot.y.title else 2) * unit, area.bottom()).rotate(-90)
        row = QRectF(-36 * unit, 0, area.height() + 38 * unit, 18 * unit)
        yield _title(turn, row, area.height() / 2, f"{plot.y.title}  {up.unit}".strip(), style)


def _both_ticks(plot: Plot, view: View) -> tuple[Ticks, Ticks]:
    area, unit = view.area, view.style.scale
    across = _ticks(plot.x, view.ranges[:2], area.width() / 56 / unit)
    spacing = 34 if plot.small else 40
    if plot.y.names:  # a row without its name says nothing, so they are packed closely
        spacing = 21
    up = _ticks(plot.y, view.ranges[2:], area.height() / spacing / unit)
    return across, up


def _ticks(axis: Axis, span: tuple[float, float], room: float) -> Ticks:
    found = ticks(axis, *span, max(3, int(room)))
    return found if len(found.values) > 1 else ticks(axis, *span, 5)  # one tick gives no scale


def _label_across(painter: QPainter, rect: QRectF, view: View, labels: list[tuple[float, str]], named: bool) -> None:
    """Crowded names are set smaller. Of crowded numbers, some are left out."""
    style, unit = view.style, view.style.scale
    font = style.font(12)
    if named and labels:
        slot = min((far[0] - near[0] for near, far in pairwise(labels)), default=view.area.width()) - 3 * unit
        font = fitting_font(
            max((text for _, text in labels), key=lambda text: width_of(text, font)), slot, style, _SIZES
        )
        places, names = zip(*labels, strict=True)
        labels = list(zip(places, abbreviated(names, font, slot), strict=True))
    painter.setFont(font)
    clear_from = rect.left()
    for x, text in labels:
        width = width_of(text, font)
        left = min(x - width / 2, rect.right() - 3 * unit - width)
        if named or left >= clear_from:
            painter.drawText(
                QRectF(left - 1, view.area.bottom() + 3 * unit, width + 2, 18 * unit), _CENTRE, isolated(text)
            )
            clear_from = left + width + 4 * unit


def _label_up(painter: QPainter, left: float, view: View, labels: list[tuple[float, str]]) -> None:
    """Long ones are set smaller, to stay clear of the axis's title."""
    style, unit = view.style, view.style.scale
    room = view.area.left() - left - 6 * unit
    widest = max((text for _, text in labels), key=lambda text: width_of(text, style.font(12)), default="")
    slot = min((abs(far[0] - near[0]) for near, far in pairwise(labels)), default=view.area.height())
    sizes = tuple(size for size in _SIZES if size * unit <= slot)
    font = fitting_font(widest, room, style, (*sizes, 8))
    painter.setFont(font)
    last = -1e9
    for y, text in labels:
        if abs(y - last) >= font.pixelSize():
            painter.drawText(QRectF(left, y - 10 * unit, room, 20 * unit), _RIGHT, shortened(text, font, room))
            last = y


def _title(turn: QTransform, row: QRectF, middle: float, text: str, style: Style) -> Title:
    """As near to the middle of its axis as the row allows."""
    font = fitting_font(text, row.width(), style, _SIZES)
    text = shortened(text, font, row.width())
    width = width_of(text, font)
    left = min(max(middle - width / 2, row.left()), row.right() - width)
    return Title(text, font, QRectF(left - 1, row.top(), width + 2, row.height()), turn)
