import ast
import unicodedata
from pathlib import Path

import pytest
from PyQt6.QtGui import QFont, QFontInfo, QFontMetricsF, QRawFont

import algorithms
import viz
from resources import RESOURCES
from viz.canvas.fonts import code_font, text_font

NEVER_SHOWN = {"summary_words.py", "direction.py"}  # they hold what is looked for in users' text


def characters_in(*folders):
    texts = []
    for path in (path for folder in folders for path in folder.rglob("*") if path.name not in NEVER_SHOWN):
        if path.suffix in (".toml", ".steplab", ".md"):
            texts.append(path.read_text(encoding="utf-8"))
        elif path.suffix == ".py":
            nodes = ast.walk(ast.parse(path.read_bytes()))
            texts += [node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)]
    return {each for each in set("".join(texts)) if unicodedata.category(each)[0] not in "CZ"}


def missing_from(files, characters):
    fonts = [QRawFont(str(RESOURCES / "fonts" / file), 12) for file in files]
    return {each for each in characters if not any(font.supportsCharacter(ord(each)) for font in fonts)}


def test_every_character_of_the_app_is_in_a_font_that_it_brings(qapp):
    characters = characters_in(Path(viz.__file__).parent, RESOURCES)
    assert missing_from(["Inter-Regular.otf"], characters) >= {"∇", "ᵀ"}
    assert missing_from(["Inter-Regular.otf", "DejaVuSans.ttf"], characters) == set()


def test_every_character_of_the_code_on_show_is_in_the_code_font(qapp):
    characters = characters_in(Path(algorithms.__file__).parent, RESOURCES / "exercises")
    assert missing_from(["DejaVuSansMono.ttf"], characters) == set()


@pytest.mark.parametrize(("bold", "file"), [(False, "Inter-Regular.otf"), (True, "Inter-SemiBold.otf")])
def test_text_is_drawn_with_the_file_that_is_brought(qapp, bold, file):
    brought = QRawFont(str(RESOURCES / "fonts" / file), 12)
    assert QRawFont.fromFont(text_font(12, bold)).fontTable("head") == brought.fontTable("head") != b""


def test_code_is_in_the_font_that_is_brought(qapp):
    assert QFontInfo(code_font()).family() == "DejaVu Sans Mono"


def test_text_is_as_wide_on_every_system(qapp):
    text, design = "lilliputian millimetres", QRawFont(str(RESOURCES / "fonts" / "Inter-Regular.otf"), 1300)
    unrounded = sum(step.x() for step in design.advancesForGlyphIndexes(design.glyphIndexesForString(text))) / 100
    font = QFont(text_font(13, False))
    font.setKerning(False)
    assert QFontMetricsF(font).horizontalAdvance(text) == pytest.approx(unrounded, abs=0.5)
