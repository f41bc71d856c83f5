"""The pictures of factor analysis, all in standardised units."""

import re
from collections.abc import Sequence
from functools import partial

import numpy as np

from algorithms.arrays import Floats
from algorithms.factor_analysis import Expect, Leap, Maximise
from algorithms.factors import modelled
from viz.canvas.marks.heatmap import Heatmap
from viz.canvas.marks.points import Points
from viz.canvas.marks.regions import Area
from viz.canvas.marks.shapes import Boxes, Handle, Line, Marker, Text, sloping
from viz.canvas.plot import Axis, Changes, DataAxes, Legend, Mark, Plot
from viz.canvas.style import BEST, CHANGE, MODEL, MUTED, TEXT
from viz.engine.frame import Frame
from viz.engine.remembered import remembered
from viz.kit.plots.data import class_colouring, thinned
from viz.kit.plots.series import Scene, Series
from viz.lessons.factor_analysis.model import FactorAnalysis

_FACTOR_INKS = (MODEL, "class2", "class7", "class9", "class8", "class5")
_NEGATIVE_INK = "class0"
_MOST_NAMED = 3  # factors in the legend
_MOST_LETTERS_ACROSS = 24
_MOST_HANDLES = 80
_MOST_NUMBERED = 8  # loadings
_MOST_FULL_SIZE, _MOST_POINTS = 150, 500
_REACH = 3.6  # standard deviations
_UNIT = re.compile(r" \(\S{1,3}\)$")  # such as (cm), which a standardised column is no longer in


def draw(frame: Frame[FactorAnalysis]) -> Scene:
    perfect = frame.program.perfect
    best = None if perfect is None else (perfect, "a perfect fit")
    likelihood = Series("likelihood", "Log-likelihood", symbol="L", best=best, standardised=True, from_zero=False)
    return [_loadings(frame), _covariances(frame), _regression(frame), likelihood]


def _tags(lesson: FactorAnalysis) -> tuple[str, ...]:
    """The columns' names or, if those would not fit side by side, their numbers."""
    names = lesson.data.columns
    longest = max(map(len, names))
    return names if longest <= max(4, _MOST_LETTERS_ACROSS / lesson.d) else tuple(str(j + 1) for j in range(lesson.d))


def _downwards(names: Sequence[str]) -> Axis:
    return Axis("", -0.5, len(names) - 0.5, names=tuple(reversed(names)))


def _loadings(frame: Frame[FactorAnalysis]) -> Plot:
    lesson, d, k = frame.program, frame.program.d, frame.program.k
    lengths, thickness = np.column_stack([frame.now.W, frame.now.psi]), 0.78 / (k + 1)
    heights = np.arange(d, dtype=float)[::-1, None] - (np.arange(k + 1) - k / 2) * thickness

    def edges(ends: Floats, middles: Floats) -> Floats:
        return np.column_stack([0 * ends, middles - 0.46 * thickness, ends, middles + 0.46 * thickness])

    row = d - 1 - lesson.column
    marks: list[Mark] = [Boxes(np.array([[-9, row - 0.5, 9, row + 0.5]]), ink="shade", alpha=0.09)]
    for f in range(k):
        ink = _FACTOR_INKS[f % len(_FACTOR_INKS)]
        label = f"factor {f + 1}" if f < _MOST_NAMED else ""
        bars = edges(lengths[:, f], heights[:, f])
        marks.append(Boxes(bars, ink=ink, key=f"bars {f}", label="loading W" if k == 1 else label, shows="loadings"))
    marks.append(Boxes(edges(lengths[:, k], heights[:, k]), ink=MUTED, alpha=0.3, key="noise", label="noise ψ"))
    marks.append(Line((1, 0), 0, width=1, ink=MUTED))
    if lengths.size <= _MOST_HANDLES:
        if isinstance(frame.state, Maximise | Leap):
            old = np.column_stack([frame.start.W, frame.start.psi])
            marks.append(Boxes(edges(old.ravel(), heights.ravel()), hollow=True, ink=TEXT, alpha=0.22))
        marks += [_handle(frame, lengths, place, heights.item(place)) for place in np.ndindex(lengths.shape)]
    if k == 1 and d <= _MOST_NUMBERED:
        marks += map(_loading_number, lengths[:, 0], heights[:, 0])
    if k == 1 and lesson.settings.show_pca:
        pca = lesson.pca_loadings * (-1 if lesson.pca_loadings @ frame.now.W[:, 0] < 0 else 1)
        diamonds = np.column_stack([pca, heights[:, 0]])[:_MOST_HANDLES]
        marks.append(Marker(diamonds, size=9, shape="diamond", ink=TEXT, label="PCA of the raw columns", shows="pca"))

    def chosen(x: float, y: float) -> Changes:
        return {"column": lesson.data.columns[d - 1 - round(y)]} if 0 <= round(y) < d else {}

    tagged = zip(_tags(lesson), lesson.data.columns, strict=True)
    names = [name if tag == name else f"{tag}. {name}" for tag, name in tagged]
    return Plot(
        "loadings",
        "Loadings and noise",
        x=Axis("in standardised units", -1.1, 1.1),
        y=_downwards(names),
        marks=marks,
        on_click=chosen,
        hint="Drag the end of a bar. Click a row to follow its column.",
    )


