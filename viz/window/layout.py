"""Where everything is in the window, and the named places in which features put their own widgets."""

from collections.abc import Sequence
from typing import NamedTuple

from PyQt6.QtCore import QObject, Qt
from PyQt6.QtWidgets import QBoxLayout, QMainWindow, QPushButton, QWidget

from viz.window.panels.explanation import Explanation
from viz.window.panels.header import Header
from viz.window.panels.notices import Notices
from viz.window.panels.settings_panel import SettingsPanel
from viz.window.panels.settings_strip import SettingsStrip
from viz.window.panels.side import Side
from viz.window.panels.stage import Stage
from viz.window.panels.transport import Transport
from viz.window.widgets.labels import magnify
from viz.window.widgets.layouts import column, panel, row
from viz.window.widgets.toast import Tray

_SMALLEST, _SMALLEST_PROJECTED = (940, 500), (640, 480)  # the first is 1920×1080 at 200%, less the frame
_MARGINS, _PROJECTED_MARGINS = (10, 5, 10, 8), (10, 7, 10, 5)
_SPACING, _PROJECTED_SPACING, _GAP = 5, 6, 8
_ROOMY = 1600  # pixels; in a narrower window, the list of lessons would leave the plots less than half of it
_EDITOR_SHARE, _WIDEST_EDITOR = 0.52, 960
_MOST_MAGNIFIED_SIDE = 1.4


class Lodgings(NamedTuple):
    """Places in another window."""

    strip: QBoxLayout
    more: QBoxLayout
    tray: QBoxLayout
    transport: QBoxLayout


