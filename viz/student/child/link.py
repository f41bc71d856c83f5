"""The child's side of the pipes, and its guards on time and printing."""

import faulthandler
import io
import math
import os
import pickle
import sys
import threading
import time
import traceback

from viz.student.messages import FAILED, FILE, HEADER, LIMITS, PRINTED, RESTING, Job, too_slow

_SPELL = 0.02  # seconds of work for each byte that steplab sends


class Link:
    def __init__(self) -> None:
        # The pipes move out of the way, so that nothing that the code reads or writes can touch them.
        self._orders, self._replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
        self._faults = os.dup(2)
        nowhere = os.open(os.devnull, os.O_RDWR)
        for stream in (0, 1, 2):
            os.dup2(nowhere, stream)
        faulthandler.enable(self._faults)
        self._spells = threading.Semaphore(0)
        self._sending = threading.RLock()
        self._limits, self._rest_at = LIMITS, math.inf

    def take_job(self) -> Job:
        job: Job = pickle.load(self._orders)
        self._limits = job.limits
        sys.stdout = sys.stderr = _Prints(self, job.limits.printed)
        threading.Thread(target=self._follow_orders, daemon=True).start()
        threading.Thread(target=self._keep_time, args=(job, threading.get_ident()), daemon=True).start()
        return job

    def _keep_time(self, job: Job, thread: int) -> None:
        while time.monotonic() < self._rest_at + job.limits.seconds:
            time.sleep(0.1)
        calls = traceback.walk_stack(sys._current_frames()[thread])
        line = next((line for frame, line in calls if frame.f_code.co_filename == FILE), None)
        self.send(FAILED, pickle.dumps(too_slow(job, line)))
        os._exit(0)

    def _follow_orders(self) -> None:
        while self._orders.read(1):
            self._spells.release()
        os._exit(0)  # steplab has gone

    def send(self, kind: bytes, body: bytes = b"", at_once: bool = True) -> None:
        with self._sending:
            self._replies.write(HEADER.pack(kind, len(body)))
            self._replies.write(body)
            if at_once:
                self._replies.flush()

    def start_spell(self) -> None:
        self._spells.acquire()
        self._rest_at = time.monotonic() + _SPELL
        # One endless calculation holds the interpreter, so `_keep_time` never runs. This timer does.
        faulthandler.dump_traceback_later(self._limits.seconds + 0.5, exit=True, file=self._faults)

    def stepped(self) -> None:
        if time.monotonic() > self._rest_at:
            self._rest_at = math.inf
            faulthandler.cancel_dump_traceback_later()
            self.send(RESTING)
            self.start_spell()


class _Prints(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, link: Link, room: int) -> None:
        self._link, self._room = link, room

    def write(self, text: str) -> int:
        if self._room > 0:
            cut = "\n[It printed too much, so the rest is left out.]\n" if len(text) >= self._room else ""
            self._link.send(PRINTED, (text[: self._room] + cut).encode(errors="replace"))
            self._room -= max(len(text), 1)
        return len(text)
