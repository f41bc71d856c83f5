"""The cases that came out largest, of every lesson and preset with up to a million points."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from tests.export.reading import pdf_pixels, svg_text
from tests.setups import preset
from viz.export import detail
from viz.export.drawing import Look
from viz.export.formats import Size
from viz.export.pictures import write_picture
from viz.runs.setups import timeline_of


def written(path, setups, look):
    write_picture(path, [timeline_of(setup, 1).finish() for setup in setups], setups, look)
    return path


@pytest.mark.parametrize("form", ["svg", "pdf"])
@pytest.mark.parametrize(("lesson", "n", "runs"), [("network", 5000, 4), ("perceptron", 20_000, 1)])
def test_a_crowded_page_is_under_3_mb(qapp, tmp_path, form, lesson, n, runs):
    setups = [replace(preset(lesson, n=n), seed=seed) for seed in range(runs)]
    assert written(tmp_path / f"a.{form}", setups, Look(Size(7680, 7680))).stat().st_size < 3_000_000


def test_a_crowd_is_one_image(qapp, tmp_path):
    svg = written(tmp_path / "a.svg", [preset("sgd", n=5001)], Look(plot="data"))
    assert svg.read_text(encoding="utf-8").count("<image") == 1


def test_marks_that_become_an_image_stay_where_they_were_and_the_axes_stay_text(qapp, tmp_path, monkeypatch):
    setups, look = [preset("sgd", n=200)], Look(Size(720, 405), plot="data")
    as_vectors = written(tmp_path / "a.svg", setups, look).stat().st_size
    monkeypatch.setattr(detail, "MOST_BYTES", as_vectors)
    assert written(tmp_path / "a.svg", setups, look).stat().st_size < as_vectors
    assert {"Data and line", "x", "0"} <= set(svg_text(tmp_path / "a.svg"))
    monkeypatch.setattr(detail, "_OUTLINED", detail._SHARP_IMAGES[:1])
    monkeypatch.setattr(detail, "MOST_BYTES", 10**9)
    with Image.open(written(tmp_path / "a.png", setups, look)) as png:
        assert np.abs(pdf_pixels(written(tmp_path / "a.pdf", setups, look), look.size) - np.asarray(png)).mean() < 4


@pytest.mark.parametrize(
    ("sizes", "kept", "drawn"),
    [
        ((2, 2, 2, 2, 1), 2, 1),
        ((9, 1, 2, 2, 2), 1, 2),
        ((9, 8, 2, 1, 0), 2, 4),
        ((9, 8, 7, 6, 1), 1, 5),
        ((9, 8, 7, 6, 5), 9, 3),
    ],
)
def test_the_finest_file_that_fits_is_kept_and_a_hopeless_one_is_soon_given_up(monkeypatch, sizes, kept, drawn):
    monkeypatch.setattr(detail, "MOST_BYTES", 3)
    size_of, tried = dict(zip((*detail._OUTLINED, *detail._SHARP_IMAGES, detail._COARSEST), sizes, strict=True)), []
    file = detail.within_limit(lambda level: tried.append(level) or b"x" * size_of[level])
    assert (len(file), len(tried)) == (kept, drawn)
