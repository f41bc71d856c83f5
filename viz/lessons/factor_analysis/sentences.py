"""What each step of factor analysis did, in words."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from algorithms.arrays import Floats
from algorithms.factor_analysis import Expect, Leap, Maximise, Start
from algorithms.factors import LEAST_NOISE, log_likelihood, modelled
from viz.engine.frame import Frame
from viz.engine.numbers import counted, short
from viz.kit.working.phrases import change


def largest_miss(S: Floats, model: Start) -> float:
    return float(np.abs(S - modelled(model.W, model.psi)).max())


def sentence(frame: Frame[Any]) -> str:
    lesson = frame.program
    factors = "factor" if lesson.k == 1 else "factors"
    match frame.state:
        case Expect():
            return f"E step: infer each point's hidden {factors} from its columns, trusting the noisy ones least."
        case Maximise():
            how = f"fit each column to the {factors}, and call the rest noise"
            return f"M step: {how}. {likelihood_change(frame, frame.start)}"
        case Leap():
            how = "leap to the best loadings for this noise, then the best noise for them"
            return f"EM is slow here, so {how}. {likelihood_change(frame, frame.states[1])}"
    aim = f"explain how the {lesson.d} columns vary together by {counted(lesson.k, 'hidden factor')}"
    return f"Start from a guess. The aim is to {aim}, with each column's own noise on top."


def likelihood_change(frame: Frame[Any], earlier: Start | Maximise) -> str:
    before = log_likelihood(frame.program.S, earlier.W, earlier.psi)
    return f"The log-likelihood {change(before, frame.measures['likelihood'])}."


def ending(S: Floats, model: Start, likelihood: float, names: Sequence[str]) -> str:
    miss = largest_miss(S, model)
    fit = "matches every covariance" if miss < 1e-4 else f"misses a covariance by {short(miss, 2)} at worst"
    message = f"The log-likelihood is at a peak, {short(likelihood)} per point. The model {fit}."
    if len(pinned := np.flatnonzero(model.psi < 2 * LEAST_NOISE)):
        others = f" and {counted(len(pinned) - 1, 'other column')}" if len(pinned) > 1 else ""
        message += f" It leaves {names[pinned[0]]}{others} with no noise (a Heywood case), so treat it with care."
    return message
