"""What can be read from a student's code without running it: its generators, their defaults, and any gap."""

import ast
from contextlib import suppress
from functools import lru_cache

from viz.engine.errors import InputError
from viz.kit.parameters import Number

_ANY_NUMBER = Number("", "")


@lru_cache(maxsize=16)
def parsed(text: str) -> ast.Module | None:
    """None if Python cannot read it, which running it will report."""
    try:
        return ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def generators(text: str) -> list[ast.FunctionDef]:
    module = parsed(text)
    functions = [node for node in module.body if isinstance(node, ast.FunctionDef)] if module else []
    return [each for each in functions if any(isinstance(node, ast.Yield | ast.YieldFrom) for node in ast.walk(each))]


@lru_cache(maxsize=16)
def number_defaults(text: str, function: str = "") -> dict[str, float]:
    """The arguments that default to a plain number: of that generator if there is one, and otherwise of them all."""
    every = generators(text)
    found = {}
    for generator in [each for each in every if each.name == function] or every:
        arguments = generator.args
        trailing = list(zip(reversed(arguments.args), reversed(arguments.defaults), strict=False))
        for argument, default in [*reversed(trailing), *zip(arguments.kwonlyargs, arguments.kw_defaults, strict=True)]:
            if default and (number := _number(default)) is not None:
                found[argument.arg] = number
    return found


def _number(node: ast.expr) -> float | None:
    with suppress(ValueError, TypeError, InputError):
        if isinstance(value := ast.literal_eval(node), int | float):
            _ANY_NUMBER.check(value)
            return value
    return None


def gap_lines(text: str) -> list[int]:
    """Those that still have `...` in place of a value. In an index, such as X[..., 0], it is meant."""
    nodes = list(ast.walk(module)) if (module := parsed(text)) else []
    indexes = {part for node in nodes if isinstance(node, ast.Subscript) for part in ast.walk(node.slice)}
    dots = [node for node in nodes if isinstance(node, ast.Constant) and node.value is ...]
    return sorted({node.lineno for node in dots if node not in indexes})
