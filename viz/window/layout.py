"""Where everything is in the window, and the named places in which features put their own widgets."""

from collections.abc import Sequence

from PyQt6.QtCore import QObject, Qt, pyqtSignal
from PyQt6.QtWidgets import QMainWindow, QPushButton, QWidget

from viz.window.panels.explanation import Explanation
from viz.window.panels.header import Header
from viz.window.panels.stage import PANEL_HEIGHT, Stage
from viz.window.panels.transport import Transport
from viz.window.widgets.layouts import column, panel, row

_SMALLEST, _SMALLEST_PROJECTED = (940, 500), (640, 480)  # the first is 1920×1080 at 200%, less the frame
_MARGINS, _PROJECTED_MARGINS = (14, 10, 12, 10), (10, 7, 10, 5)
_SPACING, _PROJECTED_SPACING = 8, 6
_ROOMY = 1400  # pixels; in a narrower window, an editor leaves the plots no room for the list of lessons


class Layout(QObject):
    panel_switched = pyqtSignal(str)

    def __init__(
        self,
        window: QMainWindow,
        *,
        sidebar: QWidget,
        header: Header,
        settings: QWidget,
        stage: Stage,
        explanation: Explanation,
        transport: Transport,
    ) -> None:
        super().__init__(window)
        self._window, self._header, self._stage = window, header, stage
        self._explanation, self._transport = explanation, transport
        self._panels = {"lessons": sidebar, "settings": settings, "explanation": explanation}
        self._editor: QWidget | None = None
        self._board: QWidget | None = None
        self._middle = row(stage, explanation, spacing=10)
        self._middle.setStretchFactor(stage, 1)
        self._desk = column(header, self._middle)
        desk = panel(self._desk)
        right = column(desk, transport, spacing=0)
        right.setStretchFactor(desk, 1)
        whole = panel(row(sidebar, right, spacing=0))
        # A click anywhere enters what was being typed, and gives the keys back to the transport.
        whole.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        whole.setFocusProxy(stage)
        window.setCentralWidget(whole)
        self.fit_desk()

    # Places for features

    def add_button(self, text: str, tip: str) -> QPushButton:
        return self._header.add_button(text, tip)

    def add_banner(self, strip: QWidget) -> None:
        self._header.add_banner(strip)

    def add_code_link(self, link: QWidget) -> None:
        self._explanation.add_code_link(link)

    def mark_stops(self, steps: list[int]) -> None:
        self._transport.mark_stops(steps)

    def add_editor(self, editor: QWidget) -> None:
        self._editor = editor
        self._middle.addWidget(editor)
        self.fit_width()

    def add_boards(self, above: QWidget, among: QWidget, below: Sequence[QWidget]) -> None:
        """A presentation's words, round the plots. The one among them stands in for the settings."""
        self._desk.insertWidget(0, above)
        self._board = among
        among.setParent(self._stage)
        for board in below:
            self._desk.addWidget(board)

    # What is on show, which the modes decide

    def shows(self, name: str) -> bool:
        return not self._panels[name].isHidden()

    def show_panel(self, name: str, shown: bool) -> None:
        if shown != self.shows(name):
            self._panels[name].setVisible(shown)
            self._stage.lay_out()
            self._explanation.refresh()
            self.panel_switched.emit(name)

    def panels_under_editor(self) -> set[str]:
        if self._window.width() < _ROOMY:
            return {"explanation", "lessons"}
        return {"explanation"}

    def show_editor(self, shown: bool) -> None:
        assert self._editor is not None
        self._editor.setVisible(shown)

    def show_bars(self, shown: bool) -> None:
        for bar in (self._window.menuBar(), self._header, self._transport):
            assert bar is not None
            bar.setVisible(shown)

    def toggle_transport(self) -> None:
        self._transport.setVisible(self._transport.isHidden())

    # Sizes

    def fit_width(self) -> None:
        width = self._window.width()
        self._explanation.setFixedWidth(min(max(round(0.255 * width), 300), 460))
        if self._editor is not None:
            self._editor.setFixedWidth(min(max(round(0.35 * width), 400), 620))

    def fit_desk(self) -> None:
        self._window.setMinimumSize(*_SMALLEST)
        self._desk.setContentsMargins(*_MARGINS)
        self._desk.setSpacing(_SPACING)
        self._stage.rearrange(1.0, self._panels["settings"], PANEL_HEIGHT)

    def fit_projector(self, scale: float = 1.0, board_height: float = PANEL_HEIGHT) -> None:
        self._window.setMinimumSize(*_SMALLEST_PROJECTED)
        self._desk.setContentsMargins(*(round(side * scale) for side in _PROJECTED_MARGINS))
        self._desk.setSpacing(round(_PROJECTED_SPACING * scale))
        if self._board is None or self.shows("settings"):
            self._stage.rearrange(scale, self._panels["settings"], board_height)
        else:
            self._stage.rearrange(scale, self._board, board_height)
