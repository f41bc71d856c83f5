"""The main window: it makes the parts, wires the panels together, and installs the features."""

from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PyQt6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer
from PyQt6.QtGui import QAction, QCloseEvent, QIcon
from PyQt6.QtWidgets import QMainWindow

from resources import RESOURCES
from viz.lessons.registry import FIRST_LESSON, LESSONS
from viz.runs.work import Work
from viz.window.appearance import Appearance
from viz.window.context import Context, Hooks
from viz.window.features import data_import, editor, export, guide, help, lecture, pointing, presentation, terms, work
from viz.window.keeper import Keeper
from viz.window.layout import Layout
from viz.window.menus import compare, run, view
from viz.window.messages import Messages
from viz.window.modes import Modes
from viz.window.panels.controls import Field, with_label
from viz.window.panels.data_page import DataPage
from viz.window.panels.explanation import Explanation
from viz.window.panels.header import Header
from viz.window.panels.key_pointer import GUIDE, NOTHING_TO_GRAB
from viz.window.panels.notices import Notices
from viz.window.panels.prediction import Prediction
from viz.window.panels.settings_panel import SettingsPanel
from viz.window.panels.settings_strip import SettingsStrip
from viz.window.panels.sidebar import Sidebar
from viz.window.panels.spotlight import Spotlight
from viz.window.panels.stage import Stage
from viz.window.panels.transport import Transport
from viz.window.playback.player import Player
from viz.window.playback.session import Session
from viz.window.playback.tasks import Task
from viz.window.playlist import Playlist
from viz.window.preferences import Preferences
from viz.window.scribe import Scribe
from viz.window.widgets.focus import tab_on
from viz.window.widgets.full_screen import leave_full_screen
from viz.window.widgets.menu_bar import Menus

if TYPE_CHECKING:
    from viz.window.panels.contents import Contents

_USUAL_SIZE, _ROOM_FOR_A_FRAME = QSize(1600, 900), QSize(20, 50)
_WORDS_MILLISECONDS = 100  # text that changes faster than this cannot be read, and costs frames


