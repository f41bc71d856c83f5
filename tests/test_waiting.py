"""A wait for a fixed time is too long on an idle machine, and too short on a busy one."""

import re
from pathlib import Path

TESTS = Path(__file__).parent
FIXED_WAIT = re.compile(r"(qtbot\.wait|qWait|qSleep|\b(time\.|m|u)sleep)\(|from time import .*\bsleep\b")


def test_no_test_waits_for_a_fixed_time():
    """Use `until` or `catch_up` from waiting.py, or drive the timer."""
    files = set(TESTS.rglob("*.py")) - {*TESTS.glob("benchmarks/*"), Path(__file__)}
    assert files and not [file.name for file in files if FIXED_WAIT.search(file.read_text(encoding="utf-8"))]
