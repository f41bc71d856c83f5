"""What the window tells the user: news, problems, and the progress of slow work."""

import traceback
from collections.abc import Callable
from functools import partial
from typing import Any

from PyQt6.QtCore import QObject, pyqtSignal
from PyQt6.QtWidgets import QWidget

from viz.engine.errors import InputError, Progress
from viz.window.playback.player import Player
from viz.window.playback.tasks import Task
from viz.window.widgets.clipboard import copy_text
from viz.window.widgets.labels import magnify
from viz.window.widgets.offer import Actions, Offer
from viz.window.widgets.toast import Toast, Tray, Waiting


class Messages(QObject):
    came_to_nothing = pyqtSignal()  # something that the user asked for has failed, or been cancelled

    def __init__(self, window: QWidget, player: Player, add_banner: Callable[[QWidget], object]) -> None:
        super().__init__(window)
        self.tray = tray = Tray(window)
        self.toast, self.waiting, self._run_waiting = Toast(tray), Waiting(tray), Waiting(tray)
        for message in (self.toast, self.waiting, self._run_waiting):
            tray.add(message)
        self.tell, self.warn = self.toast.tell, self.toast.warn
        self._window, self._add_banner = window, add_banner
        self.waiting.cancel.clicked.connect(self.came_to_nothing)
        watch = partial(self._run_waiting.watch, "Working…", player.share_done, player.cancel)
        player.asked.connect(watch)
        player.stalled.connect(partial(watch, patience=0))

    def report(self, error: BaseException) -> None:
        """Tell the user, and carry on."""
        self.came_to_nothing.emit()
        if isinstance(error, InputError):
            self.warn(str(error))
        elif isinstance(error, MemoryError):
            self.warn("There is not enough memory for that. The run is as it was.")
        else:
            details = "".join(traceback.format_exception(error))
            text = f"Something went wrong inside steplab ({type(error).__name__}: {error}). You can carry on."
            self.warn(text, "Copy details", lambda: copy_text(details))

    def offer(self, text: str, actions: Actions, leave: str = "Not now") -> Offer:
        """Above the plots, until it is answered."""
        strip = Offer(text, actions, leave)
        self._add_banner(strip)
        return strip

    def name_the_wait(self, text: str) -> None:
        """For the runs that have just been asked for."""
        self._run_waiting.text.setText(text)

    def dismiss(self) -> None:
        self.toast.hide()

    def run_task(
        self, text: str, work: Callable[[Progress], Any], then: Callable[[Any], object], aside: bool = False
    ) -> Task:
        """Do slow work in the background, with progress and Cancel. A failure is reported.

        `aside` gives it a bar of its own, so that the user can go on with other things.
        """
        task = Task(work, self._window)
        task.succeeded.connect(then)
        task.failed.connect(self.report)
        bar = self._own_bar() if aside else self.waiting
        bar.watch(text, task.share, task.cancel)
        task.start()
        return task

    def cancel_wait(self) -> bool:
        """Returns whether there was one on show."""
        for waiting in (self.waiting, self._run_waiting):
            if waiting.isVisible():
                waiting.cancel.click()
                return True
        return False

    def magnify(self, scale: float) -> None:
        magnify(self.tray, scale)

    def _own_bar(self) -> Waiting:
        bar = Waiting(self.tray)
        self.tray.add(bar)
        bar.cancel.setToolTip("")  # Esc leaves it alone
        bar.ended.connect(bar.deleteLater)
        return bar
