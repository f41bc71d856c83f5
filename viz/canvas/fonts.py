"""The fonts that steplab brings, so that it looks the same everywhere. Other scripts come from the system's fonts."""

from functools import cache

from PyQt6.QtGui import QFont, QFontDatabase

from resources import RESOURCES

FONT_FAMILIES = ["Inter", "DejaVu Sans"]  # the second has the signs that the first lacks
CODE_FAMILY = "DejaVu Sans Mono"
# With Windows's own font engine, Qt cannot put these fonts in a PDF, whose words then cannot be found or copied.
WINDOWS_PLATFORM = "windows:fontengine=freetype"


@cache
def text_font(pixels: int, bold: bool) -> QFont:
    font = _font(FONT_FAMILIES, pixels)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    # Without ligatures or contextual forms of signs, which could not be copied from a PDF or found in it.
    for feature in ("liga", "calt"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


def code_font(pixels: int = 12) -> QFont:
    font = _font([CODE_FAMILY, *FONT_FAMILIES], pixels)
    font.setStyleHint(QFont.StyleHint.Monospace)
    font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
    return font


def font_of(families: list[str]) -> QFont:
    font = QFont()
    font.setFamilies(families)
    # Windows would round each letter's width to a whole pixel, and lines would break in other places.
    font.setHintingPreference(QFont.HintingPreference.PreferVerticalHinting)
    return font


def _font(families: list[str], pixels: int) -> QFont:
    _load()
    font = font_of(families)
    font.setPixelSize(pixels)
    return font


@cache
def _load() -> None:
    for file in sorted((RESOURCES / "fonts").glob("*.[ot]tf")):
        QFontDatabase.addApplicationFont(str(file))
