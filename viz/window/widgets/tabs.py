"""Pages under a row of tabs."""

from functools import partial

from PyQt6.QtWidgets import QStackedWidget, QWidget

from viz.window.widgets.buttons import button
from viz.window.widgets.layouts import column, row


class Tabs(QWidget):
    def __init__(self, parent: QWidget, pages: dict[str, QWidget]) -> None:
        super().__init__(parent)
        # Not a QButtonGroup, which takes all but one of its buttons out of Tab's reach.
        self.buttons = {name: button(name, partial(self.choose, name), "tab") for name in pages}
        self.pages = QStackedWidget()
        self.bar = row(*self.buttons.values(), None, spacing=2)
        self.setLayout(column(self.bar, self.pages))
        for name, page in pages.items():  # last, so that Qt styles each of them only once
            self.buttons[name].setCheckable(True)
            self.pages.addWidget(page)
        self.choose(next(iter(pages)))

    def hasHeightForWidth(self) -> bool:
        """Or Qt would give the tallest page all that it wants, and cut off what is above the tabs."""
        return False

    def choose(self, name: str) -> None:
        for other, widget in self.buttons.items():
            widget.setChecked(other == name)
        self.pages.setCurrentIndex(list(self.buttons).index(name))

    def choose_first(self) -> None:
        """Of those that are offered."""
        if offered := [name for name, tab in self.buttons.items() if not tab.isHidden()]:
            self.choose(offered[0])

    def offer(self, name: str, offered: bool) -> None:
        self.buttons[name].setVisible(offered)
        if not offered and self.buttons[name].isChecked():
            self.choose(next(other for other in self.buttons if other != name))
