"""Each feature's processor time at a usual size, and at ten and a hundred times it."""

import gc
import os
import warnings
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from datetime import date
from functools import partial
from io import StringIO
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from time import process_time

import numpy as np
import openpyxl
from PyQt6.QtCore import Qt
from PyQt6.QtTest import QTest
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.mixture import GaussianMixture
from sklearn.model_selection import cross_val_score

from algorithms.arrays import frozen
from algorithms.bases import polynomial
from algorithms.draws import stream
from tests.benchmarks.rig import APP, Rig, wait_until
from viz import cli
from viz.engine.dataset import Dataset
from viz.engine.frame import Position
from viz.engine.setup import Code, Setup
from viz.export.report import Report, write_report
from viz.files.demos import Demo, Lecture
from viz.files.demos.achievements import Achievements, Answer, Score
from viz.files.tables import read_table
from viz.lessons.registry import LESSONS
from viz.runs.explaining import sentence_of, working_of
from viz.runs.guides.terms import terms_in
from viz.runs.naming import run_names
from viz.runs.plots import plots_of
from viz.runs.presets import preset_named
from viz.runs.replay import open_lecture, save_lecture
from viz.runs.setups import program_of, timeline_of, with_values
from viz.runs.standing import Standing
from viz.runs.work import Work
from viz.student import recording
from viz.student.source import copy_of
from viz.window.features.pointing.hand import Hand

_folder = TemporaryDirectory()
FOLDER = Path(_folder.name)


def blobs(rows=1000, columns=2, classes=2):
    """Overlapping, so that no run ends early."""
    draws, labels = stream(77), np.arange(rows) % classes
    values = draws.standard_normal((rows, columns)) + draws.standard_normal((classes, columns))[labels] / columns**0.5
    names = tuple(f"column {place}" for place in range(columns))
    return Dataset("Blobs", names, frozen(np.asfortranarray(values)), frozen(labels), tuple("ABCDEFGHIJKL"[:classes]))


def cloud(rows=1000, columns=2):
    return replace(blobs(rows, columns, 3), labels=None, classes=())


def presets(count):
    """Each lesson's first, in turn."""
    return [preset_named(lesson).setups for lesson in islice(cycle(LESSONS), count)]


# Each of these prepares a job, and returns it to be timed.


def run(lesson, data=None, **settings):
    return compared([Setup(lesson, data, settings)])


def compared(setups):
    """From binding the data to the words and plots of the ending."""

    def job():
        frames = [timeline_of(setup).finish() for setup in setups]
        return plots_of(frames, run_names(setups)), sentence_of(frames[0]), working_of(frames[0])

    return job


def landscape(terms):
    waves = "".join(f"+sin({k}x+y)/{k + 1}" for k in range(1, terms))
    return run("landscapes", formula=f"x^2+y^2{waves}", map=True, eta=0.05)


def own_copy(lesson, data, iterations, **settings):
    setup = Setup(lesson, data, settings)
    timeline = partial(timeline_of, replace(setup, code=Code("mine.py", copy_of(program_of(setup)))), iterations)
    return lambda: (timeline().finish(), recording.stop())


def csv(rows, columns):
    data, path = cloud(rows, columns), FOLDER / "table.csv"
    np.savetxt(path, data.values, "%.5f", ",", header=",".join(data.columns), comments="")
    return partial(read_table, path)


def xlsx(rows):
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for cells in [["x", "y"], *cloud(rows).values.tolist()]:
        sheet.append(cells)
    book.save(FOLDER / "table.xlsx")
    return partial(read_table, FOLDER / "table.xlsx")


def export(output, *options):
    def job():
        with redirect_stdout(StringIO()), redirect_stderr(StringIO()):
            assert not cli.main(["export", *map(str, options), "--output", str(FOLDER / output)])

    return job


def lecture(demos):
    whole, path = Lecture(tuple(map(Demo, presets(demos)))), FOLDER / "lecture.steplab"
    return lambda: (save_lecture(path, whole), open_lecture(path))


def kept_work(rows):
    demo = Demo((Setup("logistic-regression", blobs(rows)),))

    def job():
        with TemporaryDirectory() as folder:
            work = Work(Path(folder))
            work.note(demo)
            work.store.flush()
            assert Work(Path(folder)).read("logistic-regression")
            save_lecture(FOLDER / "all.steplab", work.gatherer("logistic-regression")(True))

    return job


