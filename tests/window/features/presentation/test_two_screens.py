import subprocess
import sys
from pathlib import Path


def test_on_two_screens():
    """Qt's screens are fixed when it starts, so these tests have a process of their own."""
    command = [sys.executable, "-m", "pytest", "-q", Path(__file__).with_name("two_screens.py")]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace", check=False)
    assert done.returncode == 0, done.stdout + done.stderr
