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
