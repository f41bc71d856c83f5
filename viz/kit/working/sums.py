"""Sums written out so that a calculator gives the result shown."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from viz.engine.numbers import rounded, short
from viz.kit.data.rounding import ROUNDING
from viz.kit.working.expressions import ALL_DIGITS, Expression, Piece, decimal_text, to_digits

_USUAL_DIGITS = 4
_ROUNDED_TERMS = 30  # six terms, each out by up to five in the first digit that is not shown


class Sum(NamedTuple):
    """name = expression = result. The result is the run's own number, or 0 where that is only rounding."""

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
        return list(self.expression.pieces(needed)) if needed else [], Piece(decimal_text(result), self.ink)

    def worked(self, digits: int, at_least: int) -> tuple[int, Decimal]:
        """The digits that its operands need, or 0 if no number will do; and the rounded result."""
        wanted, fewest = to_digits(Decimal(repr(float(self.result))), digits), max(digits, at_least)
        if not wanted.is_finite():
            return 0, wanted
        size = self._size()
        if abs(self.result) <= ROUNDING * size and (needed := self._digits_for_zero(fewest, size)):
            return needed, Decimal(0)
        for operand_digits in range(fewest, ALL_DIGITS + 1):
            calculated = self._calculated(operand_digits)
            if calculated is None:
                continue
            # A tie can fall either way in binary. The calculator rules.
            if abs(float(calculated) - self.result) <= 10 * ROUNDING * size:
                wanted = to_digits(calculated, digits)
            if to_digits(calculated, digits) == wanted:
                return operand_digits, wanted
        return 0, wanted

    def _digits_for_zero(self, most: int, size: float) -> int:
        """Digits at which its terms cancel as far as they are shown, or 0. No number of digits may cancel exactly."""
        for operand_digits in range(most, min(most, _USUAL_DIGITS) - 1, -1):
            calculated = self._calculated(operand_digits)
            if calculated is None or (calculated and math.isclose(calculated, self.result)):
                break  # short operands give that very result, so it is real, however small
            if abs(calculated) <= _ROUNDED_TERMS * 10.0**-operand_digits * size:
                return operand_digits
        return 0

    def _calculated(self, operand_digits: int) -> Decimal | None:
        try:
            calculated = self.expression.value(operand_digits)
        except ArithmeticError:  # such as a divisor that rounds to zero
            return None
        return calculated if calculated.is_finite() else None

    def _size(self) -> float:
        try:
            size = self.expression.size()
        except ArithmeticError:
            return 0.0
        return size if math.isfinite(size) else 0.0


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
