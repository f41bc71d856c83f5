"""Keeps a copy of unsaved work, so that neither a crash nor closing loses it."""

import secrets
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from time import time

from PyQt6.QtCore import QLockFile, QObject, QStandardPaths, QTimer

from viz.engine.errors import InputError
from viz.files.demos import SUFFIX, Lecture
from viz.window.context import Context
from viz.window.playback.tasks import Task

_DELAY = 1000  # milliseconds from a change to its copy
_ALWAYS_KEPT, _KEPT_SECONDS = 20, 180 * 24 * 3600


class Recovery(QObject):
    """Each window has a file of its own, and locks it while it lives, so that no other window offers it."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        playlist = context.playlist
        self.folder = Path(QStandardPaths.writableLocation(QStandardPaths.StandardLocation.AppDataLocation)) / "unsaved"
        self._context, self._playlist = context, playlist
        self._task: Task | None = None
        self._written: Lecture | None  # None if there is no knowing
        self._warned = False
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.timeout.connect(self._keep_quietly)
        self._begin()
        playlist.changed.connect(self._on_changed)
        context.hooks.closed.connect(self._on_closed)

    def kept(self) -> list[Path]:
        """The work of windows that have gone, newest first."""
        paths = [path for path in self.folder.glob(f"*{SUFFIX}") if _lock_of(path).tryLock(0)]
        return sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)

    def tidy(self) -> None:
        with suppress(OSError):
            for path in self.kept()[_ALWAYS_KEPT:]:
                if time() - path.stat().st_mtime > _KEPT_SECONDS:
                    path.unlink()

    def keep_now(self) -> None:
        self._timer.stop()
        if self._task:
            self._task.cancel(wait=True)
        if (work := self._playlist.unsaved()) != self._written:
            self._write(work)
            self._written = work

    def set_aside(self) -> None:
        """Leave the present work to be recovered, and begin a new copy."""
        self.keep_now()
        self._lock.unlock()
        self._begin()

    def adopt(self, path: Path) -> None:
        """Recovered work is still unsaved, so its file becomes this window's copy."""
        with suppress(OSError):  # a copy is written soon in any case
            self.folder.mkdir(parents=True, exist_ok=True)
            self._lock.tryLock(0)
            path.replace(self._path)
        self._written = None

    def _begin(self) -> None:
        self._path = self.folder / f"{secrets.token_hex(6)}{SUFFIX}"
        self._lock = _lock_of(self._path)
        self._written = Lecture()

    def _on_changed(self) -> None:
        if not self._timer.isActive():
            self._timer.start(_DELAY)

    def _keep_quietly(self) -> None:
        if self._task and self._task.share() is not None:
            self._timer.start(_DELAY)
        elif (work := self._playlist.unsaved()) != self._written:
            self._written, self._task = None, Task(lambda progress: self._write(work), self._context.window)
            self._task.succeeded.connect(lambda: setattr(self, "_written", work))
            self._task.failed.connect(self._on_failed)
            self._task.start()

    def _write(self, work: Lecture) -> None:
        from viz.runs.replay import save_lecture

        try:
            if not work.demos:
                if self._path.exists():
                    self._path.unlink()
                return
            self.folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"Cannot write to {self.folder}: {(error.strerror or str(error)).lower()}.") from error
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        save_lecture(self._path, work, checked=False)

    def _on_failed(self, error: Exception) -> None:
        if not self._warned:
            self._warned = True
            self._context.messages.warn(f"Save often: no copy of your work can be kept against a crash. {error}")

    def _on_closed(self) -> None:
        self._timer.stop()
        self._lock.unlock()


def date_of(path: Path) -> str:
    when = datetime.fromtimestamp(path.stat().st_mtime)
    return f"{when.day} {when:%B at %H:%M}"


def _lock_of(path: Path) -> QLockFile:
    """It is released when it is dropped, or when its process dies."""
    lock = QLockFile(str(path.with_suffix(".lock")))
    lock.setStaleLockTime(0)
    return lock
