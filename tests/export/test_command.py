import csv
import json
import os
import subprocess
import sys

import pytest

from tests.export.reading import pdf_pages, svg_text
from tests.platforms import needs_symlinks
from tests.setups import preset
from viz.cli import main
from viz.engine.frame import Position
from viz.export.runs import timelines_of
from viz.export.traces import write_traces
from viz.files.demos import Demo, DemoView, Lecture
from viz.runs.over_time import AXES
from viz.runs.replay import open_lecture, save_lecture
from viz.runs.setups import timeline_of


@pytest.mark.parametrize("form", ["csv", "json"])
def test_a_trace_is_what_the_trace_command_prints(export, capsys, form):
    main(["trace", "perceptron", "--iterations", "4", "--format", form])
    printed = capsys.readouterr().out
    assert export(f"t.{form}", "perceptron", "--iterations", 4).read_text(encoding="utf-8") == printed


@pytest.mark.parametrize("form", ["csv", "json"])
def test_the_trace_of_a_comparison_is_what_export_writes(export, capsys, form):
    arguments = "gradient-descent", "--preset", "learning-rates", "--iterations", "2"
    main(["trace", *arguments, "--format", form])
    printed = capsys.readouterr().out
    assert "C: \\u03b7 = 0.095" in printed or "C: η = 0.095" in printed
    assert export(f"t.{form}", *arguments).read_text(encoding="utf-8") == printed


def test_the_table_of_a_comparison_has_every_run(capsys):
    main(["trace", "gradient-descent", "--preset", "learning-rates", "--last"])
    lines = capsys.readouterr().out.splitlines()
    assert [line for line in lines if line.startswith("Run ")] == [
        "Run A: η = 0.05",
        "Run B: η = 0.001",
        "Run C: η = 0.095",
    ]
    assert sum(line.startswith("Result: ") for line in lines) == 3


def test_compared_traces_share_a_file(tmp_path):
    setups, names = [preset("gradient-descent"), preset("sgd"), preset("sgd", eta=0.001)], ["A", 'B: "x"', "C"]
    for form in ("csv", "json"):
        write_traces(tmp_path / f"t.{form}", timelines_of(setups, 2), names, for_spreadsheet=True)
    first = json.loads((tmp_path / "t.json").read_text(encoding="utf-8"))
    runs = [first, *first["compared"]]
    assert [(run["run"], run["lesson"]) for run in runs] == [("A", "gradient-descent"), (names[1], "sgd"), ("C", "sgd")]
    with (tmp_path / "t.csv").open(encoding="utf-8-sig") as file:
        rows = [(row["run"], row["text"], row["point"]) for row in csv.DictReader(file)]
    assert rows == [(run["run"], step["text"], str(step.get("point", ""))) for run in runs for step in run["steps"]]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--output a.docx", ".png, .svg"),
        ("--output missing/a.gif", "no folder"),
        ("--output a.png --size big", "WIDTHxHEIGHT"),
        ("--output a.png --size 99999x720", "7680"),
        ("--output a.png --worksheet", ".pdf"),
        ("--output a.pdf --worksheet --data iris", "--data"),
        ("--output a.png --from 2", "Leave out --from"),
        ("--output a.csv --from 0 --theme dark", "Leave out --from and --theme"),
        ("--output a.pdf --worksheet --theme dark", "Leave out --theme"),
        ("--output a.png --plot data", "clusters, series-inertia, by-k"),
        ("--output a.csv --plot clusters", "Leave out --plot"),
        ("--output a.steplab --size 800x600", "Leave out --size"),
        ("--output a.pdf --count 3", "needs --worksheet"),
        ("--output a.pdf --worksheet --count 0", "from 1 to 500"),
        ("--output a.pdf --worksheet --count 999999999999", "from 1 to 500"),
        ("--output a.pdf --worksheet --students none.txt", "Cannot read none.txt"),
        ("--output a.png --sheet One", "needs --data"),
        ("--output a.csv --data a.csv", "the data that the run reads"),
        ("--output a.csv --code ./a.csv", "the code that the run reads"),
    ],
)
def test_bad_input_names_its_cause_and_writes_nothing(qapp, tmp_path, monkeypatch, capsys, arguments, cause):
    monkeypatch.chdir(tmp_path)
    assert main(["export", "kmeans", *arguments.split()]) == 2
    assert cause in capsys.readouterr().err
    assert not list(tmp_path.iterdir())


