"""Sums written out so that a calculator gives the result shown."""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from viz.engine.numbers import rounded, short
from viz.kit.working.expressions import ALL_DIGITS, Expression, Piece, decimal_text, to_digits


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
        return list(self.expression.pieces(needed)) if needed else [], Piece(decimal_text(result), self.ink)

    def worked(self, digits: int, at_least: int) -> tuple[int, Decimal]:
        """The digits that its operands need, or 0 if no number will do; and the rounded result."""
        wanted, lost = to_digits(Decimal(repr(float(self.result))), digits), None
        for operand_digits in range(max(digits, at_least), ALL_DIGITS + 1) if wanted.is_finite() else ():
            try:
                calculated = self.expression.value(operand_digits)
            except ArithmeticError:  # such as a divisor that rounds to zero
                continue
            lost = 1e-13 * self.expression.size() if lost is None else lost
            # A tie, or a difference that should be zero, can fall either way in binary. The calculator rules.
            if abs(float(calculated) - self.result) <= lost:
                wanted = to_digits(calculated, digits)
            if to_digits(calculated, digits) == wanted:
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
