"""Ways to bring a table into the window, as a user would."""

from PyQt6.QtCore import QMimeData, QPointF, Qt, QUrl
from PyQt6.QtGui import QDragEnterEvent, QDropEvent, QKeySequence
from PyQt6.QtWidgets import QApplication

from viz.window.features.data_import.data_dialog import DataDialog
from viz.window.playback.tasks import Task

MARKS = "id,hours,mark,sleep,result\n1,1,35,8,fail\n2,2,NA,7,fail\n3,3,44,6.5,fail\n4,6,61,7.5,pass\n5,8,70,5,pass\n"


def finish(ui):
    """Wait for the background work, and return the dialog if one is open."""
    QApplication.processEvents()
    ui.until(lambda: not ui.window.findChildren(Task))
    ui.settle()
    dialog = next((each for each in ui.window.findChildren(DataDialog) if each.isVisible()), None)
    front = dialog or ui.window
    front.activateWindow()
    ui.until(front.isActiveWindow)
    return dialog


def drag_in(ui, *places):
    content = QMimeData()
    content.setUrls([QUrl(place) if isinstance(place, str) else QUrl.fromLocalFile(str(place)) for place in places])
    how = Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, content, Qt.MouseButton.LeftButton
    how += (Qt.KeyboardModifier.ShiftModifier,)
    at = QPointF(ui.window.rect().center())
    for event in (QDragEnterEvent(at.toPoint(), *how), QDropEvent(at, *how)):
        QApplication.sendEvent(ui.window, event)
        assert event.isAccepted()
        assert event.dropAction() == Qt.DropAction.CopyAction


def drop(ui, *places):
    drag_in(ui, *places)
    return finish(ui)


def paste(ui, text):
    QApplication.clipboard().setText(text)
    ui.press("Ctrl+V")
    return finish(ui)


def keys(ui, *entries):
    """Text is typed a letter at a time. A key's name goes in angle brackets."""
    for entry in entries:
        if entry.startswith("<"):
            key = QKeySequence(entry[1:-1])[0]
            ui.qtbot.keyClick(QApplication.focusWidget(), key.key(), key.keyboardModifiers())
        else:
            for letter in entry:
                ui.qtbot.keyClicks(QApplication.focusWidget(), letter)


def use(ui, dialog):
    ui.click(dialog.use)
    assert finish(ui) is None
    return ui.frame.program.data


def go_to(ui, lesson):
    ui.choose_lesson(lesson)
    finish(ui)
    assert ui.setup.lesson == lesson


def table_names(ui):
    return [table.name for table in ui.window.work.tables.all()]
