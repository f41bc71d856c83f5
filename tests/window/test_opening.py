"""`steplab open`, from its arguments to what is on screen."""

import pytest

from tests.setups import preset
from tests.window.tables import table_names
from viz.commands import open as command
from viz.files.demos import Demo, Lecture
from viz.runs.replay import save_lecture


@pytest.fixture(params=[10**9, 0], ids=["small files", "large files"], autouse=True)
def _size(request, monkeypatch):
    monkeypatch.setattr(command, "_QUICK_FILE_BYTES", request.param)


def test_with_nothing_named_it_goes_back_to_the_last_lesson(start):
    start("kmeans").window.close()
    ui = start("--speed", 7)
    assert ui.setup == preset("kmeans") and ui.window.player.speed == 7


def test_a_table_is_shown_and_kept_for_other_lessons(start, tmp_path):
    (tmp_path / "a.csv").write_text("a,b\n1,2\n2,5\n3,7\n")
    ui = start("sgd", "--data", tmp_path / "a.csv")
    ui.until(lambda: ui.frame.program.data.columns == ("a", "b"))
    assert ui.setup.lesson == "sgd" and table_names(ui) == ["a.csv"]


@pytest.mark.parametrize("options", [(), ("--set", "k=2")])
def test_save_goes_to_the_file_unless_options_varied_it(start, tmp_path, options):
    path = tmp_path / "a.steplab"
    save_lecture(path, Lecture((Demo((preset("sgd"),)), Demo((preset("kmeans"),)))))
    ui = start(path, "--demo", 2, *options)
    ui.until(lambda: ui.setup.lesson == "kmeans")
    assert ui.window.playlist.path == (None if options else path)
