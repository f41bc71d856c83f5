"""What each step of the inner product did, in words."""

import math
from typing import Any

from algorithms.inner_product import Add, Angle, Multiply, Project, Sign
from viz.engine.frame import Frame
from viz.engine.numbers import short, subscripted, vector
from viz.kit.working.expressions import MOST_TERMS


def component(name: str, k: int) -> str:
    return subscripted(name, k + 1)


def term_name(k: int) -> str:
    return component("a", k) + component("b", k)


def degrees(radians: float) -> str:
    return f"{short(round(math.degrees(radians), 1) or math.degrees(radians))}°"


def meaning(lesson: Any, value: float) -> str:
    if not all(lesson.lengths):
        return "a zero vector has no direction, so there is no angle"
    if not value:
        return "the vectors are at right angles"
    return f"the vectors are {'less' if value > 0 else 'more'} than 90° apart"


def sentence(frame: Frame[Any]) -> str:
    lesson = frame.program
    a, b = lesson.a, lesson.b
    match frame.state:
        case Multiply(k, term):
            factors = f"{component('a', k)} = {short(a[k])} by {component('b', k)} = {short(b[k])}"
            return f"Multiply {factors}. This term is {short(term)}."
        case Add(k, total) if k == len(a) - 1:
            return f"Add the last term to the total. The inner product a·b is {short(total)}."
        case Add(_, total):
            return f"Add the term to the total, which is now {short(total)}."
        case Project(0):
            return "Drop b straight on to the line of a. Its shadow has no length, because a·b is 0."
        case Project(shadow):
            reach = f"{short(abs(shadow))} {'along' if shadow > 0 else 'backwards along'} a"
            return f"Drop b straight on to the line of a. Its shadow reaches {reach}, and a·b is that shadow times ‖a‖."
        case Angle(cosine, radians):
            return f"Divide the shadow by ‖b‖ to get cos θ = {short(cosine)}. The angle is {degrees(radians)}."
        case Sign(sign):
            return _sign_sentence(lesson, sign)
    if len(a) > MOST_TERMS:
        return f"Start with two vectors of {len(a):,} numbers, and a total of 0."
    return f"Start with a = {vector(a)}, b = {vector(b)} and a total of 0."


def _sign_sentence(lesson: Any, sign: int) -> str:
    if not sign:
        return f"a·b is 0: {meaning(lesson, 0)}. A perceptron with w = a could not decide the class of x = b."
    label, word, side = ("+1", "positive", "towards") if sign > 0 else ("−1", "negative", "away from")
    if lesson.a == [sign * number for number in lesson.b]:
        why = f"w·x is {word}, like y, so x is classified correctly"
        return f"Call b a point x with label y = {label}; then a is w = yx, and {why}."
    where = f"b lies on the side that a points {side}"
    return f"a·b is {word}, so {where}. A perceptron with w = a would put x = b in class {label}."
