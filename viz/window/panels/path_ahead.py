"""Shows where a descent will go, for as long as a hand is changing it."""

from collections.abc import Sequence

from PyQt6.QtCore import QObject, QTimer, pyqtSignal

from viz.canvas.plot import Plot
from viz.canvas.style import MODEL
from viz.kit.foresight import Foresight
from viz.kit.plots.path_ahead import with_errors_ahead, with_path_ahead
from viz.runs.comparing import runs_named
from viz.runs.plots import is_plot
from viz.window.playback.session import Session

_LINGERING_MILLISECONDS = 1200  # long enough to last from one key press to the next


class PathAhead(QObject):
    changed = pyqtSignal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session = session
        self._foresight: Foresight | None = None
        self._position: object = None  # the step that it sets off from
        self._hiders: set[str] = set()
        self.lingering = QTimer(self)
        self.lingering.setSingleShot(True)
        self.lingering.setInterval(_LINGERING_MILLISECONDS)
        self.lingering.timeout.connect(self._on_let_go)
        session.foreseen.connect(self._on_foreseen)
        session.gesture_ended.connect(self.lingering.start)

    def hide(self, owner: str, hidden: bool) -> None:
        """It would give away the answer to this owner's question."""
        if hidden != (owner in self._hiders):
            self._hiders ^= {owner}
            self.changed.emit()

    def added_to(self, plots: Sequence[Plot], names: Sequence[str]) -> list[Plot]:
        """The first name is of the run that is being changed. Compared runs' errors are left as they are."""
        self._session.foreseeing = any(map(_is_own_surface, plots)) and not self._hiders
        if not self._session.foreseeing or self._position != self._place():
            self._foresight = None
        if self._foresight is None:
            return list(plots)
        ink, shown = runs_named(names)[0].ink if len(names) > 1 else MODEL, []
        for plot in plots:
            if _is_own_surface(plot):
                plot = with_path_ahead(plot, self._foresight, ink)
            elif plot.key == "series-error" and len(names) == 1:
                plot = with_errors_ahead(plot, self._foresight, ink)
            shown.append(plot)
        return shown

    def _place(self) -> object:
        shown = self._session.player.snapshot
        return shown and (shown.position, self._session.explained)

    def _on_foreseen(self, foresight: Foresight | None) -> None:
        self._foresight, self._position = foresight, self._place()
        self.lingering.start()

    def _on_let_go(self) -> None:
        if self._foresight and not self._session.in_gesture:
            self._foresight = None
            self.changed.emit()


def _is_own_surface(plot: Plot) -> bool:
    return is_plot(plot, "surface") and not plot.run
