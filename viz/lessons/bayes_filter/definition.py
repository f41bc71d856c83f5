"""The Bayes filter, bound to its world, sensor and wheels."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Self

import numpy as np

from algorithms.bayes_filter import Move, Multiply, Sense, Start, bayes_filter
from algorithms.draws import stream
from algorithms.outcome import Outcome
from algorithms.robot import HEADINGS, WANDER, Robot
from viz.engine.errors import InputError
from viz.engine.frame import Frame
from viz.engine.history import Columns
from viz.engine.numbers import counted
from viz.engine.program import State
from viz.kit.data.probabilities import distribution, likeliest
from viz.kit.lesson import Lesson
from viz.kit.parameters import LIMIT, Choice, Control, Number, Numbers, Words
from viz.lessons.bayes_filter.maps import LONGEST_SIDE, made_up, map_of
from viz.lessons.bayes_filter.sentences import sentence, standing

LONGEST_MOTION = 100
MOST_BANDS = 100  # in the history of a corridor's belief; a longer one is pooled
_BUTTONS = {"left": "←", "up": "↑", "down": "↓", "right": "→", "still": "Stop"}
_ON_THE_MAP = ("world", "robot", "prior", "readings")


class BayesFilter(Lesson):
    name = "bayes-filter"
    history_columns: ClassVar = {"likeliest": "Likeliest cell", "peak": "Its belief", "entropy": "Doubt (bits)"}
    events: ClassVar = {"misreading": "wrong reading", "slip": "slip of the wheels"}
    moves: ClassVar = {
        "robot": "moved the robot without telling the filter",
        "world": "changed the map",
    }
    driving = ("heading",)
    parameters = (
        Number(
            "p_correct", "Sensor is right", "The chance of a true reading. The wrong ones share the rest equally.",
            0.9, "carry on", low=0, high=1, span=(0.5, 1),
        ),
        Number(
            "slip", "Wheels slip", "The chance of going a cell too few or too many. It sets motion.",
            0.1, "carry on", clears=("motion",), low=0, high=1, span=(0, 0.6),
        ),
        Choice(
            "heading", "Heading", "Which way the robot drives. wander turns now and then; still stays put.",
            "right", "carry on", options=(*HEADINGS, WANDER),
        ),
        Number(
            "columns", "Cells across", "The width of a made-up world.", 16, clears=_ON_THE_MAP,
            low=1, high=LONGEST_SIDE, whole=True, span=(2, 40),
        ),
        Number(
            "rows", "Rows", "1 is a corridor, and more make a 2-D map.", 1, clears=_ON_THE_MAP,
            low=1, high=LONGEST_SIDE, whole=True, span=(1, 30),
        ),
        Words("world", "World", "Each cell's name, row by row.", None, "carry on", clears=("robot", "prior")),
        Words("readings", "Readings", "What the sensor reported, in order, in place of a simulated robot."),
        Numbers("motion", "Motion", "The chances of moving 0, 1, 2… cells.", None, "carry on"),
        Numbers("prior", "First belief", "A probability for each cell. Unless set, they are equal."),
        Number("robot", "Robot's cell", "Where it really starts, counted from 1.", None, "move", low=1, whole=True),
        LIMIT,
    )  # fmt: skip

    def prepare(self) -> None:
        settings, readings = self.settings, self.settings["readings"] or ()
        names = settings["world"] or self.auto("world", made_up(settings["rows"], settings["columns"]))
        self.map = map_of(names, settings["rows"], readings)
        self.rows, self.columns = self.map.cells.shape
        settings["columns"], self.readings = self.columns, self.map.numbered(readings)
        self.hit, self.miss = settings["p_correct"], (1 - settings["p_correct"]) / (len(self.map.kinds) - 1)
        self._prepare_motion()
        self._prepare_start(len(names))
        self.robot = Robot(
            self.map.cells, len(self.map.kinds), self.hit, self.motion, settings["heading"], self.seed, self.readings
        )
        self.algorithm, self.phases = bayes_filter, ("sense", "multiply", "normalise", "move")
        self.arguments = {
            "world": self.map.cells, "hit": self.hit, "miss": self.miss, "motion": self.motion, "robot": self.robot,
        }  # fmt: skip
        self.limit = self.auto("limit", len(readings) or 100)
        bands = min(self.columns, MOST_BANDS) if self.rows == 1 else 0
        self.bands = [f"band{number}" for number in range(bands)]
        self._band_of_cell = np.arange(self.columns) * bands // self.columns

    def _prepare_motion(self) -> None:
        slip = self.settings["slip"]
        self.motion = distribution("motion", self.auto("motion", [slip / 2, 1 - slip, slip / 2]))
        if len(self.motion) > LONGEST_MOTION:
            raise InputError(f"motion can hold at most {LONGEST_MOTION} chances, not {len(self.motion):,}.")
        self.intended = int(self.motion.argmax()) if "motion" in self.given else 1
        self.settings["slip"] = round(float(1 - self.motion[self.intended]), 12)

    def _prepare_start(self, n: int) -> None:
        prior = self.settings["prior"]
        if prior and len(prior) != n:
            raise InputError(f"prior needs {counted(n, 'number')}, one for each cell, not {len(prior):,}.")
        self.prior = (distribution("prior", prior) if prior else np.full(n, 1 / n)).reshape(self.rows, -1)
        self.cell: int | None = None
        if not self.readings:
            middle = self.rows // 2 * self.columns + min(1, self.columns - 1)
            self.cell = self.auto("robot", (int(self.prior.argmax()) if prior else middle) + 1) - 1
            if self.cell >= n:
                raise InputError(f"robot must be a cell from 1 to {n:,}, not {self.cell + 1:,}.")

    def first_start(self) -> State:
        start = Start(1, self.prior, self.cell)
        if self.readings and not (self.hit and self.miss):  # only a sensor that is never in doubt can be contradicted
            t = 1
            for state in self.resume(start):
                t = state.t if isinstance(state, Start) else t
                if isinstance(state, Multiply) and not state.joint.any():
                    raise InputError(_impossible(t))
        return start

    def carry_on(self, start: State, earlier: Self, changes: Mapping[str, Any]) -> State:
        if self.prior.shape != earlier.prior.shape:
            return Start(start.t, self.prior, self.cell)
        return start._replace(cell=self.cell) if changes.get("robot") else start

    def measure(self, start: State, states: Sequence[State]) -> Mapping[str, float]:
        belief = start.belief.ravel()
        best, possible = likeliest(belief)[0], belief[belief > 0]
        row = {"likeliest": best + 1, "peak": belief[best], "entropy": abs(possible @ np.log2(possible))}
        if start.cell is not None:
            row |= {"cell": start.cell + 1, "truth": belief[start.cell]}
        if self.bands:
            row["cells"] = len(belief)
            row |= zip(self.bands, np.bincount(self._band_of_cell, belief).tolist(), strict=True)
        return row

    def judge(self, start: State, measures: Mapping[str, float], history: Columns) -> Outcome | None:
        done = self.readings and start.t > len(self.readings)
        return self.stopped(start, measures, Outcome("finished", "")) if done else None

    def stopped(self, start: State, measures: Mapping[str, float], outcome: Outcome) -> Outcome:
        if outcome.status == "diverged":
            return outcome._replace(message=_impossible(start.t - 1))
        why = super().stopped(start, measures, outcome).message
        why = "That was the last reading." if outcome.status == "finished" else why
        return outcome._replace(message=f"{why} {standing(self.map, start.belief, start.cell)}")

    def event(self, name: str, start: State, states: Sequence[State]) -> int | None:
        if start.cell is None:
            return None
        if name == "misreading":
            return 1 if states[0].z != self.map.cells.flat[start.cell] else None
        drove = isinstance(states[-1], Move) and states[-1].heading != "still"
        return len(states) if drove and self.robot.travel(start.t) != self.intended else None

    def sentence(self, frame: Frame[Self]) -> str:
        return sentence(frame)

    def result(self, frame: Frame[Self]) -> dict[str, Any]:
        """A corridor's belief is one list, and a 2-D map's is a list of rows."""
        belief, cell = frame.now.belief, frame.now.cell
        return {"belief": belief[0] if self.rows == 1 else belief} | ({} if cell is None else {"robot": cell + 1})

    def values(self, frame: Frame[Self]) -> dict[str, Any]:
        values = {
            name: value[0] if self.rows == 1 and isinstance(value, np.ndarray) else value
            for name, value in super().values(frame).items()
            if name not in ("z", "cell")
        }
        if isinstance(frame.state, Sense):
            values["reading"] = self.map.kinds[frame.state.z]
        return values | ({} if frame.now.cell is None else {"robot": frame.now.cell + 1})

    def controls(self) -> Mapping[str, Control]:
        return {"heading": Control(options=(*self._headings(), WANDER)), "robot": Control(hidden=bool(self.readings))}

    def _headings(self) -> tuple[str, ...]:
        return ("left", "right", "still") if self.rows == 1 else ("left", "up", "down", "right", "still")

    def actions(self, frame: Frame[Self]) -> Mapping[str, Mapping[str, Any]]:
        if frame.now.cell is None:
            return {}
        actions: dict[str, Mapping[str, Any]] = {_BUTTONS[way]: {"heading": way} for way in self._headings()}
        # Somewhere in the middle third of the way round, which is far in both directions.
        n, luck = self.map.cells.size, stream(self.seed, 0, frame.now.t).rand()
        return actions | {"Kidnap": {"robot": (frame.now.cell + round(n * (1 + luck) / 3)) % n + 1}}


def _impossible(t: int) -> str:
    return (
        f"Reading {t:,} is impossible: it rules out every cell that the belief still allowed. "
        "Give the sensor some chance of being right and some of being wrong."
    )


LESSON = BayesFilter
