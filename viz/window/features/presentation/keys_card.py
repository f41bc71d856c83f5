"""The card that lists a presentation's keys, and the hint that points to it."""

from collections.abc import Sequence

from PyQt6.QtCore import QEvent, QObject, QRectF, Qt, QVariantAnimation
from PyQt6.QtGui import QColor, QFontMetricsF, QMouseEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from viz.canvas.style import MODEL, PAPER, TEXT, Style
from viz.export.text import CENTRE, draw_line, draw_paragraph, paragraph_height
from viz.window import theme
from viz.window.keys import key_names
from viz.window.widgets.menu_bar import Menus

_NATURAL = 760, 570  # in a window of this size, the sizes below are pixels
_WIDTH, _PAD, _KEYS_WIDTH, _GAP, _LINE = 920, 24, 150, 6, 22
_HINT_MILLISECONDS, _SHARE_BEFORE_FADING = 5000, 0.8

Row = tuple[Sequence[str], str]  # keys, and what they do; with no keys, a heading


class _Overlay(QWidget):
    """It lies over whichever window the lecturer is looking at."""

    def lie_over(self, window: QWidget) -> None:
        if (old := self.parentWidget()) is not None:
            old.removeEventFilter(self)
        self.setParent(window)
        window.installEventFilter(self)
        self.place(window)
        self.show()
        self.raise_()

    def place(self, window: QWidget) -> None:
        self.setGeometry(window.rect())

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if event and event.type() == QEvent.Type.Resize and isinstance(watched, QWidget):
            self.place(watched)
        return False


class KeysCard(_Overlay):
    def __init__(self, menus: Menus) -> None:
        super().__init__()
        listed = [row for title, rows in menus.mode_keys.items() for row in (((), title), *rows)]
        self.rows: list[Row] = [(key_names(keys), text) for keys, text in listed]
        self.setAccessibleName("Keys")
        self.setAccessibleDescription("\n".join(f"{', '.join(keys)} {text}" for keys, text in self.rows))

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        self.hide()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style, card, columns = self.fitted()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), QColor(0, 0, 0, 120))
            painter.setPen(style.pen("edge"))
            painter.setBrush(style.colour(PAPER))
            painter.drawRoundedRect(card, 12 * style.scale, 12 * style.scale)
            for number, rows in enumerate(columns):
                left = card.left() + (_PAD + number * (_column_width() + _PAD)) * style.scale
                top = card.top() + _PAD * style.scale
                for row in rows:
                    box = QRectF(left, top, _column_width() * style.scale, _height(row, style))
                    _draw_row(painter, box, row, style)
                    top = box.bottom()

    def fitted(self) -> tuple[Style, QRectF, tuple[list[Row], list[Row]]]:
        """As large as the window allows, in two columns of nearly one height."""
        scale = 0.95 * self.width() / _WIDTH
        while True:
            style = Style(theme.current().dark, scale)
            heights = [_height(row, style) for row in self.rows]
            places = [place for place in range(1, len(heights)) if self.rows[place - 1][0]]  # not after a heading
            tallest, split = min((max(sum(heights[:place]), sum(heights[place:])), place) for place in places)
            card = QRectF(0, 0, _WIDTH * scale, tallest + (2 * _PAD - _GAP) * scale)
            if card.height() <= 0.95 * self.height() or scale < 0.5:
                card.moveCenter(QRectF(self.rect()).center())
                return style, card, (self.rows[:split], self.rows[split:])
            scale *= 0.95


def _column_width() -> float:
    return (_WIDTH - 3 * _PAD) / 2


def _height(row: Row, style: Style) -> float:
    keys, text = row
    if not keys:
        return (_LINE + 2 * _GAP) * style.scale
    words = paragraph_height(text, style.font(14), (_column_width() - _KEYS_WIDTH) * style.scale)
    caps = _caps(keys, style)[-1].bottom()
    return max(words + 2 * style.scale, caps) + _GAP * style.scale


def _caps(keys: Sequence[str], style: Style) -> list[QRectF]:
    """Where each key's cap goes, from the row's corner. They wrap."""
    unit, metrics, caps = style.scale, QFontMetricsF(style.font(12, bold=True)), []
    left = top = 0.0
    for key in keys:
        width = max(metrics.horizontalAdvance(key) + 12 * unit, _LINE * unit)
        if left and left + width > (_KEYS_WIDTH - _GAP) * unit:
            left, top = 0.0, top + (_LINE + 3) * unit
        caps.append(QRectF(left, top, width, _LINE * unit))
        left += width + 4 * unit
    return caps


def _draw_row(painter: QPainter, box: QRectF, row: Row, style: Style) -> None:
    keys, text = row
    if not keys:
        draw_line(painter, box, text, style.font(15, bold=True), style.colour(MODEL))
        return
    for key, cap in zip(keys, _caps(keys, style), strict=True):
        cap.translate(box.topLeft())
        painter.setPen(style.pen("edge"))
        painter.setBrush(style.colour("desk"))
        painter.drawRoundedRect(cap, 4 * style.scale, 4 * style.scale)
        draw_line(painter, cap, key, style.font(12, bold=True), style.colour(TEXT), CENTRE)
    words = box.adjusted(_KEYS_WIDTH * style.scale, 2 * style.scale, 0, 0)
    draw_paragraph(painter, words, text, style.font(14), style.colour(TEXT))


class Hint(_Overlay):
    """A line that fades by itself."""

    def __init__(self) -> None:
        super().__init__()
        self._scale, self._opacity = 1.0, 1.0
        self.setAccessibleName("Hint")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.fading = QVariantAnimation(self)
        self.fading.setDuration(_HINT_MILLISECONDS)
        for share, opacity in ((0, 1.0), (_SHARE_BEFORE_FADING, 1.0), (1, 0.0)):
            self.fading.setKeyValueAt(share, opacity)
        self.fading.valueChanged.connect(self._fade)
        self.fading.finished.connect(self.hide)

    def say(self, text: str, window: QWidget) -> None:
        self.setAccessibleDescription(text)
        self.fading.stop()
        self._opacity = 1.0
        self.lie_over(window)
        self.fading.start()

    def place(self, window: QWidget) -> None:
        self._scale = scale = max(min(window.width() / _NATURAL[0], window.height() / _NATURAL[1]), 1.0)
        width = QFontMetricsF(Style(scale=scale).font(14)).horizontalAdvance(self.accessibleDescription())
        self.resize(round(width + 36 * scale), round(28 * scale))
        self.move((window.width() - self.width()) // 2, round(4 * scale))  # in the heading, clear of the question

    def _fade(self, opacity: float) -> None:
        self._opacity = opacity
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style, box = Style(theme.current().dark, self._scale), QRectF(self.rect())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(self._opacity)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(style.colour(TEXT, 0.92))
            painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
            draw_line(painter, box, self.accessibleDescription(), style.font(14), style.colour(PAPER), CENTRE)
