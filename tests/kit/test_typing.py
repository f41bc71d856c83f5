"""The type checker catches a slip in a lesson."""

import re
from pathlib import Path

from mypy import api

SLIPS = """
from viz.engine.frame import Frame
from viz.lessons.kmeans.model import KMeans

def draw(frame: Frame[KMeans]) -> None:
    lesson = frame.program
    print(lesson.units, frame.start.centres, lesson.settings.init == "random")
    print(lesson.unitz)
    print(frame.start.centrez)
    print(lesson.settings["innit"])
    print(lesson.settings.innit)
    print(lesson.settings.init == "randm")
    print(frame.states[0].labels)
"""


def test_each_slip_fails_mypy(monkeypatch, tmp_path):
    monkeypatch.chdir(Path(__file__).parents[2])
    (tmp_path / "slips.py").write_text(SLIPS)
    report, _, _ = api.run([str(tmp_path / "slips.py")])
    assert [int(line) for line in re.findall(r"slips\.py:(\d+): error", report)] == list(range(8, 14))
