"""Paints a step's working on any QPainter.

Formulas are typeset once. The sums change at every step, so they are laid out as plain text in the same font.
"""

import math
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from PyQt6.QtCore import QPointF, QRectF, QSizeF
from PyQt6.QtGui import QFont, QFontMetricsF, QPainter

from viz.canvas.paint.direction import isolated
from viz.canvas.paint.fitting import WRAP, unbroken, wrapped_size
from viz.canvas.paint.passages import Passage, on_line, wrapped
from viz.canvas.paint.symbols import Symbol
from viz.canvas.paint.typeset import POINTS, maths_font, picture, symbols_of
from viz.canvas.style import MODEL, MUTED, TEXT, Style
from viz.kit.working.expressions import Piece
from viz.kit.working.lines import Fold, Formula, Line
from viz.kit.working.sums import Sum, shared_digits

_FORMULA_SIZE, _SUM_SIZE, _INDENT = 18, 16, 14

Part = Passage | list[Symbol]  # words, or a formula


class _Row(NamedTuple):
    box: QRectF
    draw: Callable[[QPainter], None]
    fold: str = ""
    parts: Callable[[], Sequence[Part]] = tuple
    is_prose: bool = False


class LaidOutWorking:
    """Lines laid out at a width. `complete` is false if, without `wait`, a formula is still being typeset.

    With `paired`, short sums stand two to a line, and a formula's only sum stands beside it. After the first
    `worked` sums, the rest give only their results. If none is worked, a line takes as many as it can hold.
    """

    def __init__(
        self, lines: Sequence[Line], style: Style, width: float, digits: int = 4,
        unfolded: Collection[str] = (), wait: bool = True, paired: bool = False, worked: float = math.inf,
    ) -> None:  # fmt: skip
        self._style, self._width, self._digits, self._unfolded, self._wait = style, width, digits, unfolded, wait
        self._rows: list[_Row] = []
        self.height, self.complete = 0.0, True
        self.breaks = [0.0]  # the heights at which it could be cut between two lines
        self._paired, self._packed, self._still_to_work = paired, not worked, worked
        self._vacancy: QRectF | None = None  # beside the last row, if that is a short sum
        self._after_formula: QRectF | None = None  # the same, if it is a formula
        self._add(lines)

    def paint(self, painter: QPainter, at: QPointF) -> None:
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(at)
        for row in self._rows:
            row.draw(painter)
        painter.restore()

    def folds(self) -> dict[str, QRectF]:
        return {row.fold: row.box for row in self._rows if row.fold}

    def parts(self, prose_only: bool = False) -> Iterator[Part]:
        """All that may hold a term, from the top down."""
        for row in self._rows:
            if row.is_prose or not prose_only:
                yield from row.parts()

    def _add(self, lines: Sequence[Line]) -> None:
        operand_digits = iter(shared_digits([line for line in lines if isinstance(line, Sum)], self._digits))
        for line, following in zip_longest(lines, lines[1:]):
            if isinstance(line, Formula):
                self._add_formula(line.latex)
            elif isinstance(line, Sum):
                self._add_sum(line, next(operand_digits), is_last=not isinstance(following, Sum))
            elif isinstance(line, Fold):
                unfolded = line.title in self._unfolded
                self._add_text(f"{'▾' if unfolded else '▸'} {line.title}", MODEL, line.title)
                self._add(line.lines if unfolded else ())
            else:
                self._add_text(line.text, MUTED)

    def _place(self, indent: float, width: float, height: float, gap: float) -> QRectF:
        top = self.height + gap * self._style.scale if self._rows else self.height
        box = QRectF(indent, top, width, height)
        self.height, self._vacancy, self._after_formula = box.bottom(), None, None
        self.breaks.append(self.height)
        return box

    def _add_formula(self, latex: str) -> None:
        renderer = picture(latex, self._style.dark, self._wait)
        if renderer is None:
            self.complete = False
            self._rows.append(_Row(self._place(0, 0, 30 * self._style.scale, 10), lambda painter: None))
            return
        size = renderer.viewBoxF().size()
        size *= min(_FORMULA_SIZE * self._style.scale / POINTS, self._width / max(size.width(), 1))
        box = self._place(0, size.width(), size.height(), 10)
        self._rows.append(
            _Row(box, lambda painter: renderer.render(painter, box), parts=lambda: [symbols_of(latex, box)])
        )
        if self._paired:
            self._after_formula = QRectF(box.topRight(), QPointF(self._width, box.bottom()))

    def _add_text(self, text: str, ink: str, fold: str = "") -> None:
        font, text = self._style.font(13), unbroken(isolated(text))
        box = self._place(0, self._width, wrapped_size(text, font, self._width)[1], 9)

        def draw(painter: QPainter) -> None:
            painter.setFont(font)
            painter.setPen(self._style.colour(ink))
            painter.drawText(box, WRAP, text)

        self._rows.append(_Row(box, draw, fold, lambda: [] if fold else [wrapped(text, font, box)], is_prose=True))

    def _add_sum(self, line: Sum, operand_digits: int, is_last: bool) -> None:
        pieces, result = line.written(self._digits, operand_digits)
        if self._still_to_work <= 0 or [piece.text for piece in pieces] == [result.text]:
            pieces = []
        self._still_to_work -= 1
        remark = Piece(f" {line.remark}".replace(" ", "\u00a0"), MUTED if line.remark.startswith("(") else TEXT)
        equals = [Piece(" =\u00a0")] if pieces else []
        pieces = [Piece(f"{line.name} =\u00a0".lstrip()), *pieces, *equals, result, remark]
        font = QFont(maths_font())
        font.setPixelSize(round(_SUM_SIZE * self._style.scale))
        metrics, indent = QFontMetricsF(font), _INDENT * self._style.scale
        line_height = 1.42 * font.pixelSize()
        placed: list[tuple[QPointF, Piece]] = []
        x, y = indent, 0.0
        for word in _words(pieces):
            widths = [metrics.horizontalAdvance(piece.text) for piece in word]
            if x + sum(widths) > self._width and placed:
                x, y = 2 * indent, y + line_height
            for piece, width in zip(word, widths, strict=True):
                # A term may be too long for any line.
                if x + width > self._width and x > 2 * indent and piece.text not in tuple("²³⁴⁵⁶⁷⁸⁹)"):
                    x, y = 3 * indent, y + line_height
                placed.append((QPointF(x, y + font.pixelSize()), piece))
                x += width
        is_short = self._paired and not y and x <= self._width / 2
        beside, self._after_formula = self._after_formula, None
        if beside is not None and not y and x <= beside.width() and (self._packed or is_last):
            box = QRectF(beside.left(), beside.center().y() - line_height / 2, beside.width(), line_height)
            is_short = self._packed
        elif is_short and self._vacancy is not None and x <= self._vacancy.width():
            box = self._vacancy
        else:
            box = self._place(0, self._width, y + line_height, 3)
        taken = x if self._packed else self._width / 2
        self._vacancy = box.adjusted(taken, 0, 0, 0) if is_short else None
        self.breaks += [box.top() + line * line_height for line in range(1, round(y / line_height) + 1)]

        def draw(painter: QPainter) -> None:
            painter.setFont(font)
            for at, piece in placed:
                painter.setPen(self._style.colour(piece.ink or TEXT))
                painter.drawText(at + box.topLeft(), isolated(piece.text))

        def parts() -> list[Part]:
            """Its name, its remark, and any words or signs among its numbers."""
            corner = box.topLeft() - QPointF(0, metrics.ascent())
            size = QSizeF(self._width, metrics.height())
            return [on_line(piece.text, font, QRectF(corner + at, size)) for at, piece in placed]

        self._rows.append(_Row(box, draw, parts=parts))


def _words(pieces: Sequence[Piece]) -> list[list[Piece]]:
    """Runs of pieces that a line should not break within."""
    words: list[list[Piece]] = [[]]
    for piece in pieces:
        if piece.text.startswith(" "):
            words.append([])
        if piece.text.strip():
            words[-1].append(piece)
    return words
