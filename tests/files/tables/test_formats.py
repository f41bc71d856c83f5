"""Workbooks and .npy files."""

import datetime

import numpy as np
import openpyxl
import pytest
from odf.opendocument import OpenDocumentSpreadsheet
from odf.table import Table, TableCell, TableRow
from odf.text import P

from viz.engine.dataset import Needs
from viz.engine.errors import InputError
from viz.files.tables import choose, read_table

LINE = Needs(("x", "y"))


@pytest.fixture
def workbook(tmp_path):
    def save(cells=(), **sheets):
        book = openpyxl.Workbook()
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        for place, value in dict(cells).items():
            sheet[place] = value
            sheet[place].number_format = "0.0"
        book.save(tmp_path / "book.xlsx")
        return tmp_path / "book.xlsx"

    return save


def test_the_first_sheet_with_numbers_is_read_unless_one_is_named(workbook):
    path = workbook(About=[["Read me"]], Spring=[["x", "y"], [1, 2], [3, 4]], Autumn=[["x", "y"], [5, 6]])
    table = read_table(path)
    assert (table.sheets, table.sheet, len(table)) == (("About", "Spring", "Autumn"), "Spring", 2)
    assert choose(read_table(path, "autumn"), LINE).values.tolist() == [[5, 6]]
    with pytest.raises(InputError, match=r"no sheet called 'Winter'.*'Spring'"):
        read_table(path, "Winter")


def test_cells_of_each_type(workbook):
    rows = [
        [],
        [None, "Trial"],
        [None, "day", "y", "ok"],
        [None, datetime.date(2023, 1, 1), 1.234, True],
        [None, datetime.datetime(2023, 7, 2, 12), "2,5", False],
        [None, datetime.date(2024, 1, 1), "#DIV/0!", True],
    ]
    data = choose(read_table(workbook(Data=rows)), LINE, label="ok")
    assert (data.values.tolist(), data.dropped) == ([[2023, 1.234], [2023.5, 2.5]], 1)
    assert data.classes == ("False", "True")


def test_numbers_typed_as_text_follow_their_own_convention(workbook):
    rows = [["x", "y"], ["1.234", "1,234"], ["2.500,5", 2.5], [1.234, 3]]
    table = read_table(workbook(Data=rows))
    assert choose(table, LINE).values.tolist() == [[1234, 1.234], [2500.5, 2.5], [1.234, 3]]
    assert table.columns[0].text(2) == "1.234"
    with pytest.raises(InputError, match="ambiguous"):
        choose(read_table(workbook(Data=[row[1:] for row in rows])), Needs(("y",)))


def test_messages_give_the_row_that_the_spreadsheet_shows(workbook):
    path = workbook(Data=[[], [], ["x", "y"], [1, 2], [3, "lost"], [5, 6]])
    with pytest.raises(InputError, match="row 5, column 'y' holds 'lost'"):
        choose(read_table(path), LINE)


def test_sums_beside_the_table_are_not_default_columns(workbook):
    rows = [["a", "b"], [1.5, 2, None, "mean", 3.5], [3, 4], [6, 1], [2, 2], [7, 5]]
    data = choose(read_table(workbook(Data=rows)), Needs(("x",), more=True, all_by_default=True))
    assert (data.columns, len(data)) == (("a", "b"), 5)


def test_a_whole_csv_line_in_each_cell_is_explained(workbook):
    with pytest.raises(InputError, match="holds '1,2,3'"):
        choose(read_table(workbook(Data=[["a,b,c"], ["1,2,3"], ["4,5,6"]])), LINE)


def test_a_far_cell_is_refused_only_if_it_holds_something(workbook):
    rows = [["x", "y"], [1, 2]]
    assert len(read_table(workbook({"CA1000000": None}, Data=rows))) == 1
    with pytest.raises(InputError, match="1,000,000 rows by 79 columns"):
        read_table(workbook({"CA1000000": "stray"}, Data=rows))


def test_empty_and_damaged_workbooks(workbook, saved):
    with pytest.raises(InputError, match="empty"):
        read_table(workbook())
    with pytest.raises(InputError, match="damaged"):
        read_table(saved(workbook(Data=[[1, 2]]).read_bytes()[:-300], "cut.xlsx"))


def test_the_content_and_not_the_suffix_gives_the_format(workbook, saved):
    assert len(read_table(saved(workbook(Data=[[1, 2]]).read_bytes(), "book.csv"))) == 1
    assert len(read_table(saved("x,y\n1,2\n", "text.xlsx"))) == 1


def test_ods(tmp_path):
    document, sheet = OpenDocumentSpreadsheet(), Table(name="Data")
    for values in (["x", "y"], [1.5, 2], [3, 4]):
        row = TableRow()
        for value in values:
            kind = {"valuetype": "string"} if isinstance(value, str) else {"valuetype": "float", "value": value}
            cell = TableCell(**kind)
            cell.addElement(P(text=str(value)))
            row.addElement(cell)
        sheet.addElement(row)
    document.spreadsheet.addElement(sheet)
    document.save(tmp_path / "book.ods")
    assert choose(read_table(tmp_path / "book.ods"), LINE).values.tolist() == [[1.5, 2], [3, 4]]


@pytest.fixture
def npy(tmp_path):
    def save(array):
        np.save(tmp_path / "array.npy", array)
        return read_table(tmp_path / "array.npy")

    return save


@pytest.mark.parametrize("dtype", ["f8", ">f4", "i2", "U4"])
def test_arrays(npy, dtype):
    table = npy(np.array([[5, 2, 0], [3, 4, 1]]).astype(dtype))
    data = choose(table, LINE, label="3")
    assert (data.values.tolist(), data.classes) == ([[5, 2], [3, 4]], ("0", "1"))
    assert (data.columns, table.columns[0].text(1)) == (("column 1", "column 2"), "3")


def test_a_vector_is_one_column(npy):
    data = choose(npy(np.array([1, np.nan, np.inf, 2])), Needs(("x",)))
    assert (data.values.tolist(), data.dropped) == ([[1], [2]], 2)


def test_records(npy):
    records = np.array([("2020-01-01", 2.5, "a"), ("NaT", 1, "b")], [("t", "M8[D]"), ("v", "f8"), ("k", "U1")])
    data = choose(npy(records), LINE, label="k")
    assert (data.columns, data.values.tolist(), data.classes) == (("t", "v"), [[2020, 2.5]], ("a",))


@pytest.mark.parametrize(
    ("array", "cause"),
    [
        (np.zeros((2, 2, 2)), "shape"),
        (np.array(1.0), "shape"),
        (np.zeros((0, 2)), "no rows"),
        ([1j], "complex"),
    ],
)
def test_arrays_that_are_not_tables(npy, array, cause):
    with pytest.raises(InputError, match=cause):
        npy(array)


def test_a_pickle_is_never_run(npy, tmp_path):
    class LeavesAMark:
        def __reduce__(self):
            return (tmp_path / "mark").touch, ()

    with pytest.raises(InputError, match="pickled"):
        npy(np.array([LeavesAMark()]))
    assert not (tmp_path / "mark").exists()
