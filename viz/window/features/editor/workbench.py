"""Ties the editor to the session: open, run, stop and compare."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PyQt6.QtCore import QObject, Qt
from PyQt6.QtWidgets import QMenu, QMessageBox

from viz.engine.ensemble import BEGINNING
from viz.engine.errors import InputError
from viz.engine.setup import Code, Setup
from viz.kit.lesson import Lesson
from viz.runs.difference import Comparison, compare
from viz.runs.exercises import Exercise
from viz.student import process, recording
from viz.student.messages import CodeError
from viz.student.source import copy_of
from viz.window.features.editor.documents import Document
from viz.window.features.editor.filing import Filing
from viz.window.features.editor.panel import EditorPanel
from viz.window.playback.tasks import Task

if TYPE_CHECKING:
    from viz.window.main_window import MainWindow

_ROOMY = 1400  # pixels; in a narrower window the plots need the room that the list of lessons takes


class Workbench(QObject):
    def __init__(self, window: "MainWindow", exercises: QMenu) -> None:
        super().__init__(window)
        self._window, self._session, self._player = window, window.session, window.player
        panel = self.panel = EditorPanel(window, window.player, exercises)
        filing = self.filing = Filing(panel)
        self._comparing: Task | None = None
        self._origins: dict[tuple[str, Code], Document] = {}  # of the code that has been run in each lesson
        window.middle.addWidget(panel)
        recording.Console.current = panel.output.console
        panel.file_menu.addAction("&Open…", self.choose_file)
        panel.file_menu.addAction("Open an earlier &draft…", partial(self.choose_file, among_drafts=True))
        panel.file_menu.addAction("&Save\tCtrl+S", filing.save)
        panel.file_menu.addAction("Save &as…", partial(filing.save, ask=True))
        panel.file_menu.addSeparator()
        panel.file_menu.addAction("Start a&gain", self.start_again)
        for clicked in (panel.run.clicked, panel.compare.clicked):
            clicked.connect(lambda: window.stage.setFocus())  # so that the transport's keys work
        panel.run.clicked.connect(self.run)
        panel.stop.clicked.connect(self.stop)
        panel.compare.clicked.connect(self.compare)
        panel.built_in.clicked.connect(self.back_to_built_in)
        panel.leave.clicked.connect(self.close)
        panel.editor.run_wanted.connect(self.run)
        panel.editor.save_wanted.connect(filing.save)
        filing.reloaded.connect(self._on_reloaded)
        window.header.notes_wanted.connect(self.close)
        window.theme_changed.connect(panel.editor.restyle)
        window.close_guards.append(self._may_quit)
        window.closed.connect(self._shut_down)
        self._session.changed.connect(self._on_changed)
        # Queued, so that it comes after the window's own message, which it takes over.
        self._session.refused.connect(self._on_failed, Qt.ConnectionType.QueuedConnection)

    @property
    def _program(self) -> Lesson | None:
        return self._player.snapshot.frame.program if self._player.snapshot else None

    # Opening

    def toggle(self) -> None:
        if not self.panel.isHidden():
            self.close()
        elif program := self._program:
            self._bring_up(program)
            self._open()

    def _bring_up(self, program: Lesson) -> None:
        """The text to edit for this run: where its code came from, or else what the editor has, or else a copy."""
        document, code, draft = self.filing.document, program.code, f"{program.name} {program.algorithm.__name__}"
        if code:
            origin = Document(code.name, f"{program.name} {Path(code.name).stem}", program.name, text=code.text)
            self.filing.return_to(self._origins.setdefault((program.name, code), origin))
        elif not (document and document.lesson in (None, program.name) and document.suits(draft)):
            name = f"my_{program.algorithm.__name__}.py"
            self.filing.show(Document(name, draft, program.name, text=copy_of(program)), resume=True)

    def open_exercise(self, exercise: Exercise) -> None:
        setup = exercise.setup()
        assert setup.code
        document = Document(setup.code.name, f"exercise {exercise.name}", exercise.lesson, exercise, setup.code.text)
        if self.filing.show(document, resume=True):
            self._session.open([replace(setup, code=None)])
            self._open()
            self.panel.say(f"{exercise.task} Then press Check.")
            self.panel.editor.select("...")

    def choose_file(self, among_drafts: bool = False) -> None:
        if path := self.filing.choose(among_drafts):
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        """It is shown, and runs only when the user says so."""
        try:
            self.filing.open(path)
        except InputError as error:
            self._window.report(error)
        else:
            self._open()

    def follow(self, path: Path) -> None:
        """The file that the command line has already set running."""
        self.filing.open(path)
        assert self.filing.document
        self.filing.document.live = True
        if not getattr(self._window.options, "present", False):
            self._open(typing=False)

    def start_again(self) -> None:
        document, program = self.filing.document, self._program
        code = document.exercise.setup().code if document and document.exercise else None
        if program and self.filing.replace(code.text if code else copy_of(program)):
            self.panel.say("This is a fresh copy. Undo brings your text back, and so does File, Open an earlier draft.")

    def _open(self, typing: bool = True) -> None:
        process.keep_one_ready()
        self._window.menus.actions["predict"].setChecked(False)  # it asks in the panel that this one covers
        self._window.explanation.hide()
        if self._window.width() < _ROOMY:
            self._window.sidebar.hide()
        self.panel.show()
        self.panel.refresh()
        self.panel.editor.show_function()
        if typing:
            self.panel.editor.setFocus()

    def close(self) -> None:
        if self.panel.isHidden():
            return
        self.filing.keep()
        self.panel.hide()
        for name, widget in (("explanation", self._window.explanation), ("lessons", self._window.sidebar)):
            widget.setVisible(self._window.menus.actions[name].isChecked())
        self._window.explanation.refresh()
        self._window.stage.setFocus()

    # Running

    def run(self) -> None:
        if not (setups := self._session.setups or self._without_the_code()):
            return
        old, *pinned = setups
        setup = self._with_the_text(replace(old, edits=()))
        pinned = [replace(other, edits=()) if other == replace(old, code=None) else other for other in pinned]
        self._session.open([setup, *pinned], reframe=not self._session.setups)
        self._player.play()

    def stop(self) -> None:
        self._cancel_comparing()
        self._player.cancel()
        recording.stop()
        self.panel.say("Stopped.")
        if not self._session.setups:
            self._session.open(self._without_the_code())

    def compare(self) -> None:
        if not self._session.setups:
            return
        self._player.cancel()
        setup = self._with_the_text(self._session.setups[0])
        exercise = self.filing.document and self.filing.document.exercise
        work = partial(exercise.check if exercise else compare, setup)
        self._comparing = self._window.run_task("Comparing with the built-in code…", work, self._on_compared)
        self._comparing.failed.connect(self._on_failed)

    def back_to_built_in(self) -> None:
        self._cancel_comparing()
        if document := self.filing.document:
            document.live = False
        if setups := self._session.setups:
            own = replace(setups[0], code=None)
            self._session.open([own, *(other for other in setups[1:] if other != own)], reframe=False)
        self.panel.say()
        self.close()

    def _with_the_text(self, setup: Setup) -> Setup:
        document = self.filing.document
        assert document
        document.lesson, document.live = setup.lesson, True
        self._cancel_comparing()
        self.panel.say()
        self.filing.keep()
        self._origins[setup.lesson, self.filing.code] = document
        return replace(setup, code=self.filing.code)

    def _without_the_code(self) -> tuple[Setup, ...]:
        """The run that the command line asked for, when its code failed before anything was on show."""
        return tuple(replace(setup, code=None) for setup in self._session.wanted)

    def _cancel_comparing(self) -> None:
        if self._comparing:
            self._comparing.cancel()
        self._comparing = None

    def _on_compared(self, found: Comparison) -> None:
        setup, document = found.setup, self.filing.document
        if not document or document.lesson != setup.lesson or self._session.setups[0].lesson != setup.lesson:
            return
        solved = document.exercise and found.position is None
        setups = [setup] if solved else [setup, replace(setup, code=None)]
        self._session.open(setups, found.position or BEGINNING, reframe=setup.data != self._session.setups[0].data)
        self.panel.say(found.text, found.line if setup.code == self.filing.code else None)

    def _on_failed(self, error: Exception) -> None:
        if not isinstance(error, CodeError):
            return
        if not self._session.setups:
            self._session.open(self._without_the_code())
        if self.filing.document and error.name == self.filing.document.name:
            self.panel.say(str(error), error.line, alarm=True)
            if not self.panel.isHidden():
                self._window.toast.hide()

    def _on_reloaded(self) -> None:
        document, setups = self.filing.document, self._session.setups
        if document and document.live and (not setups or document.lesson == setups[0].lesson):
            self.run()

    def _on_changed(self) -> None:
        document, program = self.filing.document, self._program
        if not (document and program):
            return
        if document.live and document.lesson is None:
            document.lesson = program.name
            self._origins[program.name, self.filing.code] = document
        if document.lesson not in (None, program.name):
            self.close()
        elif not self.panel.isHidden() and not (document.path or document.exercise or self._player.loading):
            self._bring_up(program)
        self.panel.refresh()

    # Leaving

    def _may_quit(self) -> bool:
        if self.filing.keep():
            return True
        question = "Your code could not be kept as a draft. Quit, and lose it?"
        return QMessageBox.question(self._window, "steplab", question) == QMessageBox.StandardButton.Yes

    def _shut_down(self) -> None:
        recording.Console.current = recording.Console()
        recording.stop()
        process.dismiss_spare()
