"""A percentage that is rewritten in place, for a terminal only."""

import math
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from viz.engine.errors import Progress, unwatched

QUIET_SECONDS = 0.3  # work that is over by then needs no sign of life
_WORKING = "Working (Ctrl+C cancels)"


@contextmanager
def progress_line() -> Iterator[Progress]:
    """Work that reports no share, such as preparing a run, is still seen to be going on."""
    if not sys.stderr.isatty():
        yield unwatched
        return
    shown, due = False, monotonic() + QUIET_SECONDS

    def write(text: str) -> None:
        nonlocal shown
        shown = True
        print(f"{text:{len(_WORKING)}}\r", end="", file=sys.stderr, flush=True)

    def show(share: float) -> None:
        nonlocal due
        if monotonic() >= due:
            first_sign.cancel()
            due = monotonic() + 0.1
            write(f"{math.floor(100 * share):6}% (Ctrl+C cancels)")

    first_sign = threading.Timer(1.5 * QUIET_SECONDS, write, [_WORKING])  # a share, if there is one, comes first
    first_sign.start()
    try:
        yield show
    finally:
        first_sign.cancel()
        first_sign.join()
        if shown:
            write("")
