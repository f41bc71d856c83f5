"""Opening, dropping and pasting a table, choosing its columns, and taking it from lesson to lesson."""

import threading

import numpy as np
import openpyxl
import pytest
from PyQt6.QtCore import Qt
from PyQt6.QtGui import QTextDocumentFragment
from PyQt6.QtWidgets import QFileDialog, QLabel

from tests.window.tables import MARKS, drag_in, drop, finish, go_to, paste, table_names, use
from viz.engine.setup import Bundled, Synthetic
from viz.window.features.data_import import kept_tables


@pytest.fixture
def marks(tmp_path):
    path = tmp_path / "marks.csv"
    path.write_text("Exam results\n\n" + MARKS)
    return path


def test_a_file_is_previewed_and_then_used(ui, marks, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(marks), ""))
    before = ui.setup
    ui.press("Ctrl+O")
    dialog = finish(ui)
    assert [combo.currentText() for combo in dialog.pickers.roles] == ["hours", "mark"]
    assert dialog.summary.text() == "4 rows used; 1 dropped for missing values."
    assert dialog.notes.text().split("\n\n") == [
        "Skipped line 1: above the data.",
        "Left out the column 'id' (an identifier).",
        "Not used: 'sleep'.",
        "Left out line 5, where 'mark' has no value.",
    ]
    assert dialog.cells.model().index(3, 2).data() == "NA"
    assert dialog.preview.canvas.plot.marks[0].y.tolist() == [35, 44, 61, 70]
    assert (ui.setup, table_names(ui)) == (before, [])

    ui.pick(dialog.pickers.roles[1], "sleep")
    data = use(ui, finish(ui))
    assert (data.columns, data.dropped, table_names(ui)) == (("hours", "sleep"), 0, ["marks.csv"])
    ui.run_to_end()
    assert ui.frame.measures["m"] == pytest.approx(np.polyfit(*data.values.T, 1)[0])


def test_cancelled_and_failed_loads_change_nothing(ui, marks, tmp_path):
    use(ui, drop(ui, marks))
    ui.press("Right")
    before = ui.frame, table_names(ui)
    ui.click(paste(ui, "1\t2\n3\t5\n").cancel)
    finish(ui)
    (tmp_path / "essay.csv").write_text("%PDF-1.4\n1 0 obj\n")
    for places, cause in (
        ([tmp_path / "essay.csv"], "it is a PDF"),
        ([tmp_path], "it is a folder"),
        ([marks, marks], "one at a time"),
        (["https://example.invalid/marks.csv"], "never uses the network"),
    ):
        assert drop(ui, *places) is None
        assert cause in ui.message
    assert paste(ui, " ") is None
    assert "no table to paste" in ui.message
    assert (ui.frame, table_names(ui)) == before


def test_the_window_works_during_a_slow_read_and_escape_cancels_it(ui, marks, monkeypatch):
    def endless(path, sheet, progress, overrulings):
        while not threading.Event().wait(0.002):
            progress(0.5)

    monkeypatch.setattr(kept_tables, "read_table", endless)
    drag_in(ui, marks)
    ui.until(ui.window.messages.waiting.isVisible)
    assert (ui.window.messages.waiting.text.text(), ui.window.messages.waiting.bar.value()) == (
        "Reading marks.csv…",
        500,
    )
    ui.press("Right", "Esc")
    assert finish(ui) is None
    assert (ui.frame.step, table_names(ui), ui.message) == (1, [], "")


def test_other_kinds_of_file_go_to_their_opener(ui, tmp_path):
    opened = []
    ui.window.hooks.file_openers[".talk"] = opened.append
    assert drop(ui, tmp_path / "Monday.TALK") is None
    assert opened == [tmp_path / "Monday.TALK"]


def test_the_dialog_says_why_a_choice_cannot_run(ui):
    dialog = paste(ui, "x\ty\tsame\tname\n1\t2\t7\tAnn\n2\t5\t7\tBo\n4\t6\t7\tCy\n")
    for name, cause in (("same", "same is constant"), ("name", "'Ann', which is text"), ("y", "")):
        ui.pick(dialog.pickers.roles[0], name)
        finish(ui)
        assert cause in dialog.problem.text()
        assert dialog.use.isEnabled() == (not cause) == (not dialog.problem.text())
    assert not ui.message


def test_three_classes_are_no_refusal(ui):
    go_to(ui, "perceptron")
    dialog = paste(ui, "a,b,kind\n0,0,red\n1,0,green\n0,1,blue\n2,2,red\n")
    assert "Class +1 starts as blue" in dialog.summary.text()
    use(ui, dialog)
    assert ui.frame.program.in_force["positive"] == "blue"


def test_kmeans_takes_any_number_of_columns(ui, marks):
    go_to(ui, "kmeans")
    dialog = drop(ui, marks)
    ui.click(dialog.pickers.all)
    finish(ui)
    dialog.pickers.more.findItems("id", Qt.MatchFlag.MatchExactly)[0].setCheckState(Qt.CheckState.Unchecked)
    assert use(ui, finish(ui)).columns == ("hours", "mark", "sleep")
    ui.tab("Data")
    ui.click(ui.window.data_page.columns)
    ui.pick(finish(ui).pickers.roles[1], "(none)")
    assert use(ui, finish(ui)).columns == ("hours",)


