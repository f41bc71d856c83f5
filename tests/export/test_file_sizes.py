"""The cases that came out largest, of every lesson and preset with up to a million points."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from tests.export.reading import pdf_pages, pdf_pixels, svg_text
from tests.setups import preset
from viz.canvas.paint.merging import MOST_ASTRAY, merged
from viz.engine.setup import Synthetic
from viz.export import detail, pictures
from viz.export.class_list import MOST_SHEETS
from viz.export.drawing import Look
from viz.export.formats import Size
from viz.export.pictures import write_picture
from viz.export.worksheet import write_class_set, write_worksheet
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


@pytest.mark.parametrize(("lesson", "plot"), [("kmeans", "clusters"), ("perceptron", ""), ("logistic-regression", "")])
def test_a_crowd_is_as_strong_in_a_pdf_as_in_a_png(qapp, tmp_path, lesson, plot):
    setups = [replace(preset(lesson), data=Synthetic("two-blobs", 6000, 1.0))]
    look = Look(Size(1280, 720), plot=plot)
    with Image.open(written(tmp_path / "a.png", setups, look)) as png:
        error = pdf_pixels(written(tmp_path / "a.pdf", setups, look), look.size) - np.asarray(png)
    assert np.abs(error.reshape(18, 40, 32, 40, 3).mean(axis=(1, 3))).max() < 25


@pytest.mark.parametrize("lesson", ["gradient-descent", "network"])
def test_packing_a_pdf_changes_neither_its_look_nor_its_text(qapp, tmp_path, monkeypatch, lesson):
    write_worksheet(small := tmp_path / "small.pdf", lesson, 1)
    monkeypatch.setattr(pictures, "packed", lambda pdf: pdf)
    write_worksheet(plain := tmp_path / "plain.pdf", lesson, 1)
    assert pdf_pages(small) == pdf_pages(plain)
    assert np.abs(pdf_pixels(small, (1190, 1684)) - pdf_pixels(plain, (1190, 1684))).mean() < 0.2


@pytest.mark.parametrize("lesson", ["multiple-regression", "kmeans", "mixture"])
def test_the_largest_class_set_would_be_under_3_mb(qapp, tmp_path, lesson):
    """These have the fullest pages."""

    def sizes(count):
        write_class_set(tmp_path / "w.pdf", lesson, range(1, count + 1))
        return np.array([(tmp_path / name).stat().st_size for name in ("w.pdf", "w-answers.pdf")])

    few, more = sizes(4), sizes(8)
    assert (more + (more - few) / 4 * (MOST_SHEETS - 8)).max() < 3_000_000


def test_merged_lines_keep_to_their_curve():
    circle = 100 * np.exp(2j * np.pi * np.arange(1000) / 1000)
    pieces = np.column_stack([circle, np.roll(circle, 1)])
    pieces[::3] = pieces[::3, ::-1]
    lines = merged(np.random.default_rng(0).permutation(pieces).view(np.float64)).view(np.complex128)
    assert len(lines) < 150
    assert np.abs(lines.mean(axis=1)).min() > 100 - MOST_ASTRAY
    assert np.abs(np.angle(lines[:, 0] / lines[:, 1])).sum() == pytest.approx(2 * np.pi, abs=1e-3)
