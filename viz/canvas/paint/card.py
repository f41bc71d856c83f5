"""The card that a plot lies on, with its title, note, legend and hint."""

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PyQt6.QtCore import QLineF, QRectF, Qt
from PyQt6.QtGui import QFont, QPainter

from viz.canvas.paint.direction import isolated
from viz.canvas.paint.drawing import draw_marker, polygon
from viz.canvas.paint.fitting import WRAP, fitting_font, shortened, unbroken, width_of, wrapped_size
from viz.canvas.paint.passages import Passage, on_line, wrapped
from viz.canvas.paint.view import View
from viz.canvas.plot import Key, Plot
from viz.canvas.style import MUTED, PAPER, TEXT, Style

PAD = 14

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_TOP, _TITLE_ROW, _LEGEND_ROW = 7, 25, 17
_SYMBOL, _BETWEEN_KEYS, _MOST_LEGEND_ROWS = 18, 11, 4
_HINT_SIZE, _HINT_INDENT = 11, 14
_LEAST_FOR_EXTRA_ROWS = 170  # on a shorter card, a hint or a long note would leave the plot no room
_NOTE_SIZES = (12, 11, 10)
_POINTER = np.array([(0, 0), (0, 10), (2.6, 7.7), (4.4, 11.4), (6, 10.6), (4.3, 7), (7.6, 7)])
_ARROW = np.array([(0, -1), (7, -1), (7, -4), (14, 0), (7, 4), (7, 1), (0, 1)])


class _Entry(NamedTuple):
    key: Key
    text: str
    box: QRectF  # of its symbol and text


class Card(NamedTuple):
    """Where the words go, from the card's top left corner. No number on show has any say in it."""

    title: str
    title_font: QFont
    title_box: QRectF
    entries: tuple[_Entry, ...]
    note_places: tuple[QRectF, ...]  # in order of preference
    head: float  # the height of all of those
    foot: float  # and of the hint


def card_of(plot: Plot, rect: QRectF, style: Style) -> Card:
    tall = rect.height() >= _LEAST_FOR_EXTRA_ROWS * style.scale
    extras = (plot.longest_note, plot.hint) if tall else ("", "")
    return _card((plot.title, plot.brief), plot.legend, plot.undrawn, extras, rect.width(), style, style.font())


@lru_cache(maxsize=256)
def _card(
    titles: tuple[str, str],
    legend: tuple[Key, ...],
    undrawn: frozenset[str],
    extras: tuple[str, str],
    width: float,
    style: Style,
    typeface: QFont,
) -> Card:
    (title, brief), (longest_note, hint), unit = titles, extras, style.scale
    room = max(width - 2 * PAD * unit, 40)
    font, height = fitting_font(title, room, style, (14, 13, 12), bold=True), _TITLE_ROW * unit
    if brief and width_of(title, font) > 1.7 * room:
        title = brief
    if width_of(title, font) > room:
        title = shortened(unbroken(title), font, 1.7 * room)
        height = wrapped_size(title, font, room)[1] + 8 * unit
    title_box = QRectF(PAD * unit, _TOP * unit, room, height)
    entries = _entries(legend, title_box, style, briefly=False)
    if briefly := bool(entries) and entries[-1].box.top() > title_box.bottom() + 1.5 * _LEGEND_ROW * unit:
        entries = _entries(legend, title_box, style, briefly)
    bottom = (entries[-1].box if entries else title_box).bottom()
    places = _row_ends(title_box, width_of(title, font), entries, 10 * unit)
    if longest_note and not any(_fits(longest_note, style.font(_NOTE_SIZES[-1]), place) for place in places):
        rows = QRectF(title_box.left(), bottom, room, wrapped_size(_in_parts(longest_note), style.font(12), room)[1])
        places, bottom = (rows,), rows.bottom()
    foot = wrapped_size(hint, style.font(_HINT_SIZE), room - _HINT_INDENT * unit)[1] + 3 * unit if hint else 0.0
    # Room is kept for every entry, so that the axes hold still, but those on show close up.
    drawn = _entries([entry.key for entry in entries if entry.key.text not in undrawn], title_box, style, briefly)
    return Card(isolated(title), font, title_box, drawn, places, bottom + 6 * unit, foot)


