"""The Bayes filter, bound to its world, sensor and wheels."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import ClassVar, Self

import numpy as np

from algorithms.arrays import Floats
from algorithms.bayes_filter import Move, Multiply, Normalise, Sense, Start, bayes_filter
from algorithms.draws import stream
from algorithms.outcome import Status
from algorithms.robot import WANDER, Robot
from viz.engine.endings import Ending, Halt
from viz.engine.errors import InputError
from viz.engine.frame import Frame, find
from viz.engine.history import Columns, Measures
from viz.engine.numbers import counted
from viz.kit.data.probabilities import chance_text, checked_distribution, likeliest
from viz.kit.lesson import Changes, Inputs, Lesson, Plan, Values
from viz.kit.parameters import Control
from viz.kit.working.phrases import and_joined
from viz.lessons.bayes_filter.maps import made_up, map_of
from viz.lessons.bayes_filter.settings import Settings

LONGEST_MOTION = 100
MOST_BANDS = 100  # in the history of a corridor's belief; a longer one is pooled
_MOST_NAMED = 3
_BUTTONS = {"left": "←", "up": "↑", "down": "↓", "right": "→", "still": "Stop"}


class BayesFilter(Lesson):
    name = "bayes-filter"
    main = "p_correct", "slip"
    history_columns: ClassVar = {"likeliest": "Likeliest cell", "peak": "Its belief", "entropy": "Entropy (bits)"}
    events: ClassVar = {"misreading": "wrong reading", "slip": "slip of the wheels"}
    moves: ClassVar = {
        "robot": "moved the robot without telling the filter",
        "world": "changed the map",
    }
    driving = ("heading",)
    settings: Settings

    def __init__(self, inputs: Inputs) -> None:
        super().__init__(inputs)
        settings, readings = self.settings, self.settings.readings or ()
        self.world = settings.world or made_up(settings.rows, settings.columns)
        self.map = map_of(self.world, settings.rows, readings)
        self.rows, self.columns = self.map.cells.shape
        self.readings, kinds = self.map.numbered(readings), len(self.map.kinds)
        self.hit, self.miss = settings.p_correct, (1 - settings.p_correct) / (kinds - 1)
        self._motion_setting = settings.motion or [settings.slip / 2, 1 - settings.slip, settings.slip / 2]
        self.motion = checked_distribution("motion", self._motion_setting)
        if len(self.motion) > LONGEST_MOTION:
            raise InputError(f"motion can hold at most {LONGEST_MOTION} chances, not {len(self.motion):,}.")
        self.intended = int(self.motion.argmax()) if settings.motion else 1
        self.prior = self._first_belief().reshape(self.rows, -1)
        self.cell = None if self.readings else self._first_cell()
        self.robot = Robot(self.map.cells, kinds, self.hit, self.motion, settings.heading, self.seed, self.readings)
        self._band_of_cell = np.arange(self.columns) * min(self.columns, MOST_BANDS) // self.columns

    def _first_belief(self) -> Floats:
        prior, n = self.settings.prior, len(self.world)
        if prior and len(prior) != n:
            raise InputError(f"prior needs {counted(n, 'number')}, one for each cell, not {len(prior):,}.")
        return checked_distribution("prior", prior) if prior else np.full(n, 1 / n)

    def _first_cell(self) -> int:
        robot, n = self.settings.robot, len(self.world)
        if robot and robot > n:
            raise InputError(f"robot must be a cell from 1 to {n:,}, not {robot:,.15g}.")
        if robot:
            return robot - 1
        if self.settings.prior:
            return int(self.prior.argmax())
        return self.rows // 2 * self.columns + min(1, self.columns - 1)

    def prepare(self) -> Plan:
        chosen = replace(
            self.settings,
            slip=round(float(1 - self.motion[self.intended]), 12),
            columns=self.columns,
            world=self.world,
            motion=self._motion_setting,
            robot=self.settings.robot if self.cell is None else self.cell + 1,
        )
        algorithm = partial(
            bayes_filter, world=self.map.cells, hit=self.hit, miss=self.miss, motion=self.motion, robot=self.robot
        )
        return Plan(algorithm, (Sense, Multiply, Normalise, Move), limit=len(self.readings) or 100, settings=chosen)

    def first_start(self) -> Start:
        start = Start(1, self.prior, self.cell)
        if self.readings and not (self.hit and self.miss):  # only a sensor that is never in doubt can be contradicted
            t = 1
            for state in self.resume(start):
                t = state.t if isinstance(state, Start) else t
                if isinstance(state, Multiply) and not state.joint.any():
                    raise InputError(_impossible(t))
        return start

    def carry_on(self, start: Start, earlier: Self, changes: Changes) -> Start:
        if self.prior.shape != earlier.prior.shape:
            return Start(start.t, self.prior, self.cell)
        return start._replace(cell=self.cell) if changes.get("robot") else start

    def measure(self, start: Start, states: Sequence[object]) -> Measures:
        belief = start.belief.ravel()
        best, possible = likeliest(belief)[0], belief[belief > 0]
        row = {"likeliest": best + 1, "peak": belief[best], "entropy": abs(possible @ np.log2(possible))}
        if start.cell is not None:
            row |= {"cell": start.cell + 1, "truth": belief[start.cell]}
        if self.rows == 1:
            row |= {"cells": len(belief), "bands": np.bincount(self._band_of_cell, belief)}
        return row

    def ends_here(self, start: Start, measures: Measures, history: Columns) -> Status | None:
        return "finished" if self.readings and start.t > len(self.readings) else None

    def explain(self, halt: Halt[Start]) -> Ending:
        if halt.status == "diverged":
            return Ending(halt.status, _impossible(halt.iterations), advice={"p_correct": Settings.p_correct})
        why = "That was the last reading." if halt.status == "finished" else halt.summary
        return Ending(halt.status, f"{why} {self.standing(halt.start.belief, halt.start.cell)}")

    def standing(self, belief: Floats, cell: int | None) -> str:
        """What the filter would answer now and, if the truth is known, how good that is."""
        best, peak, place = likeliest(belief), chance_text(belief.max()), self.map.place
        if len(best) == belief.size > 1:
            return "Every cell is equally likely."
        if len(best) == 1:
            text = f"Cell {place(best[0])} is likeliest, at {peak}"
        elif len(best) <= _MOST_NAMED:
            text = f"Cells {and_joined([place(cell) for cell in best])} tie, at {peak}"
        else:
            text = f"The likeliest {len(best):,} cells tie, at {peak}"
        if cell is None:
            return f"{text}."
        if cell in best:
            return f"{text}, and the robot is {'there' if len(best) == 1 else 'in one of them'}."
        return f"{text}, but the robot is in cell {place(cell)}."

    def event(self, name: str, start: Start, states: Sequence[object]) -> int | None:
        sensed, moved = find(states, Sense), find(states, Move)
        if start.cell is None or sensed is None:
            return None
        if name == "misreading":
            return 1 if sensed.z != self.map.cells.flat[start.cell] else None
        drove = moved and moved.heading != "still"
        return len(states) if drove and self.robot.travel(start.t) != self.intended else None

    def result(self, frame: Frame[Self]) -> Values:
        """A corridor's belief is one list, and a 2-D map's is a list of rows."""
        belief = frame.now.belief
        return {"belief": belief[0] if self.rows == 1 else belief, **_whereabouts(frame.now)}

    def values(self, frame: Frame[Self]) -> Values:
        values: Values = {
            name: value[0] if self.rows == 1 and isinstance(value, np.ndarray) else value
            for name, value in super().values(frame).items()
            if name not in ("z", "cell")
        }
        if isinstance(frame.state, Sense):
            values["reading"] = self.map.kinds[frame.state.z]
        return values | _whereabouts(frame.now)

    def controls(self) -> Mapping[str, Control]:
        return {"heading": Control(options=(*self._headings(), WANDER)), "robot": Control(hidden=bool(self.readings))}

    def _headings(self) -> tuple[str, ...]:
        return ("left", "right", "still") if self.rows == 1 else ("left", "up", "down", "right", "still")

    def actions(self, frame: Frame[Self]) -> Mapping[str, Changes]:
        if frame.now.cell is None:
            return {}
        actions: dict[str, Changes] = {_BUTTONS[way]: {"heading": way} for way in self._headings()}
        # Somewhere in the middle third of the way round, which is far in both directions.
        n, luck = self.map.cells.size, stream(self.seed, 0, frame.now.t).rand()
        return actions | {"Kidnap": {"robot": (frame.now.cell + round(n * (1 + luck) / 3)) % n + 1}}


def _whereabouts(start: Start) -> Values:
    return {} if start.cell is None else {"robot": start.cell + 1}


def _impossible(t: int) -> str:
    return (
        f"Reading {t:,} is impossible: it rules out every cell that the belief still allowed. "
        "Give the sensor some chance of being right and some of being wrong."
    )


LESSON = BayesFilter
