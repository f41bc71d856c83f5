"""The steps of the inner product, for a pencil."""

import math

from algorithms.inner_product import Add, Angle, Multiply, Project, Sign
from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.kit.working.expressions import MOST_TERMS, call, exact, num, products, squares
from viz.kit.working.lines import Fold, Formula, Line, Remark
from viz.kit.working.questions import ClickOnPlot, MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.inner_product.definition import InnerProduct
from viz.lessons.inner_product.plane import drawn, foot
from viz.lessons.inner_product.sentences import degrees, meaning, term_name

_DOT = r"\model{a} \cdot \change{b}"
_DEFINITION = Formula(rf"{_DOT} = \sum_k \model{{a_k}} \, \change{{b_k}}")
_PERCEPTRON = Fold(
    "Why w = yx classifies x correctly",
    [
        Remark("A point x with label y = ±1 is classified correctly when y(w·x) > 0. Put w = yx:"),
        Formula(r"y \, (\model{w} \cdot \change{x}) = y^2 \, (\change{x} \cdot \change{x}) = \| \change{x} \|^2 > 0"),
        Remark("That is why a perceptron starts from w = yx, and adds yx to w after each mistake."),
    ],
)


def working(frame: Frame[InnerProduct]) -> list[Line]:
    lesson = frame.program
    (a, b), (a_length, b_length) = (lesson.a, lesson.b), lesson.lengths
    match frame.state:
        case Multiply(k, term):
            return [_DEFINITION, Sum(term_name(k), num(a[k], "model") * num(b[k], "change"), term)]
        case Add(k, so_far):
            earlier = frame.states[-3].total if k else 0.0
            lines: list[Line] = [
                Formula(r"\text{total} \leftarrow \text{total} + \model{a_k} \, \change{b_k}"),
                Sum("", num(earlier) + num(frame.states[-2].term), so_far, "best"),
            ]
            return lines + (_whole(lesson) if k == len(a) - 1 else [])
        case Project(shadow):
            return [
                Formula(rf"\best{{\text{{shadow}}}} = \frac{{{_DOT}}}{{\| \model{{a}} \|}}"),
                _length("‖a‖", a, a_length, "model"),
                Sum("shadow", num(lesson.value) / num(a_length, "model"), shadow, "best"),
            ]
        case Angle(cosine, radians):
            in_degrees = call("arccos", num(cosine)) * exact(180) / num(math.pi)
            return [
                Formula(rf"{_DOT} = \| \model{{a}} \| \, \| \change{{b}} \| \, \cos \theta"),
                _length("‖b‖", b, b_length, "change"),
                Sum("cos θ", num(frame.states[-2].shadow, "best") / num(b_length, "change"), cosine),
                Sum("θ", in_degrees, math.degrees(radians), remark="(degrees)"),
            ]
        case Sign(sign):
            return [*_whole(lesson, ("< 0", "", "> 0")[sign + 1]), _PERCEPTRON]
    return _whole(lesson) if frame.changes else [_DEFINITION]


def _whole(lesson: InnerProduct, remark: str = "") -> list[Line]:
    if len(lesson.a) > MOST_TERMS:
        return [_DEFINITION, Remark(f"Over all {len(lesson.a):,} terms, this is {short(lesson.value)}.")]
    terms = products(lesson.a, lesson.b, ("model", "change"))
    return [_DEFINITION, Sum("", terms, lesson.value, "best", remark)]


def _length(name: str, vector: list[float], length: float, ink: str) -> Line:
    added = num(length**2) if len(vector) > MOST_TERMS else squares(vector, ink)
    return Sum(name, call("√", added), length, ink)


def question(frame: Frame[InnerProduct]) -> Question | None:
    lesson = frame.program
    sign = lesson.worked[-1].sign
    if not frame.step:
        why = f"a·b = {short(lesson.value)}: {meaning(lesson, lesson.value)}."
        return MultipleChoice("From the picture alone, what is a·b?", ("Negative", "Zero", "Positive"), sign + 1, why)
    match frame.upcoming:
        case Project(shadow) if abs(shadow) < 0.99 * lesson.lengths[1]:
            a, b = drawn(lesson)
            x, y = foot(a, shadow)
            why = f"The shadow is a·b ÷ ‖a‖ = {short(shadow)}, measured along a."
            return ClickOnPlot(
                "Click where b's tip will drop on to the line of a.", "vectors", (b[0], b[1]), (x, y), why
            )
        case Angle(cosine, radians):
            why = f"cos θ = {short(cosine)} has the sign of a·b, so θ = {degrees(radians)}."
            return MultipleChoice(
                "How large is the angle between them?", ("Under 90°", "90°", "Over 90°"), 1 - sign, why
            )
        case Sign():
            prompt = "Which class would a perceptron with w = a give to x = b?"
            return MultipleChoice(
                prompt, ("−1", "Undecided", "+1"), sign + 1, f"It takes the sign of {short(lesson.value)}."
            )
    return None
