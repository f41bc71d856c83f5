"""Moves and adds the points of the run on screen, and knows which point is new."""

from viz.canvas.plot import Changes, DataAxes
from viz.canvas.widget.gestures import Hit, Stroke
from viz.engine.dataset import Dataset
from viz.window.panels.data_tools import MOST_EDITABLE, moving, with_point
from viz.window.playback.session import Session


class HandEdits:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._class: int | None = None
        self._added: tuple[Dataset, int] | None = None

    def use_class(self, label: int | None) -> None:
        """For new points. With None, each takes its nearest neighbour's."""
        self._class = label

    def move(self, axes: DataAxes, grabbed: Hit) -> Stroke:
        return moving(self._session.explained_frame.program.data, axes, grabbed)

    def add(self, axes: DataAxes, hit: Hit) -> Changes:
        data = self._session.explained_frame.program.data
        if len(data) >= MOST_EDITABLE:
            return {}
        self._added = with_point(data, axes, hit, self._class)
        return {"data": self._added[0]}

    def new_row(self) -> int | None:
        """The point last added, until the run steps on or the data changes again."""
        frame = self._session.explained_frame
        if self._added and frame.program.inputs.data is self._added[0] and (frame.changes or not frame.step):
            return self._added[1]
        return None
