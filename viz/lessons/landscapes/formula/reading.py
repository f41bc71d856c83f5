"""Reads a formula as a student would write it, such as 2x² − xy + sin y, and points out any slip."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import lru_cache
from typing import Literal, NamedTuple

from viz.engine.errors import Slip
from viz.kit.calculator import AS_PRINTED, RAISED
from viz.lessons.landscapes.formula.tree import (
    MINUS_ONE,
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
    factors_of,
    negated,
    walk,
)

LONGEST = 200  # characters
DEEPEST = 12  # brackets, functions, powers and fractions, one inside another
_LARGEST = 1e100
_CONTEXT = 24  # characters quoted on each side of a slip

_FUNCTIONS = {name: name for name in ("sin", "cos", "tan", "tanh", "exp", "ln", "abs", "√")}
_FUNCTIONS |= {"log": "ln", "sqrt": "√"}
_LETTERS = {"x": "x", "y": "y", "e": "e", "π": "π", "pi": "π"}
_KNOWN = "x, y, numbers, π, e, + − × / ^, brackets, and sin, cos, tan, tanh, exp, ln, sqrt and abs"
_CLOSING = {"(": ")", "[": "]", "{": "}", "|": "|"}
_NAME = re.compile("|".join(sorted(_FUNCTIONS | _LETTERS, key=len, reverse=True)), re.IGNORECASE | re.ASCII)
_HEADING = re.compile(r"\s*(?:[fz]\s*(?:\(\s*x\s*,\s*y\s*\)\s*)?=)?", re.IGNORECASE)
_TOKEN = re.compile(
    r"(?P<number>(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+−]?[0-9]+)?)|(?P<raised>⁻?[⁰¹²³⁴-⁹]+)"
    r"|(?P<base>log_?[0-9]+(?=\s*\())|(?P<word>[A-Za-z_π]+|√)|\*\*|\S"
)


class _Token(NamedTuple):
    kind: Literal["number", "raised", "letter", "function", "sign", "end"]
    text: str  # in its plainest spelling
    start: int
    end: int


@lru_cache(maxsize=32)
def read(text: str) -> Node:
    if len(text) > LONGEST:
        raise Slip(f"A formula can have {LONGEST} characters, not {len(text):,}.", text, LONGEST, len(text))
    tree = _Reader(text).whole()
    if not any(node in (X, Y) for node in walk(tree)):
        raise Slip("The formula has no x or y in it, so there is no slope to go down.", text, 0, len(text))
    return tree


def _slip(text: str, start: int, end: int, why: str) -> Slip:
    before, after = text[max(start - _CONTEXT, 0) : start], text[start : start + _CONTEXT]
    if start > _CONTEXT:
        before = f"…{before}"
    if start + _CONTEXT < len(text):
        after = f"{after}…"
    place = f"character {start + 1}" if after else "its end"
    return Slip(f"The formula has a slip at {place}: “{before}▸{after}”. {why}", text, start, end)


def _tokens(text: str) -> list[_Token]:
    tokens, heading = [], _HEADING.match(text)
    for found in _TOKEN.finditer(text, heading.end() if heading else 0):
        plain = found[0].translate(AS_PRINTED)
        if found["number"]:
            tokens.append(_Token("number", plain, *found.span()))
        elif found["raised"]:
            tokens.append(_Token("raised", plain.translate(RAISED), *found.span()))
        elif found["word"]:
            tokens += _names(text, *found.span())
        elif found["base"]:
            raise _slip(text, *found.span(), "For a logarithm to another base, divide: ln(x) / ln(10).")
        elif plain in ("+", "-", "*", "/", "**", *_CLOSING, *_CLOSING.values()):
            tokens.append(_Token("sign", plain, *found.span()))
        elif plain == ",":
            raise _slip(text, *found.span(), "A formula has no commas. Write a decimal with a point, as in 0.5.")
        else:
            raise _slip(text, *found.span(), f"“{found[0]}” cannot be used here. A formula can have {_KNOWN}.")
    return [*tokens, _Token("end", "", len(text), len(text))]


def _names(text: str, start: int, end: int) -> list[_Token]:
    """Letters side by side may be several names, as in xy or xsiny."""
    word, names = text[start:end], list(_NAME.finditer(text, start, end))
    if "".join(name[0] for name in names) != word:
        alike = get_close_matches(word.lower(), _FUNCTIONS, 1, 0.7)
        hint = f"Did you mean {alike[0]}?" if alike else f"A formula can have {_KNOWN}."
        raise _slip(text, start, end, f"Nothing is called “{word}”. {hint}")
    return [
        _Token("function", _FUNCTIONS[name[0].lower()], *name.span())
        if name[0].lower() in _FUNCTIONS
        else _Token("letter", _LETTERS[name[0].lower()], *name.span())
        for name in names
    ]


class _Reader:
    """Each method reads one kind of part, from the loosest to the tightest."""

    def __init__(self, text: str) -> None:
        self._text, self._tokens = text, _tokens(text)
        self._place = self._depth = 0
        self._open: list[str] = []  # the brackets that have yet to be closed

    def whole(self) -> Node:
        tree = self._terms()
        if self._next.kind != "end":
            raise self._slip(self._next, "This closes a bracket that was never opened.")
        return tree

    def _terms(self) -> Node:
        terms = [self._product()]
        while self._next.text in ("+", "-"):
            terms.append(self._product() if self._take().text == "+" else negated(self._product()))
        return Terms(tuple(terms)) if len(terms) > 1 else terms[0]

    def _product(self) -> Node:
        node, depth = self._signed(), self._depth
        while True:
            if self._took("*"):
                node = _times(node, self._signed())
            elif self._took("/"):
                self._deepen()
                node = Quotient(node, self._signed())
            elif self._next.kind == "number":
                raise self._slip(self._next, "A sign is missing before this number: ^ for a power, or * to multiply.")
            elif self._next.kind in ("letter", "function") or self._opens_a_bracket():
                node = _times(node, self._power())
            else:
                self._depth = depth
                return node

    def _signed(self) -> Node:
        negative = False
        while self._next.text in ("+", "-"):
            negative ^= self._take().text == "-"
        return negated(self._power()) if negative else self._power()

    def _power(self) -> Node:
        base, exponent = self._atom(), self._exponent()
        if self._next.text == "**" or self._next.kind == "raised":
            raise self._slip(self._next, "Use brackets to show which power comes first.")
        return Power(base, exponent) if exponent else base

    def _exponent(self) -> Node | None:
        if self._next.kind == "raised":
            return self._number(self._take())
        return self._inside(self._signed) if self._took("**") else None

    def _atom(self) -> Node:
        token = self._take()
        if token.kind == "number":
            return self._number(token)
        if token.kind == "letter":
            return Letter(token.text)
        if token.kind == "function":
            return self._call(token)
        if token.text in _CLOSING:
            return self._bracketed(token)
        raise self._slip(token, "A number, x or y is missing here.")

    def _number(self, token: _Token) -> Node:
        if abs(value := float(token.text)) > _LARGEST:
            raise self._slip(token, "This number is too large. The most is 1e100.")
        return Constant(value)

    def _call(self, name: _Token) -> Node:
        exponent = self._exponent()  # as in sin²x
        if exponent == MINUS_ONE:
            raise self._slip(name, "Inverse functions cannot be used. For one over it, write 1 / in front.")
        if self._next.kind in ("end", "raised") or self._next.text in ("*", "/", "**", ")", "]", "}"):
            raise self._slip(self._next, f"{name.text} needs something to work on, as in {name.text}(x).")
        if self._next.text in _CLOSING:
            call = Call(name.text, self._atom())
        else:
            call = Call(name.text, self._inside(self._bare_argument))
        return Power(call, exponent) if exponent else call

    def _bare_argument(self) -> Node:
        """The 2xy of sin 2xy cos y."""
        node = self._signed()
        while self._next.kind == "letter":
            node = _times(node, self._power())
        return node

    def _bracketed(self, opening: _Token) -> Node:
        self._open.append(opening.text)
        node, closing = self._inside(self._terms), _CLOSING[self._open.pop()]
        if self._next.kind == "end":
            raise self._slip(opening, f"This “{opening.text}” is never closed.")
        if not self._took(closing):
            raise self._slip(self._next, f"“{opening.text}” must be closed by “{closing}”.")
        return Call("abs", node) if closing == "|" else node

    def _opens_a_bracket(self) -> bool:
        closes_bars = self._next.text == "|" and self._open[-1:] == ["|"]
        return self._next.text in _CLOSING and not closes_bars

    def _inside(self, read_part: Callable[[], Node]) -> Node:
        self._deepen()
        node = read_part()
        self._depth -= 1
        return node

    def _deepen(self) -> None:
        self._depth += 1
        if self._depth > DEEPEST:
            why = f"Brackets, functions, powers and fractions can go only {DEEPEST} deep."
            raise self._slip(self._tokens[self._place - 1], why)

    @property
    def _next(self) -> _Token:
        return self._tokens[self._place]

    def _take(self) -> _Token:
        self._place += 1
        return self._tokens[self._place - 1]

    def _took(self, sign: str) -> bool:
        if taken := self._next.text == sign:
            self._place += 1
        return taken

    def _slip(self, token: _Token, why: str) -> Slip:
        return _slip(self._text, token.start, token.end, why)


def _times(left: Node, right: Node) -> Node:
    return Product((*factors_of(left), right))
