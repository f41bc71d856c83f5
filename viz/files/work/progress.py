"""What the student has done: cards, exercises and predictions."""

from dataclasses import dataclass
from typing import Literal

from viz.files.demos import Demo

Outcome = Literal["read", "right", "wrong", "shown", "written"]


@dataclass(frozen=True)
class Answer:
    """To one card. It holds all that a report needs, so that it outlasts a change to its guide."""

    card: str  # its title
    number: int  # its place in the guide, from 1
    outcome: Outcome
    asked: str = ""
    given: str = ""
    tries: int = 0
    reply: str = ""  # what the card said to it
    demo: Demo | None = None  # what was on screen
    plots: tuple[str, ...] = ()  # the keys of the plots on show, unless they all were


@dataclass(frozen=True)
class Bookmark:
    """Where a guide was left."""

    title: str
    lesson: str
    cards: tuple[str, ...]  # their titles
    place: int = 0
    open: bool = False  # it was on screen
    text: str = ""  # its file, unless it is a lesson's own guide


class Progress:
    """A lesson's own guide is known by the lesson's name, and any other by "lab " and its title."""

    def __init__(self) -> None:
        self._bookmarks: dict[str, Bookmark] = {}
        self._answers: dict[str, dict[str, Answer]] = {}

    def bookmarks(self) -> dict[str, Bookmark]:
        """By guide, the latest first."""
        return dict(reversed(self._bookmarks.items()))

    def note_bookmark(self, guide: str, bookmark: Bookmark) -> None:
        self._bookmarks.pop(guide, None)
        self._bookmarks[guide] = bookmark

    def answers(self, guide: str) -> dict[str, Answer]:
        """By the card's title."""
        return self._answers.get(guide, {})

    def note_answer(self, guide: str, answer: Answer) -> None:
        self._answers.setdefault(guide, {})[answer.card] = answer
