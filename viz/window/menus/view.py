"""The View menu, and the choices in it that are remembered."""

from functools import partial

from PyQt6.QtWidgets import QMenu

from viz.window import keys, theme
from viz.window.appearance import DIGITS
from viz.window.context import Context

_TURNS = (
    ("Turn to the &left", "J", (-15, 0)),
    ("Turn to the &right", "L", (15, 0)),
    ("Look from &higher up", "I", (0, 8)),
    ("Look from lower &down", "K", (0, -8)),
)


def install(context: Context) -> None:
    menus, stage, remembered = context.menus, context.stage, context.preferences
    appearance = context.appearance

    def set_dark(dark: bool) -> None:
        with context.player.drawing:  # every widget is styled afresh, which a busy worker would slow
            appearance.set_dark(dark)

    def set_easing(on: bool) -> None:
        remembered.setValue("easing", on)
        stage.easing = on
        stage.redraw()

    def add_panel(name: str, text: str, key: str) -> None:
        context.modes.add_switch(name, menus.add_switch("View", name, text, True, lambda on: None, key))

    menus.add("View", "reset views", "&Reset the views", stage.reset_views, "Ctrl+0")
    menus.add("View", "maximise", "&Maximise the next plot", stage.maximise_next, "Ctrl+M")
    if keys.ON_A_MAC:  # where each program provides this key for itself
        menus.add("View", "minimise", "Minimise the window", context.window.showMinimized).setShortcut("Ctrl+M")
    _add_camera_actions(context)
    scales = [("To suit the run", None), ("Linear", False), ("Logarithmic", True)]
    menus.add_choice("View", "Error scale", scales, None, lambda log: context.session.view(log=log))
    ticks = {log: menus.actions[f"Error scale: {text}"] for text, log in scales}
    context.session.viewing_changed.connect(lambda: ticks[context.session.viewing.log].setChecked(True))
    menus["View"].addSeparator()
    add_panel("lessons", "&List of lessons", "Ctrl+1")
    add_panel("settings", "&Settings", "Ctrl+2")
    add_panel("explanation", "&Explanation", "Ctrl+3")
    add_panel("more", "M&ore settings", "Ctrl+4")
    menus["View"].addSeparator()
    menus.add_switch("View", "dark", "&Dark theme", theme.current().dark, set_dark, "Ctrl+Shift+D")
    stage.easing = remembered.value("easing", True, bool)
    menus.add_switch("View", "easing", "E&ase between steps", stage.easing, set_easing)
    counts = [(str(count), count) for count in DIGITS]
    menus.add_choice("View", "Digits in results", counts, appearance.digits, appearance.set_digits)


def _add_camera_actions(context: Context) -> None:
    menus, cameras = context.menus, context.stage.cameras
    tilt = menus.add("View", "tilt", "Surface in &3-D", cameras.switch, "3")
    tilt.setCheckable(True)
    submenu = QMenu("&Turn the 3-D view", menus["View"])
    menus["View"].addMenu(submenu)
    turns = [menus.add(submenu, f"turn {key}", text, partial(cameras.turn_by, *by), key) for text, key, by in _TURNS]
    menus.actions["turn L"].setShortcuts(["L", "Shift+L"])  # while presenting, L alone is the laser

    def show() -> None:
        tilt.setEnabled(bool(cameras.tiltable()))
        tilt.setChecked(any(canvas.tilted for canvas in cameras.tiltable()))
        for action in turns:
            action.setEnabled(bool(cameras.turnable()))

    cameras.changed.connect(show)
