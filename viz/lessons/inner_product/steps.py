"""The steps of the inner product, in words and for a pencil."""

import math

from algorithms.inner_product import Add, Angle, Multiply, Project, Sign, Start
from viz.engine.frame import Frame
from viz.engine.numbers import short, subscripted, vector
from viz.kit.steps import StartStep, Step, Steps
from viz.kit.working.expressions import MOST_TERMS, call, num, products, squares
from viz.kit.working.lines import Fold, Formula, Line, Remark, Working
from viz.kit.working.questions import ClickOnPlot, MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.inner_product.model import InnerProduct, along, total_of

_DOT = r"\model{a} \cdot \change{b}"
_DEFINITION = Formula(rf"{_DOT} = \sum_k \model{{a_k}} \, \change{{b_k}}")
_PERCEPTRON = Fold(
    "How a perceptron uses the sign",
    [
        Remark(
            "A perceptron sorts points into two classes, +1 and −1, by the sign of w·x. Here its weights w are a, "
            "and the point x is b."
        ),
        Remark("If the point's true class is y, it is classified correctly when y(w·x) > 0. Put w = yx:"),
        Formula(r"y \, (\model{w} \cdot \change{x}) = y^2 \, (\change{x} \cdot \change{x}) = \| \change{x} \|^2 > 0"),
        Remark("That is why a perceptron starts from w = yx, and adds yx to w after each mistake."),
    ],
)


class Starting(StartStep[InnerProduct, Start]):
    def sentence(self) -> str:
        a, b = self.lesson.a, self.lesson.b
        if len(a) > MOST_TERMS:
            return f"Start with two vectors of {len(a):,} numbers, and a total of 0."
        return (
            f"Start with two vectors, or lists of numbers: a = {vector(a)} and b = {vector(b)}. Nothing is added yet."
        )

    def edit_sentence(self) -> str:
        changed = " and ".join(self.frame.changes)
        return f"You changed {changed}. Now {self.lesson.verdict(self.lesson.value)} Step to work it out."

    def working(self) -> Working:
        yield _DEFINITION
        if self.frame.changes:
            yield _whole(self.lesson)
        else:
            yield Remark("a·b is the inner product. aₖ is the number in place k of a, and Σ adds over all the places.")


class Multiplying(Step[InnerProduct, Multiply]):
    def sentence(self) -> str:
        a, b, (k, term) = self.lesson.a, self.lesson.b, self.state
        factors = f"{component('a', k)} = {short(a[k])} by {component('b', k)} = {short(b[k])}"
        return f"Multiply {factors}. This term is {short(term)}."

    def working(self) -> Working:
        a, b, (k, term) = self.lesson.a, self.lesson.b, self.state
        yield _DEFINITION
        yield Sum(term_name(k), num(a[k], "model") * num(b[k], "change"), term)

    def question(self) -> Question | None:
        if self.frame.step:
            return None
        return MultipleChoice(
            "From the picture alone, what is a·b?",
            options=("Negative", "Zero", "Positive"),
            answer=_sign(self.lesson) + 1,
            why=self.lesson.verdict(self.lesson.value),
        )


class Adding(Step[InnerProduct, Add]):
    def sentence(self) -> str:
        if self._is_last():
            return f"Add the last term to the total. The inner product a·b is {short(self.state.total)}."
        return f"Add the term to the total, which becomes {short(self.state.total)}."

    def working(self) -> Working:
        earlier, term = total_of(self.frame.states[:-1]), self.frame.latest(Multiply).term
        yield Formula(r"\text{total} \leftarrow \text{total} + \model{a_k} \, \change{b_k}")
        yield Sum("", num(earlier) + num(term), self.state.total, "best")
        if self._is_last():
            yield _DEFINITION
            yield _whole(self.lesson)

    def _is_last(self) -> bool:
        return self.state.k == len(self.lesson.a) - 1


