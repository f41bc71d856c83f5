"""Code that came in a file and was left unrun. It is kept with its runs, apart from the drafts, which are trusted."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

from viz.files.demos import Belongings, Lecture
from viz.files.demos.achievements import Achievements
from viz.files.work.drafts import Trust
from viz.files.work.slot import Slot, Version
from viz.files.work.store import Store


@dataclass(frozen=True)
class DeclinedFacts:
    name: str  # of the file
    lessons: int = 0  # as in `Belongings`; a lecture has none
    texts: dict[str, str] = field(default_factory=dict)


class Declined:
    """It is never pruned, since the file may have been replaced."""

    def __init__(self, store: Store, trust: Trust, lessons: Collection[str]) -> None:
        self._slot = Slot(store, "declined", DeclinedFacts, "the code that you left unrun", lessons)
        self._trust = trust

    def keep(self, name: str, lecture: Lecture) -> None:
        work = lecture.work
        self._slot.set_aside()
        self._slot.write(lecture, DeclinedFacts(name, work.lessons, dict(work.texts)) if work else DeclinedFacts(name))

    def all(self) -> list[Version[DeclinedFacts]]:
        """Newest first, each only once, and without those whose code has been agreed to since."""
        distinct: dict[frozenset[str], Version[DeclinedFacts]] = {}
        for version in self._slot.versions():
            texts = [run.code.text for demo in version.stored.demos for run in demo.runs if run.code]
            distinct.setdefault(frozenset([*texts, *version.facts.texts.values()]), version)
        return [version for texts, version in distinct.items() if not all(map(self._trust.covers, texts))]

    def read(self, version: Version[DeclinedFacts]) -> Lecture | None:
        lecture, facts = self._slot.read(version), version.facts
        if lecture and facts.lessons:
            return replace(lecture, work=Belongings(facts.lessons, facts.texts, (), Achievements()))
        return lecture
