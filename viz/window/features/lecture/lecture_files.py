"""Opening demos, lectures and files of all the user's work, and bringing back a lecture that was open."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

from PyQt6.QtCore import QObject, Qt

from viz.engine.errors import Progress
from viz.engine.numbers import counted
from viz.engine.setup import Code
from viz.files.demos import Demo, Lecture
from viz.files.work.declined import DeclinedFacts
from viz.files.work.slot import Version
from viz.lessons.registry import LESSONS
from viz.runs.ready_lectures import READY_LECTURES
from viz.runs.work import LectureFacts
from viz.window.context import Context
from viz.window.features.lecture.recent import Recent
from viz.window.keeper import QUICK_BYTES
from viz.window.playback.tasks import Task
from viz.window.widgets.offer import Offer


class LectureFiles(QObject):
    def __init__(self, context: Context) -> None:
        super().__init__(context.window)
        self._context, self._playlist, self._work = context, context.playlist, context.work
        self.recent = Recent(context, self.open)
        self._tasks: dict[str, Task] = {}
        self._unrun: Offer | None = None
        context.playlist.shown.connect(self._check_replay)

    def choose(self) -> None:
        from viz.window.features.lecture.dialogs import ask_to_open

        openers = self._context.hooks.file_openers  # a lab is easily taken for a demo
        ask_to_open(self._context.window, self.recent.folder(), lambda path: openers.get(path.suffix, self.open)(path))

    def open(self, path: Path) -> None:
        self._read(path, lambda lecture: self.accept(lecture, path))

    def open_ready(self, name: str) -> None:
        self._read(READY_LECTURES[name], lambda lecture: self.accept(lecture, None))

    def recover(self, path: Path) -> None:
        self._read(path, lambda lecture: self.accept(lecture, None, len(lecture.demos) - 1, saved=False))

    def accept(
        self, lecture: Lecture, path: Path | None, place: int = 0,
        trusted: Collection[Code] = (), saved: bool = True, then: Callable[[], object] | None = None,
    ) -> None:  # fmt: skip
        """The only way in for a file's runs, so that no code runs unasked. `path` is where Save will write."""

        def decline() -> None:
            name = path.name if path else lecture.title or "A file"
            self._work.declined.keep(name.encode(errors="replace").decode(), lecture)
            take(lecture.without_code())
            names = _some([code.name for code in lecture.codes()])
            text = f"The file's code was left unrun, and is kept under File, Earlier work: {names}."
            again = partial(self.accept, lecture, path, place, trusted, saved)
            self._unrun = self._context.messages.offer(text, {"Show the code…": again}, "Close")

        def take(chosen: Lecture) -> None:
            if self._unrun:
                self._unrun.hide()
            for code in chosen.codes():
                self._work.trust.grant(code.text)
            if chosen.work:
                self._take_work(chosen, path, then)
                return
            whole = chosen is lecture  # or else saving must not replace the file that has the code
            self._replace(chosen, path if whole else None, saved or not whole, place)
            self._playlist.show(place)
            self.recent.add(path)
            if then:
                self._playlist.shown.connect(then, Qt.ConnectionType.SingleShotConnection)

        if codes := [code for code in self._work.untrusted(lecture.codes()) if code not in trusted]:
            from viz.window.widgets.trust_dialog import TrustDialog

            TrustDialog(self._context.window, codes, partial(take, lecture), decline).open()
        else:
            take(lecture)

    def reconsider(self, version: Version[DeclinedFacts]) -> None:
        def ask(lecture: Lecture | None) -> None:
            if lecture:
                self.accept(lecture, None, saved=False)

        read = partial(self._context.messages.run_task, f"Opening {version.facts.name}…")
        self._only("open", lambda: read(lambda _: self._work.declined.read(version), ask))

    def close(self) -> None:
        self._replace(Lecture(), None)

    def offer_ready(self) -> None:
        """Once only."""
        remembered = self._context.preferences
        if not remembered.value("lecture/offered", False, bool):
            remembered.setValue("lecture/offered", True)
            text = "Teaching? The Lecture menu has a ready lecture for each group of lessons."
            offer = self._context.messages.offer(text, {"Open the first": partial(self.open_ready, "foundations")})
            for signal in (self._playlist.shown, self._context.modes.guiding_changed):
                signal.connect(offer.hide)
            self._playlist.changed.connect(lambda: offer.hide() if self._playlist.demos else None)

    def _read(self, path: Path, then: Callable[[Lecture], object]) -> None:
        def work(progress: Progress) -> Lecture:
            from viz.runs.replay import open_lecture

            return open_lecture(path, progress)

        self._only("open", lambda: self._context.messages.run_task(f"Opening {path.name}…", work, then))

    def _only(self, kind: str, start: Callable[[], Task]) -> Task:
        """Start a task in place of the last of its kind."""
        if kind in self._tasks:
            self._tasks[kind].cancel()
        self._tasks[kind] = start()
        return self._tasks[kind]

    def _replace(self, lecture: Lecture, path: Path | None, saved: bool = True, place: int = 0) -> None:
        playlist = self._playlist
        if playlist.dirty:
            self._context.keeper.note()
            self._work.lectures.set_aside()
            old = replace(playlist.lecture, digest=playlist.saved.digest)
            undo = partial(self.accept, old, playlist.path, playlist.current, saved=False)
            self._context.messages.tell("The lecture that you had not saved is under File, Earlier work.", "Undo", undo)
        playlist.take(lecture, path, saved, place)

    def _check_replay(self) -> None:
        from viz.runs.replay import departure

        demo = self._playlist.demos[self._playlist.current]

        def tell(difference: str | None) -> None:
            if difference:
                self._context.messages.warn(f"“{demo.title}” does not replay as it was saved. {difference}")

        task = self._only("check", lambda: Task(lambda progress: departure(demo), self._context.window))
        task.succeeded.connect(tell)
        task.start()

    # All of the user's work

    def _take_work(self, everything: Lecture, path: Path | None, then: Callable[[], object] | None) -> None:
        assert everything.work
        keeper, lessons = self._context.keeper, everything.demos[: everything.work.lessons]
        keeper.note()
        names = [demo.setups[0].lesson for demo in lessons]
        gather = self._work.gatherer(names[0])

        def take(before: Lecture) -> None:
            assert everything.work and before.work
            if demos := everything.demos[len(lessons) :]:
                self._replace(Lecture(demos, everything.title), None)
            keeper.take_in(everything)
            self.recent.add(path)
            text = f"Opened {counted(len(lessons), 'lesson')} and {counted(len(everything.work.tables), 'table')}."
            replaced = tuple(demo for demo in before.demos[: before.work.lessons] if demo.setups[0].lesson in names)
            if any(self._work.is_touched(demo) for demo in replaced):
                old = Lecture(replaced, work=before.work._replace(lessons=len(replaced), tables=()))
                if titles := self._with_earlier_work(replaced):
                    text += f" What you had in {_some(titles)} is under File, Earlier work."
                self._context.messages.tell(text, "Undo", partial(keeper.take_in, old))
            else:
                self._context.messages.tell(text)
            if then:
                then()

        self._only("open", lambda: self._context.messages.run_task("Opening your work…", lambda _: gather(False), take))

    def _with_earlier_work(self, replaced: Sequence[Demo]) -> list[str]:
        """Their lessons' titles. A preset, or runs that the file has too, would not be listed there."""
        lessons = [demo.setups[0].lesson for demo in replaced if self._work.is_own(demo)]
        if lessons:
            self._context.scribe.write_now()
        return [LESSONS[lesson].title for lesson in lessons if self._work.earlier(lesson)]

    # A lecture that was open in an earlier window

    def resume(self) -> None:
        if (newest := self._work.lectures.newest()) and newest.stored.demos:
            self._read_stored(newest, partial(self._put_back, newest))

    def bring_back(self, version: Version[LectureFacts]) -> None:
        facts = version.facts

        def accept(lecture: Lecture) -> None:
            place = min(max(facts.current, 0), len(lecture.demos) - 1)
            self.accept(lecture, Path(facts.path) if facts.path else None, place, saved=not facts.unsaved)

        self._read_stored(version, accept)

    def _read_stored(self, version: Version[LectureFacts], then: Callable[[Lecture], object]) -> None:
        def deliver(lecture: Lecture | None) -> None:
            if lecture:
                then(replace(lecture, digest=version.facts.digest))

        if version.data_bytes <= QUICK_BYTES:
            deliver(self._work.lectures.read(version))
            return
        read = partial(self._context.messages.run_task, "Opening your lecture…", aside=True)
        self._only("open", lambda: read(lambda _: self._work.lectures.read(version), deliver))

    def _put_back(self, version: Version[LectureFacts], lecture: Lecture) -> None:
        facts, messages = version.facts, self._context.messages
        if self._playlist.demos:
            return
        if self._work.untrusted(lecture.codes()):
            text = "The lecture that was open has code that you have not agreed to run on this computer."
            messages.offer(text, {"Show the code…": partial(self.bring_back, version)})
            return
        path = Path(facts.path) if facts.path else None
        self._playlist.take(lecture, path, not facts.unsaved, facts.current)
        self._work.resumed_lecture(lecture, facts)
        if path:
            self._check_file(path, facts.digest)

    def _check_file(self, path: Path, digest: str) -> None:
        from viz.files.demos.reading import has_changed

        def tell(changed: bool) -> None:
            if changed:
                text = f"{path.name} has been changed elsewhere since you had it open here."
                self._context.messages.offer(text, {"Open it as it is now": partial(self.open, path)})

        task = Task(lambda progress: has_changed(path, digest), self._context.window)
        task.succeeded.connect(tell)
        task.start()


def _some(names: Sequence[str]) -> str:
    from viz.files.tables.wording import listed

    return listed(names, most=4)
