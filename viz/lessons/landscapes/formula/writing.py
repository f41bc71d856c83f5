"""A formula written out: in symbols, and with a place's numbers put in."""

from functools import lru_cache, reduce
from operator import mul

from viz.kit.working.expressions import Expression, call, exact, num
from viz.kit.working.lines import Formula, Line, Remark
from viz.lessons.landscapes.formula.tree import (
    Call,
    Constant,
    E,
    Letter,
    Node,
    Power,
    Product,
    Quotient,
    Terms,
    factors_of,
    is_negative,
    negated,
    size,
)
from viz.lessons.landscapes.formula.values import CONSTANTS

# In parts of the tree.
_LINE, _LONGEST_TERM, _LONGEST = 22, 48, 160
_LETTERS = {"x": r"\model{x}", "y": r"\model{y}", "π": r"\pi ", "e": "e"}


@lru_cache(maxsize=32)
def in_symbols(name: str, formula: Node) -> tuple[Line, ...]:
    """`name` is LaTeX. A long formula is broken between its terms."""
    terms = formula.parts if isinstance(formula, Terms) else (formula,)
    if size(formula) > _LONGEST or max(map(size, terms)) > _LONGEST_TERM:
        return Formula(rf"{name} = \ldots"), Remark("This formula is too long to write out here.")
    lines, used = [f"{name} = {_latex(terms[0])}"], size(terms[0])
    for term in terms[1:]:
        used += size(term)
        if used > _LINE:
            lines.append(r"\qquad {}")
            used = size(term)
        lines[-1] += _following(term)
    return tuple(map(Formula, lines))


def _following(term: Node) -> str:
    return f" - {_operand(negated(term))}" if is_negative(term) else f" + {_operand(term)}"


def _latex(node: Node) -> str:
    if is_negative(node):
        return f"{{-}}{_operand(negated(node))}"
    match node:
        case Constant(value):
            digits, _, exponent = f"{value:.15g}".partition("e")
            return rf"{digits} \times 10^{{{int(exponent)}}}" if exponent else digits
        case Letter(name):
            return _LETTERS[name]
        case Terms(parts):
            return _operand(parts[0], leading=True) + "".join(map(_following, parts[1:]))
        case Product(parts):
            return _operand(parts[0]) + "".join(map(_next_factor, parts[1:]))
        case Quotient(top, bottom):
            return rf"\frac{{{_latex(top)}}}{{{_latex(bottom)}}}"
        case Power(base, exponent):
            bare = isinstance(base, Letter | Call) or _latex(base).replace(".", "").isdigit()
            return f"{{{_latex(base) if bare else _bracketed(base)}}}^{{{_latex(exponent)}}}"
        case Call("√", argument):
            return rf"\sqrt{{{_latex(argument)}}}"
        case Call("abs", argument):
            return rf"\left|{_latex(argument)}\right|"
        case Call(function, argument):
            return rf"\operatorname{{{function}}}{_bracketed(argument)}"


def _operand(node: Node, leading: bool = False) -> str:
    return _bracketed(node) if isinstance(node, Terms) or (is_negative(node) and not leading) else _latex(node)


def _bracketed(node: Node) -> str:
    return rf"\left({_latex(node)}\right)"


def _next_factor(node: Node) -> str:
    """Side by side, unless two numbers would run together."""
    first = factors_of(node)[0]
    first = first.base if isinstance(first, Power) else first
    sign = r" \times " if isinstance(first, Constant | Quotient) else r" \, "
    return sign + _operand(node)


def in_numbers(formula: Node, x: float, y: float) -> Expression | None:
    """None if it is too long to check by hand."""
    return _expression(formula, {"x": x, "y": y}) if size(formula) <= _LONGEST else None


def _expression(node: Node, place: dict[str, float]) -> Expression:
    match node:
        case Constant(value):
            return exact(value)
        case Letter(name):
            return num(place[name], "model") if name in place else num(CONSTANTS[name])
        case Terms(parts):
            total = _expression(parts[0], place)
            for part in parts[1:]:
                if is_negative(part):
                    total -= _expression(negated(part), place)
                else:
                    total += _expression(part, place)
            return total
        case Product(parts):
            return reduce(mul, (_expression(part, place) for part in parts))
        case Quotient(top, bottom):
            return _expression(top, place) / _expression(bottom, place)
        case Power(base, exponent) if base == E:
            return call("exp", _expression(exponent, place))
        case Power(base, exponent):
            return _expression(base, place) ** _expression(exponent, place)
        case Call(function, argument):
            return call(function, _expression(argument, place))
