"""The main window: it lays out the panels and wires them together. Each feature installs itself."""

import traceback
from argparse import Namespace
from collections.abc import Callable
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from typing import Any

from PyQt6.QtCore import QByteArray, QEvent, QSettings, QSize, Qt, QTimer, pyqtSignal
from PyQt6.QtGui import QCloseEvent, QGuiApplication, QIcon
from PyQt6.QtWidgets import QMainWindow

from viz.engine.errors import InputError, Progress
from viz.lessons.registry import LESSONS
from viz.window import theme
from viz.window.menus.bar import Menus
from viz.window.panels.controls import Field
from viz.window.panels.data_page import DataPage
from viz.window.panels.explanation import Explanation
from viz.window.panels.header import Header
from viz.window.panels.key_pointer import GUIDE
from viz.window.panels.prediction import Prediction
from viz.window.panels.settings_panel import SettingsPanel
from viz.window.panels.sidebar import Sidebar
from viz.window.panels.stage import Stage
from viz.window.panels.transport import Transport
from viz.window.playback.player import Player
from viz.window.playback.session import Session
from viz.window.playback.tasks import Task
from viz.window.widgets.basic import column, copy_text, panel, row
from viz.window.widgets.focus import tab_on
from viz.window.widgets.toast import Toast, Waiting

# Modules in viz.window, each with `install(window)`, in the order of their buttons and menu entries.
FEATURES = (
    "features.data_import",
    "menus.compare",
    "menus.run",
    "menus.view",
    "features.lecture",
    "features.presentation",
    "features.editor",
    "features.export",
    "features.help",
)

_USUAL_SIZE, _ROOM_FOR_A_FRAME = QSize(1600, 900), QSize(20, 50)
_WORDS_MILLISECONDS = 100  # text that changes faster than this cannot be read, and costs frames


