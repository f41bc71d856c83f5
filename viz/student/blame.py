"""Which line of a student's code is behind a wrong value: followed back from the yield, to one that they wrote."""

import ast
import inspect
from collections.abc import Callable, Collection, Iterator
from typing import Any

from viz.student.syntax import generators, parsed

_Statement = ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Expr


class Blame:
    def __init__(self, text: str, built_in: Callable[..., Any], handed_out: str = "") -> None:
        self._text = text
        modules = filter(None, map(parsed, (inspect.getsource(built_in), handed_out)))
        self._given = {ast.dump(node) for module in modules for node in ast.walk(module)}

    def for_value(self, kind: Any, field: str, line: int | None, right: Collection[str] = ()) -> int | None:
        """The field was wrong in the first yield of this kind at or after `line`, going round the loop.

        `right` names the kinds whose values are known to be right in this iteration.
        """
        for function in generators(self._text):
            statements = sorted((node for node in ast.walk(function) if isinstance(node, _Statement)), key=_place)
            yields = [each for each in statements if _kind_yielded(each) == kind.__name__]
            later = [each for each in yields if (each.end_lineno or 0) >= (line or 0)]
            if not yields or not (value := _argument(found := (later or yields)[0], kind._fields, field)):
                continue
            if not isinstance(value, ast.Name) and self._is_own(found):
                return found.lineno
            order = _backwards(function, statements, found, round_the_loop=bool(line and not later))
            return self._followed(_names(value), order, right) or line
        return line

    def for_names(self, names: set[str], line: int | None) -> int | None:
        """The nearest line of their own, above this one, that these names come from."""
        above = [each for each in reversed(self._statements()) if each.lineno < (line or 0)]
        source = self._followed(names, above, ())
        return source if any(each.lineno == source and self._is_own(each) for each in above) else None

    def for_given_line(self, line: int | None) -> int | None:
        """A line that they did not write has failed, so the suspect is what it was given."""
        failed = self._statement_at(line)
        return self.for_names(_names(failed), line) if failed and not self._is_own(failed) else None

    def unseen_source(self, line: int | None) -> int | None:
        """Another line of their own that this one uses, whose value is never yielded, and so may be the wrong one."""
        yielded = {name for each in self._statements() for value in _arguments(each) for name in _names(value)}
        blamed = self._statement_at(line)
        return self.for_names(_names(blamed) - yielded, line) if blamed else None

    def for_turn(self, line: int | None) -> int | None:
        """The wrong step came, so the suspect is a condition or a loop that they wrote."""
        nodes = [node for function in generators(self._text) for node in ast.walk(function)]
        tests = [node.test for node in nodes if isinstance(node, ast.If | ast.While)]
        tests += [node.iter for node in nodes if isinstance(node, ast.For)]
        own = [test.lineno for test in tests if self._is_own(test)]
        return min(own, key=lambda place: abs(place - (line or 0)), default=line)

    def _statements(self) -> list[_Statement]:
        nodes = (node for function in generators(self._text) for node in ast.walk(function))
        return sorted((node for node in nodes if isinstance(node, _Statement)), key=_place)

    def _statement_at(self, line: int | None) -> _Statement | None:
        return next((each for each in self._statements() if each.lineno <= (line or 0) <= (each.end_lineno or 0)), None)

    def _followed(self, wanted: set[str], order: list[_Statement], right: Collection[str]) -> int | None:
        """The nearest that they wrote of the lines that these names depend on; or else the nearest of any."""
        nearest = None
        for statement in order:
            if _kind_yielded(statement) in right:
                wanted -= {node.id for node in _arguments(statement) if isinstance(node, ast.Name)}
            elif wanted & set(_changed(statement)):
                if self._is_own(statement):
                    return statement.lineno
                nearest = nearest or statement.lineno
                wanted |= _names(statement)
        return nearest

    def _is_own(self, node: ast.AST) -> bool:
        return ast.dump(node) not in self._given


def _place(node: ast.stmt) -> tuple[int, int]:
    return node.lineno, node.col_offset


def _backwards(
    function: ast.FunctionDef, statements: list[_Statement], end: _Statement, round_the_loop: bool
) -> list[_Statement]:
    """The other statements, from the one that ran just before `end`."""
    place = statements.index(end)
    above, below = statements[:place][::-1], statements[place + 1 :][::-1]
    if not round_the_loop:
        return above + below
    top = next((node.lineno for node in function.body if end in ast.walk(node)), 0)
    in_loop = [statement for statement in above if statement.lineno >= top]
    return in_loop + below + above[len(in_loop) :]


def _call_yielded(statement: _Statement) -> ast.Call | None:
    value = statement.value
    return value.value if isinstance(value, ast.Yield) and isinstance(value.value, ast.Call) else None


def _kind_yielded(statement: _Statement) -> str:
    call = _call_yielded(statement)
    return call.func.id if call and isinstance(call.func, ast.Name) else ""


def _arguments(statement: _Statement) -> list[ast.expr]:
    call = _call_yielded(statement)
    return [*call.args, *(keyword.value for keyword in call.keywords)] if call else []


def _argument(statement: _Statement, fields: tuple[str, ...], field: str) -> ast.expr | None:
    call = _call_yielded(statement)
    assert call
    given = dict(zip(fields, call.args, strict=False)) | {str(each.arg): each.value for each in call.keywords}
    return given.get(field)


def _names(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


def _changed(statement: _Statement) -> Iterator[str]:
    """The names that it sets, or sets a part of, or calls a method of, such as append."""
    if isinstance(statement, ast.Expr):
        targets = [statement.value.func] if isinstance(statement.value, ast.Call) else []
    else:
        targets = list(statement.targets) if isinstance(statement, ast.Assign) else [statement.target]
    while targets:
        target = targets.pop()
        if isinstance(target, ast.Name):
            yield target.id
        elif isinstance(target, ast.Tuple | ast.List):
            targets += target.elts
        elif isinstance(target, ast.Subscript | ast.Attribute | ast.Starred):
            targets.append(target.value)
