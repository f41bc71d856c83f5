"""Arithmetic on a step's own numbers, which can be written out with any number of digits.

Build it from `num`s with Python's operators: `num(m) - exact(eta) * num(dm, "change")`.
"""

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache, lru_cache, reduce
from itertools import chain
from typing import NamedTuple, TypeAlias

import numpy as np

from algorithms.arrays import Floats
from viz.engine.numbers import short, superscripted
from viz.kit.data.rounding import ROUNDING

MOST_TERMS = 6  # a longer sum is given as its total, and the table of points has the terms

_OPERATORS: dict[str, tuple[int, Callable[[Decimal, Decimal], Decimal]]] = {
    "+": (1, operator.add),
    "−": (1, operator.sub),
    "×": (2, operator.mul),
    "÷": (2, operator.truediv),
    "^": (3, operator.pow),
}
_FUNCTIONS: dict[str, Callable[[Decimal], Decimal]] = {
    "√": Decimal.sqrt,
    "exp": Decimal.exp,
    "ln": Decimal.ln,
    "cos": lambda angle: Decimal(math.cos(angle)),
    "tanh": lambda z: Decimal(math.tanh(z)),
    "sin": lambda angle: Decimal(math.sin(angle)),
    "tan": lambda angle: Decimal(math.tan(angle)),
    "abs": abs,
    "sign": lambda value: value.compare(0),
    "arccos": lambda cosine: Decimal(math.degrees(math.acos(max(-1.0, min(float(cosine), 1.0))))),
}
_ATOM = 4
ALL_DIGITS = 17

Operand: TypeAlias = "Expression | float"
Vector = Sequence[float] | Floats


class Piece(NamedTuple):
    text: str
    ink: str = ""


class Expression:
    def value(self, digits: int) -> Decimal:
        """What a calculator makes of it, given operands of so many digits."""
        raise NotImplementedError

    def pieces(self, digits: int, binding: int = 0, leading: bool = True) -> Iterator[Piece]:
        """`binding` is how tightly its surroundings bind; `leading` is whether a minus sign may stand bare."""
        raise NotImplementedError

    def numbers(self) -> Iterator[float]:
        """Its operands that come from the run."""
        raise NotImplementedError

    def size(self) -> float:
        """How large it would be if nothing in it cancelled, which sets how much a float may have lost."""
        return abs(float(self.value(ALL_DIGITS)))

    def __add__(self, other: Operand) -> "Expression":
        return _Operation("+", self, _operand(other))

    def __sub__(self, other: Operand) -> "Expression":
        return _Operation("−", self, _operand(other))

    def __mul__(self, other: Operand) -> "Expression":
        return _Operation("×", self, _operand(other))

    def __truediv__(self, other: Operand) -> "Expression":
        return _Operation("÷", self, _operand(other))

    def __pow__(self, other: Operand) -> "Expression":
        return _Operation("^", self, _operand(other))


@dataclass(frozen=True)
class _Number(Expression):
    number: float
    ink: str
    exact: bool

    def value(self, digits: int) -> Decimal:
        return _rounded(self.number, 12 if self.exact and digits < 12 else digits)

    def numbers(self) -> Iterator[float]:
        return iter(() if self.exact else (self.number,))

    def pieces(self, digits: int, binding: int = 0, leading: bool = True) -> Iterator[Piece]:
        text = decimal_text(self.value(digits))
        bracketed = (self.number < 0 and not (leading and binding < _ATOM)) or ("×" in text and binding > 2)
        yield Piece(f"({text})" if bracketed else text, self.ink)


