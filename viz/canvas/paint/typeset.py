"""LaTeX formulas as pictures that paint at any size."""

import re
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from threading import get_ident
from typing import NamedTuple

from PyQt6.QtCore import QRectF, QTimer
from PyQt6.QtGui import QFont, QFontDatabase, QTransform
from PyQt6.QtSvg import QSvgRenderer

from viz.canvas.fonts import font_of
from viz.canvas.paint.symbols import Symbol, symbols_under
from viz.canvas.style import BEST, CHANGE, MODEL, TEXT, Style

POINTS = 20  # the type size of a formula as it comes
_HEAD_START_MILLISECONDS = 30  # for the window's first paint, which the typesetter's imports would slow

# Formulas are typeset in stand-in colours, so that one typesetting serves both themes.
_STAND_INS = {MODEL: "#000001", CHANGE: "#000002", BEST: "#000003", TEXT: "#000004"}
# A minus with nothing to its left is a sign, but ziamath spaces it as a subtraction unless it is in braces.
_SIGN = re.compile(r"([=(]|\\leftarrow|\\approx)\s*-")


class _Typeset(NamedTuple):
    svg: str
    tree: object  # of ziamath's nodes


def picture(latex: str, dark: bool, wait: bool = True) -> QSvgRenderer | None:
    """The first takes a quarter of a second, so the window does not wait: it gets None, and asks again."""
    if not (wait or _typesetter.cache_info().currsize):
        QTimer.singleShot(_HEAD_START_MILLISECONDS, _typesetter)
        return None
    return _picture(latex, dark, get_ident()) if wait or _svg(latex).done() else None


def symbols_of(latex: str, box: QRectF) -> list[Symbol]:
    """Where each symbol is, when the formula's picture fills the box."""
    whole, symbols = _symbols(latex)
    scale = box.width() / whole.width()
    fitting = QTransform().translate(box.left(), box.top()).scale(scale, scale).translate(-whole.left(), -whole.top())
    return [symbol._replace(box=fitting.mapRect(symbol.box)) for symbol in symbols]


@lru_cache(maxsize=64)
def _symbols(latex: str) -> tuple[QRectF, list[Symbol]]:
    return _picture(latex, False, get_ident()).viewBoxF(), list(symbols_under(_svg(latex).result().tree))


@cache
def maths_font() -> QFont:
    """The font of the formulas, for the sums that go with them."""
    package = find_spec("ziamath")
    assert package and package.origin
    file = Path(package.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"
    return font_of(QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(file))))


@lru_cache(maxsize=256)
def _picture(latex: str, dark: bool, thread: int) -> QSvgRenderer:
    """A renderer changes as it paints, so an export's thread must not share the window's."""
    svg = _svg(latex).result().svg
    for ink, stand_in in _STAND_INS.items():
        svg = svg.replace(stand_in, Style(dark).hex(ink))
    # Unless told that there is no outline, Qt gives each letter one in an SVG or a PDF.
    return QSvgRenderer(svg.replace("<svg ", '<svg stroke="none" stroke-width="0" ', 1).encode())


@cache
def _svg(latex: str) -> Future[_Typeset]:
    return _typesetter().submit(_typeset, latex)


@cache
def _typesetter() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "typesetter")


def _typeset(latex: str) -> _Typeset:
    import ziamath

    ziamath.config.svg2 = False  # Qt cannot read SVG 2
    latex = re.sub(r"\\(model|change|best)\{", lambda ink: rf"{{\color{{{_STAND_INS[ink[1]]}}} ", latex)
    formula = ziamath.Latex(_SIGN.sub(r"\1{-}", latex), size=POINTS, color=_STAND_INS[TEXT])
    svg = formula.svg().replace('"black"', f'"{_STAND_INS[TEXT]}"')  # ziamath gives an overline no colour
    return _Typeset(svg, formula.node)
