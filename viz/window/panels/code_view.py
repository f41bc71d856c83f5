"""The generator that is running, with this phase's lines lit."""

import keyword
import re
import textwrap

from PyQt6.QtCore import QPointF, QRectF, Qt
from PyQt6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PyQt6.QtWidgets import QScrollArea, QWidget

from viz.canvas.style import MODEL, MUTED, TEXT
from viz.kit.listing import Listing
from viz.window import theme

_KEYWORDS = re.compile(rf"\b({'|'.join(keyword.kwlist)})\b")
_LINE, _PAD = 18, 6


def code_font(pixels: int = 12) -> QFont:
    font = QFont(["JetBrains Mono", "Cascadia Mono", "Menlo", "Consolas", "DejaVu Sans Mono"])
    font.setStyleHint(QFont.StyleHint.Monospace)
    font.setPixelSize(pixels)
    font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)  # so that <= is not drawn as ≤
    return font


class _Lines(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.lines: tuple[str, ...] = ()
        self.lit = range(0)
        self.type = code_font()  # not the widget's font, which a change of theme resets

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style, advance = theme.current(), QFontMetricsF(self.type).horizontalAdvance("m")
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self.type)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(style.colour("wash"))
            painter.drawRoundedRect(QRectF(0, self.lit.start * _LINE, self.width(), len(self.lit) * _LINE), 5, 5)
            for place, line in enumerate(self.lines):
                x = float(_PAD)
                for number, part in enumerate(_KEYWORDS.split(line)):
                    painter.setPen(style.colour(MUTED if place not in self.lit else MODEL if number % 2 else TEXT))
                    painter.drawText(QPointF(x, place * _LINE + 13), part)
                    x += len(part) * advance


class CodeView(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self._lines = _Lines()
        self._source: tuple[str, ...] = ()
        self._lit = range(0)
        self.setWidget(self._lines)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("The code that is running")

    def lit_text(self) -> list[str]:
        return [self._source[place].strip() for place in self._lit]

    def show_listing(self, listing: Listing, lit: range) -> None:
        if (listing.lines, lit) != (self._source, self._lit):
            self._source, self._lit = listing.lines, lit
            self.setAccessibleDescription(" ".join(self.lit_text()))
            self._fit()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """The type shrinks a little, and what is still too long is wrapped."""
        room, lines = self.maximumViewportSize().width() - 10, [_tight(line) for line in self._source]
        for pixels in (13, 12):
            columns = max(int((room - _PAD) / QFontMetricsF(code_font(pixels)).horizontalAdvance("m")), 24)
            if max(map(len, lines), default=0) <= columns:
                break
        wrapped = [_wrapped(line, columns) for line in lines]
        lit = range(*(sum(map(len, wrapped[:end])) for end in (self._lit.start, self._lit.stop)))
        self._lines.lines = tuple(row for rows in wrapped for row in rows)
        self._lines.lit, self._lines.type = lit, code_font(pixels)
        self._lines.resize(room, len(self._lines.lines) * _LINE)
        self._lines.update()
        if lit:
            self.ensureVisible(0, (lit.start + lit.stop) * _LINE // 2, 0, (len(lit) + 1) * _LINE // 2)


def _wrapped(line: str, columns: int) -> list[str]:
    indent = min(len(line) - len(line.lstrip()) + 4, columns // 2)
    return textwrap.wrap(line, columns, subsequent_indent=" " * indent, break_on_hyphens=False) or [""]


def _tight(line: str) -> str:
    """Indents of two, since the panel is narrow."""
    return line[(len(line) - len(line.lstrip())) // 2 :]
