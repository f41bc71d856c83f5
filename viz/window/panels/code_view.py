"""The generator that is running, with this phase's lines lit; or a helper opened from it. Only whole lines show."""

from PyQt6.QtCore import Qt, pyqtSignal
from PyQt6.QtGui import QResizeEvent
from PyQt6.QtWidgets import QScrollArea

from viz.kit.listing import Listing, helper_listing
from viz.window.panels.code_lines import LINE_HEIGHT, CodeLines
from viz.window.widgets.buttons import button
from viz.window.widgets.labels import label
from viz.window.widgets.layouts import row

_TITLE = "The code"


class CodeView(QScrollArea):
    """`heading` goes above it. It holds the title or, while a helper is open, the way back."""

    switched = pyqtSignal()  # to other lit lines, to a helper, or back

    def __init__(self) -> None:
        super().__init__()
        self.lines = CodeLines()
        self.lines.followed.connect(self._open)
        self._title, self.back = label(_TITLE, "heading"), button("", self._go_back, "link")
        self.back.setAutoDefault(True)  # so that Enter presses it, as it does a link
        self.back.hide()
        self.fold = button("", kind="link", tip="There is no room for both the working and the code")
        self.fold.hide()
        self.heading = row(self._title, self.fold, self.back, None, spacing=0)
        self._running = Listing((), 1, {})
        self._lit = range(0)
        self._opened: list[str] = []  # the links followed, from the running code to the helper on show
        self.setWidget(self.lines)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName(_TITLE)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        bar = self.verticalScrollBar()
        assert bar
        self._bar = bar
        bar.setSingleStep(LINE_HEIGHT)

    @property
    def helper_is_open(self) -> bool:
        return bool(self._opened)

    @property
    def shown(self) -> Listing:
        listing = self._running
        for name in self._opened:
            listing = helper_listing(listing.helpers[name])
        return listing

    @property
    def lit_height(self) -> int:
        return max(len(self.lines.lit_rows), 1) * LINE_HEIGHT

    def offer_fold(self, offered: bool, folded: bool) -> None:
        """In place of the title."""
        self.fold.setText("▸ Show the code" if folded else "▾ Hide the code")
        self.fold.setVisible(offered)
        self._title.setHidden(offered or self.helper_is_open)

    def lit_text(self) -> list[str]:
        return [self._running.lines[place].strip() for place in self._lit]

    def show_listing(self, listing: Listing, lit: range) -> None:
        """An open helper stays as it is while the run steps, and follows a change of setting such as the optimiser."""
        earlier, relit = self._running, lit != self._lit
        self._running, self._lit = listing, lit
        if listing != earlier:
            same_code = listing.lines == earlier.lines and listing.helpers.keys() == earlier.helpers.keys()
            self._opened = self._opened[:1] if same_code else []
            self._show()
        elif relit and not self._opened:
            self._light()
            self.switched.emit()

    def resizeEvent(self, event: QResizeEvent | None) -> None:
        policy, has_lines = Qt.ScrollBarPolicy, self.height() >= LINE_HEIGHT
        self.setVerticalScrollBarPolicy(policy.ScrollBarAsNeeded if has_lines else policy.ScrollBarAlwaysOff)
        self.setViewportMargins(0, 0, 0, self.height() % LINE_HEIGHT)
        super().resizeEvent(event)
        if self._room() != self.lines.width():
            self._show()
        else:
            self._light()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        """The bar moves smoothly, as a trackpad needs, and the code follows it a line at a time."""
        self.lines.move(0, -LINE_HEIGHT * round(self._bar.value() / LINE_HEIGHT))

    def _room(self) -> int:
        return self.width() - 10

    def _open(self, name: str) -> None:
        by_keyboard = any(link.hasFocus() for link in self.lines.links)
        self._opened.append(name)
        self._show()
        self.ensureVisible(0, 0)
        if by_keyboard:
            self.back.setFocus(Qt.FocusReason.TabFocusReason)

    def _go_back(self) -> None:
        by_keyboard, name = self.back.hasFocus(), self._opened.pop()
        self._show()
        link = next((link for link in self.lines.links if link.text() == name), None)
        if link and by_keyboard:
            link.setFocus(Qt.FocusReason.TabFocusReason)
        if link and (by_keyboard or self._opened):
            self.ensureWidgetVisible(link)

    def _show(self) -> None:
        self.lines.lay_out(self.shown.lines, self.shown.helpers, self._room())
        self.back.setText(f"← Back to {self._opened[-2]}" if len(self._opened) > 1 else "← Back to the running code")
        self.back.setVisible(bool(self._opened))
        self._light()
        self.switched.emit()

    def _light(self) -> None:
        self.lines.light(None if self._opened else self._lit)
        self.setAccessibleDescription(" ".join(self.shown.lines if self._opened else self.lit_text()))
        if rows := self.lines.lit_rows:
            self._reveal(rows)
        self.scrollContentsBy(0, 0)

    def _reveal(self, rows: range) -> None:
        """Scroll as little as will show these rows, with one more on each side if there is room."""
        showing, top = self.height() // LINE_HEIGHT, round(self._bar.value() / LINE_HEIGHT)
        around = int(showing >= len(rows) + 2)
        top = min(max(top, rows.stop + around - showing), rows.start - around)
        self._bar.setValue(top * LINE_HEIGHT)
