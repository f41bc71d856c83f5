"""Right-to-left names must leave all that is round them in its place."""

import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest
from PyQt6.QtGui import QPainter, QTextLayout

from tests.setups import preset
from viz.canvas.paint.direction import isolated, isolated_in_prose
from viz.canvas.style import Style
from viz.engine.setup import Synthetic
from viz.export.drawing import Look
from viz.export.formats import Size
from viz.export.page import Page
from viz.lessons.registry import LESSONS, lesson_named
from viz.runs.setups import program_of, timeline_of, with_data
from viz.window.widgets.labels import label

HEBREW = [f"שם{letter}" for letter in "אבגדהוזחטי"]
ARABIC = [f"صنف{letter}" for letter in "بتثجحخدذرز"]


def as_seen(text):
    """Its characters from left to right, as Qt lays them out when left to choose the direction."""
    layout = QTextLayout(text, Style().font())
    layout.beginLayout()
    line = layout.createLine()
    line.setLineWidth(1e4)
    layout.endLayout()
    shown = [place for place, character in enumerate(text) if character.isprintable()]
    lefts = {place: line.glyphRuns(place, 1)[0].positions()[0].x() for place in shown}
    return "".join(text[place] for place in sorted(shown, key=lefts.get))


@pytest.mark.parametrize(
    ("text", "seen"),
    [
        ("כן (y = 1)", "ןכ (y = 1)"),
        ("גובה = 2.5 × משקל − 3", "הבוג = 2.5 × לקשמ − 3"),
        ("Columns: גובה, משקל.", "Columns: הבוג, לקשמ."),
        ("mean בית ספר 2: 0.5", "mean 2 רפס תיב: 0.5"),
        ("a\u202e = 12", "a = 12"),
    ],
)
def test_only_the_names_read_from_the_right(qapp, text, seen):
    assert as_seen(text) != seen == as_seen(isolated(text)) == as_seen(isolated(isolated(text)))


def test_a_note_in_such_a_script_is_left_as_it_is(qapp):
    assert isolated_in_prose(note := "מה יקרה, אם η יגדל?") == note


def test_a_label_keeps_its_order_and_its_text(qapp):
    widget = label(text := "גובה: 3 rows dropped")
    assert (widget.text(), as_seen(widget.property("text"))) == (text, "הבוג: 3 rows dropped")


@pytest.mark.parametrize("lesson", [name for name in LESSONS if lesson_named(name).needs])
def test_no_lesson_draws_such_a_name_loose(qapp, monkeypatch, lesson):
    setup = preset(lesson)
    if setup.data is None:
        setup = with_data(setup, Synthetic("bell", 12, 1.0))
    data = program_of(setup).data
    data = replace(data, name="נתונים", columns=tuple(HEBREW[: len(data.columns)]))
    setup = with_data(setup, replace(data, classes=tuple(ARABIC[: len(data.classes)])))
    drawn, draw_text = [], QPainter.drawText
    monkeypatch.setattr(QPainter, "drawText", lambda *given: (drawn.append(given[-1]), draw_text(*given))[1])
    timeline, page = timeline_of(setup, limit=1), Page(Look(Size(1280, 720)), [setup])
    for frame in timeline.frames():
        page.image([frame])
    named = {text for text in drawn if re.search("[א-ي]", text)}
    assert len(named) > 1 and [text for text in named if text != isolated(text)] == []


def test_in_an_svg_the_pieces_of_a_name_are_in_order_with_their_brackets_turned(export, tmp_path):
    (tmp_path / "a.csv").write_text("גובה (סמ),y\n0,1\n1,3\n2,4\n", encoding="utf-8")
    svg = export("a.svg", "sgd", "--data", tmp_path / "a.csv", "--plot", "data", "--iterations", 1)
    pieces = [text for text in ElementTree.parse(svg).findall(".//{*}text") if re.fullmatch("[א-ת() ]+", text.text)]
    assert [text.text for text in sorted(pieces, key=lambda text: float(text.get("x")))] == ["(", "סמ", ") ", "גובה"]
