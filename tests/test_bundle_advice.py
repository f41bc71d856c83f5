"""A bundle has no pip and is not on the path, so its advice differs. .bundle/smoke.py tries the real one."""

import os
import sys

import pytest

from viz.cli import main


@pytest.fixture(autouse=True)
def _frozen(monkeypatch):
    monkeypatch.setattr(sys, "frozen", True, raising=False)


def test_mp4_is_said_to_be_left_out(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "av", None)
    assert main(["export", "kmeans", "--output", str(tmp_path / "a.mp4")]) == 2
    said = capsys.readouterr().err
    assert "not in this bundle" in said and "GIF" in said and "pip" not in said


def test_a_copy_of_the_code_names_the_command_in_the_folder(capsys):
    assert main(["code", "kmeans"]) == 0
    assert f"# .{os.sep}steplab open kmeans" in capsys.readouterr().out
