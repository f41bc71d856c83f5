"""Turns the transport's commands and the speed into requests to the worker, and hands on its frames."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from time import perf_counter

from PyQt6.QtCore import QObject, Qt, QTimer, pyqtSignal

from viz.engine.ensemble import BEGINNING, Ensemble
from viz.engine.errors import Progress
from viz.engine.frame import Position
from viz.engine.setup import Setup
from viz.window.playback.commands import Command, CommandQueue
from viz.window.playback.gil import GilSharing
from viz.window.playback.snapshot import Snapshot
from viz.window.playback.worker import Load, Move, Work, Worker

FLAT_OUT = math.inf
SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 15, 30, 60, 200, 1000, 10_000, FLAT_OUT)  # steps a second

_FRAME_MILLISECONDS, _FRAMES_A_SECOND = 16, 60
_MANY_ROWS = 50_000
_FASTEST_EASED = 8
_LONGEST_STRIDE = 1 << 40
_STALL_SECONDS = 0.5  # of playing with no new step
_SECONDS_TO_RECOVER = 1.0  # or the bar would come and go with each slow iteration
_GRACE = 1.2  # of the time allowed for reaching a goal; after that, it races


class Player(QObject):
    moved = pyqtSignal()  # there are new frames
    loaded = pyqtSignal()  # they are of new runs; this comes before `moved`
    explored = pyqtSignal()  # the extent may have changed
    playing_changed = pyqtSignal()
    speed_changed = pyqtSignal()
    failed = pyqtSignal(Exception)
    asked = pyqtSignal()  # a request went out, which may take a while
    stalled = pyqtSignal()  # it is playing, and the next step is slow to come
    cancelled = pyqtSignal()
    _news = pyqtSignal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.snapshot: Snapshot | None = None  # what is on screen
        self.playing = False
        self.speed: float = 2
        self.stop: Position | None = None  # playing from before it pauses there
        self.ease_seconds = 0.0  # how long the latest move should take to ease
        gil = GilSharing()
        self.drawing = gil.drawing  # hold it while drawing, and the worker stands aside
        self._news.connect(self._on_news)
        self._worker = Worker(self._news.emit, gil)
        self._commands = CommandQueue(self._unanswered)
        self._timer = QTimer(self)
        self._timer.setTimerType(Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        # Tickets of requests to the worker
        self._last_command = self._last_load = 0
        self._shown = 0  # the last whose answer is on screen
        self._stale_before = 0  # snapshots older than this are never shown
        self._owed = self._ticked = 0.0
        self._stride = 1
        self._to_end = self._endless = False
        self._goal: Position | None = None
        self._haste, self._due = 0.0, math.inf  # the speed that reaches the goal in time, and that time
        self._next_ease = 0.0
        self._ticks_waited = 0  # since the last new frame
        self._longest_wait = 0.0  # lately, in ticks
        self._awaited_since = self._stalled_until = 0.0

    @property
    def ready(self) -> bool:
        """Whether the screen shows what came of every command so far. It may be playing."""
        return self._commands.ready

    @property
    def loading(self) -> bool:
        """Whether other runs are on their way."""
        return self._shown < self._last_load

    @property
    def hurrying(self) -> bool:
        """Whether steps go by too fast to read."""
        return self.playing and (self._to_end or self._pace > _FASTEST_EASED)

    @property
    def running_to_end(self) -> bool:
        return self.playing and self._to_end

    @property
    def _pace(self) -> float:
        """In steps a second."""
        return max(self.speed, self._haste)

    def share_done(self) -> float | None:
        """Of the work that the user is waiting for; None if there is none."""
        if self.loading or not (self.ready or self.playing):
            return self._worker.share
        return 0.0 if self.playing and perf_counter() < self._stalled_until else None

    def wait_for_worker(self, seconds: float) -> None:
        """It blocks, so it is only for before the window is on screen."""
        self._worker.wait(seconds)

    def close(self) -> None:
        self._timer.stop()
        self._commands.clear()
        self._worker.close()

    # Commands

    def when_ready(
        self, act: Callable[[], object], *, subject: object = None, sender: object = None, kept: bool = False
    ) -> None:
        """For whatever builds on what is on screen: do it now, or else in its turn.

        It replaces the command just before it, if they have the same `subject`. Unless it is `kept`, a later `load` or
        `cancel` drops it.
        """
        self._commands.add(Command(act, subject, sender, kept))

    def withdraw(self, sender: object, spare: int = 0) -> None:
        """Drop this sender's waiting commands, but for the newest `spare`."""
        self._commands.withdraw(sender, spare)

    def load(
        self,
        setups: Sequence[Setup],
        position: Position = BEGINNING,
        tag: object = None,
        past_limit: bool = False,
        look: Work | None = None,
    ) -> None:
        """At once, in place of any commands that are waiting. A drag may `look` at the runs, on the worker, first."""

        def work(runs: Ensemble, progress: Progress) -> None:
            _go_to(position, past_limit, runs, progress)
            if look:
                look(runs, progress)

        self._next_ease, self._stride = 0.0, 1
        self._commands.clear()
        load = Load(tuple(setups), tag or object(), work, dragged=look is not None)
        self._last_command = self._last_load = self._worker.send(load)
        self.asked.emit()

    def cancel(self) -> None:
        self.pause()
        self._commands.clear()
        self._worker.cancel()
        self._last_command = self._send(_stay)
        self.cancelled.emit()

    def inspect(self, look: Work) -> None:
        """Look at the runs on the worker's thread, if they are paused and ready. Any command cuts this short."""
        if self.ready and not self.playing:
            self._send(look)

    # Playing

    def play(self, until: Position | None = None, within: float = math.inf) -> None:
        """At the end, it plays on past a limit, or else again from the start.

        It goes faster than `speed`, if that is what it takes to reach `until` within so many seconds.
        """
        if self.snapshot and self.snapshot.ended and self.ready:
            endless = self.snapshot.at_limit
            self._move(_extend if endless else partial(_go_to, BEGINNING, False))
            self._endless = endless
        self._start(to_end=False, goal=until, seconds=within)

    def run_to_end(self) -> None:
        self._endless = False
        self._start(to_end=True, goal=None)

    def pause(self) -> None:
        """The step on screen stays there, however far the worker has got."""
        if not self.playing:
            return
        self._stop()
        if self._unanswered():  # its answer may have come while the clock was in charge
            QTimer.singleShot(0, self._on_news)
        else:
            self._send(_stay)

    def toggle(self) -> None:
        if self.playing:
            self.pause()
        else:
            self.play()

    def set_speed(self, speed: float) -> None:
        self.speed, self._owed, self._stride = speed, min(self._owed, 1), 1
        self._haste, self._due = 0.0, math.inf
        self._worker.race(self.playing and (self._to_end or speed == FLAT_OUT))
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

    def go_to(self, position: Position, past_limit: bool = False) -> None:
        """In place of the moves just before it, even one that is under way."""
        self._commands.withdraw_from_end(self)
        self._move(partial(_go_to, position, past_limit), overtake=not self.loading)

    def restart(self) -> None:
        self.go_to(BEGINNING)

    def scrub_to(self, step: int) -> None:
        """In place of the moves just before it. One that is under way is shown, so that a drag keeps drawing."""
        self._commands.withdraw_from_end(self)
        self._move(lambda runs, progress: runs.scrub_to(step, progress))

    def _stepping(self, work: Work, forwards: bool) -> None:
        def past_any_limit(runs: Ensemble, progress: Progress) -> None:
            if forwards and all(frame.outcome for frame in runs.frames):
                runs.extend()
            work(runs, progress)

        self._move(past_any_limit, ease=0.25)

    def _move(self, work: Work, ease: float = 0.0, overtake: bool = False) -> None:
        def ask() -> None:
            self._next_ease, self._endless = ease, False
            self._last_command = self._send(work)
            self.asked.emit()

        self.pause()
        self._commands.add(Command(ask, sender=self), overtake)

    def _send(self, work: Work, interrupt: bool = True) -> int:
        """The work starts from the step on screen, so whatever the worker has done since is void."""
        self._stale_before = self._worker.send(Move(self.snapshot, work), interrupt)
        return self._stale_before

    def _unanswered(self) -> bool:
        return self._shown < self._last_command

    # The clock

    def _start(self, to_end: bool, goal: Position | None, seconds: float = math.inf) -> None:
        self._to_end, self._goal, self._stride = to_end, goal, _LONGEST_STRIDE if to_end else 1
        self.playing, self._owed, self._ticked = True, 1.0, perf_counter()
        self._haste = self.snapshot.steps_to(goal) / seconds if goal and self.snapshot else 0.0
        self._due = self._ticked + _GRACE * seconds
        self._awaited_since, self._stalled_until = self._ticked, 0.0
        self._worker.race(to_end or self.speed == FLAT_OUT)
        self._timer.start(_FRAME_MILLISECONDS)
        self.playing_changed.emit()
        self._tick()

    def _stop(self) -> None:
        self.playing = False
        self._timer.stop()
        self._worker.race(False)
        self.playing_changed.emit()

    def _tick(self) -> None:
        old, fresh = self._take()
        now = perf_counter()
        if self.playing and now > self._due:  # the steps were more, or dearer, than was thought
            self._haste, self._due = FLAT_OUT, math.inf
            self._worker.race(True)
        racing = self._to_end or self._pace == FLAT_OUT
        if not racing:
            self._owed = min(self._owed + (now - self._ticked) * self._pace, max(1.0, self._pace / 10))
        self._ticked = now
        self._notice_a_stall(now)
        if self.playing and self.ready and self._shown == self._worker.asked and (shown := self.snapshot):
            if self.stop and shown.position < self.stop and not (self._goal or self._to_end):
                self._goal = self.stop  # not at the press of Play, when a new run may still be on its way
            if shown.ended or (self._goal and shown.position >= self._goal):
                self._stop()
            elif racing or self._owed >= 1:
                self._advance(racing)
        if self.hurrying and fresh:
            self._next_ease = self._bridging_ease()
        self._ticks_waited = 0 if fresh else self._ticks_waited + 1
        with self.drawing:
            self._announce(old, fresh)

    def _notice_a_stall(self, now: float) -> None:
        """Trying out an ending's advice can take seconds, and so can one iteration on large data."""
        if self._shown == self._worker.asked or self.loading:
            self._awaited_since = now
        elif now - self._awaited_since > _STALL_SECONDS:
            begins, self._stalled_until = now > self._stalled_until, now + _SECONDS_TO_RECOVER
            if begins:
                self.stalled.emit()

    def _bridging_ease(self) -> float:
        """Where iterations take longer than a frame, the model glides from each to the next, and does not judder."""
        self._longest_wait = max(self._ticks_waited, 0.8 * self._longest_wait)
        lesson = self.snapshot.frame.program if self.snapshot else None
        # With less data it is the drawing that holds the worker up, and easing would add to that.
        large = lesson is not None and lesson.has_data and len(lesson.data) >= _MANY_ROWS
        if not large or self._longest_wait < 0.4 or (self._pace < _FRAMES_A_SECOND and not self._to_end):
            return 0.0
        return min(0.5, 2 * (self._longest_wait + 1) / _FRAMES_A_SECOND)

    def _advance(self, racing: bool) -> None:
        steps, endless, goal = self._stride if racing else int(self._owed), self._endless, self._goal
        self._owed -= 0 if racing else steps
        self._stride = min(2 * self._stride, _LONGEST_STRIDE)
        self._next_ease = 0.0 if self.hurrying else min(0.25, 0.8 / self._pace)

        def advance(runs: Ensemble, progress: Progress) -> None:
            runs.set_endless(endless)
            runs.step(steps, progress, wait=not racing)
            if goal and runs.position > goal:
                runs.go_to(goal)
                runs.position = goal  # or a goal that no run passes through would never be reached
            if (endless or (goal and runs.position < goal)) and all(frame.outcome for frame in runs.frames):
                runs.extend()

        self._send(advance, interrupt=not racing)  # a race is won by running ahead

    def _on_news(self) -> None:
        if not self.playing:
            self._announce(*self._take())

    def _take(self) -> tuple[Snapshot | None, bool]:
        """Adopt the worker's newest snapshot. Returns the one that it replaces, and whether there was a new one."""
        self._shown = self._worker.answered  # first, since the worker publishes before it answers
        old, new = self.snapshot, self._worker.snapshot
        fresh = new is not None and new is not old and new.ticket >= self._stale_before
        if fresh:
            self.snapshot = new
        if self._worker.errors and self.playing:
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
        while self._worker.errors:
            self.failed.emit(self._worker.errors.popleft())
        self._commands.serve()
        if fresh:
            self.explored.emit()


def _go_to(position: Position, past_limit: bool, runs: Ensemble, progress: Progress) -> None:
    def stopped_short() -> bool:
        limited = [frame for frame in runs.frames if frame.outcome and frame.outcome.status == "limit"]
        return any(frame.position.t < position.t for frame in limited)

    runs.go_to(position, progress)
    while past_limit and stopped_short():
        runs.extend()
        runs.go_to(position, progress)


def _extend(runs: Ensemble, progress: Progress) -> None:
    runs.extend()


def _stay(runs: Ensemble, progress: Progress) -> None:
    """Every move starts from the step on screen, so there is no more to do."""
