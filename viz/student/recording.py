"""A student's run, kept as it comes from the child, so that rewinding never runs their code again."""

import pickle
import sys
import threading
from array import array
from collections.abc import Iterator
from functools import cached_property
from time import monotonic
from typing import Self
from weakref import WeakSet

from algorithms.outcome import Outcome
from viz.engine.errors import check_in
from viz.engine.program import Skip, State
from viz.student.messages import FAILED, LAST_PIECE, PIECE, PRINTED, CodeError, Job, Piece
from viz.student.packing import steps_in, unpacked
from viz.student.process import Child

MOST_CHILDREN = 6

_live: WeakSet["Recording"] = WeakSet()
_live_lock = threading.Lock()


class Console:
    """Where prints go. The default leaves standard output to the trace; the window puts its own in place."""

    current: "Console"

    def began(self, job: Job) -> None:
        """A run is starting."""

    def printed(self, text: str) -> None:
        sys.stderr.write(text)


Console.current = Console()


class Recording:
    def __init__(self, job: Job, quiet: bool = False) -> None:
        self.job, self._quiet = job, quiet
        self._pieces: list[bytes] = []  # as bytes, a million of them cost the garbage collector nothing
        self._error: CodeError | None = None
        self._child: Child | None = None
        self._received = 0  # from this child, which repeats what an earlier one has sent
        self._used = monotonic()
        self._stopped = False
        self._lock = threading.Lock()
        self._steps = array("q")  # up to and including each piece that has a next Start
        self._ended = False

    def piece(self, number: int) -> Piece:
        self._wait_for(number)
        return unpacked(self._pieces[number])

    def number_of(self, t: int) -> int:
        """Of the piece that ends with the Start of iteration t."""
        return t - self._first_t

    @cached_property
    def _first_t(self) -> int:
        return self.piece(0).then.t

    def skip(self, first: int, last: int) -> Skip | None:
        """From the Start of one iteration to that of a later one, unless the run ends first."""
        first, last = self.number_of(first), self.number_of(last)
        self._wait_for(last)
        if last >= len(self._steps):
            return None
        return Skip(self.piece(last).then, self.piece(last - 1).then, self._steps[last] - self._steps[first])

    def _wait_for(self, number: int) -> None:
        while number >= len(self._pieces) and not self._ended:
            check_in()
            with self._lock:
                if self._stopped:  # while nobody was waiting, so this is a wish to go on
                    self._release()
                if self._error:
                    raise self._error.with_traceback(None)
                if number >= len(self._pieces) and not self._ended:
                    self._pull()

    def _pull(self) -> None:
        code, self._used = self.job.code, monotonic()
        try:
            kind, body = (self._child or self._start()).receive()
            if kind == FAILED:
                raise pickle.loads(body)
            if kind in (PIECE, LAST_PIECE):
                self._add(body, last=kind == LAST_PIECE)
        except CodeError as error:
            stopped = self._stopped
            self._release()
            if stopped:
                check_in()
                raise CodeError(code.name, None, "You stopped it.") from None
            self._error = error
            return
        if kind == LAST_PIECE:
            self._release()
        if kind == PRINTED and self._received == len(self._pieces) and not self._quiet:
            Console.current.printed(body.decode())

    def _add(self, body: bytes, last: bool) -> None:
        if self._received == len(self._pieces):
            if not last:
                self._steps.append(steps_in(body) + (self._steps[-1] if self._steps else 0))
            self._pieces.append(body)
            self._ended = last
        elif body != self._pieces[self._received]:
            reason = "It had to be run again to go further, and gave different numbers. Run it afresh."
            raise CodeError(self.job.code.name, None, reason)
        self._received += 1

    def _start(self) -> Child:
        """Each edit and undo has a recording of its own, so the longest idle give up their children."""
        with _live_lock:
            idle = sorted(_live, key=lambda other: -other._used)[MOST_CHILDREN - 1 :]
            _live.add(self)
        for other in idle:
            if other._lock.acquire(blocking=False):
                other._release()
                other._lock.release()
        if not (self._pieces or self._quiet):
            Console.current.began(self.job)
        self._child, self._received = Child.running(self.job), 0
        return self._child

    def _release(self) -> None:
        with _live_lock:
            _live.discard(self)
        if self._child:
            self._child.close()
        self._child, self._stopped = None, False


def stop() -> None:
    """Kill the children, from any thread. What has been recorded stays, and asking for more runs the code again."""
    with _live_lock:
        recordings = list(_live)
    for recording in recordings:
        recording._stopped = True
        if child := recording._child:
            child.close()


class Replay(Iterator[State]):
    """A recording, from one of its Starts on, in place of a generator."""

    def __init__(self, recording: Recording, start: State) -> None:
        self.line = 0
        self._recording = recording
        self._next_piece = recording.number_of(start.t) + 1
        self._piece, self._place = Piece([], [], start), 0

    def __iter__(self) -> Self:
        return self

    def __next__(self) -> State:
        if self._place > len(self._piece.states):
            self._piece, self._place = self._recording.piece(self._next_piece), 0
            self._next_piece += 1
        (states, lines, then), place = self._piece, self._place
        if place == len(states) and isinstance(then, Outcome):
            raise StopIteration(then)
        self._place += 1
        if place == len(states):
            return then
        self.line = lines[place]
        return states[place]
