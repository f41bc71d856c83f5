"""Rows, columns and the containers that hold them."""

from collections.abc import Sequence

from PyQt6.QtCore import QEvent, QSize, Qt
from PyQt6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLayout, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from viz.window.widgets.labels import styled

Part = QWidget | QLayout | None  # None stretches

_SCROLL_BAR = 8  # as wide as the theme makes it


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


class Snug(QScrollArea):
    """As tall as what it holds, if there is room for that. Otherwise it scrolls."""

    def __init__(self, content: QWidget) -> None:
        super().__init__()
        self._content = content
        self.setWidget(content)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def sizeHint(self) -> QSize:
        return QSize(0, self._height_at(self.width()))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, 0)

    def event(self, event: QEvent | None) -> bool:
        if event and event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit()
        return super().event(event)

    def _height_at(self, width: int) -> int:
        wrapped = self._content.heightForWidth(width)
        return wrapped if wrapped >= 0 else self._content.sizeHint().height()

    def _fit(self) -> None:
        """Left to itself, Qt keeps a bar for good: it narrows the words, which then need it."""
        self.updateGeometry()
        policy, fits = Qt.ScrollBarPolicy, self._height_at(self.width()) <= self.height()
        self.setVerticalScrollBarPolicy(policy.ScrollBarAlwaysOff if fits else policy.ScrollBarAlwaysOn)
        width = self.width() if fits else self.width() - _SCROLL_BAR
        self._content.resize(width, self._height_at(width))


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
