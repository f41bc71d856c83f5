"""Turns the window into a presentation, and back."""

from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import TYPE_CHECKING

from PyQt6.QtCore import QEvent, QObject, Qt, QTimer
from PyQt6.QtWidgets import QBoxLayout, QDialog, QWidget

from viz.canvas.style import MUTED, TEXT
from viz.kit.working.lines import Formula
from viz.window.features.lecture import binder_of
from viz.window.features.presentation import KEYS
from viz.window.features.presentation.boards import FormulaBoard, HeadingBoard, TextBoard
from viz.window.features.presentation.clicker import Clicker
from viz.window.features.presentation.narration import formula_of, heading_of, sentences_of
from viz.window.widgets.toast import Waiting

if TYPE_CHECKING:
    from viz.window.main_window import MainWindow

_NATURAL = 760, 570  # on a screen of this size, type would be as large as in the window
_HEADING, _SENTENCE, _FORMULA, _NOTE = 26, 56, 186, 84  # heights, at that size
_MESSAGE = 13  # pixels of type, at that size
_HURRIED_MILLISECONDS = 100
_PANELS = ("lessons", "settings", "explanation")


class Presenter(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self.active = False
        self._window, self._binder = window, binder_of(window)
        self._undo = ExitStack()
        self.clicker = Clicker(window.player, self._binder)
        self.heading, self.formula = HeadingBoard("Heading"), FormulaBoard()
        self.sentence, self.note = TextBoard("Sentence"), TextBoard("Note")
        self.blank = QWidget(window)
        self.blank.setStyleSheet("background: black")
        self.blank.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.blank.setCursor(Qt.CursorShape.BlankCursor)
        self.formula.setParent(window.stage)
        desk = window.desk.layout()
        assert isinstance(desk, QBoxLayout)
        self._desk = desk
        desk.insertWidget(0, self.heading)
        desk.addWidget(self.sentence)
        desk.addWidget(self.note)
        self._own = self.heading, self.sentence, self.formula, self.note, self.blank
        for widget in self._own:
            widget.hide()
        self._wants_formula = True
        self._later = QTimer(self)
        self._later.setSingleShot(True)
        self._later.timeout.connect(self._narrate)
        self._add_keys()
        self.clicker.finished.connect(self._on_finished)
        for signal in (window.player.moved, window.player.playing_changed, self._binder.shown, window.theme_changed):
            signal.connect(self._on_moved)
        window.menus.actions["settings"].toggled.connect(self._lay_out)
        window.session.changed.connect(self._on_other_runs)
        window.escaped.connect(self.leave)
        window.closed.connect(self.leave)
        window.installEventFilter(self)

    def _add_keys(self) -> None:
        window = self._window
        acts: dict[str, Callable[[], object]] = {
            "on": self.clicker.on,
            "back": self.clicker.back,
            "blank": self._blank,
            "plot": window.stage.maximise_next,
            "formula": self._toggle_formula,
            "sentence": partial(_toggle, self.sentence),
            "note": partial(_toggle, self.note),
            "transport": partial(_toggle, window.transport),
        }
        self._actions = [
            window.menus.add(None, f"presenting: {name}", text, partial(self._press, acts[name]), *keys)
            for name, text, keys in KEYS
        ]
        for action in self._actions:
            action.setAutoRepeat(False)  # a thumb left on the button must not race through the lecture

    def _press(self, act: Callable[[], object]) -> None:
        """On a blank screen, a key only brings the picture back."""
        if self.blank.isHidden():
            act()
        else:
            self.blank.hide()

    # Entering and leaving

    def toggle(self) -> None:
        if self.active:
            self.leave()
        else:
            self.enter()

    def enter(self) -> None:
        window, undo, actions = self._window, self._undo, self._window.menus.actions
        actions["predict"].setChecked(False)
        window.data_page.choose_tool(None)
        beside = window.desk.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
        if any(w.isVisible() and window.middle.indexOf(w) > window.middle.indexOf(window.explanation) for w in beside):
            actions["edit code"].trigger()  # closes the editor, which keeps its text
        for dialog in window.findChildren(QDialog):
            if not dialog.isModal():
                dialog.hide()
        for name in _PANELS:
            was = actions[name].isChecked()
            undo.callback(actions[name].setChecked, was)
            actions[name].setChecked(False)
            window.preferences.setValue(name, was)  # in case there is no leaving
        for widget in (window.menuBar(), window.header, window.transport):
            assert widget
            undo.callback(widget.show)
            widget.hide()
        undo.callback(setattr, window.stage, "panel_height", window.stage.panel_height)
        undo.callback(self._desk.setContentsMargins, self._desk.contentsMargins())
        undo.callback(self._desk.setSpacing, self._desk.spacing())
        undo.callback(window.setMinimumSize, window.minimumSize())
        undo.callback(window.restoreGeometry, window.saveGeometry())
        undo.callback(window.setWindowState, window.windowState())
        window.setMinimumSize(640, 480)
        self.active = True
        for action in self._actions:
            action.setEnabled(True)
        self.heading.show()
        self.sentence.show()
        screen = window.screen()
        window.showFullScreen()
        if screen:  # with no window manager, asking for the full screen does nothing
            window.setGeometry(screen.geometry())
        window.stage.setFocus()
        self._lay_out()
        self._narrate()

    def leave(self) -> None:
        if not self.active:
            return
        self.active = False
        self.clicker.forget()
        for action in self._actions:
            action.setEnabled(False)
        for widget in self._own:
            widget.hide()
        stage = self._window.stage
        stage.panel, stage.scale = self._window.settings, 1.0
        self._size_messages("")
        self._undo.close()
        stage.lay_out()
        stage.redraw()

    # The screen

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        if event and event.type() == QEvent.Type.Resize:
            self._lay_out()
        return False

    def _lay_out(self) -> None:
        if not self.active:
            return
        window, stage = self._window, self._window.stage
        scale = max(min(window.width() / _NATURAL[0], window.height() / _NATURAL[1]), 1.0)
        for board, height in ((self.heading, _HEADING), (self.sentence, _SENTENCE), (self.note, _NOTE)):
            board.scale = scale
            board.setFixedHeight(round(height * scale))
        self._desk.setContentsMargins(*(round(side * scale) for side in (10, 7, 10, 5)))
        self._desk.setSpacing(round(6 * scale))
        self.blank.setGeometry(window.rect())
        self._size_messages(f"* {{ font-size: {round(_MESSAGE * scale)}px; }}")
        # The formula takes the place of the settings, unless they are asked for.
        self.formula.setVisible(self._has_formula())
        stage.panel = self.formula if window.settings.isHidden() else window.settings
        self.formula.scale = stage.scale = scale
        stage.panel_height = _FORMULA * scale
        stage.lay_out()
        stage.redraw()
        self.formula.lay_out()

    def _size_messages(self, sheet: str) -> None:
        for message in (self._window.toast, *self._window.findChildren(Waiting)):
            message.setStyleSheet(sheet)

    def _has_formula(self) -> bool:
        """A student's code has none."""
        own_code = any(setup.code for setup in self._window.session.setups[:1])
        return self.active and self._wants_formula and not own_code and self._window.settings.isHidden()

    def _on_other_runs(self) -> None:
        if self.formula.isHidden() == self._has_formula():
            self.formula.setVisible(self._has_formula())
            self._window.stage.lay_out()

    def _toggle_formula(self) -> None:
        self._wants_formula = not self._wants_formula
        self._lay_out()

    def _blank(self) -> None:
        self._window.player.pause()
        self.clicker.forget()
        self.blank.show()
        self.blank.raise_()

    def _on_moved(self) -> None:
        if self.active and not self._window.player.hurrying:
            self._narrate()
        elif self.active and not self._later.isActive():
            self._later.start(_HURRIED_MILLISECONDS)

    def _narrate(self) -> None:
        player, demo = self._window.player, self._binder.on_screen
        if not (shown := player.snapshot):
            return
        self.heading.show_heading(heading_of(shown, self._binder, player.playing))
        if player.hurrying:
            self.sentence.show_paragraphs([("Playing…", MUTED)])
        else:
            self.sentence.show_paragraphs(*sentences_of(shown))
        self.note.show_paragraphs([(demo.note, TEXT) if demo and demo.note else ("There is no note.", MUTED)])
        self.formula.digits = self._window.explanation.working.digits
        if not player.hurrying or any(not isinstance(line, Formula) for line in self.formula.lines):
            self.formula.show_lines(formula_of(shown, player.hurrying))

    def _on_finished(self) -> None:
        self.heading.show_heading(self.heading.heading._replace(place="The end. Esc leaves."))


def _toggle(widget: QWidget) -> None:
    widget.setVisible(widget.isHidden())
