"""What Qt's SVG needs before other programs will show it as Qt does."""

import re
from html import unescape

from PyQt6.QtGui import QFont

from viz.canvas.fonts import text_font
from viz.canvas.paint.direction import CONTROL, END, ISOLATE
from viz.canvas.paint.fitting import width_of
from viz.canvas.paint.typeset import maths_font

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_FAMILY = re.compile(r'(?P<tag><\w+ [^<>]*?)font-family="(?P<first>[^",]*)[^"]*"')
_SANS, _SERIF = "'Segoe UI', Helvetica, Arial, sans-serif", "'Times New Roman', Times, serif"
_NAME = re.compile(f"{ISOLATE}[^{END}]*{END}")
_LONE_BRACKET = re.compile(r"(?<=>)[ ()]+(?=</text>)")
_EMPTY_TEXT = re.compile(r"<text [^<>]*></text>")
_TEXT = re.compile(
    r'<text (?P<look>[^<>]*?font-size="(?P<size>\d+)" font-weight="(?P<weight>\d+)"[^<>]*)>(?P<words>[^<]{2,})</text>'
)
_MIRRORED = str.maketrans("()", ")(")


def mended(svg: str) -> str:
    svg = _FAMILY.sub(_with_fallbacks, _NOT_XML.sub("", svg))
    # Qt has put each piece of a line in its place, so the marks of direction have done their work.
    svg = _EMPTY_TEXT.sub("", CONTROL.sub("", _NAME.sub(_with_brackets_turned, svg)))
    return _TEXT.sub(_held_to_its_width, svg)


def _with_fallbacks(attribute: re.Match[str]) -> str:
    """The reader may not have our fonts. Qt does not quote their names, and before 6.12 gives only the first."""
    first = attribute["first"]
    return f"{attribute['tag']}font-family=\"'{first}', {_SERIF if first == maths_font().family() else _SANS}\""


def _with_brackets_turned(name: re.Match[str]) -> str:
    """A bracket in a right-to-left name is a piece of its own, whose direction a reader cannot tell."""
    return _LONE_BRACKET.sub(lambda piece: piece[0][::-1].translate(_MIRRORED), name[0])


def _held_to_its_width(text: re.Match[str]) -> str:
    """In another font it would run into the next piece of its line, or leave a gap."""
    size = int(text["size"])
    font = text_font(size, int(text["weight"]) > QFont.Weight.Normal.value)
    if maths_font().family() in text["look"]:
        font = QFont(maths_font())
        font.setPixelSize(size)
    width = width_of(unescape(text["words"]), font)
    return f'<text textLength="{width:.1f}" lengthAdjust="spacingAndGlyphs" {text["look"]}>{text["words"]}</text>'
