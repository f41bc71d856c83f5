"""Open, Save, Recent and Recover."""

import re
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import partial
from importlib.resources import files
from pathlib import Path

from PyQt6.QtCore import QObject, Qt, QTimer
from PyQt6.QtWidgets import QMenu

from viz.engine.errors import InputError, Progress
from viz.engine.setup import Code
from viz.files.demos import Demo, Lecture
from viz.window.context import Context
from viz.window.features.lecture.bar import offer
from viz.window.features.lecture.recovery import Recovery, date_of
from viz.window.playback.tasks import Task

READY_LECTURE = Path(str(files("resources") / "lecture.steplab"))
_MOST_RECENT = 10


class LectureFiles(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        playlist = context.playlist
        self._context, self._playlist, self._remembered = context, playlist, context.preferences
        self.recovery = Recovery(context)
        self.recent_menu = QMenu("&Recent demos", context.window)
        self.recovery_menu = QMenu("Reco&ver unsaved work", context.window)
        self._tasks: dict[str, Task] = {}
        self._may_close = False
        self.recent_menu.aboutToShow.connect(self._list_recent)
        self.recovery_menu.aboutToShow.connect(self._list_kept)
        playlist.shown.connect(self._check_replay)
        context.hooks.close_guards.append(self._on_closing)
        QTimer.singleShot(0, self._offer_kept)

    # Opening

    def choose(self) -> None:
        from viz.window.features.lecture.dialogs import ask_to_open

        ask_to_open(self._context.window, self._folder(), self.open)

    def open(self, path: Path) -> None:
        self._read(path, lambda lecture: self.accept(lecture, path))

    def open_ready(self) -> None:
        self._read(READY_LECTURE, lambda lecture: self.accept(lecture, None))

    def recover(self, path: Path) -> None:
        self._read(path, lambda lecture: self.accept(lecture, None, len(lecture.demos) - 1, recovered=path))

    def accept(
        self, lecture: Lecture, path: Path | None, place: int = 0,
        trusted: Collection[Code] = (), recovered: Path | None = None, then: Callable[[], object] | None = None,
    ) -> None:  # fmt: skip
        """The only way in for a lecture, so that no code runs unasked. `path` is where Save will write."""

        def take(chosen: Lecture) -> None:
            whole = chosen is lecture  # or else saving must not replace the file that has the code
            if self._set_aside():
                self._playlist.take(chosen, path if whole else None, saved=not (recovered and whole))
                demo, presenting = chosen.demos[place], self._context.modes.presenting
                self._playlist.show(place, demo.opening if presenting else None)
                self._remember(path)
                if recovered and whole:
                    self.recovery.adopt(recovered)
                if then:
                    self._playlist.shown.connect(then, Qt.ConnectionType.SingleShotConnection)

        if codes := [code for code in lecture.codes() if code not in trusted]:
            from viz.window.features.lecture.dialogs import TrustDialog

            without = replace(lecture, demos=tuple(map(_without_code, lecture.demos)))
            TrustDialog(self._context.window, codes, partial(take, lecture), partial(take, without)).open()
        else:
            take(lecture)

    def close(self) -> None:
        if self._set_aside():
            self._playlist.take(Lecture(), None)

    def offer_ready(self) -> None:
        """Once only."""
        if not self._remembered.value("lecture/offered", False, bool):
            self._remembered.setValue("lecture/offered", True)
            text = "New here? A ready lecture goes through all twelve lessons. It is also in the Lecture menu."
            self._playlist.shown.connect(offer(self._context, text, {"Open the lecture": self.open_ready}).hide)

    def _read(self, path: Path, then: Callable[[Lecture], object]) -> None:
        def work(progress: Progress) -> Lecture:
            from viz.runs.replay import open_lecture

            return open_lecture(path, progress)

        self._only("open", lambda: self._context.messages.run_task(f"Opening {path.name}…", work, then))

    def _only(self, kind: str, start: Callable[[], Task]) -> Task:
        """Start a task in place of the last of its kind."""
        if kind in self._tasks:
            self._tasks[kind].cancel(wait=kind == "save")
        self._tasks[kind] = start()
        return self._tasks[kind]

    def _set_aside(self) -> bool:
        dirty = self._playlist.dirty
        try:
            self.recovery.set_aside()
        except InputError as error:
            self._context.messages.warn(f"Save your work first, since no copy of it could be kept. {error}")
            return False
        if dirty:
            self._context.messages.tell("The lecture that you had not saved is under File, Recover unsaved work.")
        return True

    def _check_replay(self) -> None:
        from viz.runs.replay import departure

        demo = self._playlist.demos[self._playlist.current]

        def tell(difference: str | None) -> None:
            if difference:
                self._context.messages.warn(f"“{demo.title}” does not replay as it was saved. {difference}")

        task = self._only("check", lambda: Task(lambda progress: departure(demo), self._context.window))
        task.succeeded.connect(tell)
        task.start()

    # Saving

    def save(self, ask: bool = False, then: Callable[[], object] = lambda: None) -> None:
        playlist = self._playlist
        if not self._context.session.setups:
            return
        # With one saved demo open and another run on screen, the user means a new file.
        afresh = not playlist.demos or (len(playlist.demos) == 1 and not (playlist.on_screen or playlist.dirty))
        if playlist.path and not (ask or afresh):
            self._write(playlist.path, afresh, then)
            return
        from viz.window.features.lecture.dialogs import ask_to_save

        name = playlist.captured().title if afresh else playlist.name or playlist.demos[0].title
        name = " ".join(re.sub(r'[\\/:*?"<>|]', " ", name).split()) or "lecture"
        suggestion = playlist.path if playlist.path and not afresh else self._folder() / f"{name}.steplab"
        ask_to_save(self._context, suggestion, lambda path: self._write(path, afresh, then))

    def _write(self, path: Path, afresh: bool, then: Callable[[], object]) -> None:
        playlist, also = self._playlist, ""
        replaced = playlist.on_screen if playlist.altered and len(playlist.demos) > 1 else None
        if afresh:
            playlist.lecture, playlist.current, playlist.path = Lecture(), -1, None
            playlist.add()
        elif playlist.on_screen and len(playlist.demos) == 1:
            playlist.update()
        elif playlist.altered:
            playlist.update()
            also = f", with your changes to demo {playlist.current + 1}"
        elif not playlist.on_screen and playlist.is_own(self._context.session.setups):
            playlist.add()
            also = f", with this run as demo {playlist.current + 1}"
        lecture = playlist.lecture

        def work(progress: Progress) -> None:
            from viz.runs.replay import save_lecture

            save_lecture(path, lecture, progress)

        def done(_: None) -> None:
            if playlist.saved is before:  # no other lecture has been opened meanwhile
                playlist.mark_saved(lecture, path)
            self._remember(path)
            if replaced:
                playlist.offer_both(f"Saved {path.name}{also}.", replaced)
            else:
                self._context.messages.tell(f"Saved {path.name}{also}.")
            then()

        before = playlist.saved
        self._only("save", lambda: self._context.messages.run_task(f"Saving {path.name}…", work, done))

    def _on_closing(self) -> bool:
        """Work is kept without a question, unless a file that the user may be about to take away is out of date."""
        playlist, problem = self._playlist, ""
        try:
            self.recovery.keep_now()
        except InputError as error:
            problem = str(error)
        may_close, self._may_close = self._may_close, False
        if may_close or not (problem or (playlist.dirty and playlist.path)):
            return True
        from viz.window.features.lecture.dialogs import ask_before_closing

        def leave() -> None:
            self._may_close = True
            self._context.window.close()

        ask_before_closing(self._context.window, playlist.path, problem, lambda: self.save(then=leave), leave)
        return False

    # Recent files, and work that was kept

    def _recent(self) -> list[str]:
        return [str(path) for path in self._remembered.value("lecture/recent", [], list)]

    def _folder(self) -> Path:
        return next((Path(path).parent for path in self._recent() if Path(path).parent.is_dir()), Path.cwd())

    def _remember(self, path: Path | None) -> None:
        if path:
            recent = dict.fromkeys([str(path.absolute()), *self._recent()])
            self._remembered.setValue("lecture/recent", list(recent)[:_MOST_RECENT])

    def _list_recent(self) -> None:
        paths = map(Path, self._recent())
        _fill(self.recent_menu, [(f"{path.name}  ({path.parent})", partial(self.open, path)) for path in paths])

    def _list_kept(self) -> None:
        kept = self.recovery.kept()
        _fill(self.recovery_menu, [(f"From {date_of(path)}", partial(self.recover, path)) for path in kept])

    def _offer_kept(self) -> None:
        self.recovery.tidy()
        kept = self.recovery.kept()
        if kept and kept[0].name != self._remembered.value("lecture/kept"):
            self._remembered.setValue("lecture/kept", kept[0].name)
            text = f"Your unsaved work from {date_of(kept[0])} was kept. It is also under File, Recover unsaved work."
            actions = {"Restore": partial(self.recover, kept[0]), "Discard": partial(kept[0].unlink, missing_ok=True)}
            offer(self._context, text, actions)


def _fill(menu: QMenu, entries: Collection[tuple[str, Callable[[], object]]]) -> None:
    menu.clear()
    for text, act in entries:
        menu.addAction(text.replace("&", "&&"), act)
    if not entries and (nothing := menu.addAction("None")):
        nothing.setEnabled(False)


def _without_code(demo: Demo) -> Demo:
    return replace(demo, setups=tuple(replace(setup, code=None) for setup in demo.setups))
