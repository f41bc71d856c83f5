"""Saving and opening demo files, and answering what the window asks."""

from PyQt6.QtWidgets import QFileDialog, QLineEdit, QMenu, QPushButton

from tests.waiting import catch_up
from viz.window.playback.tasks import Task
from viz.window.widgets.offer import Offer


def showing(ui, kind):
    ui.until(lambda: any(widget.isVisible() for widget in ui.window.findChildren(kind)))
    return next(widget for widget in ui.window.findChildren(kind) if widget.isVisible())


def push(ui, parent, text):
    ui.click(next(b for b in parent.findChildren(QPushButton) if b.text() == text and b.isVisible()))


def offers(ui):
    ui.until(lambda: not ui.window.findChildren(Task))
    catch_up()
    return [strip for strip in ui.window.findChildren(Offer) if strip.isVisible()]


def save(ui, name=None, action="save"):
    ui.window.messages.toast.hide()
    ui.menu(action)
    if name:
        dialog = showing(ui, QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(name))
        dialog.accept()
    ui.until(lambda: ui.message)
    ui.window.activateWindow()
    ui.until(ui.window.isActiveWindow)


def load(ui, path):
    with ui.qtbot.waitSignal(ui.window.playlist.shown, timeout=30_000):
        ui.window.hooks.file_openers[".steplab"](path)
    ui.settle()


def set_eta(ui, eta):
    ui.window.session.change({"eta": eta})
    ui.settle()


def entries(ui, title):
    """The actions of a menu that is filled as it opens."""
    menu = next(menu for menu in ui.window.findChildren(QMenu) if menu.title().replace("&", "") == title)
    menu.aboutToShow.emit()
    return [action for action in menu.actions() if action.isEnabled()]


def choose(ui, title, words):
    next(action for action in entries(ui, title) if words in action.text()).trigger()
    ui.settle()
