"""Seeing what the reader decided, and deciding otherwise, in the import dialog."""

import threading

import openpyxl
import pytest
from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtGui import QFont, QFontMetrics
from PyQt6.QtTest import QTest
from PyQt6.QtWidgets import QMenu, QPushButton

from tests.window.tables import MARKS, drop, finish, go_to, paste, use
from viz.files.tables import read_again
from viz.window.features.data_import import import_dialog

SHEET = "Cress\n\nname,x,y\n,cm,g\nAda,4,20\nBo,9,35\n# rained\nCy,2,11\nDi,5,-999\nEd,7,30\nSource: us\n"
TOTALLED = "name,x,y\nAda,4,20\nBo,9,35\nCy,2,11\nTotal,15,66\n"


def edge(dialog):
    cells = dialog.cells.model()
    return [cells.headerData(position, Qt.Orientation.Vertical) for position in range(cells.rowCount())]


def click_row(dialog, position, on_tick=True):
    rows = dialog.cells.rows
    at = QPoint(12 if on_tick else 60, rows.sectionViewportPosition(position) + 10)
    QTest.mouseClick(rows.viewport(), Qt.MouseButton.LeftButton, pos=at)


def names(dialog):
    return [column.name for column in dialog.cells.cells.table.columns]


def test_skipped_rows_stand_in_place_with_their_reasons(ui):
    dialog = paste(ui, SHEET)
    assert edge(dialog) == [
        *("1 above the data", "3 header", "4 under header", "5", "6"),
        *("7 not data", "8", "9 missing value", "10", "11 below the data"),
    ]
    cells = dialog.cells.model()
    assert [cells.index(position, 0).data() for position in (0, 3, 5)] == ["Cress", "Ada", "# rained"]
    inks = [cells.index(position, 0).data(Qt.ItemDataRole.ForegroundRole) for position in (0, 3, 5)]
    assert inks[0] == inks[2] != inks[1]


@pytest.mark.parametrize("from_file", [False, True])
def test_a_tick_keeps_or_drops_a_row(ui, tmp_path, from_file):
    (tmp_path / "sums.csv").write_text(TOTALLED)
    dialog = drop(ui, tmp_path / "sums.csv") if from_file else paste(ui, TOTALLED)
    for position in (4, 1, 2, 2):
        click_row(dialog, position)
        finish(ui)
    assert edge(dialog) == ["1 header", "2 your choice", "3", "4", "5"]
    assert use(ui, dialog).values.tolist() == [[9, 35], [2, 11], [15, 66]]
    assert "Skipped line 2: left out by you." in ui.window.data_page.summary.text()
    ui.tab("Data")
    ui.click(ui.window.data_page.columns)
    dialog = finish(ui)
    assert edge(dialog)[1] == "2 your choice"
    ui.click(dialog.card.reset)
    assert use(ui, finish(ui)).values.tolist() == [[4, 20], [9, 35], [2, 11]]


def test_a_missing_code_can_be_taken_as_a_number_but_a_gap_cannot(ui):
    dialog = paste(ui, SHEET.replace("Ed,7,30", "Ed,7,30\nFi,8,NA"))
    click_row(dialog, 9)
    assert not dialog.card.switch.isEnabled()
    click_row(dialog, 7)
    assert use(ui, finish(ui)).values[:, 1].tolist() == [20, 35, 11, -999, 30]


def test_a_click_sets_the_header(ui):
    dialog = paste(ui, SHEET)
    click_row(dialog, 2, on_tick=False)
    ui.click(dialog.card.header)
    assert names(finish(ui)) == ["column 1", "cm", "g"]
    assert dialog.card.header.text() == "Not the header"
    ui.click(dialog.card.header)
    assert use(ui, finish(ui)).columns == ("column 2", "column 3")


def test_a_role_changes_the_default_columns(ui):
    dialog = paste(ui, MARKS)
    headings = dialog.cells.headings
    at = QPoint(headings.sectionViewportPosition(1) + 20, 10)
    QTest.mouseClick(headings.viewport(), Qt.MouseButton.LeftButton, pos=at)
    QTest.keyClick(dialog.findChild(QMenu), "i")
    data = use(ui, finish(ui))
    assert data.columns == ("sleep", "mark")
    assert "Left out the columns 'id' (an identifier), 'hours' (an identifier)." in data.notes


def test_the_keyboard_does_it_all(ui):
    dialog = paste(ui, "a,b,c\np,q,r\n1.5,2,7\n3,5,1\n4,1,9\n8,2,2\n")
    for key in (Qt.Key.Key_Down, "h", Qt.Key.Key_Down, Qt.Key.Key_Space, "r"):
        finish(ui)
        QTest.keyClick(dialog.cells, key)
    QTest.keyClick(dialog.findChild(QMenu), "x")
    data = use(ui, finish(ui))
    assert (data.columns, data.values.tolist()) == (("q", "r"), [[5, 1], [1, 9], [2, 2]])


