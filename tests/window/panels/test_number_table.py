"""The table of iterations keeps the current one in sight."""

from viz.window.widgets.number_table import NumberTable


def in_sight(table, row):
    return table.viewport().rect().contains(table.visualRect(table.cells.index(row, 0)))


def test_the_lit_row_stays_in_sight_as_rows_come_and_as_the_table_shrinks(ui, qtbot):
    table = NumberTable("Iterations")
    qtbot.addWidget(table)
    table.resize(200, 300)
    table.show()
    for rows in (30, 60):
        table.show_columns({"t": range(rows)}, 4, [rows - 1])
        assert in_sight(table, rows - 1)
    table.resize(200, 150)
    qtbot.waitUntil(lambda: table.viewport().height() < 150)
    assert in_sight(table, 59)
