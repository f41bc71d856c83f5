"""What each step of Bayes' rule did, in words."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from algorithms.arrays import Floats
from algorithms.bayes_rule import Posterior, Prior, Product, Sum
from viz.engine.frame import Frame
from viz.engine.numbers import counted
from viz.kit.data.probabilities import chance_text, likeliest

_MOST_LISTED = 3


def most_raised(before: Floats, after: Floats) -> int:
    return int(np.argmax(after - before))


def sentence(frame: Frame[Any]) -> str:
    lesson, prior = frame.program, frame.start.belief
    states, seen = lesson.states, f"“{lesson.seen}”"
    match frame.state:
        case Prior() if frame.start.t > 1:
            return f"Look again. The last posterior is the new prior: {_listed(states, prior)}."
        case Prior():
            return f"Before looking, share the belief among the states: {_listed(states, prior)}."
        case Product(joint):
            return f"Multiply each prior by the chance of {seen} in that state. The areas are {_listed(states, joint)}."
        case Sum(evidence):
            return f"Add the areas. Over all the states, the probability of {seen} is {chance_text(evidence, 4)}."
        case Posterior(belief) if np.allclose(belief, prior, rtol=1e-12, atol=0):
            return "Divide each area by their sum. Nothing changes: every state still in play explains it equally well."
        case Posterior(belief):
            x = most_raised(prior, belief)
            change = f"goes from {chance_text(prior[x], 4)} to {chance_text(belief[x], 4)}"
            return (
                f"Divide each area by their sum, so that they add up to 1 again. The belief in “{states[x]}” {change}."
            )
    return f"The world is in one of {counted(len(states), 'state')}. What should you believe once you have seen {seen}?"


def ending(states: Sequence[str], posterior: Floats) -> str:
    first, *others = likeliest(posterior)
    chance = chance_text(posterior[first], 4)
    if others:
        return f"{len(others) + 1} states are equally likely, at {chance} each."
    return f"The likeliest state is “{states[first]}”, with probability {chance}."


def _listed(states: Sequence[str], values: Floats) -> str:
    shown = sorted(np.argsort(-values, kind="stable")[:_MOST_LISTED])
    parts = ", ".join(f"{chance_text(values[x], 4)} for “{states[x]}”" for x in shown)
    return parts + (f" and {len(values) - len(shown)} more" if len(values) > len(shown) else "")
