"""No step of the unsupervised lessons shows rounding, or a sum too long for a pencil."""

import re
from itertools import product

import numpy as np
import pytest

from tests.screen import meaningless_numbers, words_of
from tests.setups import preset, table
from viz.engine.setup import Setup
from viz.runs.plots import plots_of
from viz.runs.presets import presets_of
from viz.runs.setups import timeline_of

CROSS = table([[2, 0], [-2, 0], [0, 1], [0, -1]])
GRID = table(list(product([0.1, 0.2, 0.3], [-0.7, 0.1, 0.6])))
REPEATS = table([[0.1, 0.7]] * 3 + [[0.7, 0.1]] * 3)
SETUPS = {
    f"{lesson}-{name}": entry.setups[0]
    for lesson in ("pca", "factor-analysis", "kmeans")
    for name, entry in presets_of(lesson).items()
} | {
    "pca-standardised": preset("pca", "iris", standardise=True),
    "pca-cross": Setup("pca", CROSS),
    "pca-grid": Setup("pca", GRID),
    "pca-line": Setup("pca", REPEATS),
    "factor-analysis-grid": Setup("factor-analysis", GRID),
    "kmeans-one": preset("kmeans", k=1, standardise=True),
    "kmeans-repeats": Setup("kmeans", REPEATS, {"k": 2}),
}


@pytest.mark.parametrize("name", SETUPS)
def test_every_number_means_something(name):
    for frame in timeline_of(SETUPS[name]).frames():
        assert not meaningless_numbers(frame), frame.step
    for value in frame.program.result(frame).values():
        assert not (np.abs(value)[np.asarray(value) != 0] < 1e-8).any()


@pytest.mark.parametrize(
    ("setup", "figure"),
    [
        (preset("pca", standardise=True), "variance along it"),
        (preset("factor-analysis"), "log-likelihood"),
        (preset("kmeans", standardise=True), "sum of squares"),
    ],
)
def test_a_figure_in_standardised_units_says_so(qapp, setup, figure):
    frames = list(timeline_of(setup).frames())
    claims = [text for frame in frames for text in words_of(frame) if figure in text and re.search(r"\d", text)]
    assert claims
    assert all("standardised units" in text for text in claims)
    assert plots_of(frames[-1:])[-1].y.label == "standardised units"
