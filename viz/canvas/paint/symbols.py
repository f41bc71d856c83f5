"""The symbols of a typeset formula, in reading order, each with its plain name and its box."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import Any, Literal, NamedTuple

from PyQt6.QtCore import QRectF

Level = Literal["level", "below", "above"]

_ACCENTS = {"¯": "\u0304", "―": "\u0304", "‾": "\u0304", "^": "\u0302", "ˆ": "\u0302", "~": "\u0303", "˜": "\u0303"}
_SCRIPTS: dict[str, tuple[Level, ...]] = {
    "msub": ("below",), "munder": ("below",), "msup": ("above",), "mover": ("above",),
    "msubsup": ("below", "above"), "munderover": ("below", "above"),
}  # fmt: skip


class Symbol(NamedTuple):
    text: str  # a letter with its hat or bar, a sign, a number or a word. A fraction's line is /
    box: QRectF
    place: Level = "level"  # or in a subscript or a superscript
    is_word: bool = False


def symbols_under(node: Any, x: float = 0, y: float = 0, place: Level = "level") -> Iterator[Symbol]:
    """`node` is one of ziamath's, drawn at (x, y)."""
    if node.mtag == "drawable":
        yield Symbol(_text(node), _box(node, x, y), place)
        return
    parts = [(part, x + dx, y + dy) for part, (dx, dy) in zip(node.nodes, node.nodexy, strict=False)]
    if node.mtag in ("mi", "mn", "mo", "mtext"):
        yield from _words(parts, place, is_word=node.mtag == "mtext")
    elif node.mtag == "mrow" and all(_is_upright_letter(part) for part, _, _ in parts):  # as in \mathrm{sign}
        yield from _words([(part.nodes[0], x, y) for part, x, y in parts], place, is_word=False)
    elif node.mtag == "mfrac":
        above, below, *line = parts
        for part in (above, *line, below):
            for symbol in symbols_under(*part, place):
                yield symbol._replace(text="/") if part in line else symbol
    elif node.mtag in _SCRIPTS:
        yield from _scripted(parts, _SCRIPTS[node.mtag], place)
    else:
        for part in parts:
            yield from (symbol for symbol in symbols_under(*part, place) if symbol.text.strip())


def _scripted(parts: Sequence[tuple[Any, float, float]], levels: Sequence[Level], place: Level) -> Iterator[Symbol]:
    base = list(symbols_under(*parts[0], place))
    # Whichever order they were made in, the lower is the subscript.
    scripts = sorted(parts[1:], key=lambda part: -part[2])
    rest = [
        symbol
        for script, level in zip(scripts, levels, strict=False)
        for symbol in symbols_under(*script, level if place == "level" else place)
    ]
    if base and len(rest) == 1 and rest[0].text in (*_ACCENTS, *_ACCENTS.values()):
        accent = rest.pop()
        text = base[-1].text + _ACCENTS.get(accent.text, accent.text)
        base[-1] = base[-1]._replace(text=unicodedata.normalize("NFC", text), box=base[-1].box | accent.box)
    yield from (*base, *rest)


def _words(glyphs: Sequence[tuple[Any, float, float]], place: Level, is_word: bool) -> Iterator[Symbol]:
    letters = "".join(_text(glyph)[:1] or " " for glyph, _, _ in glyphs)
    for word in re.finditer(r"[^\s()]+|[()]", letters):
        box = QRectF()
        for glyph in glyphs[word.start() : word.end()]:
            box |= _box(*glyph)
        yield Symbol(word[0], box, place, is_word)


def _is_upright_letter(node: Any) -> bool:
    return node.mtag == "mi" and len(node.nodes) == 1 and node.element.get("mathvariant") == "normal"


def _text(glyph: Any) -> str:
    """Italic and bold letters have code points of their own."""
    letter: str = getattr(glyph, "char", "")
    return unicodedata.normalize("NFKC", letter) if letter.isalpha() else letter


def _box(glyph: Any, x: float, y: float) -> QRectF:
    left, right, bottom, top = glyph.bbox
    return QRectF(x + left, y - top, right - left, top - bottom)
