"""A drop-down list of named values."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from PyQt6.QtCore import QSize, Qt
from PyQt6.QtGui import QPainter, QPaintEvent, QWheelEvent
from PyQt6.QtWidgets import QComboBox, QSizePolicy

from viz.canvas.paint.direction import isolated_in_prose
from viz.canvas.paint.drawing import polygon
from viz.canvas.style import MUTED
from viz.window import theme
from viz.window.widgets.labels import magnified

_FRAME = 38  # the padding and the chevron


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
        self._widest = 0

    def hug_text(self, widest: int) -> None:
        """Be just wide enough for what is chosen."""
        self._widest = widest
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.currentTextChanged.connect(self.updateGeometry)

    def sizeHint(self) -> QSize:
        size = super().sizeHint()
        if self._widest:
            text = self.currentText() or self.placeholderText()
            size.setWidth(min(self.fontMetrics().horizontalAdvance(text) + _FRAME, magnified(self, self._widest)))
        return size

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint() if self._widest else super().minimumSizeHint()

    def offer(self, options: Sequence[tuple[str, Any]], current: Any) -> None:
        """Each option is its text and its value."""
        if list(options) != self._options:
            self._options = list(options)
            self.clear()
            self.addItems([isolated_in_prose(text) for text, _ in options])
        self.setCurrentIndex(next((place for place, (_, value) in enumerate(options) if value == current), -1))

    def showPopup(self) -> None:
        if view := self.view():
            longest = max((self.fontMetrics().horizontalAdvance(text) for text, _ in self._options), default=0)
            view.setMinimumWidth(min(longest + _FRAME, magnified(self, 480)))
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
