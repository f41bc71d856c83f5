"""Where the two vectors lie on the page."""

import math

import numpy as np

from algorithms.arrays import Floats
from algorithms.inner_product import Angle
from viz.engine.remembered import remembered
from viz.lessons.inner_product.definition import InnerProduct


@remembered
def drawn(lesson: InnerProduct) -> Floats:
    """A row for a and a row for b. Beyond two components, a lies along x in the plane that holds both."""
    if len(lesson.a) <= 2:
        return np.array([[*lesson.a, 0.0][:2], [*lesson.b, 0.0][:2]])
    cosine = next((state.cosine for state in lesson.worked if isinstance(state, Angle)), 0.0)
    a_length, b_length = lesson.lengths
    return np.array([[a_length, 0.0], [b_length * cosine, b_length * math.sqrt(1 - cosine**2)]])


def foot(a: Floats, shadow: float) -> Floats:
    """Where a shadow of that length ends, on the line of a."""
    return a * (shadow / math.hypot(*a))
