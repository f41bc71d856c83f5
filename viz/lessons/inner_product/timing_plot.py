"""The picture of the timings: seconds against the count of numbers, with each tenfold the same length."""

from collections.abc import Iterator

import numpy as np

from algorithms.arrays import Floats
from viz.canvas.marks.curves import Curve
from viz.canvas.marks.shapes import Marker, Text
from viz.canvas.plot import Axis, Mark, Plot
from viz.canvas.style import BEST, CHANGE
from viz.engine.numbers import rounded
from viz.lessons.inner_product.timing import LENGTHS, duration, timings


def timing_plot() -> Plot:
    loop, dot = measured = timings()
    both = np.concatenate(measured)
    return Plot(
        "timing",
        "Timed just now, on this computer",
        x=Axis("numbers in each vector", LENGTHS[0] / 2.5, LENGTHS[-1] * 2.5, log=True),
        y=Axis("seconds", both.min() / 4, both.max() * 4, log=True),
        marks=[*_times("Python loop", "loop", loop, dot, CHANGE), *_times("np.dot", "dot", dot, loop, BEST)],
        note=f"at {LENGTHS[-1]:,}, the loop takes {rounded(measured.speedup):,g} times as long",
        lead=True,
        hint="1 ms is a thousandth of a second, and 1 µs is a millionth.",
    )


def _times(label: str, shows: str, seconds: Floats, others: Floats, ink: str) -> Iterator[Mark]:
    """Each time is written on the side away from the other method's."""
    places = np.column_stack([LENGTHS, seconds])
    yield Curve(places[:, 0], seconds, ink=ink, label=label, shows=shows)
    yield Marker(places, size=8, ink=ink)
    for (length, own), other in zip(places, others, strict=True):
        side = 1 if own > other else -1
        yield Text((length, own * 1.25**side), duration(own), towards=(0, side), bold=True, plate=True, ink=ink)
