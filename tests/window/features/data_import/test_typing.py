"""Typing the points of an exercise into the grid."""

import pytest
from PyQt6.QtWidgets import QApplication

from tests.window.tables import finish, go_to, keys, use
from viz.engine.dataset import Needs
from viz.engine.errors import InputError
from viz.files.tables import choose
from viz.window.features.data_import.typed import Draft, blank, pasted_into, table_of, with_new_column

LINE, CLASSES = Needs(("x", "y")), Needs(("x₁", "x₂"), label=True)


def open_grid(ui):
    ui.menu("type points")
    return finish(ui)


def test_the_present_points_come_back_exactly(ui):
    before = ui.frame.program.data.values.tolist()
    assert use(ui, open_grid(ui)).values.tolist() == before


def test_an_exercise_is_typed_with_the_keyboard_alone(ui):
    dialog = open_grid(ui)
    keys(ui, "<Ctrl+A>", "<Del>")
    for x in range(14):
        keys(ui, str(x), "<Tab>", f"-{x}.5", "<Return>" if x % 2 else "<Tab>")
        assert not dialog.problem.text() or x == 0
    keys(ui, "14", "<Return>", "7", "<Ctrl+Return>")
    assert finish(ui) is None
    assert ui.frame.program.data.values.tolist() == [[x, -x - 0.5] for x in range(14)] + [[14, 7]]


def test_tab_leaves_the_grid_from_an_empty_row(ui):
    dialog = open_grid(ui)
    keys(ui, *["<Tab>"] * 10)
    assert dialog.clear.hasFocus()


def test_nothing_typed_is_lost(ui):
    before, dialog = ui.setup, open_grid(ui)
    ui.click(dialog.clear)
    keys(ui, "1", "<Tab>", "2", "<Tab>", "3", "<Tab>", "4o", "<Tab>", "5", "<Tab>", "9")
    ui.click(dialog.use)
    assert dialog.problem.text() == "Row 2 has '4o' for y, which is not a number."
    ui.click(dialog.clear)
    keys(ui, "<Ctrl+Z>", "<Esc>")
    assert (finish(ui), ui.setup) == (None, before)
    dialog = open_grid(ui)
    keys(ui, "<Ctrl+Return>", "4")  # which goes to the cell at fault
    assert use(ui, dialog).values.tolist() == [[1, 2], [3, 4], [5, 9]]


def test_cells_are_pasted_with_their_header(ui):
    go_to(ui, "perceptron")
    dialog = open_grid(ui)
    QApplication.clipboard().setText("a\tb\tkind\r\n1,5\t2\tyes\r\n−3\t4\tno\r\n")
    keys(ui, "<Ctrl+V>")
    data = use(ui, dialog)
    assert (data.columns, data.values.tolist(), data.classes) == (("a", "b"), [[1.5, 2], [-3, 4]], ("no", "yes"))


def test_kmeans_takes_a_further_column(ui):
    go_to(ui, "kmeans")
    dialog = open_grid(ui)
    ui.click(dialog.widen)
    QApplication.clipboard().setText("1 2 3\n4 5 6\n7 8 0\n")
    keys(ui, "<Ctrl+Home>", "<Ctrl+V>")
    assert use(ui, dialog).values.tolist() == [[1, 2, 3], [4, 5, 6], [7, 8, 0]]


@pytest.mark.parametrize(
    "rows",
    [
        [(1, 2), (2, 1), (3, 4), (4, 3), (10, 10)],  # in a file, the last row would be a total
        [(0, 1), (0.1234567, 0.7654321), (0.2345678, 0.8765432)],  # and this first one a header
        [(1.234, 987), (2, 3)],
    ],
)
def test_every_typed_row_is_a_point(rows):
    table, picks = table_of(Draft(("x", "y"), tuple(tuple(map(str, row)) for row in rows)), LINE)
    assert choose(table, LINE, *picks).values.tolist() == [list(row) for row in rows]


def test_signs_are_classes():
    table, picks = table_of(pasted_into(blank(CLASSES), CLASSES, "0\t1\t+\n1\t0\t-", 0, 0), CLASSES)
    assert choose(table, CLASSES, *picks).labels.tolist() == [1, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1\t2\n3", "Row 2 has no value for y"),
        ("1\tinf", "not a number"),
        ("1\t2\t3", "do not fit"),
        ("1\n" * 501, "500"),
    ],
    ids=["gap", "infinite", "wide", "long"],
)
def test_what_cannot_be_used_is_named(text, cause):
    with pytest.raises(InputError, match=cause):
        table_of(pasted_into(blank(LINE), LINE, text, 0, 0), LINE)


def test_a_new_column_goes_before_the_one_that_is_predicted():
    draft = Draft(("x", "y"), (("1", "2"),))
    assert with_new_column(draft, Needs(("x", "y"), more=True)) == (Draft(("x", "x₂", "y"), (("1", "", "2"),)), 1)
