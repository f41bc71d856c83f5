"""Turns the transport's commands and the speed into requests to the worker, and hands on its frames."""

import math
from collections.abc import Sequence
from time import perf_counter

from PyQt6.QtCore import QObject, Qt, QTimer, pyqtSignal

from viz.engine.ensemble import BEGINNING, Ensemble
from viz.engine.errors import Progress
from viz.engine.frame import Position
from viz.engine.setup import Setup
from viz.window.playback.turns import Turns
from viz.window.playback.worker import Load, Move, Snapshot, Worker

FLAT_OUT = math.inf
SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 15, 30, 60, 200, 1000, 10_000, FLAT_OUT)  # steps a second

_FRAME_MILLISECONDS = 16
_FASTEST_EASED = 8
_LONGEST_STRIDE = 1 << 40


class Player(QObject):
    moved = pyqtSignal()  # there are new frames
    loaded = pyqtSignal()  # they are of new runs; this comes before `moved`
    explored = pyqtSignal()  # the extent may have changed
    playing_changed = pyqtSignal()
    speed_changed = pyqtSignal()
    failed = pyqtSignal(Exception)
    asked = pyqtSignal()  # a request went out, which may take a while
    cancelled = pyqtSignal()
    _news = pyqtSignal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.snapshot: Snapshot | None = None  # what is on screen
        self.playing = False
        self.speed: float = 2
        self.ease_seconds = 0.0  # how long the latest move should take to ease
        self._news.connect(self._on_news)
        self.worker = Worker(self._news.emit)
        self.turns = Turns(self.caught_up)
        self._timer = QTimer(self)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        self._stale_before = self._awaited = 0
        self._owed = self._ticked = 0.0
        self._stride = 1
        self._to_end = self._endless = False
        self._goal: Position | None = None
        self._next_ease = 0.0

    @property
    def busy(self) -> bool:
        """Whether a request is still to be answered, or its answer still to be shown."""
        newest = self.worker.snapshot
        unseen = newest is not None and newest is not self.snapshot and newest.ticket >= self._stale_before
        return self.worker.answered < self.worker.asked or unseen or bool(self.turns)

    @property
    def hurrying(self) -> bool:
        """Whether steps go by too fast to read."""
        return self.playing and (self._to_end or self.speed > _FASTEST_EASED)

    def load(self, setups: Sequence[Setup], position: Position = BEGINNING, tag: object = None) -> None:
        self._next_ease, self._stride = 0.0, 1
        self.turns.drop()
        self.worker.load(Load(tuple(setups), position, tag or object()))
        self._awaited = self.worker.asked
        self.asked.emit()

    def close(self) -> None:
        self._timer.stop()
        self.turns.drop()
        self.worker.close()

    # Playing

    def play(self, until: Position | None = None) -> None:
        """At the end, it plays on past a limit, or else again from the start."""
        if self.snapshot and self.snapshot.ended and not self.busy:
            self._endless = self._at_limit()
            self.worker.move(lambda runs, progress: runs.extend() if self._endless else runs.go_to(BEGINNING))
        self._start(to_end=False, goal=until)

    def run_to_end(self) -> None:
        self._endless = False
        self._start(to_end=True, goal=None)

    def pause(self) -> None:
        """The step on screen stays there, however far the worker has got."""
        if not self.playing:
            return
        self._stop()
        if (shown := self.snapshot) and not self.worker.loading and self._is_current(shown):

            def hold(runs: Ensemble, progress: Progress) -> None:
                runs.frames, runs.position = shown.frames, shown.position
                runs.refresh()

            self.worker.move(hold, interrupt=True)
            self._stale_before = self.worker.asked
        else:  # new runs are on their way, or came while the clock was in charge
            QTimer.singleShot(0, self._on_news)

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def cancel(self) -> None:
        self.pause()
        self.turns.drop()
        self.worker.cancel()
        self.cancelled.emit()

    def set_speed(self, speed: float) -> None:
        self.speed, self._owed, self._stride = speed, min(self._owed, 1), 1
        self.worker.race(self.playing and (self._to_end or speed == FLAT_OUT))
        self.speed_changed.emit()

    def change_speed(self, notches: int) -> None:
        faster = [speed for speed in SPEEDS if speed > self.speed] or [FLAT_OUT]
        slower = [speed for speed in SPEEDS if speed < self.speed] or [SPEEDS[0]]
        self.set_speed(faster[0] if notches > 0 else slower[-1])

    # Stepping

    def step(self, steps: int) -> None:
        self._stepping(lambda runs, progress: runs.step(steps, progress), forwards=steps > 0)

    def step_iterations(self, iterations: int) -> None:
        self._stepping(lambda runs, progress: runs.step_iterations(iterations, progress), forwards=iterations > 0)

    def run_to_event(self, name: str) -> None:
        self._stepping(lambda runs, progress: runs.run_to_event(name, progress), forwards=True)

    def go_to(self, position: Position) -> None:
        self._ask(lambda runs, progress: runs.go_to(position, progress), interrupt=True)

    def restart(self) -> None:
        self.go_to(BEGINNING)

    def scrub_to(self, step: int) -> None:
        self._ask(lambda runs, progress: runs.scrub_to(step, progress), replace=True)

    def _stepping(self, move: Move, forwards: bool) -> None:
        def past_any_limit(runs: Ensemble, progress: Progress) -> None:
            if forwards and all(frame.outcome for frame in runs.frames):
                runs.extend()
            move(runs, progress)

        self._ask(past_any_limit, ease=0.25)

    def _ask(self, move: Move, ease: float = 0.0, replace: bool = False, interrupt: bool = False) -> None:
        def ask() -> None:
            self._next_ease, self._endless = ease, False
            self.worker.move(move, replace, interrupt)
            self._awaited = self.worker.asked
            self.asked.emit()

        self.pause()
        self.turns.take(ask, "scrub" if replace else None, wait=False)

    # The clock

    def _start(self, to_end: bool, goal: Position | None) -> None:
        self._to_end, self._goal, self._stride = to_end, goal, _LONGEST_STRIDE if to_end else 1
        self.playing, self._owed, self._ticked = True, 1.0, perf_counter()
        self.worker.race(to_end or self.speed == FLAT_OUT)
        self._timer.start(_FRAME_MILLISECONDS)
        self.playing_changed.emit()
        self._tick()

    def _stop(self) -> None:
        self.playing = False
        self._timer.stop()
        self.worker.race(False)
        self.playing_changed.emit()

    def _tick(self) -> None:
        answered = self.worker.answered == self.worker.asked
        fresh = self._take()
        now, racing = perf_counter(), self._to_end or self.speed == FLAT_OUT
        if not racing:
            self._owed = min(self._owed + (now - self._ticked) * self.speed, max(1.0, self.speed / 10))
        self._ticked = now
        if self.playing and answered and not self.turns and (shown := self.snapshot):
            if shown.ended or (self._goal and shown.position >= self._goal):
                self._stop()
            elif racing or self._owed >= 1:
                self._advance(racing)
        with self.worker.drawing:
            self._announce(*fresh)

    def _advance(self, racing: bool) -> None:
        steps, endless, goal = self._stride if racing else int(self._owed), self._endless, self._goal
        self._owed -= 0 if racing else steps
        self._stride = min(2 * self._stride, _LONGEST_STRIDE)
        self._next_ease = 0.0 if self.hurrying else min(0.25, 0.8 / self.speed)

        def advance(runs: Ensemble, progress: Progress) -> None:
            runs.step(steps, progress, wait=not racing)
            if goal and runs.position > goal:
                runs.go_to(goal)
                runs.position = goal  # or a goal that no run passes through would never be reached
            if (endless or (goal and runs.position < goal)) and all(frame.outcome for frame in runs.frames):
                runs.extend()

        self.worker.move(advance)

    def _on_news(self) -> None:
        if not self.playing:
            self._announce(*self._take())

    def _take(self) -> tuple[Snapshot | None, bool]:
        """Adopt the worker's newest snapshot. Returns the one that it replaces, and whether there was a new one."""
        old, new = self.snapshot, self.worker.snapshot
        fresh = new is not None and new is not old and new.ticket >= self._stale_before
        if fresh:
            self.snapshot = new
        if self.worker.errors and self.playing:
            self._stop()
        return old, fresh

    def _announce(self, old: Snapshot | None, fresh: bool) -> None:
        if fresh and (new := self.snapshot):
            reloaded = old is None or old.tag is not new.tag
            self.ease_seconds = 0.0 if reloaded else self._next_ease
            if reloaded:
                self.loaded.emit()
            if reloaded or old is None or old.frames != new.frames:
                self.moved.emit()
            self.explored.emit()
        while self.worker.errors:
            self.failed.emit(self.worker.errors.popleft())
        self.turns.serve()

    def caught_up(self) -> bool:
        """Whether the screen shows what came of the user's last command."""
        if self.worker.answered < self._awaited:
            return False
        newest, seen = self.worker.snapshot, self.snapshot.ticket if self.snapshot else 0
        return newest is None or newest.ticket < self._stale_before or seen >= min(newest.ticket, self._awaited)

    def _at_limit(self) -> bool:
        frames = self.snapshot.frames if self.snapshot else ()
        return any(frame.outcome and frame.outcome.status == "limit" for frame in frames)

    def _is_current(self, shown: Snapshot) -> bool:
        return self.worker.snapshot is not None and self.worker.snapshot.tag is shown.tag
