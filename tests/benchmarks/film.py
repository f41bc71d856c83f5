"""GIF and MP4 export against matplotlib's FuncAnimation: python -m tests.benchmarks.film

Both save the same steps of gradient descent at the same size, with three plots and a caption. matplotlib is given
its frames ready made and only moves its artists, and its ffmpeg has the same settings. steplab's time includes the run.
"""

import tempfile
from pathlib import Path
from time import perf_counter

import numpy as np
from matplotlib import animation
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PyQt6.QtWidgets import QApplication

from viz.export.drawing import Look
from viz.export.film import TICKS_PER_SECOND, Cut, Reel, write_film
from viz.export.formats import FILM_SIZE
from viz.export.mp4 import ENCODING
from viz.export.runs import timelines_of
from viz.runs.explaining import sentence_of
from viz.runs.presets import preset_named

CUT = Cut(most_frames=120, frames_per_second=TICKS_PER_SECOND)
_application = None


def _timelines():
    return timelines_of(preset_named("gradient-descent").setups[:1])


def _save_with_steplab(path):
    write_film(path, _timelines(), preset_named("gradient-descent").setups[:1], Look(FILM_SIZE), CUT)


def _save_with_matplotlib(path, frames, writer):
    lesson, whole = frames[0].program, frames[-1].history
    x, y = lesson.data.values.T
    figure = Figure(figsize=np.divide(FILM_SIZE, 100), dpi=100)
    FigureCanvasAgg(figure)
    axes = figure.subplot_mosaic("ab;ab;cc", gridspec_kw={"hspace": 0.7, "bottom": 0.14})
    ends = np.array([x.min(), x.max()])
    axes["a"].scatter(x, y)
    axes["a"].set(title="Data and line", xlabel="x", ylabel="y", ylim=(y.min() - 5, y.max() + 1))
    (line,), (residuals,) = axes["a"].plot([], [], label="fit"), axes["a"].plot([], [], label="residual")
    ms, cs = np.meshgrid(*(np.linspace(whole[name].min() - 2, whole[name].max() + 2, 60) for name in "mc"))
    axes["b"].contourf(ms, cs, np.sqrt(lesson.problem.raw_surface.at(ms, cs)), 12, cmap="Blues_r")
    axes["b"].set(title="Error surface", xlabel="slope m", ylabel="intercept c")
    (trail,), (here,) = axes["b"].plot([], []), axes["b"].plot([], [], "o", label="(m, c)")
    axes["c"].set(title="Error", xlabel="iteration", xlim=(0, whole["iteration"][-1]), ylim=(0, whole["error"].max()))
    (curve,) = axes["c"].plot([], [], label="E")
    for each in axes.values():
        each.legend(loc="upper left")
    heading, caption = figure.text(0.02, 0.95, "", size=14), figure.text(0.02, 0.03, "", size=12)

    def show(frame):
        m, c, history = frame.measures["m"], frame.measures["c"], frame.history
        line.set_data(ends, m * ends + c)
        residuals.set_data(x.repeat(3), np.column_stack([y, m * x + c, y * np.nan]).ravel())
        trail.set_data(history["m"], history["c"])
        here.set_data([m], [c])
        curve.set_data(history["iteration"], history["error"])
        heading.set_text(f"Gradient descent, iteration {frame.iteration}")
        caption.set_text(sentence_of(frame))

    animation.FuncAnimation(figure, show, frames, cache_frame_data=False).save(path, writer)


def _seconds(work, *arguments):
    began = perf_counter()
    work(*arguments)
    return perf_counter() - began


def measure() -> list[tuple[str, str, str]]:
    global _application
    _application = QApplication.instance() or QApplication(["benchmark", "-platform", "offscreen"])
    reel = Reel(_timelines(), CUT)
    frames = [reel.frames_at(step)[0] for step in reel.steps]
    settings = [word for name, value in ENCODING.items() for word in (f"-{name}", value)]
    writers = {
        "gif": animation.PillowWriter(TICKS_PER_SECOND),
        "mp4": animation.FFMpegWriter(TICKS_PER_SECOND, extra_args=[*settings, "-pix_fmt", "yuv420p"]),
    }
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        for form, writer in writers.items():
            path = Path(folder) / f"film.{form}"
            ours = _seconds(_save_with_steplab, path)
            measured = f"{ours:.2f} s; matplotlib needs ffmpeg, which is not installed"
            if writer.isAvailable():
                theirs = _seconds(_save_with_matplotlib, path, frames, writer)
                measured = f"{theirs / ours:.1f}× ({ours:.2f} s against {theirs:.2f} s)"
            work = "{} of {} frames at {}×{}".format(form.upper(), len(frames), *FILM_SIZE)
            rows.append((work, "3× as fast as FuncAnimation", measured))
    return rows


if __name__ == "__main__":
    for row in measure():
        print(" | ".join(row))
