"""The one thread that runs generators. The window sends it requests, and reads its newest snapshot."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from time import perf_counter, sleep
from typing import NamedTuple

from viz.engine.ensemble import Ensemble, Extent
from viz.engine.errors import Cancelled, ChoiceNeeded, Progress, watcher
from viz.engine.frame import Frame, Position
from viz.engine.setup import Setup
from viz.engine.timeline import Timeline
from viz.kit.lesson import Lesson
from viz.runs.setups import timeline_of

Move = Callable[[Ensemble, Progress], None]

RUN_AHEAD_SECONDS = 1.5
_SECONDS_BETWEEN_EXTENTS = 0.05
_SECONDS_BETWEEN_BREATHS = 0.002
_LONG_WORK_SECONDS = 0.005
_LONGEST_TURN_SECONDS = 0.012


class Load(NamedTuple):
    setups: tuple[Setup, ...]
    position: Position
    tag: object  # comes back in every snapshot of these runs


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


class Worker:
    def __init__(self, notify: Callable[[], None]) -> None:
        """`notify` is called on the worker's thread when there is something new."""
        self.snapshot: Snapshot | None = None
        self.errors: deque[Exception] = deque()
        self.asked = self.answered = self._cancelled = 0
        self.share = 0.0  # of the request in hand
        self.drawing = threading.RLock()  # the window holds it while it draws a frame
        self._notify = notify
        self._wake = threading.Condition()
        self._load: tuple[int, Load] | None = None
        self._moves: deque[tuple[int, Move]] = deque()
        self._racing = self._closing = self._interrupted = self._loading = self._exploring = False
        self._loaded: Load | None = None
        self._ensemble: Ensemble | None = None
        self._run_ahead = 0.0
        self._published = self._breathed = 0.0
        self._thread = threading.Thread(target=self._run, name="steplab worker", daemon=True)
        self._thread.start()

    # Requests, from the window's thread

    def load(self, load: Load) -> None:
        with self._wake:
            self.asked += 1
            self._load = self.asked, load
            self._moves.clear()
            self._interrupted = True
            self._wake.notify()

    def move(self, move: Move, replace: bool = False, interrupt: bool = False) -> None:
        """`replace` drops the moves that are waiting; `interrupt` also cancels one that is under way."""
        with self._wake:
            self.asked += 1
            if replace or interrupt:
                self._moves.clear()
            self._moves.append((self.asked, move))
            self._interrupted |= interrupt and not self._loading
            self._wake.notify()

    def cancel(self) -> None:
        """Drop every request, and stop running ahead."""
        with self._wake:
            self._load, self._run_ahead, self._racing, self._interrupted = None, 0.0, False, True
            self._cancelled = self.asked
            self.move(lambda ensemble, progress: None, replace=True)

    def race(self, racing: bool) -> None:
        """While racing, the worker runs ahead with no time budget."""
        with self._wake:
            self._racing = racing
            self._wake.notify()

    def close(self) -> None:
        with self._wake:
            self._closing = self._interrupted = True
            self._wake.notify()
        self._thread.join(10)

    @property
    def loading(self) -> bool:
        return self._load is not None or self._loading  # in this order, since the thread hands over the other way

    # The thread

    def _run(self) -> None:
        watcher.set(self._check)
        while True:
            with self._wake:
                self._wake.wait_for(lambda: self._closing or self._load or self._moves or self._may_explore())
                if self._closing:
                    self._ensemble = None
                    return
                request = self._load or (self._moves.popleft() if self._moves else None)
                self._loading, self._exploring = self._load is not None, request is None
                self._load, self._interrupted, self.share = None, False, 0.0
            try:
                if request:
                    self._serve(*request)
                else:
                    self._explore()
            except Cancelled:
                pass
            except Exception as error:  # the window reports it, and the runs stay as they were
                self._run_ahead, self._racing = 0.0, False
                self.errors.append(error)
            self._loading = False
            if request or self.errors:
                self.answered = request[0] if request else self.answered
                self._notify()

    def _check(self) -> None:
        if self._interrupted or (self._exploring and self._moves and not self._racing):
            raise Cancelled

    def _progress(self, share: float) -> None:
        self.share = share
        self._check()
        self._breathe()

    def _breathe(self) -> None:
        """Hand over the GIL. A loop of small numpy calls drops and retakes it too fast for the window to get it."""
        worked = perf_counter() - self._breathed
        if worked > _SECONDS_BETWEEN_BREATHS:
            sleep(1e-5)
            # Taking turns beats fighting over the GIL; but long array work does not need it, and goes on alongside.
            if worked < _LONG_WORK_SECONDS and self.drawing.acquire(timeout=_LONGEST_TURN_SECONDS):
                self.drawing.release()
            self._breathed = perf_counter()

    def _may_explore(self) -> bool:
        unfinished = self._ensemble is not None and not all(line.outcome for line in self._ensemble.timelines)
        return unfinished and (self._racing or self._run_ahead > 0)

    def _serve(self, ticket: int, request: Load | Move) -> None:
        if isinstance(request, Load):
            setups, timelines = zip(*map(self._timeline, request.setups), strict=True)
            ensemble = Ensemble(timelines)
            ensemble.go_to(request.position, self._progress)
            if ticket <= self._cancelled:  # though the work had no point at which to notice
                raise Cancelled
            self._ensemble, self._loaded, self._run_ahead = ensemble, request._replace(setups=setups), RUN_AHEAD_SECONDS
        elif self._ensemble:
            request(self._ensemble, self._progress)
        self._publish(ticket)

    def _timeline(self, setup: Setup) -> tuple[Setup, Timeline]:
        """A run that is already here is kept, or else as much of one as an edit leaves alone."""
        known: Sequence[tuple[Setup, Timeline]] = ()
        if self._loaded and self._ensemble:
            known = list(zip(self._loaded.setups, self._ensemble.timelines, strict=True))
        for old, timeline in sorted(known, key=lambda pair: pair[0] != setup):
            if old.same_beginning(setup):
                return setup, timeline if old == setup else timeline.with_edits(setup.edits)
        try:
            return setup, timeline_of(setup)
        except ChoiceNeeded as choice:
            setup = setup.with_settings(choice.suggestion)
            return setup, timeline_of(setup)

    def _explore(self) -> None:
        assert self._ensemble
        began = perf_counter()
        self._ensemble.explore()
        self._breathe()
        self._run_ahead -= perf_counter() - began
        if not self._racing and (not self._may_explore() or began - self._published > _SECONDS_BETWEEN_EXTENTS):
            self._ensemble.refresh()
            self._publish(self.answered)
            self._notify()

    def _publish(self, ticket: int) -> None:
        if not (self._ensemble and self._loaded):
            return
        frames, loaded = self._ensemble.frames, self._loaded
        for frame in frames:
            frame.program.warm(frame)
        self.snapshot = Snapshot(
            ticket, loaded.tag, loaded.setups, frames, self._ensemble.position, self._ensemble.extent()
        )
        self._published = perf_counter()
