"""Python's syntax, a line at a time, for the code panel and the editor. Loading pygments would slow start-up."""

import keyword
import re
from typing import NamedTuple

from viz.canvas.style import BEST, CHANGE, MODEL, MUTED

LONG_QUOTES = ('"""', "'''")
INKS = {"comment": MUTED, "string": BEST, "keyword": MODEL, "number": CHANGE}

_TOKEN = re.compile(
    r"(?P<comment>#.*)"
    r"""|(?P<long>"{3}|'{3})"""
    r"""|(?P<string>"(?:\\.|[^"\\])*"?|'(?:\\.|[^'\\])*'?)"""
    rf"|(?P<keyword>\b(?:{'|'.join(keyword.kwlist)})\b)"
    r"|(?P<number>\b\d[\d_.]*(?:e[-+]?\d+)?|\.\.\.)"
    r"|(?P<name>(?<![\w.])\w+)"
)


class Token(NamedTuple):
    start: int
    end: int
    kind: str  # a key of INKS; or "name", for one that follows no dot


def tokens_of(line: str, open_quote: str = "") -> tuple[list[Token], str]:
    """Given the long string's quotes that the line before left open, if any. It returns those that this one does."""
    tokens: list[Token] = []
    start = place = 0
    while True:
        if open_quote:
            closing = line.find(open_quote, place)
            if closing < 0:
                return [*tokens, Token(start, len(line), "string")], open_quote
            place, open_quote = closing + len(open_quote), ""
            tokens.append(Token(start, place, "string"))
        if not (match := _TOKEN.search(line, place)):
            return tokens, ""
        start, place = match.span()
        if match.lastgroup == "long":
            open_quote = match[0]
        else:
            tokens.append(Token(start, place, str(match.lastgroup)))
