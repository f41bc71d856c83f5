"""The axes of a Gaussian's outline, and what dragging the end of one does to it."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.mixtures import Kind
from viz.kit.plots.ellipses import REACH

_SHORTEST = 0.02  # an axis that is dragged, in the plot's units


def half_axes(covariance: Floats, unit: Floats) -> Floats:
    """A row for each, from the mean to the outline. They are at right angles where `unit` looks square."""
    variances, directions = np.linalg.eigh(covariance / np.outer(unit, unit))
    directions *= np.where(directions.sum(axis=0) < 0, -1, 1)
    return REACH * (directions * np.sqrt(np.abs(variances))).T * unit


def stretching(axes: Floats, which: int, to: Floats, unit: Floats, kind: Kind) -> Floats:
    """The map that takes one half-axis towards `to`, as far as this kind allows. The other keeps its length."""
    old, wanted = axes / unit, to / unit
    lengths = np.hypot(*old.T)
    along = old[which] / lengths[which]
    if kind in ("diagonal", "spherical") or not wanted.any():
        wanted = along * max(abs(wanted @ along), _SHORTEST)
    length = np.hypot(*wanted)
    factor = max(length, _SHORTEST) / lengths[which]
    if kind == "spherical":
        return factor * np.eye(2)
    towards = wanted / length
    aside, new_aside = np.array([-along[1], along[0]]), np.array([-towards[1], towards[0]])
    return (factor * np.outer(towards, along) + np.outer(new_aside, aside)) * unit[:, None] / unit
