"""When a descent ends, and what to say about it."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.outcome import Status
from viz.engine.history import Columns
from viz.engine.numbers import short
from viz.kit.descent.descent import Descent

_BLOWN_UP = 1e8  # times the loss at the start


def status_of(descent: Descent, t: int, weights: Floats, loss: float, history: Columns) -> Status | None:
    objective = descent.objective
    if objective.optimum and objective.optimum.excess(weights) <= objective.optimum.tolerance:
        return "converged"
    if not descent.adaptive and loss > _BLOWN_UP * max(history["error"][0], objective.usual_loss):
        return "diverged"
    whole = descent.batch_size == objective.rows
    if whole and len(history["error"]) > 1 and history["iteration"][-2] == t - 3:
        two_ago, one_ago = np.abs(history["weights"][-2:] - weights).max(axis=1)
        # A crawl can make the last digit flicker, which is no cycle.
        if two_ago < 1e-9 * one_ago and one_ago > 1e-12 * np.abs(weights).max():
            return "cycling"
    return None


def rate_advice(descent: Descent) -> str:
    advice = f"η = {short(descent.safe_rate)} would work."
    if descent.diverging_rate and not descent.optimiser and descent.batch_size == descent.objective.rows:
        return f"Descent diverges above η = {short(descent.diverging_rate, 3)}; {advice}"
    return advice


def why_unfinished(descent: Descent, why_crawling: str) -> str:
    if descent.noisy and not (why_crawling and descent.eta <= descent.safe_rate):
        optimum = descent.objective.optimum
        if descent.decay:
            return "As η decays, the jitter fades, and the steps grow ever shorter."
        if optimum and optimum.loss <= 1e-20 * descent.objective.usual_loss and not descent.adaptive:
            advice = rate_advice(descent) if descent.eta > 3 * descent.safe_rate else "It is still on its way."
            return f"The points lie on one {descent.objective.model}, so there is no noise floor. {advice}"
        return (
            f"With a fixed η it never settles: each point pulls the {descent.objective.model} its own way, so E "
            "jitters above a noise floor. A smaller η, larger batches or decay lowers the floor."
        )
    if descent.adaptive:
        return "This optimiser's steps stay about η long, so it can keep circling the optimum."
    if not descent.optimiser and descent.diverging_rate and descent.eta >= descent.diverging_rate:
        return f"η is too large for it ever to settle. {rate_advice(descent)}"
    if why_crawling:
        return why_crawling
    if descent.eta < descent.safe_rate:
        return f"It is still on its way; η = {short(descent.safe_rate)} would be quicker."
    return "It is still on its way."
