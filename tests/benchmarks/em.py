"""One iteration of the mixture's generator that students read, against scikit-learn's on one thread."""

import warnings
from itertools import islice

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.mixture import GaussianMixture

from algorithms.mixture import mixture
from algorithms.synthetic import rings
from tests.benchmarks.lloyd import quickest

ITERATIONS = 10


def compare(rows, k):
    columns, weights, means = np.asfortranarray(rows), np.full(k, 1 / k), rows[:k].copy()
    identities = np.array([np.eye(2)] * k)

    def ours():
        states = mixture(columns, weights, means, identities, kind="full", floor=np.full(2, 1e-5))
        return next(islice(states, 3 * ITERATIONS, None)).means

    def theirs(iterations):
        start = {"weights_init": weights, "means_init": means, "precisions_init": identities}
        peer = GaussianMixture(k, tol=0, reg_covar=0, max_iter=iterations, init_params="random_from_data", **start)
        return peer.fit(rows).means_

    np.testing.assert_allclose(ours(), theirs(ITERATIONS), atol=1e-8)
    own = quickest(ours) / ITERATIONS
    # The difference leaves out scikit-learn's set-up.
    peer = (quickest(lambda: theirs(ITERATIONS + 1)) - quickest(lambda: theirs(1))) / ITERATIONS
    return f"{peer / own:.1f}× ({1000 * own:.1f} against {1000 * peer:.1f} ms)"


def measure():
    warnings.simplefilter("ignore", ConvergenceWarning)
    rows = rings(100_000, 0.3, np.random.RandomState(77)).points
    return [(f"EM iteration, 100k points, k = {k}", "2× as fast as scikit-learn", compare(rows, k)) for k in (3, 10)]
