"""When a network's run ends, and what is said then. Advice is given only once a trial run has shown that it works."""

from collections.abc import Callable
from typing import Any

from algorithms.outcome import Status
from viz.engine.dataset import Dataset
from viz.engine.endings import Ending, Halt
from viz.engine.errors import InputError
from viz.engine.history import Columns, Measures, rows_from
from viz.engine.numbers import percent, short
from viz.kit.classifier.measures import Assessment
from viz.kit.classifier.problem import Problem
from viz.kit.data.outliers import outlier_in_words
from viz.kit.descent.advice_words import setting_in_words
from viz.kit.lesson import Changes
from viz.kit.working.phrases import and_joined
from viz.lessons.network.shape import ACTIVATION_NAMES, hidden_in_words
from viz.lessons.network.symptoms import Symptoms

LEARNT = 0.01  # a loss
_BLOWN_UP = 1000  # times the first loss
_GOOD_ENOUGH = 0.95  # an accuracy
_TOO_SOON = 500  # iterations; before that, there is no telling a stuck run from one that has just begun
_PUT_RIGHT = {"standardise", "eta", "decay", "spread", "ridge"}
_MORE_ROOM = {"hidden", "activation"}  # a small gain from these may be only overfitting
_FITS_CLOSER = {"hidden", "ridge", "limit"}  # to the noise too
_TEST_SHARE, _FEWEST_TO_TEST = 0.3, 30  # of the points, and points
_LEARNS_NOISE = "A larger network was tried, but it overfits: its loss is far higher on points held out of training."
_WHY_NOTHING_HELPS = "That can happen if the classes overlap, or if several settings need changing at once."
_WORK_FOR_TRIALS = 6e6  # microseconds, as estimated and not by the clock


def status_of(measures: Measures, history: Columns, may_finish: bool) -> Status | None:
    if measures["error"] > _BLOWN_UP * max(history["error"][0], 1):
        return "diverged"
    return "finished" if may_finish and measures["error"] < LEARNT and measures["accuracy"] == 1 else None


def plainly_goes_on(some_rows: Assessment) -> bool:
    """Whether it has neither finished nor come near to blowing up."""
    return some_rows.accuracy < 1 and some_rows.loss < _BLOWN_UP / 100


class OutOfWork(Exception):
    """No more trials can be afforded."""


class Trials:
    def __init__(
        self, run: Callable[[Changes, int | None], Measures], cost: float, limit: int, halt: Halt[Any], cut_short: bool
    ) -> None:
        """`cost` is an iteration's. If the run was `cut_short` of its own limit, the trials are too."""
        self._run, self._cost, self._limit, self._halt = run, cost, limit, halt
        self._cut = halt.iterations if cut_short else None
        self._work = 0.0
        self._done: dict[str, Measures] = {}

    def _tried(self, changes: Changes) -> Measures:
        if (key := repr(changes)) not in self._done:
            self._work += self._cost * (self._cut or changes.get("limit", self._limit))
            if self._work > _WORK_FOR_TRIALS:
                raise OutOfWork
            self._done[key] = self._run(changes, self._cut)
        return self._done[key]

    def learns_noise(self, changes: Changes, problem: Problem) -> bool:
        """Whether this advice does clearly worse on held-out points. If the run has none, two trials hold some out."""
        if problem.held:
            new, old = self._tried(changes), self._halt.measures
        elif len(problem.classes) < _FEWEST_TO_TEST:
            return False
        else:
            tested = {"holdout": _TEST_SHARE, **{name: changes[name] for name in changes.keys() & {"limit"}}}
            try:
                new, old = self._tried(tested | dict(changes)), self._tried(tested)
            except (InputError, OutOfWork):  # a rare class may all be held out; untested advice has its own warning
                return False
        # A few sure mistakes can raise the loss of a network that has plainly learnt the pattern.
        far_fewer_mistakes = 1 - new["holdout_accuracy"] < (1 - old["holdout_accuracy"]) / 3
        clearly_worse = min(2 * old["holdout_loss"], 1.25 * problem.usual_loss)  # than this network, or than a guess
        return not far_fewer_mistakes and new["holdout_loss"] > clearly_worse

    def advice(self, changes: Changes, lenient: bool) -> tuple[Changes, str] | None:
        """With its words, if it cuts the loss, gets no fewer points right, and does no harm on held-out ones."""
        if self._cut and "limit" in changes:
            return None
        fits_closer = bool(changes.keys() & _FITS_CLOSER)
        if self._halt.iterations > self._limit:  # it was played on
            changes = {"limit": self._halt.iterations, **changes}
        new, old = self._tried(changes), self._halt.measures
        # Where classes overlap, even the right settings cannot halve the loss. Beating a blow-up proves nothing.
        share = 0.85 if lenient or (changes.keys() & _PUT_RIGHT and not changes.keys() & _MORE_ROOM) else 0.5
        lower = new["error"] <= share * old["error"] and new["error"] < self._halt.history["error"][0]
        as_right = new["accuracy"] >= old["accuracy"]
        if not (lower and as_right and new.get("holdout_accuracy", 1) >= old.get("holdout_accuracy", 0)):
            return None
        phrases = [phrase for name, value in changes.items() if (phrase := _phrase(name, value))]
        points = "training points" if "holdout_loss" in new else "points"
        listed = and_joined(phrases)
        words = f"With {listed}, it gets {percent(new['accuracy'])} of the {points} right."
        if new["accuracy"] == old["accuracy"]:
            words = f"With {listed}, the loss is {short(new['error'], 3)}, against {short(old['error'], 3)} here."
        only_a_few_more = old["accuracy"] >= _GOOD_ENOUGH and not changes.keys() & _PUT_RIGHT
        if (fits_closer or only_a_few_more) and "holdout_loss" not in new:
            words += " Hold some out, to see whether that is overfitting."
        return changes, words


