"""The user's work: each lesson as it was left, the open lecture, their tables, code and progress."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from viz.engine.dataset import Dataset
from viz.engine.ensemble import BEGINNING
from viz.engine.setup import Code, Setup
from viz.files.demos import SUFFIX, Belongings, Demo, Lecture, Original
from viz.files.work.declined import Declined
from viz.files.work.drafts import Drafts, Trust
from viz.files.work.progress import Progress
from viz.files.work.shelf import Shelf
from viz.files.work.slot import Slot, Version
from viz.files.work.store import Store
from viz.files.work.typed import TypedCells
from viz.lessons.registry import LESSONS
from viz.runs.losses import is_preset
from viz.runs.presets import preset_named
from viz.runs.summaries import details_of, summary_of

_KEPT_DAYS = 180
EXERCISE = "exercise "  # begins the name of its draft


@dataclass(frozen=True)
class LessonFacts:
    touched: bool = False  # it is not at the start of its first preset
    own: bool = False  # its runs cannot be had again from a preset or a command
    summary: str = ""
    details: dict[str, str] = field(default_factory=dict, compare=False)


@dataclass(frozen=True)
class LectureFacts:
    current: int = -1
    path: str = ""  # where Save writes
    digest: str = ""  # of that file, as it was read or written
    unsaved: bool = False


@dataclass(frozen=True)
class Front:
    """What the window was showing."""

    lesson: str = ""
    speed: float | None = 2  # None is flat out
    draft: str = ""  # the one in the editor, if that was open


class Work:
    """Telling it of a change only queues a write. A lesson is read when it is first asked for."""

    def __init__(self, folder: Path) -> None:
        self.store = Store(folder)
        self.tables, self.drafts = Shelf(self.store), Drafts(self.store)
        self.trust = Trust(self.store, self.drafts)
        self.declined = Declined(self.store, self.trust, LESSONS)
        self.typed = {lesson: TypedCells(self.store, lesson) for lesson in LESSONS}
        self.lectures = Slot(self.store, "lecture", LectureFacts, "the lecture that was open", LESSONS)
        self.fronts = Slot(self.store, "window", Front, "the note of which lesson was open", LESSONS)
        self.progress = Progress(self.store, LESSONS)
        self.given: tuple[Setup, ...] = ()  # the runs that the command line asked for
        self._slots: dict[str, Slot[LessonFacts]] = {}
        self._left: dict[str, Demo] = {}  # the lessons that this window has had open
        self._lecture = Lecture(), LectureFacts()
        self._front: tuple[Lecture, Front] | None = None

    # Lessons

    def slot(self, lesson: str) -> Slot[LessonFacts]:
        if lesson not in self._slots:
            what = f"your work in {LESSONS[lesson].title}"
            self._slots[lesson] = Slot(self.store, f"lessons/{lesson}", LessonFacts, what, [lesson])
        return self._slots[lesson]

    def exercise_drafts(self) -> dict[str, str]:
        drafts = self.drafts.present()
        return {name.removeprefix(EXERCISE): text for name, text in drafts.items() if name.startswith(EXERCISE)}

    def left(self, lesson: str) -> Demo | None:
        """As this window last had it."""
        return self._left.get(lesson)

    def facts(self, lesson: str) -> LessonFacts:
        if demo := self.left(lesson):
            return self._facts_of(demo)
        newest = self.slot(lesson).newest()
        return newest.facts if newest else LessonFacts()

    def read(self, lesson: str, version: Version[LessonFacts] | None = None) -> Demo | None:
        """That version, or else the newest that is sound. It may be slow, and any thread can call it."""
        slot = self.slot(lesson)
        for each in [version] if version else slot.versions():
            if (lecture := slot.read(each)) and lecture.demos:
                return lecture.demos[0]
        return None

    def resumed(self, demo: Demo) -> None:
        """This is what was stored, so it need not be stored again."""
        self._left[demo.setups[0].lesson] = demo

    def note(self, demo: Demo) -> None:
        """This is how its lesson now stands."""
        lesson = demo.setups[0].lesson
        if demo == self.left(lesson):
            return
        facts = self._facts_of(demo)
        if facts.touched or self.facts(lesson).touched or self.left(lesson):
            self.slot(lesson).write(Lecture((demo,)), facts)
        self._left[lesson] = demo

    def earlier(self, lesson: str, on_show: bool = True) -> list[Version[LessonFacts]]:
        """The user's other versions of a lesson, newest first, and one only of those that have the same runs."""
        slot = self.slot(lesson)
        versions = list(slot.versions())
        present = [version for version in versions if slot.owns(version)]
        if not present and (demo := self.left(lesson)):
            present = [version for version in versions[:1] if version.facts == self._facts_of(demo)]
        elif not (present or on_show):
            present = versions[:1]  # which is what it would open with
        distinct = list(present)
        for version in versions:
            if version.facts.own and not any(_same_runs(version, other) for other in distinct):
                distinct.append(version)
        return distinct[len(present) :]

    def has_earlier(self) -> bool:
        """Whether Earlier work lists anything. It reads every lesson, and any thread can call it."""
        if self.earlier_lectures() or self.declined.all() or self.recovery_copies():
            return True
        return any(self.earlier(lesson, on_show=False) for lesson in LESSONS)

    def is_own(self, demo: Demo) -> bool:
        return demo.setups != self.given and not is_preset(demo.setups)

    def is_touched(self, demo: Demo) -> bool:
        return demo.position != BEGINNING or demo.setups != preset_named(demo.setups[0].lesson).setups

    def has_changed(self) -> bool:
        """Whether this window holds anything that the user would miss."""
        own = any(map(self.is_own, self._left.values())) or any(cells.held.rows for cells in self.typed.values())
        return own or self.drafts.typed_in or self.progress.has_grown or self.tables.has_unwritten

    def _facts_of(self, demo: Demo) -> LessonFacts:
        return LessonFacts(self.is_touched(demo), self.is_own(demo), summary_of(demo), details_of(demo))

    def place_of(self, thing: Dataset | Code, runs: tuple[Setup, ...]) -> str:
        """Where a table or code is still to be had, now that these runs are being replaced."""
        lesson = runs[0].lesson
        if isinstance(thing, Dataset):
            if self.tables.behind(thing):
                return "under File, Your tables"
        elif (draft := self.trust.draft_of(thing.text)) and self.drafts.present().get(draft) == thing.text:
            if draft.startswith(EXERCISE):
                return "in its exercise"
            if thing.name == f"my_{draft.removeprefix(f'{lesson} ')}.py":
                return "in the editor"
        left = self.left(lesson)
        if left and left.setups == runs and self.is_own(left):
            return "under File, Earlier work"
        return "in the file that it came from"

    # The lecture, and the window

    def note_lecture(self, lecture: Lecture, facts: LectureFacts) -> None:
        if (lecture, facts) != self._lecture:
            self._lecture = lecture, facts
            self.lectures.write(lecture, facts)

    def resumed_lecture(self, lecture: Lecture, facts: LectureFacts) -> None:
        self._lecture = lecture, facts

    def earlier_lectures(self) -> list[Version[LectureFacts]]:
        """Those that were not saved, but for the one that is open, and each only once."""
        versions = list(self.lectures.versions())
        distinct = versions[:1] if versions and versions[0].facts == self._lecture[1] else []
        present = len(distinct)
        for version in versions:
            if version.facts.unsaved and all(version.stored.demos != other.stored.demos for other in distinct):
                distinct.append(version)
        return distinct[present:]

    def note_front(self, front: Front, visit: Demo | None) -> None:
        """`visit` is what is on screen, if that is not its lesson's own state."""
        noted = Lecture((visit,) if visit else ()), front
        if noted != self._front:
            self._front = noted
            self.fronts.write(*noted)

    def recovery_copies(self) -> list[Path]:
        """The demo files in which steplab 0.1 kept unsaved work, newest first."""
        with suppress(OSError):
            return sorted((self.store.folder / "unsaved").glob(f"*{SUFFIX}"), key=lambda path: -path.stat().st_mtime)
        return []

    def untrusted(self, codes: Iterable[Code]) -> list[Code]:
        return [code for code in codes if not self.trust.covers(code.text)]

    # All of it, in one file

    def gatherer(self, first: str) -> Callable[[bool], Lecture]:
        """A function, for any thread, that gives the work as it is now, with or without the tables."""
        left, lecture, tables = dict(self._left), self._lecture[0], self.tables.all()
        achievements = self.progress.gathered()
        for lesson in LESSONS:
            self.slot(lesson)

        def gather(with_tables: bool) -> Lecture:
            lessons = []
            for lesson in dict.fromkeys([first, *LESSONS]):
                demo = left.get(lesson) or self.read(lesson)
                if lesson == first:
                    demo = demo or Demo(preset_named(lesson).setups)
                if demo and (lesson == first or self.is_touched(demo)):
                    lessons.append(replace(demo, title=LESSONS[lesson].title))
            originals = tuple(Original(table, self.tables.content(table)) for table in tables if with_tables)
            belongings = Belongings(len(lessons), self.drafts.present(), originals, achievements)
            return Lecture((*lessons, *lecture.demos), lecture.title, belongings)

        return gather

    def take_in(self, lessons: Iterable[Demo], belongings: Belongings) -> None:
        """Whatever they replace is set aside. The caller has seen to it that their code is trusted."""
        for original in belongings.tables:
            self.tables.add(*original)
        self.progress.take_in(belongings.achievements)
        for name, text in belongings.texts.items():
            self.drafts.let_go(name)
            self.drafts.keep(name, text)
            self.drafts.let_go(name)
        for demo in lessons:
            self.slot(demo.setups[0].lesson).set_aside()
            self.note(Demo(demo.setups, position=demo.position, view=demo.view))

    def tidier(self) -> Callable[[], None]:
        """A function, for any thread, that removes what is too old to keep."""
        slots = [self.slot(lesson) for lesson in LESSONS]

        def tidy() -> None:
            for slot in slots:
                slot.prune(_KEPT_DAYS)
            for cells in self.typed.values():
                cells.prune(_KEPT_DAYS)
            self.lectures.prune(_KEPT_DAYS)
            self.fronts.prune(0)
            self.progress.prune()
            self.store.tidy()

        return tidy


def _same_runs(one: Version[LessonFacts], other: Version[LessonFacts]) -> bool:
    runs = [[demo.runs for demo in version.stored.demos] for version in (one, other)]
    return runs[0] == runs[1] and one.stored.data == other.stored.data
