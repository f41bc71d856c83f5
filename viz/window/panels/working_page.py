"""The working above the code, and how they share the room."""

from PyQt6.QtCore import Qt
from PyQt6.QtGui import QKeySequence, QResizeEvent, QShortcut
from PyQt6.QtWidgets import QFrame, QSplitter

from viz.window.panels.code_lines import LINE_HEIGHT
from viz.window.panels.code_view import CodeView
from viz.window.panels.working_view import WorkingView
from viz.window.playback.session import Session
from viz.window.widgets.labels import styled
from viz.window.widgets.layouts import column, panel, scrolling

_LEAST_WORKING = 60  # beside an open helper
_SPACING = 3


class WorkingPage(QSplitter):
    """The code has what the working leaves, unless a helper is open or the user moves the divider.

    Where that is too little for its lit lines it is folded away, and opening it makes the working scroll.
    """

    def __init__(self, session: Session) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self.working, self.code = WorkingView(session), CodeView()
        self.steady = False  # while it is, the divider only moves down, so that the code does not bob about
        self._moved = self._code_wanted = False
        self._area = scrolling(self.working, "Working. Enter unfolds a derivation.")
        self._area.setMinimumHeight(1)
        self.code.setMinimumHeight(1)
        rule = styled(QFrame(), "rule")
        rule.setFixedHeight(1)
        unfold = QShortcut(self._area)
        unfold.setKeys([QKeySequence("Return"), QKeySequence("Enter")])
        unfold.setContext(Qt.ShortcutContext.WidgetShortcut)
        unfold.activated.connect(self.working.toggle_folds)
        self._lower = panel(column(rule, self.code.heading, self.code, spacing=_SPACING))
        self.addWidget(self._area)
        self.addWidget(self._lower)
        self.splitterMoved.connect(self._on_moved)
        self.code.fold.clicked.connect(lambda: self.want_code(not self._code_wanted))
        self.working.laid_out.connect(self._share)
        self.code.switched.connect(self._share)

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        super().resizeEvent(event)
        self.working.fit_within(self.height() - self.handleWidth() - self._heading_height(), self.width())
        self._share()

    def _heading_height(self) -> int:
        return self._lower.minimumSizeHint().height()

    def _on_moved(self) -> None:
        self._moved = True
        self._share()

    def want_code(self, wanted: bool) -> None:
        """Even where the working would crowd it out."""
        self._code_wanted = wanted
        self._share()

    def _share(self) -> None:
        self.working.update()
        if self._moved:
            self.code.offer_fold(False, folded=False)
            return
        room = self.height() - self.handleWidth()
        most = room - self._heading_height()
        working, beside_code = self.working.minimumHeight(), most - self.code.lit_height
        crowded = working > beside_code and not self.code.helper_is_open
        self.code.offer_fold(crowded, folded=not self._code_wanted)
        if self.code.helper_is_open:
            working = min(working, max(most - self.code.lines.height() - LINE_HEIGHT, _LEAST_WORKING))
        elif crowded:
            working = beside_code if self._code_wanted else most
        elif self.steady:
            working = min(max(working, self.sizes()[0]), beside_code)
        working = max(min(working, most), 1)
        self.setSizes([working, room - working])
