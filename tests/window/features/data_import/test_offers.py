"""The buttons above a table, and which choices outlast the dialog."""

from PyQt6.QtCore import Qt
from PyQt6.QtWidgets import QPushButton

from tests.window.tables import drop, finish, go_to, paste, use

PEOPLE = 'year,people\n1950,"2,536"\n1960,"3,034"\n1970,"3,700"\n'
HOMES = "size,age,rooms,price\n50,31,2,110\n72,12,3,180\n64,45,5,150\n95,8,4,260\n81,20,6,205\n"


def buttons(dialog):
    return {each.text(): each for each in dialog.card.remedies.findChildren(QPushButton) if each.isVisible()}


def test_a_reading_is_offered_kept_and_reset(ui, tmp_path):
    path = tmp_path / "people.csv"
    path.write_text(PEOPLE)
    dialog = drop(ui, path)
    assert list(buttons(dialog)) == ["2.536", "2536"]
    assert "buttons above" in dialog.problem.text() and not dialog.use.isEnabled()
    ui.click(buttons(dialog)["2536"])
    assert use(ui, finish(ui)).values[:, 1].tolist() == [2536, 3034, 3700]
    dialog = drop(ui, path)
    assert buttons(dialog)["2536"].isChecked() and dialog.use.isEnabled()
    ui.click(dialog.card.reset)
    assert not finish(ui).use.isEnabled()
    dialog.reject()
    path.write_text(PEOPLE + '1980,"4,458"\n')
    assert not drop(ui, path).use.isEnabled()


def test_a_file_that_needed_a_line_left_out_opens_again(ui, tmp_path):
    path = tmp_path / "ragged.csv"
    path.write_text("x,y\n1,2.5\n2,3.5,9\n4,4.5\n7,5.5\n")
    assert drop(ui, path) is None
    ui.click(ui.window.messages.toast.action)
    use(ui, finish(ui))
    assert len(use(ui, drop(ui, path))) == 3


def test_words_among_numbers_are_marked_and_a_button_leaves_them_out(ui):
    dialog = paste(ui, "hours,grade\n1,52\n2,55\n3,absent\n4,68\n5,<70\n6,80\n7,85\n")
    cells = dialog.cells.model()
    good, *bad = (cells.index(position, 1).data(Qt.ItemDataRole.BackgroundRole) for position in (2, 3, 5))
    assert good != bad[0] == bad[1]
    assert "'absent'" in dialog.problem.text() and "Correct it" not in dialog.problem.text()
    ui.click(buttons(dialog)["Leave out lines 4, 6"])
    assert use(ui, finish(ui)).values.tolist() == [[1, 52], [2, 55], [4, 68], [6, 80], [7, 85]]


def test_default_columns_do_not_follow_the_table(ui):
    go_to(ui, "pca")
    assert use(ui, paste(ui, HOMES)).columns == ("size", "age", "rooms", "price")
    go_to(ui, "gradient-descent")
    assert ui.frame.program.data.columns == ("size", "price")
