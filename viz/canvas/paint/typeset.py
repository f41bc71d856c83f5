"""LaTeX formulas as pictures that paint at any size."""

import re
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path
from threading import get_ident

from PyQt6.QtCore import QTimer
from PyQt6.QtGui import QFont, QFontDatabase
from PyQt6.QtSvg import QSvgRenderer

from viz.canvas.style import BEST, CHANGE, MODEL, TEXT, Style

POINTS = 20  # the type size of a formula as it comes
_HEAD_START_MILLISECONDS = 30  # for the window's first paint, which the typesetter's imports would slow

# Formulas are typeset in stand-in colours, so that one typesetting serves both themes.
_STAND_INS = {MODEL: "#000001", CHANGE: "#000002", BEST: "#000003", TEXT: "#000004"}
# A minus with nothing to its left is a sign, but ziamath spaces it as a subtraction unless it is in braces.
_SIGN = re.compile(r"([=(]|\\leftarrow|\\approx)\s*-")


def picture(latex: str, dark: bool, wait: bool = True) -> QSvgRenderer | None:
    """The first takes a quarter of a second, so the window does not wait: it gets None, and asks again."""
    if not (wait or _typesetter.cache_info().currsize):
        QTimer.singleShot(_HEAD_START_MILLISECONDS, _typesetter)
        return None
    return _picture(latex, dark, get_ident()) if wait or _svg(latex).done() else None


@cache
def maths_font() -> QFont:
    """The font of the formulas, for the sums that go with them."""
    package = find_spec("ziamath")
    assert package and package.origin
    file = Path(package.origin).parent / "fonts" / "STIXTwoMath-Regular.ttf"
    return QFont(QFontDatabase.applicationFontFamilies(QFontDatabase.addApplicationFont(str(file))))


@lru_cache(maxsize=256)
def _picture(latex: str, dark: bool, thread: int) -> QSvgRenderer:
    """A renderer changes as it paints, so an export's thread must not share the window's."""
    svg = _svg(latex).result()
    for ink, stand_in in _STAND_INS.items():
        svg = svg.replace(stand_in, Style(dark).hex(ink))
    # Unless told that there is no outline, Qt gives each letter one in an SVG or a PDF.
    return QSvgRenderer(svg.replace("<svg ", '<svg stroke="none" stroke-width="0" ', 1).encode())


@cache
def _svg(latex: str) -> Future[str]:
    return _typesetter().submit(_typeset, latex)


@cache
def _typesetter() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "typesetter")


def _typeset(latex: str) -> str:
    import ziamath

    ziamath.config.svg2 = False  # Qt cannot read SVG 2
    latex = re.sub(r"\\(model|change|best)\{", lambda ink: rf"{{\color{{{_STAND_INS[ink[1]]}}} ", latex)
    svg = ziamath.Latex(_SIGN.sub(r"\1{-}", latex), size=POINTS, color=_STAND_INS[TEXT]).svg()
    return svg.replace('"black"', f'"{_STAND_INS[TEXT]}"')  # ziamath gives an overline no colour
