"""Reading a large table."""

import tempfile
from pathlib import Path
from time import perf_counter

import numpy as np

from viz.engine.dataset import Needs
from viz.files.tables import choose, read_table


def measure():
    points = np.random.default_rng(77).normal(size=(1_000_000, 2)).tolist()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "large.csv"
        path.write_text("x,y,kind\n" + "".join(f"{x:.6f},{y:.6f},{'up' if y > x else 'down'}\n" for x, y in points))
        began = perf_counter()
        assert len(choose(read_table(path), Needs(("x", "y"), label=True))) == len(points)
        return [("Read a CSV of 1M rows: two numbers and a label", "About 2 s", f"{perf_counter() - began:.1f} s")]
