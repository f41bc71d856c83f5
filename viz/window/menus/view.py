"""The View menu, and the choices in it that are remembered."""

from typing import TYPE_CHECKING

from PyQt6.QtWidgets import QWidget

from viz.window import theme

if TYPE_CHECKING:
    from viz.window.main_window import MainWindow


def install(window: "MainWindow") -> None:
    menus, stage, remembered = window.menus, window.stage, window.preferences

    def set_dark(dark: bool) -> None:
        remembered.setValue("dark", dark)
        theme.apply(dark)
        window.theme_changed.emit()

    def set_easing(on: bool) -> None:
        remembered.setValue("easing", on)
        stage.easing = on

    def set_digits(digits: int) -> None:
        remembered.setValue("digits", digits)
        window.explanation.set_digits(digits)

    def add_panel(name: str, text: str, widget: QWidget, key: str) -> None:
        def show(shown: bool) -> None:
            remembered.setValue(name, shown)
            widget.setVisible(shown)
            stage.lay_out()
            window.explanation.refresh()

        menus.add_switch("View", name, text, True, show, key).setChecked(remembered.value(name, True, bool))

    menus.add("View", "reset views", "&Reset the views", stage.reset_views, "Ctrl+0")
    menus.add("View", "maximise", "&Maximise the next plot", stage.maximise_next, "Ctrl+M")
    scales = [("To suit the run", None), ("Linear", False), ("Logarithmic", True)]
    menus.add_choice("View", "Error scale", scales, None, lambda log: window.session.view(log=log))
    ticks = {log: menus.actions[f"Error scale: {text}"] for text, log in scales}
    window.session.viewing_changed.connect(lambda: ticks[window.session.viewing.log].setChecked(True))
    menus["View"].addSeparator()
    add_panel("lessons", "&Lessons", window.sidebar, "Ctrl+1")
    add_panel("settings", "&Settings", window.settings, "Ctrl+2")
    add_panel("explanation", "&Explanation", window.explanation, "Ctrl+3")
    menus["View"].addSeparator()
    menus.add_switch("View", "dark", "&Dark theme", theme.current().dark, set_dark, "Ctrl+Shift+D")
    stage.easing = remembered.value("easing", True, bool)
    menus.add_switch("View", "easing", "E&ase between steps", stage.easing, set_easing)
    digits = window.explanation.working.digits = min(max(remembered.value("digits", 4, int), 2), 8)
    menus.add_choice("View", "Digits in results", [(str(count), count) for count in range(2, 9)], digits, set_digits)
