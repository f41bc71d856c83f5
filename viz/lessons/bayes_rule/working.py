"""The steps of Bayes' rule, for a pencil."""

from collections.abc import Callable

import numpy as np

from algorithms import bayes_rule
from algorithms.bayes_rule import Posterior, Prior, Product
from viz.engine.frame import Frame
from viz.engine.numbers import short
from viz.kit.data.probabilities import chance_text
from viz.kit.working.expressions import MOST_TERMS, exact, num, total
from viz.kit.working.lines import Fold, Formula, Line, Remark
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.sums import Sum
from viz.lessons.bayes_rule.definition import BayesRule
from viz.lessons.bayes_rule.sentences import most_raised

_RULE = Formula(r"\model{P(x \mid z)} = \frac{\change{P(z \mid x)} \, \model{P(x)}}{P(z)}")
_BANDS = {"below 0.2": 0.2, "0.2 to 0.5": 0.5, "0.5 to 0.8": 0.8, "0.8 or more": np.inf}


def working(frame: Frame[BayesRule]) -> list[Line]:
    lesson, prior = frame.program, frame.start.belief
    names, seen = lesson.states, Remark(f"x is the state, and z is “{lesson.seen}”.")
    match frame.states:
        case [Prior()]:
            rule = Formula(r"\sum_x \model{P(x)} = 1")
            if len(prior) > MOST_TERMS:
                return [rule]
            return [rule, Sum("total", total(num(p, "model") for p in prior), prior.sum())]
        case [_, Product(joint)]:

            def area(x: int) -> Sum:
                return Sum(
                    f"P({names[x]}, z)", exact(lesson.likelihood[x], "change") * num(prior[x], "model"), joint[x]
                )

            rule = Formula(r"P(x, z) = \change{P(z \mid x)} \, \model{P(x)}")
            return [Remark("The product rule: area is height times width."), rule, *_each(area, len(prior)), seen]
        case [_, Product(joint), bayes_rule.Sum(evidence)]:
            added = Sum("P(z)", total(map(num, joint)), evidence)
            shown: Line = added if len(joint) <= MOST_TERMS else Fold(f"P(z) = {short(evidence)}", [added])
            return [Remark("The sum rule gives the evidence."), Formula(r"P(z) = \sum_x P(x, z)"), shown, seen]
        case [_, Product(joint), bayes_rule.Sum(evidence), Posterior(belief)]:

            def share(x: int) -> Sum:
                return Sum(f"P({names[x]} | z)", num(joint[x]) / num(evidence), belief[x], "model")

            return [_RULE, *_each(share, len(prior)), seen]
    return [_RULE, seen]


def _each(line: Callable[[int], Sum], n: int) -> list[Line]:
    lines: list[Line] = [*map(line, range(n))]
    return lines if n <= MOST_TERMS else [*lines[:MOST_TERMS], Fold("The other states", lines[MOST_TERMS:])]


def question(frame: Frame[BayesRule]) -> Question | None:
    lesson, prior = frame.program, frame.start.belief
    match frame.upcoming:
        case Product(joint) if 1 < len(joint) <= MOST_TERMS and np.sort(joint)[-2] < joint.max() * (1 - 1e-9):
            x = int(joint.argmax())
            why = f"Its area is {short(lesson.likelihood[x])} × {short(prior[x])} = {short(joint[x])}."
            return MultipleChoice(f"Which state has the largest area for “{lesson.seen}”?", lesson.states, x, why)
        case Posterior(belief):
            x, (_, product, summed) = most_raised(prior, belief), frame.states
            band = next(place for place, top in enumerate(_BANDS.values()) if round(belief[x], 12) < top)
            why = f"Its share is {short(product.joint[x])} ÷ {short(summed.evidence)} = {chance_text(belief[x], 4)}."
            return MultipleChoice(f"How likely is “{lesson.states[x]}” now?", list(_BANDS), band, why)
    return None
