"""Where a command's output goes: a closed pipe, a full disk, an old encoding, a new file, or no console at all."""

import errno
import os
import subprocess
import sys

import pytest
from PyQt6.QtCore import QTimer
from PyQt6.QtWidgets import QApplication

from tests.commands import output, refusal
from viz import cli

STEPLAB = [sys.executable, "-c", "import sys, viz.cli; sys.exit(viz.cli.main())"]
COMMANDS = ["trace sgd", "trace kmeans --format json", "list", "code sgd", "guide sgd --source", "--help"]


@pytest.fixture
def failing(monkeypatch, tmp_path):
    with (tmp_path / "out").open("w") as file:

        def fail_with(number):
            def write(text):
                raise OSError(number, os.strerror(number))

            file.write = write
            monkeypatch.setattr(sys, "stdout", file)

        yield fail_with


@pytest.mark.parametrize("command", COMMANDS)
def test_a_full_disk_is_named(capsys, failing, command):
    failing(errno.ENOSPC)
    assert refusal(capsys, *command.split()) == "steplab: Cannot write the output: no space left on device.\n"


@pytest.mark.parametrize("number", [errno.EPIPE, errno.EINVAL])
@pytest.mark.parametrize("command", COMMANDS)
def test_a_closed_pipe_is_no_error(capsys, failing, command, number):
    failing(number)
    assert output(capsys, *command.split()) == ""


@pytest.mark.parametrize("command", ["trace sgd", "code sgd"])  # one fails as it writes, the other as it ends
def test_a_real_reader_may_leave_early(command):
    with subprocess.Popen([*STEPLAB, *command.split()], stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_output_is_utf8_whatever_the_system_prefers():
    old = os.environ | {"PYTHONIOENCODING": "cp437"}
    printed = subprocess.run([*STEPLAB, "trace", "sgd", "--iterations", "1"], env=old, capture_output=True, check=True)
    assert "−" in printed.stdout.decode("utf-8")


def test_numpy_waits_until_its_threads_have_been_limited():
    subprocess.run([sys.executable, "-c", "import sys, viz.cli; assert 'numpy' not in sys.modules"], check=True)


@pytest.mark.parametrize(
    ("command", "name"), [("code gradient-descent --exercise gradient", "η.py"), ("guide sgd --source", "lab.toml")]
)
def test_a_text_to_start_from_is_written_but_never_over_work(capsys, tmp_path, command, name):
    path, printed = tmp_path / name, output(capsys, *command.split())
    for _ in range(2):  # an untouched copy has nothing to lose
        assert output(capsys, *command.split(), "--output", path) == f"Wrote {path}.\n"
        assert path.read_bytes() == printed.encode("utf-8")
    path.write_text("my work")
    assert "already exists" in refusal(capsys, *command.split(), "--output", path)
    assert f"must end in {path.suffix}" in refusal(capsys, *command.split(), "--output", tmp_path / "a.txt")
    assert "no folder" in refusal(capsys, *command.split(), "--output", tmp_path / "nowhere" / name)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["my work"]


@pytest.mark.parametrize(("argument", "words"), [("<b>gone.steplab", "<b>gone.steplab"), ("--fast", "--fast")])
def test_with_no_console_a_failure_is_shown_in_a_box(qapp, monkeypatch, argument, words):
    seen = []

    def read_and_close():
        seen.append(QApplication.activeModalWidget().text())
        QApplication.activeModalWidget().accept()

    QTimer.singleShot(0, read_and_close)
    with monkeypatch.context() as patch:
        for name, value in {"stdout": None, "stderr": None, "argv": ["steplab-window", argument]}.items():
            patch.setattr(sys, name, value)
        assert cli.window() == 2
    assert words in seen[0]