class Projecting(Step[InnerProduct, Project]):
    def sentence(self) -> str:
        shadow = self.state.shadow
        if not shadow:
            return "Drop b straight on to the line of a. Its shadow has no length, because a·b is 0."
        reach = f"{short(abs(shadow))} {'along' if shadow > 0 else 'backwards along'} a"
        return (
            f"Drop b straight on to the line of a. Its shadow reaches {reach}, and a·b is that times the length of a."
        )

    def working(self) -> Working:
        lesson, (a_length, _) = self.lesson, self.lesson.lengths
        yield Formula(rf"\best{{\text{{shadow}}}} = \frac{{{_DOT}}}{{\| \model{{a}} \|}}")
        yield Sum("‖a‖", call("√", squares(lesson.a, "model")), a_length, "model")
        yield Sum("shadow", num(lesson.value) / num(a_length, "model"), self.state.shadow, "best")
        yield Remark("‖a‖ is the length of a. The shadow is called the projection of b on to a.")

    def question(self) -> Question | None:
        (a, b), (_, b_length), shadow = self.lesson.in_plane, self.lesson.lengths, self.state.shadow
        if abs(shadow) >= 0.99 * b_length:
            return None
        return ClickOnPlot(
            "Click where b's tip will drop on to the line of a.",
            plot="vectors",
            start=tuple(b),
            answer=tuple(along(a, shadow)),
            why=f"The shadow is a·b ÷ ‖a‖ = {short(shadow)}, measured along a.",
        )


class FindingAngle(Step[InnerProduct, Angle]):
    def sentence(self) -> str:
        cosine, radians = self.state
        return (
            f"Divide the shadow by the length of b to get the cosine, {short(cosine)}. The angle is {degrees(radians)}."
        )

    def working(self) -> Working:
        (cosine, radians), (_, b_length) = self.state, self.lesson.lengths
        yield Formula(rf"{_DOT} = \| \model{{a}} \| \, \| \change{{b}} \| \, \cos \theta")
        yield Sum("‖b‖", call("√", squares(self.lesson.b, "change")), b_length, "change")
        yield Sum("cos θ", num(self.frame.latest(Project).shadow, "best") / num(b_length, "change"), cosine)
        yield Sum("θ", call("arccos", num(cosine)), math.degrees(radians), remark="(degrees)")
        yield Remark("θ is the angle. arccos is the cos⁻¹ key of a calculator that is set to degrees.")

    def question(self) -> Question:
        return MultipleChoice(
            "How large is the angle between them?",
            options=("Under 90°", "90°", "Over 90°"),
            answer=1 - _sign(self.lesson),
            why=f"cos θ = {short(self.state.cosine)} has the sign of a·b, so θ = {degrees(self.state.radians)}.",
        )


class ReadingSign(Step[InnerProduct, Sign]):
    def sentence(self) -> str:
        lesson, sign = self.lesson, self.state.sign
        if not sign:
            return f"a·b is 0: {lesson.meaning(0)}. So b is on neither the +1 side nor the −1 side."
        label, word, side = ("+1", "positive", "towards") if sign > 0 else ("−1", "negative", "away from")
        if lesson.a == [sign * number for number in lesson.b]:
            why = f"w·x is {word}, like y, so x is classified correctly"
            return f"Call b a point x with label y = {label}; then a is w = yx, and {why}."
        return f"a·b is {word}, so b lies on the {label} side of the dashed boundary: the side that a points {side}."

    def working(self) -> Working:
        yield _DEFINITION
        yield _whole(self.lesson, {-1: "< 0", 0: "", 1: "> 0"}[self.state.sign])
        yield _PERCEPTRON

    def question(self) -> Question:
        return MultipleChoice(
            "Call the side that a points towards +1, and the other −1. Which side is b on?",
            options=("−1", "Neither", "+1"),
            answer=self.state.sign + 1,
            why=f"The side is the sign of a·b, which is {short(self.lesson.value)}.",
        )


def component(name: str, k: int) -> str:
    return subscripted(name, k + 1)


def term_name(k: int) -> str:
    return component("a", k) + component("b", k)


def degrees(radians: float) -> str:
    """To a tenth, or as finely as it takes not to read as 0°, 90° or 180° when it is not."""
    angle = math.degrees(radians)
    places = next((places for places in range(1, 9) if round(angle, places) % 90), 1)
    return f"{short(round(angle, places), 12)}°"


def _sign(lesson: InnerProduct) -> int:
    return (lesson.value > 0) - (lesson.value < 0)


def _whole(lesson: InnerProduct, remark: str = "") -> Line:
    if len(lesson.a) > MOST_TERMS:
        return Remark(f"Over all {len(lesson.a):,} terms, this is {short(lesson.value)}.")
    return Sum("", products(lesson.a, lesson.b, ("model", "change")), lesson.value, "best", remark)


def _what_is_timed(frame: Frame[InnerProduct]) -> Working:
    if frame.program.settings.timed:
        yield Remark("The timed loop does total += a[k] * b[k] for each k. np.dot(a, b) does it all in one call.")


STEPS = Steps(Starting, [Multiplying, Adding, Projecting, FindingAngle, ReadingSign], below=_what_is_timed)
