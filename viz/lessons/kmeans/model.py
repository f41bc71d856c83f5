"""k-means, bound to its data and settings."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, ClassVar, Self

import numpy as np

from algorithms.arrays import Floats, Integers
from algorithms.clusters import MOST_CENTRES, inertia, nearest_centre, plus_plus_row
from algorithms.kmeans import Assign, Choose, Move, Start, kmeans
from viz.engine.dataset import Needs
from viz.engine.endings import Ending, Halt
from viz.engine.frame import Frame, find
from viz.engine.history import Measures
from viz.engine.numbers import percent, short
from viz.kit.chore import Chore
from viz.kit.clustering.search import Sample, Score
from viz.kit.clustering.starts import check_places, random_rows
from viz.kit.data.classes import MOST_COLOURS, has_colours
from viz.kit.data.rounding import zero_below
from viz.kit.data.scaling import Units, scaling_notices, units_of
from viz.kit.data.shown_columns import pair_controls, shown_pair
from viz.kit.lesson import MOST_VALUES_TRACED, Changes, Inputs, Lesson, Notice, Plan, Values
from viz.kit.parameters import Control
from viz.kit.working.phrases import in_units
from viz.lessons.kmeans.other_starts import MOST_SAMPLED, OtherStarts, other_starts
from viz.lessons.kmeans.settings import Settings

_WORTH_TRYING = 0.001  # the share by which another start must be better


class KMeans(Lesson):
    name = "kmeans"
    main = "k", "init", "standardise"
    needs = Needs(("x", "y"), more=True, fewer=True, colours=True)
    purpose = "clusters"
    data_sets = ("three-blobs", "two-blobs", "overlapping", "xor", "rings", "stretched", "penguins", "iris", "wine")
    history_columns: ClassVar = {"inertia": "WCSS", "changed": "Points reassigned"}
    rival = "mixture"
    rival_names: ClassVar = {"k": "k", "init": "init", "centres": "means"}
    settings: Settings

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        self.units = units_of(self.data, self.settings.standardise)
        self.X = self.units.values
        self.pair = shown_pair(self.data, self.settings.across, self.settings.up)
        self.by_class = self.settings.colour == "class" and has_colours(self.data)
        centres = self.settings.centres
        check_places("centres", centres, len(self.data.columns), MOST_CENTRES)
        self.k = len(centres) if centres else self.settings.k

    def prepare(self) -> Plan:
        X, seed, settings = self.X, self.seed, self.settings
        rows = np.arange(self.k) if settings.centres else random_rows(X, self.k, seed)

        def choose(centres: Floats) -> Integers:
            return rows if settings.init == "random" else plus_plus_row(X, centres, seed)

        across, up = (self.data.columns[column] for column in self.pair)
        chosen = replace(settings, k=self.k, across=across, up=up)
        phases = (Assign, Move) if settings.centres else (Choose, Assign, Move)
        return Plan(partial(kmeans, X=X, k=self.k, choose=choose), phases, limit=1000, settings=chosen)

    def first_start(self) -> Start:
        if self.settings.centres is None:
            return Start(0, np.empty((0, self.X.shape[1])), None)
        return Start(1, self.units.from_data(np.array(self.settings.centres)), None)

    def first_phase(self, start: Start) -> type:
        return Assign if start.t else Choose

    def held_through(self, start: Start, changes: Changes) -> Changes:
        """The centres stay where they are, however few points are left."""
        return {"centres": self.units.to_data(start.centres).tolist()} if "data" in changes and start.t else {}

    def carry_on(self, start: Start, earlier: Self, changes: Changes) -> Start:
        if not (self.settings.centres and changes.keys() & {"centres", "data"}):
            return start
        # Labels from other data, or for centres with other numbers, are nothing to compare with.
        comparable = "data" not in changes and self.k == len(start.centres)
        return Start(start.t, self.first_start().centres, start.previous if comparable else None)

    def measure(self, start: Start, states: Sequence[object]) -> Measures:
        assigned = find(states, Assign)
        labels = assigned.labels if assigned else nearest_centre(self.X, start.centres)
        return {
            "inertia": _inertia(self.units, labels, start.centres),
            "changed": _changed(assigned) if assigned else 0,
            "centres": start.centres[:, self.pair],
            "touched": (start.t - 1) * len(labels),
        }

    def shown(self, points: Floats) -> Floats:
        """With 0 for what is only rounding."""
        return zero_below(points, self.units.rounding)

    def inertia_text(self, measures: Measures) -> str:
        return f"The within-cluster sum of squares is {short(measures['inertia'])}{in_units(self.units)}."

    def explain(self, halt: Halt[Start]) -> Ending:
        message = halt.summary
        if halt.status == "limit" and halt.start.previous is not None:
            message += " The last one still moved a centre."
        if halt.status == "converged":
            message = f"No centre moved, so nothing will change again. {self.inertia_text(halt.measures)}"
            if self.k > 1 and halt.measures["inertia"]:
                return self._against_other_starts(message, halt.measures["inertia"])
        return Ending(halt.status, message)

    @cached_property
    def sample(self) -> Sample:
        return Sample.of(self.X, MOST_SAMPLED)

    @cached_property
    def search(self) -> OtherStarts:
        return other_starts(self.sample)

    @cached_property
    def scores(self) -> Mapping[int, Chore[Score]]:
        return self.search.scores_around(self.k, MOST_CENTRES)

    def chores(self) -> Sequence[Chore[Any]]:
        return list(self.scores.values())

    def _against_other_starts(self, message: str, own: float) -> Ending:
        best = self.search.best(self.k).finish()
        if best is None:
            return Ending("converged", message)
        tried = self.search.starts_in_words(self.k, len(self.X))
        lower = _inertia(self.units, nearest_centre(self.X, best.end), best.end)
        if lower >= own * (1 - _WORTH_TRYING):
            verdict = "did no better" if lower >= own * (1 - 1e-9) else f"gained under {percent(_WORTH_TRYING)}"
            return Ending("converged", f"{message} The best of {tried} {verdict}.")
        # Going on from where the other start ended can only lower its sum. From its own points, a run retraces it.
        centres = self.units.to_data(best.end)
        if len(self.sample.rows) == len(self.X) and best.iterations <= self.limit:
            centres = self.data.values[best.rows]
        gain = f"{short(lower)}, which is {percent(1 - lower / own)} lower"
        message += f" This is a local minimum: the best of {tried} reaches {gain}."
        return Ending("converged", message, "local minimum", {"centres": centres.tolist()})

    def result(self, frame: Frame[Self]) -> Values:
        """Sizes and inertia are for each point's nearest centre, as the next assignment would have them."""
        if not len(frame.now.centres):
            return {}
        centres, labels = self.units.to_data(frame.now.centres), nearest_centre(self.X, frame.now.centres)
        sizes = np.bincount(labels, minlength=len(centres))
        raw = units_of(self.data, standardise=False)
        return {
            "centres": zero_below(centres, raw.rounding),
            "sizes": sizes,
            "inertia": _inertia(raw, labels, centres),
        }

    def values(self, frame: Frame[Self]) -> Values:
        if isinstance(frame.state, Assign):
            values: Values = {"changed": frame.measures["changed"]}
            if len(self.X) <= MOST_VALUES_TRACED:
                values["clusters"] = frame.state.labels + 1
        else:
            values = super().values(frame) | {"centres": self.units.to_data(frame.now.centres)}
            values.pop("previous", None)
        if frame.measures:
            values["inertia"] = frame.measures["inertia"]
        return values

    def quantities(self, frame: Frame[Self]) -> Values:
        """A card quotes the sum that is on screen. The result's is for the next assignment, and in the data's units."""
        values: Values = {"inertia": frame.measures["inertia"]} if frame.measures else {}
        if assigned := frame.find(Assign):
            values["clusters"] = assigned.labels + 1
        return values

    def controls(self) -> Mapping[str, Control]:
        return {**pair_controls(self.data), "colour": Control(hidden=not has_colours(self.data))}

    def notices(self) -> list[Notice]:
        notices = scaling_notices(self.units, *self.pair)
        if (count := len(self.data.columns)) > 2:
            notices.append(Notice(f"Distances use all {count} columns; the plot shows two, so it has no regions."))
        if self.settings.colour == "class" and not self.by_class:
            notices.append(Notice(f"The colours show clusters: the data has no label of up to {MOST_COLOURS} classes."))
        return notices


def _inertia(units: Units, labels: Integers, centres: Floats) -> float:
    """0 if every point is on its centre, but for the rounding of the means."""
    total, rounding = inertia(units.values, labels, centres), units.rounding
    if total > len(labels) * (rounding @ rounding):
        return total
    # One column's rounding can outweigh another's true distances, so look at each.
    columns = zip(units.values.T, centres.T, rounding, strict=True)
    return total if any(zero_below(column - places[labels], below).any() for column, places, below in columns) else 0.0


def _changed(assigned: Assign) -> int:
    if assigned.before is None:
        return len(assigned.labels)
    return int(np.count_nonzero(assigned.labels != assigned.before))


LESSON = KMeans
