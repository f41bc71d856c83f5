"""A descent by hand: three iterations on a saddle, whose gradient the student finds."""

import numpy as np

from algorithms.landscapes import Gradient
from viz.canvas.marks.curves import Trail
from viz.canvas.marks.shapes import Marker
from viz.canvas.plot import Mark
from viz.canvas.style import TEXT
from viz.engine.setup import Setup
from viz.kit.working.lines import Formula, Remark
from viz.kit.worksheets import Grid, Lap, Worksheet, multiples_of, pair, run_for_a_pencil, squared_paper, written
from viz.lessons.landscapes.formula.writing import in_symbols
from viz.lessons.landscapes.model import Landscapes

_ITERATIONS, _ETA = 3, 0.1
_BY_X, _BY_Y = (rf"\frac{{\mathrm{{d}}f}}{{\mathrm{{d}}{name}}}" for name in "xy")


def _propose(random: "np.random.RandomState", seed: int) -> Setup:
    rising, falling = random.permutation(["x", "y"]).tolist()
    rise, fall = random.choice(["", "2", "3", "4"]), random.choice(["", "2"])
    twist = random.choice(["+ ", "− "]) + random.choice(["", "2", "3"])
    x, y = random.randint(-4, 5, 2).tolist()
    formula = f"{rise}{rising}² {twist}xy − {fall}{falling}²"
    return Setup(Landscapes.name, None, {"formula": formula, "x": x, "y": y, "eta": _ETA}, seed)


def _path(laps: list[Lap[Landscapes]]) -> list[tuple[float, float]]:
    return [laps[0][0].program.first, *((lap[-1].now.x, lap[-1].now.y) for lap in laps)]


def _suits(laps: list[Lap[Landscapes]]) -> bool:
    """Both x and y move at first, the path stays on the paper, and three decimal places are exact."""
    moves = len(laps) == _ITERATIONS and all(laps[0][-1].latest(Gradient))
    return moves and np.abs(_path(laps)).max() <= 7 and multiples_of(0.001, _path(laps))


def worksheet(seed: int) -> Worksheet:
    setup, laps = run_for_a_pencil(Landscapes, seed, lambda random: _propose(random, seed), _ITERATIONS, _suits)
    f, path = laps[0][0].program.landscape.f, np.array(_path(laps))
    rows = [(end.iteration, *end.latest(Gradient), end.now.x, end.now.y) for *_, end in laps]
    start: Mark = Marker(path[0], ink=TEXT, label="start")
    solved = [Trail(*path.T), start, Marker(path[-1], label="end")]
    corners = np.array([[-1, -1], [1, 1]]) * np.ceil(np.abs(path).max())
    along_x, along_y = (written(float(f.value(*place))) for place in ((1, 0), (0, 1)))
    return Worksheet(
        setup,
        task=f"Go downhill on f = {f.text}, starting from {pair(path[0])}, with η = {written(_ETA)}. Find the formula "
        "for each part of the gradient first. The table needs three decimal places at most. Fill it in, then draw "
        "your path on the plot.",
        data=Grid(("x", "y", "η"), [(*path[0], _ETA)], 3),
        rule=[
            *in_symbols("f", f.formula),
            Remark("For df/dx, hold y fixed. For df/dy, hold x fixed. Then move both from their old values:"),
            Formula(rf"x \leftarrow x - \eta \, {_BY_X}, \quad y \leftarrow y - \eta \, {_BY_Y}"),
        ],
        table=Grid(("iteration", "df/dx", "df/dy", "new x", "new y"), rows, 1),
        plot=squared_paper("Your path", "xy", corners, [start], numbered=False),
        solved_plot=squared_paper("The path", "xy", corners, solved, numbered=False),
        worked=laps[0],
        question="The gradient is 0 at (0, 0). Is that a minimum? Work out f there, at (1, 0) and at (0, 1).",
        answer=f"f is 0 at (0, 0), {along_x} at (1, 0) and {along_y} at (0, 1). The ground rises one way and falls "
        "another, so it is a saddle.",
        results={"x": rows[-1][-2], "y": rows[-1][-1]},
    )
