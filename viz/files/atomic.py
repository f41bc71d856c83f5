"""Writing a file so that it appears whole or not at all."""

import os
import re
import secrets
import shutil
import socket
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from time import sleep, time

from viz.engine.errors import InputError
from viz.files.reasons import reason_for, reason_for_file

_PART = re.compile(r"\.steplab-[0-9a-f]{12}(?:-(?P<computer>[0-9a-f]{8})-(?P<process>\d{1,9}))?\.part")
_ABANDONED_SECONDS = 3600
_WAITS = (0.01, 0.04, 0.15)  # seconds


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """An empty file beside `path`, which takes its place if the block succeeds and is removed if not."""
    try:
        target = Path(os.path.realpath(path))  # a link stays a link
        existed = target.exists()
        if existed and not target.is_file():
            raise InputError(f"Cannot write {path}: it is {'a folder' if target.is_dir() else 'not an ordinary file'}.")
        if existed and not os.access(target, os.W_OK):  # a rename would get past this
            raise InputError(f"Cannot write {path}: it is read-only.")
        if existed:  # found out now, and not after a long film has been made
            _once_free(path, lambda: target.open("rb+").close())
        if not target.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {target.parent}.")
        remove_abandoned(target.parent)
        temporary = target.with_name(f".steplab-{secrets.token_hex(6)}-{_computer()}-{os.getpid()}.part")
        temporary.touch(exist_ok=False)
        try:
            yield temporary
            with temporary.open("rb+") as written:
                os.fsync(written.fileno())
            if existed:
                with suppress(OSError):  # memory sticks have no permissions to keep
                    shutil.copymode(target, temporary)
            _once_free(path, lambda: temporary.replace(target))
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {reason_for(error)}.") from error


def _once_free(path: Path, act: Callable[[], object]) -> None:
    """Windows will not replace a file that is open. A virus scanner soon lets go of it, and Excel does not."""
    for seconds in _WAITS:
        with suppress(PermissionError):
            act()
            return
        sleep(seconds)
    try:
        act()
    except PermissionError as error:
        raise InputError(f"Cannot write {path}: {reason_for_file(error)}.") from error


def remove_abandoned(folder: Path) -> None:
    """Remove the files that killed writes have left in it."""
    for path in folder.glob(".steplab-*.part"):
        with suppress(OSError):
            if name := _PART.fullmatch(path.name):
                ended = name["computer"] == _computer() and _has_ended(int(name["process"]))
                if ended or time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                    path.unlink()


def _computer() -> str:
    """A folder may be shared with others, whose processes cannot be seen from here."""
    return f"{zlib.crc32(ascii(socket.gethostname()).encode()):08x}"


def _has_ended(process: int) -> bool:
    if os.name != "posix":  # on Windows, asking in this way would interrupt it
        return False
    try:
        os.kill(process, 0)
    except OSError as error:
        return isinstance(error, ProcessLookupError)
    return False


def is_same_file(one: Path, other: Path) -> bool:
    """By any name or link."""
    one, other = one.expanduser(), other.expanduser()
    try:
        return one.samefile(other)
    except OSError:
        return one.absolute() == other.absolute()
