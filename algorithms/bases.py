"""Sets of basis functions on −1 ≤ u ≤ 1. Each gives Φ: a row for each u, and a column for each function.

The first function is always the constant 1.
"""

from collections.abc import Callable

import numpy as np

from algorithms.arrays import Floats

Basis = Callable[[Floats, int], Floats]


def polynomial(u: Floats, degree: int) -> Floats:
    """1, u, u², …"""
    Phi = np.ones((len(u), degree + 1), order="F")
    for j in range(degree):
        np.multiply(Phi[:, j], u, out=Phi[:, j + 1])
    return Phi


def bumps(count: int) -> tuple[Floats, float]:
    """Evenly spaced centres, and a width at which neighbours blend without ripples."""
    return (2 * np.arange(count) + 1 - count) / max(count, 1), 1.2 / max(count, 1)


def gaussian(u: Floats, degree: int) -> Floats:
    """1, and `degree` bumps."""
    Phi = np.ones((len(u), degree + 1), order="F")
    centres, width = bumps(degree)
    for j, centre in enumerate(centres, 1):
        Phi[:, j] = np.exp(-0.5 * ((u - centre) / width) ** 2)
    return Phi


def fourier(u: Floats, degree: int) -> Floats:
    """1, sin πu, cos πu, sin 2πu, cos 2πu, …"""
    Phi = np.ones((len(u), 2 * degree + 1), order="F")
    for k in range(1, degree + 1):
        angle = k * np.pi * u
        Phi[:, 2 * k - 1], Phi[:, 2 * k] = np.sin(angle), np.cos(angle)
    return Phi


BASES: dict[str, Basis] = {basis.__name__: basis for basis in (polynomial, gaussian, fourier)}


def powers_of_x(w: Floats, centre: float, reach: float) -> Floats:
    """The coefficients of 1, x, x², … in Σ wⱼuʲ, where u = (x − centre) / reach."""
    coefficients = w[-1:].copy()
    for weight in w[-2::-1]:
        coefficients = np.convolve(coefficients, [-centre / reach, 1 / reach])
        coefficients[0] += weight
    return coefficients
