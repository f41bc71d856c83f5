"""Python's syntax, in the window's own inks."""

import keyword
import re

from PyQt6.QtGui import QSyntaxHighlighter

from viz.canvas.style import BEST, CHANGE, MODEL, MUTED
from viz.window import theme

_QUOTES = ('"""', "'''")  # a line's state is the place here of the string that it leaves open
_TOKEN = re.compile(
    r"(?P<comment>#.*)"
    r"""|(?P<long>"{3}|'{3})"""
    r"""|(?P<string>"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?)"""
    rf"|(?P<keyword>\b(?:{'|'.join(keyword.kwlist)})\b)"
    r"|(?P<number>\b\d[\d_.]*(?:e[-+]?\d+)?|\.\.\.)"
)
_INKS = {"comment": MUTED, "long": BEST, "string": BEST, "keyword": MODEL, "number": CHANGE}


class Highlighter(QSyntaxHighlighter):
    def highlightBlock(self, text: str | None) -> None:
        text, place = text or "", 0
        self.setCurrentBlockState(-1)
        if (open_quote := self.previousBlockState()) >= 0:
            place = self._long_string(text, 0, 0, open_quote)
        while token := _TOKEN.search(text, place):
            if token.lastgroup == "long":
                place = self._long_string(text, token.start(), token.end(), _QUOTES.index(token[0]))
            else:
                place = token.end()
                self.setFormat(token.start(), len(token[0]), theme.current().colour(_INKS[str(token.lastgroup)]))

    def _long_string(self, text: str, start: int, inside: int, quote: int) -> int:
        closing = text.find(_QUOTES[quote], inside)
        end = len(text) if closing < 0 else closing + 3
        self.setCurrentBlockState(quote if closing < 0 else -1)
        self.setFormat(start, end - start, theme.current().colour(_INKS["long"]))
        return end
