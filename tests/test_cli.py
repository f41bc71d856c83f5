"""The command line: what it prints, how it fails, and what it leaves unloaded."""

import csv
import json
import shlex
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest

from tests.commands import output, refusal, traced
from viz.cli import main
from viz.lessons.registry import LESSONS
from viz.window import startup


@pytest.fixture
def by_hand(tmp_path):
    (tmp_path / "three.csv").write_text("=1+1,<b>y</b>\n1,2\n2,3\n4,NA\n3,5\n")
    settings = [word for text in ("eta=0.01", "m=1", "c=0", "standardise=false") for word in ("--set", text)]
    return "gradient-descent", "--data", tmp_path / "three.csv", "--iterations", 1, *settings


def test_json(capsys, by_hand):
    run = traced(capsys, *by_hand)
    assert [step["phase"] for step in run["steps"]] == ["residuals", "gradient", "update"]
    assert (run["steps"][1]["dm"], run["steps"][1]["dc"]) == (-18, -8)
    assert (run["rows_used"], run["rows_dropped"], run["data"]["columns"]) == (3, 1, ["=1+1", "<b>y</b>"])
    assert (run["outcome"]["status"], run["outcome"]["iterations"]) == ("limit", 1)
    assert run["result"] == pytest.approx({"m": 1.18, "c": 0.08, "error": 0.74**2 + 0.56**2 + 1.38**2})
    assert traced(capsys, *by_hand, "--last") == {name: part for name, part in run.items() if name != "steps"}


def test_csv(capsys, by_hand):
    rows = list(csv.DictReader(output(capsys, "trace", *by_hand, "--format", "csv").splitlines()))
    assert [(row["step"], row["dm"], row["m"]) for row in rows] == [
        ("1", "", ""),
        ("2", "-18.0", ""),
        ("3", "", "1.18"),
    ]
    (last,) = csv.DictReader(output(capsys, "trace", *by_hand, "--format", "csv", "--last").splitlines())
    assert (last["status"], last["m"]) == ("limit", "1.18")


def test_a_class_called_like_a_formula_stays_text_in_csv(capsys, tmp_path):
    (tmp_path / "t.csv").write_text("x,y,class\n0,1,=1+1\n1,0,@b\n")
    text = output(capsys, "trace", "perceptron", "--data", tmp_path / "t.csv", "--format", "csv")
    assert "=1+1" in text
    assert not [cell for row in csv.reader(text.splitlines()) for cell in row if cell.startswith(("=", "@"))]


def test_table(capsys, by_hand):
    text = output(capsys, "trace", *by_hand)
    assert "3 rows used, 1 dropped" in text
    assert "The gradient is −18 for m and −8 for c." in text
    assert text.endswith("Result: m = 1.18, c = 0.08, error = 2.7656\n")


def test_the_seed_alone_decides_the_draws(capsys):
    runs = [traced(capsys, "sgd", "--iterations", 20, *seed)["steps"] for seed in ((), (), ("--seed", 99))]
    assert runs[0] == runs[1] != runs[2]


def test_list(capsys):
    listing, text = json.loads(output(capsys, "list", "--format", "json")), output(capsys, "list")
    assert [lesson["name"] for lesson in listing["lessons"]] == list(LESSONS)
    assert all(lesson["presets"] and lesson["parameters"] for lesson in listing["lessons"])
    assert all(lesson["about"].count(".") == 2 for lesson in listing["lessons"])
    descent = next(lesson for lesson in listing["lessons"] if lesson["name"] == "gradient-descent")
    assert "learning rate" in descent["terms"]["η"] and len(descent["guide"]) >= 5
    assert {"data", "surface"} < set(descent["plots"])
    assert {"iris", "noisy-line"} <= {entry["name"] for entry in listing["data"]}
    assert all(entry["title"] in text for entry in (*listing["lessons"], *listing["data"]))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("trace svm", "no lesson called svm"),
        ("trace kmeans --preset nope", "no preset called nope"),
        ("trace kmeans --data nope", "no file or data set called nope"),
        ("trace kmeans --data nope.csv", "no such file"),
        ("trace kmeans --data iris --column height", "no column 'height'"),
        ("trace kmeans --column 1", "need --data"),
        ("trace kmeans --set eta=1", "no setting called eta"),
        ("trace kmeans --set k", "NAME=VALUE"),
        ("trace kmeans --data iris --set n=5", "Only synthetic data"),
        ("trace kmeans --seed 1.5", "seed must be a whole number"),
        ("trace bayes-rule --data iris", "takes no data"),
        ("open --speed 0", "--speed must be"),
        ("open kmeans --set k=0", "k must be at least 1"),
    ],
)
def test_bad_input_exits_2_and_names_the_cause(capsys, arguments, cause):
    assert cause in refusal(capsys, *arguments.split())


