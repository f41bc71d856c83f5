"""The open runs at one step: all that the window needs to show them."""

from typing import NamedTuple

from viz.engine.ensemble import Extent
from viz.engine.frame import Frame, Position
from viz.engine.setup import Setup
from viz.kit.lesson import Lesson


class Snapshot(NamedTuple):
    ticket: int  # of the last request dealt with
    tag: object
    setups: tuple[Setup, ...]
    frames: tuple[Frame[Lesson], ...]
    position: Position
    extent: Extent

    @property
    def frame(self) -> Frame[Lesson]:
        return self.frames[0]

    @property
    def ended(self) -> bool:
        return all(frame.outcome for frame in self.frames)

    @property
    def at_limit(self) -> bool:
        """Whether a run has stopped only at its limit, and could go on."""
        return any(frame.outcome and frame.outcome.status == "limit" for frame in self.frames)

    def steps_to(self, place: Position) -> int:
        """About how many, since an iteration may skip some of its phases."""
        each, here = max(len(self.frame.program.phases), 1), self.position
        return max((place.t - max(here.t, 0)) * each + min(place.phase, each) - min(here.phase, each), 1)
