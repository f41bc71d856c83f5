"""How far a student has got in a lesson or a lab."""

from typing import NamedTuple

from viz.files.demos.achievements import Score
from viz.files.work.progress import Progress
from viz.lessons.registry import LESSONS
from viz.runs.exercises import exercises_of


class Standing(NamedTuple):
    guide: str
    title: str
    lesson: str
    cards: tuple[int, int]  # done, and in all; there are none until the guide is begun
    exercises: tuple[int, int]
    score: Score
    begun: bool

    @property
    def complete(self) -> bool:
        return 0 < self.cards[0] == self.cards[1]

    def parts(self) -> list[str]:
        parts = [_ticked("Guide" if self.guide in LESSONS else "Lab", *self.cards)] if self.cards[1] else []
        if self.exercises[0]:
            parts.append(_ticked("Exercise" if self.exercises[1] == 1 else "Exercises", *self.exercises))
        if self.score.asked:
            parts.append(f"Predict {self.score.right}/{self.score.asked}")
        return parts


def standings(progress: Progress) -> dict[str, Standing]:
    """Each lesson's, and then each lab's."""
    progress.look_again()
    bookmarks, solutions, found = progress.bookmarks(), progress.solutions(), {}
    for guide in dict.fromkeys([*LESSONS, *bookmarks]):
        bookmark = bookmarks.get(guide)
        cards = (progress.cards_done(guide), len(bookmark.cards)) if bookmark else (0, 0)
        if bookmark and guide not in LESSONS:
            found[guide] = Standing(guide, bookmark.title, bookmark.lesson, cards, (0, 0), Score(), True)
            continue
        names, score = [exercise.name for exercise in exercises_of(guide)], progress.score(guide)
        checked = [solutions[name] for name in names if name in solutions]
        solved = sum(solution.right for solution in checked), len(names)
        begun = bool(progress.answers(guide) or checked or score.asked)
        found[guide] = Standing(guide, LESSONS[guide].title, guide, cards, solved, score, begun)
    return found


def _ticked(what: str, done: int, count: int) -> str:
    return f"✓ {what}" if done == count else f"{what} {done}/{count}"
