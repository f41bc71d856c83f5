"""A percentage that is rewritten in place, for a terminal only."""

import math
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from viz.engine.errors import Progress, unwatched

QUIET_SECONDS = 0.3  # work that is over by then needs no sign of life


@contextmanager
def progress_line() -> Iterator[Progress]:
    if not sys.stderr.isatty():
        yield unwatched
        return
    shown, due = "", monotonic() + QUIET_SECONDS

    def show(share: float) -> None:
        nonlocal shown, due
        if monotonic() >= due:
            shown, due = f"{math.floor(100 * share):3}% (Ctrl+C cancels)", monotonic() + 0.1
            print(shown, end="\r", file=sys.stderr, flush=True)

    try:
        yield show
    finally:
        if shown:
            print(" " * len(shown), end="\r", file=sys.stderr, flush=True)
