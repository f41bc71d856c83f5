"""A network's shape, its activation functions and its first weights."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, frozen
from algorithms.draws import stream
from algorithms.logistic import sigmoid
from algorithms.reading import worth_reading

Curve = Callable[[Floats], Floats]

_PURPOSE = 104_729  # keeps the first weights apart from the batches' draws


@worth_reading
def tanh_slope(a: Floats) -> Floats:
    return 1.0 - a * a


@worth_reading
def relu(z: Floats) -> Floats:
    return np.maximum(z, 0.0)


@worth_reading
def relu_slope(a: Floats) -> Floats:
    return np.sign(a)  # 1 where it is on, or else 0


@worth_reading
def sigmoid_slope(a: Floats) -> Floats:
    return a * (1.0 - a)


class Activation(NamedTuple):
    f: Curve
    slope: Curve  # of f, from f's own output
    gain: float  # the variance of a first weight, times the number of inputs
    output_gain: float = 1.0  # the same, for the weights into the output


ACTIVATIONS = {
    "tanh": Activation(np.tanh, tanh_slope, 1.0),
    # A ReLU has no top. With large weights out it starts sure and wrong, and the first steps kill its units.
    "relu": Activation(relu, relu_slope, 2.0, 0.2),
    "sigmoid": Activation(sigmoid, sigmoid_slope, 1.0),
}


class Layers:
    """Where each layer's weights, and then its biases, lie in the one list that an optimiser works on."""

    def __init__(self, widths: Sequence[int]) -> None:
        self.widths = tuple(widths)  # from the inputs to the outputs
        self._matrices: list[tuple[slice, tuple[int, int]]] = []
        self._biases: list[slice] = []
        self.size = 0
        for inputs, units in pairwise(widths):
            middle = self.size + inputs * units
            self._matrices.append((slice(self.size, middle), (inputs, units)))
            self._biases.append(slice(middle, middle + units))
            self.size = middle + units
        is_weight = np.zeros(self.size)
        for part, _ in self._matrices:
            is_weight[part] = 1
        self.is_weight = frozen(is_weight)

    def split(self, w: Floats) -> tuple[list[Floats], list[Floats]]:
        """Views of w: a matrix for each layer, with a row for each input and a column for each unit; and the biases."""
        return [w[part].reshape(shape) for part, shape in self._matrices], [w[part] for part in self._biases]

    def joined(self, W: Sequence[Floats], b: Sequence[Floats]) -> Floats:
        return np.concatenate([np.ravel(part) for pair in zip(W, b, strict=True) for part in pair])

    def place(self, layer: int, unit: int, source: int | None = None) -> int:
        """Of the weight into a unit from a unit of the layer before; or, with no source, of the unit's bias."""
        if source is None:
            return self._biases[layer - 1].start + unit
        return self._matrices[layer - 1][0].start + source * self.widths[layer] + unit


@lru_cache(maxsize=8)
def all_ones(count: int) -> Floats:
    return frozen(np.ones(count))


def random_weights(widths: Sequence[int], activation: Activation, seed: int, attempt: int) -> list[Floats]:
    """Each unit has draws of its own, so that adding one leaves the others much as they were."""
    matrices = []
    for layer, (inputs, units) in enumerate(pairwise(widths)):
        columns = [stream(seed, _PURPOSE, attempt, layer, unit).standard_normal(inputs) for unit in range(units)]
        gain = activation.gain if layer < len(widths) - 2 else activation.output_gain
        matrices.append(np.column_stack(columns) * np.sqrt(gain / inputs))
    return matrices
