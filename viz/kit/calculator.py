"""Works out a line of arithmetic on named numbers. The line is parsed and walked, and never run as code."""

import ast
import math
import re
from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any

import numpy as np

from viz.engine.errors import InputError

LONGEST = 400  # characters
_MOST_NUMBERS = 50_000_000  # in one result
AS_PRINTED = str.maketrans({"−": "-", "–": "-", "×": "*", "·": "*", "⋅": "*", "÷": "/", "^": "**", "\n": " "})
RAISED = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")

_OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: np.add, ast.Sub: np.subtract, ast.Mult: np.multiply, ast.Div: np.divide, ast.Pow: np.power,
}  # fmt: skip
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Lt: np.less, ast.LtE: np.less_equal, ast.Gt: np.greater, ast.GtE: np.greater_equal,
    ast.Eq: np.equal, ast.NotEq: np.not_equal,
}  # fmt: skip
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": np.abs, "sqrt": np.sqrt, "exp": np.exp, "ln": np.log, "sign": np.sign, "round": np.round,
    "sum": np.sum, "mean": np.mean, "min": np.min, "max": np.max, "argmin": np.argmin, "argmax": np.argmax,
    "len": len, "length": np.linalg.norm, "all": np.all, "any": np.any,
}  # fmt: skip


def calculate(text: str, names: Mapping[str, Any]) -> Any:
    """A name may stand for a number, an array, a word, or more names, which follow a dot."""
    try:
        with np.errstate(all="ignore"):
            return _value(parsed(text), names)
    except (ArithmeticError, LookupError, TypeError, ValueError) as error:
        raise InputError(f"Cannot work out {text}: {str(error).rstrip('.')}.") from error


@lru_cache(maxsize=1024)
def parsed(text: str) -> ast.expr:
    if len(text) > LONGEST:
        raise InputError(f"A line of arithmetic can have {LONGEST} characters, not {len(text):,}.")
    plain = re.sub("⁻?[⁰¹²³⁴-⁹]+", lambda power: f"**({power[0].translate(RAISED)})", text.translate(AS_PRINTED))
    try:
        return ast.parse(plain.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        advice = " To ask whether two things are equal, write ==." if re.search("[^=<>!]=[^=]", text) else ""
        raise InputError(f"Cannot read {text} as arithmetic.{advice}") from error


def _value(node: ast.expr, names: Mapping[str, Any]) -> Any:
    match node:
        case ast.Constant(int() | float() | str() as constant):
            return constant
        case ast.Name(name):
            return _named(names, name)
        case ast.Attribute(owner, name):
            return _named(_value(owner, names), name)
        case ast.Subscript(owner, place):
            return _value(owner, names)[_place(place, names)]
        case ast.List(parts) | ast.Tuple(parts):
            return _numbers([_value(part, names) for part in parts])
        case ast.UnaryOp(ast.USub(), operand):
            return -_numbers(_value(operand, names))
        case ast.UnaryOp(ast.UAdd(), operand):
            return _numbers(_value(operand, names))
        case ast.UnaryOp(ast.Not(), operand):
            return not _value(operand, names)
        case ast.BoolOp(ast.And(), parts):
            return all(_value(part, names) for part in parts)
        case ast.BoolOp(ast.Or(), parts):
            return any(_value(part, names) for part in parts)
        case ast.BinOp(left, operator, right) if type(operator) in _OPERATORS:
            operands = _numbers(_value(left, names)), _numbers(_value(right, names))
            return _applied(_OPERATORS[type(operator)], *operands)
        case ast.Compare(first, signs, others) if all(type(sign) in _COMPARISONS for sign in signs):
            return _compared([_value(part, names) for part in (first, *others)], signs)
        case ast.Call(ast.Name(name), [argument], []) if name in FUNCTIONS:
            return FUNCTIONS[name](_numbers(_value(argument, names)))
    raise ValueError(f"{ast.unparse(node)} is not arithmetic")


def _named(names: Any, name: str) -> Any:
    if not isinstance(names, Mapping):
        raise ValueError(f"a number has no part called {name}")
    if name not in names:
        known = f". These are known: {', '.join(sorted(names))}" if names else ""
        raise ValueError(f"nothing is called {name}{known}")
    return names[name]


def _place(node: ast.expr, names: Mapping[str, Any]) -> Any:
    match node:
        case ast.Tuple(parts):
            return tuple(_place(part, names) for part in parts)
        case ast.Slice(low, high, None):
            return slice(low and int(_value(low, names)), high and int(_value(high, names)))
    place = np.asarray(_value(node, names))
    return place if place.dtype == bool else int(place)


def _numbers(value: Any) -> Any:
    """As floats, so that no power grows without bound."""
    if value is None or isinstance(value, str | Mapping):
        raise ValueError("a part of it is not a number")
    return np.asarray(value, dtype=float)[()]


def _applied(operator: Callable[[Any, Any], Any], left: Any, right: Any) -> Any:
    if math.prod(np.broadcast_shapes(np.shape(left), np.shape(right))) > _MOST_NUMBERS:
        raise ValueError("the result would be too large")
    return operator(left, right)


def _compared(values: list[Any], signs: list[ast.cmpop]) -> Any:
    holds: Any = True
    for left, sign, right in zip(values, signs, values[1:], strict=False):
        holds = holds & _applied(_COMPARISONS[type(sign)], left, right)
    return holds
