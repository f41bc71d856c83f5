"""k-means, bound to its data and settings."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np

from algorithms.arrays import Floats
from algorithms.clusters import MOST_CENTRES, distinct_rows, inertia, nearest_centre, plus_plus_row
from algorithms.kmeans import Assign, Choose, Move, Start, kmeans
from algorithms.outcome import Outcome
from viz.engine.dataset import Needs
from viz.engine.errors import InputError
from viz.engine.frame import Frame
from viz.engine.numbers import counted
from viz.engine.program import State
from viz.kit.data.scaling import STANDARDISE, scaling_notices, units_of
from viz.kit.lesson import Lesson, Notice
from viz.kit.parameters import LIMIT, Choice, Control, Number, Points, Word
from viz.lessons.kmeans.sentences import changed_count, inertia_text, sentence


class KMeans(Lesson):
    name = "kmeans"
    needs = Needs(("x", "y"), more=True, fewer=True)
    purpose = "clusters"
    data_sets = (
        "three-blobs",
        "two-blobs",
        "overlapping",
        "xor",
        "rings",
        "stretched",
        "penguins",
        "iris",
        "wine",
    )
    history_columns: ClassVar = {"inertia": "Inertia", "changed": "Changed"}
    parameters = (
        Number(
            "k", "Clusters k", "How many centres to use.", 3, clears=("centres",),
            low=1, high=MOST_CENTRES, whole=True, span=(1, 12),
        ),
        Choice(
            "init", "Start from", "random takes k different points; kmeans++ takes them one by one, spread out.",
            "random", clears=("centres",), options=("random", "kmeans++"),
        ),
        STANDARDISE,
        Word("across", "Across", "The column to show across the plot.", None, "view", "data set"),
        Word("up", "Up", "The column to show up the plot.", None, "view", "data set"),
        Points("centres", "Centres", "The start, in the data's units. It sets k.", None, "move", "data set"),
        LIMIT,
    )  # fmt: skip

    def prepare(self) -> None:
        self.units = units_of(self.data, self.settings["standardise"])
        self.X, columns = self.units.values, self.data.columns
        self.pair = self.shown_column("across", 0), self.shown_column("up", min(1, len(columns) - 1))
        if (centres := self.settings["centres"]) is not None:
            if len(centres[0]) != len(columns):
                raise InputError(f"centres need {counted(len(columns), 'number')} each, one for each column.")
            if len(centres) > MOST_CENTRES:
                raise InputError(f"centres can hold at most {MOST_CENTRES} points, not {len(centres):,}.")
            self.settings["k"] = len(centres)
        self.k = self.settings["k"]
        rows = distinct_rows(self.X, self.k, self.seed) if centres is None else np.arange(self.k)
        if len(rows) < self.k:
            raise InputError(f"k is {self.k}, but the data has only {counted(len(rows), 'distinct point')}.")

        def choose(chosen: Floats) -> Any:
            return rows if init == "random" else plus_plus_row(X, chosen, seed)

        X, init, seed = self.X, self.settings["init"], self.seed
        self.algorithm, self.arguments = kmeans, {"X": X, "k": self.k, "choose": choose}
        self.phases = ("assign", "move") if centres else ("choose", "assign", "move")
        self.limit = self.auto("limit", 1000)

    def first_start(self) -> State:
        if self.settings["centres"] is None:
            return Start(0, np.empty((0, self.X.shape[1])), None)
        return Start(1, self.units.from_data(np.array(self.settings["centres"])), None)

    def edited(self, start: State, changes: Mapping[str, Any]) -> tuple[Self, State]:
        if "data" in changes and "centres" not in changes and start.t:
            # The centres stay where they are, however few points are left.
            changes = {**changes, "centres": self.units.to_data(start.centres).tolist()}
        return super().edited(start, changes)

    def carry_on(self, start: State, earlier: Self, changes: Mapping[str, Any]) -> State:
        if changes.get("centres") is None:
            return start
        # Labels from other data, or for centres with other numbers, are nothing to compare with.
        comparable = "data" not in changes and self.k == len(start.centres)
        return Start(start.t, self.first_start().centres, start.previous if comparable else None)

    def measure(self, start: State, states: Sequence[State]) -> Mapping[str, float]:
        assigned = next((state for state in states if isinstance(state, Assign)), None)
        labels = assigned.labels if assigned else nearest_centre(self.X, start.centres)
        row = {"inertia": inertia(self.X, labels, start.centres), "touched": (start.t - 1) * len(labels)}
        row["changed"] = changed_count(assigned) if assigned else 0
        for number, (across, up) in enumerate(start.centres[:, self.pair].tolist()):
            row[f"across{number}"], row[f"up{number}"] = across, up
        return row

    def stopped(self, start: State, measures: Mapping[str, float], outcome: Outcome) -> Outcome:
        if outcome.status != "converged":
            plain = super().stopped(start, measures, outcome)
            return plain._replace(message=plain.message + " The centres had not settled." * (outcome.status == "limit"))
        message = f"No centre moved, so nothing will change again. {inertia_text(self, measures['inertia'])}"
        return outcome._replace(message=message + " Another start may find a lower one." * (self.k > 1))

    def sentence(self, frame: Frame[Self]) -> str:
        return sentence(frame)

    def next_phase(self, frame: Frame[Self]) -> str:
        if frame.upcoming is None:
            return "assign" if frame.now.t else "choose"
        return super().next_phase(frame)

    def result(self, frame: Frame[Self]) -> dict[str, Any]:
        """Sizes and inertia are for each point's nearest centre, as the next assignment would have them."""
        centres, labels = self.units.to_data(frame.now.centres), nearest_centre(self.X, frame.now.centres)
        sizes = np.bincount(labels, minlength=len(centres))
        return {"centres": centres, "sizes": sizes, "inertia": inertia(self.data.values, labels, centres)}

    def values(self, frame: Frame[Self]) -> dict[str, Any]:
        values = super().values(frame)
        if isinstance(frame.state, Assign):
            values = {"changed": frame.measures["changed"]}
            values |= {"clusters": frame.state.labels + 1} if "labels" in super().values(frame) else {}
        if isinstance(frame.state, Start | Choose | Move):
            values["centres"] = self.units.to_data(frame.state.centres)
            values.pop("previous", None)
        return values | ({"inertia": frame.measures["inertia"]} if frame.measures else {})

    def controls(self) -> Mapping[str, Control]:
        columns = Control(hidden=len(self.data.columns) <= 2, options=self.data.columns)
        return {"across": columns, "up": columns}

    def notices(self) -> list[Notice]:
        notices = scaling_notices(self.units, *self.pair)
        if (count := len(self.data.columns)) > 2:
            notices.append(Notice(f"Distances use all {count} columns; the plot shows two, so it has no regions."))
        return notices


LESSON = KMeans
