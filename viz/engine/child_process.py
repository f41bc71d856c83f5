"""Starting one of steplab's own modules in a second Python."""

import os
import subprocess
import sys
from typing import Any


def start_child(module: str, stderr: int, **options: Any) -> subprocess.Popen[bytes]:
    """Run the module as a program, with pipes for its input and output. On Windows it gets no console window."""
    # -P keeps a student's own random.py or numpy.py, in the current folder, from being imported.
    command = [sys.executable, "-P", "-m", module]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "PYTHONHASHSEED": "0"}
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=stderr,
        env=environment,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        **options,
    )


def stop_waiting_on(child: subprocess.Popen[bytes]) -> None:
    """Make any thread that is reading from a killed child, or writing to it, fail with an OSError.

    On Windows, a child that is killed as it starts may leave a half-made process behind, which holds its pipes open.
    """
    if sys.platform == "win32":
        import ctypes
        import msvcrt

        for pipe in filter(None, (child.stdin, child.stdout)):
            ctypes.WinDLL("kernel32").CancelIoEx(ctypes.c_void_p(msvcrt.get_osfhandle(pipe.fileno())), None)
