"""Plain-text labels, and the looks that the theme gives to widgets."""

from typing import TypeVar

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QLabel, QSizePolicy, QWidget

from viz.canvas.paint.direction import isolated_in_prose
from viz.canvas.paint.fitting import unbroken

W = TypeVar("W", bound=QWidget)


def styled(widget: W, kind: str) -> W:
    """`kind` picks a look from resources/theme.qss."""
    widget.setProperty("kind", kind)
    return widget


def restyled(widget: W, kind: str) -> W:
    """For one that may already be on screen."""
    if widget.property("kind") != kind and (style := styled(widget, kind).style()):
        style.unpolish(widget)
        style.polish(widget)
        widget.updateGeometry()
    return widget


class Words(QLabel):
    """Text that a right-to-left name cannot scramble. If it wraps, its lines never break within an equation."""

    def __init__(self) -> None:
        super().__init__()
        self._text = ""

    def setText(self, text: str | None) -> None:
        self._text = text or ""
        super().setText(unbroken(self._text) if self.wordWrap() else isolated_in_prose(self._text))

    def text(self) -> str:
        return self._text

    def clear(self) -> None:
        self.setText("")


def label(text: str = "", kind: str = "", wrap: bool = False) -> QLabel:
    """Always plain text, so that a column called <b>x</b> stays as it is."""
    widget = styled(Words(), kind)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    if wrap:
        widget.setSizePolicy(QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred))
        widget.setWordWrap(True)
    widget.setText(text)
    return widget
