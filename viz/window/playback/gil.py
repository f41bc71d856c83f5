"""How the worker and the window share Python's one lock, so that neither starves the other."""

import sys
import threading
from time import perf_counter, sleep

# At Python's usual 5 ms, the window freezes. Windows waits in whole milliseconds, so for less it would spin.
_SWITCH_INTERVAL = 1e-3 if sys.platform == "win32" else 1e-4
_SECONDS_BETWEEN_BREATHS = 0.002
_LONG_WORK_SECONDS = 0.005
_LONGEST_TURN_SECONDS = 0.012


def switch_threads_often() -> None:
    """Call this once, before the window opens."""
    sys.setswitchinterval(_SWITCH_INTERVAL)


class GilSharing:
    def __init__(self) -> None:
        self.drawing = threading.RLock()  # the window holds it while it draws a frame
        self._breathed = 0.0

    def breathe(self) -> None:
        """Hand over the GIL. A loop of small numpy calls drops and retakes it too fast for the window to get it."""
        worked = perf_counter() - self._breathed
        if worked > _SECONDS_BETWEEN_BREATHS:
            sleep(1e-5)
            # Taking turns beats fighting over the GIL; but long array work does not need it, and goes on alongside.
            if worked < _LONG_WORK_SECONDS and self.drawing.acquire(timeout=_LONGEST_TURN_SECONDS):
                self.drawing.release()
            self._breathed = perf_counter()