def _loading_number(loading: float, height: float) -> Text:
    """At the foot of its bar, across the zero line, where there is always room."""
    side = 1 if loading < 0 else -1
    text = f"{loading:z.2f}".replace("-", "−")
    return Text((0.03 * side, height), text, towards=(side, 0), bold=True, ink=MODEL)


def _handle(frame: Frame[FactorAnalysis], lengths: Floats, place: tuple[int, ...], height: float) -> Handle:
    def moved(x: float, y: float) -> Changes:
        changed = lengths.copy()
        # To the two places that are shown, so that the table can be checked by hand.
        changed[place] = np.clip(round(x, 2), 0.01 if place[1] == frame.program.k else -1.5, 1.5)
        return frame.program.placed(changed[:, :-1], changed[:, -1])

    return Handle((lengths[place], height), moved)


@remembered
def _below_diagonal(lesson: FactorAnalysis) -> Floats:
    return np.where(np.tri(lesson.d, k=-1, dtype=bool), lesson.S, np.nan)


def _covariances(frame: Frame[FactorAnalysis]) -> Plot:
    """A covariance is symmetric, so each takes one half. When the model fits, the halves mirror each other."""
    lesson, data = frame.program, _below_diagonal(frame.program)
    model = np.where(np.isnan(data), modelled(frame.now.W, frame.now.psi), np.nan)
    extent = -0.5, lesson.d - 0.5, -0.5, lesson.d - 0.5
    half = partial(Heatmap, extent=extent, low=-1, high=1, negative_ink=_NEGATIVE_INK, numbers=True, alpha=0.7)
    marks = [
        half(data, ink=BEST, key="data", label="data S", swatch="lower half"),
        half(model, ink=MODEL, key="model", label="model Σ", swatch="upper half"),
        Legend(shape="square", ink=_NEGATIVE_INK, label="negative", hidden=not (np.fmin(data, model) < 0).any()),
    ]
    tags = _tags(lesson)
    across = Axis("standardised column", *extent[:2], names=tags)
    note = f"largest miss {lesson.largest_miss(frame.now):.3f}"
    return Plot("covariances", "Covariance", x=across, y=_downwards(tags), marks=marks, note=note)


@remembered
def _sample(lesson: FactorAnalysis) -> Floats:
    return lesson.standardised(thinned(len(lesson.data), _MOST_POINTS))


def _regression(frame: Frame[FactorAnalysis]) -> Plot:
    """The E step moves the points sideways, and the M step fits the line and its band to them."""
    lesson, j, expected = frame.program, frame.program.column, frame.find(Expect)
    X, loadings = _sample(lesson), frame.now.W[j]
    f = int(np.abs(loadings).argmax())
    z = X @ expected.B[f] if expected else np.zeros(len(X))
    # The line is for one factor, so the others' parts are taken out of the column.
    others = np.arange(lesson.k) != f
    x = X[:, j] - X @ expected.B[others].T @ loadings[others] if expected else X[:, j]
    ends, sides = np.array([-9.0, 9, 9, -9]), 2 * np.sqrt(frame.now.psi[j]) * np.array([-1, -1, 1, 1])
    ink = CHANGE if isinstance(frame.state, Expect) else MUTED
    colouring = class_colouring(lesson.data, thinned(len(lesson.data), _MOST_POINTS))
    size = None if len(X) <= _MOST_FULL_SIZE else 4
    band = np.column_stack([ends, loadings[f] * ends + sides])
    marks = [
        Area(band, ink=MUTED, alpha=0.16, key="band", label="noise band"),
        Points(z, x, **colouring, size=size, rows=len(X) == len(lesson.data), ink=ink, alpha=0.7, key="points"),
        Line(*sloping(loadings[f], 0), key="line"),
    ]
    name = f"{_UNIT.sub('', lesson.data.columns[j])} (std.)"
    if lesson.k > 1:
        name += " − other factors"
    return Plot(
        "regression",
        "Standardised column",
        x=Axis(f"factor {f + 1}, as estimated", -_REACH, _REACH),
        y=Axis(name, -_REACH, _REACH),
        marks=marks,
        small=True,
        overlay=True,
        data=DataAxes((None, j), (0, lesson.mean[j]), (1, lesson.scale[j])),
    )
