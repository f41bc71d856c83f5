"""The one thread that runs generators. The player sends it one request at a time, and reads its newest snapshot."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from time import perf_counter
from typing import Any, NamedTuple

from viz.engine.ensemble import Ensemble
from viz.engine.errors import Cancelled, ChoiceNeeded, Progress, watcher
from viz.engine.setup import Setup
from viz.engine.timeline import Timeline
from viz.kit.chore import Chore, chores_of
from viz.runs.setups import program_of, timeline_of, without_pointing
from viz.window.playback.gil import GilSharing
from viz.window.playback.scouting import Scouting
from viz.window.playback.snapshot import Snapshot

Work = Callable[[Ensemble, Progress], None]

RUN_AHEAD_SECONDS = 1.5
_SECONDS_BETWEEN_EXTENTS = 0.05
_SECONDS_FOR_A_HAND_TO_REST = 0.1


class Load(NamedTuple):
    setups: tuple[Setup, ...]
    tag: object  # comes back in every snapshot of these runs
    work: Work  # takes them to their first step on screen
    dragged: bool = False  # so others will probably replace them at once


class Move(NamedTuple):
    start: Snapshot | None  # what is on screen, which the worker may have got past
    work: Work


class Worker:
    def __init__(self, notify: Callable[[], None], gil: GilSharing) -> None:
        """`notify` is called on the worker's thread when there is something new."""
        self.snapshot: Snapshot | None = None
        self.errors: deque[Exception] = deque()
        self.asked = self.answered = self._cancelled = 0
        self.share = 0.0  # of the request in hand
        self._notify, self._gil = notify, gil
        self._wake = threading.Condition()
        self._request: Load | Move | None = None  # until the thread takes it up
        self._racing = self._closing = self._interrupted = False
        self._loaded: Load | None = None
        self._ensemble: Ensemble | None = None
        self._scouting = Scouting()
        self._run_ahead = self._published = 0.0
        self._chores: list[Chore[Any]] = []
        self._thread = threading.Thread(target=self._run, name="steplab worker", daemon=True)
        self._thread.start()

    # Requests, from the window's thread

    def send(self, request: Load | Move, interrupt: bool = True) -> int:
        """It takes the place of any earlier request. Returns its ticket."""
        with self._wake:
            self.asked += 1
            self._request = request
            self._interrupted |= interrupt
            self._wake.notify()
            return self.asked

    def cancel(self) -> None:
        """Take on no runs that have been sent so far, and stop running ahead."""
        with self._wake:
            self._cancelled, self._run_ahead, self._racing = self.asked, 0.0, False

    def race(self, racing: bool) -> None:
        """While racing, the worker runs ahead with no time budget."""
        with self._wake:
            self._racing = racing
            self._wake.notify()

    def wait(self, seconds: float) -> None:
        """Until every request is answered, or for so long."""
        with self._wake:
            self._wake.wait_for(lambda: self.answered == self.asked, seconds)

    def close(self) -> None:
        with self._wake:
            self._closing = self._interrupted = True
            self._wake.notify()
        self._thread.join(10)

    # The thread

    def _run(self) -> None:
        watcher.set(self._check_in)
        while True:
            with self._wake:
                self._wake.wait_for(lambda: self._closing or self._request or self._may_explore() or self._chores)
                if self._closing:
                    self._ensemble = None
                    self._scouting.stop()
                    return
                ticket, request = self.asked, self._request
                self._request, self._interrupted, self.share = None, False, 0.0
            try:
                if request:
                    self._serve(ticket, request)
                elif self._may_explore():
                    self._explore()
                elif self._chores:
                    self._do_a_little()
            except Cancelled:
                pass
            except Exception as error:  # the window reports it, and the runs stay as they were
                self._run_ahead, self._racing = 0.0, False
                self._chores = []
                self.errors.append(error)
            if request:
                self.answered = ticket
            if request or self.errors:
                self._notify()
                with self._wake:
                    self._wake.notify()  # whoever is in `wait`
                    if isinstance(request, Load) and request.dragged:  # running ahead would hold up the next move
                        self._wake.wait_for(lambda: self._closing or self._request, _SECONDS_FOR_A_HAND_TO_REST)

    def _check_in(self) -> None:
        if self._interrupted:
            raise Cancelled
        self._gil.breathe()

    def _progress(self, share: float) -> None:
        self.share = share
        self._check_in()

    def _may_explore(self) -> bool:
        unfinished = self._ensemble is not None and not all(line.outcome for line in self._ensemble.timelines)
        return unfinished and (self._racing or self._run_ahead > 0)

    def _serve(self, ticket: int, request: Load | Move) -> None:
        if isinstance(request, Load):
            setups, timelines = zip(*map(self._timeline, request.setups), strict=True)
            ensemble = Ensemble(timelines)
            ensemble.set_endless(False)
            request.work(ensemble, self._progress)
            if ticket <= self._cancelled:  # though the work had no point at which to notice
                raise Cancelled
            self._ensemble, self._loaded, self._run_ahead = ensemble, request._replace(setups=setups), RUN_AHEAD_SECONDS
        elif self._ensemble and self._loaded:
            if request.start and request.start.tag is self._loaded.tag:
                self._ensemble.frames, self._ensemble.position = request.start.frames, request.start.position
                self._ensemble.refresh()
            self._ensemble.set_endless(False)
            request.work(self._ensemble, self._progress)
        self._publish(ticket)

    def _timeline(self, setup: Setup) -> tuple[Setup, Timeline]:
        """A run that is already here is kept, or else as much of one as an edit leaves alone."""
        known: Sequence[tuple[Setup, Timeline]] = ()
        if self._loaded and self._ensemble:
            known = list(zip(self._loaded.setups, self._ensemble.timelines, strict=True))
        for old, timeline in sorted(known, key=lambda pair: pair[0] != setup):
            if old.same_beginning(setup):
                return setup, timeline if old == setup else timeline.with_edits(setup.edits)
        for old, timeline in known:
            if not setup.code and without_pointing(old) == without_pointing(setup):
                return setup, timeline.with_program(program_of(setup))
        try:
            return setup, timeline_of(setup)
        except ChoiceNeeded as choice:
            setup = setup.with_settings(choice.suggestion)
            return setup, timeline_of(setup)

    def _explore(self) -> None:
        assert self._ensemble
        began = perf_counter()
        self._ensemble.explore()
        self._gil.breathe()
        self._run_ahead -= perf_counter() - began
        if not self._racing and (not self._may_explore() or began - self._published > _SECONDS_BETWEEN_EXTENTS):
            self._ensemble.refresh()
            self._publish(self.answered)
            self._notify()

    def _do_a_little(self) -> None:
        self._chores[0].advance()
        self._gil.breathe()
        if self._chores[0].done:
            self._publish(self.answered)
            self._notify()

    def _publish(self, ticket: int) -> None:
        if not (self._ensemble and self._loaded):
            return
        frames, loaded = self._ensemble.frames, self._loaded
        for frame in frames:
            frame.program.warm(frame)
        self._chores = chores_of(frames)
        self._scouting.follow(loaded.setups, self._ensemble.timelines, self._racing)
        self.snapshot = Snapshot(
            ticket, loaded.tag, loaded.setups, frames, self._ensemble.position, self._ensemble.extent()
        )
        self._published = perf_counter()
