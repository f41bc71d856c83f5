"""k-means by hand: six points of whole numbers, two centres, and means that fall on halves."""

import numpy as np

from algorithms.arrays import Floats
from algorithms.clusters import squared_distances
from algorithms.kmeans import Assign, Move, Start
from viz.canvas.marks.curves import Trail
from viz.canvas.marks.points import Points
from viz.canvas.marks.shapes import Marker, Text
from viz.canvas.plot import Mark
from viz.canvas.style import MUTED, TEXT
from viz.engine.dataset import Dataset
from viz.engine.endings import Ending, Halt
from viz.engine.setup import Setup
from viz.kit.plots.data import class_looks
from viz.kit.working.lines import Formula, Remark
from viz.kit.worksheets import Cell, Grid, Lap, Worksheet, multiples_of, pair, run_for_a_pencil, squared_paper, written
from viz.lessons.kmeans.model import KMeans

_POINTS, _ITERATIONS = 6, 3
_HEADINGS = "iteration", "", *(f"point {row + 1}" for row in range(_POINTS)), "new centre"
_RULE = (
    Remark("Assign each point to the centre with the least"),
    Formula(r"d^2 = (x - \mu_x)^2 + (y - \mu_y)^2"),
    Remark("Then move each centre to the mean of its points."),
)


class _Proposed(KMeans):
    """Hundreds of runs may be tried for one sheet, so their endings try no other starts."""

    def explain(self, halt: Halt[Start]) -> Ending:
        return Ending(halt.status, halt.summary)


def worksheet(seed: int) -> Worksheet:
    lesson: type[KMeans] = _Proposed
    setup, laps = run_for_a_pencil(lesson, seed, _propose, _ITERATIONS, _suits)
    last = laps[-1][-1]
    X, start, columns = last.program.X, laps[0][0].start.centres, last.program.data.columns
    paths = np.array([start, *(lap[-1].now.centres for lap in laps)]).transpose(1, 2, 0)
    solved: list[Mark] = [
        Trail(paths[0, 0], paths[0, 1], width=1.2, ink=MUTED, label="its path", rank=1),
        Trail(paths[1, 0], paths[1, 1], width=1.2, ink=MUTED),
    ]
    solved += [Points(X[:, 0], X[:, 1], last.latest(Assign).labels, class_looks(2)), *_centres(last.now.centres)]
    return Worksheet(
        setup,
        task=f"Start from the centres μ₁ = {pair(start[0])} and μ₂ = {pair(start[1])}. In each iteration, assign the "
        "points and then move the centres. Fill in the table, then mark the final centres on the plot.",
        data=Grid(("point", "x", "y"), [(row, *at) for row, at in enumerate(X, 1)], 3),
        rule=_RULE,
        table=Grid(_HEADINGS, [row for lap in laps for row in _rows(lap)], 2),
        plot=squared_paper("The points", columns, X, [Points(*X.T, ink=TEXT), *_centres(start)]),
        solved_plot=squared_paper("The final clusters", columns, X, solved),
        worked=laps[0],
        question="Why can you stop here? Add each point's d² to its own centre, for the within-cluster sum of squares.",
        answer=f"No centre moved, so nothing will change again. The sum is {written(last.measures['inertia'])}.",
        results={"μ₁": pair(last.now.centres[0]), "μ₂": pair(last.now.centres[1]), "sum": last.measures["inertia"]},
    )


def _propose(random: "np.random.RandomState") -> Setup:
    """Few draws have easy means, so those that fail at the first move are passed over without a run."""
    while True:
        X = np.column_stack(np.divmod(random.permutation(81)[:_POINTS], 9)).astype(float)
        centres = X[random.permutation(_POINTS)[:2]]
        nearest = squared_distances(X, centres).argmin(axis=0)
        if all(multiples_of(0.5, X[nearest == j].mean(axis=0)) for j in (0, 1)):
            data = Dataset("Worksheet", ("x", "y"), np.asfortranarray(X))
            return Setup("kmeans", data, {"centres": centres.tolist()})


def _suits(laps: list[Lap[KMeans]]) -> bool:
    """A point changes cluster, the third iteration confirms the result, and no distances tie."""
    last = laps[-1][-1]
    settled = len(laps) == _ITERATIONS and np.array_equal(last.start.centres, last.now.centres)
    no_ties = all(np.diff(_squares(lap), axis=0).all() for lap in laps)
    halves = multiples_of(0.5, (lap[-1].now.centres for lap in laps))
    return settled and no_ties and halves and last.latest(Move).sizes.min() > 1


def _squares(lap: Lap[KMeans]) -> Floats:
    return squared_distances(lap[0].program.X, lap[0].start.centres)


def _rows(lap: Lap[KMeans]) -> list[tuple[Cell, ...]]:
    (first, second), assigned, moved = _squares(lap), lap[-1].latest(Assign), lap[-1].latest(Move)
    return [
        (lap[0].iteration, "d² to μ₁", *first, f"μ₁ = {pair(moved.centres[0])}"),
        ("", "d² to μ₂", *second, f"μ₂ = {pair(moved.centres[1])}"),
        ("", "cluster", *(assigned.labels + 1), ""),
    ]


def _centres(centres: Floats) -> list[Mark]:
    names = [
        Text(at - 0.25, name, towards=(-1, -1), size=13, ink=TEXT)
        for at, name in zip(centres, ("μ₁", "μ₂"), strict=True)
    ]
    return [Marker(centres, size=21, shape="ring", ink=TEXT, label="centre"), *names]
