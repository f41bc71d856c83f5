"""The contents page: each lesson with a picture, what it is for, and how far the user has got."""

from collections.abc import Callable
from functools import partial

from PyQt6.QtCore import QEvent, QObject, QPointF, QRectF, QSize, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QImage, QKeyEvent, QPainter, QPainterPath, QPaintEvent, QResizeEvent, QShowEvent
from PyQt6.QtWidgets import QFrame, QGridLayout, QSizePolicy, QWidget

from viz.canvas.style import BEST, MODEL, PAPER
from viz.export.thumbnail import thumbnail
from viz.files.work.progress import Progress
from viz.lessons.registry import LESSONS
from viz.runs.standing import Standing, standings
from viz.window import theme
from viz.window.playback.tasks import Task
from viz.window.widgets.buttons import PaintedButton, button
from viz.window.widgets.labels import label
from viz.window.widgets.layouts import column, panel, row, scrolling

_PICTURE, _LARGE_PICTURE = QSize(152, 140), QSize(250, 200)
_LEAST_TILE, _LARGE_TILE, _ACROSS, _GAP = 410, 560, 3, 10
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}
_ENDS = {Qt.Key.Key_Home: 0, Qt.Key.Key_End: len(LESSONS) - 1}


class _Picture(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.image: QImage | None = None
        self.ticked = False

    def paintEvent(self, event: QPaintEvent | None) -> None:
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(outline)
            if self.image:
                painter.drawImage(QRectF(self.rect()), self.image)
            painter.setClipping(False)
            painter.strokePath(outline, theme.current().pen("edge"))
            if self.ticked:
                self._paint_tick(painter)

    def _paint_tick(self, painter: QPainter) -> None:
        style = theme.current()
        painter.translate(19, 19)
        painter.setPen(style.pen(PAPER, 2.2))
        painter.setBrush(style.colour(BEST))
        painter.drawEllipse(QPointF(), 13, 13)
        painter.drawPolyline([QPointF(-6, 0), QPointF(-2, 4.5), QPointF(6, -4.5)])


class Tile(PaintedButton):
    def __init__(self, name: str) -> None:
        super().__init__()
        entry = LESSONS[name]
        self.picture, self.current = _Picture(), False
        self.about = label(entry.about, "about", wrap=True)
        self.progress = label(kind="progress", wrap=True)
        heading = label(entry.group.upper(), "group"), label(entry.title, "lesson")
        words = column(*heading, self.about, None, self.progress, spacing=2)
        layout = row(self.picture, words, spacing=12, margins=(10, 10, 10, 8))
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setAccessibleName(entry.title)

    def show_standing(self, standing: Standing) -> None:
        self.progress.setText(" · ".join(part.replace(" ", "\u00a0") for part in standing.parts()))
        self.progress.setVisible(bool(standing.parts()))
        self.setAccessibleDescription(f"{self.about.text()} {self.progress.text()}".strip())
        self.picture.ticked = standing.complete
        self.picture.update()

    def paintEvent(self, event: QPaintEvent | None) -> None:
        style = theme.current()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(style.pen(MODEL if self.underMouse() or self.current else "edge"))
            painter.setBrush(style.colour("wash" if self.current else PAPER))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 9, 9)


class Contents(QFrame):
    """Its pictures are painted only once it is on show, one after another, off the window's thread."""

    chosen = pyqtSignal(str)
    left = pyqtSignal()

    def __init__(self, progress: Progress, export_report: Callable[[], object]) -> None:
        super().__init__()
        self._progress, self.report = progress, button("Export my lab report", export_report)
        self.tiles = {name: Tile(name) for name in LESSONS}
        self.back = button("Back", self.left.emit, tip="Back to the lesson (Esc)")
        self._painted: dict[str, object] = {}  # what each picture was painted for
        self._painting, self._across = False, _ACROSS
        self._grid = QGridLayout()
        self._grid.setSpacing(_GAP)
        for name, tile in self.tiles.items():
            tile.clicked.connect(partial(self._choose, name))
        lead = label("Each shows one algorithm, a step at a time. If you are new, take them in order.", "name", True)
        top = row(label("Lessons", "title"), lead, self.report, self.back, spacing=16, margins=(2, 0, 0, 0))
        top.setStretchFactor(lead, 1)
        self._area = scrolling(panel(column(self._grid, None)))
        self.setLayout(column(top, self._area, margins=(12, 8, 12, 8)))
        for widget in (self, self.back, self.report, *self.tiles.values()):
            widget.installEventFilter(self)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        """The arrows, Home and End move among the lessons, from the open one."""
        if not isinstance(event, QKeyEvent) or event.key() not in (*_ARROWS, *_ENDS):
            return False
        event.accept()  # ahead of the transport's keys
        if event.type() == QEvent.Type.KeyPress:
            tiles, key = list(self.tiles.values()), Qt.Key(event.key())
            across, down = _ARROWS.get(key, (0, 0))
            here = max(range(len(tiles)), key=lambda place: (tiles[place] is watched, tiles[place].current))
            there = _ENDS.get(key, here + across + down * self._across)
            tile = tiles[there if 0 <= there < len(tiles) else here]
            tile.setFocus(Qt.FocusReason.TabFocusReason)
            self._area.ensureWidgetVisible(tile, 0, _GAP)
        return True

    def show_lesson(self, name: str) -> None:
        self.back.setText(f"Back to {LESSONS[name].title}")
        for other, tile in self.tiles.items():
            tile.current = other == name

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        room = self.width() - 24 + _GAP
        across = self._across = min(max(room // _LEAST_TILE, 2), _ACROSS)
        size = _LARGE_PICTURE if room / across >= _LARGE_TILE else _PICTURE
        for place, tile in enumerate(self.tiles.values()):
            tile.picture.setFixedSize(size)
            self._grid.removeWidget(tile)
            self._grid.addWidget(tile, *divmod(place, across))
        for place in range(_ACROSS):
            self._grid.setColumnStretch(place, int(place < across))
        self.paint_pictures()

    def showEvent(self, event: QShowEvent | None) -> None:
        standing = standings(self._progress)
        for name, tile in self.tiles.items():
            tile.show_standing(standing[name])
        self.report.setVisible(any(each.begun for each in standing.values()))
        self.paint_pictures()
        QTimer.singleShot(0, self._scroll_to_current)  # once the tiles are laid out

    def _scroll_to_current(self) -> None:
        for tile in self.tiles.values():
            if tile.current:
                self._area.ensureWidgetVisible(tile, 0, _GAP)

    def paint_pictures(self) -> None:
        """Those that are missing, or that were made for another size or theme."""
        wanted = next(iter(self.tiles.values())).picture.size(), self.devicePixelRatioF(), theme.current().dark
        name = next((name for name in self.tiles if self._painted.get(name) != wanted), None)
        if name is None or self._painting or not self.isVisible():
            return
        self._painting, self._painted[name] = True, wanted
        task = Task(lambda progress: thumbnail(name, *wanted, progress), self)
        task.succeeded.connect(partial(self._show_picture, name))
        task.failed.connect(lambda: self._show_picture(name, None))  # the lesson itself will say what is wrong
        task.start()

    def _show_picture(self, name: str, image: QImage | None) -> None:
        self._painting, self.tiles[name].picture.image = False, image
        self.tiles[name].picture.update()
        self.paint_pictures()

    def _choose(self, name: str) -> None:
        self.chosen.emit(name)
