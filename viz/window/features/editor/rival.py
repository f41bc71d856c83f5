"""Says when two windows have typed in the same draft, and offers the text that is not in the editor."""

from functools import partial

from PyQt6.QtCore import QObject

from viz.window.context import Context
from viz.window.features.editor.open_document import OpenDocument
from viz.window.widgets.offer import Offer

_TEXT = "Two windows changed this code. The other version is kept, under Code, Open an earlier draft."


class RivalText(QObject):
    def __init__(self, context: Context, opened: OpenDocument) -> None:
        super().__init__(opened)
        self._context, self._opened, self._drafts = context, opened, context.work.drafts
        self._offer: Offer | None = None
        context.scribe.due.connect(self._look)
        opened.shown.connect(self._withdraw)

    def _rival(self) -> str | None:
        document = self._opened.document
        if document is None or not self._context.modes.editing:
            return None
        return self._drafts.rival(document.draft, document.text)

    def _look(self) -> None:
        if self._rival() is None:
            self._withdraw()
        elif self._offer is None:
            actions = {"Open the other version": partial(self._settle, True), "Close": partial(self._settle, False)}
            self._offer = self._context.messages.offer(_TEXT, actions, "Close")

    def _settle(self, swap: bool) -> None:
        text = self._rival()
        self._withdraw()
        if text is not None and self._opened.document:
            self._drafts.settle(self._opened.document.draft)
            if swap:
                self._opened.replace(text)

    def _withdraw(self) -> None:
        if self._offer:
            self._offer.hide()
            self._offer.deleteLater()
        self._offer = None
