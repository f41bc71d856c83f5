"""The text in the editor, and the file that it may belong to."""

from dataclasses import dataclass
from pathlib import Path

from PyQt6.QtCore import QObject, QTimer, pyqtSignal

from viz.files.atomic import replacing
from viz.runs.exercises import Exercise

_WATCH_MILLISECONDS = 150


@dataclass
class Document:
    name: str
    draft: str  # its name among the drafts
    lesson: str | None = None  # None until a file has been run in one
    exercise: Exercise | None = None
    text: str = ""
    path: Path | None = None
    saved: str | None = None  # what the file holds
    live: bool = False  # the user has run it, so a change to its file is run too

    def suits(self, draft: str) -> bool:
        """A plain copy is of one variant. A file stays open whatever the settings."""
        return (bool(self.path) and not self.exercise) or self.draft == draft


def write(path: Path, text: str) -> None:
    with replacing(path) as temporary:
        temporary.write_text(text, encoding="utf-8", errors="replace")


class FileWatch(QObject):
    """It polls, because many editors save by replacing the file, which ends a system's own watch on it."""

    changed = pyqtSignal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._look)
        self.watch(None)

    def watch(self, path: Path | None) -> None:
        self._path = path
        self._reported = self._seen = self._stamp()
        if path:
            self._timer.start(_WATCH_MILLISECONDS)
        else:
            self._timer.stop()

    def _stamp(self) -> tuple[int, int, int] | None:
        try:
            status = self._path.stat() if self._path else None
        except OSError:
            return None
        return (status.st_mtime_ns, status.st_size, status.st_ino) if status else None

    def _look(self) -> None:
        """A change counts once it has held still, so that a file is never read half written."""
        stamp, before = self._stamp(), self._seen
        self._seen = stamp
        if stamp and stamp == before and stamp != self._reported:
            self._reported = stamp
            self.changed.emit()
