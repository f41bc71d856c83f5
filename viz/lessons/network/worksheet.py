"""Backpropagation by hand: one point through three ReLU units, with whole numbers that make p exactly a half."""

import numpy as np

from algorithms.network import Forward
from viz.canvas.marks.points import Points
from viz.canvas.marks.shapes import Line
from viz.engine.dataset import Dataset
from viz.engine.frame import Frame
from viz.engine.setup import Setup
from viz.kit.plots.data import class_looks
from viz.kit.working.lines import Formula, Remark
from viz.kit.worksheets import Cell, Grid, Lap, Worksheet, pair, run_for_a_pencil, squared_paper, written
from viz.lessons.network.model import Network
from viz.lessons.network.signals import signals_of

_ETA, _UNITS = 0.2, 3
_PARTS = {**{f"unit {unit + 1}": (1, unit) for unit in range(_UNITS)}, "output": (2, 0)}
_RULE = (
    Remark("Forward, for the three units and then the output:"),
    Formula(r"z = \sum w \, a_{\text{in}} + b, \quad a = \max(0, z)"),
    Formula(r"p = 1 / (1 + \exp(-z))"),
    Remark("Back. A unit's slope is 1 if its z is above 0, or else 0; w is its weight to the output:"),
    Formula(r"\delta_{\text{output}} = p - y, \quad \delta = \text{slope} \times w \, \delta_{\text{output}}"),
    Remark("Update, with each unit's own inputs and δ:"),
    Formula(r"w \leftarrow w - \eta \, a_{\text{in}} \, \delta, \quad b \leftarrow b - \eta \, \delta"),
)


def worksheet(seed: int) -> Worksheet:
    setup, (lap,) = run_for_a_pencil(Network, seed, _propose, 1, _suits)
    last = lap[-1]
    lesson, signals = last.program, signals_of(last)
    X, y, columns = lesson.data.values, signals.true_class, lesson.data.columns
    points = Points(X[:, 0], X[:, 1], lesson.problem.classes, class_looks(2), names=("y = 0", "y = 1"))
    line = Line(signals.W[0][:, 0], signals.b[0][0], label="z = 0 for unit 1", rank=1)
    given: list[tuple[Cell, ...]] = [
        (name, pair(signals.W[layer - 1][:, unit]), signals.b[layer - 1][unit])
        for name, (layer, unit) in _PARTS.items()
    ]
    z = _new_score(last)
    return Worksheet(
        setup,
        task=f"A network has two inputs, three ReLU units and a sigmoid output. Point 1 is x = {pair(X[0])}, with "
        f"y = {y}. Work one iteration on it, with η = {_ETA}. Then draw the line where unit 1's z was 0 at first.",
        data=Grid(("part", "weights in", "bias"), given, given=3),
        rule=_RULE,
        table=Grid(("part", "z", "a, or p", "δ", "new weights in", "new bias"), _rows(last), given=1),
        plot=squared_paper("The points", columns, X, [points]),
        solved_plot=squared_paper("Unit 1's line", columns, X, [line, points]),
        worked=lap[1:],
        question="Send point 1 through the new network. What is the output's z now, and is the point classed rightly?",
        answer=f"z = {written(z)}, so p is {'above' if y else 'below'} a half, and the point is classed rightly.",
        results={"new z": z},
    )


def _propose(random: "np.random.RandomState") -> Setup:
    X = np.asfortranarray(random.choice([-3.0, -2, -1, 1, 2, 3], (2, 2)))
    first, second = (random.choice([-2, -1, 1, 2], size) for size in ((2, _UNITS), (_UNITS, 1)))
    biases = random.randint(-1, 2, _UNITS)
    balance = -np.maximum(X[0] @ first + biases, 0) @ second  # the output's bias at which z is 0
    settings = {
        "activation": "relu",
        "weights": [first.tolist(), second.tolist()],
        "biases": [biases.tolist(), balance.tolist()],
        "eta": _ETA,
        "batch_size": 1,
        "order": "cyclic",
        "standardise": False,
    }
    return Setup("network", Dataset("Worksheet", ("x₁", "x₂"), X, random.permutation(2), ("0", "1"), "y"), settings)


def _suits(laps: list[Lap[Network]]) -> bool:
    """Two units are on and one is off, the numbers are small, and the step puts the point right."""
    last = laps[0][-1]
    z, signals = next(state.z[0] for state in last.states if isinstance(state, Forward)), signals_of(last)
    X, small = last.program.data.values, np.abs(z).max() <= 5 and abs(signals.b[1][0]) <= 3
    righted = _new_score(last) * (2 * signals.true_class - 1) > 0
    return bool(sorted(np.sign(z)) == [-1, 1, 1] and small and righted and (X[0] != X[1]).any())


def _new_score(frame: Frame[Network]) -> float:
    return float(frame.program.scorer(frame.now)(frame.program.data.values[:1])[0, 0])


def _rows(frame: Frame[Network]) -> list[tuple[Cell, ...]]:
    signals, (W, b) = signals_of(frame), frame.program.shape.layers.split(frame.now.w)
    rows: list[tuple[Cell, ...]] = []
    for name, (layer, unit) in _PARTS.items():
        z, a, delta = (float(signal[layer][0, unit]) for signal in (signals.z, signals.a, signals.delta))
        rows.append((name, z, a, delta, pair(W[layer - 1][:, unit]), float(b[layer - 1][unit])))
    return rows
