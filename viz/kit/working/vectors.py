"""Sums over vectors, written out term by term."""

from collections.abc import Iterable

from viz.kit.working.expressions import Expression, num, total


def products(first: Iterable[float], second: Iterable[float], inks: tuple[str, str] = ("", "")) -> Expression:
    return total(num(a, inks[0]) * num(b, inks[1]) for a, b in zip(first, second, strict=True))


def squares(values: Iterable[float], ink: str = "") -> Expression:
    return total(num(value, ink) ** 2 for value in values)
