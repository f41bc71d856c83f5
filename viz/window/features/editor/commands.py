"""Ties the editor to the session: open, run, stop and compare."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QObject, Qt
from PyQt6.QtGui import QKeySequence, QShortcut
from PyQt6.QtWidgets import QMenu

from viz.engine.ensemble import BEGINNING
from viz.engine.errors import InputError
from viz.engine.setup import Code, Setup
from viz.kit.lesson import Lesson
from viz.runs.difference import Comparison, compare
from viz.runs.exercises import RIGHT, Exercise, exercises
from viz.runs.setups import program_of, with_values
from viz.runs.work import EXERCISE
from viz.student import process, recording
from viz.student.messages import CodeError
from viz.student.settings import inheriting
from viz.student.source import copy_of
from viz.window.context import Context
from viz.window.features.editor.documents import Document
from viz.window.features.editor.open_document import OpenDocument
from viz.window.features.editor.panel import EditorPanel
from viz.window.features.editor.rival import RivalText
from viz.window.keys import CHECK_KEY
from viz.window.playback.tasks import Task


class EditorCommands(QObject):
    def __init__(self, context: Context, exercise_menu: QMenu) -> None:
        super().__init__(context.window)
        self._context, self._session, self._player = context, context.session, context.player
        self._modes = context.modes
        panel = self.panel = EditorPanel(context.player, exercise_menu)
        opened = self.opened = OpenDocument(panel, context.work.drafts)
        RivalText(context, opened)
        self._comparing: Task | None = None
        self._compared: Code | None = None  # which the verdict on show is about
        self._origins: dict[tuple[str, str, str], Document] = {}  # of code that has been run: by lesson, name and text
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
        for key, control in (("Ctrl+Return", panel.run), (CHECK_KEY, panel.compare)):
            QShortcut(QKeySequence(key), control).activated.connect(control.click)  # for when the text lacks the focus
        panel.editor.run_wanted.connect(self.run)
        panel.editor.check_wanted.connect(self.compare)
        panel.editor.save_wanted.connect(opened.save)
        opened.reloaded.connect(self._on_reloaded)
        self._modes.editing_changed.connect(self._on_editing_changed)
        context.appearance.theme_changed.connect(panel.editor.restyle)
        opened.shown.connect(lambda draft: setattr(context.keeper, "draft", draft))
        context.keeper.taken_in.connect(self._forget_texts)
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

    def edit_running_code(self) -> None:
        if (program := self._program) and program.code:
            self._return_to(self._origin_of(program.name, program.code))
            self._open()

    def reopen(self, draft: str) -> None:
        """The editor as the last window left it."""
        if not (program := self._program):
            return
        if (exercise := _exercise_of(draft)) and exercise.lesson == program.name:
            self.opened.show(_document_of(exercise), resume=True)
            self._open()  # its gap is selected, which promises that typing will fill it
        else:
            self._bring_up(program)
            self._open(typing=False)

    def _bring_up(self, program: Lesson) -> None:
        """The text to edit: where the run's code came from, unless that is an exercise; or else the free copy."""
        document, draft = self.opened.document, f"{program.name} {program.algorithm.__name__}"
        origin = self._origin_of(program.name, program.code) if program.code else None
        if origin and not origin.exercise:
            self._return_to(origin)
        elif not (document and document.lesson in (None, program.name) and document.suits(draft)):
            name = f"my_{program.algorithm.__name__}.py"
            self.opened.show(Document(name, draft, program.name, text=copy_of(program)), resume=True)

    def _return_to(self, origin: Document) -> None:
        """If its code was typed here, then with whatever has been typed since."""
        if origin is not self.opened.document:
            self.opened.return_to(origin, resume=self._context.work.trust.draft_of(origin.text) == origin.draft)

    def _origin_of(self, lesson: str, code: Code) -> Document:
        if (key := (lesson, code.name, code.text)) not in self._origins:
            draft = self._context.work.trust.draft_of(code.text)
            name = draft or f"{lesson} {Path(code.name).stem}"
            self._origins[key] = Document(code.name, name, lesson, _exercise_of(draft), code.text)
        return self._origins[key]

    def _forget_texts(self) -> None:
        self._origins.clear()
        self.opened.forget()

    def open_exercise(self, name: str) -> None:
        if not (exercise := exercises().get(name)):
            self._context.messages.report(InputError(f"There is no exercise called {name}."))
            return
        self.opened.show(_document_of(exercise), resume=True)
        self._session.open([self._run_for(exercise)])
        self._open()

    def _run_for(self, exercise: Exercise) -> Setup:
        """A guide's example stays, if the exercise's code can run it."""
        usual = replace(exercise.setup(), code=None)
        if not self._modes.guiding or self._session.setups[0].lesson != exercise.lesson:
            return usual
        example = with_values(replace(self._session.setups[0], code=None), exercise.settings)
        return example if program_of(example).algorithm is program_of(usual).algorithm else usual

    def choose_file(self, among_drafts: bool = False) -> None:
        self._context.scribe.write_now()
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
        code = document.exercise.handed_out() if document and document.exercise else None
        if program:
            self.opened.replace(code.text if code else copy_of(program))
            self.panel.say("This is a fresh copy. Undo brings your text back, and so does Code, Open an earlier draft.")
            self.panel.editor.select_gap()
            self.panel.editor.setFocus()

    def _open(self, typing: bool = True) -> None:
        process.keep_one_ready()
        self._modes.start_editing()
        self.panel.refresh()
        self._place_cursor()
        if typing:
            self.panel.editor.setFocus()

    def _place_cursor(self) -> None:
        """An exercise that has just been opened starts at a gap or, with none left, at what was written there."""
        editor, document = self.panel.editor, self.opened.document
        if not (document and document.exercise and editor.textCursor().atStart()):
            editor.show_function()
        elif not editor.select_gap():
            editor.go_to_line(document.exercise.answer_line(editor.toPlainText()))

    def _on_editing_changed(self, editing: bool) -> None:
        if not editing:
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
        exercise = self.opened.document.exercise if self.opened.document else None
        work = partial(exercise.check if exercise else compare, setup)
        done = partial(self._on_compared, exercise)
        self._comparing = self._context.messages.run_task("Comparing with the built-in code…", work, done)
        self._comparing.failed.connect(self._on_failed)
        if exercise:
            self._comparing.failed.connect(partial(self._on_check_failed, exercise, self.opened.code))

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
        self._context.work.trust.grant(self.opened.code.text, "" if document.path else document.draft)
        self._origins[setup.lesson, document.name, self.opened.code.text] = document
        return replace(setup, code=inheriting(self.opened.code, setup.code))

    def _without_the_code(self) -> tuple[Setup, ...]:
        """The run that the command line asked for, when its code failed before anything was on show."""
        return tuple(replace(setup, code=None) for setup in self._session.wanted)

    def _cancel_comparing(self) -> None:
        if self._comparing:
            self._comparing.cancel()
        self._comparing = None

    def _on_compared(self, exercise: Exercise | None, found: Comparison) -> None:
        setup, document = found.setup, self.opened.document
        assert setup.code
        solved = exercise is not None and found.position is None
        if exercise:
            self._context.hooks.exercise_checked.emit(exercise.name, setup.code.text, solved, found.text)
        if not document or document.lesson != setup.lesson or self._session.setups[0].lesson != setup.lesson:
            return
        if self._modes.guiding and not self._modes.editing:  # the guide has gone on to another example
            return
        setups = [setup] if solved else [setup, replace(setup, code=None)]
        self._session.open(setups, found.position or BEGINNING, reframe=setup.data != self._session.setups[0].data)
        self._compared = setup.code
        line = found.line if setup.code.text == self.opened.code.text else None
        if solved:
            self.panel.say(found.text.removeprefix(RIGHT), tone="right", heading="✓ Right")
            return
        text = f"{found.slip}\n{found.text.removesuffix(found.slip)}".strip()
        if exercise:
            self._say_not_right(text, line)
        else:
            self.panel.say(text, line, heading=f"Look at line {line}" if line else "")

    def _say_not_right(self, text: str, line: int | None) -> None:
        """The student types next, and on the plots those keys would be commands."""
        self.panel.say(text, line, "alarm", f"✗ Not right yet: look at line {line}" if line else "✗ Not right yet")
        if self._modes.editing and self._context.stage.hasFocus():
            self.panel.editor.setFocus()

    def _on_check_failed(self, exercise: Exercise, code: Code, error: Exception) -> None:
        if isinstance(error, CodeError):
            self._context.hooks.exercise_checked.emit(exercise.name, code.text, False, str(error))

    def _on_failed(self, error: Exception) -> None:
        if not isinstance(error, CodeError):
            return
        if not self._session.setups:
            self._session.open(self._without_the_code())
        if self.opened.document and error.name == self.opened.document.name:
            if self.opened.document.exercise:
                self._say_not_right(error.reason, error.line)
            else:
                self.panel.say(str(error), error.line, "alarm")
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
        if self._compared and program.code and program.code.settings != self._compared.settings:
            self._compared = None
            self.panel.unmark()
        if document.live and document.lesson is None:
            document.lesson = program.name
            self._origins[program.name, document.name, self.opened.code.text] = document
        if document.lesson not in (None, program.name):
            self._modes.stop_editing()
        elif self._modes.editing and not (document.path or document.exercise or self._player.loading):
            self._bring_up(program)
        self.panel.refresh()

    # Leaving

    def _shut_down(self) -> None:
        recording.Console.current = recording.Console()
        recording.stop()
        process.dismiss_spare()


def _document_of(exercise: Exercise) -> Document:
    code = exercise.handed_out()
    return Document(code.name, EXERCISE + exercise.name, exercise.lesson, exercise, code.text)


def _exercise_of(draft: str) -> Exercise | None:
    return exercises().get(draft.removeprefix(EXERCISE)) if draft.startswith(EXERCISE) else None
