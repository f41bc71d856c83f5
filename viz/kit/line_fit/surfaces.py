"""A data set's error surface, and what its shape means for descent."""

import numpy as np

from algorithms.line_error import LineError
from viz.engine.dataset import Dataset
from viz.engine.remembered import remembered
from viz.kit.data.scaling import units_of

_NARROW_VALLEY = 50  # the ratio of the eigenvalues of XᵀX beyond which descent crawls
_FAR = 1e3  # times the spread
# The line's distance from least squares, as a share of y's spread, of the residuals, and of y itself.
_CLOSE_FOR_SPREAD, _CLOSE_FOR_RESIDUALS, _CLOSEST = 1e-8, 1e-6, 1e-11


@remembered
def raw(data: Dataset) -> LineError:
    units = units_of(data, standardise=False)
    far = np.abs(units.low) > _FAR * units.spread
    if not far.any():
        return LineError.of(*units.values.T)
    # Far from zero, the rounding of a mean can be as large as the spread about it.
    x_origin, y_origin = np.where(far, units.low, 0.0).tolist()
    near = LineError.of(units.values[:, 0] - x_origin, units.values[:, 1] - y_origin)
    return near._replace(x_mean=near.x_mean + x_origin, y_mean=near.y_mean + y_origin)


@remembered
def standardised(data: Dataset) -> LineError:
    return LineError.of(*units_of(data, standardise=True).values.T)


def is_narrow(surface: LineError) -> bool:
    least, greatest = surface.eigenvalues()
    return greatest > _NARROW_VALLEY * least


def is_far_from_zero(surface: LineError) -> bool:
    return surface.y_mean**2 > _FAR**2 * (surface.yy / surface.n or 1.0)


def close_enough(surface: LineError) -> float:
    """How far E may be above its least, for the line to count as the least-squares line."""
    usual = _CLOSE_FOR_SPREAD**2 * (surface.yy or surface.n * min(surface.y_mean**2 or 1.0, 1.0))
    if surface.least <= 1e-20 * surface.yy:  # the points lie on one line
        return usual
    # One far point can make the spread so large that it hides an error plain among the rest.
    finest = _CLOSEST**2 * (surface.yy + surface.n * surface.y_mean**2)
    return min(usual, max(_CLOSE_FOR_RESIDUALS**2 * surface.least, finest))
