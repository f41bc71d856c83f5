"""The pictures of factor analysis, all in standardised units."""

from collections.abc import Sequence

import numpy as np

from algorithms.arrays import Floats
from algorithms.factor_analysis import Expect, Leap, Maximise
from algorithms.factors import modelled
from viz.canvas.marks.heatmap import Heatmap
from viz.canvas.marks.points import Points
from viz.canvas.marks.regions import Area
from viz.canvas.marks.shapes import Boxes, Handle, Line, Marker, sloping
from viz.canvas.plot import Axis, Changes, Key, Mark, Plot
from viz.canvas.style import BEST, CHANGE, MODEL, MUTED, TEXT
from viz.engine.frame import Frame
from viz.engine.remembered import remembered
from viz.kit.plots.data import thinned
from viz.kit.plots.series import Series
from viz.lessons.factor_analysis.definition import FactorAnalysis
from viz.lessons.factor_analysis.sentences import largest_miss

Step = Frame[FactorAnalysis]

_FACTOR_INKS = (MODEL, "class2", "class7", "class9", "class8", "class5")
_MOST_HANDLES = 80
_MOST_POINTS = 300
_REACH = 3.6  # standard deviations


def draw(frame: Step) -> list[Plot | Series]:
    perfect = frame.program.perfect
    best = None if perfect is None else (perfect, "a perfect fit")
    likelihood = Series("likelihood", "Log-likelihood", "L", best, from_zero=False)
    return [_loadings(frame), _covariances(frame), _regression(frame), likelihood]


def _tags(lesson: FactorAnalysis) -> tuple[str, ...]:
    """The columns' names or, if those would not fit side by side, their numbers."""
    names = lesson.data.columns
    return names if max(map(len, names)) <= 4 else tuple(str(j + 1) for j in range(lesson.d))


def _downwards(names: Sequence[str]) -> Axis:
    return Axis("", -0.5, len(names) - 0.5, names=tuple(reversed(names)))


def _loadings(frame: Step) -> Plot:
    lesson, d, k = frame.program, frame.program.d, frame.program.k
    lengths, thickness = np.column_stack([frame.now.W, frame.now.psi]), 0.78 / (k + 1)
    heights = np.arange(d)[::-1, None] - (np.arange(k + 1) - k / 2) * thickness
    inks = [*(_FACTOR_INKS[f % len(_FACTOR_INKS)] for f in range(k)), MUTED]

    def edges(ends: Floats, middles: Floats) -> Floats:
        return np.column_stack([0 * ends, middles - 0.46 * thickness, ends, middles + 0.46 * thickness])

    row = d - 1 - lesson.column
    marks: list[Mark] = [Boxes(np.array([[-9, row - 0.5, 9, row + 0.5]]), ink="shade", alpha=0.09)]
    for f, ink in enumerate(inks):
        marks.append(Boxes(edges(lengths[:, f], heights[:, f]), ink=ink, alpha=1 if f < k else 0.55, key=f"bars {f}"))
    marks.append(Line((1, 0), 0, 1, ink=MUTED))
    if lengths.size <= _MOST_HANDLES:
        if isinstance(frame.state, Maximise | Leap):
            old = np.column_stack([frame.start.W, frame.start.psi])
            marks.append(Boxes(edges(old.ravel(), heights.ravel()), hollow=True, ink=TEXT, alpha=0.22))
        marks += [_handle(frame, lengths, place, heights.item(place)) for place in np.ndindex(lengths.shape)]
    legend = [*(Key(f"factor {f + 1}", inks[f], "square") for f in range(min(k, 3))), Key("noise ψ", MUTED, "square")]
    if k == 1:
        pca = lesson.pca_loadings * (-1 if lesson.pca_loadings @ frame.now.W[:, 0] < 0 else 1)
        marks.append(Marker(np.column_stack([pca, heights[:, 0]])[:_MOST_HANDLES], 9, "diamond", ink=TEXT))
        legend.append(Key("PCA", TEXT, "diamond"))

    def chosen(x: float, y: float) -> Changes:
        return {"column": lesson.data.columns[d - 1 - round(y)]} if 0 <= round(y) < d else {}

    tagged = zip(_tags(lesson), lesson.data.columns, strict=True)
    names = [name if tag == name else f"{tag}. {name}" for tag, name in tagged]
    return Plot(
        "loadings", "Loadings and noise", Axis("in standardised units", -1.1, 1.1), _downwards(names), marks,
        legend=tuple(legend), on_click=chosen, hint="Drag the end of a bar. Click a row to follow its column.",
    )  # fmt: skip


