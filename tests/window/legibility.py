"""Finds text that is clipped, elided or overlapping: in widgets, and in whatever they paint for themselves."""

from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from PyQt6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PyQt6.QtGui import QFontMetrics, QFontMetricsF, QImage, QPainter, QPolygonF
from PyQt6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QAbstractSlider,
    QComboBox,
    QLabel,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QPushButton,
    QScrollBar,
    QStyle,
    QStyleOptionButton,
    QStyleOptionComboBox,
    QWidget,
)

from viz.canvas.paint.painter import PlotPainter
from viz.canvas.widget.canvas import PlotCanvas
from viz.window.panels.code_lines import CodeLines
from viz.window.panels.phase_pills import PhasePills
from viz.window.panels.working_view import WorkingView
from viz.window.widgets.slider import Slider

_SLACK = 1.0  # pixels
_PAINTERS = (PlotCanvas, CodeLines, PhasePills, WorkingView, Slider)
_CONTROLS = (QLabel, QAbstractButton, QComboBox, QLineEdit, QAbstractSlider, PlotCanvas, PhasePills)


class Painted(NamedTuple):
    text: str
    ink: QRectF  # in the widget's own pixels
    room: QRectF | None  # what it was clipped to
    outline: QPolygonF  # of its ink, which is less than that rectangle if it slants


class Inspector:
    """It hears of every piece of text that is painted or elided, for as long as the patch lasts."""

    def __init__(self, monkeypatch):
        self._painted, self._elided, self._listening = [], [], False
        self._seen = set()
        draw = QPainter.drawText

        def draw_text(painter, *arguments):
            if self._listening:
                self._painted.append(_painted(painter, arguments))
            else:
                draw(painter, *arguments)

        monkeypatch.setattr(QPainter, "drawText", draw_text)
        for metrics in (QFontMetrics, QFontMetricsF):
            monkeypatch.setattr(metrics, "elidedText", self._watched(metrics.elidedText))

    def _watched(self, elide):
        def elided_text(metrics, text, *arguments):
            if (short := elide(metrics, text, *arguments)) != text:
                self._elided.append(short)
            return short

        return elided_text

    def faults(self, top):
        """In words, for all that shows in a window or a part of one."""
        widgets = [widget for widget in top.findChildren(QWidget) if widget.isVisible()]
        widgets = [widget for widget in widgets if widget.window() is top.window()]
        controls = [each for each in widgets if isinstance(each, _CONTROLS) and not isinstance(each, QScrollBar)]
        found = [fault for widget in widgets if (fault := _too_small(widget))]
        found += [f"{_name(widget)} is cut off by what holds it" for widget in controls if _is_cut_off(widget)]
        found += _overlaps(controls, top)
        for widget in widgets:
            if isinstance(widget, _PAINTERS) and self._is_new(widget):
                found += [f"{_name(widget)}: {fault}" for fault in self._painting_faults(widget)]
        return found

    def _is_new(self, widget):
        """The code and the pills have the same words at step after step, and need only one look."""
        if not isinstance(widget, CodeLines | PhasePills):
            return True
        content = widget.width(), widget.phases if isinstance(widget, PhasePills) else tuple(widget._pieces)
        new = content not in self._seen
        self._seen.add(content)
        return new

    def _painting_faults(self, widget):
        # One pixel is enough to paint on, since the words are judged by where they would have gone.
        self._painted, self._listening, sheet = [], True, QImage(1, 1, QImage.Format.Format_RGB32)
        try:
            if isinstance(widget, PlotCanvas):
                with QPainter(sheet) as painter:
                    view = replace(widget.view(), caches={})  # or kept images would hide their words
                    PlotPainter().paint(painter, QRectF(widget.rect()), widget.plot, view, widget.extras)
            else:
                widget.render(sheet, flags=QWidget.RenderFlag.DrawChildren)
        finally:
            self._listening = False
        words = [each for each in self._painted if each.text.strip()]
        for text, ink, room, _ in words:
            if text in self._elided:
                yield f"“{text}” is elided"
            if not _holds(QRectF(widget.rect()), ink) or (room is not None and not _holds(room, ink)):
                yield f"“{text}” is clipped"
        if not isinstance(widget, CodeLines):  # whose letters are on a grid
            for one, other in combinations(words, 2):
                both = one.outline.intersected(other.outline).boundingRect() if one.ink & other.ink else QRectF()
                if both.width() > 2 * _SLACK and both.height() > 2 * _SLACK:
                    yield f"“{one.text}” overlaps “{other.text}”"


