"""Plain text in boxes."""

from PyQt6.QtCore import QRectF, Qt
from PyQt6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from viz.canvas.paint.direction import isolated_in_prose

LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTRE = Qt.AlignmentFlag.AlignCenter
_WRAP = Qt.TextFlag.TextWordWrap


def draw_line(
    painter: QPainter, box: QRectF, text: str, font: QFont, colour: QColor, align: Qt.AlignmentFlag = LEFT
) -> float:
    """One line, cut short if need be. Returns its width."""
    metrics = QFontMetricsF(font)
    text = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, box.width())
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(box, align | Qt.TextFlag.TextDontClip, isolated_in_prose(text))
    return metrics.horizontalAdvance(text)


def paragraph_height(text: str, font: QFont, width: float) -> float:
    return QFontMetricsF(font).boundingRect(QRectF(0, 0, width, 1e4), _WRAP, text).height()


def draw_paragraph(painter: QPainter, box: QRectF, text: str, font: QFont, colour: QColor) -> float:
    """Wrapped text from the top of the box. Returns its height."""
    painter.setFont(font)
    painter.setPen(colour)
    painter.drawText(box, _WRAP, isolated_in_prose(text))
    return paragraph_height(text, font, box.width())
