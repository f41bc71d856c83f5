"""The choices that come before a picture, with a preview."""

from collections.abc import Callable, Mapping

from PyQt6.QtCore import QSize, Qt
from PyQt6.QtGui import QImage, QPixmap
from PyQt6.QtWidgets import QWidget

from viz.export.drawing import Look
from viz.window.features.export.forms import Form, Framing
from viz.window.playback.tasks import Task
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label

_PREVIEW = QSize(480, 270)


class PictureForm(Form):
    def __init__(
        self, parent: QWidget, plots: Mapping[str, str], look: Look, draw: Callable[[Look, float], QImage],
        save: Callable[[Look], object], copy: Callable[[Look], object],
    ) -> None:  # fmt: skip
        """`draw` gives the picture at a share of its size, on any thread."""
        super().__init__(parent, "Export picture", "A plot alone has type large enough for a slide.")
        self._draw, self._copy, self._shown = draw, copy, look
        self._task: Task | None = None
        self._owner = parent  # of each preview's task, so that closing the form need not wait for it
        self.preview = label()
        self.preview.setAccessibleName("Preview")
        self.preview.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.preview.setMinimumSize(_PREVIEW)
        self.fields.addRow(self.preview)
        self.framing = Framing(self, plots, look)
        self.framing.changed.connect(self._refresh)
        self.copy = button("Copy", self._on_copy)
        self.copy.setAutoDefault(False)
        self.buttons.insertWidget(self.buttons.indexOf(self.proceed), self.copy)
        self.setTabOrder(self.copy, self.proceed)
        self.framing.subject.setFocus()
        self.accepted.connect(lambda: save(self.framing.look()))
        self.finished.connect(self._stop)
        self._refresh()

    def _on_copy(self) -> None:
        self._copy(self.framing.look())
        self.reject()

    def _refresh(self) -> None:
        """One preview is drawn at a time. If the choices have changed by its end, another follows."""
        if self._task:
            return
        look = self._shown = self.framing.look()
        share = self.devicePixelRatioF() * min(_PREVIEW.width() / look.size.width, _PREVIEW.height() / look.size.height)
        self._task = Task(lambda _: self._draw(look, share), self._owner)
        self._task.succeeded.connect(self._show)
        self._task.failed.connect(lambda error: self.problem.setText("There is no preview."))
        self._task.start()

    def _show(self, image: QImage) -> None:
        self._task = None
        image.setDevicePixelRatio(self.devicePixelRatioF())
        self.preview.setPixmap(QPixmap.fromImage(image))
        if self._shown != self.framing.look():
            self._refresh()

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()
