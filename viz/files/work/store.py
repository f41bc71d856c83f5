"""The folder that holds the user's work, and the writes that are waiting to be made to it."""

import os
import re
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import time, time_ns
from weakref import WeakKeyDictionary, WeakValueDictionary

from viz.engine.dataset import Dataset
from viz.engine.errors import InputError
from viz.files.atomic import remove_abandoned, replacing
from viz.files.reasons import reason_for

_UNUSED_SECONDS = 24 * 3600  # another window may be about to name a file that nothing names yet


class Store:
    """A change costs its maker only a place in the queue. Any thread may then `flush` it."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.aside = folder, folder / "damaged"
        self.damaged: list[str] = []  # what has been set aside, until the user is told
        self.digests: WeakKeyDictionary[Dataset, str] = WeakKeyDictionary()  # of the data that is already here
        self.loaded: WeakValueDictionary[str, Dataset] = WeakValueDictionary()  # so that runs on it stay equal
        self._waiting: dict[object, Callable[[], object]] = {}
        self._queueing, self._flushing = threading.Lock(), threading.Lock()

    @property
    def behind(self) -> bool:
        return bool(self._waiting)

    def later(self, subject: object, write: Callable[[], object]) -> None:
        """It takes the place of any waiting write with the same subject."""
        with self._queueing:
            self._waiting.pop(subject, None)
            self._waiting[subject] = write

    def flush(self) -> None:
        """A write that fails goes on waiting, and holds up no other."""
        problems = []
        with self._flushing:
            with self._queueing:
                waiting = list(self._waiting.items())
            for subject, write in waiting:
                try:
                    write()
                except InputError as error:
                    problems.append(error)
                    continue
                with self._queueing:
                    if self._waiting.get(subject) is write:
                        del self._waiting[subject]
        if problems:
            raise problems[0]

    @contextmanager
    def writing(self, path: Path) -> Iterator[Path]:
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as temporary:
                yield temporary
        except (OSError, InputError) as error:
            cause = error.__cause__ if isinstance(error, InputError) else error
            if not isinstance(cause, OSError):
                raise
            # The file's own name is long, and means nothing to the user.
            raise InputError(f"Cannot write to {path.parent}: {reason_for(cause)}.") from cause

    def write(self, path: Path, content: bytes) -> None:
        with self.writing(path) as temporary:
            temporary.write_bytes(content)

    def by_content(self, digest: str) -> Path:
        """The place of a file that is named after what it holds, and so is written only once."""
        return self.folder / "data" / digest

    def renew(self, digest: str) -> bool:
        """Returns whether that file is there. If so, it is safe from `tidy` for a while."""
        path = self.by_content(digest)
        try:
            os.utime(path)
        except OSError:
            return False
        return True

    def set_aside(self, path: Path, what: str) -> None:
        """It cannot be read. It is kept, out of the way."""
        self.damaged.append(what)
        with suppress(OSError):
            self.aside.mkdir(exist_ok=True)
            path.replace(self.aside / f"{path.parent.name} {time_ns()} {path.name}")

    def tidy(self) -> None:
        """Remove the data that nothing names any more, and what killed writes have left."""
        with suppress(OSError):
            for folder in {path.parent for path in self.folder.rglob("*.part")}:
                remove_abandoned(folder)
            named: set[bytes] = set()
            for path in self.folder.rglob("*.json"):
                named.update(re.findall(rb"[0-9a-f]{64}", path.read_bytes()))
            for path in (self.folder / "data").iterdir():
                if path.name.encode() not in named and time() - path.stat().st_mtime > _UNUSED_SECONDS:
                    path.unlink()
