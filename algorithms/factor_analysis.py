"""Factor analysis by EM: infer each point's hidden factors, then fit the columns to them."""

from collections.abc import Generator
from itertools import count
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats
from algorithms.factors import LEAST_NOISE, at_peak, gap, inv, leap
from algorithms.outcome import Outcome

PATIENCE = 200  # iterations of EM alone, before the run accelerates
STILL = 1e-8


class Start(NamedTuple):
    t: int
    W: Floats  # the loadings: a row for each column of the data, and a column for each factor
    psi: Floats  # each column's own noise variance
    tries: int  # iterations since the start, or the last edit


class Expect(NamedTuple):
    G: Floats  # the posterior covariance: that of a point's factors z, given the point x
    B: Floats  # their mean is Bx
    xz: Floats  # the mean of xzᵀ over the points
    zz: Floats  # and of zzᵀ


class Maximise(NamedTuple):
    W: Floats
    psi: Floats
    tries: int


class Leap(NamedTuple):
    W: Floats
    psi: Floats


def factor_analysis(
    S: Floats, W: Floats, psi: Floats, tries: int = 0, first: int = 1
) -> Generator[Start | Expect | Maximise | Leap, None, Outcome]:
    """S is the covariance of the standardised columns, which is all that EM needs of the points."""
    eye = np.eye(W.shape[1])
    for t in count(first):
        yield Start(t, W, psi, tries)
        G = inv(eye + W.T / psi @ W)
        B = G @ W.T / psi
        xz = S @ B.T
        zz = G + B @ xz
        yield Expect(G, B, xz, zz)

        old = W, psi
        W = xz @ inv(zz)
        psi = 1 - (W * xz).sum(axis=1)
        psi = psi.clip(LEAST_NOISE)
        tries += 1  # EM iterations so far
        yield Maximise(W, psi, tries)

        still = gap(old, W, psi) < STILL
        if still and at_peak(S, W, psi):
            break

        if still or tries > PATIENCE:
            # EM is stuck or slow: accelerate.
            old = W, psi
            W, psi = leap(S, W, psi)
            yield Leap(W, psi)
            if gap(old, W, psi) < 20 * STILL:
                break
    return Outcome("converged", "At a peak.")
