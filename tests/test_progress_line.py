import queue
import sys
from types import SimpleNamespace

import pytest

from viz.cli import main
from viz.commands import progress_line


@pytest.mark.parametrize("words", ["trace sgd --format csv", "trace sgd --last", "export sgd --output steps.csv"])
@pytest.mark.parametrize("terminal", [True, False])
def test_a_long_command_shows_its_progress_in_a_terminal_only(capsys, monkeypatch, tmp_path, words, terminal):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(progress_line, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    assert main([*words.split(), "--iterations", "20"]) == 0
    out, err = capsys.readouterr()
    assert "Ctrl+C" not in out
    assert ("% (Ctrl+C cancels)\r" in err and err.endswith(" \r")) if terminal else not err


def test_work_that_reports_no_share_is_seen_to_go_on(monkeypatch):
    said = queue.Queue()
    monkeypatch.setattr(progress_line, "QUIET_SECONDS", 0)
    monkeypatch.setattr(sys, "stderr", SimpleNamespace(isatty=lambda: True, write=said.put, flush=lambda: None))
    with progress_line.progress_line():
        assert said.get(timeout=30) == "Working (Ctrl+C cancels)\r"
