"""A clear sheet over the whole presentation. It shows the pen's marks, and takes the mouse for the tool in hand."""

from PyQt6.QtCore import QEvent, QObject, QPointF, QRect, QRectF, Qt, QTimer
from PyQt6.QtGui import QCursor, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PyQt6.QtWidgets import QWidget

from viz.canvas.paint.fitting import width_of
from viz.canvas.style import PAPER, POINTER, Style
from viz.window import theme
from viz.window.features.pointing.ink import Ink
from viz.window.features.pointing.tools import Tool
from viz.window.panels.stage import Stage

_FRAME_MILLISECONDS, _HINT_MILLISECONDS, _NOTCH = 16, 4000, 120
_BADGE_TYPE, _BADGE_HEIGHT, _BADGE_PAD = 12, 20, 10
_BADGE_ACROSS, _BADGE_DOWN = 0.56, 20  # between the title and the place in the run, where it covers no words


class Glass(QWidget):
    def __init__(self, page: QWidget, stage: Stage, ink: Ink) -> None:
        super().__init__(page)
        self.tool: Tool | None = None
        self._page, self._stage, self._ink = page, stage, ink
        self._painted = QRect()  # where the tool was last painted
        # However fast the mouse reports, what lies beneath is painted once a frame.
        self._frame = QTimer(self)
        self._frame.setSingleShot(True)
        self._frame.setTimerType(Qt.TimerType.PreciseTimer)
        self._frame.timeout.connect(self._show_tool)
        self._moved = QRect()  # where it has been since
        self._hinting = QTimer(self)
        self._hinting.setSingleShot(True)
        self._hinting.timeout.connect(self.update)
        self.setMouseTracking(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setAccessibleName("Pointing")
        self.setGeometry(page.rect())
        self.take(None)
        page.installEventFilter(self)

    @property
    def look(self) -> Style:
        return Style(theme.current().dark, self._stage.scale)

    def take(self, tool: Tool | None) -> None:
        if self.tool:
            self.tool.release()
            self.tool.move(None)
        self.tool = tool
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, tool is None)
        self.setAccessibleDescription(f"{tool.name} in hand" if tool else "")
        if tool:
            at = self.mapFromGlobal(QCursor.pos())
            if not self.rect().contains(at):  # it is on the lecturer's own screen
                at = self.rect().center()
                QCursor.setPos(self.mapToGlobal(at))
            tool.move(QPointF(at))
            self._hinting.start(_HINT_MILLISECONDS)
            self._note_move()
        self.restyle()

    def restyle(self) -> None:
        if self.tool:
            self.setCursor(self.tool.cursor(self.look, self.devicePixelRatioF()))
        else:
            self.unsetCursor()
        self.update()

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if event and event.type() == QEvent.Type.Resize:
            self.setGeometry(self._page.rect())
        return False

    # The mouse

    def mousePressEvent(self, event: QMouseEvent | None) -> None:
        if self.tool and event and event.button() == Qt.MouseButton.LeftButton:
            self.tool.move(event.position())
            self.tool.press()
            self._note_move()

    def mouseMoveEvent(self, event: QMouseEvent | None) -> None:
        if self.tool and event:
            self.tool.move(event.position())
            self._note_move()

    def mouseReleaseEvent(self, event: QMouseEvent | None) -> None:
        if self.tool and event and event.button() == Qt.MouseButton.LeftButton:
            self.tool.move(event.position())
            self.tool.release()
            self.update()

    def wheelEvent(self, event: QWheelEvent | None) -> None:
        if self.tool and event:
            self.tool.roll(event.angleDelta().y() / _NOTCH)
            self._note_move()

    def leaveEvent(self, event: QEvent | None) -> None:
        if self.tool:
            self.tool.move(None)
            self._note_move()

    # Painting

    def _note_move(self) -> None:
        assert self.tool
        self._moved |= self.tool.reach(self._stage.scale).toAlignedRect()
        if not self._frame.isActive():
            self._frame.start(_FRAME_MILLISECONDS)

    def join_frame(self) -> None:
        """The plots are about to be painted, so the tool moves with them and needs no frame of its own."""
        if self._frame.isActive():
            self._show_tool()
            self._frame.start(2 * _FRAME_MILLISECONDS)

    def _show_tool(self) -> None:
        if self.tool is None:
            return
        self.tool.move(self.tool.at)  # time has passed, even if the mouse is still
        reach = self.tool.reach(self._stage.scale).toAlignedRect()
        self.update(self._painted | self._moved | reach)
        self._painted, self._moved = reach, QRect()
        if self.tool.fading:
            self._frame.start(_FRAME_MILLISECONDS)

    def paintEvent(self, event: QPaintEvent | None) -> None:
        assert event
        style = self.look
        with QPainter(self) as painter:
            self._ink.paint(painter, event.rect(), style)
            if self.tool:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self.tool.paint(painter, QRectF(self.rect()), style)
                self._paint_badge(painter, self.tool, style)

    def _paint_badge(self, painter: QPainter, tool: Tool, style: Style) -> None:
        """It names the tool for as long as that is in hand, and at first says how to use it."""
        text = f"{tool.name} · {tool.hint}" if self._hinting.isActive() else tool.name
        font, unit = style.font(_BADGE_TYPE, bold=True), style.scale
        box = QRectF(0, 0, width_of(text, font) + 2 * _BADGE_PAD * unit, _BADGE_HEIGHT * unit)
        box.moveCenter(QPointF(_BADGE_ACROSS * self.width(), _BADGE_DOWN * unit))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(style.colour(POINTER))
        painter.drawRoundedRect(box, box.height() / 2, box.height() / 2)
        painter.setFont(font)
        painter.setPen(style.colour(PAPER))
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