class MainWindow(QMainWindow):
    theme_changed = pyqtSignal()
    escaped = pyqtSignal()  # Esc, when there was no message to close and nothing to cancel
    closed = pyqtSignal()

    def __init__(self, preferences: QSettings, options: Namespace | None = None) -> None:
        super().__init__()
        self.preferences, self.options = preferences, options
        self.close_guards: list[Callable[[], bool]] = []  # any that returns false keeps the window open
        self.lesson_openers: list[Callable[[str], bool]] = []  # one that returns true has opened the lesson itself
        self.file_openers: dict[str, Callable[[Path], None]] = {}  # by suffix, for files that are not tables
        hints = QGuiApplication.styleHints()
        theme.apply(preferences.value("dark", bool(hints and hints.colorScheme() == Qt.ColorScheme.Dark), bool))
        self.player = Player(self)
        self.session = Session(self.player)
        self.menus = Menus(self)
        self.sidebar, self.header, self.data_page = Sidebar(), Header(self.session), DataPage(self.session)
        self.settings = SettingsPanel(self.session, self.data_page)
        self.stage = Stage(self.session, self.settings)
        self.prediction = Prediction(self.player, self.stage)
        self.explanation = Explanation(self.session, self.prediction)
        self.middle = row(self.stage, self.explanation, spacing=10)
        self.middle.setStretchFactor(self.stage, 1)
        self.desk = panel(column(self.header, self.middle, margins=(14, 10, 12, 10)))
        self.toast, self.waiting, self._run_waiting = Toast(self), Waiting(self), Waiting(self)
        self._words = QTimer(self)
        self._words.setSingleShot(True)
        self._words.timeout.connect(self._show_words)
        self.setWindowIcon(QIcon(str(files("resources") / "icon.svg")))
        self.setWindowTitle("steplab")
        self.setMinimumSize(940, 500)  # 1920×1080 at 200%, less the frame
        for feature in FEATURES:
            import_module(f"viz.window.{feature}").install(self)
        self.menus["File"].addSeparator()
        self.menus.add("File", "quit", "&Quit", self.close, "Ctrl+Q")
        self.menus.add(None, "escape", "Close the message, or cancel", self._on_escape, "Esc")
        self.transport = Transport(self.player, self.menus.actions)
        self._lay_out()
        self._connect()

    def _lay_out(self) -> None:
        right = column(self.desk, self.transport, spacing=0)
        right.setStretchFactor(self.desk, 1)
        whole = panel(row(self.sidebar, right, spacing=0))
        # A click anywhere enters what was being typed, and gives the keys back to the transport.
        whole.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        whole.setFocusProxy(self.stage)
        self.setCentralWidget(whole)
        self.stage.setFocus()

    def take_place(self) -> None:
        """Where it was left. At first, a small screen is filled, since only the desktop knows the frame's size."""
        geometry = self.preferences.value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)) and (screen := self.screen()):
            room = screen.availableSize()
            self.resize(_USUAL_SIZE.boundedTo(room))
            if _USUAL_SIZE.boundedTo(room - _ROOM_FOR_A_FRAME) != _USUAL_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)

    def _connect(self) -> None:
        player, session = self.player, self.session
        self.sidebar.chosen.connect(self.open_lesson)
        self.header.notes_wanted.connect(self._show_notes)
        self.data_page.tool_chosen.connect(self.stage.set_tool)
        self.stage.row_hovered.connect(self.explanation.points.point_at)
        self.stage.tabbed_to.connect(self._guide_keys)
        self.explanation.points.row_hovered.connect(self.stage.light_row)
        self.theme_changed.connect(self.stage.redraw)
        self.theme_changed.connect(self.explanation.working.lay_out)
        session.changed.connect(self._on_changed)
        session.restated.connect(lambda: self.sidebar.show_lesson(session.setups[0].lesson))
        session.refused.connect(self.report)
        session.remarked.connect(lambda text: self.toast.tell(text, "Undo", session.undo))
        player.moved.connect(self._on_moved)
        player.playing_changed.connect(self._on_moved)
        player.asked.connect(lambda: self._run_waiting.watch("Working…", player.share_done, player.cancel))

    def event(self, event: QEvent | None) -> bool:
        if event is None or event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with self.player.drawing:
            return super().event(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        leaving = self.focusWidget()
        if leaving is not None and not (leaving.isVisible() and leaving.isEnabled()):
            self.stage.setFocus()  # not some other control, which would take the transport's keys
            return True
        return tab_on(self, next)

    def resizeEvent(self, event: Any) -> None:
        self.explanation.setFixedWidth(min(max(round(self.width() * 0.255), 300), 460))

    # For the features

    def open_lesson(self, name: str) -> None:
        showing = bool(self.session.setups) and self.session.setups[0].lesson == name
        if showing and self.player.ready:
            return
        if showing or not any(opener(name) for opener in self.lesson_openers):
            self.session.open_lesson(name)

    def run_task(self, text: str, work: Callable[[Progress], Any], then: Callable[[Any], object]) -> Task:
        """Do slow work in the background, with progress and Cancel. A failure is reported."""
        task = Task(work, self)
        task.succeeded.connect(then)
        task.failed.connect(self.report)
        self.waiting.watch(text, task.share, task.cancel)
        task.start()
        return task

    def report(self, error: BaseException) -> None:
        """Tell the user, and carry on."""
        if self.session.setups:
            self.sidebar.show_lesson(self.session.setups[0].lesson)
        if isinstance(error, InputError):
            self.toast.warn(str(error))
        elif isinstance(error, MemoryError):
            self.toast.warn("There is not enough memory for that. The run is as it was.")
        else:
            details = "".join(traceback.format_exception(error))
            text = f"Something went wrong inside steplab ({type(error).__name__}: {error}). You can carry on."
            self.toast.warn(text, "Copy details", lambda: copy_text(details))

    # Keeping up

    def _on_changed(self) -> None:
        lesson = self.session.setups[0].lesson
        self.sidebar.show_lesson(lesson)
        self.setWindowTitle(f"{LESSONS[lesson].title} – steplab")
        self.preferences.setValue("lesson", lesson)
        if self.toast.property("kind") == "alarm":
            self.toast.hide()

    def _on_moved(self) -> None:
        if not self.player.hurrying:
            self._words.stop()
            self._show_words()
        elif not self._words.isActive():
            self._words.start(_WORDS_MILLISECONDS)

    def _show_words(self) -> None:
        self.transport.show_place()
        self.explanation.refresh()
        self.sidebar.hint.setText(" ".join(self.stage.hints()))

    def _guide_keys(self, on_plot: bool) -> None:
        if on_plot and self.toast.isHidden():
            self.toast.tell(GUIDE)
        elif self.toast.text.text() == GUIDE and not on_plot:
            self.toast.hide()

    def _show_notes(self) -> None:
        self.menus.actions["explanation"].setChecked(True)
        self.explanation.tabs.choose("Notes")

    def _on_escape(self) -> None:
        waits = [waiting for waiting in (self.waiting, self._run_waiting) if waiting.isVisible()]
        if waits:
            waits[0].cancel.click()
        elif self.toast.isVisible() and self.toast.text.text() != GUIDE:
            self.toast.hide()
        else:
            if isinstance(field := self.focusWidget(), Field):
                field.setModified(False)  # so that leaving it enters nothing
            self.data_page.choose_tool(None)
            self.stage.setFocus()
            self.escaped.emit()

    def closeEvent(self, event: QCloseEvent | None) -> None:
        if event and not all(guard() for guard in self.close_guards):
            event.ignore()
            return
        self.player.close()
        for task in self.findChildren(Task):
            task.cancel(wait=True)
        self.closed.emit()
        self.preferences.setValue("geometry", self.saveGeometry())
