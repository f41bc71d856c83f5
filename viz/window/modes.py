"""Editing, presenting, a guide and a narrow window: what each hides, and puts back."""

from collections.abc import Collection
from contextlib import ExitStack
from functools import partial

from PyQt6.QtCore import QObject, QSettings, pyqtSignal
from PyQt6.QtGui import QAction, QScreen
from PyQt6.QtWidgets import QWidget

from viz.window.layout import Layout
from viz.window.widgets.full_screen import fill_screen, leave_full_screen

_UNDER_EDITOR = frozenset({"explanation", "lessons"})


class Modes(QObject):
    """A panel shows if its switch is on and the editor does not cover it. Presenting turns every switch off for now."""

    editing_changed = pyqtSignal(bool)
    presenting_changed = pyqtSignal(bool)
    guiding_changed = pyqtSignal(bool)
    tool_taken = pyqtSignal()  # a pointing tool, whose badge needs the heading

    def __init__(self, window: QWidget, layout: Layout, preferences: QSettings) -> None:
        super().__init__(window)
        self.editing = self.presenting = self.guiding = False
        self._window, self._layout, self._preferences = window, layout, preferences
        self._switches: dict[str, QAction] = {}
        self._covered: set[str] = set()
        self._too_soon: set[str] = set()  # what a guide has yet to introduce
        self._side_windows: list[QWidget] = []
        self._after_presenting = ExitStack()
        self._roomy = True

    def add_switch(self, panel: str, switch: QAction) -> None:
        """The user's own choice of whether a panel shows, which is remembered, unless it is More."""
        self._switches[panel] = switch
        switch.setChecked(self._remembers(panel) and self._preferences.value(panel, True, bool))
        switch.toggled.connect(partial(self._on_switched, panel))
        self._show_panels()

    def fold_lessons_to_fit(self) -> None:
        """In a narrow window the list of lessons folds away. Its switch brings it back, but only for now."""
        if not self.presenting and self._roomy != (roomy := self._layout.has_room_for_lessons()):
            self._roomy = roomy
            self._switches["lessons"].setChecked(roomy and self._preferences.value("lessons", True, bool))
            if self.editing:
                self._covered.add("lessons")
                self._show_panels()

    def add_side_window(self, window: QWidget) -> None:
        """One that stays open beside the main window, and that a class should not see."""
        self._side_windows.append(window)

    def hide_side_windows(self) -> None:
        for window in self._side_windows:
            window.hide()

    def start_editing(self) -> None:
        self.editing, self._covered = True, set(_UNDER_EDITOR)
        self._show_panels()
        self._layout.show_editor(True)
        self.editing_changed.emit(True)

    def stop_editing(self) -> None:
        if not self.editing:
            return
        self.editing, self._covered = False, set()
        self._layout.show_editor(False)
        self._show_panels()
        self.editing_changed.emit(False)

    def guide(self, too_soon: Collection[str] = ()) -> None:
        """Those panels are hidden, unless the user switches them on."""
        self._too_soon = set(too_soon)
        self._show_panels()
        if not self.guiding:
            self.guiding = True
            self.guiding_changed.emit(True)

    def stop_guiding(self) -> None:
        self.guiding, self._too_soon = False, set()
        self._show_panels()
        self.guiding_changed.emit(False)

    def show_explanation(self) -> None:
        self.stop_editing()
        self._switches["explanation"].setChecked(True)

    def start_presenting(self, screen: QScreen) -> None:
        if self.presenting:
            return
        self.stop_editing()
        self.fold_lessons_to_fit()  # a window that has never been shown has yet to
        self.presenting = True
        window, afterwards = self._window, self._after_presenting
        self.hide_side_windows()
        for switch in self._switches.values():
            afterwards.callback(switch.setChecked, switch.isChecked())
            switch.setChecked(False)
        afterwards.callback(self._layout.show_bars, True)
        self._layout.show_bars(False)
        afterwards.callback(self._layout.fit_desk)
        afterwards.callback(leave_full_screen, window)
        afterwards.callback(window.restoreGeometry, window.saveGeometry())
        afterwards.callback(window.setWindowState, window.windowState())
        self._layout.fit_projector()
        fill_screen(window, screen)
        self.presenting_changed.emit(True)

    def stop_presenting(self) -> None:
        if not self.presenting:
            return
        self.presenting = False
        self.presenting_changed.emit(False)
        self._after_presenting.close()
        if self.editing:  # it began during the presentation
            self._covered = set(_UNDER_EDITOR)
            self._show_panels()

    def _remembers(self, panel: str) -> bool:
        if panel == "lessons" and not self._roomy:
            return False
        return panel != "more" and not self.presenting

    def _on_switched(self, panel: str, on: bool) -> None:
        if self._remembers(panel):
            self._preferences.setValue(panel, on)
        self._covered.discard(panel)
        self._too_soon.discard(panel)
        self._show_panels()

    def _show_panels(self) -> None:
        for panel, switch in self._switches.items():
            self._layout.show_panel(panel, switch.isChecked() and panel not in self._covered | self._too_soon)
