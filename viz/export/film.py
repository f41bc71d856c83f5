"""A run, or a range of it, as GIF or MP4. Each frame is written as soon as it is painted."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PyQt6.QtGui import QImage

from viz.engine.ensemble import Ensemble
from viz.engine.errors import InputError, Progress, part_of, unwatched
from viz.engine.frame import LAST_PHASE, Position
from viz.engine.numbers import counted
from viz.engine.setup import Setup
from viz.engine.timeline import Timeline
from viz.export.drawing import Frames, Look
from viz.export.figure import Figure
from viz.export.formats import format_of
from viz.export.page import Page
from viz.export.runs import explore
from viz.files.atomic import replacing

MOST_FRAMES = 240
TICKS_PER_SECOND = 10  # each frame lasts a whole number of ticks
_ENDING_TICKS, _OPENING_TICKS, _SLOWEST_TICKS, _USUAL_LENGTH_TICKS = 30, 10, 15, 400
_FEWEST_TICKS_FOR_WORKING = 5
_SAMPLES = 6

Pixels = NDArray[np.uint32]  # rows of 0xFFRRGGBB


class Cut(NamedTuple):
    """From the end of one iteration to the end of another. 0 is the very start, and None the run's ending."""

    first: int = 0
    last: int | None = None
    most_frames: int = MOST_FRAMES
    frames_per_second: float | None = None  # None suits it to the length


class Filmed(NamedTuple):
    frames: int
    steps: int
    seconds: float

    def __str__(self) -> str:
        sampled = f", sampled from {self.steps:,} steps" if self.frames < self.steps else ""
        return f"{counted(self.frames, 'frame')}{sampled}, {self.seconds:.0f} s"


class Reel:
    """The steps that a film shows, counted in its longest run, and for how long."""

    def __init__(self, timelines: Sequence[Timeline], cut: Cut, progress: Progress = unwatched) -> None:
        end = Position(sys.maxsize if cut.last is None else cut.last, LAST_PHASE)
        explore(timelines, end.t, progress)
        self._ensemble = Ensemble(timelines)
        longest = max(timelines, key=lambda timeline: timeline.iterations)
        if cut.first > min(end.t, longest.iterations):
            raise InputError(f"The film cannot start at iteration {cut.first:,}, which is after its end.")
        first = longest.at(Position(cut.first, LAST_PHASE)).step if cut.first else 0
        last = longest.at(end).step
        self.span = last - first + 1
        self.steps = [first + offset for offset in spread(self.span, cut.most_frames)]
        self._end_on_whole_iterations(longest)
        usual = min(max(_USUAL_LENGTH_TICKS // len(self.steps), 1), _SLOWEST_TICKS)
        self.pace = max(round(TICKS_PER_SECOND / cut.frames_per_second), 1) if cut.frames_per_second else usual
        # Left to itself, even a quick film starts slowly enough for the first captions to be read.
        opening = [_OPENING_TICKS] if cut.frames_per_second else range(_SLOWEST_TICKS, 0, -1)
        self.ticks = [max(self.pace, ticks) for ticks in [*opening, *[0] * len(self.steps)][: len(self.steps)]]
        self.ticks[-1] = max(self.pace, _ENDING_TICKS)

    def frames_at(self, step: int) -> Frames:
        self._ensemble.scrub_to(step)
        return self._ensemble.frames

    def _end_on_whole_iterations(self, timeline: Timeline) -> None:
        """Where whole iterations are skipped, show the same phase of each, so that the film does not flicker."""
        phases = len(timeline.program.phases)  # type: ignore[attr-defined]
        for place in range(1, len(self.steps) - 1):
            if self.steps[place + 1] - self.steps[place] >= phases:
                whole = timeline.at(Position(timeline.frame(self.steps[place]).start.t, LAST_PHASE)).step
                self.steps[place] = whole if whole < self.steps[place + 1] else self.steps[place]


def spread(count: int, most: int) -> list[int]:
    """At most so many of 0 … count − 1, with both ends. The gaps grow steadily from 1, since most happens early."""
    if count <= most:
        return list(range(count))
    low, high = 0.0, np.log(count)
    for _ in range(60):
        growth = (low + high) / 2
        gaps = np.exp(np.linspace(0, growth, most - 1))
        low, high = (growth, high) if gaps.sum() < count - 1 else (low, growth)
    return [0, *np.floor(gaps.cumsum()[:-1] + 1e-9).astype(int).tolist(), count - 1]


def write_film(
    path: Path, timelines: Sequence[Timeline], setups: Sequence[Setup], look: Look, cut: Cut,
    progress: Progress = unwatched,
) -> Filmed:  # fmt: skip
    form = format_of(path)
    with replacing(path) as temporary:
        reel = Reel(timelines, cut, part_of(progress, 0, 0.15))
        places = dict.fromkeys([*reel.steps[: _SAMPLES - 2], reel.steps[len(reel.steps) // 2], reel.steps[-1]])
        samples = [reel.frames_at(step) for step in places]
        working = reel.pace >= _FEWEST_TICKS_FOR_WORKING
        drawing = Figure(look, setups, samples[0], filmed=True) if look.plot else Page(look, setups, samples, working)

        def shots() -> Iterator[tuple[Pixels, int]]:
            for done, (step, ticks) in enumerate(zip(reel.steps, reel.ticks, strict=True)):
                progress(0.15 + 0.85 * done / len(reel.steps))
                yield pixels_of(drawing.image(reel.frames_at(step))), ticks

        if form == "gif":
            from viz.export.gif import write_gif

            write_gif(temporary, shots(), TICKS_PER_SECOND, (pixels_of(drawing.image(frames)) for frames in samples))
        else:
            from viz.export.mp4 import write_mp4

            write_mp4(temporary, shots(), TICKS_PER_SECOND, look.size)
        progress(1.0)
    return Filmed(len(reel.steps), reel.span, sum(reel.ticks) / TICKS_PER_SECOND)


def pixels_of(image: QImage) -> Pixels:
    raw = image.constBits().asstring(image.sizeInBytes())  # type: ignore[union-attr]
    return np.frombuffer(raw, np.uint32).reshape(image.height(), image.width())
