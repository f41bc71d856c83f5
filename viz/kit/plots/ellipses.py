"""A covariance in two columns, as an outline."""

import numpy as np

from algorithms.arrays import Floats

REACH = 2  # standard deviations from the mean to the outline


def outline(mean: Floats, covariance: Floats, sides: int = 64) -> Floats:
    """By a triangular root, so that each corner stays on its own side as one ellipse eases into another."""
    across = np.sqrt(max(covariance[0, 0], 0))
    lean = covariance[0, 1] / across if across else 0.0
    root = np.array([[across, lean], [0, np.sqrt(max(covariance[1, 1] - lean**2, 0))]])
    turn = np.linspace(0, 2 * np.pi, sides + 1)
    return mean + REACH * np.column_stack([np.cos(turn), np.sin(turn)]) @ root
