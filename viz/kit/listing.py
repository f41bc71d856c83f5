"""A generator's real source, which of its lines lead to each yield, and the helpers that can be opened from it."""

import ast
import inspect
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any, NamedTuple

from algorithms.reading import is_worth_reading
from viz.kit.lesson import Lesson

Function = Callable[..., Any]


class Listing(NamedTuple):
    lines: tuple[str, ...]
    first: int  # the number in its file of the first line of the body
    phases: dict[int, range]  # a line on which a yield stands → the places in `lines` that lead to it
    helpers: Mapping[str, Function] = {}  # those that are worth reading, by the names that they have here

    def lit(self, line: int | None) -> range:
        """With no line, the first yield, which is the Start."""
        return self.phases.get(line or min(self.phases, default=0), range(0))


def listing_of(program: Lesson) -> Listing:
    """A student's code has no helpers to open, since its names may mean anything."""
    if program.code:
        return _listing(program.code.text, None)
    helpers = _helpers(program.algorithm) | _worth_reading(program.plan.algorithm.keywords)
    return _built_in(program.algorithm)._replace(helpers=helpers)


@lru_cache(maxsize=64)
def helper_listing(helper: Function) -> Listing:
    """The whole function without its annotations, under the numbers that it takes from its module or the settings."""
    helper, settings = _unbound(helper)
    source, first = inspect.getsourcelines(helper)
    function = ast.parse("".join(source)).body[0]
    assert isinstance(function, ast.FunctionDef)
    numbers = {**settings, **_globals(helper)}
    lines = [f"{name} = {value}" for name, value in numbers.items() if isinstance(value, int | float)]
    if lines:
        lines.append("")
    arguments = [name for name in inspect.signature(helper).parameters if name not in settings]
    lines.append(f"def {function.name}({', '.join(arguments)}):")
    skipped = function.body[0].lineno - 1
    lines += [line.rstrip() for line in source[skipped:]]
    return Listing(tuple(lines), first + skipped, {}, _helpers(helper))


def _unbound(helper: Function) -> tuple[Function, Mapping[str, Any]]:
    """The function itself, and the settings that it has been given."""
    return (helper.func, helper.keywords) if isinstance(helper, partial) else (helper, {})


def _globals(function: Function) -> dict[str, object]:
    return {name: function.__globals__[name] for name in function.__code__.co_names if name in function.__globals__}


def _helpers(function: Function) -> dict[str, Function]:
    return _worth_reading(_globals(function))


def _worth_reading(values: Mapping[str, Any]) -> dict[str, Function]:
    return {name: value for name, value in values.items() if is_worth_reading(_unbound(value)[0])}


@lru_cache(maxsize=64)
def _built_in(algorithm: Function) -> Listing:
    return _listing("".join(inspect.findsource(algorithm)[0]), algorithm.__name__)


@lru_cache(maxsize=8)
def _listing(source: str, name: str | None) -> Listing:
    """The body of the named function; or, with no name, of the last one that yields."""
    functions = [node for node in ast.parse(source).body if isinstance(node, ast.FunctionDef) and _yields(node)]
    function = next((each for each in reversed(functions) if name in (None, each.name)), None)
    if function is None:
        return Listing(tuple(source.splitlines()), 1, {})
    body = function.body if ast.get_docstring(function) is None else function.body[1:]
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