class Layout(QObject):
    """More, the explanation, the editor and messages share the side, so that no plot moves for them."""

    def __init__(
        self,
        window: QMainWindow,
        *,
        sidebar: QWidget,
        header: Header,
        strip: SettingsStrip,
        settings: SettingsPanel,
        notices: Notices,
        stage: Stage,
        explanation: Explanation,
        transport: Transport,
        tray: Tray,
    ) -> None:
        super().__init__(window)
        self._window, self._header, self._notices, self._stage = window, header, notices, stage
        self._explanation, self._transport, self._tray = explanation, transport, tray
        self._settings = settings
        self._panels = {"lessons": sidebar, "settings": strip, "more": settings, "explanation": explanation}
        self._editor: QWidget | None = None
        self._board: QWidget | None = None
        self._contents: QWidget | None = None
        self._lent = False
        self._side_scale = 1.0
        # From the outside in, since Qt styles all that is within a widget again whenever it gets a new parent.
        self._desk, right = column(), column(spacing=0)
        desk, beside = panel(self._desk), row(right, spacing=0)
        right.addWidget(desk, stretch=1)
        self._above_transport = right
        self._lesson = panel(beside)
        self._pages = column(self._lesson, spacing=0)
        whole = panel(self._pages)
        window.setCentralWidget(whole)
        beside.insertWidget(0, sidebar)
        right.addWidget(transport)
        self._plots = column(strip, notices, stage, spacing=_GAP - 2)
        self._plots.setStretchFactor(stage, 1)
        self._side = Side(desk, settings, explanation, tray, _GAP)
        self._cards = self._side.cards
        middle = row(self._plots, self._side, spacing=_GAP)
        middle.setStretch(0, 1)
        self._desk.addWidget(header)
        self._desk.addLayout(middle, stretch=1)
        # A click anywhere enters what was being typed, and gives the keys back to the transport.
        whole.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        whole.setFocusProxy(stage)
        self._fit_side()
        self.fit_desk()

    # Places for features

    def add_button(self, text: str, tip: str) -> QPushButton:
        return self._header.add_button(text, tip)

    def add_banner(self, strip: QWidget) -> None:
        self._header.add_banner(strip)

    def add_code_link(self, link: QWidget) -> None:
        self._explanation.add_code_link(link)

    def add_card(self, card: QWidget) -> None:
        """At the top of the side."""
        self._side.add_card(card)
        self._fit_side()

    def remove_card(self, card: QWidget) -> None:
        self._side.remove_card(card)
        self._fit_side()

    def show_tab(self, name: str, with_code: bool) -> None:
        self._explanation.show_page(name, with_code)

    def show_settings_first(self) -> None:
        """When More is next opened, whichever of its tabs was used last."""
        self._settings.tabs.choose_first()

    def mark_stops(self, steps: list[int]) -> None:
        self._transport.mark_stops(steps)

    def add_editor(self, editor: QWidget) -> None:
        self._editor = editor
        self._cards.insertWidget(self._cards.indexOf(self._explanation), editor, stretch=1)

    def add_boards(self, above: QWidget, among: QWidget, below: Sequence[QWidget]) -> None:
        """A presentation's words, round the plots and among them."""
        self._desk.insertWidget(0, above)
        self._board = among
        among.setParent(self._stage)
        for board in below:
            self._desk.addWidget(board)

    def add_above_settings(self, strip: QWidget) -> None:
        self._plots.insertWidget(0, strip)

    def lend(self, lodgings: Lodgings | None) -> None:
        """The settings, messages and transport go to another window; or, with None, come back."""
        strip, more = self._panels["settings"], self._panels["more"]
        shown = {panel: not panel.isHidden() for panel in (strip, more)}
        self._lent = lodgings is not None
        if lodgings is None:
            self._plots.insertWidget(0, strip)
            self._cards.insertWidget(int(self._side.has_card), more)
            self._above_transport.addWidget(self._transport)
        else:
            for place, widget in zip(lodgings, (strip, more, self._tray, self._transport), strict=True):
                place.addWidget(widget)
        for widget, visible in shown.items():
            widget.setVisible(visible)
        self._transport.setVisible(self._lent)
        self._fit_side()
        self._tray.refresh()

    def add_contents(self, contents: QWidget) -> None:
        self._contents = contents
        contents.hide()
        self._pages.insertWidget(0, contents, stretch=1)

    # What is on show, which the modes decide

    def shows(self, name: str) -> bool:
        return not self._panels[name].isHidden()

    def show_panel(self, name: str, shown: bool) -> None:
        if shown != self.shows(name):
            self._panels[name].setVisible(shown)
            self._fit_side()
            self._explanation.refresh()

    def has_room_for_lessons(self) -> bool:
        return self._window.width() >= _ROOMY

    def show_editor(self, shown: bool) -> None:
        assert self._editor is not None
        self._editor.setVisible(shown)
        self._fit_side()

    def show_contents(self, shown: bool) -> None:
        """In place of all else."""
        assert self._contents is not None
        self._lesson.setVisible(not shown)
        self._contents.setVisible(shown)
        self._fit_side()

    def show_bars(self, shown: bool) -> None:
        self._notices.set_wanted(shown)
        for bar in (self._window.menuBar(), self._header, self._transport):
            assert bar is not None
            bar.setVisible(shown)

    def toggle_transport(self) -> None:
        self._transport.setVisible(self._transport.isHidden())

    # Sizes

    def fit_width(self) -> None:
        width = self._window.width()
        if _on_show(self._editor):
            self._side.setFixedWidth(min(round(_EDITOR_SHARE * width), _WIDEST_EDITOR))
        else:
            self._side.setFixedWidth(min(max(round(0.25 * width), round(310 * self._side_scale)), 460))

    def magnify_settings(self, scale: float) -> None:
        self._side_scale = min(scale, _MOST_MAGNIFIED_SIDE)
        magnify(self._panels["settings"], scale)
        magnify(self._panels["more"], self._side_scale)
        self.fit_width()

    def fit_desk(self) -> None:
        self._window.setMinimumSize(*_SMALLEST)
        self._desk.setContentsMargins(*_MARGINS)
        self._desk.setSpacing(_SPACING)
        self._stage.rearrange(1.0)

    def fit_projector(self, scale: float = 1.0, board_height: float = 0.0) -> None:
        self._window.setMinimumSize(*_SMALLEST_PROJECTED)
        self._desk.setContentsMargins(*(round(side * scale) for side in _PROJECTED_MARGINS))
        self._desk.setSpacing(round(_PROJECTED_SPACING * scale))
        self._stage.rearrange(scale, self._board, board_height)

    def _fit_side(self) -> None:
        """Messages go at its foot or, while there is no side, under whatever fills the window."""
        has_more = self.shows("more") and not self._lent
        has_side = has_more or self.shows("explanation") or _on_show(self._editor) or self._side.has_card
        self._side.setVisible(has_side)
        self._side.fill(not (self.shows("explanation") or _on_show(self._editor)))
        self.fit_width()
        home: QBoxLayout = self._cards if has_side else self._plots
        if _on_show(self._contents):
            home = self._pages
        if home.indexOf(self._tray) < 0 and not self._lent:
            for place in (self._cards, self._plots, self._pages):
                place.removeWidget(self._tray)
            home.addWidget(self._tray)
            self._tray.refresh()


def _on_show(widget: QWidget | None) -> bool:
    return widget is not None and not widget.isHidden()
