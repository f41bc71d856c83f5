"""The best score against k, on which a click runs that k."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np

from viz.canvas.marks.curves import Curve
from viz.canvas.marks.shapes import Boxes, CellText, Marker
from viz.canvas.plot import Axis, Changes, Legend, Mark, Plot, spanning
from viz.canvas.style import BEST, TEXT
from viz.kit.chore import Chore
from viz.kit.clustering.search import Score

KEY = "by-k"
_WAITING = "Trying each k…"
_HEADROOM = 1.25
_BAR_HEIGHT = 0.85  # of the plot's, for a silhouette of 1


class Scoring(NamedTuple):
    """What a lesson plots against k."""

    title: str
    symbol: str  # of the cost, on its axis
    name: str  # of the cost, in the legend
    scale: float = 1.0  # from the sample's cost to the one shown
    silhouettes: bool = False  # they choose k, and the cost's axis starts at 0; or else the least cost chooses it
    gaps: str = ""  # why some k has no cost


def k_plot(
    scoring: Scoring, chores: Mapping[int, Chore[Score]], *, k: int, cost: float | None, sampled: tuple[int, int]
) -> Plot:
    """`k` and `cost` are the run's own. `sampled` is how many points were used, and of how many."""
    ready = all(chore.done for chore in chores.values())
    scores = {each: chore.answer for each, chore in chores.items() if chore.answer}
    first, last = min(chores), max(chores)
    costs = np.array([score.cost * scoring.scale for score in scores.values()])
    y = _cost_axis(scoring, *((costs.min(), costs.max()) if scores else (0.0, 1.0)))
    places = np.column_stack([list(scores), costs])
    chosen = _chosen(scoring, scores) if ready and first == 1 else None  # or the best may be off the plot
    marks: list[Mark] = [Boxes(np.array([[k - 0.5, y.low, k + 0.5, y.high]]), alpha=0.1, key="k")]
    if scoring.silhouettes:
        marks += _silhouettes(scores, chosen, y)
    marks += [
        Curve(places[:, 0], places[:, 1], width=1.8, ink=TEXT, label=scoring.name, shows="best", rank=-1),
        Marker(places, 7, ink=TEXT, shows="best"),
    ]
    if not scoring.silhouettes:
        least = places[places[:, 0] == chosen]
        marks.append(Marker(least, 11, ink=BEST, label="lowest", shows="chosen", hidden=chosen is None))
    marks.append(Marker((k, cost or 0.0), 15, "ring", label="this run", key="run", hidden=cost is None or not scores))

    def run_k(across: float, up: float) -> Changes:
        return {"k": min(max(round(across), first), last)}

    used, n = sampled
    note = f"from {used:,} of the points" if used < n else ""
    if first > 1:
        note = f"k below {first} is not shown"
    if ready and len(scores) < len(chores):
        note = note or scoring.gaps
    return Plot(
        KEY,
        scoring.title,
        x=Axis("k", first - 0.6, last + 0.6, names=tuple(map(str, range(last + 1)))),
        y=y,
        marks=marks,
        note=note if ready else _WAITING,
        longest_note=note or _WAITING,
        small=True,
        overlay=True,
        on_click=run_k,
        click_runs=True,
        hint="Click a k to run it.",
        stops=[(each, (y.low + y.high) / 2) for each in chores],
    )


def _cost_axis(scoring: Scoring, low: float, high: float) -> Axis:
    if scoring.silhouettes:  # their numbers have the top to themselves
        low, high = 0.0, _HEADROOM * high
    return spanning(scoring.symbol, low, high, 0.1)


def _chosen(scoring: Scoring, scores: Mapping[int, Score]) -> int | None:
    if not scoring.silhouettes:
        return min(scores, key=lambda k: scores[k].cost, default=None)
    silhouettes = {k: score.silhouette for k, score in scores.items() if score.silhouette is not None}
    return max(silhouettes, key=silhouettes.__getitem__, default=None)


def _silhouettes(scores: Mapping[int, Score], chosen: int | None, y: Axis) -> Iterator[Mark]:
    """Bars with their own numbers along the top, since the axis is the cost's."""
    yield Legend(shape="square", ink=BEST, label="silhouette")
    for k, (_, silhouette) in scores.items():
        if silhouette is None:
            continue
        top = max(silhouette, 0) * _BAR_HEIGHT * y.high
        best = k == chosen
        bar = np.array([[k - 0.32, 0, k + 0.32, top]])
        yield Boxes(bar, ink=BEST, alpha=0.4 if best else 0.14, shows="silhouette")
        text = f"{silhouette:.2f}".replace("-", "−")
        yield CellText((k, y.high), text, (0, -1), 10.5, best, needs=(25, 0), ink=BEST, shows="silhouette")
