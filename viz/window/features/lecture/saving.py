"""Save, Save as and Save all my work, and the question that closing may ask."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from PyQt6.QtCore import QObject

from viz.engine.errors import InputError, Progress
from viz.engine.numbers import counted
from viz.files.demos import SUFFIX, Demo, Lecture
from viz.lessons.registry import LESSONS
from viz.runs.losses import dropped, is_preset
from viz.window.context import Context
from viz.window.features.lecture.recent import Recent
from viz.window.playback.tasks import Task

Then = Callable[[], object]


class _Objection(NamedTuple):
    """Why a file was not replaced."""

    reason: str


class Saving(QObject):
    def __init__(self, context: Context, recent: Recent) -> None:
        super().__init__(context.window)
        self._context, self._playlist, self._recent = context, context.playlist, recent
        self._task: Task | None = None
        self._written: dict[Path, str] = {}  # digests; a save that is overtaken may still have written its file
        self._may_close = False
        context.hooks.close_guards.append(self._on_closing)

    def save(self, ask: bool = False, then: Then = lambda: None) -> None:
        playlist = self._playlist
        if not self._context.session.setups:
            return
        # With one saved demo open and another run on screen, the user means a new file.
        afresh = not playlist.demos or (len(playlist.demos) == 1 and not (playlist.on_screen or playlist.dirty))
        if playlist.path and not (ask or afresh):
            self._save_in(playlist.path, afresh, then)
            return
        from viz.window.features.lecture.dialogs import ask_to_save

        name = playlist.captured().title if afresh else playlist.name or playlist.demos[0].title
        name = " ".join(re.sub(r'[\\/:*?"<>|]', " ", name).split()) or "lecture"
        suggestion = playlist.path if playlist.path and not afresh else self._recent.folder() / f"{name}{SUFFIX}"
        ask_to_save(self._context, suggestion, lambda path: self._save_in(path, afresh, then))

    def save_all(self, then: Then = lambda: None) -> None:
        from viz.window.features.lecture.dialogs import ask_to_save

        if self._context.session.setups:
            suggestion = self._recent.folder() / f"My work{SUFFIX}"
            ask_to_save(self._context, suggestion, partial(self._write_all, then))

    def _save_in(self, path: Path, afresh: bool, then: Then) -> None:
        playlist, also = self._playlist, ""
        old = playlist.on_screen if playlist.altered else None
        setups, same_file = self._context.session.setups, path == playlist.path and not afresh
        lost = dropped(old.setups, setups) if old else ""
        fresh = None
        if afresh:
            fresh = Lecture((playlist.captured(),))
        elif playlist.on_screen and len(playlist.demos) == 1:
            playlist.update()
            old = old if lost else None
        elif playlist.altered:
            playlist.update()
            also = f", with your changes to demo {playlist.current + 1}"
        elif not (playlist.on_screen or is_preset(setups) or any(demo.setups == setups for demo in playlist.demos)):
            playlist.add()
            also = f", with this run as demo {playlist.current + 1}"
        also += f". The demo no longer has {lost}" if lost else ""
        self._write(same_file, partial(self._tell_saved, also, old, then), fresh, path)

    def _write(
        self, same_file: bool, done: Callable[[Path], object], fresh: Lecture | None, path: Path, check: bool = True
    ) -> None:
        """With `check`, it stops to ask if the file has changed since it was read, or has code that would be lost.

        A `fresh` lecture is written instead of the open one, and takes its place only once the write has succeeded.
        """
        playlist = self._playlist
        was_open, before = playlist.lecture, playlist.saved
        lecture = fresh or was_open

        def work(progress: Progress) -> str | _Objection:
            from viz.files.demos.reading import has_changed
            from viz.runs.replay import save_lecture

            if check and has_changed(path, before.digest if same_file else "", self._written.get(path, "")):
                if same_file:
                    return _Objection(
                        f"{path.name} has been changed, in another window or program, since it was opened here."
                    )
                if objection := self._unrun_code_in(path):
                    return objection
            self._written[path] = save_lecture(path, lecture, progress)
            return self._written[path]

        def finish(digest: str) -> None:
            written = replace(lecture, digest=digest)
            if fresh and playlist.lecture is was_open:  # it has not been changed meanwhile
                playlist.take(written, path)
            elif not fresh and playlist.saved is before:  # no other lecture has been opened meanwhile
                playlist.mark_saved(written, path)
            done(path)

        self._start(path, work, finish, partial(self._write, same_file, done, fresh))

    def _unrun_code_in(self, path: Path) -> _Objection | None:
        """Such code is in none of the user's runs or texts, so nothing that is saved here has it."""
        from viz.files.demos.reading import read_lecture

        with suppress(InputError):  # it is not there, or is not a demo file
            if self._context.work.untrusted(read_lecture(path).codes()):
                return _Objection(
                    f"{path.name} has code that was not run here. Replacing the file takes that out of it."
                )
        return None

    def _tell_saved(self, also: str, replaced: Demo | None, then: Then, path: Path) -> None:
        self._recent.add(path)
        text, shown = f"Saved {path.name}{also}.", self._context.session.setups[0].lesson
        work, alone = self._context.work, len(self._playlist.demos) == 1
        if replaced:
            self._playlist.offer_both(text, replaced)
        elif alone and any(work.facts(lesson).own for lesson in LESSONS if lesson != shown):
            text += " It holds this lesson only. The others are kept on this computer."
            self._context.messages.tell(text, "Save all my work…", self.save_all)
        else:
            self._context.messages.tell(text)
        then()

    def _write_all(self, then: Then, path: Path, check: bool = True) -> None:
        self._context.keeper.note()
        gather = self._context.work.gatherer(self._context.session.setups[0].lesson)
        speed = self._context.player.speed

        def work(progress: Progress) -> tuple[Lecture, str] | _Objection:
            from viz.runs.replay import save_lecture

            if check and (objection := self._unrun_code_in(path)):
                return objection
            everything = gather(True)
            first, *others = everything.demos
            save_lecture(path, replace(everything, demos=(replace(first, speed=speed), *others)), progress)
            return everything, self._left_out()

        def finish(saved: tuple[Lecture, str]) -> None:
            everything, left_out = saved
            assert everything.work
            lessons, texts, tables, achievements = everything.work
            for text in texts.values():  # they are still the user's own once the drafts have moved on
                self._context.work.trust.grant(text)
            amounts = {"lesson": lessons, "table": len(tables), "code file": len(texts)}
            amounts["answer"] = len(achievements.answers)
            amounts["lecture demo"] = len(everything.demos) - lessons
            held = ", ".join(counted(amount, noun) for noun, amount in amounts.items() if amount)
            self._recent.add(path)
            self._context.messages.tell(f"Saved {path.name}: {held}. {left_out}".strip())
            then()

        self._start(path, work, finish, partial(self._write_all, then))

    def _left_out(self) -> str:
        """What a file of all the work does not hold, if there is any. For any thread."""
        work, parts = self._context.work, []
        with suppress(InputError):  # the scribe reports that
            work.store.flush()
        if work.has_earlier():
            parts.append("what is under File, Earlier work")
        if any(cells.waiting().rows for cells in work.typed.values()):
            parts.append("points that you typed and have not used")
        return f"It leaves out {', and '.join(parts)}." if parts else ""

    def _start(
        self, path: Path, work: Callable[[Progress], object], finish: Callable[..., object],
        again: Callable[[Path, bool], object],
    ) -> None:  # fmt: skip
        """If `work` objects, the user chooses where `again` is to write, without a check."""

        def deliver(result: object) -> None:
            from viz.window.features.lecture.dialogs import ask_before_replacing

            if isinstance(result, _Objection):
                beside = _beside(path)
                keep_both, overwrite = (partial(again, each, False) for each in (beside, path))
                ask_before_replacing(self._context.window, result.reason, beside, keep_both, overwrite)
            else:
                finish(result)

        def in_its_turn(progress: Progress) -> object:
            if earlier:
                earlier.cancel(wait=True)
            return work(progress)

        if earlier := self._task:
            earlier.cancel()
        self._context.preferences.setValue("lecture/folder", str(path.absolute().parent))  # in case it is killed
        self._task = self._context.messages.run_task(f"Saving {path.name}…", in_its_turn, deliver)

    def _on_closing(self) -> bool:
        """Work is kept without a question, unless a file that the user may be about to take away is out of date."""
        playlist, problem = self._playlist, self._context.scribe.write_now()
        if problem and not (playlist.dirty or self._context.work.has_changed()):
            problem = ""
        may_close, self._may_close = self._may_close, False
        if may_close or not (problem or (playlist.dirty and playlist.path)):
            return True
        from viz.window.features.lecture.dialogs import ask_before_closing

        def leave() -> None:
            self._may_close = True
            self._context.window.close()

        save = partial(self.save_all if problem else self.save, then=leave)
        ask_before_closing(self._context.window, playlist.path, problem, save, leave)
        return False


def _beside(path: Path) -> Path:
    return next(free for number in count(2) if not (free := path.with_stem(f"{path.stem} ({number})")).exists())
