"""Code that hangs, floods, crashes or exits costs a message, and leaves no process behind."""

import json
import os
import select
import subprocess
import sys
import threading

import pytest

from tests.platforms import WINDOWS, not_under_wine
from viz.cli import main
from viz.engine.errors import InputError
from viz.runs.setups import timeline_of
from viz.student import process, recording

DESCENT, STEP, IMPORT = "gradient-descent", "m = m - eta * dm", "import numpy as np"
refused = [
    pytest.mark.skipif(sys.platform == "darwin", reason="macOS refuses no memory, so no line is known"),
    not_under_wine("it accepts a job's limit on memory, and does not enforce it"),
]


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        (STEP, "while True: pass", "without yielding a step"),
        (STEP, "while True: print('more')", "without yielding a step"),
        (STEP, "m = 9 ** 9 ** 9 ** 9", "without yielding a step"),
        (IMPORT, "while True: pass", "without yielding a step"),
        (STEP, "import signal; signal.raise_signal(signal.SIGSEGV)", "crashed Python"),
        (STEP, "m = float(input())", "no keyboard"),
        (IMPORT, "import sys; sys.exit()", "called exit"),
        pytest.param(STEP, "hoard = [bytes(1 << 24) for _ in count()]", "GB of memory", marks=refused),
    ],
)
def test_an_accident_names_its_line(edited, limits, monkeypatch, old, new, words):
    monkeypatch.setattr(process, "_SILENCE", 120)  # the child may take longer to start than the short limit allows
    limits(memory=1 << 28, **({"seconds": 0.5} if "yielding" in words else {}))
    setup = edited(DESCENT, old, new)
    line = [text.strip() for text in setup.code.text.splitlines()].index(new) + 1
    with pytest.raises(InputError, match=rf"^mine\.py, line {line}: .*{words}"):
        timeline_of(setup).finish()


def test_a_silent_exit_is_reported(edited):
    with pytest.raises(InputError, match="ended without warning"):
        timeline_of(edited(DESCENT, STEP, "import os; os._exit(3)")).finish()


def test_stop_ends_an_endless_loop(edited, monkeypatch):
    class StopAtFirstPrint(recording.Console):
        def printed(self, text):
            if text == "in":
                threading.Timer(0.2, recording.stop).start()

    monkeypatch.setattr(recording.Console, "current", StopAtFirstPrint())
    with pytest.raises(InputError, match="You stopped it"):
        timeline_of(edited(DESCENT, STEP, "print('in')\n        while True: pass")).finish()


def test_a_flood_of_prints_leaves_the_trace_whole(edited, tmp_path, capfd):
    flood = f"{STEP}; print('η' * 10**6); import os; os.write(1, b'raw')"
    (tmp_path / "mine.py").write_text(edited(DESCENT, STEP, flood).code.text, encoding="utf-8")
    assert main(["trace", DESCENT, "--code", str(tmp_path / "mine.py"), "--format", "json", "--iterations", "9"]) == 0
    out, err = capfd.readouterr()
    assert len(json.loads(out)["steps"]) == 27
    assert err.startswith("ηηη")
    assert err.endswith("the rest is left out.]\n")
    assert len(err) < 201_000


def test_only_the_prints_of_the_steps_that_are_used_are_shown(edited, capfd):
    timeline_of(edited(DESCENT, STEP, f"{STEP}; print(t)"), 3).finish()
    assert capfd.readouterr().err == "1\n2\n3\n"


def ends_once_orphaned(child, app):
    """Linux kills it at once. On Windows its own timer does, within 11 seconds."""
    if WINDOWS:
        import _winapi

        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, child)
        app.kill()
        ended = _winapi.WaitForSingleObject(handle, 30_000) == _winapi.WAIT_OBJECT_0
        _winapi.CloseHandle(handle)
    else:
        handle = os.pidfd_open(child)
        app.kill()
        ended = select.select([handle], [], [], 8)[0]  # before the child's own timer
        os.close(handle)
    return ended


@pytest.mark.skipif(sys.platform == "darwin", reason="macOS has neither way to wait for another's child")
def test_no_child_outlives_a_killed_app(edited, tmp_path):
    busy = "import os; print(os.getpid()); m = 9 ** 9 ** 9 ** 9"
    (tmp_path / "mine.py").write_text(edited(DESCENT, STEP, busy).code.text, encoding="utf-8")
    command = [sys.executable, "-c", "from viz.cli import main; main()", "trace", DESCENT, "--code", "mine.py"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as app:
        assert ends_once_orphaned(int(app.stderr.readline()), app)
