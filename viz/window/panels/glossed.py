"""Wrapped text whose terms explain themselves."""

import html
import re

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QLabel, QSizePolicy

from viz.canvas.paint.fitting import unbroken
from viz.window.playback.session import Session
from viz.window.widgets.labels import styled


class Glossed(QLabel):
    """It takes plain text. With `emphasis`, what stands between *stars* is bold."""

    def __init__(self, session: Session, kind: str = "", emphasis: bool = False) -> None:
        super().__init__()
        self._session, self._emphasis, self._text = session, emphasis, ""
        styled(self, kind).setTextFormat(Qt.TextFormat.RichText)
        self.setSizePolicy(QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred))
        self.setWordWrap(True)

    def setText(self, text: str | None) -> None:
        self._text = text or ""
        marked_up = html.escape(unbroken(self._text)).replace("\n", "<br>")
        super().setText(re.sub(r"\*(\S[^*]*)\*", r"<b>\1</b>", marked_up) if self._emphasis else marked_up)

    def text(self) -> str:
        return self._text
