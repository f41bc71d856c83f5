from itertools import islice

import numpy as np
import pytest
from sklearn.metrics import silhouette_samples
from sklearn.mixture import GaussianMixture

from algorithms.clusters import silhouettes
from algorithms.mixture import mixture
from algorithms.mixtures import bayes_rule, bic, free_numbers, no_thinner_than

PEER_KINDS = {"full": "full", "diagonal": "diag", "spherical": "spherical", "shared": "tied"}


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("kind", PEER_KINDS)
@pytest.mark.parametrize(("n", "d", "k"), [(60, 1, 2), (150, 2, 3), (12_000, 4, 3)])
def test_each_kind_follows_scikit_learn(kind, n, d, k):
    draws = np.random.RandomState(n)
    X = draws.randn(n, d) @ draws.randn(d, d) + 3 * draws.randn(k, d)[draws.randint(k, size=n)]
    weights, identities = np.full(k, 1 / k), np.array([np.eye(d)] * k)
    precisions = {"full": identities, "diagonal": np.ones((k, d)), "spherical": np.ones(k), "shared": np.eye(d)}[kind]
    start = {"weights_init": weights, "means_init": X[:k], "precisions_init": precisions}
    peer = GaussianMixture(k, covariance_type=PEER_KINDS[kind], tol=0, reg_covar=0, max_iter=6, **start).fit(X)
    model, expected = islice(mixture(X, weights, X[:k], identities, kind=kind, floor=np.full(d, 1e-9)), 18, 20)

    as_peer = {
        "full": model.covariances,
        "diagonal": model.covariances.diagonal(axis1=1, axis2=2),
        "spherical": model.covariances[:, 0, 0],
        "shared": model.covariances[-1],
    }
    assert model.weights == pytest.approx(peer.weights_)
    assert model.means == pytest.approx(peer.means_)
    assert as_peer[kind] == pytest.approx(peer.covariances_)
    np.testing.assert_allclose(expected.r, peer.predict_proba(X), atol=1e-8)
    assert bic(expected.log_density.sum(), n, free_numbers(k, d, kind)) == pytest.approx(peer.bic(X))


def test_bayes_rule_shares_out_a_point_that_is_far_from_everything():
    r, log_total = bayes_rule(np.array([[-1e6, -1e6 - np.log(3), -np.inf]]))
    assert r[0] == pytest.approx([0.75, 0.25, 0])
    assert log_total[0] + 1e6 == pytest.approx(np.log(4 / 3))


def test_the_floor_widens_only_the_thin_direction():
    line, round_one = np.ones((2, 2)), np.eye(2)
    widened = no_thinner_than(np.array([line, round_one]), np.full(2, 0.1))
    assert np.linalg.eigvalsh(widened[0]) == pytest.approx([0.01, 2])
    assert (widened[1] == round_one).all()


def test_silhouettes_match_scikit_learn_with_a_lone_point_and_an_empty_cluster():
    X = np.random.RandomState(1).randn(30, 3)
    labels = np.array([4, *[0, 1, 3] * 9, 0, 0])
    assert silhouettes(X, labels, slice(0, 20)) == pytest.approx(silhouette_samples(X, labels)[:20])