def ending(symptoms: Symptoms, trials: Trials, standing: str, data: Dataset) -> Ending:
    halt = symptoms.halt
    opening = f"{halt.summary} {standing}"
    if overfitted := _overfitted(halt, opening if halt.status == "limit" else standing, symptoms.shape.problem):
        return overfitted
    if halt.status == "finished":
        opening = f"{standing} The loss is below {LEARNT}, so it stops here. Set an iteration limit to go on."
    elif halt.status == "diverged":
        opening = halt.summary if halt.trigger == "overflow" else ""
    accuracy = halt.measures["accuracy"]
    poor = accuracy < _GOOD_ENOUGH or symptoms.shape.problem.flatters(accuracy)
    poor = poor or (halt.status == "limit" and symptoms.has_gone_uphill())  # a few very sure mistakes
    if halt.status == "diverged" or (halt.iterations >= _TOO_SOON and poor):
        return _diagnosed(symptoms, trials, opening, data)
    return Ending(halt.status, opening)


def _diagnosed(symptoms: Symptoms, trials: Trials, opening: str, data: Dataset) -> Ending:
    """The first fault that is plain to see, and the first cure that works, which may be another fault's."""
    seen = Ending(symptoms.halt.status, opening)
    verdict, why = "No change that was tried did much better.", _WHY_NOTHING_HELPS
    learnt_nothing = symptoms.halt.measures["error"] > 0.95 * symptoms.shape.problem.usual_loss
    for cause, words, cures, plain, enlarges in symptoms.suspects():
        ending = Ending(seen.status, f"{seen.message} {words}".strip(), seen.cause or cause)
        if plain and not seen.cause:
            seen = ending
        try:
            lenient = learnt_nothing and not enlarges
            found = next(filter(None, (trials.advice(cure, lenient) for cure in cures)), None)
            if found and enlarges and trials.learns_noise(found[0], symptoms.shape.problem):
                verdict, why = _LEARNS_NOISE, ""
                break
        except OutOfWork:
            return seen
        if found:
            return ending._replace(message=f"{ending.message} {found[1]}", advice=found[0])
    if seen.cause:
        return seen
    return Ending(seen.status, f"{opening} {verdict} {outlier_in_words(data) or why}".strip())


def _overfitted(halt: Halt[Any], opening: str, problem: Problem) -> Ending | None:
    """Whether the held-out loss has risen well above its least and the training loss, while that fell."""
    if "holdout_loss" not in halt.history or halt.status == "diverged":
        return None
    held, training, done = (halt.history[name] for name in ("holdout_loss", "error", "iteration"))
    best, late = int(held.argmin()), rows_from(halt.history, 0.9)
    if not (held[late].min() > 1.25 * held[best] + 0.05 and training[late].max() < training[best]):
        return None
    if held[late].min() < 1.25 * training[late].max():  # it does about as well on both, so the low was luck
        return None
    words = f"It has overfitted: the held-out loss has risen from {short(held[best], 3)} to {short(held[-1], 3)}"
    if not done[best]:
        return Ending(halt.status, f"{opening} {words}, and was least before any training.", flawed=True)
    if held[best] >= problem.usual_loss:
        return Ending(halt.status, f"{opening} {words}, and was never better than a guess's.", flawed=True)
    words += f". It was least at iteration {done[best]:,.0f}, which was the place to stop."
    # After an edit, a fresh run would not pass through the same weights.
    advice = None if halt.history["stretch"][0] else {"limit": int(done[best])}
    return Ending(halt.status, f"{opening} {words}", advice=advice, flawed=True)


def _phrase(name: str, value: Any) -> str:
    """Nothing, for a start by hand that is only being cleared."""
    match name:
        case "eta" if value is None:
            return "the automatic η"
        case "activation":
            return ACTIVATION_NAMES[value]
        case "hidden":
            return hidden_in_words(value)
        case "attempt":
            return f"the first weights of attempt {value:,}"
        case "spread":
            return "random first weights of the usual size"
        case "ridge":
            return f"λ = {short(value)}"
        case "weights" | "biases":
            return ""
    return setting_in_words(name, value)
