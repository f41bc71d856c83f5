"""Notices stored work that stops steplab as it opens, so that it cannot do so at every start."""

from contextlib import suppress
from pathlib import Path


class Opening:
    """Files that are there only while a lesson opens. One that is left behind may be chance, so it takes two."""

    def __init__(self, folder: Path) -> None:
        self._first, self._last = folder / "opening", folder / "opening again"
        self.stuck = False

    def begin(self) -> bool:
        """Returns False if earlier starts got no further than this."""
        with suppress(OSError):
            if self._last.exists():
                return False
            (self._last if self._first.exists() else self._first).touch()
        return True

    def count_as_stuck(self) -> None:
        """It is taking so long that, if steplab is stopped now, this is why."""
        self.stuck = True
        with suppress(OSError):
            self._last.touch()

    def end(self) -> None:
        for path in (self._first, self._last):
            with suppress(OSError):
                path.unlink()
