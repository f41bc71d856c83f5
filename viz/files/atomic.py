"""Writing a file so that it appears whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from viz.engine.errors import InputError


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
        if not target.parent.is_dir():
            raise InputError(f"Cannot write {path}: there is no folder {target.parent}.")
        temporary = target.with_name(f".steplab-{secrets.token_hex(6)}.part")
        temporary.touch(exist_ok=False)
        try:
            yield temporary
            with temporary.open("rb+") as written:
                os.fsync(written.fileno())
            if existed:
                with suppress(OSError):  # memory sticks have no permissions to keep
                    shutil.copymode(target, temporary)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {(error.strerror or str(error)).lower()}.") from error
