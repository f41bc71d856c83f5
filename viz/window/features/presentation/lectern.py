"""What is for the lecturer: on a screen of their own, or else over the presentation when asked for."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING

from PyQt6.QtCore import QChildEvent, QEvent, QObject, QTimer
from PyQt6.QtWidgets import QApplication, QDialog, QWidget

from viz.canvas.style import MUTED, TEXT
from viz.window.context import Context
from viz.window.features.presentation import key_of
from viz.window.features.presentation.boards import TextBoard
from viz.window.features.presentation.clicker import Clicker
from viz.window.features.presentation.clock import Stopwatch
from viz.window.features.presentation.keys_card import Hint, KeysCard
from viz.window.features.presentation.notes import Notes, notes_of
from viz.window.features.presentation.presets_bar import PresetsBar
from viz.window.features.presentation.screens import Screens
from viz.window.keys import key_name
from viz.window.panels.controls import Field
from viz.window.widgets.full_screen import fill_screen
from viz.window.widgets.labels import magnify

if TYPE_CHECKING:
    from viz.window.features.presentation.presenter_view import PresenterView

_WIDTH_FOR_THE_STRIP = 850  # at its usual size, to hold the data and a main setting or two


class Lectern(QObject):
    def __init__(self, context: Context, clicker: Clicker, note: TextBoard, blank: QWidget) -> None:
        super().__init__(context.window)
        self._context, self._modes, self._clicker = context, context.modes, clicker
        self._note, self._blank = note, blank
        self._noted: tuple[int, Notes] | None = None  # the demo and the notes that the board has
        self._scale = 1.0
        self.private = False  # whether the lecturer has a screen that the class does not see
        self.screens, self.stopwatch = Screens(context.window, context.preferences), Stopwatch()
        self.presets, self.hint, self.keys = PresetsBar(context), Hint(), KeysCard(context.menus)
        for widget in (self.presets, self.hint, self.keys):
            widget.setParent(context.window)
            widget.hide()
        self._settings = context.menus.actions["settings"]
        self.acts: dict[str, Callable[[], object]] = {
            "note": self._toggle_note,
            "settings": self._settings.trigger,
            "return": self.presets.go_back,
            "swap": self._swap,
            "keys": self._toggle_keys,
        }
        self._altered = False
        self._settled = QTimer(self)
        self._settled.setSingleShot(True)
        self._settled.timeout.connect(self._take_screens)
        self.screens.changed.connect(self._on_screens_changed)
        self._settings.toggled.connect(self._on_settings_switched)
        context.modes.tool_taken.connect(self.hint.hide)
        context.playlist.opened.connect(self.stopwatch.reset)
        context.playlist.changed.connect(self._on_demo_changed)
        context.modes.presenting_changed.connect(self._on_presenting_changed)
        context.player.asked.connect(self.keys.hide)  # the lecture has gone on
        context.hooks.escapes.append(self._on_escape)
        for watched in (context.window, blank, *context.window.findChildren(QDialog)):
            watched.installEventFilter(self)

    @cached_property
    def view(self) -> "PresenterView":
        from viz.window.features.presentation.presenter_view import PresenterView

        return PresenterView(self._context, self._clicker, self.stopwatch)

    def begin(self) -> None:
        self.screens.begin()
        self._modes.start_presenting(self.screens.seating().audience)

    def _on_presenting_changed(self, presenting: bool) -> None:
        self.stopwatch.run(presenting)
        if presenting:
            self._take_screens()
            self.hint.say(f"{key_of('keys')} shows the keys.  {key_name('Esc')} leaves.", self._own_window())
        else:
            self._settled.stop()
            self._put_all_away()
            self._move_in(False)

    # The screens

    def _on_screens_changed(self) -> None:
        """The desktop is about to move windows from a screen that has gone, perhaps to the projector."""
        if self._modes.presenting:
            self._put_all_away()
            self._settled.start(0)

    def _put_all_away(self) -> None:
        self._modes.hide_side_windows()
        for widget in (self._note, self.keys, self.hint):
            widget.hide()
        if self.private:
            self.view.hide()

    def _take_screens(self) -> None:
        window, (audience, lecturer) = self._context.window, self.screens.seating()
        fill_screen(window, audience)
        self._move_in(lecturer is not None)
        if lecturer is not None:
            self.view.addActions(window.actions())  # so that the keys work whichever window has them
            self.view.cover_notes(not self.screens.confirmed)
            fill_screen(self.view, lecturer)
            self.view.show_blank(not self._blank.isHidden())
            self.view.show_lecture()
            self.view.setFocus()
        self._own_window().activateWindow()

    def _move_in(self, private: bool) -> None:
        layout, moving, self.private = self._context.layout, private != self.private, private
        if moving and private:
            self.view.lodgings.strip.addWidget(self.presets)
            layout.lend(self.view.lodgings)
        elif moving:
            layout.lend(None)
        if not private:
            layout.add_above_settings(self.presets)
        if moving and self._modes.presenting:
            self._settings.setChecked(private)
            self._context.menus.actions["more"].setChecked(False)
        self.presets.dismiss.setVisible(not private)
        self.presets.setVisible(self._modes.presenting and self._settings.isChecked())
        self.fit(self._scale)

    def _swap(self) -> None:
        if self.private:
            self.screens.swap()
        else:
            self.hint.say("There is no second screen. If it mirrors this one, extend it instead.", self._own_window())

    def _own_window(self) -> QWidget:
        return self.view if self.private else self._context.window

    def fit(self, scale: float) -> None:
        """Whatever the class can see must be legible from the back."""
        self._scale, context = scale, self._context
        projected = self._modes.presenting and not self.private
        context.messages.magnify(scale if projected else 1.0)
        scale = max(min(scale, context.window.width() / _WIDTH_FOR_THE_STRIP), 1.0) if projected else 1.0
        context.layout.magnify_settings(scale)
        magnify(self.presets, scale)

    def eventFilter(self, watched: QObject | None, event: QEvent | None) -> bool:
        kind = event.type() if event else None
        if isinstance(event, QChildEvent) and event.polished() and isinstance(dialog := event.child(), QDialog):
            dialog.installEventFilter(self)
        elif kind == QEvent.Type.Show and isinstance(watched, QDialog) and self.private:
            watched.move(self.view.geometry().center() - watched.rect().center())
        elif kind in (QEvent.Type.ShowToParent, QEvent.Type.HideToParent) and watched is self._blank and self.private:
            self.view.show_blank(not self._blank.isHidden())
        elif kind == QEvent.Type.ActionAdded and watched is self._context.window and self.private:
            self.view.addActions(self._context.window.actions())
        return False

    # Notes, settings and keys

    def refresh(self) -> None:
        if self.private:
            self.view.show_step()
        playlist, shown = self._context.playlist, self._context.player.snapshot
        if shown and (noted := (playlist.current, notes_of(shown, playlist.on_screen))) != self._noted:
            self._noted, notes = noted, noted[1]
            self._note.hide()  # it was another note that was asked for
            written = [(text, TEXT) for text in (notes.at_stop, notes.on_demo) if text]
            self._note.show_paragraphs(written or [("There is no note.", MUTED)], written[:1])

    def _toggle_note(self) -> None:
        if not self.private:
            self._note.setVisible(self._note.isHidden())
        elif self.screens.confirmed:
            self.view.hide_notes(not self.view.notes_hidden)
        else:
            self.screens.confirm()
            self.view.cover_notes(False)
            self.view.hide_notes(False)

    def _toggle_keys(self) -> None:
        self.hint.hide()
        if self.keys.isHidden():
            self.keys.lie_over(self._own_window())
        else:
            self.keys.hide()

    def _on_settings_switched(self, on: bool) -> None:
        if not self._modes.presenting:
            return
        self.presets.setVisible(on)
        if not on:
            self._context.menus.actions["more"].setChecked(False)
        if not on and self.presets.strayed:
            self._say_the_way_back()

    def _on_demo_changed(self) -> None:
        """A drag or a click on a plot alters the demo too, with no button in sight to undo it."""
        before, self._altered = self._altered, self._context.playlist.altered
        if self._altered and not before and self._modes.presenting and not self.presets.isVisible():
            self._say_the_way_back()

    def _say_the_way_back(self) -> None:
        self.hint.say(f"{key_of('return')} goes back to the lecture.", self._own_window())

    def _on_escape(self) -> bool:
        """One thing at a time, so that closing something never ends the presentation too."""
        if not self._modes.presenting:
            return False
        if not self.keys.isHidden():
            self.keys.hide()
        elif isinstance(field := QApplication.focusWidget(), Field):
            field.setModified(False)  # so that leaving it enters nothing
            field.clearFocus()
        elif self._settings.isChecked() and not self.private:
            self._settings.setChecked(False)
        else:
            return False
        return True
