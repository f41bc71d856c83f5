"""Backpropagation: send a batch forward through a network, pass the blame back, and step every weight."""

from collections.abc import Callable, Iterator
from itertools import count
from typing import NamedTuple

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.descent import DescentStart
from algorithms.network_layers import Curve, Layers, all_ones
from algorithms.optimisers import Memory, Optimiser
from algorithms.reading import worth_reading


# Layer 0 is the inputs. Each array has a row for each point of the batch, and a column for each unit.
class Pick(NamedTuple):
    i: Integers


class Forward(NamedTuple):
    layer: int
    z: Floats
    a: Floats


class Loss(NamedTuple):
    delta: Floats


class Backward(NamedTuple):
    layer: int
    delta: Floats


class Update(NamedTuple):
    w: Floats
    g: Floats
    d: Floats
    memory: Memory
    rate: float


# `a.dot(W)` and `X.take(i, 0)` are `a @ W` and `X[i]`. On arrays this small they take half the time, or less.
def backpropagation(
    X: Floats, Y: Floats, w: Floats, memory: Memory, first: int = 1,
    *, layers: Layers, f: Curve, slope: Curve, output: Curve,
    eta: float, decay: float = 0, ridge: float = 0, pick: Callable[[int], Integers], optimiser: Optimiser,
) -> Iterator[DescentStart | Pick | Forward | Loss | Backward | Update]:  # fmt: skip
    """w is every weight and bias in one list. W[k] and b[k] lead from layer k to layer k + 1."""
    for t in count(first):
        yield DescentStart(t, w, memory)
        W, b = layers.split(w)
        i = pick(t)
        a = [X.take(i, 0)]
        yield Pick(i)

        hidden = len(W) - 1
        for k in range(hidden):
            z = a[k].dot(W[k]) + b[k]
            a.append(f(z))
            yield Forward(k + 1, z, a[-1])

        z = a[-1].dot(W[-1]) + b[-1]
        p = output(z)
        yield Forward(hidden + 1, z, p)

        # The loss's slope is p - y.
        delta = p - Y.take(i, 0)
        deltas = [delta]
        yield Loss(delta)

        for k in range(hidden, 0, -1):
            back = delta.dot(W[k].T)
            delta = slope(a[k]) * back
            deltas.insert(0, delta)
            yield Backward(k, delta)

        g = gradient(a, deltas)
        if ridge:
            g = g + ridge * layers.is_weight * w
        d, memory = optimiser(g, memory, t)
        rate = eta / (1 + decay * (t - 1))
        w = w - rate * d
        yield Update(w, g, d, memory, rate)


@worth_reading
def gradient(a: list[Floats], deltas: list[Floats]) -> Floats:
    """A weight's slope is what went in, times the blame where it came out."""
    ones = all_ones(len(a[0]))  # a bias is a weight on 1
    slopes = []
    for k, delta in enumerate(deltas):
        slopes.append(a[k].T.dot(delta).ravel())
        slopes.append(ones.dot(delta))
    return np.concatenate(slopes) / len(ones)