def test_another_sheet_can_be_picked(ui, tmp_path):
    book = openpyxl.Workbook()
    for title, rows in {"May": [["a", "b"], [1, 2], [2, 5]], "June": [["c", "d"], [3, 1], [5, 4], [6, 9]]}.items():
        sheet = book.create_sheet(title)
        for cells in rows:
            sheet.append(cells)
    book.create_sheet("Notes").append(["Measured indoors"])
    book.save(tmp_path / "book.xlsx")
    dialog = drop(ui, tmp_path / "book.xlsx")
    ui.pick(dialog.pickers.sheet, "Notes")
    finish(ui)
    assert dialog.problem.text()
    assert not dialog.use.isEnabled()
    ui.pick(dialog.pickers.sheet, "June")
    assert use(ui, finish(ui)).values.tolist() == [[3, 1], [5, 4], [6, 9]]


def test_a_bundled_set_stays_bundled(ui):
    ui.tab("Data")
    ui.pick(ui.window.data_page.source, "Iris flowers")
    ui.click(ui.window.data_page.columns)
    ui.pick(finish(ui).pickers.roles[0], "sepal length (cm)")
    use(ui, finish(ui))
    assert ui.setup.data == Bundled("iris", ("sepal length (cm)", "petal width (cm)"))
    assert not table_names(ui)


def test_one_table_goes_through_all_four_algorithms(ui, marks):
    ui.pick(drop(ui, marks).pickers.roles[1], "sleep")
    use(ui, finish(ui))
    ui.press("Right", "Right")
    for lesson in ("perceptron", "sgd", "kmeans"):
        go_to(ui, lesson)
        data = ui.frame.program.data
        assert (data.name, data.columns, ui.message) == ("marks.csv", ("hours", "sleep"), "")
    go_to(ui, "gradient-descent")
    assert ui.frame.step == 2


def test_the_table_waits_in_lessons_that_cannot_use_it(ui):
    use(ui, paste(ui, "x\ty\n1\t2.5\n2\t5.1\n4\t6.3\n5\t9.9\n"))
    go_to(ui, "perceptron")
    assert isinstance(ui.setup.data, Synthetic)
    assert ui.message == "“Pasted table” does not suit this lesson."
    ui.click(ui.window.messages.toast.action)
    dialog = finish(ui)
    assert "This lesson needs a column of class labels" in dialog.problem.text()
    dialog.reject()
    finish(ui)
    go_to(ui, "bayes-rule")
    assert "takes no table" in ui.message
    go_to(ui, "kmeans")
    assert ui.setup.data.name == "Pasted table"


def test_a_table_opened_in_a_lesson_without_data_is_kept(ui, marks):
    use(ui, paste(ui, "1\t2\n3\t5\n"))
    go_to(ui, "bayes-rule")
    assert drop(ui, marks) is None
    assert "to use marks.csv" in ui.message
    go_to(ui, "gradient-descent")
    ui.click(ui.window.messages.toast.action)
    finish(ui)
    assert ui.setup.data.name == "marks.csv"


def test_other_data_stops_the_table_following_until_it_is_picked_again(ui, marks):
    ui.pick(drop(ui, marks).pickers.roles[0], "sleep")
    use(ui, finish(ui))
    ui.tab("Data")
    ui.pick(ui.window.data_page.source, "Noisy line")
    go_to(ui, "kmeans")
    assert isinstance(ui.setup.data, Synthetic)
    ui.pick(ui.window.data_page.source, "marks.csv")
    assert finish(ui) is None
    assert ui.setup.data.columns == ("sleep", "mark")


def test_undo_brings_back_the_earlier_table_of_the_same_name(ui):
    use(ui, paste(ui, "a\tb\n1\t2\n3\t5\n"))
    (first,) = ui.window.work.tables.all()
    use(ui, paste(ui, "c\td\n1\t2\n3\t7\n"))
    ui.press("Ctrl+Z")
    assert ui.window.work.tables.behind(ui.setup.data) == first
    assert table_names(ui) == ["Pasted table (2)", "Pasted table"]


def test_names_stay_text(ui):
    go_to(ui, "perceptron")
    names = ["<b>x</b>", "a&b", "=1+1"]
    dialog = paste(ui, "\t".join(names) + "\n1\t2\t<i>u</i>\n3\t5\tv\n4\t1\tv\n")
    assert [combo.currentText() for combo in (*dialog.pickers.roles, dialog.pickers.label)] == names
    cells, tip = dialog.cells.model(), Qt.ItemDataRole.ToolTipRole
    tips = [cells.headerData(place, Qt.Orientation.Horizontal, tip) for place in range(3)]
    shown = [QTextDocumentFragment.fromHtml(text).toPlainText() for text in (*tips, cells.index(1, 2).data(tip))]
    assert shown == [*names, "<i>u</i>"]
    assert {each.textFormat() for each in dialog.findChildren(QLabel)} == {Qt.TextFormat.PlainText}
    use(ui, dialog)
    assert ui.window.stage.canvases["classes"].plot.x.label == "<b>x</b>"


def test_data_goes_to_the_lesson_that_it_was_chosen_for(ui, marks):
    dialog = drop(ui, marks)
    ui.window.keeper.open_lesson("perceptron")
    ui.settle()
    use(ui, dialog)
    assert (ui.setup.lesson, ui.setup.data.name, ui.message) == ("gradient-descent", "marks.csv", "")


def test_the_predicted_column_stays_last_as_inputs_come_and_go(ui):
    ui.choose_lesson("multiple-regression")
    pickers = paste(ui, "a,b,c,price\n1.5,2.2,7.1,3.5\n2.5,1.1,3.3,4.1\n4.5,9.3,1.2,8.2\n3.1,4.4,9.9,1.7\n").pickers
    assert [combo.currentText() for combo in pickers.roles] == ["a", "price"]
    ui.click(pickers.none)
    finish(ui)
    ui.click(pickers.all)
    finish(ui)
    ui.pick(pickers.roles[1], "b")
    assert use(ui, finish(ui)).columns == ("a", "price", "c", "b")