def test_chosen_columns_outlast_a_change_of_rows(ui):
    dialog = paste(ui, MARKS)
    ui.pick(dialog.pickers.roles[1], "sleep")
    click_row(finish(ui), 1)
    data = use(ui, finish(ui))
    assert (data.columns, len(data)) == (("hours", "sleep"), 4)


@pytest.mark.parametrize(
    ("title", "values"),
    [("One column, with decimal commas", [[1.75], [1.82], [2.01]]), ("Two columns", [[1, 75], [1, 82], [2, 1]])],
)
def test_an_ambiguous_table_offers_both_readings(ui, title, values):
    go_to(ui, "kmeans")
    dialog = paste(ui, "1,75\n1,82\n2,01\n")
    assert "two ways" in dialog.problem.text()
    assert not dialog.use.isEnabled()
    ui.click(next(each for each in dialog.findChildren(QPushButton) if each.text() == title))
    assert use(ui, finish(ui)).values.tolist() == values


def test_a_line_that_stops_the_reader_can_be_left_out(ui):
    assert paste(ui, "x,y\n1.5,2\n3,4,5\n4,7\n6,8\n") is None
    action = ui.window.messages.toast.action
    assert action.text() == "Leave out line 3"
    ui.click(action)
    assert edge(finish(ui)) == ["1 header", "2", "3 your choice", "4", "5"]


def test_what_cannot_be_read_again_changes_nothing(ui, tmp_path):
    (tmp_path / "sums.csv").write_text(TOTALLED)
    dialog = drop(ui, tmp_path / "sums.csv")
    (tmp_path / "sums.csv").unlink()
    click_row(dialog, 1)
    assert finish(ui).problem.text().startswith("Nothing has changed. Cannot read sums.csv: there is no such file")
    assert edge(dialog)[1] == "2"
    assert len(use(ui, dialog)) == 3


def test_ticks_show_at_once_and_add_up_during_a_slow_read(ui, monkeypatch):
    dialog, go_on = paste(ui, SHEET.replace("-999", "24")), threading.Event()

    def slow(table, overrulings, progress):
        while not go_on.wait(0.002):
            progress(0.5)
        return read_again(table, overrulings, progress)

    monkeypatch.setattr(import_dialog, "read_again", slow)
    click_row(dialog, 3)
    click_row(dialog, 4)
    ticks, usable = edge(dialog)[3:5], dialog.use.isEnabled()
    go_on.set()
    assert (ticks, usable) == (["5 your choice", "6 your choice"], False)
    assert use(ui, finish(ui)).values.tolist() == [[2, 11], [5, 24], [7, 30]]


def test_colours_can_be_turned_off_and_the_data_tab_names_the_label(ui):
    go_to(ui, "kmeans")
    use(ui, paste(ui, MARKS))
    assert ui.window.data_page.summary.text().startswith(
        "Columns: hours, mark.\nLabel: result.\n4 rows used; 1 dropped"
    )
    ui.tab("Data")
    ui.click(ui.window.data_page.columns)
    ui.pick(finish(ui).pickers.label, "(none)")
    ui.pick(finish(ui).pickers.roles[1], "sleep")
    assert use(ui, finish(ui)).labels is None


def test_the_main_button_has_room_for_its_bold_text(ui):
    dialog = paste(ui, "1,75\n1,82\n1,68\n")
    finish(ui)
    bold = dialog.use.font()
    bold.setWeight(QFont.Weight.DemiBold)
    assert dialog.use.width() >= QFontMetrics(bold).horizontalAdvance(dialog.use.text()) + 24


def test_overrulings_and_a_sheet_are_kept_with_the_table_once_its_file_has_gone(start, tmp_path):
    book, path = openpyxl.Workbook(), tmp_path / "book.xlsx"
    for sheet, scale in ((book.active, 1), (book.create_sheet("June"), 10)):
        for cells in (["x", "y"], *([x, scale * x * x] for x in (1, 3, 4, 9))):
            sheet.append(cells)
    book.save(path)
    ui = start()
    ui.pick(drop(ui, path).pickers.sheet, "June")
    click_row(finish(ui), 1)
    use(ui, finish(ui))
    assert ui.window.close()
    path.unlink()
    ui = start()
    go_to(ui, "sgd")
    assert ui.setup.data.values.tolist() == [[3, 90], [4, 160], [9, 810]]
