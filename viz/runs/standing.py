"""How far a student has got in a lesson or a lab."""

from collections.abc import Mapping
from typing import NamedTuple

from viz.files.demos.achievements import Score, Solution
from viz.files.work.progress import Progress
from viz.lessons.registry import LESSONS
from viz.runs.exercises import Exercise, exercises_of


class Standing(NamedTuple):
    guide: str
    title: str
    lesson: str
    cards: tuple[int, int]  # done, and in all; there are none until the guide is begun
    exercises: tuple[int, int]  # likewise, until one is checked
    score: Score
    begun: bool
    unchecked: Mapping[str, str]  # by exercise: code that has been typed since any check, and is not yet right

    @property
    def complete(self) -> bool:
        return 0 < self.cards[0] == self.cards[1]

    def parts(self) -> list[str]:
        parts = [_ticked("Guide" if self.guide in LESSONS else "Lab", *self.cards)] if self.cards[1] else []
        if self.exercises[1]:
            parts.append(_ticked("Exercise" if self.exercises[1] == 1 else "Exercises", *self.exercises))
        if self.unchecked:
            parts.append("Code not checked")
        if self.score.asked:
            parts.append(f"Predict {self.score.right}/{self.score.asked}")
        return parts


def standings(progress: Progress, drafts: Mapping[str, str] = {}) -> dict[str, Standing]:
    """Each lesson's, and then each lab's. `drafts` has the text typed for each exercise."""
    progress.look_again()
    bookmarks, solutions, found = progress.bookmarks(), progress.solutions(), {}
    for guide in dict.fromkeys([*LESSONS, *bookmarks]):
        bookmark = bookmarks.get(guide)
        cards = (progress.cards_done(guide), len(bookmark.cards)) if bookmark else (0, 0)
        if bookmark and guide not in LESSONS:
            found[guide] = Standing(guide, bookmark.title, bookmark.lesson, cards, (0, 0), Score(), True, {})
            continue
        names, score = [exercise.name for exercise in exercises_of(guide)], progress.score(guide)
        checked = [solutions[name] for name in names if name in solutions]
        solved = sum(solution.right for solution in checked), len(names) if checked else 0
        unchecked = {
            exercise.name: drafts[exercise.name]
            for exercise in exercises_of(guide)
            if exercise.name in drafts and _awaits_check(exercise, drafts[exercise.name], solutions.get(exercise.name))
        }
        begun = bool(progress.answers(guide) or checked or unchecked or score.asked)
        found[guide] = Standing(guide, LESSONS[guide].title, guide, cards, solved, score, begun, unchecked)
    return found


def _awaits_check(exercise: Exercise, draft: str, checked: Solution | None) -> bool:
    if checked and (checked.right or checked.code.split() == draft.split()):
        return False
    return draft.split() != exercise.handed_out().text.split()


def _ticked(what: str, done: int, count: int) -> str:
    return f"✓ {what}" if done == count else f"{what} {done}/{count}"
