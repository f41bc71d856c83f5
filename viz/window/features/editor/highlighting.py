"""Python's syntax, in the window's own inks."""

from PyQt6.QtGui import QSyntaxHighlighter

from viz.window import theme
from viz.window.syntax import INKS, LONG_QUOTES, tokens_of

_STATES = ("", *LONG_QUOTES)  # a line's state is the place here of the quotes that it leaves open


class Highlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str | None) -> None:
        tokens, open_quote = tokens_of(text or "", _STATES[max(self.previousBlockState(), 0)])
        self.setCurrentBlockState(_STATES.index(open_quote))
        for start, end, kind in tokens:
            if kind in INKS:
                self.setFormat(start, end - start, theme.current().colour(INKS[kind]))
