"""Polynomials fitted by least squares. Rescale x to about −1 … 1 first, or its high powers swamp the low ones."""

from algorithms.arrays import Floats
from algorithms.bases import polynomial
from algorithms.least_squares import back_substitute, qr_triangle
from algorithms.reading import worth_reading

ROUNDING = 2e-14  # what a fit can lose, as a share of its weights' size


@worth_reading
def fit(x: Floats, y: Floats, degree: int) -> Floats:
    """The weights with the least squared error."""
    powers = polynomial(x, degree)
    R, z, _ = qr_triangle(powers, y)
    return back_substitute(R, z)


@worth_reading
def predict(x: Floats, w: Floats) -> Floats:
    """w[0] + w[1] x + w[2] x² + …"""
    return polynomial(x, len(w) - 1) @ w


@worth_reading
def residuals(x: Floats, y: Floats, w: Floats) -> Floats:
    """How far each point is above the curve."""
    r = y - predict(x, w)
    # An exact fit should score exactly 0.
    r[abs(r) < ROUNDING * abs(w).sum()] = 0
    return r
