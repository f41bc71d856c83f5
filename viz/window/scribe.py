"""Writes the user's work as it changes, off the window's thread, and says if it cannot."""

from PyQt6.QtCore import QObject, QTimer, pyqtSignal

from viz.engine.errors import InputError
from viz.files.work.store import Store
from viz.window.messages import Messages
from viz.window.playback.player import Player
from viz.window.playback.tasks import Task
from viz.window.widgets.labels import restyled
from viz.window.widgets.offer import Offer

_MILLISECONDS = 250
_PLAYING_MILLISECONDS = 1000  # the step changes all the time
_RETRY_MILLISECONDS = 5000


class Scribe(QObject):
    due = pyqtSignal()  # tell the work of any change now

    def __init__(self, store: Store, player: Player, messages: Messages) -> None:
        super().__init__(messages)
        self._store, self._player, self._messages = store, player, messages
        self._task: Task | None = None
        self._warning: Offer | None = None
        self._failures = 0  # in a row; one may only mean that another window was reading the file
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._tick)
        self._timer.start(_MILLISECONDS)
        player.playing_changed.connect(self._pace)

    def write_now(self) -> str:
        """Returns why it could not, if so."""
        self.due.emit()
        try:
            self._store.flush()
        except InputError as error:
            return str(error)
        return ""

    def stop(self) -> None:
        self._timer.stop()

    def _tick(self) -> None:
        self.due.emit()
        if self._store.behind and (self._task is None or self._task.share() is None):
            self._task = Task(lambda progress: self._store.flush(), self)
            self._task.succeeded.connect(lambda: self._on_written(None))
            self._task.failed.connect(self._on_written)
            self._task.start()

    def _on_written(self, error: Exception | None) -> None:
        self._failures = self._failures + 1 if error else 0
        if self._failures == 2:
            text = f"Your work is not being kept on this computer, so use File, Save all my work. {error}"
            self._warning = restyled(self._messages.offer(text, {}, "Close"), "alarm")  # no other message replaces it
        elif self._warning and not error:
            self._warning.hide()
            self._warning = None
        self._pace()

    def _pace(self) -> None:
        wanted = _PLAYING_MILLISECONDS if self._player.playing else _MILLISECONDS
        wanted = _RETRY_MILLISECONDS if self._failures > 1 else wanted
        if wanted != self._timer.interval():
            self._timer.setInterval(wanted)
