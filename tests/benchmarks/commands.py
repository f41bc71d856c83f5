"""Long jobs on the command line, as whole processes."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from time import perf_counter

import numpy as np

_COMMAND = "import sys; from viz.cli import main; sys.exit(main())"
_PEAK = "import resource; {}; print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000)"
_FILTERS = """
from viz.engine.setup import Setup
from viz.runs.setups import timeline_of
settings = {"rows": 100, "columns": 100, "limit": 100_000}
timelines = [timeline_of(Setup("bayes-filter", settings=settings, seed=seed)) for seed in range(%d)]
assert all(timeline.finish().iteration == 100_000 for timeline in timelines)
""".strip().replace("\n", "; ")


def seconds(words, *more):
    began = perf_counter()
    subprocess.run([sys.executable, "-c", _COMMAND, *words.split(), *more], check=True, stdout=subprocess.DEVNULL)
    return perf_counter() - began


def quicker_of_two(words, *more):
    return f"{min(seconds(words, *more) for _ in range(2)):.1f} s"


def filter_megabytes(runs):
    code = _PEAK.format(_FILTERS % runs)
    return subprocess.run([sys.executable, "-c", code], check=True, capture_output=True, text=True).stdout.strip()


def perceptron_export(n, path):
    taken = seconds(f"export perceptron --data overlapping --set n={n} --output", os.fspath(path))
    return f"{taken:.1f} s for {path.stat().st_size / 1e6:.0f} MB"


def wide_table(path):
    draws = np.random.RandomState(5)
    values = draws.standard_normal((1000, 40)) @ draws.standard_normal((40, 784)) + draws.standard_normal((1000, 784))
    np.savetxt(path, values, "%.3f", ",", header=",".join(f"pixel{j}" for j in range(784)), comments="")
    return os.fspath(path)


def own_code(lesson, options, path):
    seconds(f"code {lesson} {options} --output", os.fspath(path))
    run = f"trace {lesson} {options} --iterations 100000 --last"
    built_in, own = (min(seconds(run, *more) for _ in range(3)) for more in ((), ("--code", os.fspath(path))))
    return f"{own / built_in:.1f}× ({own:.1f} against {built_in:.1f} s)"


def measure():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        traces = [quicker_of_two(f"trace sgd --set limit=100000 --format {form}") for form in ("csv", "json")]
        exports = [perceptron_export(n, folder / "steps.csv") for n in (10_000, 100_000)]
        pca = quicker_of_two("trace pca --set components=16 --last --data", wide_table(folder / "wide.csv"))
        copy = own_code("sgd", "--set limit=100000", folder / "mine.py")
    pocket = quicker_of_two("trace perceptron --data overlapping --set n=100000 --set rule=pocket --last")
    memory = f"{filter_megabytes(1)}; {filter_megabytes(4)} MB"
    return [
        ("A full trace of 100,000 iterations of sgd, as CSV; JSON", "4 s", "; ".join(traces)),
        ("Every step of the perceptron as CSV, at 10k; 100k points", "Linear in its output", "; ".join(exports)),
        ("A student's unchanged copy of sgd, 100,000 iterations", "At most 3× the built-in's time", copy),
        ("PCA of a CSV file of 1,000 rows and 784 columns, 16 components", "2 s", pca),
        ("Pocket perceptron, 100,000 points, 200,000 iterations", "2 s", pocket),
        ("Memory of the Bayes filter, 100×100 map, 100,000 iterations: one run; four", "Under 400 MB", memory),
    ]
