"""A generator's real source, and which of its lines lead to each yield."""

import ast
import inspect
from collections.abc import Callable
from functools import lru_cache
from typing import Any, NamedTuple

from viz.kit.lesson import Lesson


class Listing(NamedTuple):
    lines: tuple[str, ...]
    first: int  # the number in its file of the first of them
    phases: dict[int, range]  # a line on which a yield stands → the places in `lines` that lead to it

    def lit(self, line: int | None) -> range:
        """With no line, the first yield, which is the Start."""
        return self.phases.get(line or min(self.phases, default=0), range(0))


def listing_of(program: Lesson) -> Listing:
    return _listing(program.code.text, None) if program.code else _built_in(program.algorithm)


@lru_cache(maxsize=64)
def _built_in(algorithm: Callable[..., Any]) -> Listing:
    return _listing("".join(inspect.findsource(algorithm)[0]), algorithm.__name__)


@lru_cache(maxsize=8)
def _listing(source: str, name: str | None) -> Listing:
    """The body of the named function; or, with no name, of the last one that yields."""
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef) and _yields(node)]
    function = next((each for each in reversed(functions) if name in (None, each.name)), None)
    if function is None:
        return Listing(tuple(source.splitlines()), 1, {})
    body = function.body[ast.get_docstring(function) is not None :]
    first, lines = body[0].lineno, source.splitlines()[body[0].lineno - 1 : function.end_lineno]
    phases: dict[int, range] = {}
    begins = 0
    for node in _yields(function):
        end = (node.end_lineno or node.lineno) - first + 1
        lit = range(begins, end) if phases else range(node.lineno - first, end)
        lit = range(next((place for place in lit if lines[place].strip()), lit.start), end)
        # A blank line opens a paragraph, and what stands before it belongs to a branch that was not taken.
        lit = range(max((place + 1 for place in lit if not lines[place].strip()), default=lit.start), end)
        phases |= dict.fromkeys(range(node.lineno, first + end), lit)
        begins = end
    return Listing(tuple(line[body[0].col_offset :] for line in lines), first, phases)


def _yields(function: ast.FunctionDef) -> list[ast.Yield]:
    return sorted((node for node in ast.walk(function) if isinstance(node, ast.Yield)), key=lambda node: node.lineno)