def _handle(frame: Step, lengths: Floats, place: tuple[int, ...], height: float) -> Handle:
    def moved(x: float, y: float) -> Changes:
        changed = lengths.copy()
        changed[place] = np.clip(x, 0.01 if place[1] == frame.program.k else -1.5, 1.5)
        return frame.program.placed(changed[:, :-1], changed[:, -1])

    return Handle((lengths[place], height), moved)


@remembered
def _below_diagonal(lesson: FactorAnalysis) -> Floats:
    return np.where(np.tri(lesson.d, k=-1, dtype=bool), lesson.S, np.nan)


def _covariances(frame: Step) -> Plot:
    """A covariance is symmetric, so each takes one half. When the model fits, the halves mirror each other."""
    lesson, data = frame.program, _below_diagonal(frame.program)
    model = np.where(np.isnan(data), modelled(frame.now.W, frame.now.psi), np.nan)
    extent = -0.5, lesson.d - 0.5, -0.5, lesson.d - 0.5
    marks = [
        Heatmap(values, extent, -1, 1, "class0", numbers=True, ink=ink, alpha=0.7, key=key)
        for values, ink, key in ((data, BEST, "data"), (model, MODEL, "model"))
    ]
    tags = _tags(lesson)
    return Plot(
        "covariances", "Covariance", Axis("column", *extent[:2], names=tags), _downwards(tags), marks,
        f"largest miss {largest_miss(lesson.S, frame.now):.3f}",
        (Key("data S", BEST, "square"), Key("model Σ", MODEL, "square"), Key("negative", "class0", "square")),
    )  # fmt: skip


@remembered
def _sample(lesson: FactorAnalysis) -> Floats:
    return lesson.standardised(thinned(len(lesson.data), _MOST_POINTS))


def _regression(frame: Step) -> Plot:
    """The E step moves the points sideways, and the M step fits the line and its band to them."""
    lesson, j, expected = frame.program, frame.program.column, frame.find(Expect)
    X, loadings = _sample(lesson), frame.now.W[j]
    f = int(np.abs(loadings).argmax())
    z = X @ expected.B[f] if expected else np.zeros(len(X))
    # The line is for one factor, so the others' parts are taken out of the column.
    others = np.arange(lesson.k) != f
    x = X[:, j] - X @ expected.B[others].T @ loadings[others] if expected else X[:, j]
    ends, sides = np.array([-9.0, 9, 9, -9]), 2 * np.sqrt(frame.now.psi[j]) * np.array([-1, -1, 1, 1])
    fresh = isinstance(frame.state, Expect)
    marks = [
        Area(np.column_stack([ends, loadings[f] * ends + sides]), ink=MUTED, alpha=0.16, key="band"),
        Points(z, x, size=4, rows=len(X) == len(lesson.data), ink=CHANGE if fresh else MUTED, alpha=0.7, key="points"),
        Line(*sloping(loadings[f], 0), key="line"),
    ]
    name = lesson.data.columns[j] + " − other factors" * (lesson.k > 1)
    return Plot(
        "regression", "Column and factor", Axis(f"factor {f + 1}, as inferred", -_REACH, _REACH),
        Axis(name, -_REACH, _REACH), marks, small=True, overlay=True,
    )  # fmt: skip
