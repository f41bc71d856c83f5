"""Undo and Redo: of a pan, a zoom or a turn if that was the last thing done, and otherwise of a change to the runs."""

from PyQt6.QtCore import QObject, pyqtSignal

from viz.files.demos import DemoView
from viz.window.panels.stage import Stage
from viz.window.playback.session import Session


class ViewUndo(QObject):
    """All that the view has moved since the runs last changed is one step."""

    changed = pyqtSignal()

    def __init__(self, session: Session, stage: Stage) -> None:
        super().__init__(stage)
        self._session, self._stage = session, stage
        self._settled, self._moved = DemoView(), False
        self._undone: DemoView | None = None
        session.changed.connect(self._settle)
        session.undo_fenced.connect(self.changed)
        stage.view_set.connect(self._settle)
        stage.view_moved.connect(self._on_moved)

    @property
    def can_undo(self) -> bool:
        return self._moved or self._session.can_undo

    @property
    def can_redo(self) -> bool:
        return self._undone is not None or self._session.can_redo

    def undo(self) -> None:
        here, settled = self._stage.view(), self._settled
        elsewhere = (here.zooms, here.cameras) != (settled.zooms, settled.cameras)
        if self._moved and elsewhere and self._session.player.ready:
            self._stage.frame_as(settled)
            self._moved, self._undone = False, here
            self.changed.emit()
        else:
            self._session.undo()

    def redo(self) -> None:
        if self._undone:
            self._stage.frame_as(self._undone)
            self._on_moved()
        else:
            self._session.redo()

    def _settle(self) -> None:
        self._settled, self._moved, self._undone = self._stage.view(), False, None
        self.changed.emit()

    def _on_moved(self) -> None:
        self._moved, self._undone = True, None
        self.changed.emit()
