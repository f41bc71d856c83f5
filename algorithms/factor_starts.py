"""Where factor analysis starts. Its likelihood can have several peaks, so a few starts are tried out."""

from itertools import islice

import numpy as np

from algorithms.arrays import Floats
from algorithms.covariance import principal_axes
from algorithms.draws import stream
from algorithms.factor_analysis import PATIENCE, Expect, factor_analysis
from algorithms.factors import log_likelihood

_TRIAL_STATES = 3 * PATIENCE + 4 * 10  # all of plain EM, and ten leaps


def promising_start(S: Floats, k: int) -> tuple[Floats, Floats]:
    """Small loadings and a noise. Of starts that do about as well, the plainest wins."""
    d = len(S)
    unexplained = 1 / np.linalg.inv(S + 0.001 * np.eye(d)).diagonal()
    drawn = stream(0).uniform(0.1, 1, (6 if d <= 60 else 1, d)) ** 2
    starts = [(_small_loadings(S, psi, k), psi) for psi in (np.full(d, 0.9), unexplained * (1 - k / d / 2), *drawn)]
    heights = np.array([_height_after_trial(S, *start) for start in starts])
    return starts[np.argmax(heights > heights.max() - 1e-3)]


def _small_loadings(S: Floats, psi: Floats, k: int) -> Floats:
    spread = np.sqrt(psi)[:, None]
    variances, axes = principal_axes(S / spread / spread.T)
    return 0.3 * spread * axes[:k].T * np.sqrt(variances[:k])


def _height_after_trial(S: Floats, W: Floats, psi: Floats) -> float:
    run = factor_analysis(S, W, psi)
    *_, last = (state for state in islice(run, _TRIAL_STATES) if not isinstance(state, Expect))
    return log_likelihood(S, last.W, last.psi)
