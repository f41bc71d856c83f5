"""Bayes' rule, bound to its states and their probabilities."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, ClassVar, Self

import numpy as np

from algorithms.bayes_rule import Posterior, Prior, Product, Start, Sum, bayes_rule
from viz.engine.endings import Ending, Halt
from viz.engine.errors import InputError
from viz.engine.frame import Frame, find
from viz.engine.history import Measures
from viz.engine.numbers import counted, short
from viz.kit.data.probabilities import chance_text, checked_distribution, checked_probabilities, likeliest
from viz.kit.lesson import Changes, Inputs, Lesson, Plan, Values
from viz.kit.parameters import Number, Numbers, Phrase, Words

MOST_STATES = 200
MOST_TIMES = 1000
_LEAST_EVIDENCE = 1e-290  # much below this, a float loses digits
_LISTS = ("prior", "likelihood", "states")


@dataclass(frozen=True)
class Settings:
    """No change here is an event in the run: the same step is worked again with the new numbers."""

    prior: Annotated[
        list[float] | None, Numbers("Prior", "Each state's probability beforehand. They add up to 1.", effect="view")
    ] = None
    likelihood: Annotated[
        list[float] | None, Numbers("Likelihood", "The probability of what was seen, in each state.", effect="view")
    ] = None
    states: Annotated[list[str] | None, Words("States", "A name for each state.", effect="view")] = None
    seen: Annotated[str | None, Phrase("What was seen", "A name for the observation.", effect="view")] = None
    times: Annotated[
        int,
        Number(
            "Times seen",
            "How many independent looks all gave this observation.",
            effect="view",
            low=1,
            high=MOST_TIMES,
            span=(1, 10),
        ),
    ] = 1


class BayesRule(Lesson):
    name = "bayes-rule"
    main = "prior", "likelihood"
    random = False
    history_columns: ClassVar = {"first": "P(first state)", "evidence": "Marginal likelihood"}
    settings: Settings

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        settings, n = self.settings, self._state_count()
        door = n == 2 and settings.states is None
        self.states = ["open", "closed"] if door else settings.states or [_name(state) for state in range(n)]
        self.seen = settings.seen or ("looks open" if door else "z")
        self.prior = checked_distribution("prior", settings.prior or [1 / n] * n)
        self.likelihood = checked_probabilities(
            "likelihood", settings.likelihood or np.linspace(0.6, 0.2, n).round(3).tolist()
        )
        if not self.likelihood[self.prior > 0].any():
            raise InputError("The observation is impossible: its likelihood is 0 in every state that the prior allows.")
        if self.likelihood @ self.prior < _LEAST_EVIDENCE:
            raise InputError("The observation is all but impossible: its probability is too small to compute with.")

    def prepare(self) -> Plan:
        times, n = self.settings.times, len(self.prior)
        prior = self.settings.prior or [1 / n] * n
        chosen = Settings(prior, self.likelihood.tolist(), self.states, self.seen, times)
        algorithm = partial(bayes_rule, likelihood=self.likelihood, times=times)
        return Plan(algorithm, (Prior, Product, Sum, Posterior), limit=times, settings=chosen)

    def _state_count(self) -> int:
        counts = {name: len(self.given[name]) for name in _LISTS if name in self.given}
        if len(set(counts.values())) > 1:
            found = " and ".join(f"{name} has {count:,}" for name, count in counts.items())
            raise InputError(f"Each list needs one entry for each state, but {found}.")
        n = next(iter(counts.values()), 2)
        if n > MOST_STATES:
            raise InputError(f"There can be at most {MOST_STATES} states, not {n:,}.")
        return n

    def first_start(self) -> Start:
        return Start(1, self.prior)

    def measure(self, start: Start, states: Sequence[object]) -> Measures:
        # Before anything is seen, the evidence is that of an empty list of sightings.
        summed = find(states, Sum)
        return {"first": float(start.belief[0]), "evidence": float(summed.evidence) if summed else 1.0}

    def explain(self, halt: Halt[Start]) -> Ending:
        if halt.status != "finished":
            return Ending(halt.status, f"Stopped after {counted(halt.iterations, 'observation')} of {self.limit:,}.")
        belief = halt.start.belief
        first, *others = likeliest(belief)
        chance, rest = chance_text(belief[first], 4), np.delete(belief, first).sum()
        if others:
            how = "are equally likely" if len(others) + 1 == len(belief) else "tie as the likeliest"
            return Ending(halt.status, f"{len(others) + 1} states {how}, at {chance} each.")
        if chance == "1" and np.count_nonzero(self.prior * self.likelihood) > 1:
            chance = f"1 − {short(rest, 2)}" if rest else "too near 1 to tell apart"
        return Ending(halt.status, f"The likeliest state is “{self.states[first]}”, with probability {chance}.")

    def result(self, frame: Frame[Self]) -> Values:
        """The evidence is that of the latest sighting, given those before it."""
        return {"posterior": frame.now.belief, "evidence": frame.measures["evidence"]}

    def values(self, frame: Frame[Self]) -> Values:
        return {"posterior": frame.state.belief} if isinstance(frame.state, Posterior) else super().values(frame)

    def actions(self, frame: Frame[Self]) -> Mapping[str, Changes]:
        """The three lists can change length only together."""
        n, prior, likelihood = len(self.prior), self.prior, self.likelihood.tolist()
        actions: dict[str, Changes] = {}
        if self.limit < MOST_TIMES:
            actions["See it again"] = {"times": self.limit + 1}
        if n < MOST_STATES:
            actions["Add a state"] = {
                "prior": [*(prior * 0.8).tolist(), 0.2],
                "likelihood": [*likelihood, 0.5],
                "states": [*self.states, _name(n)],
                "seen": self.seen,
            }
        if n > 2 and prior[:-1] @ self.likelihood[:-1] >= _LEAST_EVIDENCE:
            rest = (prior[:-1] / prior[:-1].sum()).tolist()
            actions["Remove a state"] = {"prior": rest, "likelihood": likelihood[:-1], "states": self.states[:-1]}
        return actions


def _name(state: int) -> str:
    return f"x{state + 1}"


LESSON = BayesRule
