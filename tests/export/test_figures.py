from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

from tests.export.reading import gif_frames, pdf_pixels, squeezed, svg_text
from tests.setups import preset
from viz.engine.setup import Edit
from viz.export.drawing import Look
from viz.export.figure import plots_by_key
from viz.export.formats import Size
from viz.export.pictures import write_picture
from viz.files.demos import DemoView
from viz.lessons.registry import LESSONS
from viz.runs.setups import timeline_of


def words_of(tmp_path, setups, look, step=3):
    write_picture(tmp_path / "a.svg", [timeline_of(setup).frame(step) for setup in setups], setups, look)
    return squeezed("".join(svg_text(tmp_path / "a.svg")))


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_plot_can_stand_alone(qapp, tmp_path, lesson):
    setup = preset(lesson)
    frame = timeline_of(setup).frame(3)
    for key, (plot,) in plots_by_key([frame], [setup]).items():
        write_picture(tmp_path / "a.svg", [frame], [setup], Look(plot=key))
        text = svg_text(tmp_path / "a.svg")
        assert squeezed("".join(text)).startswith(squeezed(plot.title))
        assert not any(words.startswith(("Settings", "Data:", "Iteration 1 ·")) for words in text)
        assert not any(verb in words.lower() for words in text for verb in ("click", "drag"))


@pytest.mark.parametrize("size", ["640x360", "1920x1080", "3840x2160"])
def test_on_a_slide_its_type_is_14_points_or_more_whatever_its_pixels(export, size):
    root = ElementTree.parse(export("a.svg", "sgd", "--plot", "data", "--iterations", 1, "--size", size)).getroot()
    points_each = 540 / float(root.get("viewBox").split()[3])  # a slide is 7.5 inches high
    sizes = [points_each * float(text.get("font-size")) for text in root.findall(".//{*}text")]
    assert 14 <= min(sizes) <= max(sizes) <= 24


def test_a_tilted_plot_is_the_same_as_png_and_pdf(qapp, tmp_path):
    setup, size = preset("gradient-descent"), Size(1440, 810)
    look = Look(size, dark=True, view=DemoView(cameras={"surface": None}), plot="surface")
    assert "tangentplane" in words_of(tmp_path, [setup], look, step=5)
    for form in ("png", "pdf"):
        write_picture(tmp_path / f"a.{form}", [timeline_of(setup).frame(5)], [setup], look)
    with Image.open(tmp_path / "a.png") as png:
        assert (png.size, png.getpixel((0, 0))) == (size, (0x1B, 0x20, 0x2B))
        assert np.abs(pdf_pixels(tmp_path / "a.pdf", size) - np.asarray(png)).mean() < 6
        assert "learning rate η = 0.01" in png.text["Description"]


@pytest.mark.parametrize("key", ["clusters", "series-inertia"])
def test_compared_runs_are_all_there(qapp, tmp_path, key):
    words = words_of(tmp_path, [preset("kmeans", k=2), preset("kmeans", k=4)], Look(plot=key))
    assert "A:k=2" in words and "B:k=4" in words


def test_a_film_of_one_plot(export):
    frames = gif_frames(export("a.gif", "kmeans", "--plot", "clusters", "--iterations", 1, "--size", "500x500"))
    assert [pixels.shape for pixels, _ in frames] == [(500, 500, 3)] * 4
    assert not np.array_equal(frames[1][0], frames[2][0])


def test_a_film_of_one_plot_says_how_far_the_run_has_got(export):
    frames = gif_frames(export("a.gif", "kmeans", "--plot", "by-k", "--iterations", 1, "--size", "720x405"))
    assert len({pixels[-24:].tobytes() for pixels, _ in frames}) == 4


def test_a_page_states_what_made_it(qapp, tmp_path):
    setup = preset("sgd", n=12, data_seed=2024123456, eta=0.0123456, decay=0.5)
    setup = replace(setup, seed="s1234567", edits=(Edit(2, {"eta": 0.002}),))
    words = words_of(tmp_path, [setup], Look())
    stated = "12 points", "data seed = 2024123456", "η = 0.0123456", "= 0.5", "seed = s1234567", "batch size = 1"
    assert [each for each in stated if squeezed(each) not in words] == []
    assert squeezed("After iteration 1: learning rate η = 0.002") in words


def test_a_page_states_what_compared_runs_share_once(qapp, tmp_path):
    words = words_of(tmp_path, [preset("sgd", eta=0.03), preset("sgd", eta=0.03, optimiser="adam")], Look())
    assert words.count("learningrateη=0.03") == 1
    assert squeezed("Run A: optimiser = plain. Run B: optimiser = adam.") in words