def report(cards):
    shown = [Demo(setups, position=Position(3, 1)) for setups in presets(cards)]
    answers = tuple((Answer("lab", f"Card {n}", "right", "Its words.", "Why?", "So."), d) for n, d in enumerate(shown))
    part = Standing("lab", "A lab", shown[0].setups[0].lesson, (cards, cards), (0, 0), Score(), True, {})
    whole = Report("A student", date.today(), [part], Achievements(answers=answers), {})
    return partial(write_report, FOLDER / "report.pdf", whole)


def terms(columns):
    data = blobs(20, columns)
    return lambda: list(terms_in(f"The loss falls as the weights of {', '.join(data.columns)} move.", "network", data))


def clicking(rig, demos, stops):
    places = tuple(Position(t, 1) for t in range(1, stops + 1))
    runs = [(Setup("sgd", cloud(100), seed=seed),) for seed in range(demos)]
    rig.window.playlist.take(Lecture(tuple(Demo(setups, "A demo", stops=places) for setups in runs)), None)

    def job():
        rig.window.playlist.show(demos // 2)
        wait_until(lambda: rig.player.ready)
        rig.window.repaint()

    return job


def inking(rig, strokes):
    ink, turn = rig.window.findChild(Hand).ink, np.linspace(0, 6, 60)
    middle = rig.canvas.mapTo(rig.window, rig.canvas.rect().center())
    ring, shifts = 30 * np.column_stack([np.cos(turn), np.sin(turn)]) + (middle.x(), middle.y()), stream(77)
    ink.sheet.clear()
    for _ in range(strokes):
        ink.add(ring + shifts.uniform(-100, 100, 2))
    rig.window.repaint()
    return lambda: (ink.add(ring), rig.window.repaint())


def seconds(job):
    """Those of child processes are included."""
    gc.collect()
    began = process_time() + sum(os.times()[2:4])
    job()
    return process_time() + sum(os.times()[2:4]) - began


def row(work, sizes, prepare):
    prepare(sizes[0] + 1)()  # for its imports
    times = "; ".join(f"{1000 * seconds(prepare(size)):,.0f}" for size in sizes)
    return work.format("; ".join(f"{size:,}" for size in sizes)), "At most linear", f"{times} ms"


def times_100(usual):
    return usual, 10 * usual, 100 * usual


LOGISTIC, MULTIPLE, FOLDS = "logistic-regression", "multiple-regression", "cross-validation"
FEATURES = (
    ("logistic-regression, 50 iterations, {} rows", times_100(1000), lambda n: run(LOGISTIC, blobs(n), limit=50)),
    ("logistic-regression, {} columns", times_100(5), lambda n: run(LOGISTIC, blobs(columns=n), limit=50)),
    ("logistic-regression, {} classes", (2, 5, 10), lambda n: run(LOGISTIC, blobs(classes=n), limit=50)),
    ("network, 500 iterations, {} rows", times_100(1000), lambda n: run("network", blobs(n), limit=500)),
    ("network, two layers of {} units", (4, 18, 60), lambda n: run("network", blobs(), hidden=[n, n], limit=500)),
    ("landscapes with its map, {} terms", (2, 6, 14), landscape),
    ("multiple-regression, {} rows", times_100(3000), lambda n: run(MULTIPLE, cloud(n, 4), limit=50)),
    ("multiple-regression, {} columns", times_100(3), lambda n: run(MULTIPLE, cloud(columns=n), limit=50)),
    ("mixture, 20 iterations, {} rows", times_100(1000), lambda n: run("mixture", cloud(n), limit=20)),
    ("mixture, {} columns", (2, 10, 50), lambda n: run("mixture", cloud(columns=n), limit=20)),
    ("mixture, k = {}", (2, 6, 12), lambda n: run("mixture", cloud(), k=n, limit=20)),
    ("cross-validation, {} rows", times_100(1000), lambda n: run(FOLDS, cloud(n))),
    ("cross-validation, {} folds", times_100(10), lambda n: run(FOLDS, cloud(), folds=n, degree=5)),
    ("kmeans with its search for k, {} rows", times_100(1000), lambda n: run("kmeans", cloud(n))),
    ("Diagnose and advise a diverging sgd, {} rows", times_100(1000), lambda n: run("sgd", cloud(n), eta=5)),
    (
        "basis-regression by sgd, with the trials for its advice, {} iterations",
        times_100(760),
        lambda n: compared([with_values(preset_named("basis-regression").setups[0], {"solver": "sgd", "limit": n})]),
    ),
    (
        "Compare four descents, {} rows",
        times_100(1000),
        lambda n: compared([Setup("sgd", cloud(n), {"limit": 1000}, seed) for seed in range(4)]),
    ),
    ("Own perceptron, {} iterations", times_100(200), lambda n: own_copy("perceptron", blobs(), n)),
    ("Own network, {} iterations", times_100(50), lambda n: own_copy("network", blobs(), n)),
    ("Own kmeans, {} rows", times_100(1000), lambda n: own_copy("kmeans", cloud(n), 20)),
    ("Read a CSV of 5 columns, {} rows", times_100(1000), lambda n: csv(n, 5)),
    ("Read a CSV of 3,000 rows, {} columns", times_100(8), lambda n: csv(3000, n)),
    ("Read an xlsx, {} rows", times_100(300), xlsx),
    ("Keep, restore and save all work, {} rows", times_100(3000), kept_work),
    ("Save and open a lecture, {} demos of each lesson in turn", (18, 180, 1000), lecture),
    ("A lab report, {} cards of each lesson in turn", (18, 54, 108), report),
    ("Find a sentence's terms, {} columns named", times_100(2), terms),
    (
        "One plot as SVG, {} points",
        times_100(1000),
        lambda n: export("plot.svg", "kmeans", "--plot", "clusters", "--set", f"n={n}"),
    ),
    (
        "One plot as a GIF, {} iterations",
        times_100(3),
        lambda n: export("plot.gif", "sgd", "--plot", "data", "--iterations", n),
    ),
    ("A class set, {} worksheets", times_100(2), lambda n: export("set.pdf", LOGISTIC, "--worksheet", "--count", n)),
)


def in_the_window():
    rig = Rig()
    rig.open(preset_named("sgd").setups[0])
    rig.window.menus.actions["demos"].trigger()
    rows = [
        row("Go to a demo, in a list of {}", times_100(10), lambda n: clicking(rig, n, 2)),
        row("Go to a demo with {} stops", times_100(10), lambda n: clicking(rig, 3, n)),
    ]
    rig.open(preset_named("sgd").setups[0])
    rig.window.menus.actions["present"].trigger()
    QTest.keyClick(rig.window.stage, Qt.Key.Key_P)
    APP.processEvents()
    rows.append(row("One more pen stroke, after {}", times_100(10), partial(inking, rig)))
    rig.window.close()
    return rows


def against_scikit_learn():
    """Each of ours includes all that the lesson derives from its data."""
    classes, table, wide, pairs = blobs(100_000, 10), cloud(100_000, 31), cloud(10_000, 20), cloud(100_000)
    x, y = pairs.values.T
    peers = {
        "The least logistic loss, 100k × 10": (
            partial(program_of, Setup(LOGISTIC, classes)),
            partial(
                LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-10).fit, classes.values, classes.labels
            ),
        ),
        "Least squares, 100k × 30": (
            partial(program_of, Setup(MULTIPLE, table)),
            partial(LinearRegression().fit, table.values[:, :-1], table.values[:, -1]),
        ),
        "20 EM iterations, 10k × 20, k = 5": (
            run("mixture", wide, k=5, limit=20),
            partial(GaussianMixture(5, tol=0, max_iter=20, init_params="k-means++", random_state=0).fit, wide.values),
        ),
        "5 folds of degrees 0 to 8, 100k rows": (
            run(FOLDS, pairs, folds=5, degree=8),
            lambda: [cross_val_score(LinearRegression(fit_intercept=False), polynomial(x, d), y) for d in range(9)],
        ),
    }
    for work, jobs in peers.items():
        ours, theirs = map(seconds, jobs)
        yield (
            work,
            "2× as fast as scikit-learn",
            f"{theirs / ours:.1f}× ({1000 * ours:.0f} against {1000 * theirs:.0f} ms)",
        )


def measure():
    gc.freeze()
    warnings.simplefilter("ignore", ConvergenceWarning)
    return [*(row(*feature) for feature in FEATURES), *against_scikit_learn(), *in_the_window()]
