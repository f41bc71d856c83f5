"""The rules of differentiation."""

from viz.lessons.landscapes.formula.tree import (
    MINUS_ONE,
    ONE,
    TWO,
    ZERO,
    Call,
    E,
    Letter,
    Node,
    Power,
    Product,
    Quotient,
    Terms,
    added,
    divided,
    multiplied,
    negated,
    raised,
)


def slope(node: Node, by: Letter) -> Node:
    """How fast it rises as that letter goes up."""
    match node:
        case Terms(parts):
            return added(*(slope(part, by) for part in parts))
        case Product(parts):
            return added(*(multiplied(*parts[:n], slope(part, by), *parts[n + 1 :]) for n, part in enumerate(parts)))
        case Quotient(top, bottom):
            return _of_quotient(top, bottom, by)
        case Power(base, exponent):
            through_base = multiplied(exponent, slope(base, by), raised(base, added(exponent, MINUS_ONE)))
            return added(through_base, multiplied(slope(exponent, by), node, ONE if base == E else Call("ln", base)))
        case Call(_, argument):
            return multiplied(slope(argument, by), _of_function(node))
    return ONE if node == by else ZERO


def _of_quotient(top: Node, bottom: Node, by: Letter) -> Node:
    above, below = slope(top, by), slope(bottom, by)
    if below == ZERO:
        return divided(above, bottom)
    return divided(added(multiplied(above, bottom), multiplied(MINUS_ONE, top, below)), multiplied(bottom, bottom))


def _of_function(call: Call) -> Node:
    """By its own argument. At its corner, abs is taken to be level."""
    argument = call.argument
    rules: dict[str, Node] = {
        "sin": Call("cos", argument),
        "cos": negated(Call("sin", argument)),
        "tan": Terms((ONE, Power(call, TWO))),
        "tanh": Terms((ONE, negated(Power(call, TWO)))),
        "exp": call,
        "ln": Quotient(ONE, argument),
        "√": Quotient(ONE, Product((TWO, call))),
        "abs": Call("sign", argument),
    }
    return rules[call.function]
