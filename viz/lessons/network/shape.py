"""A network bound to a problem: its layers, what its parts are called, and its weights in the data's units."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np

from algorithms.arrays import Floats
from algorithms.logistic import sigmoid, softmax
from algorithms.network_layers import ACTIVATIONS, Layers, random_weights
from viz.engine.errors import InputError
from viz.engine.numbers import counted, subscripted
from viz.kit.classifier.problem import Problem, Scorer
from viz.kit.data.rounding import ROUNDING, zero_below
from viz.lessons.network.settings import MOST_LAYERS, MOST_UNITS, MOST_WEIGHTS, Settings

# A unit is (layer, unit), and a weight is (layer, unit, the unit of the layer before). Units are counted from 0.
Part = tuple[int, ...]

_CELLS_PER_BLOCK = 16_000  # of a layer's outputs, which then stay in the processor's cache
ACTIVATION_NAMES = {"tanh": "tanh", "relu": "ReLU", "sigmoid": "the sigmoid"}


class Shape:
    def __init__(self, problem: Problem, settings: Settings, hidden_given: bool) -> None:
        self.problem, self.activation = problem, ACTIVATIONS[settings.activation]
        self.output = sigmoid if problem.binary else softmax
        self.hidden = list(settings.hidden)
        if settings.weights and not hidden_given:
            self.hidden = [len(matrix[0]) for matrix in settings.weights[:-1]]
        if len(self.hidden) > MOST_LAYERS or max(self.hidden, default=0) > MOST_UNITS:
            raise InputError(f"weights can have at most {MOST_LAYERS} hidden layers, of {MOST_UNITS} units each.")
        self.widths = (len(problem.means), *self.hidden, problem.outputs)
        self.last = len(self.widths) - 1  # the output layer
        self.layers = Layers(self.widths)
        if self.layers.size > MOST_WEIGHTS:
            raise InputError(
                f"That network has {self.layers.size:,} weights and biases, and the most is {MOST_WEIGHTS:,}. "
                "Use fewer units, or fewer columns."
            )

    # Weights

    def first_weights(self, settings: Settings, seed: int) -> Floats:
        drawn = random_weights(self.widths, self.activation, seed, settings.attempt)
        W = [settings.spread * matrix + 0.0 for matrix in drawn]
        w = self.layers.joined(W, [np.zeros(width) for width in self.widths[1:]])
        return self.with_given(w, {"weights": settings.weights, "biases": settings.biases})

    def with_given(self, w: Floats, given: Mapping[str, Any]) -> Floats:
        """With whichever of "weights" and "biases" are given, in the data's units, in place of its own."""
        W, b = self.layers.split(w)
        if given.get("weights") is None and given.get("biases") is None:
            return w
        first = self.problem.in_data_units(W[0], b[0])[0]
        if given.get("weights") is not None:
            W = _checked("weights", given["weights"], list(pairwise(self.widths)))
            first = W[0]
            W[0] = self.problem.in_working_units(first, b[0])[0]
        if given.get("biases") is not None:
            b = _checked("biases", given["biases"], [(width,) for width in self.widths[1:]])
            b[0] = zero_below(self.problem.in_working_units(first, b[0])[1], ROUNDING * np.abs(b[0]))
        return self.layers.joined(W, b)

    def in_data_units(self, w: Floats) -> dict[str, Any]:
        W, b = self.layers.split(w)
        W[0], b[0] = self.problem.in_data_units(W[0], b[0])
        return {"weights": [matrix.tolist() for matrix in W], "biases": [own.tolist() for own in b]}

    # Running it on many rows

    def hidden_outputs(self, w: Floats, X: Floats) -> list[Floats]:
        """X, and then each hidden layer's outputs."""
        (W, b), a = self.layers.split(w), [X]
        for matrix, bias in zip(W[:-1], b, strict=False):
            a.append(self.activation.f(a[-1] @ matrix + bias))
        return a

    def scorer(self, w: Floats) -> Scorer:
        (W, b), size = self.layers.split(w), _CELLS_PER_BLOCK // max(self.widths[1:])

        def scores(X: Floats) -> Floats:
            z = np.empty((len(X), self.widths[-1]))
            for first in range(0, len(X), size):
                z[first : first + size] = self.hidden_outputs(w, X[first : first + size])[-1] @ W[-1]
            return z + b[-1]

        return scores

    def rough_layers(self, w: Floats, columns: Any) -> list[Any]:
        """For pictures, in single precision and with a row for each unit, which is several times as quick.

        The inputs, each hidden layer's outputs, and then the scores.
        """
        (W, b), layers = self.layers.split(w.astype(np.float32)), [columns]
        for k, (matrix, bias) in enumerate(zip(W, b, strict=True), 1):
            z = matrix.T @ layers[-1]
            z += bias[:, None]
            layers.append(self.activation.f(z) if k < self.last else z)
        return layers

    # Names

    def part(self, follow: Sequence[int]) -> Part | None:
        """What a `follow` setting names, if the network has it."""
        if len(follow) < 2 or follow[0] > self.last or (len(follow) == 3 and not follow[0]):
            return None
        layer, *units = follow
        exists = all(0 < unit <= self.widths[layer - back] for back, unit in enumerate(units))
        return (layer, *(unit - 1 for unit in units)) if exists else None

    def layer_name(self, layer: int) -> str:
        if layer == self.last:
            return "the output" if self.problem.binary else "the outputs"
        return f"layer {layer}" if layer else "the inputs"

    def name(self, part: Part) -> str:
        layer, unit, *source = part
        if source:
            return f"the weight from {self.name((layer - 1, source[0]))} to {self.name((layer, unit))}"
        if layer == 0:
            return subscripted("x", unit + 1)
        if layer == self.last:
            return "the output" if self.problem.binary else f"the output for {self.problem.names[unit]}"
        return f"unit {unit + 1}" if self.last == 2 else f"unit {unit + 1} of layer {layer}"


def hidden_in_words(hidden: Sequence[int]) -> str:
    if not hidden:
        return "no hidden layer"
    if len(hidden) == 1:
        return counted(hidden[0], "hidden unit")
    if len(set(hidden)) == 1:
        return f"{len(hidden)} hidden layers of {counted(hidden[0], 'unit')}"
    return f"hidden layers of {', '.join(map(str, hidden[:-1]))} and {counted(hidden[-1], 'unit')}"


def _checked(name: str, given: Sequence[Any], shapes: Sequence[tuple[int, ...]]) -> list[Floats]:
    arrays = [np.array(each, float) for each in given]
    if [array.shape for array in arrays] != list(shapes):
        wanted, found = (
            ", ".join(" × ".join(map(str, shape)) for shape in each) for each in (shapes, map(np.shape, arrays))
        )
        raise InputError(f"For this data and these layers, the sizes of {name} must be {wanted}, not {found}.")
    return arrays