def test_a_bad_option_exits_2(capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["trace", "sgd", "--iterations", "-1"])
    assert "whole number" in capsys.readouterr().err


def test_trace_and_list_never_import_qt():
    script = """
import sys
from viz.cli import main
from viz.lessons.registry import LESSONS
codes = [main(["list"]), main(["trace", "kmeans", "--data", "iris"])]
codes += [main(["trace", lesson, "--iterations", "1"]) for lesson in LESSONS]
assert not any(codes)
assert not {"PyQt6", "pyqtgraph"} & set(sys.modules)
"""
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, check=False).stderr == b""


@pytest.fixture
def no_desktop(monkeypatch):
    monkeypatch.setattr(startup, "sys", SimpleNamespace(platform="linux"))
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(startup, "_loads", lambda library: True)
    monkeypatch.setattr(startup, "_display_answers", lambda: False)


def test_with_no_display_it_says_what_works_without_one(capsys, no_desktop, monkeypatch):
    assert "no display" in (message := refusal(capsys))
    assert "steplab trace" in message
    monkeypatch.setenv("DISPLAY", ":5")
    assert "The display :5 does not answer" in refusal(capsys, "open")


def test_a_missing_library_is_named_by_its_package(capsys, no_desktop, monkeypatch):
    monkeypatch.setattr(startup, "_loads", lambda library: "cursor" not in library)
    assert refusal(capsys).endswith("sudo apt install libxcb-cursor0\n")


def test_advice_that_is_a_list_is_quoted_for_the_shell(capsys):
    run = "trace", "mixture", "--preset", "collapse", "--last"
    advice = output(capsys, *run).split("Try: ")[1].splitlines()[0]
    assert '--set "means=[' in advice
    assert "collapsed" not in output(capsys, *run, *shlex.split(advice))


def test_a_diverged_result_has_no_more_than_seven_digits(capsys):
    result = output(capsys, "trace", "logistic-regression", "--set", "eta=1e30", "--last").split("Result: ")[1]
    assert result.startswith("w = [8.964714×10²⁸, 8.113632×10²⁹]")


@pytest.mark.parametrize("lesson", ["logistic-regression", "network"])
def test_a_classifier_learns_from_every_measurement(capsys, tmp_path, lesson):
    X = np.random.RandomState(0).normal(size=(80, 3)).round(2)
    path = tmp_path / "patients.csv"
    path.write_text("age,height,glucose,ill\n" + "".join(f"{a},{b},{c},{'yes' if c > 0 else 'no'}\n" for a, b, c in X))
    assert traced(capsys, lesson, "--data", path, "--iterations", 300, "--last")["result"]["accuracy"] > 0.95


def test_a_classifier_takes_a_column_of_0_and_1_as_an_input(capsys, tmp_path):
    X = np.random.RandomState(0).normal(size=(60, 2)).round(2)
    rows = [f"{a},{b},{row % 2},{'yes' if row % 2 else 'no'}\n" for row, (a, b) in enumerate(X)]
    (path := tmp_path / "patients.csv").write_text("age,height,smoker,outcome\n" + "".join(rows))
    assert traced(capsys, "logistic-regression", "--data", path, "--iterations", 50)["result"]["accuracy"] == 1


def test_an_input_in_words_is_not_left_out_unseen(capsys, tmp_path):
    rows = [f"{20 + row * 7 % 31},{'yes' if row % 3 else 'no'},{row * 13.5}\n" for row in range(30)]
    (path := tmp_path / "costs.csv").write_text("age,smoker,price\n" + "".join(rows))
    assert "Not used, being in words: 'smoker'" in output(
        capsys, "trace", "multiple-regression", "--data", path, "--last"
    )
