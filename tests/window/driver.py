"""Works the window as a user would, through its real widgets."""

from contextlib import contextmanager

from PyQt6.QtCore import QEvent, QPoint, Qt
from PyQt6.QtGui import QKeySequence
from PyQt6.QtWidgets import QApplication

from tests.waiting import catch_up, until

LEFT = Qt.MouseButton.LeftButton


def resume_painting(window, painting):
    """A request to paint that arrived in the meantime was dropped, and Qt would wait for it for ever."""
    window.setUpdatesEnabled(painting)
    QApplication.postEvent(window, QEvent(QEvent.Type.UpdateRequest))


class Driver:
    def __init__(self, qtbot, window):
        self.qtbot, self.window = qtbot, window

    @property
    def frames(self):
        return self.window.player.snapshot.frames

    @property
    def frame(self):
        return self.frames[0]

    @property
    def setup(self):
        return self.window.session.setups[0]

    @property
    def message(self):
        return self.window.messages.toast.text.text() if self.window.messages.toast.isVisible() else ""

    def until(self, condition):
        until(condition)

    def settle(self):
        """Wait until the window shows all that it has been asked for."""
        self.until(lambda: self.window.player.ready)
        catch_up()

    def press(self, *keys):
        """Each is written as in a menu, such as "Shift+Right"."""
        for key in keys:
            combination = QKeySequence(key)[0]
            target = self.window.focusWidget() or self.window
            self.qtbot.keyClick(target, combination.key(), combination.keyboardModifiers())
            self.settle()

    def run_to_end(self):
        self.press("End")
        self.until(lambda: not self.window.player.playing)
        self.settle()

    def click(self, widget, at=None):
        assert widget.isVisible()
        self.qtbot.mouseClick(widget, LEFT, pos=at or widget.rect().center())
        self.settle()

    def type(self, field, text):
        assert field.isVisible()
        field.setFocus(Qt.FocusReason.MouseFocusReason)
        field.selectAll()
        self.qtbot.keyClicks(field, text)
        self.press("Return")

    def pick(self, combo, text):
        place = combo.findText(text)
        assert place >= 0
        combo.activated.emit(place)
        self.settle()

    def menu(self, name):
        self.window.menus.actions[name].trigger()
        self.settle()

    def choose_lesson(self, name):
        lessons, folded = self.window.sidebar.lessons, self.window.sidebar.isHidden()
        with self.painted_once():
            if folded:
                self.menu("lessons")
            self.click(lessons.viewport(), lessons.visualItemRect(self.window.sidebar.items[name]).center())
            if folded:
                self.menu("lessons")

    @contextmanager
    def painted_once(self):
        """At the end. Painting is the dearest part of an action."""
        painting = self.window.updatesEnabled()
        self.window.setUpdatesEnabled(False)
        yield
        resume_painting(self.window, painting)
        catch_up()

    def row(self, name):
        """A setting's widgets, wherever they are. More is opened if they are behind it."""
        if name in self.window.strip.shown:
            return self.window.strip.rows[name]
        self.more()
        return self.window.settings.rows.get(name) or self.window.data_page.rows[name]

    def more(self):
        if self.window.settings.isHidden():
            self.window.strip.more.click()
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)

    def tab(self, name):
        if name in ("Settings", "Data"):
            self.more()
            self.click(self.window.settings.tabs.buttons[name])
        else:
            self.click(self.window.explanation.tabs.buttons[name])

    def pixel(self, plot, place):
        return QPoint(*self.window.stage.canvases[plot].view().pixels(place)[0].round().astype(int).tolist())

    def click_plot(self, plot, place):
        self.click(self.window.stage.canvases[plot].viewport(), self.pixel(plot, place))

    def double_click_plot(self, plot, place):
        """With the first click, which Qt's test double-click leaves out."""
        viewport, at = self.window.stage.canvases[plot].viewport(), self.pixel(plot, place)
        self.click(viewport, at)
        self.qtbot.mouseDClick(viewport, LEFT, pos=at)
        self.qtbot.mouseRelease(viewport, LEFT, pos=at)
        self.settle()

    def open(self, *setups):
        self.window.session.open(setups)
        self.settle()

    def drag_pixels(self, widget, start, end):
        self.qtbot.mousePress(widget, LEFT, pos=start)
        for share in (0.5, 1):
            self.qtbot.mouseMove(widget, start + (end - start) * share)
            self.settle()
        self.qtbot.mouseRelease(widget, LEFT, pos=end)
        self.settle()

    def drag(self, plot, start, end):
        """From one place to another, in the plot's own units."""
        self.drag_pixels(self.window.stage.canvases[plot].viewport(), self.pixel(plot, start), self.pixel(plot, end))
