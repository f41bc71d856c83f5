import json
import subprocess
import sys
from dataclasses import replace

import pytest

from viz.cli import main
from viz.engine.setup import Code
from viz.files.demos import Demo, Lecture
from viz.runs.presets import preset_named
from viz.runs.replay import save_lecture
from viz.runs.setups import program_of, timeline_of
from viz.student.source import copy_of

LINE = preset_named("gradient-descent").setups[0]
EDITED = LINE.with_edit(3, {"m": 9.0})


@pytest.fixture
def lecture(tmp_path):
    path = tmp_path / "week 1.steplab"
    save_lecture(path, Lecture((Demo(preset_named("kmeans").setups), Demo((EDITED,)))))
    return path


def traced(capsys, *arguments):
    assert main(["trace", *map(str, arguments), "--format", "json", "--last", "--iterations", "4"]) == 0
    return json.loads(capsys.readouterr().out)


def slope(setup):
    frame = timeline_of(setup, 4).finish()
    return frame.program.result(frame)["m"]


def test_trace_takes_the_first_demo_or_the_one_named(lecture, capsys):
    assert traced(capsys, lecture) == traced(capsys, "kmeans")
    assert traced(capsys, lecture, "--demo", 2)["result"]["m"] == slope(EDITED) != slope(LINE)


def test_options_apply_on_top_and_edits_stay_while_the_data_does(lecture, capsys):
    slower = replace(EDITED, settings={**EDITED.settings, "eta": 0.002})
    assert traced(capsys, lecture, "--demo", 2, "--set", "eta=0.002")["result"]["m"] == slope(slower)
    assert traced(capsys, lecture, "--demo", 2, "--set", "n=9") == traced(capsys, "gradient-descent", "--set", "n=9")


@pytest.mark.parametrize("command", ["trace", "open"])
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["FILE", "--demo", "3"], "no demo 3"),
        (["FILE", "--demo", "0"], "no demo 0"),
        (["FILE", "--preset", "lab"], "leave out --preset"),
        (["FILE", "--set", "k=0"], "k must be"),
        (["kmeans", "--demo", "1"], "needs a .steplab file"),
        (["missing.steplab"], "no such file"),
    ],
)
def test_bad_input_exits_2(lecture, capsys, command, arguments, cause):
    assert main([command, *(str(lecture) if word == "FILE" else word for word in arguments)]) == 2
    assert cause in capsys.readouterr().err


def test_a_departure_is_reported_and_the_run_goes_ahead(lecture, capsys):
    lecture.write_bytes(lecture.read_bytes().replace(b'"seed": 9', b'"seed": 10'))
    assert main(["trace", str(lecture), "--last"]) == 0
    assert "does not replay as it was saved" in capsys.readouterr().err


def test_carried_code_runs_only_with_the_flag(tmp_path, capsys):
    path, witness = tmp_path / "code.steplab", tmp_path / "ran"
    text = f"{copy_of(program_of(LINE))}\nopen({str(witness)!r}, 'w').close()\n"
    coded = replace(LINE, code=Code("mine.py", text))
    save_lecture(path, Lecture((Demo((coded,)), Demo((LINE, coded)))))
    for arguments in (["trace"], ["export", "--demo", "2", "--output", str(tmp_path / "a.csv")]):
        assert main([*arguments, str(path)]) == 2
        assert "--trust-code" in capsys.readouterr().err
    assert main(["code", str(path)]) == 0
    assert text in capsys.readouterr().out and not witness.exists()
    assert traced(capsys, path, "--trust-code")["result"]["m"] == slope(LINE)
    assert witness.exists()


def test_tracing_a_file_does_not_import_qt(lecture):
    script = "import sys; from viz.cli import main; sys.exit(main(sys.argv[1:]) or 'PyQt6' in sys.modules)"
    subprocess.run([sys.executable, "-c", script, "trace", lecture, "--last"], check=True, capture_output=True)
