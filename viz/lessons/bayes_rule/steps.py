"""The steps of Bayes' rule, in words and for a pencil."""

from collections.abc import Sequence

import numpy as np

from algorithms import bayes_rule
from algorithms.arrays import Floats
from algorithms.bayes_rule import Posterior, Prior, Product, Start
from viz.engine.numbers import counted, short, telling_apart
from viz.kit.data.probabilities import chance_text, likeliest
from viz.kit.steps import StartStep, Step, Steps
from viz.kit.working.expressions import MOST_TERMS, added, exact, num, total
from viz.kit.working.lines import Fold, Formula, Remark, Working
from viz.kit.working.questions import MultipleChoice, Question
from viz.kit.working.shortlists import largest
from viz.kit.working.sums import Sum
from viz.lessons.bayes_rule.model import BayesRule

_RULE = Formula(r"\model{P(x \mid z)} = \frac{\change{P(z \mid x)} \, \model{P(x)}}{P(z)}")
_TWO_FORMS = Formula(r"\model{P(x \mid z)} \, P(z) = \change{P(z \mid x)} \, \model{P(x)}")
_BANDS = {"below 0.2": 0.2, "0.2 to 0.5": 0.5, "0.5 to 0.8": 0.8, "0.8 or more": np.inf}
_MOST_LISTED = 3


class Starting(StartStep[BayesRule, Start]):
    def sentence(self) -> str:
        states, seen = counted(len(self.lesson.states), "state"), self.lesson.seen
        return f"The world is in one of {states}. What should you believe once you have seen “{seen}”?"

    def working(self) -> Working:
        yield _RULE
        yield _letters(self.lesson)
        yield Remark("P is a probability, and | is read as “given”. So P(z | x) is the chance of seeing z in state x.")


class Believing(Step[BayesRule, Prior]):
    def sentence(self) -> str:
        beliefs = _listed(self.lesson.states, self.state.prior)
        if self.frame.start.t > 1:
            return f"Look again. The last posterior is the new prior: {beliefs}."
        return f"Before looking, share the belief among the states: {beliefs}."

    def working(self) -> Working:
        prior = self.state.prior
        yield Remark("The prior P(x) is the probability of state x beforehand. One of the states must be true:")
        yield Formula(r"\sum_x \model{P(x)} = 1")
        if len(prior) <= MOST_TERMS:
            yield Sum("total", added(prior, "model"), prior.sum())


class Multiplying(Step[BayesRule, Product]):
    def sentence(self) -> str:
        areas = _listed(self.lesson.states, self.state.joint)
        return f"Multiply each prior by the chance of “{self.lesson.seen}” in that state. The areas are {areas}."

    def working(self) -> Working:
        lesson, prior, joint = self.lesson, self.frame.start.belief, self.state.joint
        areas = [
            Sum(f"P({name}, z)", exact(lesson.likelihood[x], "change") * num(prior[x], "model"), joint[x])
            for x, name in enumerate(lesson.states)
        ]
        yield Remark("The product rule: the joint probability of x and z is likelihood × prior, or height × width.")
        yield Formula(r"P(x, z) = \change{P(z \mid x)} \, \model{P(x)}")
        yield from _folded(areas)
        yield _letters(lesson)

    def question(self) -> Question | None:
        lesson, prior, joint = self.lesson, self.frame.start.belief, self.state.joint
        x, *tied = likeliest(joint)
        if tied or not 1 < len(joint) <= MOST_TERMS:
            return None
        return MultipleChoice(
            f"Which state has the largest area for “{lesson.seen}”?",
            options=lesson.states,
            answer=x,
            why=f"Its area is {short(lesson.likelihood[x])} × {short(prior[x])} = {short(joint[x])}.",
        )


class Summing(Step[BayesRule, bayes_rule.Sum]):
    def sentence(self) -> str:
        evidence = chance_text(self.state.evidence, 4)
        seen = f"“{self.lesson.seen}” again" if self.frame.start.t > 1 else f"“{self.lesson.seen}”"
        return f"Add the areas. The overall probability of {seen}, the marginal likelihood, is {evidence}."

    def working(self) -> Working:
        joint, evidence = self.frame.latest(Product).joint, self.state.evidence
        areas = Sum("P(z)", total(map(num, joint)), evidence)
        yield Remark("The sum rule gives the marginal likelihood:")
        yield Formula(r"P(z) = \sum_x P(x, z)")
        yield areas if len(joint) <= MOST_TERMS else Fold(f"P(z) = {short(evidence)}", [areas])
        yield _letters(self.lesson)


class Dividing(Step[BayesRule, Posterior]):
    def sentence(self) -> str:
        lesson, prior, belief = self.lesson, self.frame.start.belief, self.state.belief
        if np.count_nonzero(prior) == 1:
            certain = lesson.states[int(prior.argmax())]
            return f"Divide each area by their sum. Nothing changes: only “{certain}” has any area."
        if not np.ptp(lesson.likelihood[prior > 0]):
            return "Divide each area by their sum. Nothing changes: every state still in play explains it equally well."
        x = self._most_raised()
        if chance_text(prior[x], 4) == "1":  # all but certain, so the change shows only in the others
            x = int(np.argsort(prior)[-2])
        old, new = (chance_text(chance, 4) for chance in (prior[x], belief[x]))
        if old == new:
            old, new = telling_apart(prior[x], belief[x])
        change = f"“{lesson.states[x]}” goes from {old} to {new}"
        return f"Divide each area by their sum, to get the posterior. The belief in {change}."

    def working(self) -> Working:
        joint, evidence = self.frame.latest(Product).joint, self.frame.latest(bayes_rule.Sum).evidence
        shares = [
            Sum(f"P({name} | z)", num(joint[x]) / num(evidence), self.state.belief[x], "model")
            for x, name in enumerate(self.lesson.states)
        ]
        yield _RULE
        yield from _folded(shares)
        yield Remark("That is Bayes' rule. It comes from the product rule's two forms, each divided by P(z):")
        yield _TWO_FORMS
        yield _letters(self.lesson)

    def question(self) -> Question:
        joint, evidence = self.frame.latest(Product).joint, self.frame.latest(bayes_rule.Sum).evidence
        x, belief = self._most_raised(), self.state.belief
        return MultipleChoice(
            f"How likely is “{self.lesson.states[x]}” now?",
            options=list(_BANDS),
            answer=next(place for place, top in enumerate(_BANDS.values()) if round(belief[x], 12) < top),
            why=f"Its share is {short(joint[x])} ÷ {short(evidence)} = {chance_text(belief[x], 4)}.",
        )

    def _most_raised(self) -> int:
        prior = self.frame.start.belief
        return int(np.argmax(np.where(prior > 0, self.state.belief - prior, -np.inf)))


def _letters(lesson: BayesRule) -> Remark:
    return Remark(f"x is the state, and z is “{lesson.seen}”.")


def _folded(sums: Sequence[Sum]) -> Working:
    yield from sums[:MOST_TERMS]
    if len(sums) > MOST_TERMS:
        yield Fold("The other states", sums[MOST_TERMS:])


def _listed(states: Sequence[str], values: Floats) -> str:
    shown = largest(values, _MOST_LISTED)
    parts = ", ".join(f"{chance_text(values[x], 4)} for “{states[x]}”" for x in shown)
    return f"{parts} and {len(values) - len(shown)} more" if len(values) > len(shown) else parts


STEPS = Steps(Starting, [Believing, Multiplying, Summing, Dividing])
