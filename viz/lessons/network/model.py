"""A neural network, bound to its data and settings."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any, ClassVar, Self

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.descent import DescentStart
from algorithms.network import Backward, Forward, Loss, Pick, Update, backpropagation
from algorithms.optimisers import OPTIMISERS, blank_memory
from algorithms.outcome import Status
from viz.engine.endings import Ending, Halt
from viz.engine.errors import check_in
from viz.engine.frame import Frame
from viz.engine.history import Columns, Measures
from viz.engine.timeline import Timeline
from viz.kit.classifier.lesson import HISTORY_COLUMNS, ClassifierLesson
from viz.kit.classifier.measures import assess
from viz.kit.classifier.problem import Problem, Rows, Scorer
from viz.kit.descent.descent import Descent
from viz.kit.descent.objective import Objective
from viz.kit.lesson import Changes, Inputs, Notice, Plan, Values
from viz.kit.parameters import Control
from viz.lessons.network import endings
from viz.lessons.network.settings import MOST_LAYERS, FourthPlot, Settings
from viz.lessons.network.shape import Shape
from viz.lessons.network.symptoms import USUAL_LIMIT, Symptoms

_USUAL_RATES = {"tanh": 0.3, "relu": 0.1, "sigmoid": 1.0}
_ADAPTIVE_RATE = 0.01
_STEADY_BATCH = 4
_BETWEEN_CHECK_INS = 8  # iterations
_MOMENT = 3500  # microseconds
_ROWS_GLANCED_AT = 1000
_DEEP = 3  # hidden layers


class Network(ClassifierLesson):
    name = "network"
    scouted = True
    main = "activation", "eta", "batch_size"
    data_sets = (
        "xor", "rings", "plants", "moons", "spiral", "two-blobs", "three-blobs", "overlapping",
        "penguins", "iris", "wine",
    )  # fmt: skip
    purpose = "clusters"  # those columns tell all of the classes apart, and not just one from the rest
    history_columns: ClassVar = HISTORY_COLUMNS
    events: ClassVar = {"pass": "pass through the data"}
    moves: ClassVar = dict.fromkeys(("weights", "biases"), "changed the network by hand")
    settings: Settings
    on_trial = False  # it is only being tried as advice, so its own ending needs no words

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        settings = self.settings
        problem = self.problem = Problem(self.data, settings, self.seed)
        shape = self.shape = Shape(problem, settings, hidden_given="hidden" in self.given)
        self.followed = shape.part(settings.follow)
        objective = Objective(
            model="network",
            symbol="L",
            mean=True,
            rows=len(problem.training.X),
            loss=lambda w: assess(shape.scorer(w), problem.training).loss + _penalty(shape, settings.ridge, w),
            first=shape.first_weights(settings, self.seed),
            usual_loss=problem.usual_loss,
            distance=50 * _ADAPTIVE_RATE,
        )
        # A very small batch is noisy, and so takes shorter steps, and more of them.
        rate, limit = _USUAL_RATES[settings.activation], USUAL_LIMIT
        if settings.batch_size < _STEADY_BATCH:
            rate, limit = rate / 3, 2 * limit
        self.descent = Descent(objective, settings, usual_limit=limit, batches=settings, seed=self.seed, boldness=rate)

    def prepare(self) -> Plan:
        descent, shape, training = self.descent, self.shape, self.problem.training
        algorithm = partial(
            backpropagation,
            X=np.ascontiguousarray(training.X),
            Y=np.ascontiguousarray(training.y.reshape(len(training.y), -1)),
            layers=shape.layers,
            f=shape.activation.f,
            slope=shape.activation.slope,
            output=shape.output,
            eta=descent.eta,
            decay=descent.decay,
            ridge=self.settings.ridge,
            pick=_checking_in(self.picker()),
            optimiser=OPTIMISERS[descent.rule],
        )
        across, up = (self.data.columns[column] for column in self.problem.pair)
        chosen = replace(
            self.settings,
            hidden=shape.hidden,
            follow=list(self.settings.follow),
            eta=descent.eta,
            batch_size=descent.batch_size,
            standardise=self.problem.units.standardised,
            positive=self.problem.positive,
            across=across,
            up=up,
        )
        phases = (Pick, Forward, Loss, Backward, Update) if shape.hidden else (Pick, Forward, Loss, Update)
        unchecked = self._between_measures()
        effort = max(unchecked, shape.layers.size // 4)  # the larger the network, the fewer copies of it are kept
        return Plan(algorithm, phases, descent.limit, chosen, effort, unchecked)

    def cost(self, rows: int) -> float:
        """About how many microseconds a pass over so many rows takes, forward and back."""
        return 12 * len(self.shape.widths) + rows * (0.03 * sum(self.shape.widths) + 0.001 * self.shape.layers.size)

    def _between_measures(self) -> int:
        """Iterations that fit within a frame, unless measuring would then take more than a small share of the time."""
        return round(max(_MOMENT, 8 * self.cost(len(self.data))) / self.cost(self.descent.batch_size))

    def first_start(self) -> DescentStart:
        return DescentStart(1, self.descent.objective.first, blank_memory(self.shape.layers.size))

    def carry_on(self, start: DescentStart, earlier: Self, changes: Changes) -> DescentStart:
        """Changing a point can change the standardised units, but not what the network predicts."""
        if earlier.shape.widths != self.shape.widths:
            return self.first_start()._replace(t=start.t)
        moved = "data" in changes and self.problem.units.standardised
        kept = earlier.shape.in_data_units(start.w) if moved else {}
        return start._replace(w=self.shape.with_given(start.w, {**kept, **changes}))

    def scorer(self, start: DescentStart) -> Scorer:
        return self.shape.scorer(start.w)

    def rough_scorer(self, start: DescentStart) -> Scorer:
        shape = self.shape
        return lambda X: shape.rough_layers(start.w, X.T.astype(np.float32))[-1].T

    def penalty(self, start: DescentStart) -> float:
        return _penalty(self.shape, self.settings.ridge, start.w)

    def blame_sizes(self, start: DescentStart, rows: Integers) -> Floats:
        """For each layer from 1, the mean size of δ over its units and these training rows."""
        states = self.plan.algorithm(w=start.w, memory=start.memory, pick=lambda t: rows)
        blames = islice((state for state in states if isinstance(state, Loss | Backward)), self.shape.last)
        return np.array([np.abs(state.delta).mean() for state in blames][::-1])

    @property
    def fourth_plot(self) -> FourthPlot:
        wanted, hidden = self.settings.fourth_plot, self.shape.hidden
        if wanted in ("auto", "last layer") and hidden[-1:] == [2]:
            return "last layer"
        if wanted in ("auto", "last layer"):
            return "blame" if len(hidden) >= _DEEP else "confusion"
        return wanted

    def measure(self, start: DescentStart, states: Sequence[object]) -> Measures:
        """On the way, a trial needs to know only whether to stop. A few rows can usually show that it need not."""
        stride = len(self.problem.training.X) // _ROWS_GLANCED_AT
        if self.on_trial and start.t > 1 and stride > 1:
            glance = assess(self.scorer(start), Rows._make(part[::stride] for part in self.problem.training))
            if endings.plainly_goes_on(glance):
                return {"error": glance.loss, "accuracy": glance.accuracy}
        return super().measure(start, states)

    def ends_here(self, start: DescentStart, measures: Measures, history: Columns) -> Status | None:
        return endings.status_of(measures, history, may_finish="limit" not in self.given)

    @np.errstate(all="ignore")
    def explain(self, halt: Halt[Any]) -> Ending:
        if self.on_trial:
            return Ending(halt.status, "")
        symptoms = Symptoms(self.shape, self.settings, self.descent, halt, partial(self.blame_sizes, halt.start))
        cut_short = halt.status == "limit" and halt.iterations < self.limit
        trials = endings.Trials(self._tried, self.cost(self.descent.batch_size), self.limit, halt, cut_short)
        return endings.ending(symptoms, trials, self.standing(halt.measures), self.data)

    def _tried(self, changes: Changes, limit: int | None) -> Measures:
        trial = self.varied(changes)
        trial.on_trial = True
        last = Timeline(trial, limit=limit).finish().now
        trial.on_trial = False
        return trial.measure(last, ())

    def result(self, frame: Frame[Self]) -> Values:
        return {**self.shape.in_data_units(frame.now.w), **self.scorecard(frame)}

    def values(self, frame: Frame[Self]) -> Values:
        values = super().values(frame)
        if isinstance(frame.state, Pick) and values:  # the code counts only the training rows
            values["point"] = self.problem.training.places[frame.state.i] + 1
        values.pop("memory", None)
        return values

    def quantities(self, frame: Frame[Self]) -> Values:
        """For the point on show: its inputs x, and the z, a and δ of the latest layer to have them."""
        values: Values = {}
        for state in frame.states:
            if isinstance(state, Forward) and "a" in values:
                values["a_in"] = values["a"]
            elif isinstance(state, Backward):
                values["delta_next"] = values["delta"]
            if isinstance(state, Pick):
                values["x"] = self.problem.training.X[state.i[0]]
            elif isinstance(state, Forward) and state.layer == self.shape.last:
                values |= {"z": state.z[0], "p": state.a[0, 0] if self.problem.binary else state.a[0]}
            elif isinstance(state, Forward):
                values |= {"z": state.z[0], "a": state.a[0]}
            elif isinstance(state, Loss | Backward):
                values["delta"] = state.delta[0]
        if isinstance(frame.state, Update):  # each weight has its own input
            values.pop("a_in", None)
        return values

    def controls(self) -> Mapping[str, Control]:
        span = (1e-4, 1.0) if self.descent.adaptive else (1e-3, 30.0)
        return {**super().controls(), "eta": Control(span=span)}

    def notices(self) -> list[Notice]:
        notices = super().notices()
        if self.settings.fourth_plot == "last layer" and self.fourth_plot != "last layer":
            text = "The last hidden layer can be plotted only if it has two units."
            with_two = [*self.shape.hidden[: MOST_LAYERS - 1], 2]
            notices.append(Notice(text, "End with two", {"hidden": with_two}))
        if self.settings.follow and not self.followed:
            notices.append(Notice("Follow names no unit or weight of this network.", "Clear it", {"follow": None}))
        return notices


def _penalty(shape: Shape, ridge: float, w: Floats) -> float:
    return ridge / 2 * float((shape.layers.is_weight * w) @ w) if ridge else 0.0


def _checking_in(pick: Callable[[int], Integers]) -> Callable[[int], Integers]:
    """The stretch between two measures can outlast a frame, and the window must have its turn meanwhile."""

    def picking(t: int) -> Integers:
        if not t % _BETWEEN_CHECK_INS:
            check_in()
        return pick(t)

    return picking


LESSON = Network
