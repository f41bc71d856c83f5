"""Ways to leave a window, and to tell whether the next one is the same."""

from PyQt6.QtWidgets import QPushButton

from tests.window.tables import finish
from viz.files.plain import plain
from viz.window.features.editor.panel import EditorPanel


def stored(ui):
    """Bring on the next tick of the window's clock, and wait for it to store its work."""
    finish(ui)
    clock = ui.window.scribe._timer
    assert clock.isActive()
    clock.timeout.emit()
    ui.until(lambda: not ui.window.work.store.behind)


def cut_off(ui):
    """Nothing more reaches the disk: neither what is waiting, nor what closing would do."""
    window = ui.window
    window.scribe.stop()
    window.work.store.flush = window.keeper.close = lambda: None
    window.hooks.close_guards.clear()
    window.close()


def kill(ui):
    stored(ui)
    cut_off(ui)


def close(ui):
    assert ui.window.close()


def front(ui):
    ui.window.activateWindow()
    ui.until(ui.window.isActiveWindow)
    return ui


def screen(ui):
    """By value, so that it can be compared with another window's."""

    def run(setup, frame):
        data = frame.program.data if frame.program.has_data else None
        numbers = data and (data.name, data.columns, plain(data.values), plain(data.labels))
        edits = [(edit.iteration, sorted(edit.changes)) for edit in setup.edits]
        return setup.lesson, plain(setup.settings), setup.seed, setup.code, edits, numbers, plain(frame.now)

    shown, view = ui.window.player.snapshot, ui.window.stage.view()
    return list(map(run, shown.setups, shown.frames)), shown.position, view.axis, view.maximised


def edit_a_copy(ui):
    ui.click(ui.window.findChild(QPushButton, "edit a copy"))
    return ui.window.findChild(EditorPanel)


def run_own_code(ui, ending):
    panel = edit_a_copy(ui)
    panel.editor.appendPlainText(ending)
    ui.click(panel.run)
    ui.until(lambda: ui.setup.code and ending in ui.setup.code.text)
    ui.window.player.pause()
    ui.click(panel.leave)
    return ui.setup.code
