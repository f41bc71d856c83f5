"""Slow work, such as reading a file, on a thread of its own."""

import threading
from collections.abc import Callable
from typing import Any

from PyQt6.QtCore import QObject, pyqtSignal

from viz.engine.errors import Cancelled, Progress, watcher


class Task(QObject):
    """Connect to it, then `start` it. Its signals arrive on the window's thread, and never after `cancel`."""

    succeeded = pyqtSignal(object)
    failed = pyqtSignal(Exception)
    _over = pyqtSignal(object, object)

    def __init__(self, work: Callable[[Progress], Any], parent: QObject) -> None:
        super().__init__(parent)
        self._share: float | None = 0.0
        self.cancelled = False
        self._thread = threading.Thread(target=self._run, args=(work,), name="steplab task", daemon=True)
        self._over.connect(self._on_over)

    def start(self) -> None:
        self._thread.start()

    def share(self) -> float | None:
        """How much is done; None once it is over."""
        return None if self.cancelled else self._share

    def cancel(self, wait: bool = False) -> None:
        self.cancelled = True
        if wait and self._thread.is_alive():
            self._thread.join()

    def _check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def _progress(self, share: float) -> None:
        self._check()
        self._share = share

    def _run(self, work: Callable[[Progress], Any]) -> None:
        watcher.set(self._check)
        try:
            self._over.emit(work(self._progress), None)
        except Exception as error:  # handed to the window, which reports it
            self._over.emit(None, error)

    def _on_over(self, result: object, error: Exception | None) -> None:
        self._thread.join()
        self._share = None
        if not self.cancelled:
            if error:
                self.failed.emit(error)
            else:
                self.succeeded.emit(result)
        self.setParent(None)
