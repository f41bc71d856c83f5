"""Standard output and error: in UTF-8, and with a plain ending when they can take no more."""

import errno
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, NoReturn, TextIO

from viz.engine.errors import InputError
from viz.files.reasons import reason_for

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # the second is what Windows says


class ReaderLeft(BaseException):
    """The program at the other end of the pipe, such as `head`, has seen enough."""


class _Guarded:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        try:
            return self._stream.write(text)
        except OSError as error:
            self._give_up(error)

    def flush(self) -> None:
        try:
            self._stream.flush()
        except OSError as error:
            self._give_up(error)

    def _give_up(self, error: OSError) -> NoReturn:
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), self._stream.fileno())  # or Python would try again as it exits
        if error.errno in _CLOSED_PIPE:
            raise ReaderLeft from error
        raise InputError(f"Cannot write the output: {reason_for(error)}.") from error


@contextmanager
def guarded_streams() -> Iterator[None]:
    with redirect_stdout(_Guarded(sys.stdout or io.StringIO())), redirect_stderr(_Guarded(sys.stderr)):
        try:
            yield
        finally:
            sys.stdout.flush()
