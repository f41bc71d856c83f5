"""The records of what a student has done."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from viz.files.demos import Demo

Outcome = Literal["read", "right", "wrong", "shown", "written"]


@dataclass(frozen=True)
class Answer:
    """To one card. It holds all that a report needs, so that it outlasts a change to its guide."""

    guide: str
    card: str  # its title
    outcome: Outcome
    text: str = ""  # the card's own words
    asked: str = ""
    given: str = ""
    tries: int = 0
    reply: str = ""  # what the card said to it
    plots: tuple[str, ...] = ()  # the keys of the plots on show, unless they all were

    @property
    def done(self) -> bool:
        return bool(self.given) if self.outcome == "written" else self.outcome != "wrong"


@dataclass(frozen=True)
class Bookmark:
    """Where a guide was left."""

    guide: str
    title: str
    lesson: str
    cards: tuple[str, ...]  # their titles
    card: str  # the one to take up
    open: bool = False  # it was on screen
    text: str = ""  # its file, unless it is a lesson's own guide


@dataclass(frozen=True)
class Solution:
    """Code for an exercise, as it was checked. It is only ever shown."""

    exercise: str
    code: str
    right: bool
    verdict: str


@dataclass(frozen=True)
class Score:
    right: int = 0
    asked: int = 0

    def __add__(self, other: "Score") -> "Score":
        return Score(self.right + other.right, self.asked + other.asked)


class Achievements(NamedTuple):
    bookmarks: tuple[Bookmark, ...] = ()  # the latest first
    answers: "tuple[tuple[Answer, Demo | None], ...]" = ()  # each with what was on screen
    solutions: tuple[Solution, ...] = ()
    scores: Mapping[str, Score] = {}  # by lesson
