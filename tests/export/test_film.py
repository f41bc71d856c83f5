import tracemalloc
from dataclasses import replace

import av
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.export.reading import gif_frames, pixels
from tests.setups import preset
from viz.engine.errors import Cancelled, InputError
from viz.engine.setup import Code
from viz.export.drawing import Look
from viz.export.film import Cut, Reel, spread, write_film
from viz.export.formats import Size
from viz.export.gif import write_gif
from viz.export.page import Page
from viz.export.runs import timelines_of
from viz.lessons.registry import LESSONS
from viz.runs.setups import program_of
from viz.student.source import copy_of

LOOK = Look(Size(640, 400))


def descent(limit=None):
    return timelines_of([preset("gradient-descent")], limit)


def painted(timelines):
    frames = [[frame] for frame in timelines[0].frames()]
    page = Page(LOOK, [preset("gradient-descent")], frames)
    return [pixels(page.image(each)) for each in frames]


def test_a_gif_shows_every_step_and_holds_the_ending(qapp, tmp_path):
    filmed = write_film(tmp_path / "a.gif", descent(2), [preset("gradient-descent")], LOOK, Cut(frames_per_second=2))
    frames = gif_frames(tmp_path / "a.gif")
    assert [milliseconds for _, milliseconds in frames] == [1000, 500, 500, 500, 500, 500, 3000]
    assert filmed == (7, 7, 6.5)
    for (shown, _), wanted in zip(frames, painted(descent(2)), strict=True):
        assert np.abs(shown - wanted).max() < 40
        assert (shown == wanted).all(axis=2).mean() > 0.85


def test_an_mp4_has_the_right_length_and_colours(qapp, tmp_path):
    write_film(tmp_path / "a.mp4", descent(2), [preset("gradient-descent")], LOOK, Cut(frames_per_second=2))
    with av.open(str(tmp_path / "a.mp4")) as film:
        assert (film.duration, film.streams[0].codec_context.pix_fmt) == (6_500_000, "yuv420p")
        frames = [frame.to_ndarray(format="rgb24") for frame in film.decode()]
    wanted = painted(descent(2))
    nearest = [np.argmin([np.abs(frames[tick] - each).mean() for each in wanted]) for tick in range(5, 40, 5)]
    assert nearest == list(range(7))
    assert np.abs(frames[-1] - wanted[-1]).mean() < 3


def test_an_odd_size_is_made_even_for_mp4(export):
    with av.open(str(export("a.mp4", "kmeans", "--iterations", 1, "--size", "641x401"))) as film:
        assert (film.streams[0].codec_context.width, film.streams[0].codec_context.height) == (640, 400)


def test_a_gif_may_repeat_a_frame_or_meet_a_new_colour(tmp_path):
    grey, paler = (np.full((4, 4), colour, np.uint32) for colour in (0xFF808080, 0xFF828282))
    write_gif(tmp_path / "a.gif", [(grey, 1), (grey, 2), (paler, 1)], 10, [grey])
    assert [(set(shown.flat), time) for shown, time in gif_frames(tmp_path / "a.gif")] == [
        ({128}, 100), ({128}, 200), ({128}, 100)
    ]  # fmt: skip


@pytest.mark.parametrize("lesson", LESSONS)
def test_every_lesson_can_be_filmed(qapp, tmp_path, lesson):
    filmed = write_film(
        tmp_path / "a.gif", timelines_of([preset(lesson)], 20), [preset(lesson)], LOOK, Cut(most_frames=5)
    )
    assert 1 < len(gif_frames(tmp_path / "a.gif")) == filmed.frames <= 5


@given(st.integers(1, 10**7), st.integers(2, 500))
def test_sampling_keeps_both_ends_and_repeats_nothing(count, most):
    chosen = spread(count, most)
    assert (chosen[0], chosen[-1], len(chosen)) == (0, count - 1, min(count, most))
    assert chosen == sorted(set(chosen))


def test_a_long_run_starts_step_by_step_and_then_shows_whole_iterations():
    reel = Reel(timelines_of([preset("sgd")], 2000), Cut(most_frames=100))
    assert (len(set(reel.steps)), reel.steps[:4], reel.steps[-1]) == (100, [0, 1, 2, 3], 6000)
    assert {reel.frames_at(step)[0].phase for step in reel.steps[50:]} == {"update"}


def test_a_range_runs_between_the_ends_of_two_iterations():
    assert Reel(descent(), Cut(2, 4)).steps == list(range(6, 13))
    with pytest.raises(InputError, match="iteration 9"):
        Reel(descent(3), Cut(9))


def test_compared_runs_are_filmed_until_the_last_has_ended():
    reel = Reel(timelines_of([preset("gradient-descent", eta=eta) for eta in (5, 0.02)]), Cut())
    assert [frame.outcome.status for frame in reel.frames_at(reel.steps[-1])] == ["diverged", "converged"]


def test_a_run_played_past_its_limit_is_filmed_that_far():
    assert Reel(timelines_of([preset("sgd", limit=5)], played=12), Cut()).steps[-1] == 36


@pytest.mark.parametrize("form", ["gif", "mp4"])
def test_cancelling_leaves_the_old_file(qapp, tmp_path, form):
    path = tmp_path / f"a.{form}"
    path.write_text("old")

    def progress(share):
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        write_film(path, descent(3), [preset("gradient-descent")], LOOK, Cut(), progress)
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("form", ["gif", "mp4"])
def test_memory_does_not_grow_with_the_frames(qapp, tmp_path, form):
    held = []
    tracemalloc.start()
    try:
        write_film(
            tmp_path / f"a.{form}", descent(12), [preset("gradient-descent")], LOOK, Cut(frames_per_second=10),
            lambda share: held.append(tracemalloc.get_traced_memory()[0]),
        )  # fmt: skip
    finally:
        tracemalloc.stop()
    assert held[-2] - held[-32] < 3 * 4 * 640 * 400


def test_a_film_of_a_students_code_keeps_no_room_for_working():
    setup, wide = preset("gradient-descent"), Look(Size(1280, 720))
    setups = [replace(setup, code=Code("mine.py", copy_of(program_of(setup))))]
    frames = [timelines_of(setups, 1)[0].finish()]
    assert np.array_equal(pixels(Page(wide, setups, [frames]).image(frames)), pixels(Page(wide, setups).image(frames)))