def _row_ends(title_box: QRectF, title_width: float, entries: tuple[_Entry, ...], gap: float) -> tuple[QRectF, ...]:
    """What is left of the title's row, and of the legend's last."""
    after_title = title_box.adjusted(title_width + gap, 0, 0, 0)
    if not entries:
        return (after_title,)
    last = entries[-1].box
    return after_title, QRectF(last.right() + gap, last.top(), title_box.right() - last.right() - gap, last.height())


def _entries(legend: Sequence[Key], under: QRectF, style: Style, briefly: bool) -> tuple[_Entry, ...]:
    """In as many rows as they need, within reason."""
    unit, font = style.scale, style.font(12)
    entries, x, row = [], under.left(), 0
    for key in legend:
        whole = key.brief if briefly and key.brief else key.text
        text = shortened(whole, font, under.width() - _SYMBOL * unit)
        width = _SYMBOL * unit + width_of(text, font)
        if x + width > under.right() and x > under.left():
            x, row = under.left(), row + 1
        if row == _MOST_LEGEND_ROWS:
            break
        entries.append(
            _Entry(key, text, QRectF(x, under.bottom() + row * _LEGEND_ROW * unit, width, _LEGEND_ROW * unit))
        )
        x += width + _BETWEEN_KEYS * unit
    return tuple(entries)


def legend_boxes(rect: QRectF, plot: Plot, style: Style) -> list[tuple[Key, QRectF]]:
    """Each key, with the box of its symbol and text."""
    return [(key, box.translated(rect.topLeft())) for key, _, box in card_of(plot, rect, style).entries]


def heading_passages(rect: QRectF, plot: Plot, style: Style) -> list[Passage]:
    """The title, the legend, and the note if it is beside them."""
    card, font = card_of(plot, rect, style), style.font(12)
    passages = [wrapped(card.title, card.title_font, card.title_box.translated(rect.topLeft()))]
    for _, text, box in card.entries:
        passages.append(on_line(text, font, box.translated(rect.left() + _SYMBOL * style.scale, rect.top())))
    if plot.note and (place := note_beside_heading(rect, plot, style)) and width_of(plot.note, font) <= place.width():
        passages.append(on_line(plot.note, font, place, Qt.AlignmentFlag.AlignRight))
    return passages


def draw_paper(painter: QPainter, rect: QRectF, style: Style) -> None:
    """A rounded rectangle. Only its ends are smoothed, since a plain fill is many times quicker."""
    card, radius = rect.adjusted(0.5, 0.5, -0.5, -0.5), 9 * style.scale
    reach = 2 * radius + 2
    painter.setPen(style.pen("edge", 1 / style.scale))
    painter.setBrush(style.colour(PAPER))
    painter.drawRoundedRect(QRectF(card.left(), card.top(), card.width(), reach), radius, radius)
    painter.drawRoundedRect(QRectF(card.left(), card.bottom() - reach, card.width(), reach), radius, radius)
    middle = rect.adjusted(0, round(radius) + 1, 0, -round(radius) - 1).toRect()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # or a scaled screen would show the seams
    painter.fillRect(middle, style.colour("edge"))
    painter.fillRect(middle.adjusted(1, 0, -1, 0), style.colour(PAPER))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)


def draw_words(painter: QPainter, rect: QRectF, plot: Plot, style: Style) -> None:
    """All but the note, which changes with every step."""
    card = card_of(plot, rect, style)
    painter.setFont(card.title_font)
    painter.setPen(style.colour(TEXT))
    painter.drawText(card.title_box.translated(rect.topLeft()), _LEFT | WRAP, card.title)
    painter.setFont(style.font(12))
    for key, text, box in card.entries:
        _draw_entry(painter, box.translated(rect.topLeft()), key, text, style)
    if card.foot and not plot.hint_hidden:
        _draw_hint(painter, rect, plot.hint, card.foot, style)


