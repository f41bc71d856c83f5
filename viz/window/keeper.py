"""Tells the user's work what is on screen, and puts a lesson back as it was left."""

import math
from collections.abc import Callable
from functools import partial

from PyQt6.QtCore import QObject, pyqtSignal

from viz.engine.dataset import Dataset
from viz.engine.errors import Progress, unwatched
from viz.engine.setup import Setup
from viz.files.demos import Demo, Lecture
from viz.files.work.slot import Version
from viz.lessons.registry import FIRST_LESSON, LESSONS
from viz.runs.presets import preset_named
from viz.runs.work import Front, LectureFacts, LessonFacts, Work
from viz.window.messages import Messages
from viz.window.modes import Modes
from viz.window.panels.stage import Stage
from viz.window.playback.session import Session
from viz.window.playback.tasks import Task
from viz.window.playlist import Playlist
from viz.window.restorer import Restorer

QUICK_BYTES = 20_000_000  # more data than this is read behind a progress bar

Then = Callable[[], object]


class Keeper(QObject):
    """A lecture's demo only visits a lesson that has the user's own work. It takes that work's place once changed.

    A card's example is a visit however it is changed, until it has the user's own table. Their code has its draft.
    """

    resumed = pyqtSignal(Front)  # a plain start has put back the screen
    taken_in = pyqtSignal()  # tables and texts have come from a file

    def __init__(
        self, work: Work, session: Session, stage: Stage, playlist: Playlist, messages: Messages, modes: Modes
    ) -> None:
        super().__init__(session)
        self.guided = ""  # the lesson of the card on screen
        self.own_speed: float | None = None  # the user's, while a card has set another
        self.draft = ""  # the one in the editor
        self._work, self._session, self._player, self._stage = work, session, session.player, stage
        self._playlist, self._messages, self._modes = playlist, messages, modes
        self._restorer = Restorer(work, session, stage, messages)
        self._visit: tuple[Setup, ...] = ()
        self._previous: tuple[Setup, ...] = ()  # the runs that were on screen before these
        self._reading: Task | None = None
        self._arrived = False  # other runs have loaded, and their view is yet to be drawn
        self._restorer.gave_up.connect(lambda lesson: work.slot(lesson).set_aside())
        messages.came_to_nothing.connect(self._fill_the_blank)
        session.changed.connect(self._on_changed)
        playlist.shown.connect(self._on_demo_shown)
        self._player.moved.connect(self._on_moved)
        self._player.asked.connect(self._on_asked)

    @property
    def visiting(self) -> bool:
        return bool(self._visit) and self._visit == self._session.setups

    # Putting back

    def resume(self, lesson: str, speed: float | None, then: Then) -> None:
        """Where the last window was left, or else in this lesson."""
        newest = self._work.fronts.newest()
        front = newest.facts if newest and newest.facts.lesson in LESSONS else Front(lesson)
        self._player.set_speed(speed or max(front.speed or math.inf, 0.25))

        def arrived() -> None:
            self.resumed.emit(front)
            then()

        def show_visit(lecture: Lecture | None) -> None:
            if lecture:
                self._visit = lecture.demos[0].setups
                self._restorer.show(lecture.demos[0], arrived)
            else:
                self.open_lesson(front.lesson, arrived)

        if newest and newest.stored.demos:
            self._read(newest.data_bytes, lambda _: self._work.fronts.read(newest), show_visit)
        else:
            self.open_lesson(front.lesson, arrived)

    def open_lesson(self, lesson: str, then: Then = lambda: None) -> None:
        """As it was left, or else with its first preset."""
        self.note()
        self._stop_reading()
        left = self._work.left(lesson)
        newest = None if left else self._work.slot(lesson).newest()

        def show(demo: Demo | None) -> None:
            if demo is None:
                self._session.open_preset(lesson)
                self._player.when_ready(then)
            else:
                self._restorer.show(demo, partial(arrived, demo))

        def arrived(demo: Demo) -> None:
            self._visit = ()
            if newest and self._session.setups == demo.setups and not self._offer_rival(lesson, newest):
                self._work.resumed(self._on_screen())
            then()

        self._read(newest.data_bytes if newest else 0, lambda _: left or self._work.read(lesson), show)

    def stand_in(self, lesson: str) -> None:
        """Show the lesson's first preset while something else is awaited, and leave its work alone."""
        self._visit = preset_named(lesson).setups
        self._session.open_preset(lesson)

    def bring_back(self, lesson: str, version: Version[LessonFacts]) -> None:
        self._read(version.data_bytes, lambda _: self._work.read(lesson, version), self._put_in_place)

    def _put_in_place(self, demo: Demo | None) -> None:
        """The present version is set aside in its turn."""
        if demo:
            self.note()
            self._work.slot(demo.setups[0].lesson).set_aside()
            self._work.note(demo)
            self._restorer.show(demo)

    def take_in(self, everything: Lecture) -> None:
        """The lessons, tables and texts from a file of all the user's work."""
        assert everything.work
        self.note()
        self._modes.stop_editing()
        lessons = everything.demos[: everything.work.lessons]
        self._work.take_in(lessons, everything.work)
        leaving = self._session.setups and self._session.setups[0].lesson != lessons[0].setups[0].lesson
        self._visit = self._session.setups if leaving else ()  # so that the screen does not replace what has come
        self._restorer.show(lessons[0])
        self._player.set_speed(lessons[0].speed)
        self.taken_in.emit()

    def _read(self, size: int, read: Callable[[Progress], object], then: Callable[..., object]) -> None:
        if size <= QUICK_BYTES:
            then(read(unwatched))
            return
        wanted = self._session.wanted

        def deliver(found: object) -> None:
            if self._session.wanted is wanted:  # or else the user has opened something since
                then(found)

        self._stop_reading()
        self._reading = self._messages.run_task("Opening your work…", read, deliver)

    def _stop_reading(self) -> None:
        if self._reading:
            self._reading.cancel()

    def _fill_the_blank(self) -> None:
        """If the first lesson's data never came."""
        if self._reading and not self._session.wanted:
            self.stand_in(FIRST_LESSON)

    def _offer_rival(self, lesson: str, version: Version[LessonFacts]) -> bool:
        """Returns whether there is one. If so, the lesson is stored afresh, so that it is said only once."""
        rivals = [other for other in self._work.slot(lesson).rivals_of(version) if other.facts.own]
        if rivals:
            text = f"Two windows changed this lesson. The other's version is kept: {rivals[0].facts.summary}."
            self._restorer.offer(lesson, text, {"Open that one": partial(self.bring_back, lesson, rivals[0])})
        return bool(rivals)

    # Keeping

    def note(self) -> None:
        playlist, work = self._playlist, self._work
        path = str(playlist.path.absolute()) if playlist.path else ""
        work.note_lecture(playlist.lecture, LectureFacts(playlist.current, path, playlist.saved.digest, playlist.dirty))
        if not self._session.setups or self._arrived or self._restorer.shows_stand_in:
            return
        demo, speed = self._on_screen(), self.own_speed or self._player.speed
        lesson = demo.setups[0].lesson
        if not (self.visiting or self._restorer.is_bringing(lesson)):
            work.note(demo)
        front = Front(lesson, None if speed == math.inf else speed, self.draft if self._modes.editing else "")
        work.note_front(front, demo if self.visiting else None)

    def close(self) -> None:
        """The window that is closed last is the one that opens next."""
        self._restorer.close()
        self.note()
        self._work.fronts.bring_to_front()
        self._work.lectures.bring_to_front()
        if self._session.setups:
            self._work.slot(self._session.setups[0].lesson).bring_to_front()

    def _on_screen(self) -> Demo:
        shown = self._player.snapshot
        assert shown
        return Demo(shown.setups, position=shown.position, view=self._stage.view())

    def _on_asked(self) -> None:
        if self._player.loading:
            self.note()

    def _on_changed(self) -> None:
        self._arrived, setups = True, self._session.setups
        if setups[0].lesson == self.guided and not any(map(_has_users_table, setups)):
            self._visit = self._session.lent[self.guided] = setups
        if self._session.discarded:
            self._work.slot(self._session.setups[0].lesson).set_aside()

    def _on_demo_shown(self) -> None:
        if self._has_own_work(self._session.setups[0].lesson):
            self._visit = self._session.setups

    def _has_own_work(self, lesson: str) -> bool:
        """That is not in the lecture."""
        left = self._work.left(lesson)
        in_lecture = left is not None and any(demo.setups == left.setups for demo in self._playlist.demos)
        return self._work.facts(lesson).own and not in_lecture

    def _on_moved(self) -> None:
        if not self._arrived:
            return
        setups, previous = self._session.setups, self._previous
        self._arrived, self._previous = False, setups
        if not (self.visiting or self._restorer.shows_stand_in):
            self._visit, lesson = (), setups[0].lesson
            left = self._work.left(lesson)
            continues = left is not None and left.setups in (setups, previous)
            if not continues and self._has_own_work(lesson):
                self._displace(lesson)
        self.note()

    def _displace(self, lesson: str) -> None:
        """What is on screen did not grow from the lesson's own work, and is about to take its place."""
        slot = self._work.slot(lesson)
        slot.set_aside()
        if self._session.discarded or self._restorer.spoke_of(lesson):
            return
        text = f"Your earlier work in this lesson is kept: {self._work.facts(lesson).summary}."
        if left := self._work.left(lesson):  # which may not have been written yet
            self._restorer.offer(lesson, text, {"Bring it back": partial(self._put_in_place, left)})
        elif newest := slot.newest():
            self._restorer.offer(lesson, text, {"Bring it back": partial(self.bring_back, lesson, newest)})


def _has_users_table(setup: Setup) -> bool:
    return isinstance(setup.data, Dataset) and bool(setup.data.origin)
