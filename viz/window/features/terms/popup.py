"""The small card that says what a term means, and the highlighter over the term itself."""

from collections.abc import Sequence

from PyQt6.QtCore import QEvent, QPoint, QRect, QRectF, Qt, pyqtSignal
from PyQt6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent
from PyQt6.QtWidgets import QFrame, QWidget

from viz.canvas.style import GLOW
from viz.window import theme
from viz.window.widgets.labels import label, styled
from viz.window.widgets.layouts import column

_WIDTH, _GAP, _EDGE = 296, 7, 4


class Popup(QFrame):
    tabbed = pyqtSignal(int)  # 1 or −1
    dismissed = pyqtSignal()

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self.heading, self.meaning = label(kind="strong", wrap=True), label(wrap=True)
        self.value, self.footnote = label(kind="value", wrap=True), label(kind="muted", wrap=True)
        parts = column(self.heading, self.meaning, self.value, self.footnote, spacing=4, margins=(12, 9, 12, 10))
        styled(self, "popup").setLayout(parts)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def say(self, heading: str, meaning: str, value: str, keys: str) -> None:
        """Any further lines of the meaning are small print."""
        gist, _, more = meaning.partition("\n")
        texts = {self.heading: heading, self.meaning: gist, self.value: value, self.footnote: f"{more}\n{keys}".strip()}
        for part, text in texts.items():
            part.setText(text)
            part.setVisible(bool(text))
            part.ensurePolished()
        self.setAccessibleName(f"{heading}. {meaning}")
        self.setAccessibleDescription(f"{value} {keys}".strip())  # apart, or each step would read it all out again
        self.resize(_WIDTH, self.heightForWidth(_WIDTH))

    def stand_by(self, word: QRect, lit: Sequence[QRect]) -> None:
        """As near to the word as it can be without covering that, or what is lit."""
        window = self.parentWidget()
        assert window is not None
        room, width, height = window.rect().adjusted(_EDGE, _EDGE, -_EDGE, -_EDGE), self.width(), self.height()
        lefts, tops = [word.left() - 12], [word.bottom() + _GAP]
        for box in (word, *lit):
            lefts += [box.right() + _GAP, box.left() - _GAP - width]
            tops += [box.bottom() + _GAP, box.top() - _GAP - height]
        places = [
            QRect(QPoint(_within(left, room.left(), room.right() - width), top), self.size())
            for left in lefts
            for top in (_within(top, room.top(), room.bottom() - height) for top in (*tops, word.top()))
        ]

        def fault(place: QRect) -> tuple[int, int, int, int]:
            covered = sum(_area(place & box) for box in lit)
            across = max(place.left() - word.right(), word.left() - place.right(), 0)
            down = max(place.top() - word.bottom(), word.top() - place.bottom(), 0)
            in_its_line = place.top() <= word.center().y() <= place.bottom()
            return _area(place & word), covered, in_its_line, across + down

        self.move(min(places, key=fault).topLeft())
        self.show()
        self.raise_()

    def focusNextPrevChild(self, next: bool) -> bool:
        self.tabbed.emit(1 if next else -1)
        return True

    def focusOutEvent(self, event: QFocusEvent | None) -> None:
        if event and event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.MenuBarFocusReason):
            self.dismissed.emit()

    def event(self, event: QEvent | None) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Escape:
            event.accept()  # ahead of the window's own Esc
            if event.type() == QEvent.Type.KeyPress:
                self.dismissed.emit()
            return True
        return super().event(event)


class Highlighter(QWidget):
    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._boxes: Sequence[QRect] = ()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    def cover(self, boxes: Sequence[QRect]) -> None:
        self._boxes = [box.adjusted(-2, -1, 2, 1) for box in boxes]
        self.setGeometry(around(self._boxes))
        self.setVisible(bool(boxes))
        self.raise_()
        self.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style = theme.current()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            # Either way, the letters keep their own colour.
            modes = QPainter.CompositionMode
            painter.setCompositionMode(modes.CompositionMode_Lighten if style.dark else modes.CompositionMode_Multiply)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(style.colour(GLOW, 0.28 if style.dark else 0.5))
            for box in self._boxes:
                painter.drawRoundedRect(QRectF(box.translated(-self.pos())), 4, 4)


def around(boxes: Sequence[QRect]) -> QRect:
    whole = QRect()
    for box in boxes:
        whole |= box
    return whole


def _within(value: int, low: int, high: int) -> int:
    return max(min(value, high), low)


def _area(box: QRect) -> int:
    return box.width() * box.height()
