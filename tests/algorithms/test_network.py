"""Backpropagation, against finite differences and scikit-learn."""

from itertools import pairwise

import numpy as np
import pytest
from sklearn.neural_network import MLPClassifier

from algorithms.network import Update
from algorithms.network_layers import ACTIVATIONS, Layers, random_weights
from tests.setups import finished, table
from viz.engine.setup import Setup
from viz.runs.setups import program_of

each_activation = pytest.mark.parametrize("activation", ["tanh", "relu", "sigmoid"])
each_output = pytest.mark.parametrize("classes", [2, 4])


def sample(classes):
    random = np.random.RandomState(classes)
    return table(random.randn(12, 3), np.arange(12) % classes)


def start(classes, hidden):
    random, widths = np.random.RandomState(1), [3, *hidden, 1 if classes == 2 else classes]
    weights = [random.randn(*shape) for shape in pairwise(widths)]
    return weights, [random.randn(width) / 2 for width in widths[1:]]


def as_settings(weights, biases):
    return {"weights": [each.tolist() for each in weights], "biases": [each.tolist() for each in biases]}


@each_activation
@each_output
@pytest.mark.parametrize("hidden", [[], [5], [4, 3, 2]])
def test_the_gradient_agrees_with_finite_differences(activation, classes, hidden):
    settings = {"activation": activation, "batch_size": 12, "ridge": 0.1, **as_settings(*start(classes, hidden))}
    lesson = program_of(Setup("network", sample(classes), settings))
    first, loss = lesson.first_start(), lesson.descent.objective.loss
    g = next(state for state in lesson.resume(first) if isinstance(state, Update)).g
    nudges = 1e-6 * np.eye(len(g))
    assert g == pytest.approx([(loss(first.w + nudge) - loss(first.w - nudge)) / 2e-6 for nudge in nudges], abs=1e-7)


@each_activation
@each_output
@pytest.mark.parametrize("optimiser", ["plain", "momentum"])
def test_twenty_passes_end_where_scikit_learns_do(activation, classes, optimiser):
    data, (weights, biases) = sample(classes), start(classes, [5, 3])
    _, result = finished(
        "network", data, 60, activation=activation, optimiser=optimiser, eta=0.05, ridge=0.01, batch_size=4,
        order="cyclic", standardise=False, **as_settings(weights, biases),
    )  # fmt: skip
    peer = MLPClassifier(
        (5, 3), {"sigmoid": "logistic"}.get(activation, activation), solver="sgd", batch_size=4, shuffle=False,
        learning_rate_init=0.05, momentum=0.9 if optimiser == "momentum" else 0, nesterovs_momentum=False,
        alpha=4 * 0.01,  # it divides the penalty by the batch's size
    )  # fmt: skip
    peer.partial_fit(data.values, data.labels, classes=range(classes))
    peer.coefs_, peer.intercepts_ = weights, biases
    del peer._optimizer
    for _ in range(20):
        peer.partial_fit(data.values, data.labels)
    for ours, theirs in zip(result["weights"] + result["biases"], peer.coefs_ + peer.intercepts_, strict=True):
        assert np.array(ours) == pytest.approx(theirs, abs=1e-9)
    assert result["accuracy"] == peer.score(data.values, data.labels)
    assert result["loss"] == pytest.approx(-np.log(peer.predict_proba(data.values)[range(12), data.labels]).mean())


def test_each_weight_and_bias_has_its_place():
    layers = Layers([2, 3, 1])
    w = np.arange(13.0)
    W, b = layers.split(w)
    assert (W[0][1, 2], b[0][1], W[1][2, 0]) == (layers.place(1, 2, 1), layers.place(1, 1), layers.place(2, 0, 2))
    assert np.array_equal(layers.joined(W, b), w)
    assert layers.is_weight.tolist() == [1] * 6 + [0] * 3 + [1] * 3 + [0]


def test_adding_a_unit_leaves_the_others_first_weights_alone():
    fewer, more = (random_weights([2, units, 1], ACTIVATIONS["tanh"], seed=3, attempt=1) for units in (3, 4))
    assert np.array_equal(fewer[0], more[0][:, :3])
