"""What was decided about a table is told in every trace format and on exports."""

import csv
import io
from dataclasses import replace

import pytest

from tests.commands import output, traced
from tests.export.reading import squeezed, svg_text
from tests.setups import table
from viz.engine.setup import Setup
from viz.export.drawing import Look
from viz.export.formats import Size
from viz.export.pictures import write_picture
from viz.runs.setups import timeline_of

SHOP = "Shop\n\nid,a,b,c,kind\n1,1.5,2,7,p\n2,NA,4,1,q\n3,2.5,6,3,p\n4,4.5,1,8,q\n5,6,3,2,p\n"
COLUMNS = "--column", "a", "--column", "b", "--column", "c"
NOTES = ["Skipped line 1: above the data.", "Left out line 5, where 'a' has no value."]
NOTICE = "Distances use all 3 columns; the plot shows two, so it has no regions."


@pytest.fixture
def run(tmp_path):
    (tmp_path / "shop.csv").write_text(SHOP)
    return "kmeans", "--data", tmp_path / "shop.csv", *COLUMNS


def test_json_has_the_label_and_every_note(capsys, run):
    data = traced(capsys, *run)["data"]
    assert data == {"name": "shop.csv", "columns": ["a", "b", "c"], "label": "kind", "notes": [*NOTES, NOTICE]}


def test_the_table_format_says_each_once(capsys, run):
    text = output(capsys, "trace", *run)
    assert [text.count(part) for part in ("(a, b, c)", "Label: kind.", *NOTES, NOTICE)] == [1] * 5


@pytest.mark.parametrize("last", [(), ("--last",)])
def test_csv_has_them_at_the_end_of_its_first_row(capsys, run, last):
    names, first, *rest = csv.reader(io.StringIO(output(capsys, "trace", *run, "--format", "csv", *last)))
    assert names[-4:] == ["data_name", "data_columns", "data_label", "data_notes"]
    assert first[-4:] == ["shop.csv", "a, b, c", "kind", " ".join([*NOTES, NOTICE])]
    assert all(row[len(names) - 4 :] == [""] * 4 for row in rest)
    assert len(rest) + 1 == (1 if last else len(traced(capsys, *run)["steps"]))


def test_a_picture_has_them_at_its_foot(qapp, capsys, run, tmp_path):
    output(capsys, "export", *run, "--output", tmp_path / "k.svg")
    footnote = " ".join(["Columns: a, b, c.", "Label: kind.", *NOTES])
    assert squeezed(footnote) in squeezed("".join(svg_text(tmp_path / "k.svg")))


def test_notes_that_would_crowd_a_picture_are_counted(qapp, tmp_path):
    data = replace(table([[0, 1], [2, 3], [5, 4]]), notes=("A rather long note about the table. " * 3,) * 40)
    setup = Setup("kmeans", data)
    write_picture(tmp_path / "k.svg", [timeline_of(setup).frame(1)], [setup], Look(Size(1280, 720)))
    text = squeezed("".join(svg_text(tmp_path / "k.svg")))
    shown = text.count(squeezed(data.notes[0]))
    assert shown > 0
    assert squeezed(f"A trace has {40 - shown} more notes.") in text


def test_synthetic_data_needs_none_of_it(qapp, capsys, tmp_path):
    output(capsys, "export", "perceptron", "--output", tmp_path / "p.svg")
    assert "Columns:" not in "".join(svg_text(tmp_path / "p.svg"))
    assert "data_" not in output(capsys, "trace", "perceptron", "--format", "csv")
