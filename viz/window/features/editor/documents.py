"""The text in the editor, the file that it may belong to, and the drafts that keep it safe."""

import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from PyQt6.QtCore import QObject, QStandardPaths, QTimer, pyqtSignal

from viz.engine.errors import InputError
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
        """A plain copy is of one variant. A file or an exercise stays open whatever the settings."""
        return bool(self.path or self.exercise) or self.draft == draft


def write(path: Path, text: str) -> None:
    with replacing(path) as temporary:
        temporary.write_text(text, encoding="utf-8", errors="replace")


class Drafts:
    """Ordinary .py files. One is only ever overwritten by further typing in the editor that holds it."""

    def __init__(self) -> None:
        self.folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppDataLocation)) / "drafts"
        self._held: dict[str, str] = {}

    def take(self, name: str) -> str | None:
        if (text := self._read(name)) is not None:
            self._held[name] = text
        return text

    def let_go(self, name: str) -> None:
        """Other text is about to replace this draft's, which will then be set aside under its date."""
        self._held.pop(name, None)

    def keep(self, name: str, text: str) -> None:
        path, found = self._path(name), self._read(name)
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            if found not in (None, text, self._held.get(name)):
                path.rename(path.with_stem(f"{path.stem} {datetime.now():%Y-%m-%d %H.%M.%S.%f}"))
        except OSError as error:
            raise InputError(f"Cannot keep a draft in {self.folder}: {error.strerror}.") from error
        if found != text:
            write(path, text)
        self._held[name] = text

    def _path(self, name: str) -> Path:
        return self.folder / (re.sub(r"[^\w -]", "_", name)[:80] + ".py")

    def _read(self, name: str) -> str | None:
        try:
            return self._path(name).read_text(encoding="utf-8", errors="replace")
        except OSError:
            return None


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
