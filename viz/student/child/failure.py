"""The part of a student's line at which Python stopped, and the values that its names had."""

import ast
import inspect
import re
import traceback
from typing import Any

import numpy as np

from viz.student.messages import FILE
from viz.student.syntax import parsed

_MOST_SHAPES = 4


class Failure:
    def __init__(self, error: BaseException, text: str) -> None:
        frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
        own = [place for place, frame in enumerate(frames) if frame.f_code.co_filename == FILE]
        self.line: int | None = None
        self.names: dict[str, Any] = {}
        self._part: ast.AST | None = None
        self._inside_a_call = bool(own) and own[-1] < len(frames) - 1
        if own and (module := parsed(text)):
            frame, spot = frames[own[-1]], traceback.extract_tb(error.__traceback__)[own[-1]]
            self.line, self.names = spot.lineno, frame.f_globals | frame.f_locals
            span = spot.lineno, spot.colno, spot.end_lineno, spot.end_colno
            self._part = next((node for node in ast.walk(module) if _span(node) == span), None)

    def indexed_number(self) -> str:
        """The name that it picks from with square brackets, if that is a single number."""
        match self._part:
            case ast.Subscript(ast.Name(name)) if isinstance(self.names.get(name), int | float | np.number):
                return name
        return ""

    def uncalled_method(self) -> str:
        """A name in it that holds a method, such as x.sum, whose brackets were left off."""
        named = [node.id for node in ast.walk(self._part) if isinstance(node, ast.Name)] if self._part else []
        owners = {name: getattr(self.names.get(name), "__self__", None) for name in named}
        return next((name for name, owner in owners.items() if isinstance(owner, np.ndarray | np.number)), "")

    def wrong_brackets(self) -> str:
        match self._part:
            case ast.Call(ast.Name(name), [inside]) if isinstance(self.names.get(name), np.ndarray | list):
                if callable(getattr(np, name, None)):
                    return f"Here {name} is an array of this code's own. numpy's function is np.{name}(...)."
                words = f"{name} is an array, and round brackets are for functions."
                if isinstance(inside, ast.Name | ast.Constant):
                    return f"{words} To pick from it, write {name}[{ast.unparse(inside)}]. To multiply, use a star."
                return f"{words} Pick from it with square brackets, or multiply with a star: {name} * (...)."
            case ast.Subscript(ast.Name(name)) if inspect.isfunction(self.names.get(name)):
                return f"{name} is a function, so it takes round brackets: {self._form(name)}."
        return ""

    def misused_helper(self) -> str:
        """For a fault within one of the lesson's own functions."""
        match self._part:
            case ast.Call(ast.Name(name)) if self._inside_a_call and self._is_helper(name):
                return f"{name} cannot use what it was given. Check each value, and their order: {self._form(name)}."
        return ""

    def sides(self, message: str) -> str:
        """The shapes that numpy names, each with its side of the sum, to end a sentence."""
        shapes = re.findall(r"\([\d,]*\)", message)
        if not (isinstance(self._part, ast.BinOp) and len(shapes) == 2):
            return f": {message}"
        sides = zip((self._part.left, self._part.right), map(ast.literal_eval, shapes), strict=True)
        return ": " + ", and ".join(f"{ast.unparse(side)} has shape {shape}" for side, shape in sides)

    def shapes(self) -> str:
        """Of the whole arrays that it names, to end a sentence; or nothing, with too few to compare."""
        nodes = list(ast.walk(self._part)) if self._part else []
        picked = {part for node in nodes if isinstance(node, ast.Subscript) for part in ast.walk(node)}
        named = [node for node in nodes if isinstance(node, ast.Name) and node not in picked]
        arrays = {
            node.id: f"{node.id} has shape {value.shape}"
            for node in sorted(named, key=_span)
            if isinstance(value := self.names.get(node.id), np.ndarray)
        }
        return f": {', and '.join(list(arrays.values())[:_MOST_SHAPES])}" if len(arrays) > 1 else ""

    def _is_helper(self, name: str) -> bool:
        value = self.names.get(name)
        return inspect.isfunction(value) and value.__module__.startswith("algorithms.")

    def _form(self, name: str) -> str:
        return f"{name}({', '.join(inspect.signature(self.names[name]).parameters)})"


def _span(node: ast.AST) -> tuple[Any, ...]:
    return tuple(getattr(node, name, None) for name in ("lineno", "col_offset", "end_lineno", "end_col_offset"))
