"""Runs a built-in algorithm ahead in a second process, which the window's drawing does not hold up.

It sends back only the Start before each iteration that the timeline will check. The timeline runs that one itself, so a
run is the same with a scout or without.
"""

import pickle
import subprocess
import sys
import threading
from collections.abc import Sequence
from contextlib import suppress
from queue import Empty, Queue
from typing import IO, NamedTuple

import numpy as np

from viz.engine.child_process import start_child, stop_waiting_on
from viz.engine.cursor import Checkpoint, Cursor
from viz.engine.errors import check_in
from viz.engine.program import State
from viz.engine.schedule import next_check
from viz.engine.setup import Setup
from viz.kit.lesson import Changes
from viz.runs.setups import program_of

_MOST_WAITING = 8  # reports. With these and the pipe full, it rests
_SECONDS_BETWEEN_LOOKS = 0.002


class _Report(NamedTuple):
    start: State
    step: int
    before: State | None
    seconds: float  # in the generator, since the last report


class Scout:
    """For a built-in run that is past its last edit. Until it is ready, or if it fails, the timeline does the work."""

    def __init__(self, setup: Setup, edits_made: Sequence[tuple[State, Changes]] = ()) -> None:
        job = setup, [(start, dict(changes)) for start, changes in edits_made]
        self._process = start_child(__name__, stderr=subprocess.DEVNULL)
        self._reports: Queue[_Report] = Queue(_MOST_WAITING)
        self._held: _Report | None = None
        self.ready = self._sent_off = self._gone = False
        self._listener = threading.Thread(target=self._listen, args=(job,), name="steplab scout", daemon=True)
        self._listener.start()

    def reach(self, tip: Checkpoint, t: int) -> tuple[Checkpoint, float] | None:
        """The Start of iteration t and the seconds that it took, unless the scout does not stop there."""
        if not self.ready or t <= tip.t:
            return None
        if not self._sent_off:
            self._sent_off = True
            self._send((tip.start, tip.step))
        while self._held is None or self._held.start.t < t:
            if self._gone:
                return None
            check_in()
            with suppress(Empty):
                self._held = self._reports.get(timeout=_SECONDS_BETWEEN_LOOKS)
        start, step, before, seconds = self._held
        return (Checkpoint(tip.program, start, step, before), seconds) if start.t == t else None

    def close(self) -> None:
        self._gone = True
        self._process.kill()
        with suppress(Empty):  # the listener may be waiting for room
            self._reports.get_nowait()
        while self._listener.is_alive():
            stop_waiting_on(self._process)
            self._listener.join(_SECONDS_BETWEEN_LOOKS)
        with suppress(OSError), self._process:  # which closes its pipes, and waits for it
            pass

    def _send(self, message: object) -> None:
        assert self._process.stdin
        with suppress(OSError):  # the listener finds that it has gone
            _write(message, self._process.stdin)

    def _listen(self, job: object) -> None:
        assert self._process.stdout
        self._send(job)
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            self.ready = pickle.load(self._process.stdout)
            while not self._gone:
                self._reports.put(_Report(*pickle.load(self._process.stdout)))
        self._gone = True


def _write(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


@np.errstate(all="ignore")
def main() -> None:
    """It ends when its pipe is closed, even if steplab was killed."""
    setup, edits_made = pickle.load(sys.stdin.buffer)
    program = program_of(setup)
    for start, changes in edits_made:
        program = program.edited(start, changes)[0]
    _write(True, sys.stdout.buffer)
    cursor = Cursor(Checkpoint(program, *pickle.load(sys.stdin.buffer)))
    while True:
        target, began = next_check(cursor.at), cursor.seconds
        cursor.skip_to(target - 1)
        _write((cursor.at.start, cursor.at.step, cursor.at.before, cursor.seconds - began), sys.stdout.buffer)
        cursor.skip_to(target)


if __name__ == "__main__":
    main()
