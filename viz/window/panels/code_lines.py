"""Source lines, coloured and wrapped to a width, with a link on the name of each helper that can be opened."""

import re
import textwrap
from collections.abc import Collection, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from PyQt6.QtCore import QPointF, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QFont, QFontMetricsF, QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from viz.canvas.fonts import code_font
from viz.canvas.paint.passages import Passage, on_line
from viz.canvas.style import MODEL, MUTED, TEXT
from viz.window import theme
from viz.window.syntax import INKS, Token, tokens_of
from viz.window.widgets.buttons import PaintedButton

LINE_HEIGHT = 18
_PAD, _BASELINE, _LINK_PAD = 6, 13, 3


class _Piece(NamedTuple):
    row: int
    column: int
    text: str
    kind: str  # as a Token's; or "link"
    whole: str  # the token's text, which may run on to another row


class Link(PaintedButton):
    """A real button, so that Tab and screen readers find it."""

    def __init__(self, name: str, font: QFont, parent: QWidget) -> None:
        super().__init__(parent)
        self._type = QFont(font)
        self._type.setUnderline(True)
        self.setText(name)
        self.setToolTip("Show its code")
        self.setAccessibleName(f"Show the code of {name}")

    def paintEvent(self, event: QPaintEvent | None) -> None:
        with QPainter(self) as painter:
            painter.setFont(self._type)
            painter.setPen(theme.current().colour(TEXT if self.underMouse() else MODEL))
            painter.drawText(QPointF(_LINK_PAD, _BASELINE), self.text())


class CodeLines(QWidget):
    followed = pyqtSignal(str)  # a link's name

    def __init__(self) -> None:
        super().__init__()
        self.links: list[Link] = []
        self.lit_rows = range(0)
        self._dimmed = True
        self._pieces: list[_Piece] = []
        self._first_rows = [0]  # of each line, and then the number of rows
        self._type = code_font()  # not the widget's font, which a change of theme resets

    def lay_out(self, source: Sequence[str], linked: Collection[str], width: int) -> None:
        """The type shrinks a little, and what is still too long is wrapped."""
        lines = [_tight(line) for line in source]
        for pixels in (13, 12):
            self._type = code_font(pixels)
            columns = max(int((width - _PAD) / self._advance()), 24)
            if max(map(len, lines), default=0) <= columns:
                break
        self._pieces, self._first_rows, open_quote = [], [0], ""
        for line in lines:
            tokens, open_quote = tokens_of(line, open_quote)
            rows = _wrapped(line, columns)
            self._pieces += _pieces(line, list(_covering(line, tokens, linked)), rows, self._first_rows[-1])
            self._first_rows.append(self._first_rows[-1] + len(rows))
        self._place_links()
        self.resize(width, self._first_rows[-1] * LINE_HEIGHT)

    def light(self, lit: range | None) -> None:
        """The other lines are dimmed. With None, none is lit and none is dimmed."""
        self._dimmed = lit is not None
        self.lit_rows = range(self._first_rows[lit.start], self._first_rows[lit.stop]) if lit else range(0)
        self.update()

    def passages(self) -> Iterator[Passage]:
        """Each row, less its comments and strings."""
        rows: dict[int, str] = {}
        for row, column, text, kind, _ in self._pieces:
            if kind not in ("comment", "string"):
                rows[row] = rows.get(row, "").ljust(column) + text
        for row, text in rows.items():
            yield on_line(text, self._type, QRectF(_PAD, row * LINE_HEIGHT, self.width(), LINE_HEIGHT))

    def _advance(self) -> float:
        return QFontMetricsF(self._type).horizontalAdvance("m")

    def _place_links(self) -> None:
        for link in self.links:
            link.hide()
            link.deleteLater()
        self.links, advance = [], self._advance()
        for row, column, text, kind, name in self._pieces:
            if kind == "link":
                link = Link(text, self._type, self)
                left, width = _PAD + column * advance - _LINK_PAD, len(text) * advance + 2 * _LINK_PAD
                link.setGeometry(round(left), row * LINE_HEIGHT, round(width), LINE_HEIGHT)
                link.clicked.connect(partial(self._follow, name))
                link.show()
                self.links.append(link)

    def _follow(self, name: str) -> None:
        self.followed.emit(name)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style, advance, lit = theme.current(), self._advance(), self.lit_rows
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self._type)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(style.colour("wash"))
            painter.drawRoundedRect(QRectF(0, lit.start * LINE_HEIGHT, self.width(), len(lit) * LINE_HEIGHT), 5, 5)
            for row, column, text, kind, _ in self._pieces:
                if kind != "link":
                    painter.setPen(style.colour(MUTED if self._dimmed and row not in lit else INKS.get(kind, TEXT)))
                    painter.drawText(QPointF(_PAD + column * advance, row * LINE_HEIGHT + _BASELINE), text)


def _covering(line: str, tokens: Sequence[Token], linked: Collection[str]) -> Iterator[Token]:
    """The coloured tokens and the links, with the plain text between them."""
    place = 0
    for start, end, kind in tokens:
        if kind != "name" or line[start:end] in linked:
            yield Token(place, start, "")
            yield Token(start, end, "link" if kind == "name" else kind)
            place = end
    yield Token(place, len(line), "")


def _pieces(line: str, tokens: Sequence[Token], rows: Sequence[str], first_row: int) -> Iterator[_Piece]:
    """The tokens, cut where the line is wrapped."""
    stop = 0
    for row, text in enumerate(rows, first_row):
        words = text.lstrip()
        begin, indent = line.index(words, stop), len(text) - len(words)
        stop = begin + len(words)
        for token in tokens:
            start, end = max(token.start, begin), min(token.end, stop)
            if start < end:
                yield _Piece(row, indent + start - begin, line[start:end], token.kind, line[token.start : token.end])


def _wrapped(line: str, columns: int) -> list[str]:
    indent = " " * min(len(line) - len(line.lstrip()) + 4, columns // 2)
    return textwrap.wrap(line, columns, subsequent_indent=indent, break_on_hyphens=False) or [""]


def _tight(line: str) -> str:
    """Indents of two, since the panel is narrow."""
    line = re.sub(r"\s", " ", line.expandtabs(4))
    return line[(len(line) - len(line.lstrip())) // 2 :]
