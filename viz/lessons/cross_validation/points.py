"""The data as the fits see it, and how high a degree it can support."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.polynomials import predict
from viz.engine.dataset import Dataset
from viz.engine.errors import InputError
from viz.engine.numbers import counted
from viz.kit.data.curves import curve_units, round_span

USUAL_DEGREE = 8
_MOST_ROWS_FITTED = 25_000_000  # in all the fits of one degree
_PLACES = 101
_PENCIL_DEGREE, _PENCIL_X = 3, 10
_WEAKEST = 1e-11  # direction of a fit, as a share of its strongest: the weights then still have five good digits


class RescaledPoints:
    """u = (x − centre) / reach. Small x at a low degree is left as it is, which is easier with a pencil."""

    def __init__(self, data: Dataset, degree: int | None) -> None:
        self.raw = raw = curve_units(data)
        low, high = float(raw.low[0]), float(raw.high[0])
        small = max(-low, high) <= _PENCIL_X and high - low >= 1
        self.as_given = small and degree is not None and degree <= _PENCIL_DEGREE
        self.centre, self.reach = (0.0, 1.0) if self.as_given else round_span(low, high)
        self.letter = "x" if self.as_given else "u"
        self.x, self.y = raw.values.T
        self.u = self.of(self.x)
        self.places = np.linspace(low, high, _PLACES)

    def of(self, x: Floats) -> Floats:
        return (x - self.centre) / self.reach

    def predict(self, x: Floats, w: Floats) -> Floats:
        return predict(self.of(x), w)


def check_work(fits: int, noun: str, n: int) -> None:
    if fits * n > _MOST_ROWS_FITTED:
        raise InputError(
            f"{counted(fits, noun)} × {counted(n, 'point')} is more than the limit of {_MOST_ROWS_FITTED:,}. "
            f"Use at most {counted(_MOST_ROWS_FITTED // n, noun)}."
        )


def soundest_degree(triangles: Floats, degree: int) -> int:
    """The highest, up to this, at which rounding spoils none of these fits. Each has its R from QR."""
    for lower in range(degree, 0, -1):
        sizes = np.linalg.svd(triangles[:, : lower + 1, : lower + 1], compute_uv=False)
        if (sizes[:, -1] > _WEAKEST * sizes[:, 0]).all():
            return lower
    return 0


def too_few_values(degree: int, name: str, distinct: int, where: str) -> InputError:
    return InputError(
        f"Degree {degree} needs {degree + 1} different values of {name}, but {where} only {distinct}. "
        f"Lower the degree to {distinct - 1}."
    )


def too_bunched(degree: int, name: str, sound: int) -> InputError:
    return InputError(
        f"The values of {name} are too bunched to fit degree {degree}: rounding would swamp the curve. "
        f"Lower the degree to {sound}."
    )
