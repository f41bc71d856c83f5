"""k-means by hand: six points of whole numbers, two centres, and means that fall on halves."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.clusters import squared_distances
from viz.canvas.marks.curves import Trail
from viz.canvas.marks.points import Points
from viz.canvas.marks.shapes import Marker, Text
from viz.canvas.plot import Key, Mark
from viz.canvas.style import MUTED, TEXT, class_ink, class_shape
from viz.engine.dataset import Dataset
from viz.engine.setup import Setup
from viz.kit.working.lines import Formula, Remark
from viz.kit.worksheets import Cell, Grid, Lap, Worksheet, kind_run, multiples_of, pair, squared_paper, written

_POINTS, _ITERATIONS = 6, 3
_LOOKS = tuple((class_ink(number), class_shape(number)) for number in (0, 1))
_HEADINGS = "iteration", "", *(f"point {row + 1}" for row in range(_POINTS)), "new centre"
_RULE = (
    Remark("Assign each point to the centre with the least"),
    Formula(r"d^2 = (x - \mu_x)^2 + (y - \mu_y)^2"),
    Remark("Then move each centre to the mean of its points."),
)


def worksheet(seed: int) -> Worksheet:
    setup, laps = kind_run(seed, _propose, _ITERATIONS, _kind)
    last = laps[-1][-1]
    X, start, columns = last.program.X, laps[0][0].start.centres, last.program.data.columns
    paths = np.array([start, *(lap[-1].now.centres for lap in laps)]).transpose(1, 2, 0)
    solved: list[Mark] = [Trail(x, y, width=1.2, ink=MUTED) for x, y in paths]
    solved += [Points(X[:, 0], X[:, 1], last.states[0].labels, _LOOKS), *_centres(last.now.centres)]
    centre = Key("centre", TEXT, "ring")
    return Worksheet(
        setup,
        task=f"Start from the centres μ₁ = {pair(start[0])} and μ₂ = {pair(start[1])}. In each iteration, assign the "
        "points and then move the centres. Fill in the table, then mark the final centres on the plot.",
        data=Grid(("point", "x", "y"), [(row, *at) for row, at in enumerate(X, 1)], 3),
        rule=_RULE,
        table=Grid(_HEADINGS, [row for lap in laps for row in _rows(lap)], 2),
        plot=squared_paper("The points", columns, X, [Points(*X.T, ink=TEXT), *_centres(start)], [centre]),
        solved_plot=squared_paper("The final clusters", columns, X, solved, [centre, Key("its path", MUTED)]),
        worked=laps[0],
        question="Why can you stop here? What is the inertia, the sum of each point's d² to its own centre?",
        answer=f"No centre moved, so nothing will change again. The inertia is {written(last.measures['inertia'])}.",
    )


def _propose(random: "np.random.RandomState") -> Setup:
    """Few draws have kind means, so those that fail at the first move are passed over without a run."""
    while True:
        X = np.column_stack(np.divmod(random.permutation(81)[:_POINTS], 9)).astype(float)
        centres = X[random.permutation(_POINTS)[:2]]
        nearest = squared_distances(X, centres).argmin(axis=0)
        if all(multiples_of(0.5, X[nearest == j].mean(axis=0)) for j in (0, 1)):
            data = Dataset("Worksheet", ("x", "y"), np.asfortranarray(X))
            return Setup("kmeans", data, {"centres": centres.tolist()})


def _kind(laps: list[Lap]) -> bool:
    """A point changes cluster, the third iteration confirms the result, and no distances tie."""
    last = laps[-1][-1]
    settled = len(laps) == _ITERATIONS and np.array_equal(last.start.centres, last.now.centres)
    no_ties = all(np.diff(_squares(lap), axis=0).all() for lap in laps)
    halves = multiples_of(0.5, (lap[-1].now.centres for lap in laps))
    return settled and no_ties and halves and last.state.sizes.min() > 1


def _squares(lap: Lap) -> Floats:
    return squared_distances(lap[0].program.X, lap[0].start.centres)


def _rows(lap: Lap) -> list[tuple[Cell, ...]]:
    (first, second), (assigned, moved) = _squares(lap), lap[-1].states
    return [
        (lap[0].iteration, "d² to μ₁", *first, f"μ₁ = {pair(moved.centres[0])}"),
        ("", "d² to μ₂", *second, f"μ₂ = {pair(moved.centres[1])}"),
        ("", "cluster", *(assigned.labels + 1), ""),
    ]


def _centres(centres: Floats) -> list[Mark]:
    names = [Text(at - 0.25, name, (-1, -1), 13, ink=TEXT) for at, name in zip(centres, ("μ₁", "μ₂"), strict=True)]
    return [Marker(centres, 21, "ring", ink=TEXT), *names]
