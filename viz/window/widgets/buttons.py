"""Buttons in steplab's look. A mouse click never takes the focus, so the transport's keys keep working."""

from collections.abc import Callable

import numpy as np
from PyQt6.QtCore import QPoint, QPointF, QRectF, QSize, Qt
from PyQt6.QtGui import QPainter, QPaintEvent
from PyQt6.QtWidgets import QAbstractButton, QCheckBox, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from viz.canvas.paint.drawing import polygon
from viz.canvas.style import MODEL, MUTED, PAPER, TEXT
from viz.window import theme
from viz.window.widgets.labels import label, styled

# Polygons in a square from −10 to 10.
_ICONS: dict[str, list[list[tuple[float, float]]]] = {
    "play": [[(-6, -9), (10, 0), (-6, 9)]],
    "pause": [[(-7, -8), (-2, -8), (-2, 8), (-7, 8)], [(2, -8), (7, -8), (7, 8), (2, 8)]],
    "back": [[(5, -7), (-6, 0), (5, 7)]],
    "on": [[(-5, -7), (6, 0), (-5, 7)]],
    "back twice": [[(0, -6), (-9, 0), (0, 6)], [(8, -6), (-1, 0), (8, 6)]],
    "on twice": [[(0, -6), (9, 0), (0, 6)], [(-8, -6), (1, 0), (-8, 6)]],
    "start": [[(-7, -7), (-4.5, -7), (-4.5, 7), (-7, 7)], [(7, -7), (-4, 0), (7, 7)]],
    "contents": [[(-8, top), (8, top), (8, top + 2), (-8, top + 2)] for top in (-7, -1, 5)],
    "close": [[(-5, -4), (-4, -5), (5, 4), (4, 5)], [(5, -4), (4, -5), (-5, 4), (-4, 5)]],
    "end": [[(7, -7), (4.5, -7), (4.5, 7), (7, 7)], [(-7, -7), (4, 0), (-7, 7)]],
}


def button(text: str, clicked: Callable[[], object] | None = None, kind: str = "", tip: str = "") -> QPushButton:
    widget = styled(QPushButton(text.replace("&", "&&")), kind)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setToolTip(tip)
    if clicked:
        widget.clicked.connect(lambda: clicked())
    return widget


class PaintedButton(QAbstractButton):
    """One that paints itself and works like a link."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)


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
            if self._filled:
                painter.setBrush(style.colour(MODEL, 0.88 if hovered else 1))
            else:
                painter.setBrush(style.colour("wash", 1 if hovered else 0))
            painter.drawEllipse(QPointF(), radius, radius)
            painter.setBrush(style.colour(PAPER if self._filled else TEXT, 1 if self.isEnabled() else 0.3))
            for corners in _ICONS[self.shape]:
                painter.drawPolygon(polygon(np.array(corners) * (1.1 if self._filled else 1.0)))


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


class WrappedButton(QPushButton):
    """One whose words take as many lines as they need."""

    def __init__(self, text: str, clicked: Callable[[], object]) -> None:
        super().__init__()
        self.words = label(text, wrap=True)
        self.words.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        lines = QVBoxLayout(self)
        lines.setContentsMargins(10, 4, 8, 4)
        lines.addWidget(self.words)
        self.setAccessibleName(text)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.clicked.connect(lambda: clicked())