@dataclass(frozen=True)
class _Operation(Expression):
    symbol: str
    left: Expression
    right: Expression

    def value(self, digits: int) -> Decimal:
        return _OPERATORS[self.symbol][1](self.left.value(digits), self.right.value(digits))

    def numbers(self) -> Iterator[float]:
        return chain(self.left.numbers(), self.right.numbers())

    def size(self) -> float:
        left, right = self.left.size(), self.right.size()
        if self.symbol in "+−":
            return max(left, right)
        left_value, right_value = (abs(float(part.value(ALL_DIGITS))) for part in (self.left, self.right))
        if self.symbol == "×":
            return max(left * right_value, left_value * right)
        if self.symbol == "÷":
            return left / right_value
        return super().size() * (left / left_value) if left_value else 0.0

    def pieces(self, digits: int, binding: int = 0, leading: bool = True) -> Iterator[Piece]:
        own = _OPERATORS[self.symbol][0]
        bracketed = own < binding
        yield Piece("(" if bracketed else "")
        yield from self.left.pieces(digits, _ATOM if self.symbol == "^" else own, leading or bracketed)
        if self.symbol == "^" and float(power := self.right.value(digits)).is_integer():
            yield Piece(superscripted("", int(power)))
        else:
            # A line may break before + or −, unless that would split the base of a power.
            space = "\u00a0" if binding == _ATOM else " "
            yield Piece({1: f"{space}{self.symbol}\u00a0", 2: f"\u00a0{self.symbol}\u00a0", 3: "^"}[own])
            yield from self.right.pieces(digits, own + 1, leading=False)
        yield Piece(")" if bracketed else "")


@dataclass(frozen=True)
class _Call(Expression):
    name: str
    argument: Expression

    def value(self, digits: int) -> Decimal:
        return _FUNCTIONS[self.name](self.argument.value(digits))

    def numbers(self) -> Iterator[float]:
        return self.argument.numbers()

    def pieces(self, digits: int, binding: int = 0, leading: bool = True) -> Iterator[Piece]:
        yield from (Piece(f"{self.name}("), *self.argument.pieces(digits), Piece(")"))


def num(value: float, ink: str = "") -> Expression:
    """A number from the run, shown with as many digits as the sum needs."""
    return _Number(float(value), ink, exact=False)


def exact(value: float, ink: str = "") -> Expression:
    """A constant or a setting, shown in full."""
    return _Number(float(value), ink, exact=True)


def call(name: str, argument: Expression) -> Expression:
    """One of √, exp, ln, abs, sign, tanh, cos, sin and tan, which take radians; or arccos, which gives degrees."""
    return _Call(name, argument)


def total(terms: Iterable[Expression]) -> Expression:
    return reduce(operator.add, terms)


# Sums over rows or entries. One that is too long to check shortens itself to its value; pass that as `whole` if the
# run has it already.


def nearly_cancel(terms: Vector) -> bool:
    """Whether so little is left of them that each would need ten digits or more. Nothing at all is easy to see."""
    size = float(np.abs(terms).sum())
    return ROUNDING * size < abs(float(np.sum(terms))) < 1e-5 * size


def added(values: Vector, ink: str = "", whole: float | None = None) -> Expression:
    if len(values) > MOST_TERMS or nearly_cancel(values):
        return num(np.sum(values) if whole is None else whole, ink)
    return total(num(value, ink) for value in values)


def products(first: Vector, second: Vector, inks: tuple[str, str] = ("", ""), whole: float | None = None) -> Expression:
    if len(first) > MOST_TERMS or nearly_cancel(np.multiply(first, second)):
        return num(np.dot(first, second) if whole is None else whole)
    return total(num(a, inks[0]) * num(b, inks[1]) for a, b in zip(first, second, strict=True))


def squares(values: Vector, ink: str = "") -> Expression:
    if len(values) > MOST_TERMS:
        return num(np.dot(values, values), ink)
    return total(num(value, ink) ** 2 for value in values)


def _operand(value: Operand) -> Expression:
    return value if isinstance(value, Expression) else exact(value)


def to_digits(value: Decimal, digits: int) -> Decimal:
    return _calculator(digits).plus(value)


@lru_cache(maxsize=4096)
def _rounded(number: float, digits: int) -> Decimal:
    """Finding the digits that a sum needs asks for the same operands many times over."""
    return to_digits(Decimal(repr(number)), digits)


@cache
def _calculator(digits: int) -> Context:
    return Context(prec=digits, rounding=ROUND_HALF_UP)


def decimal_text(value: Decimal) -> str:
    return short(float(value), max(len(value.normalize().as_tuple().digits), 1))
