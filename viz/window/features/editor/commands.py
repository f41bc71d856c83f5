"""Ties the editor to the session: open, run, stop and compare."""

from dataclasses import replace
from functools import partial
from pathlib import Path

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
from viz.window.context import Context
from viz.window.features.editor.documents import Document
from viz.window.features.editor.open_document import OpenDocument
from viz.window.features.editor.panel import EditorPanel
from viz.window.playback.tasks import Task


class EditorCommands(QObject):
    def __init__(self, context: Context, exercises: QMenu) -> None:
        super().__init__(context.window)
        self._context, self._session, self._player = context, context.session, context.player
        self._modes = context.modes
        panel = self.panel = EditorPanel(context.player, exercises)
        opened = self.opened = OpenDocument(panel)
        self._comparing: Task | None = None
        self._origins: dict[tuple[str, Code], Document] = {}  # of the code that has been run in each lesson
        context.layout.add_editor(panel)
        recording.Console.current = panel.output.console
        panel.file_menu.addAction("&Open…", self.choose_file)
        panel.file_menu.addAction("Open an earlier &draft…", partial(self.choose_file, among_drafts=True))
        panel.file_menu.addAction("&Save\tCtrl+S", opened.save)
        panel.file_menu.addAction("Save &as…", partial(opened.save, ask=True))
        panel.file_menu.addSeparator()
        panel.file_menu.addAction("Start a&gain", self.start_again)
        for clicked in (panel.run.clicked, panel.compare.clicked):
            clicked.connect(lambda: context.stage.setFocus())  # so that the transport's keys work
        panel.run.clicked.connect(self.run)
        panel.stop.clicked.connect(self.stop)
        panel.compare.clicked.connect(self.compare)
        panel.built_in.clicked.connect(self.back_to_built_in)
        panel.leave.clicked.connect(self._modes.stop_editing)
        panel.editor.run_wanted.connect(self.run)
        panel.editor.save_wanted.connect(opened.save)
        opened.reloaded.connect(self._on_reloaded)
        self._modes.editing_changed.connect(self._on_editing_changed)
        context.appearance.theme_changed.connect(panel.editor.restyle)
        context.hooks.close_guards.append(self._may_quit)
        context.hooks.closed.connect(self._shut_down)
        self._session.changed.connect(self._on_changed)
        # Queued, so that it comes after the window's own message, which it takes over.
        self._session.refused.connect(self._on_failed, Qt.ConnectionType.QueuedConnection)

    @property
    def _program(self) -> Lesson | None:
        return self._player.snapshot.frame.program if self._player.snapshot else None

    # Opening

    def toggle(self) -> None:
        if self._modes.editing:
            self._modes.stop_editing()
        elif program := self._program:
            self._bring_up(program)
            self._open()

    def _bring_up(self, program: Lesson) -> None:
        """The text to edit for this run: where its code came from, or else what the editor has, or else a copy."""
        document, code, draft = self.opened.document, program.code, f"{program.name} {program.algorithm.__name__}"
        if code:
            origin = Document(code.name, f"{program.name} {Path(code.name).stem}", program.name, text=code.text)
            self.opened.return_to(self._origins.setdefault((program.name, code), origin))
        elif not (document and document.lesson in (None, program.name) and document.suits(draft)):
            name = f"my_{program.algorithm.__name__}.py"
            self.opened.show(Document(name, draft, program.name, text=copy_of(program)), resume=True)

    def open_exercise(self, exercise: Exercise) -> None:
        setup = exercise.setup()
        assert setup.code
        document = Document(setup.code.name, f"exercise {exercise.name}", exercise.lesson, exercise, setup.code.text)
        if self.opened.show(document, resume=True):
            self._session.open([replace(setup, code=None)])
            self._open()
            self.panel.say(f"{exercise.task} Then press Check.")
            self.panel.editor.select("...")

    def choose_file(self, among_drafts: bool = False) -> None:
        if path := self.opened.choose(among_drafts):
            self.open_file(path)

    def open_file(self, path: Path) -> None:
        """It is shown, and runs only when the user says so."""
        try:
            self.opened.open(path)
        except InputError as error:
            self._context.messages.report(error)
        else:
            self._open()

    def follow(self, path: Path, show: bool) -> None:
        """The file that the command line has already set running."""
        self.opened.open(path)
        assert self.opened.document
        self.opened.document.live = True
        if show:
            self._open(typing=False)

    def start_again(self) -> None:
        document, program = self.opened.document, self._program
        code = document.exercise.setup().code if document and document.exercise else None
        if program and self.opened.replace(code.text if code else copy_of(program)):
            self.panel.say("This is a fresh copy. Undo brings your text back, and so does File, Open an earlier draft.")

    def _open(self, typing: bool = True) -> None:
        process.keep_one_ready()
        self._modes.start_editing()
        self.panel.refresh()
        self.panel.editor.show_function()
        if typing:
            self.panel.editor.setFocus()

    def _on_editing_changed(self, editing: bool) -> None:
        if not editing:
            self.opened.keep()
            self._context.stage.setFocus()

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
        exercise = self.opened.document and self.opened.document.exercise
        work = partial(exercise.check if exercise else compare, setup)
        self._comparing = self._context.messages.run_task("Comparing with the built-in code…", work, self._on_compared)
        self._comparing.failed.connect(self._on_failed)

    def back_to_built_in(self) -> None:
        self._cancel_comparing()
        if document := self.opened.document:
            document.live = False
        if setups := self._session.setups:
            own = replace(setups[0], code=None)
            self._session.open([own, *(other for other in setups[1:] if other != own)], reframe=False)
        self.panel.say()
        self._modes.stop_editing()

    def _with_the_text(self, setup: Setup) -> Setup:
        document = self.opened.document
        assert document
        document.lesson, document.live = setup.lesson, True
        self._cancel_comparing()
        self.panel.say()
        self.opened.keep()
        self._origins[setup.lesson, self.opened.code] = document
        return replace(setup, code=self.opened.code)

    def _without_the_code(self) -> tuple[Setup, ...]:
        """The run that the command line asked for, when its code failed before anything was on show."""
        return tuple(replace(setup, code=None) for setup in self._session.wanted)

    def _cancel_comparing(self) -> None:
        if self._comparing:
            self._comparing.cancel()
        self._comparing = None

    def _on_compared(self, found: Comparison) -> None:
        setup, document = found.setup, self.opened.document
        if not document or document.lesson != setup.lesson or self._session.setups[0].lesson != setup.lesson:
            return
        solved = document.exercise and found.position is None
        setups = [setup] if solved else [setup, replace(setup, code=None)]
        self._session.open(setups, found.position or BEGINNING, reframe=setup.data != self._session.setups[0].data)
        self.panel.say(found.text, found.line if setup.code == self.opened.code else None)

    def _on_failed(self, error: Exception) -> None:
        if not isinstance(error, CodeError):
            return
        if not self._session.setups:
            self._session.open(self._without_the_code())
        if self.opened.document and error.name == self.opened.document.name:
            self.panel.say(str(error), error.line, alarm=True)
            if self._modes.editing:
                self._context.messages.dismiss()

    def _on_reloaded(self) -> None:
        document, setups = self.opened.document, self._session.setups
        if document and document.live and (not setups or document.lesson == setups[0].lesson):
            self.run()

    def _on_changed(self) -> None:
        document, program = self.opened.document, self._program
        if not (document and program):
            return
        if document.live and document.lesson is None:
            document.lesson = program.name
            self._origins[program.name, self.opened.code] = document
        if document.lesson not in (None, program.name):
            self._modes.stop_editing()
        elif self._modes.editing and not (document.path or document.exercise or self._player.loading):
            self._bring_up(program)
        self.panel.refresh()

    # Leaving

    def _may_quit(self) -> bool:
        if self.opened.keep():
            return True
        question = "Your code could not be kept as a draft. Quit, and lose it?"
        return QMessageBox.question(self._context.window, "steplab", question) == QMessageBox.StandardButton.Yes

    def _shut_down(self) -> None:
        recording.Console.current = recording.Console()
        recording.stop()
        process.dismiss_spare()