def _painted(painter, arguments):
    *place, text = arguments
    metrics, room = QFontMetricsF(painter.font()), None
    if isinstance(place[0], QRectF | QRect):
        flags = int(place[1]) if len(place) > 1 else 0
        ink = metrics.boundingRect(QRectF(place[0]), flags, text)
        ink.adjust(0, metrics.ascent() - metrics.capHeight(), 0, -metrics.descent() / 2)
        if not flags & Qt.TextFlag.TextDontClip:
            room = QRectF(place[0])
    else:
        ink = metrics.tightBoundingRect(text).translated(QPointF(*place))
    if painter.hasClipping():
        room = painter.clipBoundingRect() if room is None else room & painter.clipBoundingRect()
    to_widget = painter.worldTransform().mapRect
    outline = painter.worldTransform().map(QPolygonF(ink))
    return Painted(text, to_widget(ink), None if room is None else to_widget(room), outline)


def _holds(room, ink):
    return room.adjusted(-_SLACK, -_SLACK, _SLACK, _SLACK).contains(ink)


def _name(widget):
    text = widget.text() if isinstance(widget, QLabel | QAbstractButton) else ""
    return f"{type(widget).__name__} “{(text or widget.accessibleName())[:40]}”"


def _too_small(widget):
    """For its own text."""
    metrics, style = widget.fontMetrics(), widget.style()
    if isinstance(widget, QLabel) and widget.text():
        if widget.wordWrap():
            longest = max(QLabel.text(widget).replace("\n", " ").split(" "), key=len)
            fits = widget.heightForWidth(widget.width()) <= widget.height()
            fits = fits and metrics.horizontalAdvance(longest) <= widget.width()
        else:
            fits = widget.sizeHint().boundedTo(widget.size()) == widget.sizeHint()
    elif isinstance(widget, QPushButton):
        widget.initStyleOption(option := QStyleOptionButton())
        room = style.subElementRect(QStyle.SubElement.SE_PushButtonContents, option, widget)
        needed = metrics.size(Qt.TextFlag.TextShowMnemonic, widget.text())
        fits = needed.width() <= room.width() + _SLACK and needed.height() <= widget.height()
    elif isinstance(widget, QComboBox):
        QComboBox.initStyleOption(widget, option := QStyleOptionComboBox())
        field = QStyle.SubControl.SC_ComboBoxEditField
        room = style.subControlRect(QStyle.ComplexControl.CC_ComboBox, option, field, widget)
        fits = metrics.horizontalAdvance(widget.currentText()) <= room.width() and metrics.height() <= widget.height()
    elif isinstance(widget, QLineEdit):
        # A list or a formula can be of any length, and the caret scrolls through it.
        scrolls = "," in widget.text() or widget.accessibleName() == "f"
        text = widget.placeholderText() if scrolls else widget.text() or widget.placeholderText()
        fits = metrics.horizontalAdvance(text) <= widget.width() - 16 and metrics.height() <= widget.height()
    elif isinstance(widget, QListWidget):
        texts = [widget.item(place).text() for place in range(widget.count())]
        fits = all(metrics.horizontalAdvance(text) <= widget.viewport().width() - 12 for text in texts)
    elif isinstance(widget, QPlainTextEdit):
        fits = not widget.horizontalScrollBar().maximum()
    else:
        fits = True
    return "" if fits else f"{_name(widget)} is too small for its text"


def _is_cut_off(widget):
    """What is above or below the view of a scrolling area can be reached. What is beside it counts as lost."""
    box, holder = widget.rect(), widget
    while not holder.isWindow():
        box.translate(holder.pos())
        holder = holder.parentWidget()
        if isinstance(area := holder.parentWidget(), QAbstractScrollArea) and holder is area.viewport():
            box.setTop(0)
            box.setHeight(min(holder.height(), 1))
        if not box.isEmpty() and not holder.rect().contains(box):
            return True
    return False


def _in_view(widget, top):
    box, holder = QRect(widget.mapTo(top, QPoint()), widget.size()), widget.parentWidget()
    while holder is not top:
        box &= QRect(holder.mapTo(top, QPoint()), holder.size())
        holder = holder.parentWidget()
    return box


def _overlaps(controls, top):
    boxes = [(widget, _in_view(widget, top)) for widget in controls]
    return [
        f"{_name(one)} overlaps {_name(other)}"
        for (one, box), (other, other_box) in combinations(boxes, 2)
        if box.intersects(other_box) and not (one.isAncestorOf(other) or other.isAncestorOf(one))
    ]


def words_on_show(window):
    """All that its visible widgets say, or would say in a tooltip or to a screen reader."""
    names = "text", "plainText", "currentText", "toolTip", "accessibleDescription"
    widgets = [each for each in (window, *window.findChildren(QWidget)) if each.isVisible() and each.window() is window]
    return "\n".join(widget.property(name) or "" for widget in widgets for name in names)