class MainWindow(QMainWindow):
    def __init__(self, preferences: Preferences, folder: Path, options: Namespace | None = None) -> None:
        """The user's work is kept in `folder`."""
        super().__init__()
        self.preferences, self.work = preferences, Work(folder)
        self._remark = self._lesson = ""
        self.appearance = Appearance(self, preferences)
        self.player = Player(self)
        self.session = Session(self.player, self.work.place_of)
        self.menus, self.hooks = Menus(self), Hooks(self)
        self.messages = Messages(self, self.player, lambda strip: self._layout.add_banner(strip))
        self.contents: Contents | None = None  # made when it is first asked for
        self._make_panels()
        self.modes = Modes(self, self._layout, preferences)
        self.playlist = Playlist(self.session, self.stage, self.messages, self.modes)
        self.keeper = Keeper(self.work, self.session, self.stage, self.playlist, self.messages, self.modes)
        self.scribe = Scribe(self.work.store, self.player, self.messages)
        self._words = QTimer(self)
        self._words.setSingleShot(True)
        self._words.timeout.connect(self._show_words)
        self.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
        self.setWindowTitle("steplab")
        self._install_features(options)
        self._connect()
        self.stage.setFocus()

    def _make_panels(self) -> None:
        self.sidebar, self.header = Sidebar(), Header(self.session)
        self.data_page = DataPage(self.session, self.work.tables)
        self.strip, self.notices = SettingsStrip(self.session, self.data_page.source), Notices(self.session)
        self.settings = SettingsPanel(self.session, self.strip, self.data_page)
        self.stage = Stage(self.session)
        self.prediction = Prediction(self.session, self.stage, self.work.progress)
        self.explanation = Explanation(self.session, self.prediction)
        self.explanation.set_digits(self.appearance.digits)
        self.transport = Transport(self.session)
        self.spotlight = Spotlight(
            self.session, self.stage, self.header, self.strip, self.settings, self.data_page, self.explanation,
            self.transport,
        )  # fmt: skip
        self._layout = Layout(
            self,
            sidebar=self.sidebar,
            header=self.header,
            strip=self.strip,
            settings=self.settings,
            notices=self.notices,
            stage=self.stage,
            explanation=self.explanation,
            transport=self.transport,
            tray=self.messages.tray,
        )

    def _install_features(self, options: Namespace | None) -> None:
        """In the order of their buttons and menu entries."""
        context = Context(
            window=self,
            preferences=self.preferences,
            appearance=self.appearance,
            player=self.player,
            session=self.session,
            playlist=self.playlist,
            work=self.work,
            keeper=self.keeper,
            scribe=self.scribe,
            stage=self.stage,
            prediction=self.prediction,
            spotlight=self.spotlight,
            menus=self.menus,
            messages=self.messages,
            layout=self._layout,
            modes=self.modes,
            hooks=self.hooks,
        )
        data_import.install(context, self.data_page)
        guide.install(context)
        compare.install(context)
        run.install(context)
        self.menus.add("View", "contents", "All lesso&ns", self._toggle_contents, "Ctrl+Shift+L")
        view.install(context)
        self.lecture_files = lecture.install(context)
        lectures = self.lecture_files
        work.install(context, lectures.recover, lectures.bring_back, lectures.reconsider)
        presentation.install(context)
        pointing.install(context)
        editor.install(context, options)
        export.install(context)
        self.terms = terms.install(context)
        help.install(context)
        self.menus["File"].addSeparator()
        self.menus.add("File", "quit", "&Quit", self.close, "Ctrl+Q").setMenuRole(QAction.MenuRole.QuitRole)
        self.menus.add(None, "escape", "Close the message, or cancel", self._on_escape, "Esc")
        self.transport.use_actions(self.menus.actions)

    def take_place(self) -> None:
        """Where it was left. At first, a small screen is filled, since only the desktop knows the frame's size."""
        geometry = self.preferences.value("geometry")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)) and (screen := self.screen()):
            room = screen.availableSize()
            self.resize(_USUAL_SIZE.boundedTo(room))
            if _USUAL_SIZE.boundedTo(room - _ROOM_FOR_A_FRAME) != _USUAL_SIZE:
                self.setWindowState(Qt.WindowState.WindowMaximized)
        leave_full_screen(self)

    def resume(self, speed: float | None = None, then: Callable[[], object] = lambda: None) -> None:
        """Open where the last window was left."""
        self.lecture_files.offer_ready()
        last = self.preferences.value("lesson", "", str)
        self.keeper.resume(last if last in LESSONS else FIRST_LESSON, speed, then)
        self.lecture_files.resume()

    def _connect(self) -> None:
        player, session = self.player, self.session
        self.sidebar.chosen.connect(self._open_lesson)
        more = self.menus.actions["more"]
        self.strip.more.clicked.connect(more.trigger)
        more.toggled.connect(self._on_more)
        self.header.contents.clicked.connect(self._toggle_contents)
        self.modes.editing_changed.connect(self._leave_contents)
        self.modes.guiding_changed.connect(self._leave_contents)
        player.asked.connect(self._leave_contents)
        player.playing_changed.connect(self._leave_contents)
        self.header.notes_wanted.connect(self._show_notes)
        self.header.question_kept.connect(lambda: self.playlist.alter(question_outdated=False))
        self.playlist.changed.connect(lambda: self.header.show_question(self.playlist.on_screen))
        self.data_page.tool_chosen.connect(self.stage.set_tool)
        self.data_page.class_chosen.connect(self.stage.hand_edits.use_class)
        self.stage.row_hovered.connect(self.explanation.points.point_at)
        self.stage.tabbed_to.connect(self._guide_keys)
        self.stage.grabbed_nothing.connect(lambda: self.messages.tell(NOTHING_TO_GRAB))
        self.explanation.points.row_hovered.connect(self.stage.light_row)
        self.appearance.theme_changed.connect(self.stage.redraw)
        self.appearance.theme_changed.connect(self.explanation.working.lay_out)
        self.appearance.digits_changed.connect(self.explanation.set_digits)
        self.messages.came_to_nothing.connect(self._point_to_lesson)
        self.modes.presenting_changed.connect(self._on_presenting_changed)
        session.changed.connect(self._on_changed)
        session.restated.connect(self._point_to_lesson)
        session.viewing_changed.connect(self._show_words)
        session.refused.connect(self._on_refused)
        session.remarked.connect(self._on_remarked)
        self.scribe.due.connect(self.keeper.note)
        player.moved.connect(self._on_moved)
        player.playing_changed.connect(self._on_moved)
        session.gesture_ended.connect(self._on_moved)

    def event(self, event: QEvent | None) -> bool:
        if event and event.type() == QEvent.Type.WindowActivate and self.focusWidget() is None:
            self.stage.setFocus()  # Qt would choose a button, which a dialog's second Enter would press
        if event is None or event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with self.player.drawing:
            return super().event(event)

    def focusNextPrevChild(self, next: bool) -> bool:
        leaving = self.focusWidget()
        if leaving is not None and not (leaving.isVisible() and leaving.isEnabled()):
            self.stage.setFocus()  # not some other control, which would take the transport's keys
            return True
        return tab_on(self, next)

    def resizeEvent(self, event: Any) -> None:
        self._layout.fit_width()
        self.modes.fold_lessons_to_fit()

    def _on_more(self, shown: bool) -> None:
        self.strip.more.setChecked(shown)
        if not shown:
            self.data_page.choose_tool(None)  # nothing would show that it was still in hand
        elif self.strip.more.hasFocus():
            self.settings.setFocus()  # so that its controls are one Tab away

    def _toggle_contents(self) -> None:
        if self._leave_contents():
            return
        self.player.pause()
        if self.contents is None:
            from viz.window.panels.contents import Contents

            self.contents = Contents(self.work.progress, self.menus.actions["report"].trigger)
            self.contents.chosen.connect(self._open_lesson)
            self.contents.left.connect(self._leave_contents)
            self.appearance.theme_changed.connect(self.contents.paint_pictures)
            self._layout.add_contents(self.contents)
        self._point_to_lesson()
        self._layout.show_contents(True)
        self.contents.setFocus()

    def _leave_contents(self) -> bool:
        """Returns whether it was on show."""
        if self.contents is None or self.contents.isHidden():
            return False
        self._layout.show_contents(False)
        self.stage.setFocus()
        return True

    def _open_lesson(self, name: str) -> None:
        self._leave_contents()
        self.hooks.lesson_chosen.emit(name)
        showing = bool(self.session.setups) and self.session.setups[0].lesson == name
        if showing and self.player.ready and not self.keeper.visiting:
            return
        if showing or not any(opener(name) for opener in self.hooks.lesson_openers):
            self.keeper.open_lesson(name)

    # Keeping up

    def _on_changed(self) -> None:
        lesson = self.session.setups[0].lesson
        if lesson != self._lesson:
            self._lesson = lesson
            self.preferences.setValue("lesson", lesson)  # not at every change: Qt waits for the disk each time
            self.menus.actions["more"].setChecked(False)
        self._point_to_lesson()
        self.setWindowTitle(f"{LESSONS[lesson].title} – steplab")
        toast = self.messages.toast
        # An earlier remark's Undo would now undo something else.
        outdated = toast.text.text() == self._remark and self._remark != self.session.remark
        if outdated or toast.property("kind") == "alarm":
            toast.hide()

    def _on_refused(self, error: Exception) -> None:
        self.messages.report(with_label(error, self.data_page.rows | self.settings.rows))

    def _on_remarked(self, text: str) -> None:
        if self.modes.presenting and self.playlist.demos and self.session.discarded:
            return  # the lecture still has it all, and the class need not read of it
        self._remark = text
        self.messages.tell(text, "Undo", self.session.undo)

    def _point_to_lesson(self) -> None:
        if self.session.setups:
            self.sidebar.show_lesson(self.session.setups[0].lesson)
            if self.contents is not None:
                self.contents.show_lesson(self.session.setups[0].lesson)

    def _on_presenting_changed(self, presenting: bool) -> None:
        if presenting:
            self._leave_contents()
            self.data_page.choose_tool(None)

    def _on_moved(self) -> None:
        if not (self.player.hurrying or self.session.in_gesture):
            self._words.stop()
            self._show_words()
        elif not self._words.isActive():
            self._words.start(_WORDS_MILLISECONDS)

    def _show_words(self) -> None:
        self.transport.show_place()
        self.explanation.refresh()

    def _guide_keys(self, on_plot: bool) -> None:
        if on_plot and self.messages.toast.isHidden():
            self.messages.tell(GUIDE)
        elif self.messages.toast.text.text() == GUIDE and not on_plot:
            self.messages.toast.hide()

    def _show_notes(self) -> None:
        self.modes.show_explanation()
        self.explanation.tabs.choose("Notes")

    def _on_escape(self) -> None:
        if self.messages.cancel_wait():
            return
        if self.player.running_to_end:
            self.player.pause()
        elif self.messages.toast.isVisible() and self.messages.toast.text.text() != GUIDE:
            self.messages.toast.hide()
        elif not (self._leave_contents() or any(escape() for escape in self.hooks.escapes)):
            if isinstance(field := self.focusWidget(), Field):
                field.setModified(False)  # so that leaving it enters nothing
            self.data_page.choose_tool(None)
            self.stage.setFocus()
            self.modes.stop_presenting()

    def closeEvent(self, event: QCloseEvent | None) -> None:
        if event and not all(guard() for guard in self.hooks.close_guards):
            event.ignore()
            return
        self.keeper.close()
        self.scribe.stop()
        self.scribe.write_now()
        self.player.close()
        for task in self.findChildren(Task):
            task.cancel(wait=True)
        self.modes.stop_presenting()
        self.hooks.closed.emit()
        self.preferences.setValue("geometry", self.saveGeometry())
