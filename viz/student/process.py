"""The child process, as steplab sees it: started, fed, listened to and killed."""

import os
import pickle
import re
import signal
import subprocess
import sys
import threading
import time
import weakref
from contextlib import suppress
from queue import Empty, SimpleQueue
from typing import IO

from viz.engine.child_process import start_child
from viz.engine.errors import check_in
from viz.student.messages import FILE, HEADER, RESTING, CodeError, Job, too_slow

_SILENCE = 6  # times the limit on a step. The child times itself, so this is for when it cannot.
_spare: list["Child"] = []


class Child:
    """It works in short spells, each paid for with a byte, so it never runs far ahead of what is wanted."""

    _job: Job

    def __init__(self) -> None:
        lifeline = _lifeline()
        process = self._process = start_child(
            "viz.student.child", stderr=subprocess.PIPE, start_new_session=True, pass_fds=lifeline[:1]
        )
        _tie(lifeline, process.pid)
        self._heard: SimpleQueue[bytes] = SimpleQueue()
        self._to_say: SimpleQueue[bytes] = SimpleQueue()
        self._buffer, self._last_words = bytearray(), bytearray()
        # Pipes block, so each has a thread, and whoever waits on the child can still be interrupted.
        threads = [
            threading.Thread(target=_speak, args=(process.stdin, self._to_say), daemon=True),
            threading.Thread(target=_listen, args=(process.stdout, self._heard), daemon=True),
            threading.Thread(target=_keep, args=(process.stderr, self._last_words), daemon=True),
        ]
        for thread in threads:
            thread.start()
        self._keeper = threads[-1]
        self.close = weakref.finalize(self, _kill, process, self._to_say, lifeline[1:])

    @classmethod
    def running(cls, job: Job) -> "Child":
        try:
            child = _spare.pop()
        except IndexError:
            child = cls()
        else:
            keep_one_ready()
        child._job = job
        child._to_say.put(pickle.dumps(job, protocol=5) + b"++")
        return child

    def receive(self) -> tuple[bytes, bytes]:
        """The next message. If the child has died, a CodeError says how."""
        deadline = time.monotonic() + _SILENCE * self._job.limits.seconds
        while True:
            if len(self._buffer) >= HEADER.size:
                kind, size = HEADER.unpack_from(self._buffer)
                if len(self._buffer) >= (end := HEADER.size + size):
                    body = bytes(memoryview(self._buffer)[HEADER.size : end])
                    del self._buffer[:end]
                    if kind == RESTING:
                        self._to_say.put(b"+")
                    return kind, body
            check_in()
            try:
                chunk = self._heard.get(timeout=0.01)
            except Empty:
                if time.monotonic() < deadline:
                    continue
                self._last_words += b"Timeout ("
                chunk = b""
            if not chunk:
                raise self._cause_of_death()
            self._buffer += chunk

    def _cause_of_death(self) -> CodeError:
        """Python's fault handler leaves a traceback, innermost call first, after a crash or a timeout."""
        self.close()
        self._keeper.join(1)
        words, name = self._last_words.decode(errors="replace"), self._job.code.name
        place = re.search(rf'File "{FILE}", line (\d+)', words)
        line = int(place[1]) if place else None
        if "Timeout (" in words:
            return too_slow(self._job, line)
        if fault := re.search(r"Fatal Python error: (.*)|fatal exception: (.*)", words):
            reason = f"It crashed Python ({(fault[1] or fault[2]).strip().lower()})."
        else:
            reason = f"The process that ran it ended without warning (exit code {self._process.returncode})."
        return CodeError(name, line, reason)


def keep_one_ready() -> None:
    """From now on have a child waiting with numpy loaded, so that the next run starts at once."""
    if not _spare:
        _spare.append(Child())


def dismiss_spare() -> None:
    while _spare:
        _spare.pop().close()


def _lifeline() -> tuple[int, ...]:
    return os.pipe() if sys.platform == "linux" else ()


def _tie(lifeline: tuple[int, ...], group: int) -> None:
    """Have Linux kill the child, and any children of its own, when our end of this pipe closes.

    That holds even if steplab is killed while the child is deep in one long calculation.
    """
    if sys.platform == "linux":
        import fcntl

        fcntl.fcntl(lifeline[0], fcntl.F_SETOWN, -group)
        fcntl.fcntl(lifeline[0], fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(lifeline[0], fcntl.F_SETFL, os.O_ASYNC)
        os.close(lifeline[0])


def _kill(process: subprocess.Popen[bytes], to_say: SimpleQueue[bytes], lifeline: tuple[int, ...]) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)
    process.kill()
    process.wait()
    to_say.put(b"")
    for end in lifeline:
        os.close(end)


def _speak(pipe: IO[bytes], to_say: SimpleQueue[bytes]) -> None:
    with suppress(OSError), pipe:  # the listener reports a child that has gone
        while chunk := to_say.get():
            pipe.write(chunk)
            pipe.flush()


def _listen(pipe: IO[bytes], heard: SimpleQueue[bytes]) -> None:
    with pipe:
        while chunk := os.read(pipe.fileno(), 1 << 18):
            heard.put(chunk)
    heard.put(b"")


def _keep(pipe: IO[bytes], kept: bytearray) -> None:
    with pipe:
        while chunk := os.read(pipe.fileno(), 1 << 16):
            kept += chunk
