"""The parts of a formula, and ways to put them together that leave it as short as a person would."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from viz.engine.numbers import rounded

_DIGITS = 15  # so that 3 × 0.1 is 0.3


@dataclass(frozen=True)
class Constant:
    value: float


@dataclass(frozen=True)
class Letter:
    name: str  # x, y, π or e


@dataclass(frozen=True)
class Terms:
    """Added up. One that is taken away has a negative coefficient."""

    parts: "tuple[Node, ...]"


@dataclass(frozen=True)
class Product:
    parts: "tuple[Node, ...]"


@dataclass(frozen=True)
class Quotient:
    top: "Node"
    bottom: "Node"


@dataclass(frozen=True)
class Power:
    base: "Node"
    exponent: "Node"


@dataclass(frozen=True)
class Call:
    function: str
    argument: "Node"


Node: TypeAlias = Constant | Letter | Terms | Product | Quotient | Power | Call

ZERO, ONE, TWO, MINUS_ONE = (Constant(value) for value in (0.0, 1.0, 2.0, -1.0))
X, Y, E = (Letter(name) for name in "xye")


def parts_of(node: Node) -> tuple[Node, ...]:
    match node:
        case Terms(parts) | Product(parts):
            return parts
        case Quotient(first, second) | Power(first, second):
            return first, second
        case Call(_, argument):
            return (argument,)
    return ()


def walk(node: Node) -> Iterator[Node]:
    """Every part, each after its own parts."""
    for part in parts_of(node):
        yield from walk(part)
    yield node


def size(node: Node) -> int:
    return 1 + sum(map(size, parts_of(node)))


def factors_of(node: Node) -> tuple[Node, ...]:
    return node.parts if isinstance(node, Product) else (node,)


def negated(node: Node) -> Node:
    """Nothing else about it changes."""
    first, *rest = factors_of(node)
    if isinstance(first, Constant):
        rest = rest if first == MINUS_ONE and rest else [Constant(-first.value), *rest]
    elif isinstance(first, Quotient):
        rest = [Quotient(negated(first.top), first.bottom), *rest]
    else:
        rest = [MINUS_ONE, first, *rest]
    return Product(tuple(rest)) if len(rest) > 1 else rest[0]


def is_negative(node: Node) -> bool:
    """Whether it is written with a minus sign in front."""
    first = factors_of(node)[0]
    if isinstance(first, Quotient):
        return is_negative(first.top)
    return isinstance(first, Constant) and first.value < 0


def added(*terms: Node) -> Node:
    """With like terms collected, and the plain number last."""
    counts: dict[Node, float] = {}
    for term in terms:
        for part in term.parts if isinstance(term, Terms) else (term,):
            coefficient, rest = _split(part)
            counts[rest] = counts.get(rest, 0.0) + coefficient
    counts[ONE] = counts.pop(ONE, 0.0)
    kept = tuple(multiplied(Constant(count), rest) for rest, count in counts.items() if count)
    if len(kept) > 1:
        return Terms(kept)
    return kept[0] if kept else ZERO


def multiplied(*factors: Node) -> Node:
    """With one number in front, then the letters, and a repeated factor as a power."""
    flat = [part for factor in factors for part in factors_of(factor)]
    if quotients := [part for part in flat if isinstance(part, Quotient)]:
        tops = (part.top if isinstance(part, Quotient) else part for part in flat)
        return divided(multiplied(*tops), multiplied(*(part.bottom for part in quotients)))
    coefficient, powers = 1.0, dict[Node, float]()
    for part in flat:
        match part:
            case Constant(value):
                coefficient *= value
            case Power(base, Constant(exponent)):
                powers[base] = powers.get(base, 0.0) + exponent
            case _:
                powers[part] = powers.get(part, 0.0) + 1
    kept = [raised(base, Constant(powers[base])) for base in sorted(powers, key=_place) if powers[base]]
    if not (coefficient and kept):
        return Constant(rounded(coefficient, _DIGITS))
    if coefficient != 1:
        kept.insert(0, Constant(rounded(coefficient, _DIGITS)))
    return Product(tuple(kept)) if len(kept) > 1 else kept[0]


def divided(top: Node, bottom: Node) -> Node:
    (above, upper), (below, lower) = _split(top), _split(bottom)
    if not above:
        return ZERO
    if below and (above / below).is_integer():
        top, bottom = multiplied(Constant(above / below), upper), lower
    elif (below / above).is_integer():
        top, bottom = upper, multiplied(Constant(below / above), lower)
    if is_negative(bottom):
        top, bottom = negated(top), negated(bottom)
    return top if bottom == ONE else Quotient(top, bottom)


def raised(base: Node, exponent: Node) -> Node:
    if exponent == ZERO:
        return ONE
    return base if exponent == ONE else Power(base, exponent)


def _split(node: Node) -> tuple[float, Node]:
    """Its coefficient, and the rest."""
    first, *rest = factors_of(node)
    if not isinstance(first, Constant):
        return 1.0, node
    if len(rest) > 1:
        return first.value, Product(tuple(rest))
    return first.value, rest[0] if rest else ONE


def _place(factor: Node) -> int:
    """Where it stands in a product, as in 2πxy(x + 1) sin(y)."""
    if isinstance(factor, Letter):
        return "πexy".index(factor.name)
    return 4 if isinstance(factor, Terms) else 5