def _draw_entry(painter: QPainter, box: QRectF, key: Key, text: str, style: Style) -> None:
    unit, x, y = style.scale, box.left(), box.center().y()
    if key.symbol in ("line", "dashed"):
        painter.setPen(style.pen(key.ink, 2 if key.symbol == "line" else 1.1, dashed=key.symbol == "dashed"))
        painter.drawLine(QLineF(x, y, x + 14 * unit, y))
    elif key.symbol == "dotted":
        painter.setPen(style.pen(key.ink, 2))
        painter.drawLines([QLineF(x + start * unit, y, x + (start + 3) * unit, y) for start in (0, 5.5, 11)])
    elif key.symbol == "arrow":
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(style.colour(key.ink))
        painter.drawPolygon(polygon(unit * _ARROW + (x, y)))
    else:
        draw_marker(painter, style, x + 8 * unit, y, key.symbol, 9, key.ink, key.alpha, rim=None)
    painter.setPen(style.colour(MUTED))
    painter.drawText(box.adjusted(_SYMBOL * unit, 0, 2, 0), _LEFT, text)


def _draw_hint(painter: QPainter, rect: QRectF, hint: str, height: float, style: Style) -> None:
    unit = style.scale
    left, top = rect.left() + PAD * unit, rect.bottom() - height - 4 * unit
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(style.colour(MUTED, 0.7))
    painter.drawPolygon(polygon(unit * _POINTER + (left, top + 1.5 * unit)))
    painter.setFont(style.font(_HINT_SIZE))
    painter.setPen(style.colour(MUTED))
    painter.drawText(
        QRectF(left + _HINT_INDENT * unit, top, rect.width() - (2 * PAD + _HINT_INDENT) * unit, height),
        WRAP,
        isolated(hint),
    )


def note_beside_heading(rect: QRectF, plot: Plot, style: Style) -> QRectF | None:
    """The first place above the axes that has room for it, in the largest type that any has room for."""
    places = card_of(plot, rect, style).note_places
    fitting = (box for size in _NOTE_SIZES for box in places if _fits(plot.note, style.font(size), box))
    return next((box.translated(rect.topLeft()) for box in fitting), None)


def _fits(note: str, font: QFont, box: QRectF) -> bool:
    if width_of(note, font) <= box.width():
        return True
    width, height = wrapped_size(_in_parts(note), font, max(box.width(), 1))
    return width <= box.width() and height <= box.height()


def note_on_plot(plot: Plot, view: View) -> QRectF:
    """In the top right corner, inside the axes."""
    unit, area = view.style.scale, view.area
    if view.switch:
        area = area.adjusted(0, view.switch.height() + 6 * unit, 0, 0)
    width, height = wrapped_size(_in_parts(plot.note), view.style.font(12), area.width() - 8 * unit)
    width = math.ceil(width) + 1
    return QRectF(area.right() - width - 3 * unit, area.top() + unit, width, height)


def draw_note(painter: QPainter, box: QRectF, note: str, view: View) -> None:
    style = view.style
    if view.area.intersects(box):
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(style.colour(PAPER, 0.8))
        painter.drawRoundedRect(box.adjusted(-3, -1, 3, 1), 4, 4)
    fonts = [style.font(size) for size in _NOTE_SIZES]
    font = next((font for font in fonts if _fits(note, font, box)), fonts[0])
    if width_of(note, font) > box.width():
        note = _in_parts(note)
    painter.setFont(font)
    painter.setPen(style.colour(MUTED))
    painter.drawText(box, _RIGHT | WRAP, isolated(note))


def _in_parts(note: str) -> str:
    """So that it wraps between its values, and not between one and its name."""
    return re.sub("(?<=[:,−+]) | (?=[−+] )", "\u00a0", unbroken(note))
