"""Copies and exercises that a release handed out still run. Each is kept as `steplab code` printed it."""

import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

from viz.cli import main

COPIES = Path(__file__).parent / "released"
ANSWERS = {
    "exercise-perceptron-update": ["w + eta * y[i] * X[i]", "b + eta * y[i]"],
    "exercise-batch-perceptron": ["-(y * wrong) @ X", "-(y * wrong).sum()"],
    "exercise-gradient": ["-2 * np.dot(x, r)", "-2 * r.sum()"],
    "exercise-kmeans-move": ["X[labels == j].mean(axis=0)"],
}


@pytest.mark.parametrize("path", sorted(COPIES.glob("*.txt")), ids=lambda path: path.stem)
def test_a_released_copy_gets_the_built_in_result(path, tmp_path, capsys):
    text = path.read_text(encoding="utf-8")
    for answer in ANSWERS.get(path.stem, ()):
        text = text.replace("= ...", f"= {answer}", 1)
    (tmp_path / "mine.py").write_text(text, encoding="utf-8")
    options = shlex.split(re.search(r"^# steplab open (.*) --code", text, re.MULTILINE)[1])

    def traced(*extra):
        assert main(["trace", *options, "--iterations", "300", "--last", "--format", "json", *extra]) == 0
        return json.loads(capsys.readouterr().out)

    built_in, copy = traced(), traced("--code", str(tmp_path / "mine.py"))
    for name in ("status", "iterations"):
        assert copy["outcome"][name] == built_in["outcome"][name]
    assert copy["result"].keys() == built_in["result"].keys()
    # Factor analysis's copy stops just short of a last, tiny acceleration that the built-in code takes.
    share = 1e-5 if path.stem == "factor-analysis" else 1e-6
    for name, value in built_in["result"].items():
        assert np.array(copy["result"][name]) == pytest.approx(np.array(value), rel=share), name
