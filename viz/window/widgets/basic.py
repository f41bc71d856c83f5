"""Small widgets in steplab's look. A mouse click never takes the focus, so the transport's keys keep working."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import numpy as np
from PyQt6.QtCore import QEvent, QPoint, QPointF, QRectF, QSize, Qt
from PyQt6.QtGui import QPainter, QPaintEvent, QWheelEvent
from PyQt6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from viz.canvas.paint.drawing import polygon
from viz.canvas.style import MODEL, MUTED, PAPER, TEXT
from viz.window import theme

W = TypeVar("W", bound=QWidget)
Part = QWidget | QLayout | None  # None stretches

# Polygons in a square from −10 to 10.
_ICONS: dict[str, list[list[tuple[float, float]]]] = {
    "play": [[(-6, -9), (10, 0), (-6, 9)]],
    "pause": [[(-7, -8), (-2, -8), (-2, 8), (-7, 8)], [(2, -8), (7, -8), (7, 8), (2, 8)]],
    "back": [[(5, -7), (-6, 0), (5, 7)]],
    "on": [[(-5, -7), (6, 0), (-5, 7)]],
    "back twice": [[(0, -6), (-9, 0), (0, 6)], [(8, -6), (-1, 0), (8, 6)]],
    "on twice": [[(0, -6), (9, 0), (0, 6)], [(-8, -6), (1, 0), (-8, 6)]],
    "start": [[(-7, -7), (-4.5, -7), (-4.5, 7), (-7, 7)], [(7, -7), (-4, 0), (7, 7)]],
    "end": [[(7, -7), (4.5, -7), (4.5, 7), (7, 7)], [(-7, -7), (4, 0), (-7, 7)]],
}


def styled(widget: W, kind: str) -> W:
    """`kind` picks a look from resources/theme.qss."""
    widget.setProperty("kind", kind)
    return widget


def label(text: str = "", kind: str = "", wrap: bool = False) -> QLabel:
    """Always plain text, so that a column called <b>x</b> stays as it is."""
    widget = styled(QLabel(), kind)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    if wrap:
        widget.setSizePolicy(QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred))
        widget.setWordWrap(True)
    return widget


def button(text: str, clicked: Callable[[], object] | None = None, kind: str = "", tip: str = "") -> QPushButton:
    widget = styled(QPushButton(text.replace("&", "&&")), kind)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setToolTip(tip)
    if clicked:
        widget.clicked.connect(lambda: clicked())
    return widget


def row(*parts: Part, spacing: int = 8, margins: Sequence[int] = (0, 0, 0, 0)) -> QBoxLayout:
    return _fill(QHBoxLayout(), parts, spacing, margins)


def column(*parts: Part, spacing: int = 8, margins: Sequence[int] = (0, 0, 0, 0)) -> QBoxLayout:
    return _fill(QVBoxLayout(), parts, spacing, margins)


def panel(layout: QLayout, kind: str = "") -> QFrame:
    frame = styled(QFrame(), kind)
    frame.setLayout(layout)
    return frame


def scrolling(content: QWidget, name: str = "") -> QScrollArea:
    """With a name, Tab stops at it, so that the keys can scroll what has no controls of its own."""
    area = QScrollArea()
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setAccessibleName(name)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus if name else Qt.FocusPolicy.NoFocus)
    return area


def copy_text(text: str) -> None:
    if clipboard := QApplication.clipboard():
        clipboard.setText(text)


def clear(layout: QLayout) -> None:
    while layout.count() and (item := layout.takeAt(0)):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := item.layout():
            clear(inner)


def _fill(layout: QBoxLayout, parts: Sequence[Part], spacing: int, margins: Sequence[int]) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*margins)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


class IconButton(QAbstractButton):
    def __init__(self, shape: str, size: int = 32, filled: bool = False) -> None:
        super().__init__()
        self.shape, self._filled = shape, filled
        self.setFixedSize(size, size)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style, radius = theme.current(), self.width() / 2 - 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(QRectF(self.rect()).center())
            painter.setPen(Qt.PenStyle.NoPen)
            hovered = self.underMouse() and self.isEnabled()
            painter.setBrush(style.colour(MODEL, 1 - 0.12 * hovered) if self._filled else style.colour("wash", hovered))
            painter.drawEllipse(QPointF(), radius, radius)
            painter.setBrush(style.colour(PAPER if self._filled else TEXT, 1 if self.isEnabled() else 0.3))
            for corners in _ICONS[self.shape]:
                painter.drawPolygon(polygon(np.array(corners) * (1.1 if self._filled else 1.0)))


class Combo(QComboBox):
    def __init__(self, name: str, chosen: Callable[[Any], object]) -> None:
        """`chosen` gets the value of what the user picks."""
        super().__init__()
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(4)
        self.setMaxVisibleItems(20)
        self.activated.connect(lambda index: chosen(self._options[index][1]))
        self._options: list[tuple[str, Any]] = []

    def offer(self, options: Sequence[tuple[str, Any]], current: Any) -> None:
        """Each option is its text and its value."""
        if list(options) != self._options:
            self._options = list(options)
            self.clear()
            self.addItems([text for text, _ in options])
        self.setCurrentIndex(next((place for place, (_, value) in enumerate(options) if value == current), -1))

    def showPopup(self) -> None:
        if view := self.view():
            view.setMinimumWidth(min(view.sizeHintForColumn(0) + 24, 480))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        if event:  # scrolling the panel must not change a setting
            event.ignore()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(theme.current().pen(MUTED, 1.6))
            chevron = np.array([(-4, -2), (0, 2), (4, -2)]) + np.array([self.width() - 14, self.height() / 2])
            painter.drawPolyline(polygon(chevron))


class Toggle(QCheckBox):
    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setFixedSize(self.sizeHint())

    def sizeHint(self) -> QSize:
        return QSize(38, 26)

    def hitButton(self, position: QPoint) -> bool:
        return True

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style, on = theme.current(), self.isChecked()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(style.colour(MODEL) if on else style.colour(MUTED, 0.75))
            painter.drawRoundedRect(QRectF(2, 4, 34, 18), 9, 9)
            painter.setBrush(style.colour(PAPER))
            painter.drawEllipse(QPointF(27 if on else 11, 13), 6.5, 6.5)


class Pair(QWidget):
    """Two parts side by side, or one above the other where there is no room for that."""

    def __init__(self, first: QWidget | QLayout, second: QWidget | QLayout, spacing: int = 3) -> None:
        super().__init__()
        self.parts = row(first, second, spacing=spacing)
        self.parts.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self.parts)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def event(self, event: QEvent | None) -> bool:
        if event and event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            needed = sum(item.minimumSize().width() for item in map(self.parts.itemAt, (0, 1)) if item)
            beside = needed + self.parts.spacing() <= self.width()
            self.parts.setDirection(QBoxLayout.Direction.LeftToRight if beside else QBoxLayout.Direction.TopToBottom)
        return super().event(event)


class Tabs(QWidget):
    def __init__(self, pages: dict[str, QWidget]) -> None:
        super().__init__()
        # Not a QButtonGroup, which takes all but one of its buttons out of Tab's reach.
        self.buttons = {name: button(name, partial(self.choose, name), "tab") for name in pages}
        self.pages = QStackedWidget()
        for name, page in pages.items():
            self.buttons[name].setCheckable(True)
            self.pages.addWidget(page)
        self.bar = row(*self.buttons.values(), None, spacing=2)
        self.setLayout(column(self.bar, self.pages))
        self.choose(next(iter(pages)))

    def choose(self, name: str) -> None:
        for other, widget in self.buttons.items():
            widget.setChecked(other == name)
        self.pages.setCurrentIndex(list(self.buttons).index(name))

    def offer(self, name: str, offered: bool) -> None:
        self.buttons[name].setVisible(offered)
        if not offered and self.buttons[name].isChecked():
            self.choose(next(other for other in self.buttons if other != name))
