"""A seeded random walk over the window's controls, while the run plays."""

import random

import pytest
from PyQt6.QtCore import QPoint, Qt
from PyQt6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLineEdit, QSlider

from tests.awkward import POINTS, csv_of
from tests.setups import contents
from tests.waiting import catch_up
from tests.window.tables import finish
from viz.lessons.registry import LESSONS
from viz.runs.setups import timeline_of
from viz.window.features.data_import.data_dialog import DataDialog
from viz.window.features.data_import.table_list import TableList

MOVES = 40
LEFT = Qt.MouseButton.LeftButton
ACTIONS = (
    *("play", "step", "step back", "iteration", "iteration back", "restart", "end", "event 0", "faster", "slower"),
    *("undo", "redo", "pin", "rival", "unpin all", "predict", "maximise", "reset views", "escape"),
    *("present", "add demo", "stop", "next demo", "previous demo", "more", "more", "contents"),
)
TYPED = ("0", "1", "2", "7", "-1", "0.5", "1e-9", "1e30", "nan", "", "abc", "1, 2", "(0, 0), (1, 1)", "0.2, 0.8")


class Walker:
    actions = ACTIONS

    def __init__(self, ui, held_back, seed):
        self.ui, self.window, self.qtbot, self.draw = ui, ui.window, ui.qtbot, random.Random(seed)
        self._held_back = held_back
        ui.more()

    def move(self):
        moves = self.act, self.act, self.click, self.pick, self.type, self.slide, self.drag, self.drag, self.bring
        move = self.draw.choice((*moves, self.hurry))
        print(move.__name__, move())
        if not self.window.player.playing and self.draw.random() < 0.6:
            self.window.menus.actions["play"].trigger()
        if self.draw.choice((False, False, True)):
            self.ui.settle()
        else:
            catch_up()

    def hurry(self):
        """Several commands, which all arrive before the worker has answered one."""
        with self._held_back():
            return [self.draw.choice((self.act, self.type, self.slide))() for _ in range(4)]

    def _any(self, kind, *places):
        """Only in these panels, whose controls ask for no file."""
        places = places or (self.window.strip, self.window.settings)
        found = [each for place in places for each in place.findChildren(kind) if each.isVisible() and each.isEnabled()]
        found = [each for each in found if each not in (self.window.data_page.open, self.window.settings.close_button)]
        return self.draw.choice(found) if found else None

    def _place(self, widget):
        return QPoint(int(self.draw.random() * widget.width()), int(self.draw.random() * widget.height()))

    def act(self):
        action = self.window.menus.actions[name := self.draw.choice(self.actions)]
        if action.isVisible():
            action.trigger()
        return name

    def click(self):
        tabs = list(self.window.explanation.tabs.buttons.values())
        widget = self.draw.choice([self._any(QAbstractButton), self._any(QAbstractButton), self.draw.choice(tabs)])
        if widget is None:
            return None
        text = widget.text()
        self.qtbot.mouseClick(widget, LEFT)
        self._close_dialogs()
        return text

    def pick(self):
        if (
            combo := self._any(QComboBox, self.window.strip, self.window.settings, self.window.header)
        ) is not None and combo.count():
            place = self.draw.randrange(combo.count())
            text = combo.itemText(place)
            combo.activated.emit(place)
            return text
        return None

    def type(self):
        if (field := self._any(QLineEdit)) is None:
            return None
        field.setFocus(Qt.FocusReason.MouseFocusReason)
        field.selectAll()
        self.qtbot.keyClick(field, Qt.Key.Key_Delete)
        self.qtbot.keyClicks(field, text := self.draw.choice(TYPED))
        self.qtbot.keyClick(field, Qt.Key.Key_Return)
        return field.accessibleName(), text

    def slide(self):
        if (slider := self._any(QSlider, self.window)) is None:
            return None
        at = self._place(slider)
        at.setX(at.x() // 2 if slider.accessibleName() == "Points n" else at.x())  # so that the test stays quick
        self.qtbot.mouseClick(slider, LEFT, pos=at)
        return slider.accessibleName(), at

    def drag(self):
        if not self.window.stage.isVisible():  # the contents page is in its place
            return None
        canvas = self.draw.choice([each for each in self.window.stage.canvases.values() if each.isVisible()])
        handles = [mark.at for mark in canvas.plot.marks if hasattr(mark, "drag")]
        start, end, viewport = self._place(canvas), self._place(canvas), canvas.viewport()
        if handles and self.draw.random() < 0.7:
            start = QPoint(*canvas.view().pixels(self.draw.choice(handles))[0].clip(1, 2000).astype(int).tolist())
        if self.draw.random() < 0.2:
            self.qtbot.mouseDClick(viewport, LEFT, pos=start)
        else:
            self.qtbot.mousePress(viewport, LEFT, pos=start)
            self.qtbot.mouseMove(viewport, end)
        self.qtbot.mouseRelease(viewport, LEFT, pos=end)
        return canvas.plot.key, start, end

    def bring(self):
        """Another lesson, or an awkward table."""
        if self.draw.random() < 0.3:
            self.window.sidebar.chosen.emit(name := self.draw.choice(list(LESSONS)))
            return name
        return self.paste_table()

    def paste_table(self):
        if name := self.draw.choice([*POINTS, *[""] * len(POINTS)]):
            QApplication.clipboard().setText(csv_of(POINTS[name]))
            self.window.menus.actions["paste table"].trigger()
            self._close_dialogs()
        return name

    def _close_dialogs(self):
        for listing in self.window.findChildren(TableList):
            listing.reject()
        if isinstance(dialog := finish(self.ui), DataDialog):
            dialog.accept()
            if dialog.isVisible():
                dialog.reject()
            finish(self.ui)


def walk(ui, held_back, lesson, seed, moves):
    faults = []
    warn = ui.window.messages.warn

    def watch(text, *rest):
        if "Something went wrong" in text:
            faults.append(text)
        warn(text, *rest)

    ui.window.messages.warn = watch
    ui.choose_lesson(lesson)
    walker = Walker(ui, held_back, f"{lesson} {seed}")
    for _ in range(moves):
        walker.move()
        assert not faults
    ui.window.player.cancel()
    finish(ui)
    assert not faults


@pytest.mark.qt_log_level_fail("WARNING")
@pytest.mark.qt_log_ignore(".*propagateSizeHints.*", ".*does not support raise.*")
@pytest.mark.parametrize("lesson", LESSONS)
def test_no_sequence_of_moves_breaks_the_window(ui, held_back, lesson):
    walk(ui, held_back, lesson, seed=0, moves=MOVES)
    ui.window.session.open_preset(lesson)
    ui.settle()
    ui.menu("iteration")
    assert (ui.setup.lesson, ui.frame.step > 0) == (lesson, True)
    assert contents(ui.frame) == contents(timeline_of(ui.setup).frame(ui.frame.step))
