"""Works out formulas at one place, or at a whole array of places at once."""

import math
import operator
from collections.abc import Callable
from functools import reduce
from typing import Any

import numpy as np

from viz.engine.numbers import short
from viz.lessons.landscapes.formula.tree import (
    Call,
    Constant,
    Letter,
    Node,
    Power,
    Product,
    Quotient,
    Terms,
    X,
    Y,
    parts_of,
    walk,
)

CONSTANTS = {"π": math.pi, "e": math.e}
_FUNCTIONS: dict[str, Callable[[Any], Any]] = {
    "sin": np.sin, "cos": np.cos, "tan": np.tan, "tanh": np.tanh, "exp": np.exp, "ln": np.log, "√": np.sqrt,
    "abs": np.abs, "sign": np.sign,
}  # fmt: skip
_MULTIPLIED_OUT = range(2, 9)  # numpy is slow at these powers of a negative number


class Calculation:
    """Some formulas as one list of operations, in which a part that they share is worked out once.

    Where a formula is undefined it gives NaN, and where it is too large, infinity.
    """

    def __init__(self, *formulas: Node) -> None:
        self._slots: list[Any] = [None, None]
        self._known: dict[Node, int] = {X: 0, Y: 1}
        self._operations: list[tuple[Callable[..., Any], int, int | None, int]] = []
        self._results = [self._slot_of(formula) for formula in formulas]

    def __len__(self) -> int:
        return len(self._operations)

    @np.errstate(all="ignore")
    def __call__(self, x: Any, y: Any) -> list[Any]:
        slots = self._slots.copy()
        slots[:2] = np.float64(x), np.float64(y)
        for operation, first, second, result in self._operations:
            slots[result] = operation(slots[first]) if second is None else operation(slots[first], slots[second])
        return [slots[result] for result in self._results]

    def _slot_of(self, node: Node) -> int:
        if node not in self._known:
            self._known[node] = self._planned(node)
        return self._known[node]

    def _planned(self, node: Node) -> int:
        match node:
            case Constant(value):
                return self._new_slot(np.float64(value))
            case Letter(name):
                return self._new_slot(np.float64(CONSTANTS[name]))
            case Terms(parts):
                return self._chain(operator.add, *parts)
            case Product(parts):
                return self._chain(operator.mul, *parts)
            case Quotient(top, bottom):
                return self._chain(operator.truediv, top, bottom)
            case Power(base, Constant(exponent)) if exponent in _MULTIPLIED_OUT:
                return self._chain(operator.mul, Power(base, Constant(exponent - 1)) if exponent > 2 else base, base)
            case Power(base, exponent):
                return self._chain(operator.pow, base, exponent)
            case Call(function, argument):
                return self._operation(_FUNCTIONS[function], self._slot_of(argument), None)

    def _chain(self, operation: Callable[[Any, Any], Any], *parts: Node) -> int:
        return reduce(lambda first, second: self._operation(operation, first, second), map(self._slot_of, parts))

    def _operation(self, operation: Callable[..., Any], first: int, second: int | None) -> int:
        result = self._new_slot(None)
        self._operations.append((operation, first, second, result))
        return result

    def _new_slot(self, value: Any) -> int:
        self._slots.append(value)
        return len(self._slots) - 1


def trouble(formula: Node, x: float, y: float) -> str:
    """Why it has no value here, such as "it divides by 0"; or nothing, if it has one."""
    nodes = list(walk(formula))
    values = dict(zip(nodes, Calculation(*nodes)(x, y), strict=True))
    if math.isfinite(values[formula]):
        return ""
    first = next(node for node in nodes if not math.isfinite(values[node]))
    match first, [float(values[part]) for part in parts_of(first)]:
        case Quotient(), [_, 0]:
            return "it divides by 0"
        case Power(), [0, _]:
            return "it divides by 0"
        case Power(), [base, exponent] if base < 0 and not exponent.is_integer():
            return f"it raises {short(base)} to the power {short(exponent)}"
        case Call("ln"), [argument]:
            return f"it takes the logarithm of {short(argument)}"
        case Call("√"), [argument]:
            return f"it takes the square root of {short(argument)}"
    return "it is too large to hold"
