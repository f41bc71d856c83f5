"""`steplab open`, from its arguments to what is on screen."""

import pytest

from tests.setups import preset
from tests.window.tables import table_names
from viz.cli import main
from viz.commands import open as command
from viz.files.demos import Demo, Lecture
from viz.runs.replay import save_lecture
from viz.window.features.data_import.import_dialog import ImportDialog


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


def test_a_table_by_itself_is_offered_to_the_last_lesson(start, tmp_path):
    (tmp_path / "a.csv").write_text("a,b\n1,2\n2,5\n3,7\n")
    start("sgd").window.close()
    ui = start(tmp_path / "a.csv")
    ui.until(lambda: ui.window.findChild(ImportDialog))
    ui.until(ui.window.findChild(ImportDialog).use.isEnabled)
    ui.window.findChild(ImportDialog).accept()
    ui.until(lambda: ui.frame.program.data.columns == ("a", "b"))
    assert ui.setup.lesson == "sgd"


@pytest.mark.parametrize(("arguments", "cause"), [("b.csv", "no lesson or file called"), ("a.csv --seed 1", "--data")])
def test_a_table_by_itself_must_exist_and_takes_no_options(tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.csv").write_text("a,b\n1,2\n")
    assert main(["open", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err


def test_a_demo_file_needs_no_command(tmp_path, capsys):
    path = str(tmp_path / "missing.steplab")
    assert main(["open", path]) == 2
    refusal = capsys.readouterr().err
    assert (main([path]), capsys.readouterr().err) == (2, refusal)
