"""Bayes' rule, bound to its states and their probabilities."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

import numpy as np

from algorithms.bayes_rule import Posterior, Start, Sum, bayes_rule
from algorithms.outcome import Outcome
from viz.engine.errors import InputError
from viz.engine.frame import Frame
from viz.engine.numbers import counted
from viz.engine.program import State
from viz.kit.data.probabilities import chances, distribution
from viz.kit.lesson import Lesson
from viz.kit.parameters import Number, Numbers, Phrase, Words
from viz.lessons.bayes_rule.sentences import ending, sentence

MOST_STATES = 200
MOST_TIMES = 1000
_LEAST_EVIDENCE = 1e-290  # much below this, a float loses digits
_LISTS = ("prior", "likelihood", "states")


class BayesRule(Lesson):
    name = "bayes-rule"
    random = False
    history_columns: ClassVar = {"first": "P(first state)", "evidence": "Evidence"}
    # No change here is an event in the run: the same step is worked again with the new numbers.
    parameters = (
        Numbers("prior", "Prior", "Each state's probability beforehand. They add up to 1.", None, "view"),
        Numbers("likelihood", "Likelihood", "The probability of what was seen, in each state.", None, "view"),
        Words("states", "States", "A name for each state.", None, "view"),
        Phrase("seen", "What was seen", "A name for the observation.", None, "view"),
        Number(
            "times", "Times seen", "How many independent looks all gave this observation.", 1, "view",
            low=1, high=MOST_TIMES, whole=True, span=(1, 10),
        ),
    )  # fmt: skip

    def prepare(self) -> None:
        n = self._state_count()
        door = n == 2 and "states" not in self.given
        self.states: list[str] = self.auto("states", ["open", "closed"] if door else [*map(_name, range(n))])
        self.seen: str = self.auto("seen", "looks open" if door else "z")
        self.prior = distribution("prior", self.auto("prior", [1 / n] * n))
        self.likelihood = chances("likelihood", self.auto("likelihood", np.linspace(0.6, 0.2, n).round(3).tolist()))
        if not self.likelihood[self.prior > 0].any():
            raise InputError("The observation is impossible: its likelihood is 0 in every state that the prior allows.")
        if self.likelihood @ self.prior < _LEAST_EVIDENCE:
            raise InputError("The observation is all but impossible: its probability is too small to compute with.")
        self.limit = self.settings["times"]
        self.algorithm, self.arguments = bayes_rule, {"likelihood": self.likelihood, "times": self.limit}
        self.phases = ("prior", "product", "sum", "posterior")

    def _state_count(self) -> int:
        counts = {name: len(self.given[name]) for name in _LISTS if name in self.given}
        if len(set(counts.values())) > 1:
            found = " and ".join(f"{name} has {count:,}" for name, count in counts.items())
            raise InputError(f"Each list needs one entry for each state, but {found}.")
        n = next(iter(counts.values()), 2)
        if n > MOST_STATES:
            raise InputError(f"There can be at most {MOST_STATES} states, not {n:,}.")
        return n

    def first_start(self) -> State:
        return Start(1, self.prior)

    def measure(self, start: State, states: Sequence[State]) -> Mapping[str, float]:
        # Before anything is seen, the evidence is that of an empty list of sightings.
        evidence = next((state.evidence for state in states if isinstance(state, Sum)), 1.0)
        return {"first": float(start.belief[0]), "evidence": float(evidence)}

    def stopped(self, start: State, measures: Mapping[str, float], outcome: Outcome) -> Outcome:
        if outcome.status == "finished":
            return outcome._replace(message=ending(self.states, start.belief))
        return outcome._replace(message=f"Stopped after {counted(start.t - 1, 'sighting')} of {self.limit:,}.")

    def sentence(self, frame: Frame[Any]) -> str:
        return sentence(frame)

    def result(self, frame: Frame[Any]) -> dict[str, Any]:
        """The evidence is that of the latest sighting, given those before it."""
        return {"posterior": frame.now.belief, "evidence": frame.measures["evidence"]}

    def values(self, frame: Frame[Any]) -> dict[str, Any]:
        return {"posterior": frame.state.belief} if isinstance(frame.state, Posterior) else super().values(frame)

    def actions(self, frame: Frame[Any]) -> Mapping[str, Mapping[str, Any]]:
        """The three lists can change length only together."""
        n, prior, likelihood = len(self.prior), self.prior, self.settings["likelihood"]
        actions: dict[str, Mapping[str, Any]] = {}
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
