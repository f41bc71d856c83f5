"""Changes of settings that might cure a descent, for each cause."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from algorithms.optimisers import MOMENTUM
from viz.engine.endings import Cause
from viz.engine.numbers import rounded, short
from viz.kit.descent.descent import Descent

_LONG_RUN = 50_000  # iterations


class Remedy(NamedTuple):
    changes: Mapping[str, Any]  # None asks for the automatic value
    why: str = ""  # what was holding the run back, if this cures it


def remedies_for(cause: Cause, descent: Descent, iterations: int, reshapings: Sequence[Remedy]) -> Iterator[Remedy]:
    """The simplest first. `reshapings` are the lesson's own ways to make its loss easier to descend."""
    if descent.has_momentum and descent.beta > MOMENTUM:
        yield Remedy({"beta": MOMENTUM}, "With β so near 1, it is slow to brake.")
    if cause == "slow":
        yield from _quicker(descent, iterations, reshapings)
    elif cause == "noise":
        yield from _quieter(descent, iterations)
    else:
        rates = descent.usual_rate, descent.eta / 3, descent.eta / 30
        yield from (Remedy({"eta": rounded(rate)}) for rate in rates if rate < descent.eta)
    afresh: dict[str, Any] = {"optimiser": "plain", "eta": None, "limit": None}
    if descent.decay:
        afresh["decay"] = 0.0
    yield Remedy(afresh)
    yield from (Remedy({**afresh, **changes}, why if cause == "slow" else "") for changes, why in reshapings)
    if descent.noisy:  # every row at once has no noise at all
        yield Remedy({**afresh, "batch_size": descent.objective.rows, "order": "shuffle"})


def _quicker(descent: Descent, iterations: int, reshapings: Sequence[Remedy]) -> Iterator[Remedy]:
    eta, usual, rate = descent.eta, descent.usual_rate, descent.rate_at(iterations + 1)
    decayed = f"Decay has cut η from {short(eta)} to {short(rate, 2)}, too soon."
    short_steps = "Its steps are too short."
    if descent.rule == "adagrad":
        short_steps = "AdaGrad's steps only ever shrink, and they have become too short."
    if rate < eta / 2:
        yield Remedy({"decay": 0.0}, decayed)
        yield Remedy({"decay": rounded(descent.decay / 10)}, decayed)
    if eta < usual / 2:
        yield Remedy({"eta": usual}, short_steps)
    if descent.has_momentum and not descent.adaptive and descent.beta < MOMENTUM:
        yield Remedy({"beta": MOMENTUM}, "It gathers too little speed.")
    yield from reshapings
    for bolder in dict.fromkeys(rounded(min(factor * eta, descent.boldest_rate)) for factor in (3, 10, 100)):
        if bolder > 1.2 * eta:
            yield Remedy({"eta": bolder}, short_steps)
    yield Remedy({"limit": 4 * iterations}, "It needs more iterations.")


def _quieter(descent: Descent, iterations: int) -> Iterator[Remedy]:
    if descent.restless and not descent.noisy:
        yield Remedy({"optimiser": "plain", "eta": None})
    if descent.noisy and iterations > _LONG_RUN:  # it has time to spare
        yield Remedy({"decay": rounded(max(3 * descent.decay, 100 / _LONG_RUN))})
    if descent.objective.mean and 8 * descent.batch_size <= descent.objective.rows:
        yield Remedy({"batch_size": 4 * descent.batch_size})
    quarter, tenth = (rounded(min(descent.eta / factor, descent.usual_rate)) for factor in (4, 10))
    yield Remedy({"eta": quarter})
    yield Remedy({"eta": tenth})
    if descent.noisy:
        yield Remedy({"decay": rounded(max(3 * descent.decay, 20 / max(iterations, 1)))})
        yield Remedy({"eta": tenth, "limit": 5 * iterations})