def test_mp4_says_how_to_get_its_encoder(tmp_path, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "av", None)
    assert main(["export", "kmeans", "--output", str(tmp_path / "a.mp4")]) == 2
    assert "steplab[video]" in capsys.readouterr().err


def test_it_needs_no_display(tmp_path):
    bare = {name: value for name, value in os.environ.items() if "DISPLAY" not in name} | {"QT_QPA_PLATFORM": "xcb"}
    command = [sys.executable, "-c", "from viz.cli import main; raise SystemExit(main())", "export", "kmeans"]
    done = subprocess.run([*command, "--output", tmp_path / "a.png"], env=bare, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


def test_on_the_commands_own_platform_a_pdfs_words_can_be_found(tmp_path):
    command = [sys.executable, "-c", "from viz.cli import main; raise SystemExit(main())", "export", "kmeans"]
    subprocess.run([*command, "--output", tmp_path / "a.pdf"], capture_output=True, check=True)
    assert "Pointsandcentres" in pdf_pages(tmp_path / "a.pdf")[0]


def saved(tmp_path, *setups, **fields):
    save_lecture(tmp_path / "a.steplab", Lecture((Demo(setups, **fields),)))
    return tmp_path / "a.steplab"


def test_a_demo_keeps_its_view_and_its_zoom_while_the_data_stays(export, tmp_path):
    path = saved(tmp_path, preset("sgd"), view=DemoView(maximised="data", zooms={"data": (100, 110, 200, 210)}))
    text = svg_text(export("a.svg", path, "--iterations", 2))
    assert {"Data and line", "104", "204"} <= set(text) and "Error surface" not in text
    assert "204" not in svg_text(export("a.svg", path, "--iterations", 2, "--data", "iris"))
    path = saved(tmp_path, preset("sgd"), preset("sgd", eta=0.001), view=DemoView("touched"))
    assert f"{AXES['touched']} (log scale)" in svg_text(export("a.svg", path, "--iterations", 2))


def test_a_demo_that_goes_beyond_the_limit_is_exported_that_far(export, tmp_path):
    beyond = timeline_of(preset("sgd")).limit + 5
    path = saved(tmp_path, preset("sgd"), stops=(Position(beyond, 3),))
    assert json.loads(export("a.json", path).read_bytes())["outcome"]["iterations"] == beyond


def test_worksheets_start_from_sheet_1_whatever_the_presets_seed(export, capsys):
    export("a.pdf", "perceptron", "--worksheet")
    assert "(sheet 1," in capsys.readouterr().out


@needs_symlinks
def test_an_input_is_not_overwritten_through_a_link(tmp_path, capsys):
    demo, link = tmp_path / "a.steplab", tmp_path / "a.json"
    save_lecture(demo, Lecture((Demo((preset("kmeans"),)),)))
    before = demo.read_bytes()
    link.symlink_to(demo)
    assert main(["export", str(demo), "--output", str(link)]) == 2
    assert "the demo that the run reads" in capsys.readouterr().err and demo.read_bytes() == before


def test_a_run_saved_as_a_demo_replays_the_same_and_opens_at_its_iteration(export, tmp_path):
    (tmp_path / "mine.csv").write_text("x,y\n0,1\n1,3\n2,4\n3,8\n")
    run = "sgd", "--data", tmp_path / "mine.csv", "--seed", "s1234567", "--set", "eta=0.02", "--iterations", 4
    demo, direct = export("a.steplab", *run), json.loads(export("a.json", *run).read_bytes())
    (tmp_path / "mine.csv").unlink()
    assert json.loads(export("b.json", demo, "--iterations", 4).read_bytes())["steps"] == direct["steps"]
    (saved,) = open_lecture(demo).demos
    assert saved.title.startswith("Stochastic descent") and saved.position.iteration == 4


def test_a_demo_keeps_a_comparison(export):
    (demo,) = open_lecture(export("a.steplab", "gradient-descent", "--preset", "learning-rates")).demos
    assert ([setup.settings["eta"] for setup in demo.setups], demo.position.iteration) == ([0.05, 0.001, 0.095], 0)
