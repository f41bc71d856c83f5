"""Several runs under one transport."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from viz.engine.errors import Progress, unwatched
from viz.engine.frame import LAST_PHASE, Frame, Position
from viz.engine.timeline import Timeline

BEGINNING = Position(-1, 0)
_LANDMARKS = (*range(1, 31), *(10**power for power in range(2, 13)))  # iterations


class Extent(NamedTuple):
    """What a scrub bar shows, in the steps of the longest run."""

    step: int
    steps: int
    edits: tuple[int, ...]
    complete: bool
    limit: int  # the most iterations that there can be
    landmarks: tuple[tuple[int, int], ...]  # (iterations, the step that completes them), from the start to the end


class Ensemble:
    """The runs keep in step by iteration and phase. One that has ended stays on its last frame."""

    def __init__(self, timelines: Sequence[Timeline]) -> None:
        self.timelines = tuple(timelines)
        self.position = BEGINNING
        self.frames: tuple[Frame[Any], ...] = tuple(timeline.frame(0) for timeline in timelines)

    def go_to(self, position: Position, progress: Progress = unwatched) -> None:
        self.frames = tuple(timeline.at(position, progress) for timeline in self.timelines)
        self.position = position if position == BEGINNING else max(frame.position for frame in self.frames)

    def step(self, steps: int, progress: Progress = unwatched, wait: bool = True) -> None:
        """Move by steps. Without `wait`, go no further than the runs have been explored, or else one step."""
        pairs = list(zip(self.timelines, self.frames, strict=True))
        if steps > 0:
            running = [pair for pair in pairs if not pair[1].outcome] or pairs
        else:
            running = [pair for pair in pairs if pair[1].position.t >= self.position.t] or pairs
        timeline, frame = running[0]
        target = frame.step + steps
        if not wait:
            slowest = min(running, key=lambda pair: (bool(pair[0].outcome), pair[0].iterations))[0]
            known = timeline.steps if slowest is timeline or slowest.outcome else _step_of(timeline, slowest.iterations)
            target = min(target, max(known, frame.step + 1))
        self._follow(timeline, timeline.frame(target, progress), progress)

    def step_iterations(self, iterations: int, progress: Progress = unwatched) -> None:
        """Move to the end of an iteration: forwards, this one's if it is under way."""
        lead = max(self.frames, key=lambda frame: frame.position)
        t, under_way = lead.start.t, lead.upcoming is not None or not lead.states
        if iterations > 0 and under_way:
            t -= 1
        self.go_to(Position(t + iterations, LAST_PHASE), progress)

    def scrub_to(self, step: int, progress: Progress = unwatched) -> None:
        longest = self._longest()
        self._follow(longest, longest.frame(min(step, longest.steps)), progress)

    def run_to_event(self, name: str, progress: Progress = unwatched) -> None:
        self.go_to(self.timelines[0].next_event(name, self.position, progress), progress)

    def extend(self) -> None:
        for timeline in self.timelines:
            timeline.extend()
        self.refresh()

    def set_endless(self, endless: bool) -> None:
        for timeline in self.timelines:
            timeline.endless = endless

    def refresh(self) -> None:
        """Make again any frame whose run has since ended at it, or been extended past it."""
        frames = []
        for line, frame in zip(self.timelines, self.frames, strict=True):
            outcome = line.outcome if frame.step == line.steps else None
            frames.append(frame if frame.outcome is outcome else line.frame(frame.step))
        self.frames = tuple(frames)

    def explore(self) -> bool:
        """Run a little further ahead, if there is further to go."""
        unfinished = [timeline for timeline in self.timelines if not timeline.outcome]
        if unfinished:
            min(unfinished, key=lambda timeline: timeline.iterations).advance()
        return bool(unfinished)

    def extent(self) -> Extent:
        longest = self._longest()
        edited = sorted({edit.iteration for timeline in self.timelines for edit in timeline.edits})
        return Extent(
            step=self.frames[self.timelines.index(longest)].step,
            steps=longest.steps,
            edits=tuple(_step_of(longest, iteration - 1) for iteration in edited),
            complete=all(timeline.outcome for timeline in self.timelines),
            limit=max(timeline.iterations if timeline.outcome else timeline.limit for timeline in self.timelines),
            landmarks=_landmarks(longest),
        )

    def _longest(self) -> Timeline:
        return max(self.timelines, key=lambda timeline: timeline.iterations)

    def _follow(self, leader: Timeline, lead: Frame[Any], progress: Progress) -> None:
        position = lead.position if lead.step else BEGINNING
        # Runs with more phases than the leader finish their iteration when it does.
        shared = position._replace(phase=LAST_PHASE) if lead.states and lead.upcoming is None else position
        self.frames = tuple(lead if line is leader else line.at(shared, progress) for line in self.timelines)
        self.position = position


def _landmarks(timeline: Timeline) -> tuple[tuple[int, int], ...]:
    history, passed = timeline.history, [count for count in _LANDMARKS if count < timeline.iterations]
    steps = np.interp(passed, history["iteration"], history["step"]).astype(int).tolist() if passed else []
    return (0, 0), *zip(passed, steps, strict=True), (max(timeline.iterations, 1), max(timeline.steps, 1))


def _step_of(timeline: Timeline, iterations: int) -> int:
    """About the step at which so many iterations were complete."""
    history = timeline.history
    return int(np.interp(iterations, history["iteration"], history["step"])) if len(history["step"]) else 0
