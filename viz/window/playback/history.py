"""What Undo and Redo go back to. Each lesson has its own."""

from typing import NamedTuple

from viz.engine.frame import Position
from viz.engine.setup import Setup

_MOST_UNDOS = 200


class Place(NamedTuple):
    setups: tuple[Setup, ...]
    position: Position
    explained: int


class History(NamedTuple):
    undo: tuple[Place, ...] = ()
    redo: tuple[Place, ...] = ()
    left: Place | None = None  # while another lesson is on show

    def changed_from(self, before: Place) -> "History":
        return History((*self.undo[-_MOST_UNDOS:], before))

    def undone_from(self, here: Place) -> "History":
        return History(self.undo[:-1], (*self.redo, here))

    def redone_from(self, here: Place) -> "History":
        return History((*self.undo, here), self.redo[:-1])
