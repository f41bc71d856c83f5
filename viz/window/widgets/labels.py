"""Plain-text labels, and the looks that the theme gives to widgets."""

from typing import TypeVar

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QLabel, QSizePolicy, QWidget

from viz.canvas.paint.direction import isolated_in_prose
from viz.canvas.paint.fitting import unbroken

W = TypeVar("W", bound=QWidget)

_USUAL_TYPE, _SMALL_TYPE = 13, 11  # pixels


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


def magnify(widget: QWidget, scale: float) -> None:
    """The type of all that is within it."""
    usual, small = round(_USUAL_TYPE * scale), round(_SMALL_TYPE * scale)
    sheet = f'* {{ font-size: {usual}px; }} [kind="mark"], [kind="chip"] {{ font-size: {small}px; }}'
    if (sheet := "" if usual == _USUAL_TYPE else sheet) != widget.styleSheet():
        widget.setStyleSheet(sheet)


def magnified(widget: QWidget, pixels: int) -> int:
    """A length that grows with the widget's type."""
    return round(pixels * max(widget.font().pixelSize() / _USUAL_TYPE, 1))


class PlainLabel(QLabel):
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
    widget = styled(PlainLabel(), kind)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    if wrap:
        widget.setSizePolicy(QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred))
        widget.setWordWrap(True)
    widget.setText(text)
    return widget
