from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from tests.export.reading import pdf_pages, pdf_pixels, pixels, squeezed, svg_text
from tests.setups import preset
from viz.engine.dataset import Dataset
from viz.engine.setup import Setup
from viz.export.drawing import Look
from viz.export.formats import Size
from viz.export.page import Page
from viz.export.pictures import write_picture
from viz.files.demos import DemoView
from viz.lessons.registry import LESSONS
from viz.runs.explaining import sentence_of
from viz.runs.setups import timeline_of

SIZE = Size(1280, 720)


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_gives_the_same_page_in_each_format(qapp, tmp_path, lesson):
    frame = timeline_of(preset(lesson)).frame(3)
    for form in ("png", "svg", "pdf"):
        write_picture(tmp_path / f"step.{form}", [frame], [preset(lesson)], Look(SIZE))
    sentence = squeezed(sentence_of(frame))
    assert sentence in squeezed("".join(svg_text(tmp_path / "step.svg")))
    assert squeezed(LESSONS[lesson].title) in pdf_pages(tmp_path / "step.pdf")[0]
    with Image.open(tmp_path / "step.png") as png:
        assert np.abs(pdf_pixels(tmp_path / "step.pdf", SIZE) - np.asarray(png)).mean() < 6


def test_the_command_shows_the_last_step_and_its_ending_as_vectors(export):
    last = timeline_of(preset("kmeans")).finish()
    pdf, svg = export("k.pdf", "kmeans"), export("k.svg", "kmeans")
    assert squeezed(last.outcome.message) in pdf_pages(pdf)[0]
    assert b"/Subtype /Image" not in pdf.read_bytes()
    assert "<image" not in svg.read_text(encoding="utf-8")


def test_formulas_have_no_outlines_and_text_has_a_fallback_font(export):
    svg = export("g.svg", "gradient-descent", "--iterations", 1)
    tree = ElementTree.parse(svg)
    assert not [g for g in tree.findall(".//{*}g") if g.get("stroke") == "#000000" and g.find("{*}path") is not None]
    assert all(text.get("font-family").endswith("serif") for text in tree.findall(".//{*}text"))


def test_each_piece_of_a_line_is_held_to_end_where_the_next_begins(export):
    root = ElementTree.parse(export("a.svg", "perceptron", "--iterations", 3))
    gaps = [
        float(later.get("x")) - float(piece.get("x")) - float(piece.get("textLength"))
        for group in root.iterfind(".//{*}g")
        for piece, later in pairwise(group.findall("{*}text"))
        if piece.get("y") == later.get("y") and piece.get("textLength") and piece.text.endswith(" ")
    ]
    assert len(gaps) > 5 and np.abs(gaps).max() < 1


def test_size_and_theme(export):
    with Image.open(export("a.PNG", "sgd", "--iterations", 3, "--size", "801x601", "--theme", "dark")) as png:
        assert png.size == (801, 601)
        assert png.getpixel((800, 600)) == (0x11, 0x15, 0x1C)


def test_users_text_stays_text(qapp, tmp_path):
    names = '<b>R&D</b> "x"', "$y^2$ \x01]]>"
    data = Dataset("<i>mine</i>", names, np.array([[0.0, 1], [1, 2], [2, 2]]))
    setup = Setup("gradient-descent", data)
    write_picture(tmp_path / "a.svg", [timeline_of(setup).frame(1)], [setup], Look())
    assert {names[0], "$y^2$ ]]>", "<i>mine</i>, 3 points"} <= set(svg_text(tmp_path / "a.svg"))


def test_real_data_keeps_its_credit(export):
    assert "Fisher" in pdf_pages(export("i.pdf", "kmeans", "--data", "iris"))[0]


def test_compared_runs_share_the_page(qapp, tmp_path):
    setups = [preset("gradient-descent", eta=eta) for eta in (0.02, 5)]
    frames = [timeline_of(setup).finish() for setup in setups]
    write_picture(tmp_path / "a.svg", frames, setups, Look())
    text = squeezed("".join(svg_text(tmp_path / "a.svg")))
    assert "A:η=0.02—Converged." in text
    assert "B:η=5—Diverged." in text


def test_a_zoomed_and_maximised_plot(qapp, tmp_path):
    look = Look(view=DemoView(maximised="data", zooms={"data": (100, 110, 200, 210)}))
    write_picture(
        tmp_path / "a.svg", [timeline_of(preset("gradient-descent")).frame(1)], [preset("gradient-descent")], look
    )
    text = svg_text(tmp_path / "a.svg")
    assert {"Data and line", "104", "204"} <= set(text)
    assert "Error surface" not in text


def test_a_tilted_surface_is_the_same_in_each_format_and_its_words_are_text(qapp, tmp_path):
    frame, look = timeline_of(preset("gradient-descent")).frame(5), Look(SIZE, view=DemoView(cameras={"surface": None}))
    for form in ("png", "svg", "pdf"):
        write_picture(tmp_path / f"a.{form}", [frame], [preset("gradient-descent")], look)
    assert {"error E", "slope m", "tangent plane"} <= set(svg_text(tmp_path / "a.svg"))
    with Image.open(tmp_path / "a.png") as png:
        assert np.abs(pdf_pixels(tmp_path / "a.pdf", SIZE) - np.asarray(png)).mean() < 6


def test_another_thread_paints_the_same_page(qapp):
    def paint():
        setup = preset("kmeans", n=2000)
        return pixels(Page(Look(SIZE), [setup]).image([timeline_of(setup).frame(3)]))

    with ThreadPoolExecutor(1) as pool:
        elsewhere = pool.submit(paint)
        assert np.array_equal(paint(), elsewhere.result())


def test_a_line_of_no_length_leaves_no_fault_in_a_pdf(export):
    assert pdf_pages(export("a.pdf", "inner-product", "--preset", "right-angle"))  # which fails on any warning
