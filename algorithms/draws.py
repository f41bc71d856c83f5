"""Random draws that depend on the seed and the iteration number alone, so that any run can be rewound."""

from typing import Literal

import numpy as np

from algorithms.arrays import Integers

Order = Literal["random", "shuffle", "cyclic"]

_ROWS_PER_BLOCK = 16_384


def stream(seed: int, *keys: int) -> "np.random.RandomState":
    """A fresh stream for this seed and purpose. RandomState, unlike Generator, is frozen across releases."""
    return np.random.RandomState([seed, *keys])


class Draws:
    """The rows that each iteration takes, counted from iteration 1.

    `random` draws with replacement. `shuffle` and `cyclic` take each row once a pass, in a fresh
    order or in file order; the last batch of a pass is short if `size` does not divide `n`.
    """

    def __init__(self, n: int, order: Order = "random", seed: int = 0, size: int = 1) -> None:
        self.n, self.order, self.seed, self.size = n, order, seed, size
        self.per_pass = -(-n // size)
        # Seeding is slow, so the draws for many iterations are made at once.
        self._passes_per_block = max(1, _ROWS_PER_BLOCK // n)
        self._per_block = (
            max(1, _ROWS_PER_BLOCK // size) if order == "random" else self._passes_per_block * self.per_pass
        )
        self._cached: tuple[int, Integers] = (-1, np.empty(0, np.int64))

    def row(self, t: int) -> int:
        """The row for iteration t, when `size` is 1."""
        number, place = divmod(t - 1, self._per_block)
        cached, block = self._cached
        return (block if cached == number else self._draw(number)).item(place)

    def rows(self, t: int) -> Integers:
        """The batch for iteration t."""
        number, place = divmod(t - 1, self._per_block)
        cached, block = self._cached
        if cached != number:
            block = self._draw(number)
        if self.order == "random":
            return block[place * self.size :][: self.size]
        which_pass, batch = divmod(place, self.per_pass)
        return block[which_pass * self.n :][: self.n][batch * self.size :][: self.size]

    def touched(self, iterations: int) -> int:
        """How many rows so many iterations take in all."""
        if self.order == "random":
            return iterations * self.size
        passes, batches = divmod(iterations, self.per_pass)
        return passes * self.n + batches * self.size

    def _draw(self, number: int) -> Integers:
        block: Integers
        if self.order == "cyclic":
            block = np.tile(np.arange(self.n), self._passes_per_block)
        elif self.order == "random":
            block = stream(self.seed, number).randint(self.n, size=self._per_block * self.size, dtype=np.int64)
        elif self._passes_per_block == 1:
            block = stream(self.seed, number).permutation(self.n)
        else:
            block = stream(self.seed, number).rand(self._passes_per_block, self.n).argsort(axis=1).ravel()
        self._cached = number, block
        return block
