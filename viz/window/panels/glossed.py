"""Wrapped text whose terms explain themselves."""

import html
from collections.abc import Iterable

from PyQt6.QtCore import QObject, QPointF, QRectF, Qt, QTimer
from PyQt6.QtGui import QPainter, QPaintEvent, QTextDocument
from PyQt6.QtWidgets import QLabel, QSizePolicy, QWidget

from viz.canvas.fonts import CODE_FAMILY
from viz.canvas.paint.fitting import unbroken
from viz.canvas.paint.passages import Passage, in_document, underline
from viz.runs.guides.markup import dressed
from viz.window import theme
from viz.window.playback.session import Session
from viz.window.widgets.labels import styled

_AFTER_THE_FIRST_PLOT = 60  # milliseconds
_CODE = f"<span style=\"font-family: '{CODE_FAMILY}'; font-weight: normal; white-space: nowrap\">{{}}</span>"


class Underlines(QObject):
    """Dots under the first use of each term in a widget. They wait for the first plot, and rest during a fast run."""

    def __init__(self, session: Session, widget: QWidget) -> None:
        super().__init__(widget)
        self._session, self._widget, self._awake = session, widget, False
        self._kept: tuple[object, list[QRectF]] = None, []
        self._alarm = QTimer(self)
        self._alarm.setSingleShot(True)
        self._alarm.timeout.connect(self._wake)
        session.player.playing_changed.connect(widget.update)

    def paint(self, painter: QPainter, content: object, passages: Iterable[Passage]) -> None:
        """The passages are read only if `content` has changed."""
        player = self._session.player
        if not (self._awake and player.snapshot):
            self._alarm.start(_AFTER_THE_FIRST_PLOT)
        elif not player.hurrying:
            content = content, self._session.explained_frame.program.name
            if content != self._kept[0]:
                self._kept = content, self._boxes(passages)
            for box in self._kept[1]:
                underline(painter, box, theme.current())

    def _wake(self) -> None:
        if self._session.player.snapshot:
            self._awake = True
            self._widget.update()
        else:
            self._alarm.start()

    def _boxes(self, passages: Iterable[Passage]) -> list[QRectF]:
        from viz.runs.guides.terms import terms_in, terms_of

        program = self._session.explained_frame.program
        boxes: dict[str, list[QRectF]] = {}
        for passage in passages:
            for start, end, key in terms_in(passage.text, program.name, program.inputs.data):
                if key not in boxes and not terms_of(program.name)[key].everyday:
                    boxes[key] = passage.boxes(start, end)
        return [box for each in boxes.values() for box in each]


class Glossed(QLabel):
    """It takes plain text. With `emphasis`, *terms* are bold and `code` is set as code."""

    def __init__(self, session: Session, kind: str = "", emphasis: bool = False) -> None:
        super().__init__()
        self._emphasis, self._text = emphasis, ""
        self._underlines = Underlines(session, self)
        styled(self, kind).setTextFormat(Qt.TextFormat.RichText)
        self.setSizePolicy(QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred))
        self.setWordWrap(True)

    def setText(self, text: str | None) -> None:
        self._text = text or ""
        marked_up = html.escape(unbroken(self._text), quote=False).replace("\n", "<br>")
        super().setText(dressed(marked_up, "<b>{}</b>", _CODE) if self._emphasis else marked_up)

    def text(self) -> str:
        return self._text

    def clear(self) -> None:
        self.setText("")

    def passages(self) -> Iterable[Passage]:
        """A label does not say where its words are, so they are laid out again in the same way."""
        document, room = QTextDocument(), QRectF(self.contentsRect())
        document.setDocumentMargin(0)
        document.setDefaultFont(self.font())
        document.setHtml(super().text())
        document.setTextWidth(room.width())
        spare = max(room.height() - document.size().height(), 0)
        top = spare // 2 if self.alignment() & Qt.AlignmentFlag.AlignVCenter else 0
        yield in_document(document, room.topLeft() + QPointF(0, top))

    def paintEvent(self, event: QPaintEvent | None) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            self._underlines.paint(painter, (self._text, self.size(), self.font().key()), self.passages())
