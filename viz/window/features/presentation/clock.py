"""The time of day, and how long the lecture has been presented for."""

from time import monotonic

from PyQt6.QtCore import QTime, QTimer
from PyQt6.QtGui import QHideEvent, QShowEvent
from PyQt6.QtWidgets import QFrame

from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label
from viz.window.widgets.layouts import column, row


class Stopwatch:
    """It waits while the presentation is left, so that a stray Esc does not lose the time."""

    def __init__(self) -> None:
        self._before = 0.0
        self._since: float | None = None

    @property
    def seconds(self) -> float:
        return self._before if self._since is None else self._before + monotonic() - self._since

    def run(self, running: bool) -> None:
        self._before, self._since = self.seconds, monotonic() if running else None

    def reset(self) -> None:
        self._before -= self.seconds


class Clock(QFrame):
    def __init__(self, stopwatch: Stopwatch) -> None:
        super().__init__()
        self._stopwatch = stopwatch
        self.elapsed, self.now = label(kind="clock"), label(kind="clock")
        self.reset = button("Reset", self._reset, "chip", "Count from now")
        self.elapsed.ensurePolished()
        self.elapsed.setMinimumWidth(self.elapsed.fontMetrics().horizontalAdvance("0:00:00"))
        elapsed = column(self.elapsed, row(label("Elapsed", "muted"), self.reset, None, spacing=6), spacing=0)
        now = label("Time", "muted")
        now.setMinimumHeight(self.reset.sizeHint().height())
        self.setLayout(row(elapsed, column(self.now, now, spacing=0), spacing=20))
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.refresh)

    def showEvent(self, event: QShowEvent | None) -> None:
        self.refresh()
        self._timer.start(250)

    def hideEvent(self, event: QHideEvent | None) -> None:
        self._timer.stop()

    def refresh(self) -> None:
        minutes, seconds = divmod(int(self._stopwatch.seconds), 60)
        hours, minutes = divmod(minutes, 60)
        self.elapsed.setText(f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}")
        self.now.setText(QTime.currentTime().toString("HH:mm"))

    def _reset(self) -> None:
        self._stopwatch.reset()
        self.refresh()
