"""A question, its options and its answer, laid over the sentence so that no plot moves for them."""

import re
from typing import NamedTuple

from PyQt6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QFont, QMouseEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QWidget

from viz.canvas.paint.fitting import unbroken, width_of
from viz.canvas.style import BEST, CHANGE, MODEL, MUTED, PAPER, TEXT
from viz.export.text import CENTRE, draw_line, draw_paragraph, paragraph_height
from viz.window.features.presentation.asking import Card
from viz.window.features.presentation.boards import Board

_SIZES = range(26, 13, -1)  # below these, the board grows instead
_LEAST_ON_ONE_LINE, _LEAST_BESIDE_QUESTION = 22, 17  # for a question, and for an answer
_RECALLED = 0.85  # the size of a question beside its answer's
_ACROSS, _DOWN, _GAP = 16, 5, 4


class _Words(NamedTuple):
    text: str
    font: QFont
    ink: str
    box: QRectF


class _Setting(NamedTuple):
    paragraphs: list[_Words]
    options: list[_Words]
    height: float


class QuestionBoard(Board):
    chosen = pyqtSignal(int)

    def __init__(self, sentence: Board, plots: QWidget) -> None:
        """While the sentence is hidden, it lies over the foot of the plots."""
        super().__init__("Question")
        self.card: Card | None = None
        self.setting = _Setting([], [], 0)
        self._sentence, self._plots = sentence, plots
        self.setParent(sentence.parentWidget())
        self.setMouseTracking(True)
        self.hide()
        sentence.installEventFilter(self)
        plots.installEventFilter(self)

    def show_card(self, card: Card | None) -> None:
        if card != self.card:
            self.card = card
            self.setAccessibleDescription(" ".join([card.question, *card.options, card.answer]).strip() if card else "")
            self._lay_out()

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if event and event.type() in (QEvent.Type.Move, QEvent.Type.Resize):
            self._lay_out()
        return False

    def _lay_out(self) -> None:
        self.setVisible(self.card is not None)
        if self.card is None or (parent := self.parentWidget()) is None:
            return
        self.scale = self._sentence.scale
        under = self._plots if self._sentence.isHidden() else self._sentence
        place, usual = QRect(under.mapTo(parent, QPoint()), under.size()), self._sentence.minimumHeight()
        room = usual - 2 * _DOWN * self.scale
        self.setting = self._fitted(self.card, place.width() - 2 * _ACROSS * self.scale, room)
        place.setTop(place.bottom() + 1 - usual - round(max(self.setting.height - room, 0)))
        self.setGeometry(place)
        self.raise_()
        self.update()

    def _fitted(self, card: Card, width: float, room: float) -> _Setting:
        """A question is better on one line than with a word left over. An answer is better alone than small."""
        trials = [(card, size) for size in _SIZES]
        if not (card.answer or card.options):
            sizes = [size for size in _SIZES if size >= _LEAST_ON_ONE_LINE]
            on_one_line = [size for size in sizes if width_of(card.question, self.look.font(size, bold=True)) < width]
            trials = [(card, size) for size in on_one_line] + trials
        elif not card.options:
            recalled = [card._replace(question=ending) for ending in _endings(card.question)]
            large = [(each, size) for each in recalled for size in _SIZES if size >= _LEAST_BESIDE_QUESTION]
            trials = large + [(card._replace(question=""), size) for size in _SIZES]
        settings = (self._set(shown, size, width) for shown, size in trials)
        return next((each for each in settings if each.height <= room), self._set(card, _SIZES[-1], width))

    def _set(self, card: Card, size: int, width: float) -> _Setting:
        """The question, then the options, then the answer."""
        style, gap, top = self.look, _GAP * self.scale, 0.0
        small = style.font(_RECALLED * size, bold=True)

        def paragraph(text: str, font: QFont, ink: str) -> _Words:
            text = unbroken(" ".join(text.split()))
            return _Words(text, font, ink, QRectF(0, top, width, paragraph_height(text, font, width)))

        asked = (small, MODEL) if card.answer else (style.font(size, bold=True), TEXT)
        paragraphs, options = [paragraph(card.question, *asked)] if card.question else [], []
        top, left, height = sum(words.box.height() for words in paragraphs), 0.0, 1.55 * small.pixelSize()
        for place, option in enumerate(card.options):
            text, ink = _marked(option, place, card)
            wide = min(width_of(text, small) + 1.3 * height, width)
            if left + wide > width:
                left, top = 0.0, top + gap + height
            options.append(_Words(text, small, ink, QRectF(left, top + gap, wide, height)))
            left += wide + 2 * gap
        if options:
            top += gap + height
        if card.answer:
            top += gap / 2
            paragraphs.append(paragraph(card.answer, style.font(size), TEXT))
            top = paragraphs[-1].box.bottom()
        return _Setting(paragraphs, options, top)

    def box_of(self, words: _Words) -> QRectF:
        return words.box.translated(_ACROSS * self.scale, (self.height() - self.setting.height) / 2)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style, radius = self.look, 9 * self.scale
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), style.colour("desk"))
            painter.setPen(style.pen(MODEL))
            painter.setBrush(style.colour("wash"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), radius, radius)
            for words in self.setting.paragraphs:
                draw_paragraph(painter, self.box_of(words), words.text, words.font, style.colour(words.ink))
            for words in self.setting.options:
                box, filled = self.box_of(words), words.ink == BEST
                painter.setPen(style.pen(words.ink, alpha=0.4 if words.ink in (TEXT, MUTED) else 1.0))
                painter.setBrush(style.colour(BEST if filled else PAPER))
                painter.drawRoundedRect(box, 0.7 * radius, 0.7 * radius)
                draw_line(painter, box, words.text, words.font, style.colour(PAPER if filled else words.ink), CENTRE)

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        over = self._option_at(event) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if over else Qt.CursorShape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if event and event.button() == Qt.MouseButton.LeftButton and (place := self._option_at(event)) is not None:
            self.chosen.emit(place)

    def _option_at(self, event: QMouseEvent | None) -> int | None:
        if event is None or self.card is None or self.card.answer:
            return None
        boxes = map(self.box_of, self.setting.options)
        return next((place for place, box in enumerate(boxes) if box.contains(event.position())), None)


def _endings(question: str) -> list[str]:
    """The whole of it, and then with more and more of the sentences that set the scene left off."""
    sentences = re.split(r"(?<=\w\w\.)\s+(?=[A-Z])", question)
    return [question, *(" ".join(["…", *sentences[first:]]) for first in range(1, len(sentences)))]


def _marked(option: str, place: int, card: Card) -> tuple[str, str]:
    """With its ink."""
    if card.right is None:
        return option, TEXT
    if place == card.right:
        return f"✓ {option}", BEST
    return (f"✗ {option}", CHANGE) if place == card.chosen else (option, MUTED)
