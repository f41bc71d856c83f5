"""The running moments, bound to a distribution or to a column of data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated, ClassVar, Self

from algorithms.distributions import DISTRIBUTIONS
from algorithms.moments import Draw, Mean, Start, Variance, moments
from viz.engine.dataset import MAX_ROWS, Needs
from viz.engine.endings import Ending, Halt
from viz.engine.frame import Frame, find
from viz.engine.history import Measures
from viz.engine.numbers import counted, short
from viz.kit.data.single_column import origin_notices
from viz.kit.lesson import MOST_VALUES_TRACED, Changes, Inputs, Lesson, Notice, Plan, Values
from viz.kit.parameters import Choice, Control, Number, Switch
from viz.lessons.moments.samples import Samples, column_samples, drawn_samples


@dataclass(frozen=True)
class Settings:
    distribution: Annotated[
        str,
        Choice(
            "Distribution",
            "Where samples come from. gaussian is a bell; uniform is even from 0 to 1; skewed has a long tail on one "
            "side; cauchy has rare, huge values.",
            tied_to="data set",
            options=tuple(DISTRIBUTIONS),
        ),
    ] = "gaussian"
    samples: Annotated[
        int,
        Number(
            "Samples",
            "How many samples to draw in all.",
            tied_to="data set",
            low=1,
            high=MAX_ROWS,
            span=(10, 1e6),
            log=True,
        ),
    ] = 100_000
    offset: Annotated[float, Number("Offset", "Added to every sample.", tied_to="data set", low=-1e12, high=1e12)] = 0.0
    sample: Annotated[
        float | None,
        Number(
            "Next sample",
            "A value to take in place of the next random one.",
            effect="move",
            tied_to="data set",
            low=-1e15,
            high=1e15,
        ),
    ] = None
    dots_only: Annotated[
        bool, Switch("Show only dots", "Draw the samples on a line, with no histogram or bands.", effect="view")
    ] = False


_DRAWING = "distribution", "samples", "offset", "sample"  # the settings that a table leaves with nothing to do


class Moments(Lesson):
    name = "moments"
    main = "distribution", "samples"
    needs = Needs(("x",))
    data_optional = True
    data_sets = ("penguins", "iris", "wine", "engel")
    history_columns: ClassVar = {"n": "n", "mean": "Mean", "variance": "Variance"}
    moves: ClassVar = {"sample": "placed the next sample by hand"}
    settings: Settings

    def __init__(self, inputs: Inputs, samples: Samples | None = None) -> None:
        """After an edit it is given its `samples`, since no setting holds those that were placed by hand."""
        super().__init__(inputs)
        self.samples = samples or self._fresh_samples()

    def _fresh_samples(self) -> Samples:
        if self.has_data:
            return column_samples(self.data)
        settings = self.settings
        drawn = drawn_samples(DISTRIBUTIONS[settings.distribution], settings.samples, settings.offset, self.seed)
        return drawn if settings.sample is None else drawn.with_sample(0, settings.sample)

    def prepare(self) -> Plan:
        algorithm = partial(moments, samples=self.samples.values)
        return Plan(algorithm, (Draw, Mean, Variance), limit=len(self.samples.ends), settings=self.settings)

    def first_start(self) -> Start:
        return Start(1, 0, 0.0, 0.0)

    def edited(self, start: Start, changes: Changes) -> tuple[Self, Start]:
        """The moments are those of the samples so far, as they now are. After the last batch, it is taken again."""
        successor, _ = super().edited(start, changes)
        n = int(max(end for end in successor.samples.ends[:-1] if end <= start.n))
        if not successor.has_data:
            placed = changes.get("sample")
            samples = self.samples if placed is None else self.samples.with_sample(n, placed)
            successor = type(self)(successor.inputs, samples)
        mean, variance = successor.samples.running[successor.samples.batches_in(n)]
        return successor, Start(start.t, n, mean, n * variance)

    def warm(self, frame: Frame[Self]) -> None:
        super().warm(frame)
        _ = self.samples.tallies, self.samples.naive, self.samples.running

    def measure(self, start: Start, states: Sequence[object]) -> Measures:
        known = start.n or find(states, Mean) is not None
        mean = self.samples.tidied(start.mean, start.n) + self.samples.origin
        return {"n": start.n, "mean": mean if known else 0.0, "variance": start.S / max(start.n, 1), "touched": start.n}

    def explain(self, halt: Halt[Start]) -> Ending:
        if halt.status != "finished":
            return super().explain(halt)
        n, truth = halt.start.n, self.samples.truth
        mean, variance = self.samples.located(halt.measures["mean"]), short(halt.measures["variance"])
        found = f"the mean is {mean} and the variance is {variance}."
        if self.has_data:
            return Ending(halt.status, f"Over {counted(n, 'row')}, {found}")
        if truth is None:
            verdict = "Neither will ever settle: a Cauchy distribution has no mean or variance to find."
        else:
            errors = abs(halt.start.mean - truth.mean) / float(truth.mean_error(n))
            verdict = f"The mean is {short(errors, 2)} standard errors from the truth."
        return Ending(halt.status, f"After {counted(n, 'sample')}, {found} {verdict}", flawed=truth is None)

    def result(self, frame: Frame[Self]) -> Values:
        return {name: frame.measures[name] for name in ("mean", "variance", "n")}

    def values(self, frame: Frame[Self]) -> Values:
        if isinstance(frame.state, Draw):
            x = frame.state.x
            if len(x) > MOST_VALUES_TRACED:
                return {"batch": len(x)}
            return {"batch": len(x), "x": x + self.samples.origin}
        values = super().values(frame)
        return values | {"mean": frame.measures["mean"]} if isinstance(frame.state, Mean | Start) else values

    def quantities(self, frame: Frame[Self]) -> Values:
        truth, n = self.samples.truth, frame.measures["n"]
        draw = frame.find(Draw)
        known: Values = {"drawn": frame.start.n + (len(draw.x) if draw else 0)}
        if truth is None:
            return known
        known |= {"true_mean": truth.mean + self.samples.origin, "true_variance": truth.variance}
        return known | {"standard_error": float(truth.mean_error(n))} if n else known

    def controls(self) -> Mapping[str, Control]:
        return {name: Control(hidden=self.has_data) for name in _DRAWING}

    def notices(self) -> list[Notice]:
        notices = origin_notices(self.samples.name, self.samples.origin)
        if self.has_data and not self.settings.dots_only:
            notices.append(Notice("Rows are taken in file order. The green bands hold only if that order is random."))
        if self.has_data and (idle := [name for name in self.given if name in _DRAWING]):
            notices.append(Notice(f"The samples are the data's rows, so {' and '.join(idle)} had no effect."))
        return notices


LESSON = Moments
