"""What the student has done: cards, exercises and predictions."""

from collections.abc import Collection
from dataclasses import replace
from typing import Any

from viz.files.demos import Demo, Lecture
from viz.files.demos.achievements import Achievements, Answer, Bookmark, Score, Solution
from viz.files.work.ledger import Ledger, folder_name
from viz.files.work.slot import Slot
from viz.files.work.store import Store


class Progress:
    """A lesson's own guide is known by the lesson's name, and any other by "lab " and its title."""

    def __init__(self, store: Store, lessons: Collection[str]) -> None:
        self._store, self._lessons = store, lessons
        self._bookmarks = Ledger(store, "progress/guides", Bookmark, "your place in a guide", ())
        self._solutions = Ledger(store, "progress/exercises", Solution, "the check of an exercise", ())
        self._answers: dict[str, Ledger[Answer]] = {}
        self._tallies: dict[str, Slot[Score]] = {}
        self._own_scores: dict[str, Score] = {}

    # Guides

    def bookmarks(self) -> dict[str, Bookmark]:
        """By guide, the latest first."""
        return {entry.facts.guide: entry.facts for entry in reversed(self._bookmarks.entries())}

    def note_bookmark(self, bookmark: Bookmark) -> None:
        self._bookmarks.note(bookmark.guide, bookmark)

    def guide_in_hand(self, lesson: str) -> str:
        """A lab in this lesson, if one was left unfinished since its own guide was last open. Otherwise that guide."""
        latest = next((bookmark for bookmark in self.bookmarks().values() if bookmark.lesson == lesson), None)
        return latest.guide if latest and self.cards_done(latest.guide) < len(latest.cards) else lesson

    def answers(self, guide: str) -> dict[str, Answer]:
        """By the card's title."""
        return {entry.facts.card: entry.facts for entry in self._answers_to(guide).entries()}

    def shown_with(self, guide: str, card: str) -> Demo | None:
        """The runs that went with the answer to this card."""
        return next((demo for answer, demo in self._answers_to(guide).entries() if answer.card == card), None)

    def other_wordings(self, answer: Answer) -> list[str]:
        """Of a written answer that two windows changed."""
        rivals = self._answers_to(answer.guide).rivals(answer.card)
        return [rival.given for rival in rivals if rival.given not in answer.given]

    def note_answer(self, answer: Answer, shown: Demo | None = None) -> None:
        self._answers_to(answer.guide).note(answer.card, answer, shown)

    def cards_done(self, guide: str) -> int:
        bookmark, answers = self.bookmarks().get(guide), self.answers(guide)
        return sum(title in answers and answers[title].done for title in bookmark.cards) if bookmark else 0

    def _answers_to(self, guide: str) -> Ledger[Answer]:
        if guide not in self._answers:
            folder = f"progress/answers/{folder_name(guide)}"
            self._answers[guide] = Ledger(self._store, folder, Answer, "an answer to a card", self._lessons)
        return self._answers[guide]

    # Exercises

    def solutions(self) -> dict[str, Solution]:
        return {entry.facts.exercise: entry.facts for entry in self._solutions.entries()}

    def note_solution(self, solution: Solution) -> None:
        """One that was right is not replaced by a later experiment that is not."""
        earlier = self.solutions().get(solution.exercise)
        if solution != earlier and (solution.right or not (earlier and earlier.right)):
            self._solutions.note(solution.exercise, solution)

    # Predict

    def score(self, lesson: str) -> Score:
        """Each window keeps a tally of its own, and they are added up."""
        slot = self._tally(lesson)
        tallies = [version.facts for version in slot.versions() if not slot.owns(version)]
        return sum(tallies, self._own_scores.get(lesson, Score()))

    def add_to_score(self, lesson: str, more: Score) -> None:
        self._own_scores[lesson] = self._own_scores.get(lesson, Score()) + more
        self._tally(lesson).write(Lecture(), self._own_scores[lesson])

    def _tally(self, lesson: str) -> Slot[Score]:
        if lesson not in self._tallies:
            self._tallies[lesson] = Slot(self._store, f"progress/scores/{lesson}", Score, "a Predict score", ())
        return self._tallies[lesson]

    # All of it

    @property
    def has_grown(self) -> bool:
        """In this window."""
        return self._solutions.has_noted or any(ledger.has_noted for ledger in self._answers.values())

    def look_again(self) -> None:
        for ledger in self._ledgers():
            ledger.look_again()

    def gathered(self) -> Achievements:
        self.look_again()
        bookmarks = self.bookmarks()
        answers = [(facts, demo) for guide in bookmarks for facts, demo in self._answers_to(guide).entries()]
        scores = {lesson: score for lesson in self._lessons if (score := self.score(lesson)).asked}
        return Achievements(tuple(bookmarks.values()), tuple(answers), tuple(self.solutions().values()), scores)

    def take_in(self, achievements: Achievements) -> None:
        """From a file of all the user's work. It only adds to what is here."""
        for bookmark in reversed(achievements.bookmarks):
            if bookmark.guide not in self.bookmarks():
                self.note_bookmark(replace(bookmark, open=False))
        for answer, shown in achievements.answers:
            here = self.answers(answer.guide).get(answer.card)
            if not (here and here.done):
                self.note_answer(answer, shown)
        for solution in achievements.solutions:
            self.note_solution(solution)
        for lesson, score in achievements.scores.items():
            if lesson in self._lessons and (own := self.score(lesson)).asked < score.asked:
                self.add_to_score(lesson, Score(score.right - own.right, score.asked - own.asked))

    def prune(self) -> None:
        self._bookmarks.prune()

    def _ledgers(self) -> list[Ledger[Any]]:
        return [self._bookmarks, self._solutions, *self._answers.values()]
