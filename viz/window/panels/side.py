"""The right-hand column, and how a guide's card, More and the explanation share its height."""

from PyQt6.QtCore import QEvent
from PyQt6.QtWidgets import QWIDGETSIZE_MAX, QFrame, QWidget

from viz.window.panels.explanation import Explanation
from viz.window.panels.settings_panel import SettingsPanel
from viz.window.widgets.layouts import column

_LEAST_MORE, _SMALLEST_MORE = 140, 80  # its tabs and three settings; or, at a pinch, one
_USEFUL_TABS = 170
_LEAST_BELOW_CARD = 150


class Side(QFrame):
    """More scrolls to leave the explanation its room. Where that is not enough, the working folds away."""

    def __init__(self, parent: QWidget, more: SettingsPanel, explanation: Explanation, tray: QWidget, gap: int) -> None:
        super().__init__(parent)
        self._more, self._explanation, self._tray = more, explanation, tray
        self._card: QWidget | None = None
        self._filler = QWidget()
        self.cards = column(more, explanation, self._filler, spacing=gap)
        self.cards.setStretchFactor(self._filler, 1)
        self.cards.setStretchFactor(explanation, 1)
        self.setLayout(self.cards)
        explanation.unfold.clicked.connect(more.close_button.click)

    @property
    def has_card(self) -> bool:
        return self._card is not None

    def add_card(self, card: QWidget) -> None:
        if card is not self._card:
            self._card = card
            self.cards.insertWidget(0, card)
            card.show()

    def remove_card(self, card: QWidget) -> None:
        self.cards.removeWidget(card)
        card.hide()
        if card is self._card:
            self._card = None

    def fill(self, empty: bool) -> None:
        """With nothing to take the spare height, a card stays at the top."""
        self._filler.setVisible(empty and self.has_card)

    def event(self, event: QEvent | None) -> bool:
        if event and event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._share()
        return super().event(event)

    def _card_height(self, card: QWidget) -> int:
        """It is read first, so it is the last to scroll."""
        wanted = max(card.heightForWidth(self.width()), card.minimumSizeHint().height())
        alone = self._filler.isVisibleTo(self) and self._more.isHidden()
        return max(min(wanted, self.height() - (0 if alone else _LEAST_BELOW_CARD)), 0)

    def _share(self) -> None:
        if self._card:
            self._card.setFixedHeight(self._card_height(self._card))
        if self._more.isHidden() or self._explanation.isHidden():
            self._explanation.fold_tabs(False)
            self._more.setMaximumHeight(QWIDGETSIZE_MAX)
            return
        gap = self.cards.spacing()
        room = self.height() - gap - self._explanation.height_without_tabs()
        if self._card:
            room -= gap + self._card.maximumHeight()
        if self.cards.indexOf(self._tray) >= 0 and not self._tray.isHidden():
            room -= gap + max(self._tray.heightForWidth(self.width()), self._tray.minimumSizeHint().height())
        folded = room - _USEFUL_TABS < min(self._more.sizeHint().height(), _LEAST_MORE)
        self._explanation.fold_tabs(folded)
        room -= self._explanation.unfold.sizeHint().height() if folded else _USEFUL_TABS
        self._more.setMaximumHeight(max(room, _SMALLEST_MORE))
