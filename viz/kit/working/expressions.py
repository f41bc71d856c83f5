"""Sums written out with a step's own numbers, so that a calculator gives the result shown.

Build one from `num`s with Python's operators: `Sum("m", num(m) - num(eta) * num(dm, "change"), new_m)`.
"""

import math
import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import reduce
from itertools import chain
from typing import NamedTuple, TypeAlias

from viz.engine.numbers import rounded, short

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
    "sin": lambda angle: Decimal(math.sin(angle)),
    "arccos": lambda cosine: Decimal(math.acos(max(-1.0, min(float(cosine), 1.0)))),
}
_ATOM = 4
_ALL_DIGITS = 17

Operand: TypeAlias = "Expression | float"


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
        """The largest that any part of it gets, which sets how much a float may have lost."""
        return abs(float(self.value(_ALL_DIGITS)))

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
        return _round(Decimal(repr(self.number)), 12 if self.exact and digits < 12 else digits)

    def numbers(self) -> Iterator[float]:
        return iter(() if self.exact else (self.number,))

    def pieces(self, digits: int, binding: int = 0, leading: bool = True) -> Iterator[Piece]:
        text = _text(self.value(digits))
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
        return max(left, right) if self.symbol in "+−" else left * right if self.symbol == "×" else super().size()

    def pieces(self, digits: int, binding: int = 0, leading: bool = True) -> Iterator[Piece]:
        own = _OPERATORS[self.symbol][0]
        bracketed = own < binding
        yield Piece("(" * bracketed)
        yield from self.left.pieces(digits, _ATOM if self.symbol == "^" else own, leading or bracketed)
        if self.symbol == "^" and self.right.value(digits) == 2:
            yield Piece("²")
        else:
            # A line may break before + or −, unless that would split the base of a power.
            space = "\u00a0" if binding == _ATOM else " "
            yield Piece({1: f"{space}{self.symbol}\u00a0", 2: f"\u00a0{self.symbol}\u00a0", 3: "^"}[own])
            yield from self.right.pieces(digits, own + 1, leading=False)
        yield Piece(")" * bracketed)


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
    """One of √, exp, ln, cos, sin and arccos, in radians."""
    return _Call(name, argument)


def total(terms: Iterable[Expression]) -> Expression:
    return reduce(operator.add, terms)


class Sum(NamedTuple):
    """name = expression = result. The result is the run's own number, never worked out again."""

    name: str
    expression: Expression
    result: float
    ink: str = ""
    remark: str = ""  # follows the result, such as "≤ 0"

    def written(self, digits: int, at_least: int = 0) -> tuple[list[Piece], Piece]:
        """The expression, with the fewest digits that give the result; and the result."""
        if not math.isfinite(self.result):
            return [], Piece(short(self.result), self.ink)
        needed, result = self.worked(digits, at_least)
        return list(self.expression.pieces(needed)) if needed else [], Piece(_text(result), self.ink)

    def worked(self, digits: int, at_least: int) -> tuple[int, Decimal]:
        """The digits that its operands need, or 0 if no number will do; and the rounded result."""
        wanted, lost = _round(Decimal(repr(float(self.result))), digits), None
        for operand_digits in range(max(digits, at_least), _ALL_DIGITS + 1) if wanted.is_finite() else ():
            try:
                calculated = self.expression.value(operand_digits)
            except ArithmeticError:  # such as a divisor that rounds to zero
                continue
            lost = 1e-13 * self.expression.size() if lost is None else lost
            # A tie, or a difference that should be zero, can fall either way in binary. The calculator rules.
            if abs(float(calculated) - self.result) <= lost:
                wanted = _round(calculated, digits)
            if _round(calculated, digits) == wanted:
                return operand_digits, wanted
        return 0, wanted


def shared_digits(sums: Sequence[Sum], digits: int) -> list[int]:
    """For each sum, the `at_least` with which a number looks the same in every sum that uses it."""
    long = [
        {number for number in line.expression.numbers() if math.isfinite(number) and rounded(number, digits) != number}
        for line in sums
    ]
    needed = [line.worked(digits, 0)[0] for line in sums]
    tried = needed.copy()
    while True:
        wanted = [max(n for n, other in zip(needed, long, strict=True) if own & other or own is other) for own in long]
        behind = [place for place, count in enumerate(wanted) if needed[place] and count > tried[place]]
        if not behind:
            return needed
        for place in behind:
            tried[place] = wanted[place]
            needed[place] = sums[place].worked(digits, wanted[place])[0] or needed[place]


def _operand(value: Operand) -> Expression:
    return value if isinstance(value, Expression) else exact(value)


def _round(value: Decimal, digits: int) -> Decimal:
    return Context(prec=digits, rounding=ROUND_HALF_UP).plus(value)


def _text(value: Decimal) -> str:
    return short(float(value), max(len(value.normalize().as_tuple().digits), 1))
